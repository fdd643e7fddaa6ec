"""Stand-ins for a board's text and its list of lines, and the lemma that they need."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from tictacspec.games import shape as shape_module
from tictacspec.games.shape import Shape
from tictacspec.games.tactic import grid
from tictacspec.games.turn import cube
from tictacspec_proofs.boards import lines
from tictacspec_proofs.boards.geometry import CUBE, GRID, Board, Drawing, as_set
from tictacspec_proofs.boards.source import the_rule_code_can_be_followed
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import StandIn, Subject
from tictacspec_proofs.symbolic.bits import bit
from tictacspec_proofs.symbolic.logic import first
from tictacspec_proofs.symbolic.opaque import Opaque, Unfollowed
from tictacspec_proofs.symbolic.terms import Term, Value, number
from tictacspec_proofs.symbolic.text import Numeral

SUBJECT = Subject("text", "A board's text", uses=(the_rule_code_can_be_followed,))


def _format(value: Value, form: str) -> Value:
    return Numeral(value, form) if type(value) is Term else format(value, form)


def _int(text: Value, base: int) -> Value:
    return text.read(base) if type(text) is Numeral else int(text, base)


@SUBJECT.by("enumeration")
def numerals_are_pythons(prover: Prover) -> None:
    """The symbolic `format` and `int` treat each digit alike. They agree with Python's on every
    digit, in every place of a numeral of up to 64."""
    for place, digit in product(range(64), range(16)):
        value = digit << 4 * place
        for form, length in (("x", 64), ("x", place + 1), ("b", 256)):
            text = "".join(map(chr, Numeral(value, form).zfill(length).codes))
            prover.equal("a numeral", text, format(value, form).zfill(length))
        prover.equal("a number", Numeral(value, "b").read(16), int(format(value, "b"), 16))


FORMAT, INT = (
    StandIn(
        f"{name} in Shape.board",
        "Python's own takes plain numbers only. This one works on symbolic digits.",
        ((shape_module, name),),
        lambda _, function=function: function,  # type: ignore[misc]
        numerals_are_pythons,
    )
    for name, function in (("format", _format), ("int", _int))
)


@SUBJECT.by("solver", "protocol.board", stand_ins=[FORMAT, INT])
def a_board_is_written_place_by_place(prover: Prover) -> None:
    """On every cube of up to four colours, and on every grid, the text of the board has each
    piece's owner in that piece's place, and a full stop in every other."""
    for board, players in ((CUBE, 2), (CUBE, 3), (CUBE, 4), (GRID, 2)):
        pieces = tuple(number(f"pieces {n}", len(board.names)) for n in range(players))
        with prover.given(board.holds_all(pieces), about=Drawing(board, pieces)) as goal:
            codes = goal.call(_written, shape_of(board), pieces)
            goal.equal("the length of the text", len(codes), len(board.names))
            for place, (name, code) in enumerate(zip(board.names, codes, strict=False)):
                owners = ((bit(own, place), ord(str(n))) for n, own in enumerate(pieces, 1))
                goal.equal(f"the character code for {name}", code, first(*owners, ord(".")))


def _written(shape: Value, pieces: tuple[Value, ...]) -> tuple[Value, ...]:
    return tuple(shape.board(pieces).codes)


def shape_of(board: Board) -> Shape:
    return cube.SHAPE if board is CUBE else grid.SHAPE


def _board_of(shape: Shape) -> Board:
    if shape is not cube.SHAPE and shape is not grid.SHAPE:
        raise Unfollowed("a shape that is neither the cube nor the grid")
    return CUBE if shape is cube.SHAPE else GRID


class BoardText(Opaque):
    """The text of these pieces. It can be handed on, and nothing else."""

    def __init__(self, shape: Shape, pieces: Sequence[Value]) -> None:
        self.drawing = Drawing(_board_of(shape), tuple(pieces))
        most = 4 if shape is cube.SHAPE else 2
        if not 2 <= len(pieces) <= most or not self.drawing.board.holds_all(pieces):
            raise Unfollowed("the text of pieces that make no board")

    def __bool__(self) -> bool:
        return True


class LineIfHeld(Opaque):
    """An entry of a list of lines that is there only under a condition."""

    def __init__(self, line: Value, when: Value) -> None:
        self.line, self.when = line, when


class _Held(Opaque):
    def __init__(self, shape: Shape, pieces: Value) -> None:
        board = _board_of(shape)
        if not board.holds_all([pieces]):
            raise Unfollowed("the lines of pieces that are off the board")
        self._lines = [*map(LineIfHeld, map(as_set, board.lines), board.held(pieces))]

    def __iter__(self) -> Iterator[LineIfHeld]:
        return iter(self._lines)


def _naming(names: Any) -> Any:
    return lambda shape, held: LineIfHeld(names(shape, held.line), held.when)


BOARD = StandIn(
    "Shape.board",
    "A string can't hold symbolic characters, so the pieces stand for their text.",
    ((Shape, "board"),),
    lambda _: lambda shape, pieces: BoardText(shape, pieces),
    a_board_is_written_place_by_place,
)
HELD = StandIn(
    "Shape.held",
    "A real list of lines would take 2^76 paths. This has every line, each with its condition.",
    ((Shape, "held"),),
    lambda _: lambda shape, pieces: _Held(shape, pieces),
    lines.a_line_is_held_when_it_is_filled,
)
NAMES = StandIn(
    "Shape.names",
    "It calls the real one on such a line, and keeps the line's condition.",
    ((Shape, "names"),),
    _naming,
    lines.names_are_coordinates,
)
