"""Theorems about the reference, proved by running its own functions on symbolic values."""

from tictacspec_proofs import lines, rotations
from tictacspec_proofs.theorem import Theorem, Verdict

__all__ = ["THEOREMS", "Theorem", "Verdict"]

THEOREMS = {
    theorem.id: theorem for module in (lines, rotations) for theorem in module.SUBJECT.theorems
}
