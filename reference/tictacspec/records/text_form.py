"""A record as people type it: titles, headers, then moves. [notation.record]"""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from tictacspec.games.core import Game, Move
from tictacspec.games.errors import InvalidOption, MalformedMove, quoted
from tictacspec.records import lookalikes
from tictacspec.records.decode import BadInput
from tictacspec.records.headers import Headers, is_game, read_game
from tictacspec.records.record import MAX_MOVES, Record
from tictacspec.records.session import is_word
from tictacspec.records.spelling import plain, squashed
from tictacspec.records.synonyms import standard_shot

_HEADER = re.compile("([a-z][a-z_ -]{0,40}?) ?([:=]) ?(.*)")
_PAIR = re.compile("([a-z][a-z_-]*)=([^ =]+)")
# Such as [Result "1-0"], as in the files of chess programs, which also end the moves with a result.
_TAG = re.compile(
    r'[ \t]*\[ *([A-Za-z][A-Za-z0-9_ -]{0,40}?) *["“]((?:[^"”\\]|\\.){0,255})["”] *\]'
)
_FINAL_RESULT = re.compile(r"(?<![^ ])(?:1-0|0-1|1/2-1/2|½-½|\*)$")
_FENCE = re.compile("```[a-z]*")
_MOVE_NUMBER = re.compile(r"(?<![^ ])[0-9]{1,6}(?:\.{1,3}|\))")
_LIKE_A_MOVE = re.compile("(?<![a-z])(?:[a-z][0-9]|c?cw(?![a-z]))")
# Headers that only describe a game, and so may stand under the line that names it.
_CAPTIONS = ("title", "date", "event", "site", "place", "round", "note", "notes", "comment")


class Line(NamedTuple):
    number: int
    typed: str
    text: str  # plain, and without its comment
    name: str = ""  # the rest are empty unless it is a header
    sign: str = ""
    value: str = ""
    is_tag: bool = False


def from_text(text: str, game: Game | None = None) -> Record:
    """Read a text record. If `game` is given, the text needn't name it."""
    game_line = _game_line(text)
    if game_line:
        with _on(game_line):
            game = read_game(game_line.value, game)
    if game is None:
        advice = "start with one such as 'game: tic-tac-turn', or give `replay` its --game"
        raise BadInput(f"no line names the game: {advice}", 1)
    headers = Headers(game)
    moves: list[Move] = []
    move_lines: list[int] = []
    # Under the game's line, a title is told from a mistyped move by the header that follows it.
    unless_a_header_follows: BadInput | None = None
    for line in _lines(text):
        headers.line, headers.after_moves = line.number, bool(moves)
        with _on(line):
            if line.is_tag:
                _read_tag(headers, line)
                unless_a_header_follows = None
            elif game_line and line.number < game_line.number:
                _read_title(headers, line)
            elif line == game_line or _read_header(headers, line):
                unless_a_header_follows = None
            else:
                try:
                    listed = line.value if line.name == "moves" else line.text
                    result = _FINAL_RESULT.search(listed)
                    listed = listed[: result.start()] if result else listed
                    moves += _read_moves(game, listed, MAX_MOVES - len(moves))
                    if result:
                        headers.read("result", result[0])
                except MalformedMove as error:
                    if moves or line.name or _LIKE_A_MOVE.search(line.text):
                        raise
                    headers.skip(f"line {line.number}", line.typed, line.text)
                    problem = BadInput(str(error), line.number)
                    unless_a_header_follows = unless_a_header_follows or problem
                move_lines += [line.number] * (len(moves) - len(move_lines))
        if moves and unless_a_header_follows:
            break
    if unless_a_header_follows:
        raise unless_a_header_follows
    return headers.record(moves, move_lines)


def names_a_game(text: str) -> bool:
    """Say whether the text has a header, not a tag, that names one of the games."""
    lines = (line for line in _lines(text) if not line.is_tag)
    return any(_names_the_game(line) and is_game(line.value) for line in lines)


def _game_line(text: str) -> Line | None:
    """Return the first `game:` header, or else the first tag that names one of the games."""
    first_lines = islice(_lines(text), MAX_MOVES)  # No record has more above its game.
    first_tag = None
    for line in filter(_names_the_game, first_lines):
        if not line.is_tag:
            return line
        if first_tag is None and is_game(line.value):
            first_tag = line
    return first_tag


def read_titles(headers: Headers, text: str) -> None:
    """Read the lines above a JSON record."""
    for line in _lines(text):
        headers.line = line.number
        with _on(line):
            if line.is_tag:
                _read_tag(headers, line)
            else:
                _read_title(headers, line)
    headers.line = None


def _lines(text: str) -> Iterator[Line]:
    """Yield each tag, and each other line that has content.

    They come one at a time, so that too many moves are refused without reading the rest.
    """
    for number, typed in enumerate(io.StringIO(text), 1):
        if typed == "\n":
            continue
        after_tags = 0
        while tag := _TAG.match(typed, after_tags):
            name, value = plain(tag[1]), plain(tag[2])
            yield Line(number, tag[0].strip(), f"{name} {value}", name, ":", value, is_tag=True)
            after_tags = tag.end()
        rest = typed[after_tags:]
        if content := plain(rest).partition("#")[0].strip():
            if header := _HEADER.fullmatch(content):
                name, sign, value = header.groups()
                yield Line(number, rest.strip(), content, name, sign, value)
            elif not _FENCE.fullmatch(content):
                yield Line(number, rest.strip(), content)


@contextmanager
def _on(line: Line) -> Iterator[None]:
    try:
        yield
    except (BadInput, InvalidOption, MalformedMove) as error:
        raise BadInput(str(error), line.number) from None


def _names_the_game(line: Line) -> bool:
    return squashed(line.name) == "game"


def _read_tag(headers: Headers, tag: Line) -> None:
    """Read a tag as the header of that name. One that is no setting is skipped, wherever it is."""
    if _names_the_game(tag) and is_game(tag.value):
        if headers.after_moves:
            raise BadInput("a game is named after the first move: a record holds one game")
        read_game(tag.value, headers.game)  # raises if it is another game
        return
    is_table_number = tag.name == "board" and re.fullmatch("[0-9]{1,4}", tag.value)
    if not is_table_number and _read_settings(headers, tag):
        return
    is_numbered = tag.name[-1].isdigit()  # such as [Player1 "Black"]
    if not is_numbered and lookalikes.is_setting(headers.game, tag.name, tag.value):
        raise headers.no_setting(tag.name)
    headers.skip(f"line {tag.number}", tag.typed, tag.value)


def _read_title(headers: Headers, line: Line) -> None:
    """Read a line above the game's. It is skipped, unless it holds a setting or moves."""
    if _read_settings(headers, line):
        return
    if _holds_moves(headers.game, line.value if line.name == "moves" else line.text):
        raise BadInput("a move comes before the game is named")
    if line.sign == "=":
        raise headers.no_setting(line.name)
    if line.name and line.name != "moves":
        headers.refuse_lookalike(line.name, line.value)
    headers.skip(f"line {line.number}", line.typed, line.text)


def _read_header(headers: Headers, line: Line) -> bool:
    """Read a line under the game's. Return False if it is no header, and so should be moves."""
    if _read_settings(headers, line):
        return True
    if _names_the_game(line):
        raise BadInput("a second 'game:' line: a record holds one game")
    if name := headers.known(line.name):
        example = "2-1" if name == "score" else "player 1 wins"
        raise BadInput(f"{quoted(line.value)} is no {name}: write one such as '{example}'")
    if line.name in _CAPTIONS:
        headers.skip(f"line {line.number}", line.typed, line.text)
        return True
    may_be_a_shot = line.sign == "=" and headers.game.notation.one_a_line
    if not line.name or line.name == "moves":
        return False
    if may_be_a_shot and not lookalikes.misspelt(headers.game, line.name):
        return False
    headers.refuse_lookalike(line.name, line.value)
    raise headers.no_setting(line.name)


def _read_settings(headers: Headers, line: Line) -> bool:
    """Read `players: 3` or `players=3 ending=never`. Return False if the line sets nothing."""
    if line.name == "options":
        for word in _joined(line.value):
            if not (pair := _PAIR.fullmatch(word)):
                raise BadInput(f"{quoted(word)} is no option: write each as NAME=VALUE")
            headers.read_option(pair[1], pair[2])
        return True
    if line.sign == "=" and "=" in line.value and headers.known(line.name):
        for word in _joined(line.text):
            if not ((pair := _PAIR.fullmatch(word)) and headers.read(pair[1], pair[2])):
                raise headers.no_setting(word)
        return True
    return bool(line.name) and headers.read(line.name, line.value)


def _joined(pairs: str) -> list[str]:
    return re.sub(" ?= ?", "=", pairs).split()


def _holds_moves(game: Game, text: str) -> bool:
    """Say whether the text is mostly moves. A word such as `Copy` is a fair title."""
    words = _MOVE_NUMBER.sub(" ", text).split(maxsplit=100)[:100]
    moves = sum(_is_move(game, word) for word in words)
    return 2 * moves > len(words) or _is_move(game, standard_shot(" ".join(words)))


def _is_move(game: Game, text: str) -> bool:
    try:
        game.notation.read(text)
    except MalformedMove:
        return False
    return True


def _read_moves(game: Game, text: str, room: int) -> list[Move]:
    if not game.notation.one_a_line:
        words = _MOVE_NUMBER.sub(" ", text).split(maxsplit=room)
    else:
        number = _MOVE_NUMBER.match(text)
        shot = text[number.end() if number else 0 :].strip()
        words = [standard_shot(shot)] if shot else []
    if len(words) > room:
        raise BadInput(f"there are more moves than the limit of {MAX_MOVES:,}")
    return [word if is_word(word) else game.notation.read(word) for word in words]
