"""The rules of Tic Tac Turn. An id in brackets names the rule of the spec that the code states."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import define, frozen

from tictacspec.games.core import Outcome, caption
from tictacspec.games.errors import IllegalMove, Refusal
from tictacspec.games.frozen import fast_constructor
from tictacspec.games.turn import cube
from tictacspec.games.turn.model import ROTATIONS, Options, Rotation, malformed

ROTATION_LIMIT = 24

GAME_OVER = Refusal("turn.end.game-over", "game-over", "the game is over")
OCCUPIED = Refusal("turn.place.occupied", "occupied", "that hole holds a peg")
NO_PEGS = Refusal("turn.place.empty-tray", "no-pegs", "the player has no pegs left")
FIXED_LEVEL = Refusal("turn.rotate.base-fixed", "fixed-level", "level 1 never turns")
TAKE_BACK = Refusal("turn.rotate.take-back", "take-back", "that undoes the move just before")

UPPER_ROTATIONS = tuple(name for name, rotation in ROTATIONS.items() if rotation.level > 1)


@frozen(eq=False)
class Position:
    options: Options
    pegs: tuple[int, ...]  # a bit set for each player
    hand: tuple[int, ...]  # the pegs in each tray
    to_move: int
    rotations_in_a_row: int  # it stops at one past the limit, as no rule tells more apart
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
        if self.outcome:
            return []
        moves = cube.empty_holes(sum(self.pegs)) if self.hand[self.to_move - 1] else []
        if not self.options.rotates:
            return moves
        if self.last_rotation and self.options.take_back == "forbidden":
            moves += [move for move in UPPER_ROTATIONS if not takes_back(self, ROTATIONS[move])]
        else:
            moves += UPPER_ROTATIONS
        return moves

    def play(self, move: str) -> Position:
        decision = decide(self, move)
        if decision.grounds:
            raise IllegalMove(decision.grounds[0])
        return decision.position

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        """The count and the last rotation matter only to a game that goes on and uses them."""
        options, outcome = self.options, self.outcome
        counts = not outcome and options.ending == "24-rotations"
        bans = not outcome and options.take_back == "forbidden"
        count = self.rotations_in_a_row if counts else 0
        ban = self.last_rotation if bans else None
        return options, self.pegs, self.hand, self.to_move, outcome, count, ban

    def __str__(self) -> str:
        return f"{cube.SHAPE.draw(self.board)}\n{caption(self)}"


_position = fast_constructor(Position)


@define
class Decision:
    """What the rules made of a move. `play` returns the position, and `explain` names the rest."""

    position: Position
    grounds: Sequence[Refusal] = ()  # for refusing the move, which then changes nothing
    owners: Sequence[int] = ()  # the players who now have a line
    at_limit: bool = False  # it was the last peg or the 24th rotation, under whichever ending
    takes_back: bool = False


def opening(options: Options) -> Position:
    """[turn.setup.players] [turn.setup.pegs]"""
    return Position(
        options, (0,) * options.players, (options.pegs,) * options.players, 1, 0, None, None
    )


def decide(position: Position, move: str) -> Decision:
    """[turn.move.one-each] [turn.move.refused]"""
    if isinstance(move, str):
        if move in cube.HOLES:
            return place(position, cube.HOLES[move])
        if move in ROTATIONS and position.options.rotates:
            return rotate(position, ROTATIONS[move])
    raise malformed(move, position.options.rotates)


# Placing a peg


def place(position: Position, hole: int) -> Decision:
    """[turn.place.any-hole] [turn.win.four] [turn.end.line-first]"""
    options, mover = position.options, position.to_move
    grounds = [GAME_OVER] if position.outcome else []
    if sum(position.pegs) >> hole & 1:
        grounds.append(OCCUPIED)
    if position.hand[mover - 1] == 0:
        grounds.append(NO_PEGS)
    if grounds:
        return Decision(position, grounds)

    board, trays = [*position.pegs], [*position.hand]
    board[mover - 1] |= 1 << hole
    trays[mover - 1] -= 1
    pegs, hand = tuple(board), tuple(trays)
    owners = (mover,) if cube.has_line_at(pegs[mover - 1], hole) else ()
    at_limit = not any(hand)

    outcome = None
    if owners:
        outcome = Outcome(mover, "line", cube.SHAPE, pegs)
    elif at_limit and options.ending == "last-peg":  # [turn.end.draw]
        outcome = Outcome(None, "last-peg", cube.SHAPE, pegs)
    after = _position(options, pegs, hand, next_player(position), 0, None, outcome)
    return Decision(after, (), owners, at_limit)


# Turning a level


def rotate(position: Position, rotation: Rotation) -> Decision:
    """[turn.rotate.quarter] [turn.rotate.no-change] [turn.win.by-rotation] [turn.end.line-first]"""
    options, undoes = position.options, takes_back(position, rotation)
    grounds = [GAME_OVER] if position.outcome else []
    if rotation.level == 1:
        grounds.append(FIXED_LEVEL)
    if undoes and options.take_back == "forbidden":
        grounds.append(TAKE_BACK)
    if grounds:
        return Decision(position, grounds)

    pegs = tuple([cube.turned(own, rotation.level, rotation.clockwise) for own in position.pegs])
    in_a_row = position.rotations_in_a_row + (position.rotations_in_a_row <= ROTATION_LIMIT)
    owners = line_owners(pegs)
    at_limit = in_a_row == ROTATION_LIMIT

    outcome = None
    if owners:
        outcome = award(position, owners, pegs)
    elif at_limit and options.ending == "24-rotations":  # [turn.end.draw]
        outcome = Outcome(None, "24-rotations", cube.SHAPE, pegs)
    to_move = next_player(position)
    after = _position(options, pegs, position.hand, to_move, in_a_row, rotation, outcome)
    return Decision(after, (), owners, at_limit, undoes)


def takes_back(position: Position, rotation: Rotation) -> bool:
    last = position.last_rotation
    return (
        last is not None and last.level == rotation.level and last.clockwise != rotation.clockwise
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
