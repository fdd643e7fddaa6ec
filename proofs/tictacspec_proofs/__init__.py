"""Theorems about the reference, proved by running its own functions on symbolic values."""

from tictacspec_proofs import (
    classics,
    lines,
    moves,
    pegs,
    rotations,
    rounds,
    shots,
    symmetry,
    witnesses,
)
from tictacspec_proofs.theorem import Theorem, Verdict

__all__ = ["THEOREMS", "Theorem", "Verdict"]

_IN_READING_ORDER = (lines, rotations, moves, pegs, symmetry, shots, rounds, classics, witnesses)

THEOREMS = {each.id: each for module in _IN_READING_ORDER for each in module.SUBJECT.theorems}
