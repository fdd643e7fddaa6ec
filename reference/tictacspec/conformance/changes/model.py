"""The rules with some changes, held against an engine's replies."""

from collections.abc import Iterable

from attrs import evolve

from tictacspec.conformance.changes.change import (
    BOARD,
    FALSE_LINE,
    LINE_KINDS,
    MISSING_LINE,
    ROTATION,
    Change,
)
from tictacspec.conformance.changes.views import views
from tictacspec.conformance.run.compare import compare
from tictacspec.conformance.run.mismatch import Mismatch
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.vectors.checks import MismatchKind
from tictacspec.conformance.vectors.playout import Playout, judged_board
from tictacspec.conformance.vectors.suite import Altered, Suite
from tictacspec.games.core import Game, Step

# For each wrong reply, the mismatches that are left once the changes are allowed for.
Unexplained = dict[Result, list[Mismatch]]


class Model:
    def __init__(self, suite: Suite, changes: Iterable[Change] = ()) -> None:
        self.suite = suite
        self.changes = sorted(set(changes))
        self._of_play = [change for change in self.changes if not change.judged]
        self._of_judge = [change for change in self.changes if change.judged]
        self.game = _changed_game(suite, self._of_play)
        self._game_for_judge = _changed_game(suite, self._of_judge)
        axes = [change.words for change in self._of_play if change.kind == BOARD]
        self._view = views(suite.game.grid)[axes[0]] if axes else None
        # A changed line or rotation marks each step that it alters. These changes don't.
        marking = (*LINE_KINDS, ROTATION)
        self._unmarked = [change for change in self._of_play if change.kind not in marking]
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

    def predicted_mismatches(self, result: Result) -> list[Mismatch]:
        """Return how a case would go wrong in an engine with just these changes."""
        predicted_reply = self._request(self.playout(result)).vector.steps
        return compare(self.suite, Request.of(result.playout()), predicted_reply)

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
        if result.capabilities.judged:  # the boards stay as they are, and only their winners change
            playout = result.playout()
            playout.game = self._game_for_judge
            playout.capabilities = evolve(playout.capabilities, game=playout.game)
            return playout
        sends_legal = result.capabilities.sends_legal and bool(result.exchange)
        capabilities = evolve(result.capabilities, game=self.game, sends_legal=sends_legal)
        playout = result.vector.replay(capabilities)
        return playout.prefix(playout.left_out[0]) if playout.left_out else playout

    def as_the_rules_show(self, board: str) -> str:
        """Return a board of the engine's in the protocol's order."""
        return self._view.undo(board) if self._view else board

    def _request(self, playout: Playout) -> Request:
        request = Request.of(playout)
        if self._view and not playout.capabilities.judged:
            for step in request.vector.steps:
                step.board = step.board and self._view.apply(step.board)
                step.last_board = step.last_board and self._view.apply(step.last_board)
        return request

    def _examine(self, result: Result) -> tuple[list[Mismatch], list[Change]]:
        """Return what is left of a reply's mismatches, and the changes that it contradicts."""
        if result in self._examined:
            return self._examined[result]
        left, at_fault = list(result.mismatches), []
        changes = self._of_judge if result.capabilities.judged else self._of_play
        # A missing line can't matter to a game in which it is never completed.
        if any(
            change.kind != MISSING_LINE or change.words in result.vector.lines for change in changes
        ):
            playout = self.playout(result)
            if not self._is_unaffected(result, playout):
                left = self._left(result, playout)
                for mismatch in left:
                    is_seen = mismatch.step < len(playout.steps)
                    if is_seen and (mismatch.derails or result.capabilities.judged):
                        at_fault += self._at_fault(result, playout, mismatch)
        self._examined[result] = left, at_fault
        return left, at_fault

    def _is_unaffected(self, result: Result, playout: Playout) -> bool:
        """Take a quick look, which spares most replies a second comparison."""
        if result.capabilities.judged or self._view:
            return False
        if not self._unmarked:
            return not any(isinstance(step, Altered) for step in playout.steps)
        if result.exchange:
            return False
        return [*map(_shown, playout.steps)] == [*map(_shown, result.playout().steps)]

    def _left(self, result: Result, playout: Playout) -> list[Mismatch]:
        left = compare(self.suite, self._request(playout), result.unpack()[1])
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
        for change in self._of_judge if judged else self._of_play:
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


def _changed_game(suite: Suite, changes: list[Change]) -> Game:
    game, grid = suite.game, suite.game.grid
    lines = [grid.named(change.words) for change in changes if change.kind in LINE_KINDS]
    sends = {change.words[0]: change.sends for change in changes if change.kind == ROTATION}
    if lines or sends:
        kept = [line for line in grid.lines if line not in lines]
        added = [line for line in lines if line not in grid.lines]
        game = suite.alter(game, evolve(grid, lines=(*kept, *added)), sends)
    words_by_kind = {change.kind: change.words for change in changes}
    for house_rule in suite.house_rules:
        if house_rule.kind in words_by_kind:
            game = house_rule.alter(game)
    for number in suite.numbers:
        if number.kind in words_by_kind:
            game = number.alter(game, int(words_by_kind[number.kind][0]))
    return game
