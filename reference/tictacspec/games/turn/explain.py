"""Which rules decided a move of Tic Tac Turn.

If an option could change what a move does, the id of that option's rule is listed. So a game that
never lists the id goes the same way under every value of the option.
"""

from tictacspec.games.core import Step
from tictacspec.games.places import Places
from tictacspec.games.turn import model, rules
from tictacspec.games.turn.model import Move, Rotation
from tictacspec.games.turn.notation import as_move
from tictacspec.games.turn.rules import Position

_THROUGH = "turn.line.through-levels"
_KINDS_OF_LINE = (
    (model.LINES_IN_A_LEVEL, ("turn.line.level",)),
    (model.UPRIGHT_LINES, (_THROUGH, "turn.line.upright")),
    (model.LINES_SLANTING_IN_A_ROW, (_THROUGH, "turn.line.slant")),
    (model.LINES_SLANTING_IN_A_COLUMN, (_THROUGH, "turn.line.slant", "turn.line.slant-both-ways")),
    (model.LINES_FROM_CORNER_TO_CORNER, (_THROUGH, "turn.line.corner")),
)
_HOLES_OF_LEVEL = {level: Places.of(holes) for level, holes in model.LEVELS.items()}


def explain(before: Position, name: str) -> Step:
    """Try a move, and name the rules that decided it in the order of play."""
    move = as_move(name, before.game)
    refusals = rules.refusals(before, move)
    if refusals:
        return Step(before, (refusals[0].rule, "turn.move.refused"), tuple(refusals))

    after = rules.make_move(before, move)
    ids = _rotating(before, move, after) if isinstance(move, Rotation) else _placing(before, after)
    has_lines = after.outcome is not None and after.outcome.reason in ("line", "simultaneous")
    if has_lines:
        ids += _winning(before, move, after)
    if _could_draw(move, after):
        ids.append("turn.end.line-first" if has_lines else "turn.end.draw")
    if after.outcome is None:
        ids.append("turn.move.one-each")
        next_player = after.mover
        if rules.has_empty_tray(next_player) and "turn.place.empty-tray" not in ids:
            ids.append("turn.place.empty-tray")
    return Step(after, tuple(ids))


def _placing(before: Position, after: Position) -> list[str]:
    ids = ["turn.place.any-hole"]
    if rules.has_empty_tray(after.players[before.to_move - 1]):
        ids.append("turn.setup.pegs")
    return ids


def _rotating(before: Position, rotation: Rotation, after: Position) -> list[str]:
    ids = []
    if rules.has_empty_tray(before.mover):
        ids.append("turn.place.empty-tray")
    if rules.is_take_back(before, rotation):
        ids.append("turn.rotate.take-back")
    ids.append("turn.rotate.quarter")
    if before.occupied - _HOLES_OF_LEVEL[rotation.level]:
        ids.append("turn.rotate.one-level")
    if after.players == before.players:
        ids.append("turn.rotate.no-change")
    return ids


def _winning(before: Position, move: Move, after: Position) -> list[str]:
    ids: list[str] = []
    for player in after.players:
        for lines, rules_of_the_kind in _KINDS_OF_LINE:
            if player.pegs.filled_lines(lines):
                ids += [rule for rule in rules_of_the_kind if rule not in ids]
    ids.append("turn.win.four")
    owners = rules.line_owners(after.players)
    if isinstance(move, Rotation):
        ids.append("turn.win.by-rotation")
    if before.to_move not in owners:
        ids.append("turn.win.for-another")
    if len(owners) > 1:
        ids.append("turn.win.simultaneous")
    return ids


def _could_draw(move: Move, after: Position) -> bool:
    """Return whether this is the 24th rotation or the last peg, either of which can draw."""
    if isinstance(move, Rotation):
        return after.rotations_in_a_row == rules.ROTATION_LIMIT
    return rules.all_trays_are_empty(after.players)
