"""tictactactic. Read `model.py`, and then `rules.py`."""

from tictacspec.games.core import Game, Notation
from tictacspec.games.tactic import explain, from_position, model, notation, rules

GAME = Game(
    name="tictactactic",
    grid=model.GRID,
    opening=lambda **settings: rules.opening(model.Options(**settings)),
    opening_rules=("tactic.setup.balls", "tactic.setup.first"),
    notation=Notation(notation.read_shot, notation.from_data, model.Shot.to_dict, one_a_line=True),
    explain=explain.explain,
    resume=from_position.resume,
    keys=frozenset({"score", "hand", "last_board"}),
    moves=tuple(model.PLAIN_SHOTS.values()),
    options=model.OPTIONS,
    hidden_keys=from_position.HIDDEN_KEYS,
    hidden_values=from_position.hidden_values,
    void_at_end=frozenset({"to_move", "board", "hand"}),
)
