"""How a game says which of its rules could have made a step go wrong.

A game's table of checks runs from the most basic rule to the most specific.
"""

from collections.abc import Callable, Sequence
from enum import Flag, auto

from attrs import frozen

from tictacspec.games.core import Move, Step


class MismatchKind(Flag):
    """What is wrong with an observation, in the order in which the rules settle things."""

    ALLOWED = auto()  # an illegal move was played
    DENIED = auto()  # a legal move was refused
    TRACE = auto()  # a refused move changed something
    BOARD = auto()
    MISSED_WIN = auto()  # of the game, or of a round where there is a score
    FALSE_WIN = auto()
    WINNER = auto()
    PRIZE = auto()  # the right player won the wrong number of balls
    TIE = auto()  # a draw or the end of a round was missed or made up
    MATCH = auto()  # the score is right and the result is not
    HAND = auto()
    TURN = auto()
    OTHER = auto()  # an optional key is wrong in a way that no rule of the game explains


RESULT = (
    MismatchKind.MISSED_WIN
    | MismatchKind.FALSE_WIN
    | MismatchKind.WINNER
    | MismatchKind.PRIZE
    | MismatchKind.TIE
)
ANYTHING = ~MismatchKind.OTHER


class History:
    """A game up to the step that went wrong, which is its last."""

    def __init__(self, steps: Sequence[Step], moves: Sequence[Move]) -> None:
        self.moves = moves
        self.last = steps[-1]
        self.earlier_rules = set[str]().union(*{step.rules for step in steps[:-1]})


@frozen
class Check:
    """If `rule` were broken, a step that meets these conditions could go wrong in these ways.

    Attributes:
        now: Rules that decided the step.
        unless: A rule that didn't decide it.
        earlier: A rule that decided an earlier step.
        start: The first step at which the breach can show.
        holds: Any further condition.
        reaches: Whether a breach at this move could have left these places of the board wrong.
        is_lingering: The breach happened at an earlier step, in state that no required key shows.
    """

    rule: str
    kinds: MismatchKind
    now: tuple[str, ...] = ()
    unless: str | None = None
    earlier: str | None = None
    start: int = 0
    holds: Callable[[History], bool] | None = None
    reaches: Callable[[Move, Sequence[str]], bool] | None = None
    is_lingering: bool = False

    def applies(self, history: History, wrong_places: Sequence[str]) -> bool:
        rules = history.last.rules
        if not all(rule in rules for rule in self.now) or self.unless in rules:
            return False
        if len(history.moves) < self.start:
            return False
        if self.earlier and self.earlier not in history.earlier_rules:
            return False
        if self.reaches and wrong_places and not self.reaches(history.moves[-1], wrong_places):
            return False
        return not self.holds or self.holds(history)


def deciding(rule: str, kinds: MismatchKind, *also: str, earlier: str | None = None) -> Check:
    """Make a check for the steps that the rule decides."""
    return Check(rule, kinds, (rule, *also), earlier=earlier)


def lingering(rule: str, kinds: MismatchKind) -> Check:
    """Make a check for the steps after one at which the rule set something that isn't shown."""
    return Check(rule, kinds, earlier=rule, is_lingering=True)


@frozen
class Lookalike:
    """A breach of `rule` can't be told from one of the rules in `of` by watching the engine.

    A game that goes wrong in this way therefore shows neither of them to be the cause.

    Attributes:
        earlier: It applies only if this rule decided an earlier step.
        is_about_hand: A `hand` that was right until this step rules it out.
    """

    rule: str
    of: tuple[str, ...]
    kinds: MismatchKind
    earlier: str | None = None
    is_about_hand: bool = False
