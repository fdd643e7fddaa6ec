"""The published strategies, judged by the naive model."""

import json
from itertools import pairwise

import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

from tests.budget import SCALE
from tests.naive.adapter import ENGINES, OPTIONS, make_handler
from tests.naive.cube import LINES
from tictacspec import InvalidOption, observe, strategies
from tictacspec.records.record import record_from_json

each_game = pytest.mark.parametrize("game", ENGINES)
FEW = settings(max_examples=10 * SCALE)
ANY_EXAMPLE = settings(max_examples=2000, phases=[Phase.generate])


def steps(record):
    return make_handler(all_keys=True)({"type": "play", "id": 1, **record})["steps"]


@each_game
@FEW
@given(data=st.data())
def test_games_are_legal_plain_data_within_their_length(game, data):
    most = data.draw(st.sampled_from([80, 7, 0]))
    record = data.draw(strategies.games(game, max_moves=most))
    assert json.loads(json.dumps(record)) == record
    assert record["options"].keys() == OPTIONS[game].keys()
    assert len(record["moves"]) <= most
    assert not any("refused" in step for step in steps(record))


@each_game
def test_games_reach_a_win(game):
    record = find(strategies.games(game), lambda r: "winner" in steps(r)[-1], settings=ANY_EXAMPLE)
    assert steps(record)[-2]["status"] == "playing"


def a_hundred(strategy):
    drawn = []

    @seed(0)
    @given(strategy)
    def collect(value):
        drawn.append(value)

    collect()
    return drawn


@pytest.mark.parametrize("game", ["tic-tac-turn", "qubic"])
def test_a_hundred_games_complete_most_of_the_lines(game):
    boards = [steps(record)[-1]["board"] for record in a_hundred(strategies.games(game))]
    owners = [[{board[hole] for hole in line} for board in boards] for line in LINES]
    completed = [any(len(marks) == 1 and marks != {"."} for marks in line) for line in owners]
    assert sum(completed) >= 42


def test_a_hundred_matches_hold_ties_doubles_and_ends():
    gains, winners = set(), set()
    for record in a_hundred(strategies.games("tictactactic")):
        observations = steps(record)
        winners.add(observations[-1].get("winner"))
        for before, after in pairwise(observations):
            if sum(after["hand"]) >= sum(before["hand"]):  # a new round has begun
                gains.add(sum(after["score"]) - sum(before["score"]))
    assert gains > {0, 1, 2}
    assert winners == {None, 1, 2}


def test_positions_run_from_the_opening_to_the_end_under_the_options_given():
    drawn = a_hundred(strategies.positions("tic-tac-turn", options={"players": 3}))
    assert {len(position.hand) for position in drawn} == {3}
    assert {observe(position)["status"] for position in drawn} >= {"playing", "won"}
    assert {(16, 16, 16), (0, 0, 0)} <= {position.hand for position in drawn}


def test_positions_shrink_toward_the_opening():
    found = find(strategies.positions("tic-tac-toe"), lambda position: "2" in position.board)
    assert found.board.count(".") == 7


def test_games_play_on_with_empty_trays():
    def is_drawn_with_no_pegs_left(record):
        last = steps(record)[-1]
        return last["status"] == "drawn" and last["hand"] == [0, 0]

    games = strategies.games("tic-tac-turn", options={})
    assert len(find(games, is_drawn_with_no_pegs_left, settings=ANY_EXAMPLE)["moves"]) >= 32 + 24


@each_game
@pytest.mark.parametrize("reason", ["occupied", "game-over"])
def test_illegal_games_hold_refused_moves(game, reason):
    def is_refused(record):
        return any(step.get("reason") == reason for step in steps(record))

    assert find(strategies.games(game, illegal=True), is_refused, settings=ANY_EXAMPLE)["moves"]


@pytest.mark.parametrize(
    ("game", "wanted", "shortest"),
    [
        ("tic-tac-toe", lambda step: step.get("winner") == 1, 5),
        pytest.param(
            "tic-tac-turn", lambda step: step["board"][-1] == "2", 2, marks=pytest.mark.soak
        ),
        ("tictactactic", lambda step: step["board"][4] == "2", 2),
    ],
)
def test_games_shrink_to_within_a_round_of_the_shortest(game, wanted, shortest):
    games = strategies.games(game, options={}, max_moves=15)
    record = find(games, lambda r: any(map(wanted, steps(r))))
    assert len(record["moves"]) <= shortest + 2


@FEW
@given(strategies.games("tic-tac-turn", options={"players": 4}, max_moves=5))
def test_games_keep_the_options_given(record):
    assert record["options"] == {"players": 4}


@each_game
@FEW
@given(data=st.data())
def test_moves_are_well_formed(game, data):
    record = {"game": game, "options": {}, "moves": [data.draw(strategies.moves(game))]}
    assert record_from_json(record).to_json() == record


@pytest.mark.parametrize("part", ["travel", "deflected_at"])
@pytest.mark.parametrize("degrees", [0, 179, 180, 181, 36_000])
def test_shots_meet_the_boundaries(part, degrees):
    shots = strategies.moves("tictactactic")
    assert find(shots, lambda shot: shot[part] == degrees, settings=ANY_EXAMPLE)


@each_game
def test_options_reach_every_value_and_no_other(game):
    seen = set()

    @given(strategies.options(game))
    def collect(options):
        seen.update(options.items())

    collect()
    assert seen == {(name, value) for name, values in OPTIONS[game].items() for value in values}


@pytest.mark.parametrize(
    "strategy", [strategies.options, strategies.moves, strategies.games, strategies.positions]
)
def test_an_unknown_game_is_refused_at_once(strategy):
    with pytest.raises(InvalidOption, match="did you mean 'qubic'"):
        strategy("cubic")


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(InvalidOption, match="5 is no value of players"):
        strategies.games("tic-tac-turn", options={"players": 5})
    with pytest.raises(ValueError, match="max_moves is 0 or more"):
        strategies.games("qubic", max_moves=-1)
