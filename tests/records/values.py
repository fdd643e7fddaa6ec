"""Strategies for input that is arbitrary, or one slip away from valid."""

from hypothesis import strategies as st

from tictacspec import strategies
from tictacspec.games import GAMES

_WORDS = st.sampled_from(
    [*GAMES, "game", "options", "moves", "players", "first", "lands", "a1", "1a1", "2CW", "out"]
)
_TEXT = _WORDS | st.text(max_size=5) | st.just("\ud800")
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_TEXT, inner, max_size=3),
    max_leaves=6,
)
RECORDS = st.one_of([strategies.games(game, illegal=True, max_moves=4) for game in GAMES])


@st.composite
def slipped(draw, value):
    """The value with one part of it, at any depth, dropped or replaced."""
    if not isinstance(value, dict | list) or not value:
        return draw(JSON)
    value = value.copy()
    key = draw(st.sampled_from([*value] if isinstance(value, dict) else range(len(value))))
    match draw(st.sampled_from(["deeper", "deeper", "replace", "drop"])):
        case "deeper":
            value[key] = draw(slipped(value[key]))
        case "replace":
            value[key] = draw(JSON)
        case "drop":
            del value[key]
    return value


@st.composite
def spliced(draw, data):
    """The bytes with a short stretch overwritten."""
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=3)) + data[at + draw(st.integers(0, 3)) :]
