"""The rules of Tic Tac Turn: what a move does to a position.

Read `model.py` first. An id in brackets marks the code that states that rule of the spec.
"""

from functools import partial

from attrs import evolve, frozen

from tictacspec.games.core import Outcome
from tictacspec.games.errors import IllegalMove, Refusal
from tictacspec.games.places import NOWHERE, Movement, Place, Places
from tictacspec.games.turn.model import (
    GRID,
    HOLES,
    LEVELS,
    ROTATIONS,
    Direction,
    Move,
    Options,
    Player,
    Rotation,
    State,
)
from tictacspec.games.turn.notation import as_move


@frozen(eq=False, repr=False)
class Position(State):
    """A position is a state of the game that can be played on, by the rules in this file."""

    def play(self, move: str) -> "Position":
        return play(self, as_move(move, self.game))

    def legal_moves(self) -> list[str]:
        return legal_moves(self)


# Setting up

PEGS = 16
"""Each player starts with sixteen pegs in their tray, however many play. [turn.setup.pegs]"""


def opening(options: Options, pegs: int = PEGS) -> Position:
    """Two to four players start with an empty board, and player 1 moves. [turn.setup.players]"""
    return Position(
        agreed=options,
        players=(Player(pegs=NOWHERE, tray=pegs),) * options.players,
        to_move=1,
        rotations_in_a_row=0,
        last_rotation=None,
        outcome=None,
    )


# A turn


def play(position: Position, move: Move) -> Position:
    """A move that the rules refuse changes nothing. Any other is made. [turn.move.refused]"""
    reasons = refusals(position, move)
    if reasons:
        raise IllegalMove(reasons[0])
    return make_move(position, move)


def make_move(position: Position, move: Move) -> Position:
    """Return the position after a legal move."""
    if isinstance(move, Rotation):
        return rotate(position, move)
    return place(position, move)


def next_player(position: Position) -> int:
    """Play goes clockwise, one move each, and player 1 follows the last. [turn.move.one-each]"""
    if position.to_move == position.agreed.players:
        return 1
    return position.to_move + 1


# Which moves are legal

GAME_OVER = Refusal("turn.end.game-over", "game-over", "the game is over")
OCCUPIED = Refusal("turn.place.occupied", "occupied", "that hole holds a peg")
NO_PEGS = Refusal("turn.place.empty-tray", "no-pegs", "the player has no pegs left")
FIXED_LEVEL = Refusal("turn.rotate.base-fixed", "fixed-level", "level 1 never turns")
TAKE_BACK = Refusal("turn.rotate.take-back", "take-back", "that undoes the move just before")


def refusals(position: Position, move: Move) -> list[Refusal]:
    """List each reason why the player to move can't make this move."""
    reasons = []
    if is_over(position):
        reasons.append(GAME_OVER)
    if isinstance(move, Rotation):
        if turns_the_base(move):
            reasons.append(FIXED_LEVEL)
        if is_forbidden_take_back(position, move):
            reasons.append(TAKE_BACK)
    else:
        if is_occupied(position, move):
            reasons.append(OCCUPIED)
        if has_empty_tray(position.mover):
            reasons.append(NO_PEGS)
    return reasons


def is_over(position: Position) -> bool:
    """A win or a draw ends the game for everyone, and no move may follow. [turn.end.game-over]"""
    return position.outcome is not None


def is_occupied(position: Position, hole: Place) -> bool:
    """A peg can't go into a hole that holds anyone's peg. [turn.place.occupied]"""
    return hole in position.occupied


def has_empty_tray(player: Player) -> bool:
    """A player with no pegs left can't place one, and so must rotate. [turn.place.empty-tray]"""
    return player.tray == 0


def turns_the_base(rotation: Rotation) -> bool:
    """Level 1 is the base, which never turns. [turn.rotate.base-fixed]"""
    return rotation.level == 1


def is_forbidden_take_back(position: Position, rotation: Rotation) -> bool:
    """An option can forbid undoing the previous move's rotation. [turn.rotate.take-back]"""
    return position.agreed.take_back == "forbidden" and is_take_back(position, rotation)


def is_take_back(position: Position, rotation: Rotation) -> bool:
    """Return whether the previous move turned the same level the other way."""
    last = position.last_rotation
    if last is None:
        return False
    return last.level == rotation.level and last.direction != rotation.direction


UPPER_ROTATIONS = tuple(rotation for rotation in ROTATIONS if not turns_the_base(rotation))


def legal_moves(position: Position) -> list[str]:
    """List the names of the moves that wouldn't be refused."""
    if is_over(position):
        return []
    moves = []
    if not has_empty_tray(position.mover):
        moves += GRID.empty_places(position.occupied)
    if position.agreed.game != "qubic":  # there a rotation isn't refused, but is no move at all
        for rotation in UPPER_ROTATIONS:
            if not is_forbidden_take_back(position, rotation):
                moves.append(rotation.name)
    return moves


# Placing a peg


def place(position: Position, hole: Place) -> Position:
    """The mover takes a peg from their tray and puts it in any empty hole. [turn.place.any-hole]"""
    before = position.mover
    mover = Player(before.pegs.adding(hole), before.tray - 1)
    players = list(position.players)
    players[position.to_move - 1] = mover

    # There was no line before this move, so any line is the mover's, and has the new peg in it.
    has_line = bool(mover.pegs.filled_lines(LINES_THROUGH[hole.name]))
    return end_turn(
        position,
        players=tuple(players),
        owners=[position.to_move] if has_line else [],
        rotations_in_a_row=0,
        last_rotation=None,
    )


LINES_THROUGH = {hole.name: tuple(line for line in GRID.lines if hole in line) for hole in HOLES}


# Turning a level


def rotate(position: Position, rotation: Rotation) -> Position:
    """A level turns with all its pegs, even if it then looks the same. [turn.rotate.no-change]"""
    players = tuple(
        Player(pegs=turn_level(player.pegs, rotation), tray=player.tray)
        for player in position.players
    )
    return end_turn(
        position,
        players=players,
        owners=line_owners(players),
        # Under another ending, play goes on past the limit. The count then stops one above it.
        rotations_in_a_row=min(position.rotations_in_a_row + 1, ROTATION_LIMIT + 1),
        last_rotation=rotation,
    )


def quarter_turn(hole: Place, direction: Direction) -> Place:
    """Return where a quarter turn of its level carries a hole. [turn.rotate.quarter]"""
    if direction == "cw":
        return evolve(hole, row=hole.column, column=3 - hole.row)
    return evolve(hole, row=3 - hole.column, column=hole.row)


MOVEMENTS = {
    rotation.name: Movement.of(
        LEVELS[rotation.level], partial(quarter_turn, direction=rotation.direction)
    )
    for rotation in ROTATIONS
}
"""A rotation moves the holes of its own level, and of no other. [turn.rotate.one-level]"""


def turn_level(pegs: Places, rotation: Rotation) -> Places:
    """Return where these pegs stand after the rotation."""
    return pegs.moved(MOVEMENTS[rotation.name])


def line_owners(players: tuple[Player, ...]) -> list[int]:
    """After a rotation, every player's pegs are judged where they stand. [turn.win.by-rotation]"""
    return [number for number, player in enumerate(players, 1) if lines_of(player)]


# Winning and drawing


def lines_of(player: Player) -> list[Places]:
    """Four pegs of one colour on a straight line win, and nothing else does. [turn.win.four]"""
    return GRID.completed_lines(player.pegs)


def end_turn(
    before: Position,
    players: tuple[Player, ...],
    owners: list[int],
    rotations_in_a_row: int,
    last_rotation: Rotation | None,
) -> Position:
    """Look for a win, and only then for a draw; then pass the turn. [turn.end.line-first]

    `players` are as the move has left them, and `owners` are the numbers of those with a line.
    """
    outcome: Outcome | None
    if owners:
        outcome = outcome_of_lines(before, players, owners)
    else:
        outcome = draw(before.agreed, players, rotations_in_a_row)
    to_move = next_player(before)
    return Position(before.agreed, players, to_move, rotations_in_a_row, last_rotation, outcome)


def outcome_of_lines(before: Position, players: tuple[Player, ...], owners: list[int]) -> Outcome:
    """If just one player has a line, they win, whoever made the move. [turn.win.for-another]"""
    if len(owners) > 1:
        return simultaneous_lines(before, players, owners)
    winner = owners[0]
    return Outcome(winner, "line", named_lines([players[winner - 1]]))


def simultaneous_lines(before: Position, players: tuple[Player, ...], owners: list[int]) -> Outcome:
    """If several players have lines, the first in turn order wins, starting with the mover.

    With `simultaneous=draw` the game is drawn instead. [turn.win.simultaneous]
    """
    if before.agreed.simultaneous == "draw":
        return Outcome(None, "simultaneous", named_lines(list(players)))
    from_the_mover_on = [owner for owner in owners if owner >= before.to_move]
    winner = from_the_mover_on[0] if from_the_mover_on else owners[0]
    return Outcome(winner, "simultaneous", named_lines([players[winner - 1]]))


def named_lines(players: list[Player]) -> tuple[tuple[str, ...], ...]:
    """Return these players' lines, each as the names of its holes."""
    return tuple(line.names for player in players for line in lines_of(player))


ROTATION_LIMIT = 24


def draw(options: Options, players: tuple[Player, ...], rotations_in_a_row: int) -> Outcome | None:
    """The option `ending` says when a game with no line is drawn. [turn.end.draw]"""
    if options.ending == "24-rotations" and rotations_in_a_row == ROTATION_LIMIT:
        return Outcome(None, "24-rotations")
    if options.ending == "last-peg" and all_trays_are_empty(players):
        return Outcome(None, "last-peg")
    return None


def all_trays_are_empty(players: tuple[Player, ...]) -> bool:
    return all(map(has_empty_tray, players))
