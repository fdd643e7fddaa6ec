"""Every theorem is seen to fail, on a copy of the code with one thing wrong."""

import re

import pytest

from tests.budget import sample
from tests.proofs.edits import EDITS
from tictacspec.records.files import read_record
from tictacspec_proofs import THEOREMS

REACHED = "By the rules, this game reaches the position:\n"
DRAWN_BOARD = re.compile(r"^ +a  b  c.*\n1 +[.*1-9] ", re.M)

# For some edits, what must be true at the end of the game that comes with the counterexample.
ENDS = {
    "a peg is accepted after a draw": lambda end: end.outcome.winner is None,
    "play goes on once a score has passed five": lambda end: max(end.score) > 5,
    "a fast path for a plain landing forgets that the game is over": lambda end: end.outcome,
    "explain crashes on a simultaneous draw": lambda end: end.agreed.simultaneous == "draw",
    "a prize may be more than the opponent's balls": lambda end: 4 in end.score,
    "a short shot drops its displacements": lambda end: end.board != "." * 9,
}

# For some edits, the words before the file and the line, and the text that stands on that line.
PLACES = {
    "explain crashes on a simultaneous draw": ("It raises ValueError", "owners.index("),
    "a refusal crashes unless it has two reasons": ("It raises IndexError", "reasons[1]"),
    "the legal moves are kept in a global": (
        "The prover can't follow",
        "_KEPT[position.to_move] =",
    ),
    "a rule function is cached": ("The prover can't follow", "if not has_empty_tray("),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_the_edit_still_fits(edit):
    assert edit.change.occurrences() == 1


def test_the_edits_break_every_theorem_that_has_a_check_of_its_own():
    own = {name for name, theorem in THEOREMS.items() if theorem.method != "corollary"}
    assert {name for edit in EDITS.values() for name in edit.breaks} == own


def test_the_further_checks_belong_to_edits():
    assert {*ENDS, *PLACES} <= set(EDITS)


@pytest.mark.proofs
@pytest.mark.parametrize("name", sample(EDITS, every=6))
def test_an_edit_fails_its_theorems(name, tmp_path):
    edit = EDITS[name]
    verdicts = edit.verdicts(tmp_path)
    statuses = {theorem: verdict["status"] for theorem, verdict in verdicts.items()}
    assert statuses == dict.fromkeys(edit.breaks, edit.status), verdicts
    for theorem, verdict in verdicts.items():
        failure = verdict["failure"]
        if edit.status == "refuted" and THEOREMS[theorem].method == "solver":
            assert DRAWN_BOARD.search(failure) or failure.startswith("The parts:"), failure
        if name in ENDS:
            assert ENDS[name](end_of_the_game_in(failure)), failure
        if name in PLACES:
            check_the_place(failure, tmp_path, edit.change, *PLACES[name])


def end_of_the_game_in(failure):
    """Play the counterexample's game on the unedited reference. It must reach the board drawn."""
    report, has_a_game, game = failure.partition(REACHED)
    assert has_a_game, failure
    steps = list(read_record(game.encode()).steps())
    assert not any(step.refusals for step in steps)
    end = steps[-1].position
    board, _caption = str(end).rsplit("\n", 1)
    assert report.startswith(board)
    return end


def check_the_place(failure, folder, change, words, code):
    lines = (folder / change.package / change.file).read_text("utf-8").splitlines()
    (number,) = [number for number, line in enumerate(lines, 1) if code in line]
    assert re.search(rf"{words}.*{re.escape(change.file)}\D+{number}\b", failure), failure
