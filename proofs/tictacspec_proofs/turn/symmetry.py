"""Which symmetries of the cube's lines are symmetries of Tic Tac Turn."""

from functools import cache

from tictacspec_proofs.boards.geometry import (
    CUBE,
    ROTATIONS,
    UPPER_ROTATIONS,
    as_set,
    carried,
    on_cube,
    quarter_turn,
)
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.values import either, first, same
from tictacspec_proofs.turn import effects
from tictacspec_proofs.turn.induction import INDUCTION
from tictacspec_proofs.turn.invariant import wherever
from tictacspec_proofs.turn.state import MOVES, TURN, State, live

SUBJECT = Subject("symmetry", "Symmetry in Tic Tac Turn")

Mapping = tuple[int, ...]  # where each hole goes

INNER, OUTER = (0, 2, 1, 3), (1, 0, 3, 2)
QUARTER = CUBE.mapping(lambda level, row, column: (level, column, 3 - row))
MIRROR = CUBE.mapping(lambda level, row, column: (level, row, 3 - column))
MIDDLE_SWAP = CUBE.mapping(lambda *point: tuple(INNER[each] for each in point))
TUMBLE = CUBE.mapping(lambda level, row, column: (row, column, level))
INSIDE_OUT = CUBE.mapping(lambda *point: tuple(OUTER[each] for each in point))

# The generators of the game's symmetries: each one's map, what it makes of levels 1 to 4, and
# whether it swaps cw and ccw.
GENERATORS = {
    "a quarter turn of the table": (QUARTER, (1, 2, 3, 4), False),
    "a mirror": (MIRROR, (1, 2, 3, 4), True),
    "swapping the middle levels, rows and columns": (MIDDLE_SWAP, (1, 3, 2, 4), False),
}


@SUBJECT.by("enumeration", "turn.rotate.base-fixed", "turn.rotate.quarter", "turn.win.four")
def sixteen_keep_the_rotations(prover: Prover) -> None:
    """Of the 192 symmetries of the cube's lines, exactly 16 map the six rotations to themselves.
    A quarter turn of the table, a mirror and a swap of the middle levels, rows and columns
    generate them. Eight swap cw and ccw, and eight swap levels 2 and 3."""
    prover.equal("the number of symmetries", len(_of_the_cube()), 192)
    lines = set(map(as_set, CUBE.lines))
    for mapping in (QUARTER, MIRROR, MIDDLE_SWAP, TUMBLE, INSIDE_OUT):
        for line in lines:
            image = carried(line, mapping)
            prover.equal(
                "a symmetry maps a line to this line", image in lines, True, on_cube(image)
            )
    keeping = _keeping_the_rotations()
    prover.equal("the number that keep the rotations", len(keeping), 16)
    prover.equal(
        "the generators give them", set(keeping) == _generated(QUARTER, MIRROR, MIDDLE_SWAP), True
    )
    images = sorted(names["2cw"] for names in keeping.values())
    prover.equal("the images of 2cw", images, sorted(["2cw", "2ccw", "3cw", "3ccw"] * 4))


@SUBJECT.by(
    "solver", "turn.rotate.quarter", "turn.rotate.take-back", "turn.win.four", uses=INDUCTION
)
def play_commutes_with_them(prover: Prover) -> None:
    """For each of the three generators, and so for all 16: while the game goes on, mapping a
    position, its ban on a take-back and a move, and then playing, is the same as playing and then
    mapping. Refusals and results are the same too."""
    for state in live(TURN):
        with wherever(prover, state) as goal:
            for name, symmetry in GENERATORS.items():
                image = _mapped(state, *symmetry)
                for move in MOVES:
                    other = _mapped_move(move, *symmetry)
                    reasons = [effects.refusals(state, move), effects.refusals(image, other)]
                    alike = same(*(tuple(each.items()) for each in reasons))
                    goal.holds(f"{move} is refused alike under {name}", alike)
                    if move in CUBE.names or move in UPPER_ROTATIONS:
                        expected = _mapped(effects.after(state, move), *symmetry)
                        goal.equal(f"{move} under {name}", effects.after(image, other), expected)


@SUBJECT.by("enumeration", "turn.place.any-hole", "qubic.setup")
def there_are_nine_opening_placements(prover: Prover) -> None:
    """Up to symmetry there are 9 places for the first peg, where Qubic has 2."""
    for group, size in ((_keeping_the_rotations(), 9), (_of_the_cube(), 2)):
        firsts = {min((mapping[hole] for mapping in group), default=hole) for hole in range(64)}
        prover.equal("the number of openings", len(firsts), size, on_cube(as_set(firsts)))


def _after(a: Mapping, b: Mapping) -> Mapping:
    return tuple(a[hole] for hole in b)


def _generated(*generators: Mapping) -> set[Mapping]:
    group, new = set[Mapping](), set(generators)
    while new:
        group |= new
        new = {_after(a, b) for a in new for b in generators} - group
    return group


@cache
def _of_the_cube() -> set[Mapping]:
    return _generated(QUARTER, MIRROR, MIDDLE_SWAP, TUMBLE, INSIDE_OUT)


def _keeping_the_rotations() -> dict[Mapping, dict[str, str]]:
    """Return the symmetries that map each rotation to a rotation, and say which to which."""
    turns = {name: quarter_turn(*turn) for name, turn in UPPER_ROTATIONS.items()}
    keeping = {}
    for mapping in _of_the_cube():
        then_turned = {_after(turn, mapping): name for name, turn in turns.items()}
        images = [then_turned.get(_after(mapping, turn), "") for turn in turns.values()]
        if all(images):
            keeping[mapping] = dict(zip(turns, images, strict=True))
    return keeping


def _mapped_move(move: str, mapping: Mapping, levels: tuple[int, ...], mirrors: bool) -> str:
    if move in CUBE.names:
        return CUBE.names[mapping[CUBE.names.index(move)]]
    level, clockwise = ROTATIONS[move]
    return f"{levels[level - 1]}{'cw' if clockwise != mirrors else 'ccw'}"


def _mapped(state: State, mapping: Mapping, levels: tuple[int, ...], mirrors: bool) -> State:
    last_level = first(*((state.last_level == n, to) for n, to in enumerate(levels, 1)), 0)
    pegs = tuple(carried(own, mapping) for own in state.pegs)
    return state._replace(
        pegs=pegs,
        last_level=last_level,
        last_clockwise=either(last_level, state.last_clockwise != mirrors, False),
    )
