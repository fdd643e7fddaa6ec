"""Every broken engine is caught, and the verdict on it is true, in any format and under filters.

To be quick, an engine first offers two players and the default readings only. It offers more only
if no case has reached its fault, and the first run that is red must get the blame right. Filters
are tried on a sample. In `make soak` each engine offers all, with default flags, and is filtered.
"""

import random
from functools import cache

import pytest

from tests.budget import SAMPLE, SCALE, SEED, sample
from tests.conformance.engines import quickly, rerun
from tests.conformance.lists import List
from tests.zoo.engines import EVERYTHING, FAULTS, WORD_FAULTS, broken_handler
from tests.zoo.judging import (
    THIN,
    THINNER,
    judged,
    last_set_up_and_all_readings,
    two_players_and_default_readings,
)
from tests.zoo.views import verdicts
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.run.plan import rules_of
from tictacspec.conformance.vectors.suites import SUITES
from tictacspec.games import GAMES

pytestmark = pytest.mark.zoo

# In these, another rule than the patch's is just as truly broken, and may be the one to fail.
ALSO_BROKEN = {
    # The limit itself is out by one, and an exact finding says so.
    "tictactactic: 181 degrees is short": ["tactic.foul.short"],
    "tictactactic: a deflection at 180 is a foul": ["tactic.deflector.early"],
    # Empty holes are refused as well.
    "tic-tac-turn: the set of taken holes doesn't turn with the level": ["turn.place.any-hole"],
}
NEEDING_LONG_FAMILIES = ("turn.win.four", "tactic.displace", "protocol.key", "protocol.judge")
NEEDING_NO_READING = ("turn.rotate.one-level", "turn.line.corner", "tactic.round.solo")
GROWING_OFFERS = (two_players_and_default_readings, last_set_up_and_all_readings, None)
PAIRS, FILTERED = min(8 * SCALE, 200), min(4 * SCALE, len(FAULTS))
LISTED = 2 if SAMPLE else 4 if SCALE == 1 else 12  # engines of each game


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
        is_of_a_table = any(fault.rule.startswith(NEEDING_LONG_FAMILIES) for fault in faults)
        shortened = THIN if is_of_a_table else THINNER
        return judged(offer(broken_handler(*faults, **can)), shortened=shortened, cases=20, **plan)

    return run


def named(report):
    return [failure.rule for failure in report.failures]


@pytest.mark.parametrize("fault", sample(FAULTS + WORD_FAULTS, every=10), ids=name)
def test_a_fault_is_caught_and_no_innocent_rule_fails(fault):
    for offer in GROWING_OFFERS if SCALE == 1 else [None]:
        run = runner(fault, offer=offer)
        if not (report := run()).passed:
            break
    found, guilty = verdicts(report), {fault.rule, *ALSO_BROKEN.get(fault.name, ())}
    failed = {rule for rule, status in found.items() if status == "failed"}
    assert (report.passed, found[fault.rule] in ("failed", "blocked")) == (False, True)
    assert failed <= guilty
    for failure in report.failures:
        assert guilty & {failure.rule, *failure.other_rules}
        assert failure.rerun
        # A failure either fails its rule, or says which other rules could be the cause.
        assert (failure.rule in failed) != bool(failure.other_rules) or len(report.failures) > 1

    if SCALE > 1 or random.Random(f"{SEED} {fault.name}").random() < 1 / 8:
        alone = run(only_rules=[fault.rule])
        assert (alone.passed, verdicts(alone)[fault.rule] == "passed") == (False, False)
        for failure in report_data(report)["failures"]:
            assert not rerun(broken_handler(fault), failure).passed


@pytest.mark.parametrize("fault", random.Random(SEED).sample(FAULTS, FILTERED), ids=name)
def test_filters_only_choose_cases(fault):
    run = runner(fault)
    wrong = wrong_cases(run())
    own = [rule for rule in SUITES[fault.game].rules if rule not in GAMES[fault.game].opening_rules]
    for rule in random.Random(fault.name).sample(own, 2):
        for report in (run(only_rules=[rule]), run(skip_rules=[rule])):
            sent = {result.vector.id for result in report.games[fault.game].run.results}
            assert (wrong_cases(report), report.passed) == (wrong & sent, wrong.isdisjoint(sent))


def wrong_cases(report):
    return {result.vector.id for game in report.games.values() for result in game.run.wrong}


@pytest.mark.parametrize("game", GAMES)
def test_an_engine_is_green_against_its_own_list_and_red_against_the_others(game, tmp_path):
    steady = [it for it in FAULTS if it.game == game and it.rule != "protocol.stands-alone"]
    faults = random.Random(SEED).sample(steady, min(LISTED, len(steady)))
    replies = {fault.name: wrong_replies(quickly(broken_handler(fault))) for fault in faults}
    for number, listed in enumerate(faults):
        known = List(tmp_path / f"{number}.txt")
        assert known.write(broken_handler(listed)).passed
        for fault in faults:
            is_same = replies[fault.name] == replies[listed.name]
            assert known.check(broken_handler(fault)).passed == is_same, (listed.name, fault.name)


def wrong_replies(report):
    [game] = report.games.values()
    return {it.vector.id: it.error.kind if it.error else it.unpack()[1] for it in game.run.wrong}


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
    assert fault.rule in named(
        judged(broken_handler(fault, listed=False), shortened=THINNER, cases=0)
    )


@pytest.mark.parametrize("fault", [it for it in FAULTS if it.rule == "turn.setup.pegs"], ids=name)
def test_with_hand_a_wrong_tray_is_named_at_once(fault):
    report = judged(broken_handler(fault, all_keys=True), cases=0, only_rules=[fault.rule])
    assert [(it.rule, len(it.record.moves) <= 1) for it in report.failures] == [(fault.rule, True)]


def test_the_zoo_breaks_every_rule():
    """A ruling needs no engine of its own, as `test_readings.py` makes one for each reading."""
    rules = {rule for suite in SUITES.values() for rule in rules_of(suite)}
    rulings = {ruling.rule for game in GAMES.values() for ruling in game.rulings}
    broken = {fault.rule for fault in FAULTS + WORD_FAULTS}
    assert broken | rulings == rules - {"protocol.observation"}
    assert ALSO_BROKEN.keys() <= set(map(name, FAULTS + WORD_FAULTS))
