"""An exact account of a faulty engine: the rules with a few changes, held against its replies."""

from collections.abc import Iterable

from attrs import evolve, frozen

from tictacspec.conformance.diagnose.board import views
from tictacspec.conformance.run.compare import Difference, compare
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.suites.checks import Wrong
from tictacspec.conformance.suites.playout import Playout, judged_board
from tictacspec.conformance.suites.suite import Altered, Suite
from tictacspec.games.core import Step
from tictacspec.games.errors import one_of, quoted
from tictacspec.records.decode import BadInput

MISSING_LINE, FALSE_LINE, ROTATION, BOARD = "missing-line", "false-line", "rotation", "board"

# What a model doesn't account for in each wrong reply.
Left = dict[Result, list[Difference]]


@frozen(order=True)
class Change:
    """One way in which an engine's game differs, in the words of a known-failures file."""

    kind: str
    words: tuple[str, ...]  # holes; a move and `4a1>4a4` for each wrong hole; axes; or a number
    judged: bool = False  # it is a fault of `judge`, not of `play`

    def __str__(self) -> str:
        return " ".join(["judge"] * self.judged + [self.kind, *self.words])

    @property
    def sends(self) -> dict[str, list[str]]:
        pairs = (word.partition(">") for word in self.words[1:])
        return {hole: [it for it in targets.split("+") if it] for hole, _, targets in pairs}


def kinds(suite: Suite) -> list[str]:
    numbers = [number.kind for number in suite.numbers]
    return [MISSING_LINE, FALSE_LINE, BOARD, *[ROTATION] * bool(suite.rotations), *numbers]


def checked(suite: Suite, change: Change) -> Change:
    """A change that someone has typed, in its one spelling. Raises `BadInput`."""
    grid, kind, words = suite.game.grid, change.kind, change.words
    named = [*words] if kind in (MISSING_LINE, FALSE_LINE) else []
    if kind == ROTATION:
        named = [it for hole, targets in change.sends.items() for it in (hole, *targets)]
    if unknown := [place for place in named if place not in grid.names]:
        raise BadInput(f"{quoted(unknown[0])} is no place in {suite.game.name}")
    if kind in (MISSING_LINE, FALSE_LINE):
        change = evolve(change, words=tuple(place for place in grid.names if place in words))
        if not words or (grid.named(change.words) in grid.lines) != (kind == MISSING_LINE):
            what = "no line" if kind == MISSING_LINE or not words else "a true line"
            raise BadInput(f"{quoted(' '.join(words))} is {what}, so it can't be a {kind}")
    elif kind == ROTATION:
        if not words or words[0] not in suite.rotations:
            raise BadInput(one_of("rotation", "".join(words[:1]), suite.rotations))
    elif kind == BOARD:
        if words not in views(grid):
            raise BadInput(f"{quoted(' '.join(words))} is no way to see the board")
    else:
        values = next(number.candidates for number in suite.numbers if number.kind == kind)
        if " ".join(words) not in map(str, values):
            raise BadInput(f"{kind} takes a number from {values[0]} to {values[-1]}")
    return change


class Model:
    def __init__(self, suite: Suite, changes: Iterable[Change], judged: bool = False) -> None:
        self.suite, self.judged = suite, judged
        self.changes = sorted({change for change in changes if change.judged == judged})
        game, grid = suite.game, suite.game.grid
        self._lines = {it: grid.named(it.words) for it in self._of(MISSING_LINE, FALSE_LINE)}
        sends = {change.words[0]: change.sends for change in self._of(ROTATION)}
        if self._lines or sends:
            grid = evolve(
                grid, lines=tuple(sorted({*grid.lines} ^ {*self._lines.values()}, key=repr))
            )
            game = evolve(game, grid=grid) if judged else suite.alter(game, grid, sends)
        for number in suite.numbers:
            for change in self._of(number.kind):
                game = number.alter(game, int(change.words[0]))
        self.game = game
        self._examined: dict[Result, tuple[list[Difference], list[Change]]] = {}
        self.view = next((views(suite.game.grid)[it.words] for it in self._of(BOARD)), None)
        # These act without marking the step, so any reply may bear on them.
        self._unmarked = self._of(BOARD, *(number.kind for number in suite.numbers))

    def _of(self, *kinds: str) -> list[Change]:
        return [change for change in self.changes if change.kind in kinds]

    def plus(self, *changes: Change) -> "Model":
        return Model(self.suite, [*self.changes, *changes], self.judged) if changes else self

    def playout(self, result: Result) -> Playout:
        """The game as the engine should play it, up to a move that it may not be sent."""
        if self.judged:  # the boards are those of the rules, and only their winners change
            playout = result.playout()
            playout.game = self.game
            return playout
        playout = Playout(evolve(result.terms, game=self.game), result.options, result.moves)
        return playout.prefix(playout.left_out[0]) if playout.left_out else playout

    def differences(self, result: Result, playout: Playout | None = None) -> list[Difference]:
        """What is wrong with a reply, even after these changes."""
        if not self.changes:
            return list(result.differences)
        playout = playout or self.playout(result)
        if not self._unmarked and not self.judged:
            if Altered not in map(type, playout.steps):
                return list(result.differences)
        elif not (result.reply or self.view or self.judged) and _plays_alike(playout, result):
            return []
        steps = result.steps()
        for seen in steps if self.view else ():
            for key in seen.keys() & {"board", "last_board"}:
                seen[key] = self.view.undo(seen[key]) if self.view else None
        found = compare(self.suite, playout, steps)
        # A right reply is worked out again, so it has keys that the engine may never send.
        found = [it for it in found if result.reply or it.derails]
        unseen = [it for it in result.differences if it.step >= len(playout.steps)]
        return found + [it for it in result.differences if it.keys == ("key",) or it in unseen]

    def examine(self, results: Iterable[Result]) -> tuple[Left, set[Change]]:
        """What is left of each wrong reply, and the changes that some reply contradicts."""
        left, contradicted = {}, set[Change]()
        for result in results:
            if result.terms.judged == self.judged:
                found, at_fault = self._examined.get(result) or self._examine(result)
                contradicted.update(at_fault)
                if result.differences:
                    left[result], self._examined[result] = found, (found, at_fault)
        return left, contradicted

    def _examine(self, result: Result) -> tuple[list[Difference], list[Change]]:
        if not self.changes:
            return list(result.differences), []
        found = self.differences(result, playout := self.playout(result))
        seen = [it for it in found if it.derails and it.step < len(playout.steps)]
        return found, [change for it in seen for change in self._at_fault(result, playout, it)]

    def _at_fault(self, result: Result, playout: Playout, wrong: Difference) -> list[Change]:
        was_right = not any(it.derails and it.step <= wrong.step for it in result.differences)
        board, move = judged_board(playout.steps[wrong.step]), (None, *playout.moves)[wrong.step]
        pieces = [self.game.grid.pieces(board, player) for player in range(1, playout.players + 1)]
        against = {MISSING_LINE: Wrong.FALSE_WIN, FALSE_LINE: Wrong.MISSED_WIN}
        acting = [
            change
            for change, line in self._lines.items()
            if (was_right or wrong.wrong == against[change.kind])
            and any(line <= own for own in pieces)
        ]
        if wrong.wrong == Wrong.BOARD:
            acting += [change for change in self._of(ROTATION) if change.words[0] == move]
        return acting or (self._unmarked if was_right else [])


def _plays_alike(playout: Playout, result: Result) -> bool:
    """A quick look, which spares most right replies from being worked out again."""

    def shown(step: Step) -> object:
        it = step.position
        return it.board, it.to_move, it.score, it.outcome, bool(step.refusals)

    return [*map(shown, playout.steps)] == [*map(shown, result.playout().steps)]
