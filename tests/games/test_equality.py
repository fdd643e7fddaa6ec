"""When two positions are the same."""

import pytest

from tests.games.test_api import after
from tictacspec import new_game

WIN_FOR_ONE = "1a1 2a1 1b1 2b1 1c1 2c1 1d1"
NEARLY_UPRIGHT = "1a1 1b2 2a1 1c2 3a1 1d2"


@pytest.mark.parametrize(
    ("options", "positions"),
    [
        # Two pegs; player 1's peg, then a rotation; a rotation, then player 2's peg; two rotations.
        ({}, 64 * 63 + 64 + 64 + 1),
        ({"ending": "never"}, 64 * 63 + 64 + 64 + 1),
        ({"take_back": "forbidden"}, 64 * 63 + 64 * 6 + 64 + 6),
    ],
)
def test_the_positions_two_moves_in(options, positions):
    reached = {new_game("tic-tac-turn", **options)}
    for _ in range(2):
        reached = {each.play(move) for each in reached for move in each.legal_moves()}
    assert len(reached) == positions


@pytest.mark.parametrize(
    ("game", "options", "one", "other", "same"),
    [
        ("qubic", {}, "1a1 1b1 1c1", "1c1 1b1 1a1", True),
        ("tic-tac-turn", {}, "2a1 2cw", "2d4 2ccw", True),
        ("tic-tac-turn", {"take_back": "forbidden"}, "2a1 2cw", "2d4 2ccw", False),
        ("tic-tac-turn", {}, "2cw 2cw", "", False),
        ("tic-tac-turn", {"ending": "never"}, "2cw 2cw", "", True),
        ("tic-tac-turn", {"ending": "last-peg"}, "2cw 2cw", "", True),
        ("tic-tac-turn", {"ending": "never"}, "2cw", "", False),
        (
            "tic-tac-turn",
            {"take_back": "forbidden"},
            f"{NEARLY_UPRIGHT} 4a4 4cw",
            f"{NEARLY_UPRIGHT} 4a4 4ccw 4ccw 4ccw",
            True,
        ),
        ("tictactactic", {}, "a1 miss miss miss", "miss off a1 miss", True),
        ("tictactactic", {}, "a1 miss", "a1 miss miss miss", False),
        ("tictactactic", {"replay_starter": "other"}, "miss " * 14, "", False),
        ("tictactactic", {"replay_starter": "other"}, "miss " * 28, "", True),
    ],
)
def test_two_games_reach_the_same_position_or_not(game, options, one, other, same):
    a, b = after(game, one, **options), after(game, other, **options)
    assert (a == b, a != b, len({a, b})) == (same, not same, 1 if same else 2)


def test_a_finished_game_forgets_the_losers_last_balls():
    def won(white):
        rounds = ["a1 miss b1 miss c1"] * 4 + [f"a1 {white} b1 miss c1"]
        return after("tictactactic", " ".join(rounds), next_starter="winner")

    assert won("c3").outcome.winner == 1
    assert {won("c3"), won("miss")} == {won("a3")}


def test_positions_of_other_options_or_games_differ():
    assert new_game("tic-tac-turn", ending="never") != new_game("tic-tac-turn")
    assert new_game("qubic") != new_game("tic-tac-toe")
    assert after("qubic", WIN_FOR_ONE).outcome != "player 1 wins"
