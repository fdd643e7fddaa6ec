"""With a list of known failures, whatever was right must stay right."""

import random
from pathlib import Path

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
    quickly,
    text,
    with_lines,
)
from tests.zoo.engines import FAULTS, broken_handler
from tests.zoo.judging import judged
from tictacspec.conformance.diagnose import search
from tictacspec.conformance.diagnose.diagnosis import Diagnosis
from tictacspec.conformance.known.file import KnownFile, load
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.runner import update_known_failures
from tictacspec.records.decode import BadInput

RELEASE_1_1_0 = Path(__file__).parents[1] / "releases/1.1.0"
FIRST, SECOND = "1b1 2b2 3b3 4b4", "1a4 2a3 3a2 4a1"
WINNER = "self.winner = self.to_move"
SECOND_STARTS_AFTER_A_DRAW = {
    "class TicTacToe:": "class TicTacToe:\n    starter = 1",
    "self.to_move = 1": "self.to_move, TicTacToe.starter = TicTacToe.starter, 1",
    'self.status = "drawn"': 'self.status = "drawn"\nTicTacToe.starter = 2',
}
SECOND_STARTS_AFTER_ANY_WIN = SECOND_STARTS_AFTER_A_DRAW | {
    WINNER: f"{WINNER}\nTicTacToe.starter = 2"
}


def lacking(*lines):
    return patched("qubic", with_lines("qubic", lines))


def winner(expression):
    return {WINNER: f"self.winner = {expression}"}


def flaky(handle, seed):
    """One reply in fifty is wrong, at random."""
    draw = random.Random(seed)

    def wrong_at_times(request):
        reply = handle(request)
        if "steps" in reply and draw.random() < 1 / 50:
            reply["steps"][0]["to_move"] = 2
        return reply

    return wrong_at_times


@pytest.fixture
def path(tmp_path):
    return tmp_path / "known.txt"


@pytest.fixture
def write(path):
    def write(handler, **plan):
        old = load(path) if path.exists() else KnownFile()
        report = quickly(handler, old.entries, **plan)
        path.write_text(old.with_entries(update_known_failures(report, old.entries)).to_text())
        assert report.passed
        return [line for line in path.read_text().splitlines() if line[0] != "#"][1:]

    return write


@pytest.fixture
def check(path, monkeypatch):
    """Red or green must come out with no diagnosis at all."""

    def check(handler, **plan):
        with monkeypatch.context() as without:
            without.setattr(search, "diagnose", lambda *_: Diagnosis())
            return quickly(handler, load(path).entries, **plan)

    return check


def passes(report):
    return [own.get("entry", own["rule"]) for own in report_data(report)["unexpected_passes"]]


def comparison(report):
    [found] = report_data(report)["known_failures"].values()
    return found


def test_each_case_has_a_sorted_line_that_says_where_it_goes_wrong(write):
    lines = write(patched(TOE, NO_DRAW), cases=0)
    assert f"{TOE} case after-the-end/drawn step=9" in lines
    assert (lines == sorted(lines), lines[-1]) == (True, f"{TOE} generated except seed=0 cases=0")
    assert sum(" case games/" in line for line in lines) == 16  # the drawn final positions


def test_the_same_engine_is_green_at_any_seed(write, check):
    engine = patched(TOE, winner("3 - self.to_move"))
    write(engine)
    reports = [check(engine, seed=seed, cases=50) for seed in (0, 5)]
    assert [(own.passed, own.conforms, passes(own)) for own in reports] == [(True, False, [])] * 2


def test_mending_one_of_two_faults_is_green(write, check):
    write(patched(TOE, PLAYS_ON, ANY_NINTH_MOVE_DRAWS))
    report = check(patched(TOE, PLAYS_ON))
    assert (report.passed, comparison(report)["better"] > 0) == (True, True)
    assert comparison(report)["broadly_excused"] == 0
    assert "of the listed cases of games" in text(report)


def test_a_list_of_moves_that_had_too_many_may_not_have_too_few(write, check):
    everywhere = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]

    def empty_from_move_5(step):
        step["legal"] = everywhere if step["board"].count(".") > 4 else []

    assert "legal-extra=1" in write(changing(lambda step: step.update(legal=everywhere)))[0]
    assert not check(changing(empty_from_move_5)).passed


def test_an_engine_that_leaks_may_not_get_worse(write, check):
    leaking = patched(TOE, SECOND_STARTS_AFTER_A_DRAW)
    assert f"{TOE} leaks" in write(leaking)
    assert [check(leaking, seed=3).passed, check(leaking, only_rules=["toe.draw"]).passed] == [
        True,
        True,
    ]
    assert not check(patched(TOE, NEVER_CLEARED, {"if self.has_row(mark):": "if False:"})).passed
    assert not check(patched(TOE, NEVER_CLEARED)).passed
    assert not check(patched(TOE, SECOND_STARTS_AFTER_ANY_WIN)).passed
    assert not check(flaky(leaking, seed=0)).passed


def test_known_crashes_are_green_under_a_filter_and_new_ones_red(write, check):
    crashing = patched(TOE, {'return ["occupied"]': "raise KeyError"})
    assert f"{TOE} case indents/a1-by-1 no-reply" in write(crashing)
    assert check(crashing, only_rules=["toe.occupied"]).passed
    assert check(crashing, seed=3).passed
    assert not check(patched(TOE, {"if reasons:": "assert not reasons\nif reasons:"})).passed


@pytest.mark.parametrize(
    "worse",
    [
        [winner("3 - self.to_move")],  # more cases go wrong
        [winner("1"), NO_DRAW],  # other cases do
        [winner("1"), {"self.to_move = 3 - self.to_move": "self.to_move = 2"}],  # sooner
    ],
)
def test_whatever_is_worse_is_red(write, check, worse):
    write(patched(TOE, winner("1")))
    report = check(patched(TOE, *worse))
    assert (report.passed, passes(report)) == (False, [])


def test_a_fault_in_a_generated_game_alone_is_red_at_the_seed_of_the_list(write, check):
    engine, sent = patched(TOE, NO_DRAW), []
    write(engine)
    report = check(lambda request: sent.append(request) or engine(request))
    generated = max(sent[1:][report.cases - 20 : report.cases], key=lambda own: len(own["moves"]))

    def worse(request):
        reply = engine(request)
        if request.get("moves") == generated["moves"]:
            reply["steps"][0]["to_move"] = 2
        return reply

    assert any("/generated/" in case for case in comparison(check(worse))["worse"])


def test_the_steps_that_a_known_failure_hides_are_counted(write, check):
    """Each game of after-the-end has nine more moves, and each other game that is drawn one."""
    write(patched(TOE, NO_DRAW), cases=0)
    report = check(patched(TOE, NO_DRAW), cases=0, only_rules=["toe.draw", "toe.game-over"])
    assert comparison(report)["unchecked_steps"] == 9 + 16
    assert "25 steps came after a known failure and went unchecked" in text(report)


def test_where_two_faults_partly_cancelled_the_worse_cases_are_named(write, check):
    """Player 2's wins go to player 1. Swapping the winner as well gets just player 2's right."""
    write(patched(TOE, winner("2")))
    report = check(patched(TOE, winner("1")))
    found, said = comparison(report), text(report)
    assert (report.passed, f"{TOE}/after-the-end/won-by-2" in found["worse"]) == (False, True)
    assert f"and {found['better']:,} listed cases got better" in said
    assert (found["better"] > 500, "goes wrong at step=6, but is not listed" in said) == (
        True,
        True,
    )


def test_a_listed_line_excuses_no_other(write, check, path):
    assert write(lacking(FIRST)) == [f"qubic missing-line {FIRST}"]
    assert check(lacking(FIRST), seed=1, cases=200).passed
    worse = quickly(lacking(FIRST, SECOND), load(path).entries)
    assert (worse.passed, passes(worse)) == (False, [])
    [new] = [failure for failure in worse.failures if not worse.is_known(failure)]
    assert {*SECOND.split()} <= {*new.record.moves}


def test_a_line_that_is_mended_is_reported_and_dropped(write, check):
    rows = ["a1 b1 c1", "a1 b2 c3"]
    write(patched(TOE, with_lines(TOE, rows), PLAYS_ON))
    mended = patched(TOE, with_lines(TOE, rows[1:]), PLAYS_ON)
    report = check(mended)
    gone = [line for line in passes(report) if "-line" in line]
    assert (report.passed, gone) == (True, [f"{TOE} missing-line {rows[0]}"])
    assert [line for line in write(mended) if "-line" in line] == [f"{TOE} missing-line {rows[1]}"]


def test_a_house_rule_is_one_line_and_hides_nothing_after_it(write, check):
    assert write(patched("tictactactic", SEVEN_BALLS)) == ["tictactactic full-hands"]
    report = check(patched("tictactactic", SEVEN_BALLS), seed=1)
    assert (report.passed, comparison(report)["unchecked_steps"]) == (True, 0)
    empty = "self.hand[1] == 0 and self.hand[2] == 0"
    late = {empty: f"{empty} and not self.score[2]"}
    assert not check(patched("tictactactic", SEVEN_BALLS, late)).passed


def test_a_finding_that_is_typed_by_hand_covers_cases_that_were_never_listed(path, check):
    path.write_text("Tic-Tac-Toe, Missing-Line, C1 b1 a1\r\n", "utf-8-sig")
    assert check(patched(TOE, with_lines(TOE, ["a1 b1 c1"]))).passed


def test_a_case_keeps_the_capitals_and_commas_of_its_id(path):
    line = "tictactactic case rounds/D2@first=1,next_starter=same step=12 hand=3"
    path.write_text(f"{line.replace(' ', chr(9))}\r\n", "utf-16")
    assert [str(entry) for entry in load(path).entries] == [line]


def test_a_filtered_run_keeps_the_lines_of_the_cases_that_it_leaves_out(write, check):
    both = patched(TOE, winner("1"), NO_DRAW)
    lines = write(both)
    assert check(both, only_rules=["toe.draw"]).passed
    assert write(both, only_rules=["toe.game-over"]) == lines


def test_a_flaky_engine_that_is_listed_can_fail_in_no_other_way(write, check, path):
    assert f"{TOE} unrepeatable" in write(flaky(patched(TOE, {}), seed=0))
    report = check(flaky(patched(TOE, {}), seed=1), seed=1)
    assert (report.passed, comparison(report)["broadly_excused"] > 0) == (True, True)
    assert "A broad entry excused that" in text(report)
    assert not check(flaky(patched(TOE, NO_DRAW), seed=1)).passed
    path.write_text(f"format: 1\n{TOE} protocol.stands-alone\n")
    assert check(flaky(patched(TOE, {}), seed=2)).passed
    assert not check(flaky(patched(TOE, NO_DRAW), seed=2)).passed


def choosing(choose):
    """An engine whose every choice is passed through `choose`, with the board."""

    def change(step):
        if "choice" in step:
            step["choice"] = choose(step["board"], step["choice"])

    return changing(change, can=["play", "think"])


def test_an_illegal_choice_that_is_always_made_excuses_no_other(write, check):
    once = choosing(lambda board, choice: None if board == "21.1....." else choice)
    lines = write(once, shortened=())
    assert [line.split()[1::2] for line in lines[:-1]] == [["case", "choice=4"]]
    assert check(once, shortened=()).passed
    assert not check(choosing(lambda board, choice: None)).passed


def test_illegal_choices_that_come_at_random_are_one_line(write, check):
    draw = random.Random(0)
    engine = choosing(lambda board, choice: draw.choice([choice, None]))
    assert write(engine) == [f"{TOE} choices"]
    assert check(engine).passed


def test_a_leak_that_is_partly_known_has_one_finding(write, path):
    write(patched(TOE, SECOND_STARTS_AFTER_A_DRAW))
    report = quickly(patched(TOE, SECOND_STARTS_AFTER_ANY_WIN), load(path).entries)
    assert (len(report.failures), text(report).count("One game spoils a later one")) == (2, 1)


def test_format_1_excuses_its_rule_and_is_upgraded_with_its_comments(path, write, check):
    path.write_text(
        "# ours\nformat: 1\n\n# see the plan\nqubic turn.line.slant-both-ways  # soon\n"
        "tic-tac-toe toe.draw  # not run\n# the end\n"
    )
    assert check(lacking(FIRST, SECOND)).passed
    assert not check(lacking("1a1 1b1 1c1 1d1")).passed
    write(lacking(FIRST))
    assert path.read_text() == (
        "# ours\nformat: 3\n# see the plan\n# soon (on qubic turn.line.slant-both-ways)\n"
        f"qubic missing-line {FIRST}\ntic-tac-toe toe.draw  # not run\n# the end\n"
    )


def test_format_1_still_takes_every_slant_for_one_rule(path, check):
    path.write_text("qubic turn.line.slant\n")
    assert check(lacking(FIRST, "1a1 2b1 3c1 4d1")).passed
    assert not check(lacking(FIRST)).passed


def test_the_list_that_release_1_1_0_wrote_still_holds_and_is_upgraded(path, write, check):
    path.write_text((RELEASE_1_1_0 / "known-failures.txt").read_text())
    assert check(patched(TOE, NO_DRAW)).passed
    assert not check(patched(TOE, NO_DRAW, winner("1"))).passed
    assert not check(patched(TOE, {"if reasons:": "if reasons and self.winner:"})).passed
    assert len(passes(check(patched(TOE, {})))) > 0
    lines = write(patched(TOE, NO_DRAW))
    assert not [line for line in lines if " cases " in line]
    assert f"qubic missing-line {FIRST}  # the table lacks it" in lines


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("a refused shot spends a ball", "known-failures-of-a-spent-ball.txt"),
        ("only exactly five balls win", "known-failures-of-exactly-five.txt"),
    ],
)
def test_a_list_of_release_1_1_0_excuses_its_fault_in_cases_added_since(name, file, monkeypatch):
    monkeypatch.setattr(search, "diagnose", lambda *_: Diagnosis())
    [fault] = [fault for fault in FAULTS if fault.name == f"tictactactic: {name}"]
    report = judged(broken_handler(fault), load(RELEASE_1_1_0 / file).entries, cases=0)
    assert (report.passed, comparison(report)["broadly_excused"] > 0) == (True, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("format: 4", "reads formats 1 to 3"),
        ("qubic", "not a game and a failure"),
        ("cubic unrepeatable", "did you mean 'qubic'?"),
        ("qubic mising-line 1a1", "did you mean 'missing-line'?"),
        ("qubic missing-line 1a1 1b1 1c1 1e1", "'1e1' is no place"),
        ("qubic missing-line 1a1 1b1 1c1 2d1", "is no line"),
        ("qubic false-line 1a1 1b1 1c1 1d1", "is a true line"),
        ("qubic judge board rows", "is no rule or kind"),
        ("qubic board rows", "no way to see the board"),
        ("qubic turn.win.four 1a1", "can't follow"),
        ("tic-tac-turn rotation 1cw 1a1>1a2", "is no rotation"),
        ("tic-tac-turn pegs many", "a number from 1 to 64"),
        ("tictactactic full-hands 7", "can't follow"),
        ("qubic case lines/1a1", "where it goes wrong"),
        ("qubic case lines/1a1 stp=5", "did you mean 'step'?"),
        ("qubic case lines/1a1 step=five", "names no step"),
        ("qubic generated except seed=1", "can't follow"),
        ("qubic cases lines winner 2 1-3 abcd", "damaged"),
        ("qubic cases lines winner 1 1-99999999999 abcd", "damaged"),
        ("qubic cases lines winner 1 z!! abcd", "damaged"),
        ("qubic cases lines winner 0 z abcd", "damaged"),
    ],
)
def test_a_bad_line_is_named(path, line, words):
    path.write_text(f"# fine\n{line}\n")
    with pytest.raises(BadInput, match=r"known\.txt:2: ") as caught:
        load(path)
    assert words in str(caught.value)
