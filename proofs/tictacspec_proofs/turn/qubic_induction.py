"""The induction for Qubic, on the lemmas of Tic Tac Turn."""

from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.turn import induction, moves
from tictacspec_proofs.turn.state import QUBIC

SUBJECT = Subject(QUBIC, "The invariant of Qubic")


@SUBJECT.by("enumeration", "qubic.setup", uses=[moves.the_opening_is_empty])
def the_invariant_holds_at_the_opening(prover: Prover) -> None:
    """The opening meets the invariant."""
    induction.check_the_opening(prover, QUBIC)


@SUBJECT.by("solver", "qubic.setup", "qubic.draw", uses=induction.EACH_MOVE)
def every_move_keeps_the_invariant(prover: Prover) -> None:
    """Every move keeps this true: each peg has a hole to itself; each player's pegs on the board
    and in the tray are 32; the trays empty in turn; and the game is going on, won or drawn just as
    its board and its trays call for."""
    induction.check_every_move(prover, QUBIC)


@SUBJECT.by("solver")
def the_invariant_implies_the_premises(prover: Prover) -> None:
    """Every position that meets the invariant, finished or not, is among those that the lemmas
    cover."""
    induction.check_the_premises(prover, QUBIC)


INDUCTION = tuple(SUBJECT.theorems)
