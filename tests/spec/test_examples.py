"""Every example in spec/ holds of the reference."""

import json
import re

import pytest

from tictacspec.protocol.observations import observe
from tictacspec.protocol.serving import handle
from tictacspec.records import spec_text
from tictacspec.records.files import from_text


def claims(example):
    """For each step that has an `expect` comment, its claims by name."""
    lines = example.text.split("\n")
    for number, line in enumerate(lines, 1):
        if "# expect " in line:
            step = len(from_text("\n".join(lines[:number])).moves)
            words = line.split("# expect ")[1].split()
            yield step, dict(word.partition("=")[::2] for word in words)


def seen_as_claims(game, seen):
    found = {"last_board": seen.get("last_board"), "refused": seen.get("reason")}
    found |= {"to_move": str(seen.get("to_move")), "won": str(seen.get("winner"))}
    found["drawn"] = "" if seen["status"] == "drawn" else None
    for key in ("hand", "score"):
        found[key] = ",".join(map(str, seen.get(key, ())))
    for player in "1234":
        pieces = zip(game.grid.names, seen["board"], strict=True)
        found[f"p{player}"] = ",".join(place for place, piece in pieces if piece == player) or "-"
    return found


@pytest.mark.parametrize("example", spec_text.examples().values(), ids=lambda example: example.id)
def test_example(example):
    record, expected = example.record, dict(claims(example))
    assert len(record.moves) in expected, "an example ends with what to expect"
    for step, seen in enumerate(observe(record.game, record.steps())):
        wanted = {"refused": None} | expected.get(step, {})
        found = seen_as_claims(record.game, seen)
        assert {name: found[name] for name in wanted} == wanted, f"after move {step}"


def test_every_rotation_loses_in_the_example_that_says_so():
    *_, before, _ = spec_text.examples()["rare-positions/every-rotation-loses"].record.steps()
    position = before.position
    assert [position.play(move).outcome.winner for move in position.legal_moves()] == [2] * 6


def exchanges():
    text = (spec_text.SPEC / "protocol.md").read_text("utf-8")
    return re.findall(r"^→ (.*?)^← (.*?)(?=^→|^```)", text, re.M | re.S)


def cut_to(shown, whole):
    """The part of a whole reply that an example shows."""
    if isinstance(shown, dict):
        return {key: cut_to(value, whole[key]) for key, value in shown.items()}
    if isinstance(shown, list):
        return [cut_to(part, item) for part, item in zip(shown, whole, strict=True)]
    return whole


@pytest.mark.parametrize("number", range(len(exchanges())))
def test_exchange(number):
    request, reply = map(json.loads, exchanges()[number])
    assert cut_to(reply, handle(request)) == reply
