"""`tictacspec.lines` and `tictacspec.observe`, judged by the naive model."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tictacspec
from tests.games.lockstep import comparable
from tests.naive import cube, dish
from tests.naive.adapter import ENGINES, make_handler
from tictacspec import strategies

CUBE_LINES = [[list(cube.HOLES)[hole] for hole in line] for line in cube.LINES]


@pytest.mark.parametrize("game", ENGINES)
def test_lines_are_those_of_the_rules(game):
    expected = CUBE_LINES if game in ("tic-tac-turn", "qubic") else dish.ROWS
    assert sorted(map(sorted, tictacspec.lines(game))) == sorted(map(sorted, expected))


def test_the_lines_of_an_unknown_game_are_refused():
    with pytest.raises(tictacspec.InvalidOption, match="did you mean 'qubic'"):
        tictacspec.lines("cubic")


@pytest.mark.parametrize("game", ENGINES)
@settings(max_examples=10)
@given(data=st.data())
def test_an_observation_is_what_a_sound_adapter_sends(game, data):
    record = data.draw(strategies.games(game))
    position = tictacspec.new_game(game, **record["options"])
    for move in record["moves"]:
        position = position.play(move)
    expected = make_handler(all_keys=True)({"type": "play", "id": 1, **record})["steps"][-1]
    expected.pop("last_board", None)
    seen = json.loads(json.dumps(tictacspec.observe(position)))
    shown = {key: seen[key] for key in seen.keys() - {"rotations", "last_rotation", "starter"}}
    assert comparable(shown) == comparable(expected)
