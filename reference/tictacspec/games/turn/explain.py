"""Which rules decided a move of Tic Tac Turn.

A ruling is named at every step where its readings can part, so a game that never names it
goes the same way under all of them.
"""

from tictacspec.games.core import Step, new_step
from tictacspec.games.turn import cube, rules
from tictacspec.games.turn.model import ROTATIONS
from tictacspec.games.turn.rules import Decision, Position

_THROUGH = "turn.line.through-levels"
_FAMILIES = (
    (cube.IN_A_LEVEL, ("turn.line.level",)),
    (cube.UPRIGHT, (_THROUGH, "turn.line.upright")),
    (cube.SLANTING_IN_A_ROW, (_THROUGH, "turn.line.slant")),
    (cube.SLANTING_IN_A_COLUMN, (_THROUGH, "turn.line.slant", "turn.line.slant-both-ways")),
    (cube.CORNER_TO_CORNER, (_THROUGH, "turn.line.corner")),
)
_RULES_OF_LINE = {line: ids for family, ids in _FAMILIES for line in cube.lines_along(family)}
_IN_QUBIC = {  # [qubic.line-first]
    "turn.setup.pegs": "qubic.setup",
    "turn.end.draw": "qubic.draw",
    "turn.end.line-first": "qubic.line-first",
}


def explain(before: Position, move: str) -> Step:
    decision = rules.decide(before, move)
    return new_step(decision.position, rule_ids(before, move, decision), tuple(decision.grounds))


def rule_ids(before: Position, move: str, decision: Decision) -> tuple[str, ...]:
    if decision.grounds:
        return decision.grounds[0].rule, "turn.move.refused"
    after, rotates = decision.position, move in ROTATIONS
    if rotates:
        ids = _rotating(before, ROTATIONS[move].level, decision)
    elif after.hand[before.to_move - 1]:
        ids = ["turn.place.any-hole"]
    else:
        ids = ["turn.place.any-hole", "turn.setup.pegs"]

    if decision.owners:
        ids += _winning(before, rotates, decision)
    if decision.at_limit:
        ids.append("turn.end.line-first" if decision.owners else "turn.end.draw")
    if not after.outcome:
        ids.append("turn.move.one-each")
        if not after.hand[after.to_move - 1] and "turn.place.empty-tray" not in ids:
            ids.append("turn.place.empty-tray")
    return tuple(ids if before.options.rotates else map(_IN_QUBIC.get, ids, ids))


def _rotating(before: Position, level: int, decision: Decision) -> list[str]:
    ids = [] if before.hand[before.to_move - 1] else ["turn.place.empty-tray"]
    if decision.takes_back:
        ids.append("turn.rotate.take-back")
    ids.append("turn.rotate.quarter")
    if sum(before.pegs) & ~(0xFFFF << 16 * (level - 1)):
        ids.append("turn.rotate.one-level")
    if decision.position.pegs == before.pegs:
        ids.append("turn.rotate.no-change")
    return ids


def _winning(before: Position, rotates: bool, decision: Decision) -> list[str]:
    pegs, owners = decision.position.pegs, decision.owners
    lines = [line for owner in owners for line in cube.SHAPE.held(pegs[owner - 1])]
    ids = [*dict.fromkeys(rule for line in lines for rule in _RULES_OF_LINE[line]), "turn.win.four"]
    if rotates:
        ids.append("turn.win.by-rotation")
    if before.to_move not in owners:
        ids.append("turn.win.for-another")
    if len(owners) > 1:
        ids.append("turn.win.simultaneous")
    return ids
