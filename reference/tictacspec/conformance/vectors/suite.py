"""All that the kit knows about one game. The rest of the kit works from this alone."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property

from attrs import field, frozen

from tictacspec.conformance.vectors.checks import (
    ANYTHING,
    Check,
    History,
    Lookalike,
    MismatchKind,
    deciding,
)
from tictacspec.conformance.vectors.family import Case, Family, Scripts
from tictacspec.conformance.vectors.generated import Style
from tictacspec.conformance.vectors.playout import Capabilities, Playout, Script
from tictacspec.conformance.vectors.probes import Probes, probes_of
from tictacspec.games.core import Game, Move, Settings, Step
from tictacspec.games.places import Grid, Places
from tictacspec.records import spec_text

OBSERVATION, KEY = "protocol.observation", "protocol.key"
STANDS_ALONE, JUDGE = "protocol.stands-alone", "protocol.judge"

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
class HouseRule:
    """A common way to play one rule differently, which has no number to it."""

    kind: str
    text: str
    rule: str
    alter: Callable[[Game], Game]
    probes: Sequence[Script]  # games that tell it from the rule, and from near misses


@frozen
class PlayOn:
    """A way to go on from any position until some of its hidden state shows.

    Attributes:
        readings: Those under which that state matters.
    """

    name: str
    script: Script
    readings: Settings = field(factory=dict)


@frozen
class LineGroup:
    about: str  # as in "5 of the 8 lines that ..."
    rule: str
    lines: tuple[Places, ...]


@frozen(slots=False, eq=False)
class Suite:
    game: Game
    rule_prefixes: tuple[str, ...]  # how the ids of its rules start
    families: Sequence[Family]
    checks: Sequence[Check]
    style: Style
    # Games that play on until hidden state would show. Words such as `undo` are put among them.
    walks: Sequence[Script]
    ways_to_play_on: Sequence[PlayOn]
    # Games that reach the same position, or nearly the same, in several ways, to compare keys.
    key_games: Sequence[Callable[[int], Scripts]]
    line_groups: Sequence[LineGroup]
    lines_rule: str  # the one that a false line breaks
    # The game with another table of lines, and other rotations.
    alter: Callable[[Game, Grid, Sends], Game]
    # For a ruling whose examples hold only for one number of players, games that tell its readings
    # apart.
    scripted_probes: Mapping[str, Probes] = field(factory=dict)
    # A game that shows hidden state from its start. It is played after each kind of ending.
    audit: Script | None = None
    # Moves to try and take back, given the move that is to follow.
    detours: Callable[[Playout, int], Iterable[Move]] = lambda *_: ()
    # It thinks in the positions that share a board, but differ in the player to move or a ban.
    think_on_one_board: Callable[[Capabilities], Iterable[Case]] = lambda _: ()
    lookalikes: Sequence[Lookalike] = ()
    # When every rule on the right is broken, the one on the left is the cause.
    special_cases: Mapping[str, set[str]] = field(factory=dict)
    # Where the rule on the right applies, a case doesn't test the one on the left.
    exceptions: Mapping[str, str] = field(factory=dict)
    is_small: bool = False  # it has few enough positions to think in them all
    house_rules: Sequence[HouseRule] = ()
    numbers: Sequence[Number] = ()
    rotations: Sequence[str] = ()
    # The rule that a rotation breaks if it takes the pegs of these holes to the wrong place.
    rotation_rule: Callable[[str, Sequence[str]], str] = lambda *_: ""
    idle_move: Move = None  # one that leaves the board as it is
    # Facts about a step that a faulty engine's wins may depend on, each with its opposite.
    circumstances: Callable[[Playout, int], Iterable[tuple[str, str, bool]]] = lambda *_: ()

    def lookalikes_of(
        self, rule: str, kind: MismatchKind, history: History, was_hand_right: bool
    ) -> tuple[str, ...]:
        """Return the rules whose breach would look just like this breach of `rule`."""
        rules = (
            lookalike.rule
            for lookalike in self.lookalikes
            if rule in lookalike.of and lookalike.kinds & kind
            if not lookalike.earlier or lookalike.earlier in history.earlier_rules
            if not (lookalike.is_about_hand and was_hand_right)
        )
        return tuple(dict.fromkeys(rules))

    def generalised(self, rule: str, broken: Collection[str]) -> str:
        """Return the most general rule above this one whose special cases are all broken."""
        broken = set(broken)
        for general, special_cases in self.special_cases.items():
            if special_cases <= broken:
                broken.add(general)
                rule = general if rule in special_cases else rule
        return rule

    @cached_property
    def probes(self) -> dict[str, Probes]:
        """Return the games that tell each ruling's readings apart, in the order to play them."""
        return probes_of(self.game, self.idle_move, self.scripted_probes)

    @cached_property
    def rules(self) -> list[str]:
        """Return the game's own rules, in the spec's order."""
        return [rule for rule in spec_text.rules() if rule.startswith(self.rule_prefixes)]

    @cached_property
    def ranked_checks(self) -> list[Check]:
        """Return the checks, and last one for each ruling that has none."""
        checked = {check.rule for check in self.checks}
        unchecked = [ruling.rule for ruling in self.game.rulings if ruling.rule not in checked]
        return [*self.checks, *(deciding(rule, ANYTHING) for rule in unchecked)]

    @cached_property
    def line_rules(self) -> tuple[str, ...]:
        """Return the rules that `judge` tests."""
        ruled = {rule for family in self.families for rule in family.for_judge}
        return tuple(rule for rule in self.rules if rule in ruled)
