"""The checks on placing pegs, and the lines by their families."""

from tictacspec.conformance.vectors.checks import (
    ANYTHING,
    Check,
    History,
    Lookalike,
    MismatchKind,
    deciding,
    lingering,
)
from tictacspec.conformance.vectors.suite import LineGroup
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
EXCEPTIONS = {"turn.line.slant": "turn.line.slant-both-ways"}
SPECIAL_CASES = {
    "turn.line.through-levels": {*LINE_FAMILIES[1:]},
    "turn.win.four": {"turn.line.level", "turn.line.through-levels"},
}


def _several_lines(history: History) -> bool:
    outcome = history.last.position.outcome
    return outcome is not None and len(outcome.lines) > 1


def lines(kinds: MismatchKind, *also: str) -> list[Check]:
    """Make a check for each family of lines."""
    return [Check(rule, kinds, (rule, *also), EXCEPTIONS.get(rule)) for rule in LINE_FAMILIES]


PLACING = (
    Check("protocol.observation", MismatchKind.OTHER),
    deciding("turn.place.any-hole", MismatchKind.BOARD | MismatchKind.DENIED),
    deciding("turn.move.one-each", MismatchKind.TURN),
    deciding("turn.place.occupied", MismatchKind.ALLOWED),
    Check("turn.win.four", MismatchKind.FALSE_WIN),
    *lines(MismatchKind.MISSED_WIN | MismatchKind.WINNER),
    Check(
        "turn.win.four",
        MismatchKind.MISSED_WIN | MismatchKind.WINNER,
        ("turn.win.four",),
        holds=_several_lines,
    ),
)
# A peg that goes into the wrong hole looks like a board that is written in the wrong order.
LOOKALIKES = (
    Lookalike("protocol.board", ("turn.place.any-hole",), MismatchKind.BOARD),
    Lookalike("turn.setup.grid", ("turn.place.any-hole",), MismatchKind.BOARD),
)
REFUSING = (
    deciding("turn.end.game-over", MismatchKind.ALLOWED),
    deciding("turn.move.refused", MismatchKind.TRACE),
    lingering("turn.move.refused", ANYTHING),
)
