"""How a game says which rules a step puts to the test, and how each would go wrong there.

A game's table of checks runs from the most basic rule to the most specific.
"""

from collections.abc import Callable, Sequence
from enum import Flag, auto

from attrs import frozen

from tictacspec.games.core import Move, Step


class Wrong(Flag):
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


RESULT = Wrong.MISSED_WIN | Wrong.FALSE_WIN | Wrong.WINNER | Wrong.PRIZE | Wrong.TIE
ANYTHING = ~Wrong.OTHER
_OF_REFUSALS = (Wrong.ALLOWED | Wrong.TRACE).value


class History:
    """A game's steps, indexed by the rules that decided them."""

    def __init__(self, steps: Sequence[Step], moves: Sequence[Move]) -> None:
        self.steps, self.moves = steps, moves
        firsts = {steps[at].rules: at for at in range(len(steps) - 1, -1, -1)}
        refused = (at for at in firsts.values() if steps[at].refusals)
        self.first_refusal = min(refused, default=len(steps))
        self.first: dict[str, int] = {}
        for rules in sorted(firsts, key=firsts.__getitem__, reverse=True):
            self.first.update(dict.fromkeys(rules, firsts[rules]))


@frozen
class Check:
    """If the rule were broken, a step that meets these conditions could be `wrong`."""

    rule: str
    wrong: Wrong
    now: tuple[str, ...] = ()  # rules that decided this step
    unless: str | None = None  # a rule that didn't
    earlier: str | None = None  # a rule that decided an earlier step
    start: int = 0  # the first step at which it can show
    holds: Callable[[History, int], bool] | None = None
    # Of a wrong board: whether this move could have left these places wrong by this rule.
    reaches: Callable[[Move, Sequence[str]], bool] | None = None
    # The rule does fail, but a more specific one says better why, so advice passes it over.
    is_broad: bool = False

    def applies(self, history: History, at: int) -> bool:
        rules = history.steps[at].rules
        return (
            all(map(rules.__contains__, self.now))
            and self.unless not in rules
            and at >= self.start
            and (not self.earlier or history.first.get(self.earlier, at) < at)
            and (not self.holds or self.holds(history, at))
        )

    def is_tested(self, history: History, start: int, is_aim: bool) -> bool:
        """Whether a case that tests the rule does so by this check, at this step or later.

        A check that could apply anywhere counts only where the rule decides a step, unless the
        case aims to show that it doesn't. After a refused move, only refusals are tested.
        """
        needed = (*self.now, self.earlier) if self.earlier else self.now
        must_decide = not needed and not is_aim
        for rule in (self.rule,) if must_decide else needed:
            if rule not in history.first:
                return False
            start = max(start, history.first[rule])
        steps = history.steps
        end = len(steps) if self.wrong.value & _OF_REFUSALS else history.first_refusal
        return any(
            self.applies(history, at) and (not must_decide or self.rule in steps[at].rules)
            for at in range(start, end)
        )


def deciding(rule: str, wrong: Wrong, *also: str, earlier: str | None = None) -> Check:
    """The rule decided this step."""
    return Check(rule, wrong, (rule, *also), earlier=earlier)


def lingering(rule: str, wrong: Wrong) -> Check:
    """The rule decided an earlier step, and set something that no required key shows."""
    return Check(rule, wrong, earlier=rule)


def broad(rule: str, wrong: Wrong, *now: str, earlier: str | None = None) -> Check:
    return Check(rule, wrong, now, earlier=earlier, is_broad=True)
