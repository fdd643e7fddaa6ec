"""The reference's places and lines, against coordinate geometry."""

from tictacspec.games import GAMES
from tictacspec_proofs.boards.geometry import CUBE, GRID, Board, Drawing, Line, as_set
from tictacspec_proofs.boards.steps import call, places_of, same_items
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import number
from tictacspec_proofs.symbolic.values import Collection

SUBJECT = Subject("lines", "Places and lines")

_BOARDS = {"tic-tac-turn": CUBE, "qubic": CUBE, "tictactactic": GRID, "tic-tac-toe": GRID}


@SUBJECT.by("enumeration", "turn.setup.grid", "notation.move")
def names_are_coordinates(prover: Prover) -> None:
    """Each of the 64 holes and 9 indents has the name that its coordinates give it, and they come
    in the protocol's order."""
    for game, board in _BOARDS.items():
        grid = GAMES[game].grid
        prover.equal("the names", grid.names, board.names)
        for place, (*level, row, column) in zip(grid.places, board.points, strict=True):
            expected = (level[0] + 1 if level else 0, row, column)
            prover.equal(f"where {place.name} is", (place.level, place.row, place.column), expected)


@SUBJECT.by(
    "enumeration",
    "turn.win.four",
    "turn.line.level",
    "turn.line.through-levels",
    "turn.line.upright",
    "turn.line.slant",
    "turn.line.slant-both-ways",
    "turn.line.corner",
)
def the_cube_has_seventy_six(prover: Prover) -> None:
    """The reference's lines are exactly the sets of four distinct holes on a straight line. There
    are 76: 40 in a level, 16 upright, 16 slanting and 4 from corner to corner."""
    _check_the_lines(prover, "tic-tac-turn", 76)
    _check_the_lines(prover, "qubic", 76)
    for kinds, size in (
        ({"row", "column", "row column"}, 40),
        ({"level"}, 16),
        ({"level column", "level row"}, 16),
        ({"level row column"}, 4),
    ):
        found = sum(_changing(line) in kinds for line in CUBE.lines)
        prover.equal(f"the number of lines along {sorted(kinds)}", found, size)


@SUBJECT.by("enumeration", "tactic.row.eight")
def the_grid_has_eight(prover: Prover) -> None:
    """The reference's rows are exactly the sets of three distinct indents on a straight line.
    There are 8."""
    _check_the_lines(prover, "tictactactic", 8)
    _check_the_lines(prover, "tic-tac-toe", 8)


@SUBJECT.by("solver", "turn.win.four", "tactic.row.eight")
def a_line_is_held_when_it_is_filled(prover: Prover) -> None:
    """For each of the 2^64 sets of pegs and the 2^9 sets of balls, the reference finds a line
    exactly when the set has all of that line's places."""
    for game, board in _BOARDS.items():
        grid, pieces = GAMES[game].grid, number("pieces", len(board.names))
        lines = [grid.named(board.names_of(line)) for line in board.lines]
        expected = Collection(list, zip(board.held(pieces), lines, strict=True))
        with prover.given(about=Drawing(board, (pieces,))) as goal:
            found = call(goal, grid.completed_lines, places_of(game, board, pieces))
            goal.equal("the lines found", found, expected, True, same_items(found, expected))


def _changing(line: Line) -> str:
    """Name the coordinates that change along a line."""
    axes = zip(("level", "row", "column"), CUBE.points[line[0]], CUBE.points[line[1]], strict=True)
    return " ".join(axis for axis, start, end in axes if start != end)


def _check_the_lines(prover: Prover, game: str, size: int) -> None:
    board: Board = _BOARDS[game]
    found = [tuple(map(board.names.index, line.names)) for line in GAMES[game].grid.lines]
    for line in (*board.lines, *found):
        drawing = Drawing(board, (as_set(line),))
        prover.equal("whether this is a line", line in found, line in board.lines, drawing)
    prover.equal("the number of lines", len(found), size)
