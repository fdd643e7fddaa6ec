"""tictactactic."""

from tictacspec.games.core import Game
from tictacspec.games.tactic import explain, grid, model, notation, rules

GAME = Game(
    name="tictactactic",
    shape=grid.SHAPE,
    opening=lambda **settings: rules.opening(model.Options(**settings)),
    opening_rules=("tactic.setup.balls", "tactic.setup.first"),
    read_move=notation.read_shot,
    explain=explain.explain,
    keys=frozenset({"score", "hand", "last_board"}),
    options=model.OPTIONS,
)
