"""The rules with some changes, held against an engine's replies."""

from collections.abc import Iterable

from attrs import evolve

from tictacspec.conformance.changes.change import (
    FALSE_LINE,
    LINE_KINDS,
    MISSING_LINE,
    ROTATION,
    Change,
)
from tictacspec.conformance.changes.rules import ChangedRules
from tictacspec.conformance.run.compare import compare
from tictacspec.conformance.run.mismatch import Mismatch
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.vectors.checks import MismatchKind
from tictacspec.conformance.vectors.playout import Playout, judged_board
from tictacspec.conformance.vectors.suite import Altered, Suite
from tictacspec.games.core import Step

# For each wrong reply, the mismatches that are left once the changes are allowed for.
Unexplained = dict[Result, list[Mismatch]]


class Model(ChangedRules):
    def __init__(self, suite: Suite, changes: Iterable[Change] = ()) -> None:
        super().__init__(suite, changes)
        # A changed line or rotation marks each step that it alters. These changes don't.
        marking = (*LINE_KINDS, ROTATION)
        self._unmarked = [change for change in self.of_play if change.kind not in marking]
        self._examined: dict[Result, tuple[list[Mismatch], list[Change]]] = {}

    def plus(self, *changes: Change) -> "Model":
        return Model(self.suite, [*self.changes, *changes]) if changes else self

    def mismatches(self, result: Result) -> list[Mismatch]:
        """Return what is wrong with a reply even under the changed rules."""
        return self._examine(result)[0]

    def predicts(self, result: Result, mismatch: Mismatch) -> bool:
        """Say whether the changes account for one of a reply's mismatches."""
        return not any(
            (left.derails and left.step <= mismatch.step)
            or (left.step, left.aspect) == (mismatch.step, mismatch.aspect)
            for left in self.mismatches(result)
        )

    def contradicted(self, results: Iterable[Result]) -> set[Change]:
        """Return the changes that these replies show the engine not to have.

        A reply may contradict several changes together, when only one is untrue. Such replies count
        only if no other contradicts a single change.
        """
        singly, jointly = set[Change](), set[Change]()
        for result in results:
            if len(singly) == len(self.changes):
                break
            at_fault = self._examine(result)[1]
            (singly if len(at_fault) == 1 else jointly).update(at_fault)
        return singly or jointly

    def verified(self, results: list[Result]) -> "Model":
        """Return the model without the changes that any of these replies contradicts."""
        model = self
        # One change can hide another, so look again each time that some have gone.
        while contradicted := model.contradicted(results):
            model = Model(self.suite, set(model.changes) - contradicted)
        return model

    def playout(self, result: Result) -> Playout:
        """Play a case under the changed rules, up to any move that may then not be sent."""
        sends_legal = result.capabilities.sends_legal and bool(result.exchange)
        playout = self.replay(evolve(result.capabilities, sends_legal=sends_legal), result.vector)
        return playout.prefix(playout.left_out[0]) if playout.left_out else playout

    def as_the_rules_show(self, board: str) -> str:
        """Return a board of the engine's in the protocol's order."""
        return self.view.undo(board) if self.view else board

    def _examine(self, result: Result) -> tuple[list[Mismatch], list[Change]]:
        """Return what is left of a reply's mismatches, and the changes that it contradicts."""
        if result in self._examined:
            return self._examined[result]
        left, at_fault = list(result.mismatches), []
        if self.may_alter(result.capabilities, result.vector):
            playout = self.playout(result)
            if not self._is_unaffected(result, playout):
                left = self._left(result, playout)
                for mismatch in left:
                    is_seen = mismatch.step < len(playout.steps)
                    is_telling = mismatch.derails or result.capabilities.judged or result.is_right
                    # A broken word can leave the engine anywhere, which says nothing of its rules.
                    if is_seen and is_telling and not playout.has_words:
                        at_fault += self._at_fault(result, playout, mismatch)
        self._examined[result] = left, at_fault
        return left, at_fault

    def _is_unaffected(self, result: Result, playout: Playout) -> bool:
        """Take a quick look, which spares most replies a second comparison."""
        if result.capabilities.judged or self.view:
            return False
        if not self._unmarked:
            return not any(isinstance(step, Altered) for step in playout.steps)
        if result.exchange:
            return False
        return [*map(_shown, playout.steps)] == [*map(_shown, result.playout().steps)]

    def _left(self, result: Result, playout: Playout) -> list[Mismatch]:
        left = compare(self.suite, Request.of(playout, self.vector(playout)), result.unpack()[1])
        # A right reply was worked out again, so it has no `choice` and says nothing about one.
        left = [mismatch for mismatch in left if result.exchange or mismatch.aspect != "choice"]
        return left + [
            mismatch
            for mismatch in result.mismatches
            if mismatch.aspect == "key" or mismatch.step >= len(playout.steps)
        ]

    def _at_fault(self, result: Result, playout: Playout, mismatch: Mismatch) -> list[Change]:
        """Return the changes that made the model wrong at this step, if it is their doing."""
        grid, judged = self.suite.game.grid, result.capabilities.judged
        was_right = not any(
            own.step == mismatch.step if judged else own.derails and own.step <= mismatch.step
            for own in result.mismatches
        )
        board = judged_board(playout.steps[mismatch.step])
        pieces = [grid.pieces(board, player) for player in range(1, playout.players + 1)]
        opposite = {MISSING_LINE: MismatchKind.FALSE_WIN, FALSE_LINE: MismatchKind.MISSED_WIN}
        acting = []
        for change in self.of_judge if judged else self.of_play:
            if change.kind in LINE_KINDS:
                is_held = any(grid.named(change.words) <= own for own in pieces)
                if is_held and (was_right or mismatch.kind == opposite[change.kind]):
                    acting.append(change)
            elif change.kind == ROTATION:
                is_played = playout.moves[: mismatch.step][-1:] == [change.words[0]]
                if is_played and mismatch.kind == MismatchKind.BOARD:
                    acting.append(change)
        return acting or (self._unmarked if was_right and not judged else [])


def _shown(step: Step) -> object:
    position = step.position
    return position.board, position.to_move, position.score, position.outcome, bool(step.refusals)
