"""Records in JSON: as data, and as files."""

import json

import pytest
from hypothesis import given, settings

from tests.budget import SCALE
from tests.records.values import JSON, RECORDS, slipped
from tictacspec import Shot
from tictacspec.records.decode import BadInput
from tictacspec.records.files import read_record
from tictacspec.records.record import record_from_json

SHOT = {"direction": "cw", "travel": 270, "deflected_at": None, "lands": "b2", "displaced": {}}


def shots(*moves):
    return {"game": "tictactactic", "moves": [*moves]}


@given(RECORDS)
def test_a_record_survives_json_and_text(data):
    record = record_from_json(data)
    assert record.to_json() == data
    assert read_record(record.to_text().encode()) == record


@pytest.mark.parametrize("more", [{}, {"options": None}, {"options": {}, "note": [1]}])
def test_options_may_be_left_out_and_unknown_keys_are_ignored(more):
    record = record_from_json(shots(SHOT | {"spin": 3}) | more)
    assert (record.options, record.moves) == ({}, (Shot("b2"),))


def test_steps_are_the_opening_and_then_one_a_move():
    record = record_from_json({"game": "tic-tac-toe", "moves": ["b1", "b1", "a1"]})
    assert [(step.position.board[:2], bool(step.refusals)) for step in record.steps()] == [
        ("..", False),
        (".1", False),
        (".1", True),
        ("21", False),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "a record is an object"),
        ({"moves": []}, "the record has no game"),
        ({"game": "qubic"}, "the record has no moves"),
        ({"game": ["qubic"], "moves": []}, "is no game"),
        ({"game": "qubic", "options": [], "moves": []}, "options is an object, not []"),
        ({"game": "qubic", "moves": "1a1"}, "moves is an array, not '1a1'"),
        ({"game": "qubic", "moves": ["1a1", "2cw"]}, "move 2: '2cw' is no move"),
        ({"game": "qubic", "moves": [7]}, "move 1: '7' is no move"),
        ({"game": "qubic", "moves": ["1A1"]}, "'1A1' is no move: write '1a1'"),
        (shots("b2"), "a shot is an object with"),
        (shots({"lands": "b2", "travel": 200}), "no direction or deflected_at or displaced"),
        (shots(SHOT | {"displaced": [["a1", "b1"]]}), "displaced is an object"),
        (shots(SHOT | {"displaced": {"a1": {}}}), "goes to another indent or out"),
        (shots(SHOT | {"travel": "270"}), "travel is whole degrees"),
    ],
)
def test_a_bad_record_gets_its_cause(data, cause):
    with pytest.raises(BadInput) as caught:
        record_from_json(data)
    assert cause in str(caught.value)


def test_the_limit_on_moves():
    assert len(record_from_json({"game": "qubic", "moves": ["1a1"] * 100_000}).moves) == 100_000
    with pytest.raises(BadInput, match="limit of 100,000"):
        record_from_json({"game": "qubic", "moves": ["not even read"] * 100_001})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_json_file_may_be_in_any_case_and_encoding(encoding):
    text = '\r\n{"Game": "Tic-Tac-Turn", "OPTIONS": {"Ending": "Never"}, "moves": ["2CW"]}'
    assert read_record(text.encode(encoding)).to_json() == {
        "game": "tic-tac-turn",
        "options": {"ending": "never"},
        "moves": ["2cw"],
    }


@settings(max_examples=80 * SCALE)
@given(JSON | RECORDS.flatmap(slipped))
def test_any_json_gives_a_playable_record_or_bad_input(data):
    for read in (record_from_json, lambda data: read_record(json.dumps(data, indent=1).encode())):
        try:
            record = read(data)
        except BadInput:
            continue
        assert len([*record.steps()]) == len(data.get("moves", ())) + 1
