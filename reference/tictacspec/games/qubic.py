"""Qubic: Tic Tac Turn for two, with a peg for every hole and nothing to turn."""

from functools import partial

from tictacspec.games.core import Game, Notation
from tictacspec.games.starting import by_placing
from tictacspec.games.turn import cube, explain, model, rules

# [qubic.setup] [qubic.draw] With 32 pegs each, the last peg is the one that fills the board.
OPTIONS = model.Options(players=2, ending="last-peg", pegs=32, rotates=False)

GAME = Game(
    name="qubic",
    shape=cube.SHAPE,
    opening=lambda: rules.opening(OPTIONS),
    opening_rules=("qubic.setup", "turn.setup.grid"),
    notation=Notation.of_names(lambda text: model.read_move(text, rotates=False)),
    explain=explain.explain,
    resume=partial(by_placing, turns="turn.move.one-each", end="turn.end.game-over"),
    keys=frozenset({"legal"}),
    moves=cube.NAMES,
)
