"""A game with some exact changes to its rules."""

from collections.abc import Iterable

from attrs import evolve

from tictacspec.conformance.changes.change import BOARD, LINE_KINDS, MISSING_LINE, ROTATION, Change
from tictacspec.conformance.changes.views import views
from tictacspec.conformance.vectors.playout import Capabilities, Playout
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.conformance.vectors.vector import PositionNumbers, Vector, build_vector
from tictacspec.games.core import Game


class ChangedRules:
    """The rules with all these changes at once. With no changes, they are the spec's rules."""

    def __init__(self, suite: Suite, changes: Iterable[Change] = ()) -> None:
        self.suite = suite
        self.changes = sorted(set(changes))
        self.of_play = [change for change in self.changes if not change.judged]
        self.of_judge = [change for change in self.changes if change.judged]
        self.game = _changed_game(suite, self.of_play)
        self._game_for_judge = _changed_game(suite, self.of_judge)
        axes = [change.words for change in self.of_play if change.kind == BOARD]
        self.view = views(suite.game.grid)[axes[0]] if axes else None

    def may_alter(self, capabilities: Capabilities, vector: Vector) -> bool:
        """Say whether the changes could matter to a case.

        A missing line can't matter to a game in which it is never completed.
        """
        changes = self.of_judge if capabilities.judged else self.of_play
        return any(
            change.kind != MISSING_LINE or change.words in vector.lines for change in changes
        )

    def replay(self, capabilities: Capabilities, vector: Vector) -> Playout:
        """Play a case under the changed rules."""
        if not capabilities.judged:
            return vector.replay(evolve(capabilities, game=self.game))
        # The boards that are sent to `judge` stay as they are, and only their winners change.
        playout = vector.replay(capabilities)
        playout.game = self._game_for_judge
        playout.capabilities = evolve(capabilities, game=playout.game)
        return playout

    def vector(self, playout: Playout, position_numbers: PositionNumbers | None = None) -> Vector:
        """Return the right replies to a game that was played under the changed rules."""
        vector = build_vector("", playout, {}, position_numbers)
        if self.view and not playout.capabilities.judged:
            for step in vector.steps:
                step.board = step.board and self.view.apply(step.board)
                step.last_board = step.last_board and self.view.apply(step.last_board)
        return vector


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
