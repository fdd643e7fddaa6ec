"""Theorems about the reference, proved by running its own code on symbolic values."""

from tictacspec_proofs.boards import lines
from tictacspec_proofs.checking.theorem import Theorem, Verdict
from tictacspec_proofs.classics import qubic, qubic_induction, toe
from tictacspec_proofs.kit import headlines as kit
from tictacspec_proofs.tactic import headlines as tactic_headlines
from tictacspec_proofs.tactic import induction as tactic_induction
from tictacspec_proofs.tactic import rounds, shots
from tictacspec_proofs.tactic import symmetry as tactic_symmetry
from tictacspec_proofs.tactic import witnesses as tactic_witnesses
from tictacspec_proofs.turn import headlines, induction, moves, pegs, rotations, symmetry, witnesses

__all__ = ["RETIRED", "THEOREMS", "Theorem", "Verdict"]

# Each theorem comes after all that it rests on.
_SUBJECTS = (
    *(each.SUBJECT for each in (lines, moves, rotations, induction, qubic_induction)),
    *(each.SUBJECT for each in (witnesses, pegs, symmetry)),
    *(each.SUBJECT for each in (shots, tactic_induction, rounds)),
    *(each.SUBJECT for each in (tactic_symmetry, tactic_witnesses)),
    toe.LEMMAS,
    toe.INVARIANT,
    *(each.SUBJECT for each in (headlines, tactic_headlines, qubic, toe, kit)),
)

THEOREMS = {each.id: each for subject in _SUBJECTS for each in subject.theorems}

_WHOLE_SHOT = "shots.a-whole-shot-does-what-the-rules-say"

# An id that was once released keeps working: it selects the theorem that covers its subject.
RETIRED = {
    "lines.rows-are-counted-exactly": "lines.a-line-is-held-when-it-is-filled",
    "lines.the-shortcut-after-a-peg-misses-nothing": "moves.placing-does-what-the-rules-say",
    "lines.the-shortcut-after-a-rotation-misses-nothing": "moves.turning-does-what-the-rules-say",
    "moves.empty-holes-are-listed": "moves.the-listed-moves-are-the-accepted-ones",
    "rotations.a-turn-is-the-coordinate-formula": "tic-tac-turn.a-rotation-is-a-quarter-turn",
    "samples.plain-games-of-pegs-agree": "tic-tac-turn.a-move-does-exactly-this",
    "samples.plain-games-of-shots-agree": "tictactactic.a-shot-does-exactly-this",
    "shots.a-shot-as-text-is-that-shot": "shots.every-form-of-a-shot-is-played-alike",
    "shots.indents-are-looked-up-alike": _WHOLE_SHOT,
    "shots.settling-does-what-the-rules-say": _WHOLE_SHOT,
    "shots.the-balls-rest-where-the-rules-say": _WHOLE_SHOT,
    "source.the-rule-code-can-be-followed": "tic-tac-turn.a-move-does-exactly-this",
    "text.a-board-is-written-place-by-place": "moves.a-position-shows-its-state",
    "text.numerals-are-pythons": "moves.a-position-shows-its-state",
}
