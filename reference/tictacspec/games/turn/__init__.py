"""Tic Tac Turn. Read `model.py`, and then `rules.py`."""

from functools import partial

from tictacspec.games.core import Game, Notation
from tictacspec.games.turn import explain, from_position, model, notation, rules

GAME = Game(
    name="tic-tac-turn",
    grid=model.GRID,
    opening=lambda **settings: rules.opening(model.Options(**settings)),
    opening_rules=("turn.setup.players", "turn.setup.grid", "turn.setup.pegs"),
    notation=Notation.of_names(partial(notation.read_move, game="tic-tac-turn")),
    explain=explain.explain,
    resume=from_position.resume,
    keys=frozenset({"hand", "legal"}),
    moves=(*notation.HOLE_NAMED, *notation.ROTATION_NAMED),
    options=model.OPTIONS,
    hidden_keys=from_position.HIDDEN_KEYS,
    hidden_values=from_position.hidden_values,
)
