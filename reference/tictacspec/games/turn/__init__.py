"""Tic Tac Turn."""

from tictacspec.games.core import Game, Notation
from tictacspec.games.turn import cube, explain, model, rules, starting

GAME = Game(
    name="tic-tac-turn",
    shape=cube.SHAPE,
    opening=lambda **settings: rules.opening(model.Options(**settings)),
    opening_rules=("turn.setup.players", "turn.setup.grid", "turn.setup.pegs"),
    notation=Notation.of_names(model.read_move),
    explain=explain.explain,
    resume=starting.resume,
    keys=frozenset({"hand", "legal"}),
    moves=(*cube.HOLES, *model.ROTATIONS),
    options=model.OPTIONS,
    hidden_keys=starting.HIDDEN_KEYS,
)
