"""Qubic, in every position that can arise."""

from tictacspec_proofs.boards import lines
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.turn import moves, pegs
from tictacspec_proofs.turn.qubic_induction import INDUCTION
from tictacspec_proofs.turn.state import QUBIC

SUBJECT = Subject(
    QUBIC, "Qubic", uses=(*INDUCTION, moves.a_position_shows_its_state), are_headlines=True
)
_UNTIL_FULL = pegs.qubic_lasts_until_the_board_is_full


@SUBJECT.by(
    "corollary",
    "qubic.setup",
    "turn.place.occupied",
    "turn.move.refused",
    uses=[moves.the_listed_moves_are_the_accepted_ones, _UNTIL_FULL],
)
def the_legal_moves_are_exactly_these(prover: Prover) -> None:
    """While the game goes on, you may put a peg into any empty hole, and there is one. Exactly
    these moves are listed and accepted. Any other is refused, and changes nothing."""


@SUBJECT.by(
    "corollary",
    "qubic.draw",
    "qubic.line-first",
    uses=[moves.placing_does_what_the_rules_say, _UNTIL_FULL],
)
def a_move_does_exactly_this(prover: Prover) -> None:
    """A move puts one of your pegs in its hole, and passes the turn. If you then have a line, you
    win; if not, the game is drawn just when the board is full. Nothing else changes. `play`
    and `explain` both do this."""


@SUBJECT.by("corollary", "qubic.setup")
def pegs_are_conserved(prover: Prover) -> None:
    """Your pegs on the board and in your tray always add up to 32."""


@SUBJECT.by("solver", "turn.win.four", uses=[lines.the_cube_has_seventy_six])
def lines_are_detected_exactly(prover: Prover) -> None:
    """The game has been ended by a line exactly when four pegs of one colour lie on a straight
    line. The winner has such a line, and the outcome lists all of theirs."""
    pegs.check_that_lines_decide(prover, QUBIC)


@SUBJECT.by("corollary", "turn.end.game-over", uses=[moves.nothing_follows_the_end])
def nothing_follows_the_end(prover: Prover) -> None:
    """Once either player has won, or the game is drawn, no move is listed. Every move is refused
    as game-over, and changes nothing."""
