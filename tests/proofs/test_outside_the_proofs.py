"""Property tests of what the proofs leave out: reading a move, and showing a position."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tictacspec import MalformedMove, Shot, Step, explain, new_game, strategies
from tictacspec.games import GAMES
from tictacspec.protocol.observations import observe

INDENTS = [column + row for row in "123" for column in "abc"]
HOLES = [level + column + row for level in "1234" for row in "1234" for column in "abcd"]
ROTATIONS = [level + way for level in "1234" for way in ("cw", "ccw")]
MOVES = {"tic-tac-turn": HOLES + ROTATIONS, "qubic": HOLES, "tic-tac-toe": INDENTS}
NOTATION = GAMES["tictactactic"].notation


@st.composite
def shots_as_data(draw):
    """Draw any well-formed shot, as the protocol writes it."""
    travel = draw(st.sampled_from([0, 180, 270, 36_000]) | st.integers(0, 36_000))
    sources = draw(st.permutations(INDENTS))[: draw(st.integers(0, 9))]
    targets = {source: [x for x in (*INDENTS, "out") if x != source] for source in sources}
    return {
        "direction": draw(st.sampled_from(["cw", "ccw"])),
        "travel": travel,
        "deflected_at": draw(st.sampled_from([None, 0, travel]) | st.integers(0, travel)),
        "lands": draw(st.sampled_from([*INDENTS, "miss", "off"])),
        "displaced": {source: draw(st.sampled_from(targets[source])) for source in sources},
    }


@given(shots_as_data())
def test_a_shot_reads_back_from_its_text_and_from_its_dictionary(data):
    shot = Shot(**data)
    assert NOTATION.read(str(shot)) == shot
    assert NOTATION.from_data(json.loads(json.dumps(data))) == shot
    assert NOTATION.to_data(shot) == data


@given(shots_as_data(), st.randoms(use_true_random=False))
def test_a_shot_may_be_typed_with_its_parts_in_any_order(data, chance):
    words = [data["lands"], data["direction"], f"travel={data['travel']}"]
    words += [f"{source}>{target}" for source, target in data["displaced"].items()]
    if data["deflected_at"] is not None:
        words.append(f"deflected={data['deflected_at']}")
    chance.shuffle(words)
    assert NOTATION.to_data(NOTATION.read(" ".join(words))) == data


def assert_malformed(game, move):
    with pytest.raises(MalformedMove):
        new_game(game).play(move)
    with pytest.raises(MalformedMove):
        explain(new_game(game), move)


near_misses = st.builds("{}{}{}".format, *map(st.sampled_from, ("012345", "abcde", "012345")))
no_text = st.none() | st.integers() | st.floats() | st.binary() | st.lists(st.sampled_from(INDENTS))


@pytest.mark.parametrize("game", MOVES)
@given(move=no_text | st.text("012345abcdeAw ", max_size=4) | near_misses)
@settings(max_examples=60)
def test_anything_but_the_name_of_a_move_is_malformed(game, move):
    if move not in MOVES[game]:
        assert_malformed(game, move)


@given(shots_as_data(), st.sampled_from(["d1", "a4", "b2", "travel=36001", "a1>a1", "a1>off", "?"]))
@settings(max_examples=50)
def test_a_shot_with_a_wrong_word_is_malformed(data, word):
    assert_malformed("tictactactic", f"{Shot(**data)} {word}")


@given(
    shots_as_data(), st.sampled_from(["direction", "travel", "deflected_at", "lands", "displaced"])
)
@settings(max_examples=50)
def test_a_dictionary_with_a_wrong_or_missing_part_is_malformed(data, key):
    for wrong in (-1, 36_001, 1.5, True, "d1", ["a1"], {"a1": "a1"}):
        assert_malformed("tictactactic", data | {key: wrong})
    del data[key]
    assert_malformed("tictactactic", data)


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
@settings(max_examples=20)
def test_an_observation_shows_the_position(game, data):
    position = data.draw(strategies.positions(game))
    (seen,) = observe(GAMES[game], [Step(position, ())])
    outcome = position.outcome
    status = "playing" if outcome is None else "won" if outcome.winner else "drawn"
    assert (seen["status"], seen.get("winner")) == (status, outcome and outcome.winner)
    assert tuple(seen.get("score", ())) == position.score
    if outcome is None:
        assert (seen["board"], seen["to_move"]) == (position.board, position.to_move)
    if outcome is None and game in ("tic-tac-turn", "tictactactic"):
        assert tuple(seen["hand"]) == position.hand
