"""Theorems about the reference, proved by running its own functions on symbolic values."""

from tictacspec_proofs import samples
from tictacspec_proofs.boards import lines, source
from tictacspec_proofs.boards import stand_ins as text
from tictacspec_proofs.checking.theorem import Theorem, Verdict
from tictacspec_proofs.classics import qubic, qubic_joining, toe
from tictacspec_proofs.kit import headlines as kit
from tictacspec_proofs.tactic import headlines as tactic_headlines
from tictacspec_proofs.tactic import joining as tactic_joining
from tictacspec_proofs.tactic import rounds, shots, stages
from tictacspec_proofs.tactic import stand_ins as tables
from tictacspec_proofs.tactic import symmetry as tactic_symmetry
from tictacspec_proofs.tactic import witnesses as tactic_witnesses
from tictacspec_proofs.turn import headlines, joining, moves, pegs, rotations, symmetry, witnesses
from tictacspec_proofs.turn import stand_ins as empty_holes

__all__ = ["THEOREMS", "Theorem", "Verdict"]

# Each theorem comes after all that it rests on.
_SUBJECTS = (
    *(each.SUBJECT for each in (source, lines, text, rotations, empty_holes, moves, joining)),
    *(each.SUBJECT for each in (qubic_joining, witnesses, pegs, symmetry)),
    *(each.SUBJECT for each in (tables, stages, shots, tactic_joining, rounds)),
    *(each.SUBJECT for each in (tactic_symmetry, tactic_witnesses)),
    toe.LEMMAS,
    toe.INVARIANT,
    *(each.SUBJECT for each in (samples, headlines, tactic_headlines, qubic, toe, kit)),
)

THEOREMS = {each.id: each for subject in _SUBJECTS for each in subject.theorems}
