"""All that a file holds beside its moves, read alike from text and JSON. [notation.record]"""

import re
from collections.abc import Sequence
from typing import Any

from tictacspec.games import GAMES, game_named
from tictacspec.games.core import Game, Move, Option, Value
from tictacspec.games.errors import quoted
from tictacspec.games.from_position import InvalidPosition
from tictacspec.records import lookalikes, synonyms
from tictacspec.records.decode import BadInput
from tictacspec.records.record import Record, Skipped
from tictacspec.records.results import read_counts, read_result
from tictacspec.records.session import MisplacedWord, Session, is_word
from tictacspec.records.spelling import clipped, squashed

MAX_SKIPPED = 1_000

_START = ("board", "to_move", "hand", "starter", "rotations", "last_rotation")
_RESULT = ("result", "status", "winner", "score")
_GAME_NAMES = {squashed(name): name for name in GAMES}


def is_game(text: str) -> bool:
    return squashed(text) in _GAME_NAMES


def read_game(text: str, expected: Game | None = None) -> Game:
    """Return the game that the text names, which must be the expected one if there is one."""
    game = game_named(_GAME_NAMES.get(squashed(text), text))
    if expected and game is not expected:
        raise BadInput(f"the game is given twice, as {expected.name} and as {game.name}")
    return game


class Headers:
    """Gathers options, a start and a result. Names and values are `plain` text."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.line: int | None = None  # the line being read, unless it is JSON
        self.after_moves = False
        self._options: dict[str, Value] = {}
        self._start: dict[str, Any] = {}
        self._result: dict[str, Any] = {}
        self._start_or_result: dict[str, Any] = {}  # which, depends on whether a board comes
        self._start_line: int | None = None
        self._skipped: list[Skipped] = []
        self._mentions: list[tuple[int | None, str, Value]] = []
        self._names = {squashed(name): name for name in (*game.options, *_START, *_RESULT)}
        self._names["outcome"] = "result"

    def known(self, name: str) -> str | None:
        return self._names.get(re.sub("^(?:numberof|num)", "", squashed(name)))

    def name_of(self, typed_name: str, value: str) -> str | None:
        """Return the option, or the key of a position or a result, that a header is for."""
        return self.known(typed_name) or self._option_titled(typed_name, value)

    def read(self, typed_name: str, value: str) -> bool:
        """Take in a header. Return False if it is no setting, or a result that can't be checked."""
        name = self.name_of(typed_name, value)
        if name is None:
            return False
        if name in _RESULT:
            return self._read_result(name, value)
        if self.after_moves:
            raise BadInput(f"{name} is set after the first move: put it above the moves")
        if name in _START:
            if name == "board" or not self._start:
                self._start_line = self.line
            _set(self._start, name, _start_value(self.game, name, value))
        else:
            _set(self._options, name, _option_value(self.game, self.game.options[name], value))
        return True

    def _option_titled(self, title: str, value: str) -> str | None:
        """Return the option that has this title on the play page, if it also has this value."""
        for option in self.game.options.values():
            is_titled = squashed(option.title.lower()) == squashed(title)
            if is_titled and synonyms.read_choice(self.game, option, value):
                return option.name
        return None

    def read_option(self, name: str, value: str) -> None:
        if self.known(name) not in self.game.options:
            self.game.option(name)  # raises, with the choices
        self.read(name, value)

    def _read_result(self, name: str, value: str) -> bool:
        stated = read_result(self.game, name, value) or {}
        for key, claim in stated.items():
            may_be_start = name == key and (key == "score" or claim == "playing")
            is_open = may_be_start and not self.after_moves
            _set(self._start_or_result if is_open else self._result, key, claim)
        return bool(stated)

    def refuse_lookalike(self, name: str, value: str) -> None:
        if meant := lookalikes.misspelt(self.game, name):
            raise BadInput(f"{quoted(name)} is no setting; did you mean {meant!r}?")
        if not self.known(name) and lookalikes.is_setting(self.game, name, value):
            raise self.no_setting(name)

    def no_setting(self, name: str) -> BadInput:
        names = ", ".join([*self.game.options, "board"])
        return BadInput(f"{quoted(name)} is no setting of {self.game.name}, which has {names}")

    def skip(self, place: str, text: str, title: str = "") -> None:
        """Note what is left out. Any option that its `title` mentions must be in force."""
        if len(self._skipped) == MAX_SKIPPED:
            raise BadInput(f"more than the limit of {MAX_SKIPPED:,} lines or keys would be skipped")
        lookalikes.refuse_bare_board(title)
        self._skipped.append(Skipped(place, clipped(text)))
        found = dict.fromkeys(lookalikes.mentions(self.game, title))
        self._mentions += [(self.line, name, value) for name, value in found]

    def record(self, moves: Sequence[Move], lines: Sequence[int] = ()) -> Record:
        """Check all that was read, and return the record. `lines` has each move's line, if any."""
        in_force = self.game.with_defaults(self._options)
        for line, name, value in self._mentions:
            if value != in_force[name]:
                raise BadInput(f"this looks like a setting: write '{name}: {value}'", line)
        if self._start and "board" not in self._start:
            cause = f"{next(iter(self._start))} is part of a position, which needs a board"
            raise BadInput(cause, self._start_line)
        for key, value in self._start_or_result.items():
            is_start = self._start and (moves or key == "score")
            _set(self._start if is_start else self._result, key, value)
        start, result, skipped = self._start or None, self._result or None, tuple(self._skipped)
        record = Record(self.game, self._options, tuple(moves), start, result, skipped)
        try:
            opening = record.opening()
        except InvalidPosition as error:
            raise BadInput(str(error), self._start_line) from None
        if any(map(is_word, moves)):
            _check_words(Session(self.game, opening), moves, lines)
        return record


def _check_words(session: Session, moves: Sequence[Move], lines: Sequence[int]) -> None:
    for index, move in enumerate(moves):
        try:
            session.play(move)
        except MisplacedWord as error:
            raise BadInput(f"move {index + 1}: {error}", lines[index] if lines else None) from None


def _option_value(game: Game, option: Option, text: str) -> Value:
    if (choice := synonyms.read_choice(game, option, text)) is not None:
        return choice
    # This raises the option's own error, which lists the choices.
    return option.check(int(text) if re.fullmatch("[0-9]{1,9}", text) else text)


def _start_value(game: Game, name: str, text: str) -> object:
    """Read one key of a position. What is unreadable is left as text, for the game to refuse."""
    if name == "board":
        return synonyms.standard_board(text)
    if name == "hand":
        return read_counts(text) or text
    is_player = name in ("to_move", "starter")
    number = synonyms.read_player(game, text) if is_player else synonyms.read_number(text)
    return text if number is None else number


def _set(settings: dict[str, Any], name: str, value: object) -> None:
    if settings.setdefault(name, value) != value:
        raise BadInput(f"{name} is set twice, to {quoted(settings[name])} and {quoted(value)}")
