"""The rules of Qubic: Tic Tac Turn for two, with a peg for every hole and no level that turns."""

from functools import partial

from tictacspec.games.core import Game, Notation, Step
from tictacspec.games.from_position import by_placing
from tictacspec.games.turn import explain as turn_explain
from tictacspec.games.turn import notation, rules
from tictacspec.games.turn.model import GRID, Options
from tictacspec.games.turn.rules import Position

OPTIONS = Options(game="qubic", players=2, ending="last-peg")
"""If the 64th peg, which is the last, makes no line, the game is drawn. [qubic.draw]

As in Tic Tac Turn, a line is judged before a draw, so that peg can win. [qubic.line-first]
"""


def opening() -> Position:
    """Two players have 32 pegs each, and player 1 starts on an empty board. [qubic.setup]"""
    return rules.opening(OPTIONS, pegs=32)


_OWN_IDS = {
    "turn.setup.pegs": "qubic.setup",
    "turn.end.draw": "qubic.draw",
    "turn.end.line-first": "qubic.line-first",
}


def explain(before: Position, move: str) -> Step:
    """Explain a move as Tic Tac Turn does, but with the ids of Qubic's own three rules."""
    step = turn_explain.explain(before, move)
    ids = tuple([_OWN_IDS.get(rule, rule) for rule in step.rules])
    return Step(step.position, ids, step.refusals)


GAME = Game(
    name="qubic",
    grid=GRID,
    opening=opening,
    opening_rules=("qubic.setup", "turn.setup.grid"),
    notation=Notation.of_names(partial(notation.read_move, game="qubic")),
    explain=explain,
    resume=partial(by_placing, turns="turn.move.one-each", end="turn.end.game-over"),
    keys=frozenset({"legal"}),
    moves=GRID.names,
)
