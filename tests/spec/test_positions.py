"""spec/positions.md: when two positions are the same, and the tables of move counts."""

import copy
import random
import re
from collections import Counter

import pytest

from tests.naive.adapter import ENGINES, OPTIONS, defaults
from tests.naive.dish import INDENTS, ROWS
from tictacspec import Shot, new_game
from tictacspec.games import GAMES
from tictacspec.records import spec_text
from tictacspec.records.files import read_record
from tictacspec.records.results import contradiction

PAGE = (spec_text.SPEC / "positions.md").read_text("utf-8")
TABLES = re.findall(r"^### `([a-z-]+)`(?: with `(\w+)=(\w+)`)?\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S)


class Naive:
    """A position of the second engine, compared as the page's table says."""

    def __init__(self, game, engine):
        self.game, self.engine = game, engine
        self.key = self.what_matters(engine, engine.observe())

    def what_matters(self, engine, seen):
        is_over = seen["status"] != "playing"
        if self.game == "tictactactic":
            if not is_over:
                return str([seen, engine.hand, engine.starter])
            own = dict(zip(INDENTS, engine.last_board, strict=True))
            rows = [row for row in ROWS if all(own[it] == str(engine.winner) for it in row)]
            return str([engine.score, rows, engine.starter])
        if self.game != "tic-tac-turn":
            return seen["board"]
        if is_over:
            return str([seen, engine.to_move])
        count = engine.options["ending"] == "24-rotations" and engine.rotations_in_a_row
        ban = engine.options["take_back"] == "forbidden" and engine.last_rotation
        return seen["board"], engine.to_move, count, ban

    def __eq__(self, other):
        return self.key == other.key

    def __hash__(self):
        return hash(self.key)

    def legal_moves(self):
        return self.engine.optional_keys()["legal"]

    def play(self, move):
        engine = copy.copy(self.engine)
        vars(engine).update({name: copy.copy(it) for name, it in vars(engine).items()})
        assert not engine.play(GAMES[self.game].notation.to_data(move))
        return Naive(self.game, engine)


def naive_game(game, **options):
    return Naive(game, ENGINES[game](defaults(game) | options))


def counts(opening, depth):
    """The games of each length up to `depth`, and the positions at each length below it."""
    ways, games, positions = Counter([opening]), [], []
    for moves in range(1, depth + 1):
        games.append(sum(count * len(it.legal_moves()) for it, count in ways.items()))
        if moves < depth:
            before, ways = ways, Counter()
            for position, count in before.items():
                for move in position.legal_moves():
                    ways[position.play(move)] += count
            positions.append(len(ways))
    return games, positions


def column(table, number):
    rows = re.findall(r"^\| \d \|(.*)\|(.*)\|$", table, re.M)
    return [int(row[number].replace(",", "")) for row in rows if row[number].strip()]


@pytest.mark.parametrize("depth", [3, pytest.param(4, marks=pytest.mark.soak)])
@pytest.mark.parametrize("start", [new_game, naive_game])
@pytest.mark.parametrize("number", range(4))
def test_the_move_counts(number, start, depth):
    game, option, value, table = TABLES[number]
    options = {option: value} if option else {}
    games, positions = column(table, 0), column(table, 1)
    if game == "tic-tac-toe":
        assert counts(start(game), 10) == ([*games, 0], positions)
        return
    assert (len(games), len(positions)) == (4, 3)
    assert counts(start(game, **options), depth) == (games[:depth], positions[: depth - 1])
    for players in OPTIONS[game].get("players", [])[1:]:
        assert counts(start(game, **options, players=players), depth)[0] == games[:depth]


def few_moves(game, position):
    """So few that different games often meet, at their ends too."""
    if game == "tictactactic":
        empty = [Shot(it) for it, ball in zip(INDENTS, position.board, strict=True) if ball == "."]
        return [Shot("miss"), *empty]
    rotations = [move for move in position.legal_moves() if move in ("4cw", "4ccw", "3cw")]
    return rotations or position.legal_moves()


@pytest.mark.parametrize(
    ("game", "first_moves"),
    [("tic-tac-turn", "1a1 1d1 2a1 2d1 3a1 3d1 4d4 4a4 1b2"), ("tictactactic", "")],
)
@pytest.mark.parametrize("sets_of_options", [3, pytest.param(50, marks=pytest.mark.soak)])
def test_equality_is_what_the_table_says(game, first_moves, sets_of_options):
    chance, repeated_ends = random.Random(1), 0
    for _ in range(sets_of_options):
        options = {name: chance.choice(values) for name, values in OPTIONS[game].items()}
        options |= {"players": 2} if "players" in options else {}
        pairs = []
        for _ in range(30):
            pair, script = (
                (new_game(game, **options), naive_game(game, **options)),
                first_moves.split(),
            )
            while not pair[0].outcome:
                move = script.pop(0) if script else chance.choice(few_moves(game, pair[0]))
                pairs.append(pair := tuple(it.play(move) for it in pair))
                assert len(pairs) < 100_000, f"under {options}, `few_moves` never ends the game"
        ours, naive = zip(*pairs, strict=True)
        assert len(set(ours)) == len(set(naive)) == len(set(pairs))
        repeated_ends += 30 - len({it for it in ours if it.outcome})
    assert repeated_ends > 2 * sets_of_options


def test_finished_games_of_tic_tac_turn_differ_by_who_moved_last():
    def ended_by(moves):
        text = f"game: tic-tac-turn\n1a1 1b2 2a1 1c2 3a1 1d2 {moves}"
        return [*read_record(text.encode()).steps()][-1].position

    assert ended_by("4a1").board == ended_by("4a4 4cw").board
    assert ended_by("4a1") != ended_by("4a4 4cw") == ended_by("4d1 4ccw")


def test_finished_games_of_tictactactic_differ_by_their_rows_and_next_starter():
    def won_by_black(row, replays):
        position = new_game("tictactactic", replay_starter="other")
        for shot in ["miss"] * 14 * replays + row.split() * 5:
            if shot != "miss" and position.to_move == 2:
                position = position.play("miss")
            position = position.play(shot)
        assert position.score == (5, 0)
        return position

    assert won_by_black("a1 b1 c1", 0) == won_by_black("c1 b1 a1", 2)
    assert won_by_black("a1 b1 c1", 0) != won_by_black("a1 b1 c1", 1)
    assert won_by_black("a1 b1 c1", 0) != won_by_black("a2 b2 c2", 0)


@pytest.mark.parametrize("text", re.findall(r"^```(?:json|text)\n(.*?)^```", PAGE, re.M | re.S))
def test_the_records_on_the_page_are_won_by_their_one_move(text):
    record = read_record(text.encode())
    _, step = record.steps()
    assert step.position.outcome.winner == 1
    assert not contradiction(record.result or {}, step.position)
