"""The rules of Tic Tac Turn. An id in brackets names the rule of the spec that the code states."""

from __future__ import annotations

from attrs import frozen

from tictacspec.games.core import Outcome, caption
from tictacspec.games.errors import IllegalMove, Refusal
from tictacspec.games.turn import cube
from tictacspec.games.turn.model import ROTATIONS, Options, Rotation, malformed

ROTATION_LIMIT = 24

GAME_OVER = Refusal("turn.end.game-over", "game-over", "the game is over")
OCCUPIED = Refusal("turn.place.occupied", "occupied", "that hole holds a peg")
NO_PEGS = Refusal("turn.place.empty-tray", "no-pegs", "the player has no pegs left")
FIXED_LEVEL = Refusal("turn.rotate.base-fixed", "fixed-level", "level 1 never turns")
TAKE_BACK = Refusal("turn.rotate.take-back", "take-back", "that undoes the move just before")

UPPER_ROTATIONS = tuple(name for name, rotation in ROTATIONS.items() if rotation.level > 1)


@frozen
class Position:
    options: Options
    pegs: tuple[int, ...]  # a bit set for each player
    hand: tuple[int, ...]  # the pegs in each tray
    to_move: int
    rotations_in_a_row: int
    last_rotation: Rotation | None  # the move just before, if it was a rotation
    outcome: Outcome | None

    @property
    def game(self) -> str:
        return "tic-tac-turn" if self.options.rotates else "qubic"

    @property
    def board(self) -> str:
        return cube.SHAPE.board(self.pegs)

    @property
    def score(self) -> tuple[int, ...]:
        return ()

    def legal_moves(self) -> list[str]:
        return legal_moves(self)

    def play(self, move: str) -> Position:
        return play(self, move)

    def __str__(self) -> str:
        return f"{cube.SHAPE.draw(self.board)}\n{caption(self)}"


def opening(options: Options) -> Position:
    """[turn.setup.players] [turn.setup.pegs]"""
    return Position(
        options, (0,) * options.players, (options.pegs,) * options.players, 1, 0, None, None
    )


def play(position: Position, move: str) -> Position:
    """[turn.move.one-each] [turn.move.refused]"""
    if isinstance(move, str):
        if move in cube.HOLES:
            return place(position, cube.HOLES[move])
        if move in ROTATIONS and position.options.rotates:
            return rotate(position, ROTATIONS[move])
    raise malformed(move, position.options.rotates)


def legal_moves(position: Position) -> list[str]:
    if position.outcome:
        return []
    moves = cube.empty_holes(sum(position.pegs)) if position.hand[position.to_move - 1] else []
    if not position.options.rotates:
        return moves
    if position.last_rotation and position.options.take_back == "forbidden":
        moves += [move for move in UPPER_ROTATIONS if not takes_back(position, ROTATIONS[move])]
    else:
        moves += UPPER_ROTATIONS
    return moves


def refusals(position: Position, move: str) -> list[Refusal]:
    if move in cube.HOLES:
        return against_placing(position, cube.HOLES[move])
    return against_rotating(position, ROTATIONS[move])


# Placing a peg


def against_placing(position: Position, hole: int) -> list[Refusal]:
    grounds = [GAME_OVER] if position.outcome else []
    if sum(position.pegs) >> hole & 1:
        grounds.append(OCCUPIED)
    if position.hand[position.to_move - 1] == 0:
        grounds.append(NO_PEGS)
    return grounds


def place(position: Position, hole: int) -> Position:
    """[turn.place.any-hole] [turn.win.four] [turn.end.line-first]"""
    if grounds := against_placing(position, hole):
        raise IllegalMove(grounds[0])
    options, mover = position.options, position.to_move
    board, trays = list(position.pegs), list(position.hand)
    board[mover - 1] |= 1 << hole
    trays[mover - 1] -= 1
    pegs, hand = tuple(board), tuple(trays)

    outcome = None
    if cube.has_line_at(pegs[mover - 1], hole):
        outcome = Outcome(mover, "line", cube.SHAPE, pegs)
    elif options.ending == "last-peg" and not any(hand):  # [turn.end.draw]
        outcome = Outcome(None, "last-peg", cube.SHAPE, pegs)
    return Position(options, pegs, hand, next_player(position), 0, None, outcome)


# Turning a level


def against_rotating(position: Position, rotation: Rotation) -> list[Refusal]:
    """A rotation needn't move a peg: [turn.rotate.no-change]"""
    grounds = [GAME_OVER] if position.outcome else []
    if rotation.level == 1:
        grounds.append(FIXED_LEVEL)
    if position.options.take_back == "forbidden" and takes_back(position, rotation):
        grounds.append(TAKE_BACK)
    return grounds


def takes_back(position: Position, rotation: Rotation) -> bool:
    last = position.last_rotation
    return (
        last is not None and last.level == rotation.level and last.clockwise != rotation.clockwise
    )


def rotate(position: Position, rotation: Rotation) -> Position:
    """[turn.rotate.quarter] [turn.win.by-rotation] [turn.end.line-first]"""
    if grounds := against_rotating(position, rotation):
        raise IllegalMove(grounds[0])
    options = position.options
    pegs = tuple([cube.turned(own, rotation.level, rotation.clockwise) for own in position.pegs])
    in_a_row = position.rotations_in_a_row + 1

    outcome = None
    if owners := line_owners(pegs):
        outcome = award(position, owners, pegs)
    elif options.ending == "24-rotations" and in_a_row == ROTATION_LIMIT:  # [turn.end.draw]
        outcome = Outcome(None, "24-rotations", cube.SHAPE, pegs)
    return Position(
        options, pegs, position.hand, next_player(position), in_a_row, rotation, outcome
    )


def line_owners(pegs: tuple[int, ...]) -> list[int]:
    return [player for player, own in enumerate(pegs, 1) if cube.has_line_through_levels(own)]


def award(position: Position, owners: list[int], pegs: tuple[int, ...]) -> Outcome:
    """[turn.win.for-another] [turn.win.simultaneous]"""
    if len(owners) == 1:
        return Outcome(owners[0], "line", cube.SHAPE, pegs)
    if position.options.simultaneous == "draw":
        return Outcome(None, "simultaneous", cube.SHAPE, pegs)
    from_the_mover_on = [owner for owner in owners if owner >= position.to_move] or owners
    return Outcome(from_the_mover_on[0], "simultaneous", cube.SHAPE, pegs)


def next_player(position: Position) -> int:
    """[turn.move.one-each]"""
    return position.to_move % position.options.players + 1
