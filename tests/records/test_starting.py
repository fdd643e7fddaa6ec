"""Starting from a position: all that play reaches is taken whole, and what it can't is refused."""

import json
import random
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import product

import pytest

import tictacspec
from tests.naive.toe import TicTacToe
from tests.proofs.states import state_of
from tests.records.readers import BOTH
from tictacspec import InvalidPosition, Shot, new_position, observe
from tictacspec.games import GAMES
from tictacspec_proofs.tactic import invariant as tactic_invariant
from tictacspec_proofs.turn import invariant as turn_invariant

INDENTS = [column + row for row in "123" for column in "abc"]


def as_file(game, options, keys, **more):
    return json.dumps({"game": game, "options": options, **keys, **more}).encode()


@cache
def tic_tac_toe_boards():
    """Every board that the naive engine reaches, and who has won on it."""
    found, games = {}, [[]]
    for moves in games:
        engine = TicTacToe({})
        if not any(map(engine.play, moves)) and (seen := engine.observe())["board"] not in found:
            found[seen["board"]] = seen["status"], seen.get("winner"), seen.get("to_move")
            games += [[*moves, move] for move in INDENTS]
    return found


BOARDS = list(map("".join, product(".12", repeat=9)))


def test_exactly_the_5478_boards_of_tic_tac_toe_are_taken():
    taken = {}
    for board in BOARDS:
        with suppress(InvalidPosition):
            seen = observe(new_position("tic-tac-toe", {"board": board}))
            taken[seen["board"]] = seen["status"], seen.get("winner"), seen.get("to_move")
    assert len(taken) == 5478
    assert taken == tic_tac_toe_boards()


@pytest.mark.parametrize("reader", BOTH)
@pytest.mark.parametrize("every", [17, pytest.param(1, marks=pytest.mark.soak)])
def test_a_reader_takes_just_those_boards(reader, every):
    boards = BOARDS[::every]
    found = reader([as_file("tic-tac-toe", {}, {"board": board}) for board in boards])
    ends = [it["end"] for it in found if "end" in it]
    taken = {it["board"]: (it["status"], it.get("winner"), it.get("to_move")) for it in ends}
    reached = tic_tac_toe_boards()
    assert taken == {board: reached[board] for board in boards if board in reached}


def random_move(chance, position):
    if position.game != "tictactactic":
        moves = position.legal_moves()
        rotations = [move for move in moves if move.endswith("cw")]
        return chance.choice(rotations if rotations and chance.random() < 0.4 else moves)
    balls = [name for name, ball in zip(INDENTS, position.board, strict=True) if ball != "."]
    if balls and chance.random() < 0.2:
        return Shot(ball := chance.choice(balls), displaced={ball: "out"})
    return chance.choice(position.legal_moves())


@cache
def random_games(game):
    chance, games = random.Random(game), []
    for _ in range(25):
        options = {name: chance.choice(it.values) for name, it in GAMES[game].options.items()}
        positions, moves = [tictacspec.new_game(game, **options)], []
        while not positions[-1].outcome and len(moves) < 200:
            moves.append(random_move(chance, positions[-1]))
            positions.append(positions[-1].play(moves[-1]))
        games.append((options, positions, moves))
    return games


@pytest.mark.parametrize("reader", BOTH)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_taken_up_midway_ends_as_it_did(reader, game):
    files, ends = [], []
    for options, positions, moves in random_games(game):
        for at in (len(moves) // 2, len(moves) - 1, len(moves)):
            rest = list(map(GAMES[game].notation.to_data, moves[at:]))
            files.append(as_file(game, options, observe(positions[at]), moves=rest))
            ends.append(observe(positions[-1]))
    keys = ("status", "winner", "to_move", "score" if game == "tictactactic" else "board")
    for found, end in zip(reader(files), ends, strict=True):
        assert (found.get("refused", found), found["result_is_false"]) == ([], False)
        assert list(map(found["end"].get, keys)) == list(map(end.get, keys))


@pytest.mark.parametrize(
    ("game", "keys", "cause"),
    [
        ("qubic", "." * 64, "a position is a mapping"),
        ("qubic", {}, "needs a board: a string of 64"),
        ("tic-tac-toe", {"board": "." * 9, "tomove": 1}, "did you mean 'to_move'?"),
        ("tic-tac-toe", {"board": "." * 9, "to_move": True}, "to_move is a player from 1 to 2"),
        ("tic-tac-toe", {"board": "." * 9, "status": "over"}, "playing, won or drawn"),
        ("tic-tac-toe", {"board": "11122....", "winner": 2}, "winner is 2, but"),
        ("qubic", {"board": "11112.2.2.2.2.2.1111" + "." * 43 + "2"}, "no one move"),
        ("tictactactic", {"board": "." * 9, "score": [1]}, "a count for each of the 2 players"),
        ("tictactactic", {"board": "." * 9, "score": [7, 0]}, "before the score is 7-0"),
        ("tictactactic", {"board": "." * 9, "hand": [0, 0]}, "the round is over"),
        ("tictactactic", {"board": "." * 9, "to_move": 1, "starter": 2}, "if player 2 starts"),
        ("tic-tac-turn", {"board": "." * 64, "rotations": -1}, "rotations is a count"),
        ("tic-tac-turn", {"board": "." * 64, "rotations": 1}, "needs last_rotation"),
        ("tic-tac-turn", {"board": "." * 64, "last_rotation": 2}, "a rotation such as 3cw"),
        ("tic-tac-turn", {"board": "." * 64, "last_rotation": "1cw"}, "of level 2, 3 or 4"),
        ("tic-tac-turn", {"board": "." * 64, "last_rotation": "2cw", "rotations": 0}, "is 0"),
    ],
)
def test_a_bad_position_gets_its_cause(game, keys, cause):
    with pytest.raises(InvalidPosition) as caught:
        new_position(game, keys)
    assert cause in str(caught.value)


def changed(chance, keys, other):
    """A position with a key or two dropped or taken from another, or a place changed."""
    keys = dict(keys)
    for _ in range(chance.randint(1, 2)):
        key = chance.choice([*keys, "board", "status", "winner", "rotations"])
        if key == "board":
            at = chance.randrange(len(keys[key]))
            keys[key] = keys[key][:at] + chance.choice(".12") + keys[key][at + 1 :]
            keys["hand"] = None
        elif key in ("status", "rotations"):
            keys[key] = chance.choice([None, *(["drawn"] if key == "status" else [0, 24, 30])])
        else:
            keys[key] = chance.choice([None, other.get(key)])
    return keys


@pytest.mark.parametrize(
    ("game", "invariant"), [("tic-tac-turn", turn_invariant), ("tictactactic", tactic_invariant)]
)
def test_a_position_that_is_taken_meets_the_invariant_of_the_proofs(game, invariant):
    chance, taken = random.Random(1), Counter()
    for options, positions, _ in random_games(game):
        for position in chance.choices(positions, k=15) + positions[-1:] * 10:
            keys = changed(chance, observe(position), observe(chance.choice(positions)))
            try:
                found = new_position(game, keys, **options)
            except InvalidPosition:
                taken[False] += 1
                continue
            # The invariant also asks for the rows that won, which the keys don't hold.
            if not (found.outcome and game == "tictactactic"):
                taken[True] += 1
                assert invariant.holds(state_of(found)), (options, keys)
    assert min(taken[True], taken[False]) > 100


@pytest.mark.parametrize("winner", [1, 2])
def test_either_of_two_players_with_a_line_may_be_the_winner(winner):
    position = new_position("tic-tac-turn", {"board": "12".ljust(16, ".") * 4, "winner": winner})
    assert position.outcome.winner == winner


def test_lines_for_several_players_are_a_draw_under_that_reading():
    position = new_position("tic-tac-turn", {"board": "12".ljust(16, ".") * 4}, simultaneous="draw")
    assert (position.outcome.winner, position.outcome.reason) == (None, "simultaneous")
