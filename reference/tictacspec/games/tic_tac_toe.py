"""Tic-tac-toe: one round of tictactactic in which every shot is fair and displaces nothing."""

from __future__ import annotations

from attrs import frozen

from tictacspec.games.core import Game, Notation, Outcome, Step, caption
from tictacspec.games.errors import IllegalMove, MalformedMove, Refusal, quoted
from tictacspec.games.tactic import grid
from tictacspec.games.tactic.judging import is_full, judge
from tictacspec.games.tactic.model import PLAIN_SHOTS, Options
from tictacspec.games.tactic.rules import new_round
from tictacspec.games.tactic.shooting import Round, against, shoot

# Plain shots meet one ruling only: a full board ends the round.
OPTIONS = Options(1, "more-than", "stands", "shooter", "two", "alternate", full_board="replay")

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
        return play(self, move)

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


def refusals(position: Position, move: str) -> list[Refusal]:
    """[toe.refused]"""
    if not isinstance(move, str) or move not in grid.INDENTS:
        raise malformed(move)
    grounds = [GAME_OVER] if position.outcome else []
    if against(position.round, PLAIN_SHOTS[move]):
        grounds.append(OCCUPIED)
    return grounds


def play(position: Position, move: str) -> Position:
    """[toe.move] [toe.win] [toe.draw] [toe.row-first]"""
    if grounds := refusals(position, move):
        raise IllegalMove(grounds[0])
    at_rest = shoot(position.round, PLAIN_SHOTS[move], OPTIONS)
    verdict = judge(at_rest, position.round.to_move, OPTIONS)
    if verdict is None:
        return Position(at_rest, None)
    reason = "line" if verdict.winner else "full-board"
    return Position(at_rest, Outcome(verdict.winner, reason, grid.SHAPE, at_rest.balls))


def explain(before: Position, move: str) -> Step:
    if grounds := refusals(before, move):
        return Step(before, (grounds[0].rule, "toe.refused"), tuple(grounds))
    after = play(before, move)
    decided = ["toe.move"]
    if after.outcome:
        decided.append("toe.win" if after.outcome.winner else "toe.draw")
        if after.outcome.winner and is_full(after.round):
            decided.append("toe.row-first")
    return Step(after, tuple(decided))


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
    keys=frozenset({"legal"}),
    moves=grid.NAMES,
)
