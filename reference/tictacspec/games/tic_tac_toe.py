"""Tic-tac-toe: one round of tictactactic in which every shot is fair and displaces nothing."""

from __future__ import annotations

from functools import partial
from typing import cast

from attrs import frozen

from tictacspec.games.core import Game, Notation, Outcome, Step, caption
from tictacspec.games.errors import IllegalMove, MalformedMove, Refusal, quoted
from tictacspec.games.starting import by_placing
from tictacspec.games.tactic import grid
from tictacspec.games.tactic.judging import judge
from tictacspec.games.tactic.model import PLAIN_SHOTS, Options
from tictacspec.games.tactic.rules import new_round
from tictacspec.games.tactic.shooting import Round, against, shoot

# Plain shots meet one ruling only: a full board ends the round.
OPTIONS = Options(full_board="replay")

GAME_OVER = Refusal("toe.game-over", "game-over", "the game is over")
OCCUPIED = Refusal("toe.occupied", "occupied", "that indent is taken")


@frozen
class Position:
    round: Round
    outcome: Outcome | None

    @property
    def game(self) -> str:
        return "tic-tac-toe"

    @property
    def board(self) -> str:
        return grid.SHAPE.board(self.round.balls)

    @property
    def to_move(self) -> int:
        return self.round.to_move

    @property
    def hand(self) -> tuple[int, ...]:
        return self.round.hand

    @property
    def score(self) -> tuple[int, ...]:
        return ()

    def legal_moves(self) -> list[str]:
        return legal_moves(self)

    def play(self, move: str) -> Position:
        step = explain(self, move)
        if step.refusals:
            raise IllegalMove(step.refusals[0])
        return cast(Position, step.position)

    def __str__(self) -> str:
        return f"{grid.SHAPE.draw(self.board)}\n{caption(self)}"


def opening() -> Position:
    """[toe.setup]"""
    return Position(new_round(OPTIONS.first, (0, 0)), None)


def legal_moves(position: Position) -> list[str]:
    if position.outcome:
        return []
    taken = sum(position.round.balls)
    return [name for name, indent in grid.INDENTS.items() if not taken & indent]


def explain(before: Position, move: str) -> Step:
    """[toe.refused] [toe.move] [toe.win] [toe.draw] [toe.row-first]"""
    if not isinstance(move, str) or move not in grid.INDENTS:
        raise malformed(move)
    grounds = [GAME_OVER] if before.outcome else []
    if against(before.round, PLAIN_SHOTS[move]):
        grounds.append(OCCUPIED)
    if grounds:
        return Step(before, (grounds[0].rule, "toe.refused"), tuple(grounds))

    at_rest = shoot(before.round, PLAIN_SHOTS[move], False, OPTIONS)
    verdict = judge(at_rest, before.to_move, OPTIONS)
    if not verdict.over:
        return Step(Position(at_rest, None), ("toe.move",))
    if verdict.winner is None:
        outcome = Outcome(None, "full-board", grid.SHAPE, at_rest.balls)
        return Step(Position(at_rest, outcome), ("toe.move", "toe.draw"))
    outcome = Outcome(verdict.winner, "line", grid.SHAPE, at_rest.balls)
    ids = ("toe.move", "toe.win", "toe.row-first") if verdict.full else ("toe.move", "toe.win")
    return Step(Position(at_rest, outcome), ids)


def malformed(move: object) -> MalformedMove:
    return MalformedMove(f"{quoted(move)} is no move: write an indent from a1 to c3")


def read_move(text: str) -> str:
    move = text.strip().lower()
    if move not in grid.INDENTS:
        raise malformed(text)
    return move


GAME = Game(
    name="tic-tac-toe",
    shape=grid.SHAPE,
    opening=opening,
    opening_rules=("toe.setup",),
    notation=Notation.of_names(read_move),
    explain=explain,
    resume=partial(by_placing, turns="toe.move", end="toe.game-over"),
    keys=frozenset({"legal"}),
    moves=grid.NAMES,
)
