"""The file of a list of known failures: its comments, its errors, merges and older formats."""

from pathlib import Path

import pytest

from tests.conformance.engines import NO_DRAW, PLAYS_ON, TOE, patched, with_lines
from tests.conformance.lists import List
from tests.releases import pin
from tictacspec.conformance.known.file import KnownFile, load
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.records.decode import BadInput

RELEASES = Path(__file__).parents[1] / "releases"
TOP = "a1 b1 c1"


@pytest.fixture
def known(tmp_path):
    return List(tmp_path / "known.txt")


def test_a_finding_may_be_typed_as_people_type(known):
    known.path.write_text("Tic-Tac-Toe, Missing-Line, C1 b1 a1\r\n", "utf-8-sig")
    assert known.check(patched(TOE, with_lines(TOE, [TOP]))).passed


def test_every_case_id_survives_the_file(known):
    snapshot = Snapshot(replies=dict.fromkeys(sorted(pin.pinned(pin.CASE_IDS))[::20], "crash"))
    known.path.write_text(KnownFile(snapshot).to_text().replace(" ", "\t"), "utf-16")
    assert load(known.path).snapshot == snapshot


def test_comments_stay_where_they_were_when_their_lines_go(known):
    known.write(patched(TOE, NO_DRAW, PLAYS_ON), cases=0)
    kept = next(line for line in known.entries if "toe.draw/nine" in line)
    gone = next(line for line in known.entries if "won-by-1" in line)
    text = known.path.read_text().replace("format: 4", "# ours\nformat: 4") + "# the end\n"
    text = text.replace(kept, f"# see the plan\n{kept}  # soon")
    known.path.write_text(text.replace(gone, f"# Monday\n{gone}  # easy"))
    assert known.check(patched(TOE, NO_DRAW, PLAYS_ON)).passed
    known.write(patched(TOE, NO_DRAW), cases=0)
    text = known.path.read_text()
    assert f"# Monday\n# easy (on {gone})\n# see the plan\n{kept}  # soon\n" in text
    assert ("# ours\nformat: 4" in text, text.endswith("# the end\n")) == (True, True)
    assert "toe.game-over" not in text.partition("format: 4")[0]


def test_a_merge_conflict_is_refused_by_a_check_and_settled_by_a_rewrite(known):
    sides = []
    for patches in ([NO_DRAW], [PLAYS_ON, NO_DRAW]):
        known.path.unlink(missing_ok=True)
        known.write(patched(TOE, *patches))
        sides.append(known.path.read_text())
    known.path.write_text(f"<<<<<<< HEAD\n{sides[1]}||||||| base\n=======\n{sides[0]}>>>>>>> b\n")
    with pytest.raises(BadInput, match=r"known\.txt:1: this is a merge conflict"):
        load(known.path)
    assert (known.write(patched(TOE, NO_DRAW)).passed, known.path.read_text()) == (True, sides[0])


@pytest.mark.parametrize(
    ("release", "engine"),
    [
        ("1.0.0", patched("tic-tac-turn", with_lines("tic-tac-turn", ["1b1 2b2 3b3 4b4"]))),
        ("1.1.0", patched(TOE, NO_DRAW)),
        ("1.2.0", patched(TOE, NO_DRAW, with_lines(TOE, [TOP]))),
    ],
)
def test_the_list_of_each_release_is_upgraded_whole(known, release, engine):
    old = (RELEASES / release / "known-failures.txt").read_text()
    known.path.write_text(f"{old}# ours\n")
    with pytest.raises(BadInput, match="the last commit at which CI was green"):
        load(known.path)
    flags = {"only_rules": ["turn.line.slant-both-ways"]} if release == "1.0.0" else {}
    assert (known.write(engine, **flags).passed, known.check(engine, **flags).passed) == (True,) * 2
    new = known.path.read_text().splitlines()
    findings = [line for line in old.splitlines() if "-line " in line or "#" in line[1:]]
    assert {"format: 4", "# ours", *findings} <= set(new)
    assert ("tic-tac-turn pegs 15" in new) == (release == "1.1.0")


def test_older_lines_on_a_game_that_is_not_run_become_comments(known):
    known.path.write_text("format: 1\nqubic qubic.draw  # soon\ntic-tac-toe toe.draw\n")
    known.write(patched(TOE, NO_DRAW))
    text = known.path.read_text()
    assert ("wasn't run: qubic qubic.draw" in text, "# soon" in text) == (True, True)


def test_an_older_list_of_only_findings_needs_no_upgrade(known):
    known.path.write_text(f"format: 2\n{TOE} missing-line {TOP}\n")
    assert known.check(patched(TOE, with_lines(TOE, [TOP]))).passed


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("format: 5", "reads formats 1 to 4"),
        ("qubic", "not a game and a failure"),
        ("cubic board rows", "did you mean 'qubic'?"),
        ("qubic mising-line 1a1", "did you mean 'missing-line'?"),
        ("qubic missing-line 1a1 1b1 1c1 1e1", "'1e1' is no place"),
        ("qubic missing-line 1a1 1b1 1c1 2d1", "is no line"),
        ("qubic false-line 1a1 1b1 1c1 1d1", "is a true line"),
        ("qubic judge board rows", "is no kind of exact finding"),
        ("qubic board rows", "no way to see the board"),
        ("qubic unrepeatable", "is no kind of exact finding"),
        ("tic-tac-turn rotation 1cw 1a1>1a2", "is no rotation"),
        ("tic-tac-turn pegs many", "a number from 1 to 64"),
        ("tic-tac-turn pegs 17", "contradicts 'tic-tac-turn pegs 15'"),
        ("tictactactic full-hands 7", "can't follow"),
        ("qubic case", "names no case"),
        ("qubic case lines/1a1", "lacks its digest"),
        ("qubic case lines/1a1 timeout", "lacks its digest"),
        ("seed: five", "one whole number"),
        ("cases: -1", "one whole number"),
        ("reading: ending", "NAME=VALUE"),
        ("reading: ending=nevr", "did you mean 'never'?"),
    ],
)
def test_a_bad_line_is_named(known, line, words):
    known.path.write_text(f"format: 4\ntic-tac-turn pegs 15\n{line}\n")
    with pytest.raises(BadInput, match=r"known\.txt:3: ") as caught:
        load(known.path)
    assert words in str(caught.value)


def test_the_list_of_release_2_0_0_still_holds(known):
    """A digest must never change, or every team's list would."""
    known.path.write_text((RELEASES / "2.0.0/known-failures.txt").read_text())
    engine = patched(TOE, NO_DRAW, with_lines(TOE, [TOP]), all_keys=True)
    assert known.check(engine, only_rules=["toe.draw", "toe.win"]).passed
