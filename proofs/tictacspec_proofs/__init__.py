"""Theorems about the reference, proved by running its own code on symbolic values."""

from tictacspec_proofs.boards import lines
from tictacspec_proofs.checking.theorem import Theorem, Verdict
from tictacspec_proofs.classics import qubic, toe
from tictacspec_proofs.kit import headlines as kit
from tictacspec_proofs.tactic import headlines as tactic_headlines
from tictacspec_proofs.tactic import induction as tactic_induction
from tictacspec_proofs.tactic import rounds, shots
from tictacspec_proofs.tactic import symmetry as tactic_symmetry
from tictacspec_proofs.tactic import witnesses as tactic_witnesses
from tictacspec_proofs.turn import (
    headlines,
    induction,
    moves,
    pegs,
    qubic_induction,
    rotations,
    symmetry,
    witnesses,
)

__all__ = ["THEOREMS", "Theorem", "Verdict"]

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
