"""Records as people type and save them, in JSON or as text. [notation.record]"""

import io
import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from tictacspec.games import game_named
from tictacspec.games.core import Game, Move, Value
from tictacspec.games.errors import InvalidOption, MalformedMove, quoted
from tictacspec.records.reading import BadInput, decode, parse_json, read_bytes
from tictacspec.records.record import MAX_MOVES, BadPart, Record, record_from_json
from tictacspec.records.session import is_word

_HEADER = re.compile(r"([a-z][a-z_\s-]{0,40}):(.*)")
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]{1,6}(?:\.{1,3}|\))")
_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*([\[{\]"0-9]|$))')
_JSON_UNDER_A_TITLE = re.compile(r'^[ \t]*\{\s*"\w+"\s*:', re.M)
_JSON_GAP = re.compile(r"[\s,:]*")
# What keyboards, word processors and spreadsheets put in place of ASCII and between words.
# NFKC would cover some of it, but takes quadratic time over a long run of accents.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN = str.maketrans(',;"\u200b\u2010\u2011\u2013\u2014º', "    ----°")


def load_record(path: Path) -> Record:
    try:
        return read_record(read_bytes(path))
    except BadInput as error:
        raise error.within(path) from None


def read_record(data: bytes) -> Record:
    text = decode(data)
    found = _JSON_START.match(text) or _JSON_UNDER_A_TITLE.search(text)
    title = text[: found.start()] if found else ""
    if not found or "game:" in title.lower():
        return from_text(text)
    return _from_json("\n" * title.count("\n") + text[found.start() :].rstrip().removesuffix("```"))


def from_text(text: str) -> Record:
    text = text.translate(_FULL_WIDTH).translate(_PLAIN).lower()
    game, game_line = _find_game(text)
    options: dict[str, Value] = {}
    moves: list[Move] = []
    for number, line in _lines(text):
        if number == game_line:
            continue
        try:
            if number < game_line and _is_title(game, line):
                continue
            if header := _header(line):
                _set_option(game, options, *header, after_moves=bool(moves))
            elif number < game_line:
                raise BadInput("a move comes before the 'game:' line")
            else:
                moves += _read_moves(game, line, MAX_MOVES - len(moves))
        except (BadInput, InvalidOption, MalformedMove) as error:
            raise BadInput(str(error), number) from None
    return Record(game, options, tuple(moves))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """One at a time, so that too many moves are refused without reading the rest."""
    for number, line in enumerate(io.StringIO(text), 1):
        if content := line.partition("#")[0].strip():
            yield number, content


def _header(line: str) -> tuple[str, str] | None:
    found = _HEADER.fullmatch(line)
    if not found:
        return None
    return "_".join(found[1].replace("-", " ").split()), "-".join(
        found[2].replace("_", " ").split()
    )


def _find_game(text: str) -> tuple[Game, int]:
    for number, line in _lines(text):
        if line.startswith("game") and (header := _header(line)) and header[0] == "game":
            try:
                return game_named(header[1]), number
            except InvalidOption as error:
                raise BadInput(str(error), number) from None
    raise BadInput("no line names the game: start with one such as 'game: tic-tac-turn'", 1)


def _is_title(game: Game, line: str) -> bool:
    """Above the game's line, all is title but options and moves, which mustn't be lost."""
    header, words = _header(line), line.split()
    if header:
        # A slip such as `player: 3` would otherwise pass as a title, and change the game.
        return not get_close_matches(header[0], game.options, cutoff=0.8)
    if len(words) == 2 and words[0] in game.options:
        raise BadInput(f"an option needs a colon: write '{words[0]}:' and then its value")
    try:
        return not _read_moves(game, line, MAX_MOVES)
    except MalformedMove:
        return True


def _set_option(
    game: Game, options: dict[str, Value], name: str, text: str, after_moves: bool
) -> None:
    if name == "game":
        raise BadInput("a second 'game:' line: a record holds one game")
    value = game.option(name).check(int(text) if re.fullmatch("[0-9]{1,9}", text) else text)
    if after_moves:
        raise BadInput(f"{name} is set after the first move: put it above the moves")
    if options.setdefault(name, value) != value:
        raise BadInput(f"{name} is set twice, to {quoted(options[name])} and {quoted(value)}")


def _read_moves(game: Game, line: str, room: int) -> list[Move]:
    if not game.notation.one_a_line:
        words = _MOVE_NUMBER.sub(" ", line).split(maxsplit=room)
    else:
        number = _MOVE_NUMBER.match(line)
        words = [shot] if (shot := line[number.end() if number else 0 :].strip()) else []
    if len(words) > room:
        raise BadInput(f"there are more moves than the limit of {MAX_MOVES:,}")
    return [word if is_word(word) else game.notation.read(word) for word in words]


def _from_json(text: str) -> Record:
    data = parse_json(text.encode())
    try:
        record = record_from_json(data := _lower_case(data))
        if stray := sorted(record.game.options.keys() & data.keys()):
            raise BadPart(f"{stray[0]} belongs inside options", stray[0])
        return record
    except BadPart as error:
        line = text.count("\n", 0, _offset(text, error.path)) + 1
        raise BadInput(str(error), line) from None


def _lower_case(data: Any) -> Any:
    if isinstance(data, dict):
        return {key.strip().lower(): _lower_case(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_lower_case(item) for item in data]
    return data.strip().lower() if isinstance(data, str) else data


def _offset(text: str, path: tuple[str | int, ...]) -> int:
    """Where in valid JSON text the value at `path` starts, or the nearest one above it."""
    read = json.JSONDecoder().raw_decode

    def skip_gap(at: int) -> int:
        gap = _JSON_GAP.match(text, at)
        return gap.end() if gap else at

    start = skip_gap(0)
    for wanted in path:
        at, index, in_object = skip_gap(start + 1), 0, text[start] == "{"
        if text[start] not in "[{":
            break
        while text[at] not in "]}":
            key: str | int = index
            if in_object:
                name, end = read(text, at)
                key, at = name.strip().lower(), skip_gap(end)
            if key == wanted:  # Of repeated keys, the last is the one that was read.
                start = at
            at, index = skip_gap(read(text, at)[1]), index + 1
    return start
