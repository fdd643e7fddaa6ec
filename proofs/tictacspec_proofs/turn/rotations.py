"""What follows from the formula for a rotation, which the reference is proved to keep to."""

from itertools import combinations, product

from tictacspec_proofs.boards.geometry import (
    CUBE,
    LEVEL_LINES,
    ROTATIONS,
    UPPER_ROTATIONS,
    carried,
    on_cube,
    quarter_turn,
)
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, count, number
from tictacspec_proofs.turn.moves import turning_does_what_the_rules_say

SUBJECT = Subject("rotations", "Rotations", uses=(turning_does_what_the_rules_say,))

PEGS = number("pegs", 64)
LEVELS = (2, 3, 4)


@SUBJECT.by("solver", "turn.rotate.quarter", "turn.rotate.take-back")
def each_way_undoes_the_other(prover: Prover) -> None:
    """On any board, cw undoes ccw and ccw undoes cw."""
    pairs = [(f"{n}cw {n}ccw", "") for n in LEVELS] + [(f"{n}ccw {n}cw", "") for n in LEVELS]
    _equivalent(prover, pairs)


@SUBJECT.by("solver", "turn.rotate.quarter")
def four_turns_are_none(prover: Prover) -> None:
    """Four turns of a level the same way restore any board."""
    _equivalent(prover, [(" ".join([name] * 4), "") for name in UPPER_ROTATIONS])


@SUBJECT.by("solver", "turn.rotate.quarter")
def three_turns_are_one_back(prover: Prover) -> None:
    """On any board, three turns cw are one turn ccw."""
    _equivalent(prover, [(f"{n}cw {n}cw {n}cw", f"{n}ccw") for n in LEVELS])


@SUBJECT.by("solver", "turn.rotate.one-level")
def levels_commute(prover: Prover) -> None:
    """Any two rotations give the same board in either order."""
    _equivalent(prover, [(f"{a} {b}", f"{b} {a}") for a, b in combinations(UPPER_ROTATIONS, 2)])


@SUBJECT.by("solver", "turn.rotate.quarter", "turn.place.occupied")
def pegs_are_kept_and_never_collide(prover: Prover) -> None:
    """A rotation keeps each colour's number of pegs, and never brings two colours into one
    hole."""
    others = number("other pegs", 64)
    with prover.given(PEGS & others == 0, about=on_cube(PEGS, others)) as goal:
        for name in UPPER_ROTATIONS:
            after = _turned(PEGS, name)
            goal.equal(f"the number of pegs after {name}", CUBE.size(after), CUBE.size(PEGS))
            goal.holds(f"{name} keeps the colours apart", after & _turned(others, name) == 0)


@SUBJECT.by("solver", "turn.line.level", "turn.win.by-rotation")
def lines_within_a_level_are_kept(prover: Prover) -> None:
    """A rotation never changes how many lines a colour has within any level."""
    with prover.given(about=on_cube(PEGS)) as goal:
        for name, level in product(UPPER_ROTATIONS, range(4)):
            lines = [line for line in LEVEL_LINES if CUBE.points[line[0]][0] == level]
            found, expected = (count(*CUBE.held(x, lines)) for x in (_turned(PEGS, name), PEGS))
            goal.equal(f"the number of lines in level {level + 1} after {name}", found, expected)


@SUBJECT.by("solver", "turn.rotate.base-fixed", "turn.win.by-rotation")
def three_levels_one_way_are_the_base_the_other(prover: Prover) -> None:
    """Turning all three upper levels one way makes the same lines as turning the base the other
    way would, line for line, seen from the next side of the table."""
    with prover.given(about=on_cube(PEGS)) as goal:
        for (way, back), line in product((("cw", "ccw"), ("ccw", "cw")), CUBE.lines):
            image = line
            for level in (1, 2, 3, 4):
                mapping = quarter_turn(level, way == "cw")
                image = tuple(sorted(mapping[hole] for hole in image))
            upper = _turned(PEGS, f"2{way} 3{way} 4{way}")
            base = _turned(PEGS, f"1{back}")
            names = " ".join(CUBE.names[hole] for hole in image)
            goal.holds(f"{names} is a line", image in CUBE.lines)
            found, expected = CUBE.held(upper, [image]), CUBE.held(base, [line])
            goal.equal(f"whether {names} is held after three turns {way}", *found, *expected)


def _turned(pegs: Value, moves: str) -> Value:
    for name in moves.split():
        pegs = carried(pegs, quarter_turn(*ROTATIONS[name]))
    return pegs


def _equivalent(prover: Prover, pairs: list[tuple[str, str]]) -> None:
    with prover.given(about=on_cube(PEGS)) as goal:
        for moves, others in pairs:
            found, expected = _turned(PEGS, moves), _turned(PEGS, others)
            goal.equal(f"the board after {moves}", on_cube(found), on_cube(expected))
