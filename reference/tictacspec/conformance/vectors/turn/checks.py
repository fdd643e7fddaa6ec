"""The checks of Tic Tac Turn."""

from collections.abc import Iterator, Sequence

from tictacspec.conformance.vectors.checks import (
    ANYTHING,
    RESULT,
    Check,
    Lookalike,
    MismatchKind,
    deciding,
)
from tictacspec.conformance.vectors.cube import checks as cube
from tictacspec.conformance.vectors.cube.checks import PLACING, REFUSING, lines
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.games.turn.notation import ROTATION_NAMED

_TURNED = "turn.rotate.quarter"
_HOLES = MismatchKind.BOARD | MismatchKind.DENIED | MismatchKind.ALLOWED
_AWARD = MismatchKind.MISSED_WIN | MismatchKind.WINNER


def _own_level(rotation: str, holes: Sequence[str]) -> bool:
    return any(hole[0] == rotation[0] for hole in holes)


def _other_level(rotation: str, holes: Sequence[str]) -> bool:
    return any(hole[0] != rotation[0] for hole in holes)


def rotation_rule(rotation: str, wrong_holes: Sequence[str]) -> str:
    return _TURNED if _own_level(rotation, wrong_holes) else "turn.rotate.one-level"


CHECKS = (
    deciding("turn.setup.players", ANYTHING),
    *PLACING,
    Check("turn.setup.pegs", MismatchKind.HAND),
    Check("turn.setup.pegs", MismatchKind.DENIED | MismatchKind.TIE, start=16),
    Check(_TURNED, MismatchKind.BOARD | MismatchKind.DENIED, (_TURNED,), reaches=_own_level),
    Check(
        "turn.rotate.one-level",
        MismatchKind.BOARD,
        ("turn.rotate.one-level",),
        reaches=_other_level,
    ),
    deciding("turn.rotate.no-change", MismatchKind.DENIED | MismatchKind.TURN),
    deciding("turn.rotate.base-fixed", MismatchKind.ALLOWED),
    deciding("turn.rotate.take-back", MismatchKind.ALLOWED),
    Check("turn.rotate.take-back", MismatchKind.DENIED, (_TURNED,), earlier=_TURNED),
    deciding(
        "turn.place.empty-tray", MismatchKind.ALLOWED | MismatchKind.DENIED | MismatchKind.TURN
    ),
    Check("turn.place.empty-tray", MismatchKind.TIE, ("turn.setup.pegs",)),
    deciding("turn.win.by-rotation", _AWARD),
    deciding("turn.win.for-another", _AWARD),
    *lines(RESULT, "turn.win.simultaneous"),
    deciding("turn.win.by-rotation", RESULT, "turn.win.simultaneous"),
    deciding("turn.win.for-another", RESULT, "turn.win.simultaneous"),
    Check("turn.win.four", MismatchKind.TIE, (_TURNED,), unless="turn.end.draw"),
    Check("turn.end.draw", MismatchKind.TIE),
    deciding("turn.end.draw", MismatchKind.FALSE_WIN),
    deciding("turn.win.simultaneous", RESULT),
    Check(
        "turn.rotate.no-change",
        MismatchKind.TIE,
        ("turn.end.draw",),
        earlier="turn.rotate.no-change",
    ),
    deciding("turn.end.line-first", MismatchKind.MISSED_WIN),
    *REFUSING,
)
_PLACING = ("turn.place.any-hole", "turn.place.occupied")
LOOKALIKES = (
    *cube.LOOKALIKES,
    # A hole keeps its name when its level turns, and a peg takes the name of its new hole.
    Lookalike("turn.setup.grid", _PLACING, _HOLES, earlier=_TURNED),
    Lookalike(_TURNED, _PLACING, _HOLES, earlier=_TURNED),
    # A tray with too many pegs looks like an empty one that is never checked.
    Lookalike(
        "turn.setup.pegs", ("turn.place.empty-tray",), MismatchKind.ALLOWED, is_about_hand=True
    ),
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
        has_turned = any(played[1:] == way for played in (*before, move))
        yield f"a {way} has been played", f"no {way} has been played", has_turned
        is_after = before[-1][1:] == way
        yield f"the move before is a {way}", f"the move before is no {way}", is_after
    for level in "234":
        is_turned = move in ROTATION_NAMED and move[0] == level
        yield f"turning level {level} makes the line", f"level {level} isn't turning", is_turned
    has_turned = any(played in ROTATION_NAMED for played in (*before, move))
    yield "a level has been turned", "no level has been turned", has_turned
