"""The line detectors against coordinate geometry."""

from attrs import evolve

from tictacspec.games.shape import Shape
from tictacspec.games.tactic import grid
from tictacspec.games.turn import cube
from tictacspec_proofs.boards.geometry import (
    CUBE,
    GRID,
    THROUGH_LINES,
    UPPER_ROTATIONS,
    Board,
    Drawing,
    Line,
    as_set,
    on_cube,
    on_grid,
)
from tictacspec_proofs.boards.source import has_form, the_rule_code_can_be_followed
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.logic import any_of, no
from tictacspec_proofs.symbolic.terms import Value, count, number

SUBJECT = Subject("lines", "Line detection", uses=(the_rule_code_can_be_followed,))

PEGS = number("pegs", 64)
BALLS = number("balls", 9)
BOARDS = ((CUBE, cube.SHAPE), (GRID, grid.SHAPE))


@SUBJECT.by("enumeration", "turn.setup.grid", "notation.move")
def names_are_coordinates(prover: Prover) -> None:
    """Each of the 64 holes and 9 indents has the name, the bit and the place in a board's text
    that its coordinates give it, and each line is named by its places."""
    holes = {name: 1 << hole for name, hole in cube.HOLES.items()}
    for board, table in ((CUBE, holes), (GRID, grid.INDENTS)):
        for place, name in enumerate(board.names):
            found, expected = Drawing(board, (table.get(name, 0),)), Drawing(board, (1 << place,))
            prover.equal(f"the place called {name}", found, expected)
        prover.equal("the number of names", len(table), len(board.names))
    for board, shape in BOARDS:
        prover.equal("the shape", (shape.side, shape.places), (board.side, board.names))
        for line in board.lines:
            names = tuple(board.names[place] for place in line)
            prover.equal("the names of a line", shape.names(as_set(line)), names)
        for place, name in enumerate(board.names):
            prover.equal(f"the name of bit {place}", shape.names(1 << place), (name,))
            for player in (1, 2, 3, 4):
                pieces = (0,) * (player - 1) + (1 << place,)
                text = ("." * place + str(player)).ljust(len(board.names), ".")
                prover.equal("the board's text", shape.board(pieces), text, Drawing(board, pieces))


@SUBJECT.by(
    "enumeration",
    "turn.win.four",
    "turn.line.level",
    "turn.line.upright",
    "turn.line.slant",
    "turn.line.slant-both-ways",
    "turn.line.corner",
)
def the_cube_has_seventy_six(prover: Prover) -> None:
    """The reference's lines are exactly the sets of four distinct holes on a straight line. There
    are 76: 40 in a level, 16 upright, 16 slanting and 4 from corner to corner."""
    _same_lines(prover, CUBE, cube.SHAPE.lines, CUBE.lines, 76)
    for family, kinds, size in (
        (cube.IN_A_LEVEL, {"row", "column", "row column"}, 40),
        (cube.UPRIGHT, {"level"}, 16),
        (cube.SLANTING_IN_A_ROW, {"level column"}, 8),
        (cube.SLANTING_IN_A_COLUMN, {"level row"}, 8),
        (cube.CORNER_TO_CORNER, {"level row column"}, 4),
    ):
        expected = tuple(line for line in CUBE.lines if _changing(line) in kinds)
        _same_lines(prover, CUBE, cube.lines_along(family), expected, size)


@SUBJECT.by("enumeration", "tactic.row.eight")
def the_grid_has_eight(prover: Prover) -> None:
    """The reference's rows are exactly the sets of three distinct indents on a straight line.
    There are 8."""
    _same_lines(prover, GRID, grid.SHAPE.lines, GRID.lines, 8)


@SUBJECT.by("solver", "turn.win.four", "tactic.row.eight")
def a_line_is_held_when_it_is_filled(prover: Prover) -> None:
    """On all 2^64 cubes and 2^9 grids, the full check reports a line exactly when each of its
    places holds one of the player's pieces."""
    prover.require(
        has_form(Shape.held, r"return \[line for line in self\.lines if (?:(?!self|for ).)*\]"),
        "Shape.held is no longer a filter of the lines, so they can't be checked one at a time.",
    )
    for (board, shape), pieces in zip(BOARDS, (PEGS, BALLS), strict=True):
        full = Drawing(board, (as_set(range(len(board.names))),))
        prover.equal("the lines held", shape.held(*full.pieces), [*shape.lines], full)
        with prover.given(about=Drawing(board, (pieces,))) as goal:
            for line, filled in zip(board.lines, board.held(pieces), strict=True):
                found = goal.call(_reports, shape, as_set(line), pieces)
                goal.equal(f"whether {[board.names[at] for at in line]} is held", found, filled)


@SUBJECT.by("solver", "turn.win.four", "turn.place.any-hole")
def the_shortcut_after_a_peg_misses_nothing(prover: Prover) -> None:
    """On any board with no line, and for any new peg, looking only through that peg agrees with
    looking at all 76 lines."""
    with prover.given(no(CUBE.has_line(PEGS)), about=on_cube(PEGS)) as goal:
        for hole, name in enumerate(CUBE.names):
            after = PEGS | 1 << hole
            found = goal.call(cube.has_line_at, after, hole)
            goal.equal(f"whether {name} makes a line", found, CUBE.has_line(after))


@SUBJECT.by("solver", "turn.line.through-levels", "turn.win.by-rotation")
def the_shortcut_after_a_rotation_misses_nothing(prover: Prover) -> None:
    """On all 2^64 boards the shortcut finds exactly the lines through the levels. After any
    rotation of a board with no line, that agrees with looking at all 76."""
    with prover.given(about=on_cube(PEGS)) as goal:
        found = goal.call(cube.has_line_through_levels, PEGS)
        expected = any_of(CUBE.held(PEGS, THROUGH_LINES))
        goal.equal("whether a line runs through the levels", found, expected)
    with prover.given(no(CUBE.has_line(PEGS)), about=on_cube(PEGS)) as goal:
        for name, rotation in UPPER_ROTATIONS.items():
            after = goal.call(cube.turned, PEGS, *rotation)
            found = goal.call(cube.has_line_through_levels, after)
            goal.equal(f"whether {name} makes a line", found, CUBE.has_line(after))


@SUBJECT.by("solver", "tactic.row.eight", "tactic.row.double")
def rows_are_counted_exactly(prover: Prover) -> None:
    """On all 2^9 grids, the reference's count of rows is the number of the eight that are
    filled."""
    with prover.given(about=on_grid(BALLS)) as goal:
        found = goal.call(grid.count_rows, BALLS)
        goal.equal("the number of rows", found, count(*GRID.held(BALLS)))


def _changing(line: Line) -> str:
    """The coordinates that change along a line."""
    axes = zip(("level", "row", "column"), CUBE.points[line[0]], CUBE.points[line[1]], strict=True)
    return " ".join(axis for axis, start, end in axes if start != end)


def _same_lines(
    prover: Prover, board: Board, found: tuple[int, ...], lines: tuple[Line, ...], size: int
) -> None:
    expected = [as_set(line) for line in lines]
    for line in (*expected, *found):
        drawing = Drawing(board, (line,))
        prover.equal("whether this is such a line", line in found, line in expected, drawing)
    prover.equal("the number of lines", len(found), size)


def _reports(shape: Shape, line: int, pieces: Value) -> bool:
    """One line at a time, as 76 at once would be 2^76 paths."""
    return evolve(shape, lines=(line,)).held(pieces) == [line]
