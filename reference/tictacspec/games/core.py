"""What every game offers, so that no code above this package asks which game it has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import wrap
from typing import Any, Protocol, Self, TypeVar

from attrs import field, fields, frozen

from tictacspec.games.errors import InvalidOption, MalformedMove, Refusal, one_of, quoted
from tictacspec.games.places import Grid

Value = int | str
Settings = Mapping[str, Value]
Move = Any  # text or a Shot: only its own game looks inside
Reading = TypeVar("Reading", bound=Value)


@frozen
class Outcome:
    """An outcome says how a game ended.

    Attributes:
        winner: The winner's number, or None for a draw.
        reason: `line`, `simultaneous`, `24-rotations`, `last-peg`, `five-balls` or `full-board`.
        lines: The winner's lines on the last board, or in a draw everyone's, as names of places.
    """

    winner: int | None
    reason: str
    lines: tuple[tuple[str, ...], ...] = ()

    def __str__(self) -> str:
        result = f"player {self.winner} wins" if self.winner else "drawn"
        return f"{result} ({'; '.join([self.reason, *map(' '.join, self.lines)])})"


class Position(Protocol):
    """A position is one moment of a game. It is immutable and hashable, and `print` draws it.

    Two positions that show the same can still differ, as in a ban on a take-back. The spec's page
    on positions says exactly what `==` compares.
    """

    @property
    def game(self) -> str:
        """The game's name."""

    @property
    def options(self) -> dict[str, Value]:
        """A value for every option of the game, as `new_game` and `new_position` take them."""

    @property
    def board(self) -> str:
        """One character for each place, `.` or a player's digit, in the protocol's order."""

    @property
    def to_move(self) -> int:
        """The number of the player to move. It means nothing once the game is over."""

    @property
    def hand(self) -> tuple[int, ...]:
        """How many pegs or balls each player has yet to play."""

    @property
    def score(self) -> tuple[int, ...]:
        """The balls that each player has won; empty in a game that keeps no score."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    def owner(self, place: str) -> int | None:
        """Return the number of the player who has a piece in a place, or None if it is empty.

        Raises:
            ValueError: The game has no place of that name.
        """

    def legal_moves(self) -> Sequence[Any]:
        """List the legal moves.

        tictactactic has too many. It lists `Shot(lands)` for each empty indent, `miss` and `off`.
        """

    def play(self, move: Any) -> Self:
        """Return the position after a move.

        A move is text. In tictactactic it may also be a `Shot`, or a dictionary as in the protocol.

        Raises:
            MalformedMove: It is no move of this game.
            IllegalMove: The rules refuse it here.
        """


@frozen
class Step:
    """A step is the result of a move, with the reasons for it.

    Attributes:
        position: The position after the move; the same one if it was refused.
        rules: The ids of the rules that decided it, in the order of play.
        refusals: Every reason for refusing the move; empty if it was played.
        last_board: In tictactactic, the board that was judged, if this shot ended a round.
    """

    position: Position
    rules: tuple[str, ...]
    refusals: tuple[Refusal, ...] = ()
    last_board: str | None = None


@frozen
class Option:
    """An option is a choice of set-up, or a ruling with readings. The default comes first."""

    name: str
    rule: str
    title: str
    values: tuple[Value, ...]
    labels: tuple[str, ...]  # a few words for each value
    is_ruling: bool

    def check(self, value: object) -> Value:
        for known in self.values:
            if value == known and not isinstance(value, bool):
                return known
        raise InvalidOption(one_of(f"value of {self.name}", value, self.values))


@frozen
class Notation:
    """A notation reads and writes a game's moves. Its readers raise `MalformedMove`."""

    read: Callable[[str], Move]
    from_data: Callable[[object], Move]
    to_data: Callable[[Move], object]
    one_a_line: bool = False  # as a move may hold spaces

    @classmethod
    def of_names(cls, read: Callable[[str], str]) -> Notation:
        """Return the notation of a game whose moves are single words, in text and in JSON."""

        def from_data(data: object) -> str:
            move = read(data if isinstance(data, str) else quoted(data))
            if move != data:
                raise MalformedMove(f"{quoted(data)} is no move: write {move!r}")
            return move

        return cls(read, from_data, str)


@frozen(eq=False)
class Game:
    """This is all that the rest of the package needs to know about one game."""

    name: str
    grid: Grid
    opening: Callable[..., Position]
    opening_rules: tuple[str, ...]
    notation: Notation
    explain: Callable[[Any, Any], Step]
    # The position that a `from_position.Start` describes, given the opening under the same options.
    resume: Callable[[Any, Any], Position]
    # The observation keys beyond those that every game has.
    keys: frozenset[str]
    # The well-formed moves; where they are too many to list, the plainest.
    moves: tuple[Move, ...]
    options: Mapping[str, Option] = field(factory=dict)
    # The keys that mean nothing once the game is over, and are then not compared.
    void_at_end: frozenset[str] = frozenset({"to_move"})
    # What a position holds that no observation shows, and the values that it has for those keys.
    hidden_keys: tuple[str, ...] = ()
    hidden_values: Callable[[Any], dict[str, Value]] = lambda _: {}

    @property
    def rulings(self) -> list[Option]:
        return [option for option in self.options.values() if option.is_ruling]

    def check(self, settings: Mapping[str, object]) -> dict[str, Value]:
        return {name: self.option(name).check(value) for name, value in settings.items()}

    def option(self, name: str) -> Option:
        if name not in self.options:
            raise InvalidOption(one_of(f"option of {self.name}", name, self.options))
        return self.options[name]

    def with_defaults(self, settings: Settings) -> dict[str, Value]:
        return {name: settings.get(name, option.values[0]) for name, option in self.options.items()}

    def start(self, settings: Mapping[str, object]) -> Position:
        return self.opening(**self.with_defaults(self.check(settings)))


def option(
    title: str, rule: str, labels: Mapping[Reading, str], *, is_ruling: bool = True
) -> Reading:
    """Declare a field of a game's `Options` that players choose. `labels` has the default first."""
    parts = (rule, title, tuple(labels), tuple(labels.values()), is_ruling)
    return field(default=next(iter(labels)), metadata={Option: parts})


def options_of(cls: type[Any]) -> dict[str, Option]:
    """Return the options that a class declares with `option`."""
    chosen = [each for each in fields(cls) if Option in each.metadata]
    return {each.name: Option(each.name, *each.metadata[Option]) for each in chosen}


class Printed(Protocol):
    """These are the parts of a position that its caption and its summary show."""

    @property
    def game(self) -> str: ...
    @property
    def board(self) -> str: ...
    @property
    def to_move(self) -> int: ...
    @property
    def score(self) -> tuple[int, ...]: ...
    @property
    def outcome(self) -> Outcome | None: ...


def caption(position: Printed) -> str:
    """Say in one line where the game stands."""
    state = str(position.outcome or f"player {position.to_move} to move")
    return f"{state}; score {dashed(position.score)}" if position.score else state


def summary(position: Printed, grid: Grid) -> str:
    """Write a position in one line, with `/` between rows and a space between levels."""
    rows = wrap(position.board, grid.side)
    levels = ["/".join(rows[at : at + grid.side]) for at in range(0, len(rows), grid.side)]
    return f"<{position.game} {' '.join(levels)}; {caption(position)}>"


def dashed(counts: Iterable[int]) -> str:
    return "-".join(map(str, counts))
