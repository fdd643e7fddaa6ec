"""The test that mutmut runs: play the vectors, and compare what the protocol would show."""

import json
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

FAMILIES = defaultdict(list)
for path in sorted(Path(__file__).parents[2].glob("*.jsonl")):
    for vector in map(json.loads, path.read_text().splitlines()):
        FAMILIES["/".join(vector["id"].split("/")[:2])].append(vector)


@pytest.fixture
def tictacspec():
    """Imported afresh, so that a mutant in code that builds a table takes effect."""
    with patch.dict(sys.modules):
        for name in [name for name in sys.modules if name.partition(".")[0] == "tictacspec"]:
            del sys.modules[name]
        yield import_module("tictacspec")


def assert_shows(position, expected):
    outcome = position.outcome
    status = "playing" if outcome is None else "won" if outcome.winner else "drawn"
    assert (status, outcome and outcome.winner) == (expected["status"], expected.get("winner"))
    assert outcome or position.to_move == expected["to_move"]
    assert list(position.score) == expected.get("score", [])
    if not (outcome and position.score):
        assert position.board == expected["board"]
        assert "hand" not in expected or list(position.hand) == expected["hand"]
    assert "legal" not in expected or sorted(position.legal_moves()) == sorted(expected["legal"])


@pytest.mark.parametrize("family", FAMILIES)
def test_family(tictacspec, family):
    for vector in FAMILIES[family]:
        position = tictacspec.new_game(vector["game"], **vector["options"])
        assert_shows(position, vector["steps"][0])
        for move, expected in zip(vector["moves"], vector["steps"][1:], strict=True):
            if expected.get("refused"):
                with pytest.raises(tictacspec.IllegalMove) as refused:
                    position.play(move)
                assert refused.value.reason == expected.get("reason", refused.value.reason)
            else:
                position = position.play(move)
            assert_shows(position, expected)
    # `serve` reaches the same rule code through `explain`, so a sample of it will do.
    handle = import_module("tictacspec.protocol.serving").handle
    for vector in FAMILIES[family][:: len(FAMILIES[family]) // 5 + 1]:
        steps = handle({**vector, "type": "play", "id": 1})["steps"]
        for seen, expected in zip(steps, vector["steps"], strict=True):
            assert all(seen.get(key) == expected.get(key) for key in ("refused", "last_board"))
            assert seen["status"] == expected["status"]
