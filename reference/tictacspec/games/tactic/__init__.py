"""tictactactic."""

from tictacspec.games.core import Game, Notation
from tictacspec.games.tactic import explain, grid, model, notation, rules, starting

GAME = Game(
    name="tictactactic",
    shape=grid.SHAPE,
    opening=lambda **settings: rules.opening(model.Options(**settings)),
    opening_rules=("tactic.setup.balls", "tactic.setup.first"),
    notation=Notation(notation.read_shot, notation.from_data, notation.to_data, one_a_line=True),
    explain=explain.explain,
    resume=starting.resume,
    keys=frozenset({"score", "hand", "last_board"}),
    moves=tuple(model.PLAIN_SHOTS.values()),
    options=model.OPTIONS,
    hidden_keys=starting.HIDDEN_KEYS,
    void_at_end=frozenset({"to_move", "board", "hand"}),
)
