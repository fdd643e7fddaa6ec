"""The definitions that several schemas share.

Each schema must stand alone, so it holds a copy of every definition below that it refers to, as
`#/$defs/NAME`. The rest of a schema is written by hand, in its own file.
"""

import json
import re

from tests.tools import ROOT
from tictacspec.games import GAMES
from tictacspec.games.tactic.model import INDENT_NAMED, MAX_TRAVEL
from tictacspec.records.record import MAX_MOVES
from tictacspec.records.session import WORDS

FOLDER = ROOT / "spec" / "schemas"
WIDTH = 100

MOVES = {
    "tic-tac-turn": {"type": "string", "pattern": "^[1-4]([a-d][1-4]|c?cw)$"},
    "tictactactic": {"$ref": "#/$defs/shot"},
    "qubic": {"type": "string", "pattern": "^[1-4][a-d][1-4]$"},
    "tic-tac-toe": {"type": "string", "pattern": "^[a-c][1-3]$"},
}
DEGREES = {"minimum": 0, "maximum": MAX_TRAVEL}


def closed(properties, *other_types):
    kind = ["object", *other_types] if other_types else "object"
    return {"type": kind, "properties": properties, "additionalProperties": False}


def for_game(game, properties):
    return {"if": {"properties": {"game": {"const": game}}}, "then": {"properties": properties}}


def options_and_moves(game):
    options = {name: {"enum": list(option.values)} for name, option in game.options.items()}
    moves = {"items": {"anyOf": [MOVES[game.name], {"$ref": "#/$defs/word"}]}}
    return for_game(game.name, {"options": closed(options), "moves": moves})


def some_of(values):
    return {"type": ["array", "null"], "items": {"enum": list(values)}, "minItems": 1}


def offer(game):
    options = {name: some_of(option.values) for name, option in game.options.items()}
    return {"$ref": "#/$defs/offer", "properties": {"options": closed(options, "null")}}


def board(game):
    return {"type": "string", "pattern": f"^[.1-4]{{{len(game.grid.names)}}}$"}


def shared():
    observation = json.loads((FOLDER / "observation.json").read_text("utf-8"))
    return {
        "record": {
            "type": "object",
            "required": ["game", "moves"],
            "properties": {
                "game": {"enum": list(GAMES)},
                "options": {"type": "object"},
                "moves": {"type": "array", "maxItems": MAX_MOVES},
            },
            "allOf": [options_and_moves(game) for game in GAMES.values()],
        },
        "word": {"enum": list(WORDS)},
        "shot": {
            "type": "object",
            "required": ["direction", "travel", "deflected_at", "lands", "displaced"],
            "properties": {
                "direction": {"enum": ["cw", "ccw"]},
                "travel": {"type": "integer", **DEGREES},
                "deflected_at": {
                    "type": ["integer", "null"],
                    **DEGREES,
                    "description": "At most travel, which a schema can't say.",
                },
                "foul": {"type": "boolean", "description": "For an engine that is told fouls."},
                "lands": {"enum": [*INDENT_NAMED, "miss", "off"]},
                "displaced": closed(
                    {
                        at: {"enum": [to for to in (*INDENT_NAMED, "out") if to != at]}
                        for at in INDENT_NAMED
                    }
                ),
            },
        },
        "boards": {
            "type": "object",
            "required": ["game", "boards"],
            "properties": {"game": {"enum": list(GAMES)}, "boards": {"type": "array"}},
            "allOf": [
                for_game(name, {"boards": {"items": board(it)}}) for name, it in GAMES.items()
            ],
        },
        "games": {
            "minProperties": 1,
            **closed({name: offer(game) for name, game in GAMES.items()}),
        },
        "offer": {
            "type": ["object", "null"],
            "properties": {
                "refuses": {"enum": ["all", "in-play", "none", None]},
                "fouls": {"enum": ["judged", "told", None]},
                "can": some_of(["play", *dict.fromkeys(WORDS.values()), "judge"]),
            },
        },
        "observation": {
            key: value for key, value in observation.items() if key[0] != "$" and key != "title"
        },
    }


def completed(schema):
    """The schema with a fresh copy of each shared definition that it needs, and of no other."""
    definitions = shared()
    own = {name: it for name, it in schema.get("$defs", {}).items() if name not in definitions}
    whole = schema | {"$defs": own}
    while missing := references(whole) - own.keys():
        own |= {name: definitions[name] for name in sorted(missing)}
    return whole


def references(schema):
    return set(re.findall(r'"#/\$defs/([^"/]+)"', json.dumps(schema)))


def to_text(schema):
    return laid_out(schema, "", "") + "\n"


def laid_out(value, indent, label):
    """JSON with each array or object on one line if it fits."""
    flat = indent + label + json.dumps(value)
    if len(flat) < WIDTH or not isinstance(value, dict | list):
        return flat
    if isinstance(value, dict):
        parts, brackets = [(f"{json.dumps(key)}: ", item) for key, item in value.items()], "{}"
    else:
        parts, brackets = [("", item) for item in value], "[]"
    inside = ",\n".join(laid_out(item, indent + "  ", key) for key, item in parts)
    return f"{indent}{label}{brackets[0]}\n{inside}\n{indent}{brackets[1]}"
