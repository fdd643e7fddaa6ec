"""With a list of known failures, each case must get the right reply, or just the listed one."""

import random
from itertools import count
from xml.etree import ElementTree

import pytest

from tests.conformance.engines import (
    ANY_NINTH_MOVE_DRAWS,
    NEVER_CLEARED,
    NO_DRAW,
    PLAYS_ON,
    SEVEN_BALLS,
    TOE,
    changing,
    patched,
    text,
    with_lines,
)
from tests.conformance.lists import List
from tests.naive.adapter import make_handler
from tests.zoo.engines import EVERYTHING
from tictacspec.conformance.engine.channel import AdapterError, Function
from tictacspec.conformance.report import as_junit, wording
from tictacspec.conformance.report.as_json import report_data

TURN, TACTIC = "tic-tac-turn", "tictactactic"
TOP, DIAGONAL = "a1 b1 c1", "a1 b2 c3"
WINNER = "self.winner = self.to_move"
SECOND_WINS_A_DRAW = {'self.status = "drawn"': 'self.status, self.winner = "won", 2'}
THROWS = {'return ["occupied"]': "raise KeyError"}
OVERWRITES = {'return ["occupied"]': "return []"}
SOUND = make_handler(games=[TOE])


@pytest.fixture
def known(tmp_path):
    return List(tmp_path / "known.txt")


def groups(report):
    """The numbers of cases that are newly wrong, wrong in another way, and fixed."""
    [found] = report_data(report)["known_failures"].values()
    junit = ElementTree.fromstring(as_junit.render(report))
    assert report.passed == (junit.get("failures") == junit.get("errors") == "0")
    return len(found["worse"]), len(found["changed"]), found["better"]


def choosing(choose, *patches):
    """An engine whose every choice is passed through `choose`, with the board."""
    engine = patched(TOE, {}, *patches, can=["play", "think"])

    def handle(request):
        reply = engine(request)
        for step in reply.get("steps", ()):
            if "choice" in step:
                step["choice"] = choose(step["board"], step["choice"])
        return reply

    return handle


def test_each_wrong_case_has_a_sorted_line_under_a_summary_and_the_set_up(known):
    assert known.write(patched(TOE, NO_DRAW), seed=7, cases=0).passed
    lines = known.path.read_text().splitlines()
    assert lines[1:5] == [
        f'#| {TOE}: It breaks toe.draw, "A full board is drawn": its `status` is wrong.',
        *("format: 4", "cases: 0", "seed: 7"),
    ]
    assert lines[5:] == sorted(known.entries)
    assert sum(" case games/" in line for line in lines) == 16  # the drawn final positions
    report = known.check(patched(TOE, NO_DRAW))
    assert (report.passed, report.conforms, report.plan.seed) == (True, False, 7)


def gives_the_top_row_away(step):
    if step["status"] == "won" and step["board"][:3] in ("111", "222"):
        step["winner"] = 3 - step["winner"]


@pytest.mark.parametrize(
    ("listed", "now"),
    [
        (patched(TOE, with_lines(TOE, [TOP])), changing(gives_the_top_row_away)),
        (patched(TOE, NO_DRAW), patched(TOE, SECOND_WINS_A_DRAW)),
        (patched(TOE, THROWS), patched(TOE, OVERWRITES)),
        (choosing(lambda _, own: own, NO_DRAW), choosing(lambda *_: "b2", NO_DRAW)),
        (patched(TOE, NO_DRAW), SOUND),
    ],
    ids=["a line", "a draw", "a taken square", "a choice", "a mend"],
)
def test_any_other_reply_is_red(known, listed, now):
    known.write(listed)
    assert known.check(listed).passed
    report = known.check(now)
    assert (report.passed, any(groups(report))) == (False, True)


def test_a_lost_reading_is_red_until_it_is_demanded(known):
    def engine(take_back):
        pegs = {"PEGS = 16": "PEGS = 17"}
        return patched(TURN, pegs, listed=False, fixed={"take_back": take_back})

    rules = {"only_rules": ["turn.rotate.take-back", "turn.setup.pegs"]}
    known.write(engine("forbidden"), **rules)
    assert "reading: take_back=forbidden" in known.path.read_text()
    assert known.check(engine("forbidden"), **rules).passed
    report = known.check(engine("allowed"), **rules)
    assert (report.passed, "with --ruling take_back=allowed" in text(report)) == (False, True)
    assert known.write(engine("allowed"), rulings={"take_back": "allowed"}, **rules).passed
    assert known.check(engine("allowed"), **rules).passed


def test_the_three_groups_stay_apart_and_only_two_show_games(known):
    known.write(patched(TOE, NO_DRAW, THROWS))
    report = known.check(patched(TOE, SECOND_WINS_A_DRAW, PLAYS_ON), diagnose=True)
    assert all(groups(report))
    new, _, rest = text(report).partition("Still wrong, but differently")
    changed, _, fixed = rest.partition("Fixed:")
    assert ("Newly wrong" in new, "FAIL tic-tac-toe: toe.game-over" in new) == (True, True)
    assert ("FAIL tic-tac-toe: toe.draw" in changed, "toe.draw" in new) == (True, False)
    assert ("indents (18)" in fixed, "FAIL" in fixed) == (True, False)


def test_a_mend_is_red_until_it_is_recorded_and_then_cannot_be_undone(known):
    both, mended = patched(TOE, THROWS, ANY_NINTH_MOVE_DRAWS), patched(TOE, THROWS)
    known.write(both)
    report = known.check(mended, diagnose=True)
    new, changed, fixed = groups(report)
    assert (report.passed, new, changed, fixed > 0) == (False, 0, 0, True)
    assert wording.verdict(report) == (
        f"Verdict: naive only got better, so known.txt is out of date. Cases: {fixed} fixed. "
        "To record that, run: tictacspec conform --write-known-failures=known.txt -- ./adapter"
    )
    report = known.write(mended)
    assert (groups(report), f"Recorded: {fixed} fixed" in text(report)) == ((0, 0, fixed), True)
    assert (known.check(mended).passed, known.check(both).passed) == (True, False)


def test_a_changed_reply_is_recorded_and_shown(known):
    known.write(patched(TOE, NO_DRAW), cases=0)
    report = known.write(patched(TOE, SECOND_WINS_A_DRAW), cases=0)
    assert (report.passed, "LISTED tic-tac-toe: toe.draw" in text(report)) == (True, True)
    assert known.check(patched(TOE, SECOND_WINS_A_DRAW)).passed


@pytest.mark.parametrize("listed", [SOUND, patched(TOE, NO_DRAW)])
def test_a_new_failure_is_written_only_if_it_is_accepted(known, listed):
    known.write(listed)
    before, worse = known.path.read_text(), patched(TOE, NO_DRAW, PLAYS_ON)
    report = known.write(worse)
    assert (report.passed, groups(report)[0] > 0, known.path.read_text()) == (False, True, before)
    assert "FAIL tic-tac-toe: toe.game-over" in text(report)
    assert text(report).endswith("add --accept-new-failures.")
    assert (known.write(worse, accept=True).passed, known.check(worse).passed) == (True, True)


def test_at_another_seed_a_wrong_generated_game_is_new(known):
    engine = patched(TOE, {WINNER: "self.winner = 1"})
    known.write(engine)
    [found] = report_data(known.check(engine, seed=5))["known_failures"].values()
    assert {case.rpartition("-")[0] for case in found["worse"]} == {f"{TOE}/generated/5"}
    assert known.write(engine, accept=True, seed=5).passed
    assert (known.check(engine).passed, "/0-" in known.path.read_text()) == (True, False)


def test_a_listed_case_that_is_no_longer_sent_is_red(known):
    known.write(patched(TOE, NO_DRAW, can=["play", "undo"]))
    report = known.check(patched(TOE, NO_DRAW))
    assert (report.passed, groups(report)) == (False, (0, 0, 0))
    assert "Listed, but no longer sent: tic-tac-toe:" in text(report)
    known.write(patched(TOE, NO_DRAW))
    assert known.check(patched(TOE, NO_DRAW)).passed


@pytest.mark.parametrize(
    "flags",
    [
        {"only_rules": ["toe.occupied"]},
        {"only_rules": ["toe.occupied", "protocol.stands-alone"], "seed": 3, "cases": 1},
        {"skip_rules": ["toe.draw"]},
    ],
)
def test_a_filtered_run_compares_and_rewrites_only_the_cases_that_it_sends(known, flags):
    both, mended = patched(TOE, NO_DRAW, THROWS), patched(TOE, NO_DRAW)
    known.write(both)
    before = known.path.read_text()
    assert known.check(both, **flags).passed
    assert (known.write(both, **flags).passed, known.path.read_text()) == (True, before)
    assert known.write(mended, **flags).passed
    assert not [line for line in known.entries if "case indents/" in line]
    assert sum(" case games/" in line for line in known.entries) == 16


def test_what_may_vary_in_a_sound_engine_does_not_count(known):
    engine, salts = patched(TOE, NO_DRAW, all_keys=True, can=EVERYTHING), count()
    draw, salt = random.Random(0), []

    def restless(request):
        reply = engine(request)
        salt[:] = [next(salts)] if request["type"] == "hello" else salt
        for step in reply.get("steps", ()):
            step["key"] += f" {salt}"
            draw.shuffle(step["legal"])
            if "choice" in step:
                step["choice"] = draw.choice(step["legal"])
        return reply

    assert (known.write(restless).passed, known.check(restless).passed) == (True, True)
    assert known.entries


def test_the_steps_after_a_listed_fault_count(known):
    def late(step):
        if step["status"] == "drawn":
            step["status"], step["to_move"] = "playing", 1 if step.get("refused") else 2

    def early(step):
        if step["status"] == "drawn":
            step["status"], step["to_move"] = "playing", 2

    known.write(changing(early))
    assert groups(known.check(changing(late)))[1] > 0


def test_an_illegal_choice_excuses_no_other(known):
    def first_only(request):
        reply = make_handler(games=[TOE], can=["play", "think"])(request)
        for step in [step for step in reply.get("steps", ()) if "choice" in step][:1]:
            del step["choice"]
        return reply

    known.write(first_only)
    assert known.check(first_only).passed
    assert groups(known.check(choosing(lambda *_: None)))[1] > 0  # where it thinks twice


def test_a_crash_is_listed_by_its_kind(known):
    known.write(patched(TOE, THROWS))
    assert f"{TOE} case indents/a1-by-1 crash" in known.entries
    assert known.check(patched(TOE, {'return ["occupied"]': "raise OSError('other')"})).passed


def at_times(handle, spoil):
    draw = random.Random(0)

    def unsteady(request):
        reply = handle(request)
        if "steps" in reply and draw.random() < 1 / 20:
            spoil(reply["steps"][-1])
        return reply

    return unsteady


@pytest.mark.parametrize(
    ("engine", "cause"),
    [
        (at_times(SOUND, lambda step: step.update(board="." * 9)), "got another reply"),
        (at_times(SOUND, lambda step: 1 / 0), "got another reply"),
        (patched(TOE, NEVER_CLEARED), "got another reply"),
        (
            at_times(choosing(lambda _, own: own), lambda step: step.pop("choice", 0)),
            "give it a fixed seed",
        ),
    ],
    ids=["a reply", "a crash", "a leak", "a choice"],
)
def test_an_engine_whose_replies_vary_cannot_be_listed(known, engine, cause):
    report = known.write(engine)
    assert (report.passed, known.path.exists(), any(groups(report))) == (False, False, True)
    assert "known.txt was not written, as the engine's replies vary" in wording.verdict(report)
    assert cause in wording.verdict(report)


def test_an_engine_that_times_out_cannot_be_listed(known, monkeypatch):
    receive = Function.receive

    def slow_once(self, timeout):
        if b'["a1","a1",' in self._request:
            raise AdapterError("timeout", "no reply")
        return receive(self, timeout)

    monkeypatch.setattr(Function, "receive", slow_once)
    report = known.write(SOUND, only_rules=["toe.occupied"])
    assert (report.passed, known.path.exists()) == (False, False)
    assert "the engine timed out in tic-tac-toe/indents/a1" in wording.verdict(report)


def test_an_exact_finding_is_one_line_that_holds_at_any_seed_and_excuses_no_other(known):
    known.write(patched(TOE, with_lines(TOE, [TOP])))
    assert known.entries == [f"{TOE} missing-line {TOP}"]
    assert known.check(patched(TOE, with_lines(TOE, [TOP])), seed=1, cases=200).passed
    assert groups(known.check(patched(TOE, with_lines(TOE, [TOP, DIAGONAL]))))[0] > 0


def test_mending_one_of_two_findings_is_only_better(known):
    known.write(patched(TOE, with_lines(TOE, [TOP, DIAGONAL])))
    mended = patched(TOE, with_lines(TOE, [DIAGONAL]))
    report = known.check(mended, diagnose=True)
    assert (report.passed, "only got better" in wording.verdict(report)) == (False, True)
    assert report_data(report)["unexpected_passes"][0]["entry"] == f"{TOE} missing-line {TOP}"
    assert (known.write(mended).passed, known.entries) == (True, [f"{TOE} missing-line {DIAGONAL}"])


def test_a_finding_that_shows_only_in_an_optional_key_is_checked_too(known):
    known.path.write_text(f"{TURN} pegs 17\n")
    rules = {"only_rules": ["turn.place.occupied"]}
    assert known.check(patched(TURN, {"PEGS = 16": "PEGS = 17"}, all_keys=True), **rules).passed
    sound = make_handler(games=[TURN], all_keys=True)
    assert not known.check(sound, **rules).passed
    assert (known.write(sound, **rules).passed, known.entries) == (True, [])


def test_a_house_rule_combines_with_a_reading_that_it_hides(known):
    engine = patched(TACTIC, SEVEN_BALLS, listed=False, fixed={"final_score": "five"})
    known.write(engine)
    assert known.entries == [f"{TACTIC} full-hands"]
    assert "reading: final_score=five" in known.path.read_text()
    known.path.write_text(f"{TACTIC} full-hands\n")
    assert known.check(engine, cases=20).passed


def test_a_new_fault_behind_a_house_rule_is_shown_in_a_short_game(known):
    known.path.write_text(f"{TACTIC} full-hands\n")
    empty = "self.hand[1] == 0 and self.hand[2] == 0"
    engine = patched(TACTIC, SEVEN_BALLS, {empty: f"{empty} and not self.score[2]"})
    report = known.check(engine, diagnose=True, cases=0, only_rules=["tactic.round.out-of-balls"])
    [failure, *_] = [failure for failure in report_data(report)["failures"] if not failure["known"]]
    assert (report.passed, len(failure["moves"])) == (False, 6 + 14)  # a row, then every ball
    assert "--known-failures=known.txt" in failure["rerun"]


def test_a_finding_that_another_fault_hides_in_some_cases_is_not_said_to_be_mended(known):
    known.write(patched(TOE, with_lines(TOE, [DIAGONAL]), NO_DRAW))
    report = known.write(patched(TOE, with_lines(TOE, [DIAGONAL]), SECOND_WINS_A_DRAW), accept=True)
    assert ("no longer has" in text(report), known.entries[-1]) == (
        False,
        f"{TOE} missing-line {DIAGONAL}",
    )
