"""What every game offers, so that no code above this package asks which game it has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, Self

from attrs import field, fields, frozen

from tictacspec.games.errors import InvalidOption, MalformedMove, Refusal, one_of, quoted
from tictacspec.games.frozen import fast_constructor
from tictacspec.games.shape import Shape

Value = int | str
Settings = Mapping[str, Value]
Move = Any  # text or a Shot: only its own game looks inside


@frozen(repr=False, eq=False)
class Outcome:
    """How a game ended. Two outcomes are equal if their winner, reason and lines are.

    Attributes:
        winner: The winner's number, or None for a draw.
        reason: `line`, `simultaneous`, `24-rotations`, `last-peg`, `five-balls` or `full-board`.
    """

    winner: int | None
    reason: str
    _shape: Shape
    _pieces: tuple[int, ...]

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The winner's lines on the last board, or in a draw everyone's, as names of places."""
        owners = [self._pieces[self.winner - 1]] if self.winner else self._pieces
        return tuple(self._shape.names(line) for own in owners for line in self._shape.held(own))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Outcome):
            return NotImplemented
        return (self.winner, self.reason, self.lines) == (other.winner, other.reason, other.lines)

    def __hash__(self) -> int:
        return hash((self.winner, self.reason))

    def __str__(self) -> str:
        result = f"player {self.winner} wins" if self.winner else "drawn"
        return f"{result} ({'; '.join([self.reason, *map(' '.join, self.lines)])})"

    def __repr__(self) -> str:
        return f"Outcome(winner={self.winner}, reason={self.reason!r}, lines={self.lines})"


class Position(Protocol):
    """An immutable, hashable moment of any of the four games. `print` draws it.

    Two positions are equal if they have the same options, show the same, and agree in all that
    their readings use later: a ban on a take-back, a count of rotations, a round's starter.
    """

    @property
    def game(self) -> str:
        """The game's name."""

    @property
    def board(self) -> str:
        """A character a place, `.` or a player's digit, in the protocol's order."""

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

    def legal_moves(self) -> Sequence[Any]:
        """Every legal move. In tictactactic, the plain shots: those that displace nothing."""

    def play(self, move: Any) -> Self:
        """The position after a move, which is text or, in tictactactic, also a `Shot`.

        Raises:
            MalformedMove: It is no move of this game.
            IllegalMove: The rules refuse it here.
        """


@frozen
class Step:
    """A move's result, with the reasons for it.

    Attributes:
        position: The position after the move; the same one if it was refused.
        rules: The ids of the rules that decided it, in the order of play.
        refusals: Every ground for refusing the move; empty if it was played.
        last_board: In tictactactic, the board that was judged, if this shot ended a round.
    """

    position: Position
    rules: tuple[str, ...]
    refusals: tuple[Refusal, ...] = ()
    last_board: str | None = None


new_step = fast_constructor(Step)


@frozen
class Option:
    """A set-up option or a ruling with several readings. The first value is the default."""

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
    """A game's moves as text and as JSON data. The readers raise `MalformedMove`."""

    read: Callable[[str], Move]
    from_data: Callable[[object], Move]
    to_data: Callable[[Move], object]
    one_a_line: bool = False  # as a move may hold spaces

    @classmethod
    def of_names(cls, read: Callable[[str], str]) -> Notation:
        """For a game in which a move is one word, the same in text and in data."""

        def from_data(data: object) -> str:
            move = read(data if isinstance(data, str) else quoted(data))
            if move != data:
                raise MalformedMove(f"{quoted(data)} is no move: write {move!r}")
            return move

        return cls(read, from_data, str)


@frozen(eq=False)
class Game:
    name: str
    shape: Shape
    opening: Callable[..., Position]
    opening_rules: tuple[str, ...]
    notation: Notation
    explain: Callable[[Any, Any], Step]
    # The position that a `starting.Start` describes, given the opening under the same options.
    resume: Callable[[Any, Any], Position]
    # The observation keys beyond those that every game has.
    keys: frozenset[str]
    # The well-formed moves; where they are too many to list, the plainest.
    moves: tuple[Move, ...]
    options: Mapping[str, Option] = field(factory=dict)
    # The keys that mean nothing once the game is over, and are then not compared.
    void_at_end: frozenset[str] = frozenset({"to_move"})
    # What a position holds that no observation shows.
    hidden_keys: tuple[str, ...] = ()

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


def option(title: str, rule: str, labels: Mapping[Any, str], *, is_ruling: bool = True) -> Any:
    """A field of a game's `Options` that players choose. `labels` has the default first."""
    parts = (rule, title, tuple(labels), tuple(labels.values()), is_ruling)
    return field(default=next(iter(labels)), metadata={Option: parts})


def options_of(cls: type[Any]) -> dict[str, Option]:
    chosen = [each for each in fields(cls) if Option in each.metadata]
    return {each.name: Option(each.name, *each.metadata[Option]) for each in chosen}


def caption(position: Position) -> str:
    """One line on where the game stands."""
    state = str(position.outcome or f"player {position.to_move} to move")
    return f"{state}; score {dashed(position.score)}" if position.score else state


def dashed(counts: Iterable[int]) -> str:
    return "-".join(map(str, counts))
