"""The things that tictactactic is played with: its grid, its options, a shot and its state.

`rules.py` says what a shot does.
An id in brackets marks the code that states that rule of the spec.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from attrs import field, frozen
from attrs.validators import ge

from tictacspec.games.core import Outcome, Value, caption, dashed, option, options_of, summary
from tictacspec.games.errors import MalformedMove, quoted
from tictacspec.games.places import FLAT, Grid, Places, lines_along, square

# The grid

INDENTS = square(FLAT, side=3)
INDENT_NAMED = {indent.name: indent for indent in INDENTS}

ROWS = (
    *lines_along(INDENTS, column=+1),
    *lines_along(INDENTS, row=+1),
    *lines_along(INDENTS, row=+1, column=+1),
    *lines_along(INDENTS, row=+1, column=-1),
)
"""The rows are the three across, the three down and the two diagonals. [tactic.row.eight]"""

GRID = Grid(INDENTS, lines=ROWS)


# The options


@frozen
class Options:
    """The players agree on these before the game. The first value of each is its default.

    Most are rulings: they settle a question that the rulebook leaves open. Each accepted answer
    to such a question is called a reading.
    """

    first: Literal[1, 2] = option(
        "Who shoots first", "tactic.setup.first", {1: "Black", 2: "White"}, is_ruling=False
    )
    halfway: Literal["more-than", "at-least"] = option(
        "Exactly half way", "tactic.foul.halfway", {"more-than": "Foul", "at-least": "Fair"}
    )
    foul_displacement: Literal["stands", "restored"] = option(
        "Balls moved by a foul",
        "tactic.foul.displacement",
        {"stands": "Stay", "restored": "Go back"},
    )
    both_rows: Literal["shooter", "replay"] = option(
        "Rows of both colours", "tactic.row.both", {"shooter": "Shooter wins", "replay": "Replay"}
    )
    extra_rows: Literal["two", "per-row"] = option(
        "Three rows or more", "tactic.row.extra", {"two": "Two balls", "per-row": "A ball a row"}
    )
    next_starter: Literal["alternate", "loser", "winner", "same"] = option(
        "Who starts the next round",
        "tactic.round.next-starter",
        {"alternate": "Alternate", "loser": "Loser", "winner": "Winner", "same": "Same player"},
    )
    full_board: Literal["replay", "play-on"] = option(
        "A full board with balls in hand",
        "tactic.round.full-early",
        {"replay": "Replay", "play-on": "Play on"},
    )
    replay_starter: Literal["same", "other"] = option(
        "Who starts a replay",
        "tactic.round.replay",
        {"same": "Same player", "other": "Other player"},
    )
    final_score: Literal["actual", "five"] = option(
        "A score past five", "tactic.game.past-five", {"actual": "Counts", "five": "Stops at five"}
    )


OPTIONS = options_of(Options)


# A shot

Direction = Literal["cw", "ccw"]
"""The ball may be sent either way round. No rule reads its direction. [tactic.shot.direction]"""

Deflection = int | None
"""This is how far a ball went before it hit a deflector, if it did. [tactic.deflector.optional]"""

LANDINGS = (*GRID.names, "miss", "off")  # `miss` is elsewhere in the dish, and `off` outside it
TARGETS = (*GRID.names, "out")  # where a displaced ball can end up
DEFAULT_TRAVEL = 270
MAX_TRAVEL = 36_000  # a limit of the notation, not of the game


def _as_pairs(
    displaced: Mapping[str, str] | Iterable[tuple[str, str]],
) -> tuple[tuple[str, str], ...]:
    if isinstance(displaced, Mapping):
        return tuple(displaced.items())
    if isinstance(displaced, Iterable):
        pairs = list(displaced)
        if all(isinstance(pair, Sequence) and len(pair) == 2 for pair in pairs):
            return tuple([(source, target) for source, target in pairs])
    raise _malformed("displaced is a mapping or pairs of places", displaced)


@frozen(repr=False)
class Shot:
    """A shot records what was seen once every ball had stopped.

    By default it goes far enough round, hits no deflector and displaces nothing.

    Attributes:
        lands: An indent from `a1` to `c3`, `miss` or `off`.
        direction: `cw` or `ccw`.
        travel: Whole degrees that the ball went round, from 0 to 36,000.
        deflected_at: Degrees travelled when it first hit a deflector, if it did.
        displaced: For each ball knocked from its indent, that indent and another one or `out`.
            Give a mapping or pairs; it is kept as pairs.

    Raises:
        MalformedMove: A part is out of range.
    """

    lands: str
    direction: Direction = field(default="cw", kw_only=True)
    travel: int = field(default=DEFAULT_TRAVEL, kw_only=True)
    deflected_at: Deflection = field(default=None, kw_only=True)
    displaced: tuple[tuple[str, str], ...] = field(default=(), kw_only=True, converter=_as_pairs)

    def __attrs_post_init__(self) -> None:
        if self.lands not in LANDINGS:
            expected = "a shot lands in an indent from a1 to c3, or is miss or off"
            raise _malformed(expected, self.lands)
        if self.direction not in ("cw", "ccw"):
            raise _malformed("the direction is cw or ccw", self.direction)
        if not _is_degrees(self.travel, MAX_TRAVEL):
            raise _malformed(f"travel is whole degrees from 0 to {MAX_TRAVEL}", self.travel)
        if self.deflected_at is not None and not _is_degrees(self.deflected_at, self.travel):
            expected = f"the deflector is hit at whole degrees from 0 to the travel, {self.travel}"
            raise _malformed(expected, self.deflected_at)
        sources = []
        for source, target in self.displaced:
            if source not in GRID.names:
                raise _malformed("a ball is displaced from an indent from a1 to c3", source)
            if target not in TARGETS or target == source:
                raise _malformed(f"the ball in {source} goes to another indent or out", target)
            if source in sources:
                raise MalformedMove("a shot displaces the ball of an indent only once")
            sources.append(source)

    def to_dict(self) -> dict[str, Any]:
        """Return the shot as the protocol writes it. `Shot(**dictionary)` is the way back."""
        return {
            "direction": self.direction,
            "travel": self.travel,
            "deflected_at": self.deflected_at,
            "lands": self.lands,
            "displaced": dict(self.displaced),
        }

    def __str__(self) -> str:
        """Write the shot as text, leaving out the parts that have their defaults."""
        parts = [self.lands]
        if self.direction != "cw":
            parts.append(self.direction)
        if self.travel != DEFAULT_TRAVEL:
            parts.append(f"travel={self.travel}")
        if self.deflected_at is not None:
            parts.append(f"deflected={self.deflected_at}")
        return " ".join(parts + [f"{source}>{target}" for source, target in self.displaced])

    def __repr__(self) -> str:
        return f"<Shot {self}>"


def _is_degrees(value: object, most: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and 0 <= value <= most


def _malformed(expected: str, found: object) -> MalformedMove:
    return MalformedMove(f"{expected}, not {quoted(found)}")


# A plain shot names where it lands, and leaves every other part at its default.
PLAIN_SHOTS = {lands: Shot(lands) for lands in LANDINGS}


# The state of a game

BLACK, WHITE = 1, 2


def opponent(player: int) -> int:
    return WHITE if player == BLACK else BLACK


@frozen
class Player:
    """In a round, each of a player's balls is on the board, in their hand, or out of play."""

    balls: Places
    hand: int = field(validator=ge(0))
    out: int = field(validator=ge(0))


@frozen
class Round:
    """This is the state of one round.

    It holds no deflector, as the shooter places theirs anew for each shot. [tactic.deflector.anew]
    """

    black: Player
    white: Player
    starter: int  # who began this round, or this replay of it
    shooter: int

    def player(self, number: int) -> Player:
        return self.black if number == BLACK else self.white

    @property
    def occupied(self) -> Places:
        return self.black.balls | self.white.balls

    @property
    def board(self) -> str:
        return GRID.board([self.black.balls, self.white.balls])


Score = tuple[int, int]  # the balls that Black has won, and those that White has


@frozen(repr=False)
class State:
    """This is all that matters about a game at one moment."""

    agreed: Options
    round: Round
    score: Score
    outcome: Outcome | None  # None while the game goes on

    # The rest is what the positions of all four games show.

    @property
    def options(self) -> dict[str, Value]:
        return {name: getattr(self.agreed, name) for name in OPTIONS}

    @property
    def game(self) -> str:
        return "tictactactic"

    @property
    def board(self) -> str:
        return self.round.board

    @property
    def to_move(self) -> int:
        return self.round.shooter

    @property
    def hand(self) -> tuple[int, int]:
        return self.round.black.hand, self.round.white.hand

    def owner(self, place: str) -> int | None:
        return GRID.owner([self.round.black.balls, self.round.white.balls], place)

    def __str__(self) -> str:
        return f"{GRID.draw(self.board)}\n{caption(self)}; in hand {dashed(self.hand)}"

    def __repr__(self) -> str:
        return summary(self, GRID)
