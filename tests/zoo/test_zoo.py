"""Every broken engine is caught, and the verdict on it is true, in any format and under filters.

To be quick, an engine first offers two players and the default readings only, and offers more if
that doesn't show its fault as it should; and filters are tried on a sample. In `make soak` each
offers all, with default flags, and each is filtered.
"""

import random
from functools import cache

import pytest

from tests.budget import SCALE, SEED
from tests.zoo.engines import EVERYTHING, FAULTS, WORD_FAULTS, broken_handler
from tests.zoo.judging import judged, last_set_up_and_all_readings, two_players_and_default_readings
from tests.zoo.views import verdicts
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.rerun import from_word
from tictacspec.conformance.run.plan import rules_of
from tictacspec.conformance.suites import SUITES

pytestmark = pytest.mark.zoo

# These break another rule as well, or look just like a fault of another rule from outside.
OTHERWISE_NAMED = {
    # A tray that is too full shows as a peg placed from an empty one, unless `hand` is sent.
    "tic-tac-turn: 17 pegs each": ["turn.place.empty-tray"],
    "tic-tac-turn: the 64 pegs are shared out": ["turn.place.empty-tray"],
    "tic-tac-turn: a peg comes from the next player's tray": [
        "turn.setup.pegs",
        "turn.place.empty-tray",
    ],
    # A peg goes into the wrong hole.
    "tic-tac-turn: pegs keep the names that their holes had before a turn": ["turn.place.any-hole"],
    # Empty holes are refused, and full ones are not.
    "tic-tac-turn: the set of taken holes doesn't turn with the level": [
        "turn.place.any-hole",
        "turn.place.occupied",
    ],
    # The fourth ball may be one that goes out.
    "tictactactic: only the first three displacements are read": [
        "tactic.displace.out",
        "tactic.displace.chains",
    ],
    # Under `stands`, the balls that a foul moved can make a row.
    "tictactactic: rows aren't judged after a foul": ["tactic.foul.displacement"],
    # At the first wrong step, a late win looks like none.
    "tictactactic: rows are judged only when the balls run out": ["tactic.row.wins"],
    # The starter is noted wrongly at a replay, and the cases of replays are the simpler ones.
    "tictactactic: same means whoever started the last replay": ["tactic.round.replay"],
    # A copy or a save starts a new history, and so changes this key.
    "tic-tac-toe: the key holds the order of the moves": [
        "protocol.copy",
        "protocol.key",
        "protocol.save",
    ],
}
NEEDING_NO_READING = ("turn.rotate.one-level", "turn.line.corner", "tactic.round.solo")
GROWING_OFFERS = (two_players_and_default_readings, last_set_up_and_all_readings, None)
PAIRS, FILTERED = min(12 * SCALE, 200), min(6 * SCALE, len(FAULTS))


def name(fault):
    return fault.name


def runner(*faults, offer=two_players_and_default_readings):
    def run(**plan):
        if offer is None:
            return judged(broken_handler(*faults), **plan)
        # Every word takes long in the larger games, so those offer only the broken one.
        word = faults[0].rule.removeprefix("protocol.")
        is_large = word in EVERYTHING and faults[0].game != "tic-tac-toe"
        can = {"can": ["play", word]} if is_large else {}
        return judged(offer(broken_handler(*faults, **can)), is_thin=True, cases=20, **plan)

    return run


def named(report):
    return [failure.rule for failure in report.failures]


@pytest.mark.parametrize("fault", FAULTS + WORD_FAULTS, ids=name)
def test_a_fault_is_caught_and_its_rule_never_passes(fault):
    expected = OTHERWISE_NAMED.get(fault.name, [fault.rule])
    for offer in GROWING_OFFERS if SCALE == 1 else [None]:
        run = runner(fault, offer=offer)
        if (found := {*named(report := run())}) and found <= {*expected}:
            break
    assert (report.passed, found - {*expected}) == (False, set())
    assert 0 < len(report.failures) == len(found)
    assert verdicts(report)[fault.rule] in ("failed", "blocked")

    is_sampled = SCALE > 1 or random.Random(f"{SEED} {fault.name}").random() < 1 / 6
    if is_sampled:
        alone = run(only_rules=[fault.rule])
        assert (alone.passed, verdicts(alone)[fault.rule] == "passed") == (False, False)

    for failure in report_data(report)["failures"]:
        words = [word.partition("=")[2] for word in failure["rerun"].split() if "--moves" in word]
        again = run(records=[*map(from_word, words)], only_rules=[failure["rule"]])
        assert (again.passed, named(again)) == (False, [failure["rule"]])


@pytest.mark.parametrize("fault", random.Random(SEED).sample(FAULTS, FILTERED), ids=name)
def test_filters_change_no_verdict(fault):
    run = runner(fault)
    whole = verdicts(report := run())
    own = SUITES[fault.game].rules
    kept = [rule for rule in own if whole[rule] == "passed"]
    for rule in random.Random(fault.name).sample(kept, min(len(kept), 2)):
        alone = run(only_rules=[rule])
        assert (alone.passed, verdicts(alone)) == (True, {rule: "passed"})
        others = verdicts(run(skip_rules=[rule]))
        assert others.get(fault.rule) != "passed" or whole[fault.rule] == "passed"
    if named(report) == [fault.rule] and kept and fault.rule in own:
        without = run(skip_rules=[fault.rule])
        assert (without.passed, without.conforms) == (True, False)


def pairs():
    chosen, pick = [], random.Random(SEED).choice
    while len(chosen) < PAIRS:
        first = pick(FAULTS)
        second = pick([it for it in FAULTS if it.game == first.game and it.rule != first.rule])
        try:
            broken_handler(first, second)({"type": "hello"})
        except ValueError:  # both patch the same line
            continue
        chosen.append(pytest.param(first, second, id=f"{first.name} + {second.name}"))
    return chosen


@cache
def failed_alone(fault_name):
    fault = next(it for it in FAULTS if it.name == fault_name)
    return {rule for rule, it in verdicts(runner(fault)()).items() if it == "failed"}


@pytest.mark.parametrize(("first", "second"), pairs())
def test_a_second_fault_turns_no_failed_rule_into_a_passed_one(first, second):
    both = verdicts(runner(first, second)())
    passed = {rule for rule, status in both.items() if status == "passed"}
    assert passed & (failed_alone(first.name) | failed_alone(second.name)) == set()


@pytest.mark.parametrize(
    "fault", [it for it in FAULTS if it.rule in NEEDING_NO_READING][::2], ids=name
)
def test_with_its_rulings_unlisted_a_fault_is_caught_too(fault):
    assert fault.rule in named(judged(broken_handler(fault, listed=False), cases=0))


@pytest.mark.parametrize("fault", [it for it in FAULTS if it.rule == "turn.setup.pegs"], ids=name)
def test_with_hand_a_wrong_tray_is_named_at_once(fault):
    report = judged(broken_handler(fault, all_keys=True), cases=0, only_rules=[fault.rule])
    assert [(it.rule, len(it.record.moves) <= 1) for it in report.failures] == [(fault.rule, True)]


def test_the_zoo_breaks_every_rule():
    rules = {rule for suite in SUITES.values() for rule in rules_of(suite)}
    assert {fault.rule for fault in FAULTS + WORD_FAULTS} == rules - {"protocol.observation"}
    assert OTHERWISE_NAMED.keys() <= set(map(name, FAULTS + WORD_FAULTS))
