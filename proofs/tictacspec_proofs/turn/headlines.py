"""Tic Tac Turn, in every position that can arise and under every reading."""

from tictacspec.games import GAMES
from tictacspec_proofs.boards import lines
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.turn import moves, pegs
from tictacspec_proofs.turn.induction import INDUCTION
from tictacspec_proofs.turn.state import TURN

SUBJECT = Subject(
    TURN, "Tic Tac Turn", uses=(*INDUCTION, moves.a_position_shows_its_state), are_headlines=True
)


@SUBJECT.by(
    "corollary",
    *moves.a_refusal_has_its_ground.rules,
    uses=[moves.a_refusal_has_its_ground, moves.the_listed_moves_are_the_accepted_ones],
)
def the_legal_moves_are_exactly_these(prover: Prover) -> None:
    """While the game goes on, you may put a peg from your tray into any empty hole, or turn level
    2, 3 or 4 either way, except for a take-back where that is forbidden. Exactly these moves are
    listed and accepted. Any other is refused with its reason, and changes nothing."""


@SUBJECT.by(
    "corollary",
    "turn.move.one-each",
    "turn.place.any-hole",
    "turn.win.for-another",
    "turn.win.simultaneous",
    "turn.end.draw",
    "turn.end.line-first",
    uses=[moves.placing_does_what_the_rules_say, moves.turning_does_what_the_rules_say],
)
def a_move_does_exactly_this(prover: Prover) -> None:
    """A move puts one of your pegs in its hole or turns its level, and passes the turn. If one
    player then has a line, they win; if several do, `simultaneous` decides; if nobody does, the
    game is drawn just when `ending` says. Nothing else changes. `play` and `explain` both do
    this."""


@SUBJECT.by(
    "corollary",
    "turn.rotate.quarter",
    "turn.rotate.one-level",
    uses=[moves.turning_does_what_the_rules_say],
)
def a_rotation_is_a_quarter_turn(prover: Prover) -> None:
    """Counting from 0, cw carries every peg at (column, row) of its level to (3 − row, column),
    and ccw to (row, 3 − column). No peg of another level moves."""


@SUBJECT.by("corollary", "turn.setup.pegs")
def pegs_are_conserved(prover: Prover) -> None:
    """Your pegs on the board and in your tray always add up to 16."""


@SUBJECT.by(
    "solver",
    "turn.win.four",
    "turn.win.by-rotation",
    uses=[lines.the_cube_has_seventy_six],
)
def lines_are_detected_exactly(prover: Prover) -> None:
    """The game has been ended by lines exactly when four pegs of one colour lie on a straight
    line. A winner has such a line, and the outcome lists all of theirs, or in a draw everyone's."""
    pegs.check_that_lines_decide(prover, TURN)


@SUBJECT.by("corollary", "turn.end.game-over", uses=[moves.nothing_follows_the_end])
def nothing_follows_the_end(prover: Prover) -> None:
    """Once anyone has won, or the game is drawn, no move is listed. Every move is refused as
    game-over, and changes nothing."""


@SUBJECT.by("solver", *(option.rule for option in GAMES[TURN].rulings))
def a_reading_matters_only_where_it_is_named(prover: Prover) -> None:
    """If `explain` doesn't name a ruling at a step, then under each reading of that ruling the step
    has the same result, or is refused with the same first reason. So a game that never names a
    ruling goes the same way under all its readings."""
    moves.check_that_only_named_readings_matter(prover)
