"""Every theorem is seen to fail, on a copy of the code with one thing wrong."""

import json
import re

import pytest

from tests.proofs import judge
from tests.proofs.edits import EDITS
from tictacspec.records.files import read_record
from tictacspec_proofs import THEOREMS

every_edit = pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
REACHED = "By the rules, this game reaches the position:\n"
DRAWN_BOARD = re.compile(r"^ +a  b  c.*\n1 +[.*1-9] ", re.M)


def apply(edit, folder):
    file = folder / edit.file
    file.write_text(file.read_text("utf-8").replace(edit.old, edit.new), "utf-8")


def failures(edit, folder):
    judge.copy_code(folder)
    apply(edit, folder)
    verdicts = judge.verdicts(folder, edit.breaks)
    assert {name: each["status"] for name, each in verdicts.items()} == dict.fromkeys(
        edit.breaks, edit.status
    )
    return [each["failure"] for each in verdicts.values()]


@every_edit
def test_the_edit_still_fits(edit):
    package, _, file = edit.file.partition("/")
    assert (judge.ROOT / judge.PACKAGES[package] / file).read_text("utf-8").count(edit.old) == 1


def test_the_edits_break_every_theorem_that_has_a_check_of_its_own():
    own = {name for name, theorem in THEOREMS.items() if theorem.method != "corollary"}
    assert {name for edit in EDITS.values() for name in edit.breaks} == own


@pytest.mark.proofs
@every_edit
def test_an_edit_fails_its_theorems(edit, tmp_path):
    for name, failure in zip(edit.breaks, failures(edit, tmp_path), strict=True):
        assert failure
        if edit.status == "refuted" and THEOREMS[name].method == "solver":
            assert DRAWN_BOARD.search(failure), failure


@pytest.mark.proofs
def test_every_corollary_falls_with_its_lemmas(tmp_path):
    judge.copy_code(tmp_path)
    for name in (  # so many that the slow lemmas fail early
        "level 2 is fixed as well",
        "the last peg draws when one tray is empty",
        "a shot spends no ball",
        "two displaced balls may share an indent",
        "the target is six",
        "stated: placing spends no peg",
    ):
        apply(EDITS[name], tmp_path)
    corollaries = [name for name, theorem in THEOREMS.items() if theorem.method == "corollary"]
    report = tmp_path / "verdicts.json"
    done = judge.prove(tmp_path, f"--json={report}", *(f"--theorem={x}" for x in corollaries))
    assert (done.returncode, done.stderr) == (1, "")
    verdicts = json.loads(report.read_text("utf-8"))["theorems"]
    assert {x["id"]: x["status"] for x in verdicts} == dict.fromkeys(corollaries, "unproved")


@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("a peg is accepted after a draw", lambda end: end.outcome.winner is None),
        ("moves are listed after player 2 has won", lambda end: end.outcome.winner == 2),
        ("play goes on once a score has passed five", lambda end: max(end.score) > 5),
    ],
    ids=["a draw", "a win", "a score past five"],
)
def test_a_counterexample_comes_with_a_game_that_reaches_it(name, end, tmp_path):
    (failure,) = failures(EDITS[name], tmp_path)
    report, _, game = failure.partition(REACHED)
    *_, last = steps = list(read_record(game.encode()).steps())
    assert not any(step.refusals for step in steps)
    assert end(last.position)
    drawn = re.split(r"\n(?:drawn|player \d wins)", str(last.position))[0]
    assert report.startswith(drawn)
