"""The options of tictactactic, and the record of a shot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from attrs import field, frozen

from tictacspec.games.core import option, options_of
from tictacspec.games.errors import MalformedMove, quoted
from tictacspec.games.tactic.grid import INDENTS

FAIR_TRAVEL = 270
MAX_TRAVEL = 36_000

LANDINGS = {**INDENTS, "miss": 0, "off": 0}
TARGETS = {**INDENTS, "out": 0}


@frozen
class Options:
    first: int = option(
        "Who shoots first", "tactic.setup.first", {1: "Black", 2: "White"}, is_ruling=False
    )
    halfway: str = option(
        "Exactly half way", "tactic.foul.halfway", {"more-than": "Foul", "at-least": "Fair"}
    )
    foul_displacement: str = option(
        "Balls moved by a foul",
        "tactic.foul.displacement",
        {"stands": "Stay", "restored": "Go back"},
    )
    both_rows: str = option(
        "Rows of both colours", "tactic.row.both", {"shooter": "Shooter wins", "replay": "Replay"}
    )
    extra_rows: str = option(
        "Three rows or more", "tactic.row.extra", {"two": "Two balls", "per-row": "A ball a row"}
    )
    next_starter: str = option(
        "Who starts the next round",
        "tactic.round.next-starter",
        {"alternate": "Alternate", "loser": "Loser", "winner": "Winner", "same": "Same player"},
    )
    full_board: str = option(
        "A full board with balls in hand",
        "tactic.round.full-early",
        {"replay": "Replay", "play-on": "Play on"},
    )
    replay_starter: str = option(
        "Who starts a replay",
        "tactic.round.replay",
        {"same": "Same player", "other": "Other player"},
    )


OPTIONS = options_of(Options)


def _pairs(displaced: Mapping[str, str] | Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    pairs = displaced.items() if isinstance(displaced, Mapping) else displaced
    try:
        return tuple((source, target) for source, target in pairs)
    except (TypeError, ValueError):
        raise _malformed("displaced is a mapping or pairs of places", displaced) from None


@frozen(repr=False)
class Shot:
    """What was seen once every ball had stopped. The defaults describe a fair shot.

    Attributes:
        lands: An indent from `a1` to `c3`, `miss` or `off`.
        direction: `cw` or `ccw`.
        travel: Whole degrees that the ball went round, from 0 to 36,000.
        deflected_at: Degrees travelled when it first hit the deflector, if it did.
        displaced: For each ball knocked from its indent, that indent and another one or `out`.
            Give a mapping or pairs; it is kept as pairs.

    Raises:
        MalformedMove: A part is out of range.
    """

    lands: str
    direction: str = field(default="cw", kw_only=True)
    travel: int = field(default=FAIR_TRAVEL, kw_only=True)
    deflected_at: int | None = field(default=None, kw_only=True)
    displaced: tuple[tuple[str, str], ...] = field(default=(), kw_only=True, converter=_pairs)

    def __attrs_post_init__(self) -> None:
        if not _among(self.lands, LANDINGS):
            raise _malformed(
                "a shot lands in an indent from a1 to c3, or is miss or off", self.lands
            )
        if self.direction not in ("cw", "ccw"):
            raise _malformed("the direction is cw or ccw", self.direction)
        if not _degrees(self.travel, MAX_TRAVEL):
            raise _malformed(f"travel is whole degrees from 0 to {MAX_TRAVEL}", self.travel)
        if self.deflected_at is not None and not _degrees(self.deflected_at, self.travel):
            limit = f"the deflector is hit at whole degrees from 0 to the travel, {self.travel}"
            raise _malformed(limit, self.deflected_at)
        sources = 0
        for source, target in self.displaced:
            if not _among(source, INDENTS):
                raise _malformed("a ball is displaced from an indent from a1 to c3", source)
            if not _among(target, TARGETS) or target == source:
                raise _malformed(f"the ball in {source} goes to another indent or out", target)
            if sources & INDENTS[source]:
                raise MalformedMove("a shot displaces the ball of an indent only once")
            sources |= INDENTS[source]

    def __str__(self) -> str:
        parts = [self.lands]
        if self.direction != "cw":
            parts.append(self.direction)
        if self.travel != FAIR_TRAVEL:
            parts.append(f"travel={self.travel}")
        if self.deflected_at is not None:
            parts.append(f"deflected={self.deflected_at}")
        return " ".join(parts + [f"{source}>{target}" for source, target in self.displaced])

    def __repr__(self) -> str:
        return f"<Shot {self}>"


def _among(name: object, names: Mapping[str, int]) -> bool:
    return isinstance(name, str) and name in names


def _degrees(value: object, most: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and 0 <= value <= most


def _malformed(expected: str, found: object) -> MalformedMove:
    return MalformedMove(f"{expected}, not {quoted(found)}")


PLAIN_SHOTS = {lands: Shot(lands) for lands in LANDINGS}
