"""A list of known failures excuses what was seen, and nothing else."""

import pytest

from tests.conformance.engines import patched, quickly, text, with_lines
from tictacspec.conformance.known.file import KnownFile, load
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.runner import list_failures
from tictacspec.records.decode import BadInput

FIRST, SECOND = "1b1 2b2 3b3 4b4", "1a4 2a3 3a2 4a1"
TOE = "tic-tac-toe"
WINNER = "self.winner = self.to_move"
NO_DRAW = {'self.status = "drawn"': "pass"}


def lacking(*lines):
    return patched("qubic", with_lines("qubic", lines))


def winner(expression):
    return {WINNER: f"self.winner = {expression}"}


def flaky(handle, every=500):
    count = 0

    def wrong_at_times(request):
        nonlocal count
        reply, count = handle(request), count + 1
        if count % every == 0 and "steps" in reply:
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
        path.write_text(old.with_entries(list_failures(report, old.entries)).to_text())
        assert report.passed
        return [line for line in path.read_text().splitlines() if line[0] != "#"][1:]

    return write


@pytest.fixture
def check(path):
    return lambda handler, **plan: quickly(handler, load(path).entries, **plan)


def passes(report):
    return [it.get("entry", it["rule"]) for it in report_data(report)["unexpected_passes"]]


def test_a_listed_line_excuses_no_other(write, check):
    assert write(lacking(FIRST)) == [f"qubic missing-line {FIRST}"]
    assert [check(lacking(FIRST), seed=seed, cases=200).passed for seed in (1, 2)] == [True, True]
    worse = check(lacking(FIRST, SECOND))
    assert (worse.passed, passes(worse)) == (False, [])
    [new] = [failure for failure in worse.failures if not failure.is_known]
    assert {*SECOND.split()} <= {*new.record.moves}


def test_a_line_that_is_mended_is_reported_and_dropped(write, check):
    write(lacking(FIRST, SECOND))
    better = check(lacking(SECOND))
    assert (better.passed, passes(better)) == (True, [f"qubic missing-line {FIRST}"])
    assert write(lacking(SECOND)) == [f"qubic missing-line {SECOND}"]


def test_a_finding_that_is_typed_by_hand_covers_cases_that_were_never_listed(path, check):
    path.write_text("Qubic, Missing-Line, 4B4 3b3 2b2 1b1\r\n", "utf-8-sig")
    assert check(lacking(FIRST)).passed


def test_thousands_of_cases_take_a_few_short_lines(write, check):
    lines = write(patched(TOE, winner("3 - self.to_move")))
    report = check(patched(TOE, winner("3 - self.to_move")), seed=5)
    assert (report.passed, report.conforms, report.counts["failed"] > 1_000) == (True, False, True)
    assert (lines == sorted(lines), len(lines) < 6, max(map(len, lines)) < 200) == (True,) * 3


@pytest.mark.parametrize(
    "worse",
    [
        [winner("3 - self.to_move")],  # more cases fail
        [winner("3 if self.to_move == 2 else 1")],  # the same cases fail differently
        [winner("1"), NO_DRAW],  # cases fail in another way
        [{'self.status = "won"': 'self.status = "drawn"'}],  # listed cases fail earlier
    ],
)
def test_whatever_is_new_is_red_and_no_pass(write, check, worse):
    write(patched(TOE, winner("1")))
    report = check(patched(TOE, *worse))
    assert (report.passed, passes(report)) == (False, [])


def test_mending_some_cases_is_green_and_reported(write, check):
    write(patched(TOE, winner("3 - self.to_move")))
    report = check(patched(TOE, winner("1")))
    assert (report.passed, len(passes(report)) > 0) == (True, True)
    assert "cases of games that were listed as winner" in text(report)


def test_a_filtered_run_is_green_and_can_only_add_to_the_list(write, check):
    both = patched(TOE, winner("1"), NO_DRAW)
    lines = write(both)
    assert check(both, only_rules=["toe.draw"]).passed
    assert write(both, only_rules=["toe.game-over"]) == lines


def test_a_crash_on_some_cases_can_be_listed(write, check):
    def crashing(*holes):
        return patched(TOE, {WINNER: f"{WINNER}\nassert move not in {holes}"})

    assert any(" crash " in line for line in write(crashing("b1")))
    assert check(crashing("b1"), seed=3).passed
    assert not check(crashing("b1", "a2")).passed


def test_a_flaky_engine_that_is_listed_can_fail_in_no_other_way(write, check, path):
    assert write(flaky(patched(TOE, {}))) == [f"{TOE} unrepeatable"]
    for listed in (path.read_text(), f"format: 1\n{TOE} protocol.stands-alone\n"):
        path.write_text(listed)
        assert check(flaky(patched(TOE, {})), seed=1).passed
        report = check(flaky(patched(TOE, winner("3 - self.to_move"))))
        assert not report.passed
        assert report_data(report)["rules"][TOE]["toe.win"]["status"] == "failed"


def test_format_1_excuses_its_rule_and_is_upgraded_with_its_comments(path, write, check):
    path.write_text(
        "# ours\nformat: 1\n\n# see the plan\nqubic turn.line.slant-both-ways  # soon\n"
        "tic-tac-toe toe.draw  # not run\n# the end\n"
    )
    assert check(lacking(FIRST, SECOND)).passed
    assert not check(lacking("1a1 1b1 1c1 1d1")).passed
    write(lacking(FIRST))
    assert path.read_text() == (
        "# ours\nformat: 2\n# see the plan\n# soon (on qubic turn.line.slant-both-ways)\n"
        f"qubic missing-line {FIRST}\ntic-tac-toe toe.draw  # not run\n# the end\n"
    )


def test_format_1_still_takes_every_slant_for_one_rule(path, check):
    path.write_text("qubic turn.line.slant\n")
    assert check(lacking(FIRST, "1a1 2b1 3c1 4d1")).passed
    assert not check(lacking(FIRST)).passed


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("format: 3", "reads formats 1 and 2"),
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
