"""Which rules decided a move of Tic Tac Turn.

A ruling is named at exactly the steps where its readings part, so a game that never names it
goes the same way under all of them.
"""

from collections.abc import Iterator

from tictacspec.games.core import Step
from tictacspec.games.errors import IllegalMove
from tictacspec.games.turn import cube, rules
from tictacspec.games.turn.model import ROTATIONS, Rotation
from tictacspec.games.turn.rules import Position

_THROUGH = "turn.line.through-levels"
_FAMILIES = (
    (cube.IN_A_LEVEL, ("turn.line.level",)),
    (cube.UPRIGHT, (_THROUGH, "turn.line.upright")),
    (cube.SLANTING_IN_A_ROW, (_THROUGH, "turn.line.slant")),
    (cube.SLANTING_IN_A_COLUMN, (_THROUGH, "turn.line.slant", "turn.line.slant-both-ways")),
    (cube.CORNER_TO_CORNER, (_THROUGH, "turn.line.corner")),
)
_RULES_OF_LINE = {line: ids for family, ids in _FAMILIES for line in cube.lines_along(family)}


def explain(before: Position, move: str) -> Step:
    try:
        after = rules.play(before, move)
    except IllegalMove as refused:
        return Step(
            before, (refused.rule, "turn.move.refused"), tuple(rules.refusals(before, move))
        )
    rotation = ROTATIONS.get(move)
    decided = [*_rotating(before, rotation, after)] if rotation else ["turn.place.any-hole"]
    if not rotation and not after.hand[before.to_move - 1]:
        decided.append("turn.setup.pegs")

    at_a_limit = (
        after.rotations_in_a_row == rules.ROTATION_LIMIT if rotation else not any(after.hand)
    )
    if after.outcome and after.outcome.reason in ("line", "simultaneous"):
        decided += _winning(before, after)
        if at_a_limit:
            decided.append("turn.end.line-first")
    elif at_a_limit:
        decided.append("turn.end.draw")
    if not after.outcome:
        decided.append("turn.move.one-each")
        if not after.hand[after.to_move - 1] and "turn.place.empty-tray" not in decided:
            decided.append("turn.place.empty-tray")
    return Step(after, tuple(decided))


def _rotating(before: Position, rotation: Rotation, after: Position) -> Iterator[str]:
    if not before.hand[before.to_move - 1]:
        yield "turn.place.empty-tray"
    if rules.takes_back(before, rotation):
        yield "turn.rotate.take-back"
    yield "turn.rotate.quarter"
    if sum(before.pegs) & ~(0xFFFF << 16 * (rotation.level - 1)):
        yield "turn.rotate.one-level"
    if after.pegs == before.pegs:
        yield "turn.rotate.no-change"


def _winning(before: Position, after: Position) -> Iterator[str]:
    lines = [cube.SHAPE.held(own) for own in after.pegs]
    yield from dict.fromkeys(rule for own in lines for line in own for rule in _RULES_OF_LINE[line])
    yield "turn.win.four"
    if after.last_rotation:
        yield "turn.win.by-rotation"
    if not lines[before.to_move - 1]:
        yield "turn.win.for-another"
    if sum(map(bool, lines)) > 1:
        yield "turn.win.simultaneous"
