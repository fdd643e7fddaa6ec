"""A position, its options and a shot come back from JSON as they were."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.budget import SCALE
from tests.naive.adapter import ENGINES, defaults
from tictacspec import Shot, new_game, new_position, observe, strategies


def saved_and_loaded(position):
    saved = json.dumps([position.game, observe(position), position.options])
    game, keys, options = json.loads(saved)
    return new_position(game, keys, **options)


def result(position):
    return position.outcome.winner, position.outcome.reason, position.score


@pytest.mark.parametrize("game", ENGINES)
@settings(max_examples=15 * SCALE)
@given(data=st.data())
def test_every_position_of_a_game_survives_being_saved(game, data):
    record = data.draw(strategies.games(game))
    positions = [new_game(game, **record["options"])]
    for move in record["moves"]:
        positions.append(positions[-1].play(move))
    for position in positions:
        loaded = saved_and_loaded(position)
        assert (loaded.options, observe(loaded)) == (record["options"], observe(position))
        assert result(loaded) == result(position) if position.outcome else loaded == position


def test_a_ban_and_a_count_of_rotations_survive():
    position = new_game("tic-tac-turn", take_back="forbidden")
    for _ in range(23):
        position = position.play("2cw")
    loaded = saved_and_loaded(position)
    assert "2ccw" not in loaded.legal_moves()
    assert result(saved_and_loaded(loaded.play("3cw"))) == (None, "24-rotations", ())


def test_a_draw_by_the_last_peg_survives():
    position = new_game("tic-tac-turn", ending="last-peg")
    pegs_without_a_line = (
        "1c1 1a1 1b2 1b1 1d3 1d1 1a4 1a2 2c1 1c2 2b2 1d2 2d2 1a3 2c4 1b3 "
        "3a1 1c3 3b1 1b4 3b2 1c4 3b3 1d4 4a1 2a1 4d1 2b1 4d3 2d1 4b4 2a2"
    )
    for move in pegs_without_a_line.split():
        position = position.play(move)
    assert result(saved_and_loaded(position)) == (None, "last-peg", ())


@pytest.mark.parametrize("game", ENGINES)
def test_the_options_of_a_position_are_complete_and_are_a_copy(game):
    position = new_game(game)
    position.options.clear()
    assert position.options == defaults(game)


@settings(max_examples=20 * SCALE)
@given(strategies.moves("tictactactic"))
def test_a_shot_gives_back_its_dictionary(data):
    assert json.loads(json.dumps(Shot(**data).to_dict())) == data
