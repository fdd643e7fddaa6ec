"""The checks on placing pegs, and the lines by their families."""

from tictacspec.conformance.suites.checks import (
    ANYTHING,
    Check,
    History,
    Wrong,
    broad,
    deciding,
    lingering,
)
from tictacspec.conformance.suites.suite import LineGroup
from tictacspec.games.turn import model

LINE_GROUPS = tuple(
    LineGroup(about, f"turn.line.{rule}", lines)
    for about, rule, lines in (
        ("lines within a level", "level", model.LINES_IN_A_LEVEL),
        ("upright lines", "upright", model.UPRIGHT_LINES),
        ("lines that slant along a row", "slant", model.LINES_SLANTING_IN_A_ROW),
        ("lines that slant along a column", "slant-both-ways", model.LINES_SLANTING_IN_A_COLUMN),
        ("lines from corner to corner", "corner", model.LINES_FROM_CORNER_TO_CORNER),
    )
)
LINE_FAMILIES = tuple(group.rule for group in LINE_GROUPS)
SUMMARIES = {
    "turn.line.through-levels": {*LINE_FAMILIES[1:]},
    "turn.win.four": {"turn.line.level", "turn.line.through-levels"},
}


def _several_lines(history: History, at: int) -> bool:
    outcome = history.steps[at].position.outcome
    return outcome is not None and len(outcome.lines) > 1


def lines(wrong: Wrong, *also: str) -> list[Check]:
    """A slant along a column has a rule of its own."""
    column = {"turn.line.slant": "turn.line.slant-both-ways"}
    return [Check(it, wrong, (it, *also), column.get(it)) for it in LINE_FAMILIES]


PLACING = (
    Check("protocol.observation", Wrong.OTHER),
    broad("protocol.board", Wrong.BOARD, "turn.place.any-hole"),
    broad("turn.setup.grid", Wrong.BOARD | Wrong.DENIED, "turn.place.any-hole"),
    deciding("turn.place.any-hole", Wrong.BOARD | Wrong.DENIED),
    deciding("turn.move.one-each", Wrong.TURN),
    deciding("turn.place.occupied", Wrong.ALLOWED),
    Check("turn.win.four", Wrong.FALSE_WIN | Wrong.WINNER),
    broad("turn.win.four", Wrong.MISSED_WIN),
    broad("turn.line.through-levels", Wrong.MISSED_WIN, "turn.line.through-levels"),
    *lines(Wrong.MISSED_WIN),
    Check("turn.win.four", Wrong.MISSED_WIN, ("turn.win.four",), holds=_several_lines),
)
REFUSING = (
    deciding("turn.end.game-over", Wrong.ALLOWED),
    deciding("turn.move.refused", Wrong.TRACE),
    lingering("turn.move.refused", ANYTHING),
)
