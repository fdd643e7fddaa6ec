"""The classics against the naive model, and against figures published long ago."""

from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings

from tests.games.lockstep import comparable
from tests.naive import cube
from tests.naive.adapter import make_handler
from tests.naive.toe import INDENTS
from tictacspec import explain, new_game, strategies
from tictacspec.games import GAMES
from tictacspec.protocol.serving import handle
from tictacspec.records import spec_text


def assert_agreement(record):
    request = {"type": "play", "id": 1, **record}
    ours, naive = handle(request)["steps"], make_handler(all_keys=True)(request)["steps"]
    assert [*map(comparable, ours)] == [*map(comparable, naive)]
    assert [step.get("reason") for step in ours] == [step.get("reason") for step in naive]


@settings(max_examples=60)
@given(strategies.games("qubic", illegal=True, max_moves=80))
def test_qubic_agrees_with_the_naive_model(record):
    assert_agreement(record)


@given(strategies.games("tic-tac-toe", illegal=True, max_moves=40))
def test_tic_tac_toe_agrees_with_the_naive_model(record):
    assert_agreement(record)


def test_the_specs_examples_agree_with_the_naive_model():
    for example in spec_text.examples().values():
        assert_agreement(example.record.to_json())


def toe_move(position, indent):
    """The position and board after a move, and the result: a winner, 0 for a draw, or None."""
    after = position.play(indent)
    return after, after.board, after.outcome and (after.outcome.winner or 0)


def fair_shot(position, indent):
    step = explain(position, indent)
    if step.last_board is None:
        return step.position, step.position.board, None
    black, white = step.position.score
    return step.position, step.last_board, 1 if black else 2 if white else 0


def up_to_symmetry(board):
    images = []
    for _ in range(4):
        board = "".join(board[at] for at in (6, 3, 0, 7, 4, 1, 8, 5, 2))
        images += [board, board[6:] + board[3:6] + board[:3]]
    return min(images)


@pytest.mark.parametrize(("game", "move"), [("tic-tac-toe", toe_move), ("tictactactic", fair_shot)])
def test_the_published_figures_of_tic_tac_toe(game, move):
    results = {"." * 9: None}

    @cache
    def games_from(position):
        """How many games go on from here, by result and length."""
        games = Counter()
        for indent, ball in zip(INDENTS, position.board, strict=True):
            if ball == ".":
                after, board, result = move(position, indent)
                results[board] = result
                ended = {(result, 9 - board.count(".")): 1}
                games.update(games_from(after) if result is None else ended)
        return games

    by_result, by_length = Counter(), Counter()
    for (result, length), count in games_from(new_game(game)).items():
        by_result[result] += count
        by_length[length] += count
    assert by_result.total() == 255_168
    assert by_result == {1: 131_184, 2: 77_904, 0: 46_080}
    assert by_length == {5: 1_440, 6: 5_328, 7: 47_952, 8: 72_576, 9: 127_872}
    assert len(results) == 5_478
    assert Counter(results.values()) == {None: 5_478 - 958, 1: 626, 2: 316, 0: 16}
    assert len({*map(up_to_symmetry, results)}) == 765  # OEIS A008907


def straight_lines():
    """Every four holes that are evenly spaced in a straight line, found by trying all pairs."""
    holes = list(product(range(4), repeat=3))
    for first, second in combinations(holes, 2):
        line = [
            tuple(a + i * (b - a) for a, b in zip(first, second, strict=True)) for i in range(4)
        ]
        if line[3] in holes:
            yield tuple(sorted(cube.index(*hole) for hole in line))


def test_there_are_76_lines():
    lines = sorted(straight_lines())
    assert len(lines) == 76
    assert sorted(tuple(sorted(line)) for line in cube.LINES) == lines
    for game in ("qubic", "tic-tac-turn"):
        grid = GAMES[game].grid
        assert sorted(tuple(map(grid.places.index, line)) for line in grid.lines) == lines


@pytest.mark.parametrize("game", ["qubic", "tic-tac-turn"])
def test_each_line_wins_at_each_of_its_holes(game):
    names = list(cube.HOLES)
    for line, last in product(straight_lines(), range(4)):
        position = new_game(game)
        elsewhere = (name for at, name in enumerate(names) if at not in line)
        for hole in line[:last] + line[last + 1 :]:
            position = position.play(names[hole]).play(next(elsewhere))
        assert position.outcome is None
        outcome = position.play(names[line[last]]).outcome
        assert (outcome.winner, outcome.lines) == (1, (tuple(names[at] for at in line),))
