"""A record in a JSON file, which may be typed less exactly than a request. [notation.record]"""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tictacspec.games.core import Game, Move
from tictacspec.games.errors import InvalidOption, quoted
from tictacspec.records import lookalikes
from tictacspec.records.decode import BadInput, parse_json
from tictacspec.records.headers import Headers, read_game
from tictacspec.records.record import Json, Record, move_to_json, moves_from_json
from tictacspec.records.spelling import clipped, plain
from tictacspec.records.synonyms import standard_shot
from tictacspec.records.text_form import read_titles

# What a web page or a word processor puts in place of a space.
_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200C), 0x202F, 0x2060, 0x3000], " ")
_MOST_ITEMS = 100  # The longest list that means anything is a board, of 64.


def from_json(titles: str, text: str, game: Game | None = None) -> Record:
    """Read a JSON record and the lines above it. If `game` is given, it needn't name one."""
    text = "\n" * titles.count("\n") + text.translate(_SPACES).rstrip(" \t\n").removesuffix("```")
    data = parse_json(text.encode(), _with_plain_keys)
    if not isinstance(data, dict):
        raise BadInput("a record is an object with game, options and moves")
    try:
        if "game" in data:
            game = read_game(_as_text(data.pop("game")), game)
        if game is None:
            raise BadInput("the record has no game: add the key, or give `replay` its --game")
        headers = Headers(game)
        read_titles(headers, titles)
        if "moves" not in data and "board" not in data:
            _read_keys(headers, data)  # to name a slip such as `move`
            raise BadInput("the record has no moves")
        moves = data.pop("moves", [])
        _read_keys(headers, data)
    except InvalidOption as error:
        raise BadInput(str(error)) from None
    return headers.record(_read_moves(headers, moves))


def _with_plain_keys(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if (name := plain(key)) in found:
            raise BadInput(f"the key {quoted(name)} is given twice")
        found[name] = value
    return found


def _read_keys(headers: Headers, data: Json) -> None:
    # A failure from a report has observations and options of its own, about the same moves.
    is_failure = "rerun" in data
    for key, value in data.items():
        if value is None and (key == "options" or headers.known(key)):
            continue
        if key == "board" and isinstance(value, list) and len([*_items(value)]) > _MOST_ITEMS:
            raise BadInput("the board has more than 64 places")
        if key == "options":
            if not isinstance(value, dict):
                raise BadInput(f"options is an object, not {quoted(value)}")
            for name, choice in value.items():
                headers.read_option(name, _as_text(choice))
        elif key == "result" and isinstance(value, dict):
            headers.after_moves = True
            _read_keys(headers, value)
            headers.after_moves = False
        elif not headers.read(key, _as_text(value)):
            if not is_failure and key != "last_board":
                headers.refuse_lookalike(key, _as_text(value))
                _refuse_nested_settings(headers.game, key, value)
            headers.skip(f'"{clipped(key)}"', _as_text(value, as_typed=True))


def _refuse_nested_settings(game: Game, key: str, value: object) -> None:
    for name, inner in value.items() if isinstance(value, dict) else ():
        if lookalikes.is_setting(game, name, _as_text(inner)):
            where = "inside options" if name in game.options else "beside game and moves"
            raise BadInput(f"{quoted(name)} in {quoted(key)} looks like a setting: put it {where}")


def _as_text(value: object, as_typed: bool = False) -> str:
    """Write a value as it would stand in a header. A long list is cut short."""
    if isinstance(value, list):
        return " ".join(_as_text(item, as_typed) for item in islice(_items(value), _MOST_ITEMS))
    if isinstance(value, str):
        return value if as_typed else plain(value)
    if isinstance(value, dict):
        return "{...}"
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)


def _items(nested: list[object]) -> Iterator[object]:
    for item in nested:
        if isinstance(item, list):
            yield from _items(item)
        else:
            yield item


def _read_moves(headers: Headers, data: Any) -> tuple[Move, ...]:
    moves = moves_from_json(headers.game, data, tidy=_plain_values)
    unknown: dict[str, tuple[int, object]] = {}
    for number, (given, move) in enumerate(zip(data, moves, strict=True), 1):
        if isinstance(given, dict) and isinstance(read := move_to_json(headers.game, move), dict):
            for key in given:
                if key not in read:
                    unknown.setdefault(key, (number, given[key]))
    for key, (number, value) in unknown.items():
        headers.skip(f'"{clipped(key)}", first in move {number}', _as_text(value, as_typed=True))
    return moves


def _plain_values(data: object) -> object:
    if isinstance(data, dict):
        return {key: _plain_values(value) for key, value in data.items()}
    return standard_shot(plain(data)) if isinstance(data, str) else data
