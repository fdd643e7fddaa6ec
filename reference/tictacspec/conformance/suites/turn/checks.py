"""The checks of Tic Tac Turn."""

from collections.abc import Iterator, Sequence

from tictacspec.conformance.suites.checks import ANYTHING, RESULT, Check, Wrong, broad, deciding
from tictacspec.conformance.suites.cube.checks import PLACING, REFUSING, lines
from tictacspec.conformance.suites.playout import Playout
from tictacspec.games.turn.notation import ROTATION_NAMED

_TURNED = "turn.rotate.quarter"
_HOLES = Wrong.BOARD | Wrong.DENIED | Wrong.ALLOWED
_AWARD = Wrong.MISSED_WIN | Wrong.WINNER


def _own_level(rotation: str, holes: Sequence[str]) -> bool:
    return any(hole[0] == rotation[0] for hole in holes)


def _other_level(rotation: str, holes: Sequence[str]) -> bool:
    return any(hole[0] != rotation[0] for hole in holes)


CHECKS = (
    deciding("turn.setup.players", ANYTHING),
    *PLACING,
    # A hole keeps its name when its level turns, and a peg takes the name of its new hole.
    broad("turn.setup.grid", _HOLES, "turn.place.any-hole", earlier=_TURNED),
    broad(_TURNED, _HOLES, "turn.place.any-hole", earlier=_TURNED),
    broad(_TURNED, _HOLES, "turn.place.occupied", earlier=_TURNED),
    Check("turn.setup.pegs", Wrong.HAND),
    Check("turn.setup.pegs", Wrong.DENIED | Wrong.TIE, start=16),
    broad("turn.setup.pegs", Wrong.ALLOWED, "turn.place.empty-tray"),
    Check(_TURNED, Wrong.BOARD | Wrong.DENIED, (_TURNED,), reaches=_own_level),
    Check("turn.rotate.one-level", Wrong.BOARD, ("turn.rotate.one-level",), reaches=_other_level),
    deciding("turn.rotate.no-change", Wrong.DENIED | Wrong.TURN),
    deciding("turn.rotate.base-fixed", Wrong.ALLOWED),
    deciding("turn.rotate.take-back", Wrong.ALLOWED),
    Check("turn.rotate.take-back", Wrong.DENIED, (_TURNED,), earlier=_TURNED),
    deciding("turn.place.empty-tray", Wrong.ALLOWED | Wrong.DENIED | Wrong.TURN),
    Check("turn.place.empty-tray", Wrong.TIE, ("turn.setup.pegs",)),
    deciding("turn.win.by-rotation", _AWARD),
    deciding("turn.win.for-another", _AWARD),
    broad("turn.win.four", RESULT, "turn.win.simultaneous"),
    broad("turn.line.through-levels", RESULT, "turn.win.simultaneous"),
    *lines(RESULT, "turn.win.simultaneous"),
    deciding("turn.win.by-rotation", RESULT, "turn.win.simultaneous"),
    deciding("turn.win.for-another", RESULT, "turn.win.simultaneous"),
    Check("turn.win.four", Wrong.TIE, (_TURNED,), unless="turn.end.draw"),
    Check("turn.end.draw", Wrong.TIE),
    deciding("turn.end.draw", Wrong.FALSE_WIN),
    deciding("turn.win.simultaneous", RESULT),
    Check("turn.rotate.no-change", Wrong.TIE, ("turn.end.draw",), earlier="turn.rotate.no-change"),
    deciding("turn.end.line-first", Wrong.MISSED_WIN),
    *REFUSING,
)


def circumstances(playout: Playout, at: int) -> Iterator[tuple[str, str, bool]]:
    *before, move = (
        move
        for move, step in zip(playout.moves[:at], playout.steps[1:], strict=False)
        if not step.refusals
    )
    yield "a rotation makes the line", "a peg makes the line", move in ROTATION_NAMED
    for way in ("cw", "ccw"):
        yield f"a {way} makes the line", f"no {way} makes the line", move[1:] == way
        has_turned = any(it[1:] == way for it in (*before, move))
        yield f"a {way} has been played", f"no {way} has been played", has_turned
        is_after = before[-1][1:] == way
        yield f"the move before is a {way}", f"the move before is no {way}", is_after
    for level in "234":
        is_turned = move in ROTATION_NAMED and move[0] == level
        yield f"turning level {level} makes the line", f"level {level} isn't turning", is_turned
    has_turned = any(it in ROTATION_NAMED for it in (*before, move))
    yield "a level has been turned", "no level has been turned", has_turned
