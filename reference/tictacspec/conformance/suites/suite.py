"""All that the kit knows about one game. The rest of the kit works from this alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from attrs import field, frozen

from tictacspec.conformance.suites.checks import Check
from tictacspec.conformance.suites.family import Family, Scripts
from tictacspec.conformance.suites.generated import Style
from tictacspec.conformance.suites.playout import Playout, Script
from tictacspec.games.core import Game, Move, Settings, Step
from tictacspec.games.places import Grid, Places
from tictacspec.records import spec_text

# For a rotation, where the peg from each hole goes: to one hole, or wrongly to none or several.
Sends = Mapping[str, Mapping[str, Sequence[str]]]


@frozen
class Altered(Step):
    """A step that an altered game plays otherwise than the rules."""

    @classmethod
    def of(cls, step: Step, **changes: object) -> "Altered":
        parts = {"position": step.position, "last_board": step.last_board} | changes
        return cls(rules=step.rules, **parts)  # type: ignore[arg-type]


@frozen
class Number:
    """A number in the rules, which an engine may have wrong."""

    kind: str
    what: str
    rule: str
    right: int
    candidates: range
    alter: Callable[[Game, int], Game]
    probe: Callable[[Playout, int], None]  # a game that tells this value from those near it
    remark: Callable[[int, Settings], str] = lambda *_: ""


@frozen
class LineGroup:
    about: str  # as in "5 of the 8 lines that ..."
    rule: str
    lines: tuple[Places, ...]


@frozen(slots=False, eq=False)
class Suite:
    game: Game
    families: Sequence[Family]
    checks: Sequence[Check]
    style: Style
    # Games that play on until hidden state would show. Words such as `undo` are put among them.
    walks: Sequence[Script]
    # Games that reach one position in several ways, to compare their keys.
    transpositions: Callable[[int], Scripts]
    line_groups: Sequence[LineGroup]
    lines_rule: str  # the one that a false line breaks
    # The game with another table of lines, and other rotations.
    alter: Callable[[Game, Grid, Sends], Game]
    # For each ruling, scripts that tell its readings apart; in the order to detect them.
    probes: Mapping[str, Callable[[int], Scripts]] = field(factory=dict)
    # A game that shows hidden state from its start. It is played after each kind of ending.
    audit: Script | None = None
    # Moves to try and take back, given the move that is to follow.
    detours: Callable[[Playout, int], Iterable[Move]] = lambda *_: ()
    simpler: Callable[[Playout], Iterable[list[Move]]] = lambda _: ()
    # When every rule on the right is named, the one on the left says it better.
    summaries: Mapping[str, set[str]] = field(factory=dict)
    numbers: Sequence[Number] = ()
    rotations: Sequence[str] = ()
    rotation_rule: str = ""  # the one that a wrong rotation breaks
    idle_move: Move = None  # one that leaves the board as it is
    # Facts about a step that a faulty engine's wins may depend on, each with its opposite.
    circumstances: Callable[[Playout, int], Iterable[tuple[str, str, bool]]] = lambda *_: ()

    @cached_property
    def checks_of(self) -> dict[str, list[Check]]:
        """The game's rules in the spec's order, each with its checks."""
        found = {it: [c for c in self.checks if c.rule == it] for it in spec_text.rules()}
        return {rule: checks for rule, checks in found.items() if checks}

    @cached_property
    def rules(self) -> list[str]:
        return [rule for rule in self.checks_of if not rule.startswith("protocol.")]

    @cached_property
    def line_rules(self) -> tuple[str, ...]:
        """Those that `judge` tests."""
        ruled = {rule for family in self.families for rule in family.for_judge}
        return tuple(rule for rule in self.rules if rule in ruled)
