"""A record as people type it: titles and headers, and then moves. [notation.record]"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from tictacspec.games.core import Game, Move
from tictacspec.games.errors import InvalidOption, MalformedMove, quoted
from tictacspec.records import lookalikes
from tictacspec.records.decode import BadInput
from tictacspec.records.headers import Headers, is_game, read_game
from tictacspec.records.lines import Line, lines_of
from tictacspec.records.record import MAX_MOVES, Record
from tictacspec.records.session import is_word
from tictacspec.records.spelling import squashed
from tictacspec.records.synonyms import standard_shot

_MOST_LINES_AHEAD = 100_000  # in which to look for a header
_PAIR = re.compile("([a-z][a-z_-]*)=([^ =]+)")
# The files of chess programs end the moves with a result.
_FINAL_RESULT = re.compile(r"(?<![^ ])(?:1-0|0-1|1/2-1/2|½-½|\*)$")
_MOVE_NUMBER = re.compile(r"(?<![^ ])[0-9]{1,6}(?:\.{1,3}|\))")
_LIKE_A_MOVE = re.compile("(?<![a-z])(?:[a-z][0-9]|c?cw(?![a-z]))")
# Headers that only describe a game, and so may stand under the line that names it.
_CAPTIONS = ("title", "date", "event", "site", "place", "round", "note", "notes", "comment")


def from_text(text: str, game: Game | None = None) -> Record:
    """Read a text record. If `game` is given, the text needn't name it."""
    game, game_line = _find_the_game(text, game)
    headers = Headers(game)
    # Only its place tells a title from a mistyped move: a title stands above a header.
    last_header = _last_header_above_the_moves(headers, text, game_line)
    moves: list[Move] = []
    line_of_each_move: list[int] = []
    for line in lines_of(text):
        with _reading(headers, line):
            if line.is_tag:
                _read_tag(headers, line)
            elif line.number < game_line:
                _read_above_the_game(headers, line)
            elif _is_header(headers, line):
                _read_header(headers, line, game_line)
            elif line.number < last_header and _is_prose(game, line):
                _skip(headers, line)
            else:
                more_moves = _read_moves(headers, line, room=MAX_MOVES - len(moves))
                moves += more_moves
                line_of_each_move += [line.number] * len(more_moves)
                headers.after_moves = bool(moves)
    return headers.record(moves, line_of_each_move)


def read_titles(headers: Headers, text: str) -> None:
    """Read the lines above a JSON record."""
    for line in lines_of(text):
        with _reading(headers, line):
            if line.is_tag:
                _read_tag(headers, line)
            else:
                _read_above_the_game(headers, line)
    headers.line = None


@contextmanager
def _reading(headers: Headers, line: Line) -> Iterator[None]:
    """Give this line as the place of any error."""
    headers.line = line.number
    try:
        yield
    except (BadInput, InvalidOption, MalformedMove) as error:
        raise BadInput(str(error), line.number) from None


# Finding the parts of a record


def names_a_game(text: str) -> bool:
    """Say whether the text has a header, not a tag, that names one of the games."""
    lines = (line for line in lines_of(text) if not line.is_tag)
    return any(_names_the_game(line) and is_game(line.value) for line in lines)


def _names_the_game(line: Line) -> bool:
    return squashed(line.name) == "game"


def _find_the_game(text: str, given: Game | None) -> tuple[Game, int]:
    """Return the game, and the number of the line that names it, or 0 if none does."""
    line = _game_line(text)
    if line:
        try:
            return read_game(line.value, given), line.number
        except (BadInput, InvalidOption) as error:
            raise BadInput(str(error), line.number) from None
    if given is None:
        advice = "start with one such as 'game: tic-tac-turn', or give `replay` its --game"
        raise BadInput(f"no line names the game: {advice}", 1)
    return given, 0


def _game_line(text: str) -> Line | None:
    """Return the first `game:` header, or else the first tag that names one of the games."""
    first_tag = None
    for line in filter(_names_the_game, islice(lines_of(text), _MOST_LINES_AHEAD)):
        if not line.is_tag:
            return line
        if first_tag is None and is_game(line.value):
            first_tag = line
    return first_tag


def _last_header_above_the_moves(headers: Headers, text: str, game_line: int) -> int:
    """Return the number of the last line with a header or a tag, before the first move."""
    last_header = game_line
    for line in islice(lines_of(text), _MOST_LINES_AHEAD):
        if line.number < game_line:
            continue
        if line.is_tag or _is_header(headers, line):
            last_header = line.number
        elif _words(headers.game, line, 1) and not _is_prose(headers.game, line):
            break
    return last_header


def _is_header(headers: Headers, line: Line) -> bool:
    """Say whether a line has the form `NAME: VALUE` or `NAME=VALUE`, and isn't moves."""
    if not line.name or line.name == "moves":
        return False
    may_be_a_shot = line.sign == "=" and headers.game.notation.one_a_line  # `miss travel=90`
    if not may_be_a_shot or _names_the_game(line) or line.name in _CAPTIONS:
        return True
    return bool(
        headers.name_of(line.name, line.value) or lookalikes.misspelt(headers.game, line.name)
    )


def _is_prose(game: Game, line: Line) -> bool:
    """Say whether a line holds no move, nor anything that looks like a mistyped one."""
    if line.name or _LIKE_A_MOVE.search(line.text):
        return False
    words = _words(game, line, MAX_MOVES)
    return not all(is_word(word) or _is_move(game, word) for word in words)


# Reading titles and headers


def _read_tag(headers: Headers, tag: Line) -> None:
    """Read a tag as the header of that name. One that is no setting is skipped, wherever it is."""
    if _names_the_game(tag) and is_game(tag.value):
        if headers.after_moves:
            raise BadInput("a game is named after the first move: a record holds one game")
        read_game(tag.value, headers.game)  # raises if it is another game
        return
    # A tournament numbers its tables, as in [Board "3"].
    is_table_number = tag.name == "board" and re.fullmatch("[0-9]{1,4}", tag.value)
    if not is_table_number and _read_settings(headers, tag):
        return
    is_numbered = tag.name[-1].isdigit()  # such as [Player1 "Black"]
    if not is_numbered and lookalikes.is_setting(headers.game, tag.name, tag.value):
        raise headers.no_setting(tag.name)
    headers.skip(f"line {tag.number}", tag.typed, tag.value)


def _read_above_the_game(headers: Headers, line: Line) -> None:
    """Skip a line as a title, unless it holds a setting or moves, which mustn't be lost."""
    if _read_settings(headers, line):
        return
    if _is_mostly_moves(headers.game, line.listed):
        raise BadInput("a move comes before the game is named")
    if line.sign == "=":
        raise headers.no_setting(line.name)
    if line.name and line.name != "moves":
        headers.refuse_lookalike(line.name, line.value)
    _skip(headers, line)


def _read_header(headers: Headers, line: Line, game_line: int) -> None:
    """Read the game's header, or one below it. There an unknown header is an error."""
    if _names_the_game(line):
        if line.number != game_line:
            raise BadInput("a second 'game:' line: a record holds one game")
    elif line.name in _CAPTIONS:
        _skip(headers, line)
    elif not _read_settings(headers, line):
        if name := headers.known(line.name):
            example = "2-1" if name == "score" else "player 1 wins"
            raise BadInput(f"{quoted(line.value)} is no {name}: write one such as '{example}'")
        headers.refuse_lookalike(line.name, line.value)
        raise headers.no_setting(line.name)


def _read_settings(headers: Headers, line: Line) -> bool:
    """Read `players: 3` or `players=3 ending=never`. Return False if the line sets nothing."""
    if line.name == "options":
        for word in _pairs(line.value):
            if not (pair := _PAIR.fullmatch(word)):
                raise BadInput(f"{quoted(word)} is no option: write each as NAME=VALUE")
            headers.read_option(pair[1], pair[2])
        return True
    if line.sign == "=" and "=" in line.value and headers.known(line.name):
        for word in _pairs(line.text):
            if not ((pair := _PAIR.fullmatch(word)) and headers.read(pair[1], pair[2])):
                raise headers.no_setting(word)
        return True
    return bool(line.name) and headers.read(line.name, line.value)


def _pairs(text: str) -> list[str]:
    return re.sub(" ?= ?", "=", text).split()


def _skip(headers: Headers, line: Line) -> None:
    headers.skip(f"line {line.number}", line.typed, line.text)


# Reading moves


def _read_moves(headers: Headers, line: Line, room: int) -> list[Move]:
    """Return the moves of a line, of which there may be `room`, and read any result after them."""
    words = _words(headers.game, line, room)
    if len(words) > room:
        raise BadInput(f"there are more moves than the limit of {MAX_MOVES:,}")
    try:
        moves = [word if is_word(word) else headers.game.notation.read(word) for word in words]
    except MalformedMove:
        lookalikes.refuse_bare_board(line.text)
        raise
    if result := _FINAL_RESULT.search(line.listed):
        headers.read("result", result[0])
    return moves


def _words(game: Game, line: Line, most: int) -> list[str]:
    """Return the text of each move in a line. Any after the first `most` are left in one piece."""
    text = _FINAL_RESULT.sub("", line.listed)
    if not game.notation.one_a_line:
        return _MOVE_NUMBER.sub(" ", text).split(maxsplit=most)
    number = _MOVE_NUMBER.match(text)
    shot = text[number.end() if number else 0 :].strip()
    return [standard_shot(shot)] if shot else []


def _is_mostly_moves(game: Game, text: str) -> bool:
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
