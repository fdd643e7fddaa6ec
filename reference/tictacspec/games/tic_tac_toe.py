"""The rules of tic-tac-toe, which is played on the grid of tictactactic.

An id in brackets marks the code that states that rule of the spec.
"""

from __future__ import annotations

from functools import partial

from attrs import frozen

from tictacspec.games.core import Game, Notation, Outcome, Step, Value, caption, summary
from tictacspec.games.errors import IllegalMove, MalformedMove, Refusal, quoted
from tictacspec.games.from_position import by_placing
from tictacspec.games.places import NOWHERE, Place, Places
from tictacspec.games.tactic.model import BLACK, GRID, INDENT_NAMED, INDENTS, WHITE
from tictacspec.games.tactic.rules import BALLS


@frozen(repr=False)
class Position:
    """A position holds the balls of player 1, who is Black, and of player 2, who is White."""

    black: Places
    white: Places
    to_move: int
    outcome: Outcome | None  # None while the game goes on

    @property
    def occupied(self) -> Places:
        return self.black | self.white

    # The rest is the interface that the positions of all four games share.

    @property
    def game(self) -> str:
        return "tic-tac-toe"

    @property
    def options(self) -> dict[str, Value]:
        return {}

    @property
    def board(self) -> str:
        return GRID.board([self.black, self.white])

    @property
    def hand(self) -> tuple[int, ...]:
        # Every game's positions have a hand. These start as in tictactactic, and never run out.
        return BALLS - len(self.black), BALLS - len(self.white)

    @property
    def score(self) -> tuple[int, ...]:
        return ()

    def owner(self, place: str) -> int | None:
        return GRID.owner([self.black, self.white], place)

    def legal_moves(self) -> list[str]:
        return [] if is_over(self) else GRID.empty_places(self.occupied)

    def play(self, move: str) -> Position:
        return play(self, as_indent(move))

    def __str__(self) -> str:
        return f"{GRID.draw(self.board)}\n{caption(self)}"

    def __repr__(self) -> str:
        return summary(self, GRID)


# The rules

GAME_OVER = Refusal("toe.game-over", "game-over", "the game is over")
OCCUPIED = Refusal("toe.occupied", "occupied", "that indent is taken")


def opening() -> Position:
    """The nine indents start empty, and player 1 moves first. [toe.setup]"""
    return Position(black=NOWHERE, white=NOWHERE, to_move=BLACK, outcome=None)


def play(position: Position, indent: Place) -> Position:
    """A move that the rules refuse changes nothing. Any other is made. [toe.refused]"""
    reasons = refusals(position, indent)
    if reasons:
        raise IllegalMove(reasons[0])
    return make_move(position, indent)


def refusals(position: Position, indent: Place) -> list[Refusal]:
    """List each reason why the player to move can't play in this indent."""
    reasons = []
    if is_over(position):
        reasons.append(GAME_OVER)
    if is_occupied(position, indent):
        reasons.append(OCCUPIED)
    return reasons


def is_over(position: Position) -> bool:
    """Once the game is won or drawn, no move may follow. [toe.game-over]"""
    return position.outcome is not None


def is_occupied(position: Position, indent: Place) -> bool:
    """A ball can't go into an indent that holds anyone's ball. [toe.occupied]"""
    return indent in position.occupied


def make_move(position: Position, indent: Place) -> Position:
    """The mover's ball goes into the indent and stays, and the turn passes. [toe.move]"""
    black, white = position.black, position.white
    if position.to_move == BLACK:
        black = black.adding(indent)
        return Position(black, white, WHITE, judge(BLACK, black, black | white))
    white = white.adding(indent)
    return Position(black, white, BLACK, judge(WHITE, white, black | white))


def judge(mover: int, balls: Places, occupied: Places) -> Outcome | None:
    """Rows are judged before a full board, so the ninth ball can win. [toe.row-first]"""
    return win(mover, balls) or draw(occupied)


def win(player: int, balls: Places) -> Outcome | None:
    """Three of a player's balls in a row win at once. [toe.win]"""
    rows = GRID.completed_lines(balls)
    if rows:
        return Outcome(player, "line", tuple([row.names for row in rows]))
    return None


def draw(occupied: Places) -> Outcome | None:
    """The game is drawn when all nine indents are filled. [toe.draw]"""
    if len(occupied) == len(INDENTS):
        return Outcome(None, "full-board")
    return None


# Explaining and reading a move


def explain(before: Position, move: str) -> Step:
    """Try a move, and name the rules that decided it in the order of play."""
    indent = as_indent(move)
    reasons = refusals(before, indent)
    if reasons:
        return Step(before, (reasons[0].rule, "toe.refused"), tuple(reasons))
    after = make_move(before, indent)
    if after.outcome is None:
        return Step(after, ("toe.move",))
    if after.outcome.winner is None:
        return Step(after, ("toe.move", "toe.draw"))
    if len(after.occupied) == len(INDENTS):
        return Step(after, ("toe.move", "toe.win", "toe.row-first"))
    return Step(after, ("toe.move", "toe.win"))


def as_indent(name: object) -> Place:
    """Return the indent with exactly this name."""
    if isinstance(name, str) and name in INDENT_NAMED:
        return INDENT_NAMED[name]
    raise _malformed(name)


def read_move(text: str) -> str:
    """Return the name of an indent as a person may type it, in any letter case."""
    name = text.strip().lower()
    if name not in INDENT_NAMED:
        raise _malformed(text)
    return name


def _malformed(move: object) -> MalformedMove:
    return MalformedMove(f"{quoted(move)} is no move: write an indent from a1 to c3")


GAME = Game(
    name="tic-tac-toe",
    grid=GRID,
    opening=opening,
    opening_rules=("toe.setup",),
    notation=Notation.of_names(read_move),
    explain=explain,
    resume=partial(by_placing, turns="toe.move", end="toe.game-over"),
    keys=frozenset({"legal"}),
    moves=GRID.names,
)
