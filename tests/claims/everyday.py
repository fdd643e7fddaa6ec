"""Right line detectors and rotations, in the styles that people write. All must be proved."""

import functools
import itertools
import operator
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

CELLS = list(itertools.product(range(4), repeat=3))
STEPS = [step for step in itertools.product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]


@functools.cache
def all_lines(size=4):
    found = set()
    for level, row, column in itertools.product(range(size), repeat=3):
        for up, down, across in STEPS:
            line = [(level + n * up, row + n * down, column + n * across) for n in range(size)]
            if all(0 <= part < size for cell in line for part in cell):
                found.add(frozenset(16 * a + 4 * b + c for a, b, c in line))
    return tuple(found)


LINES = [sorted(line) for line in all_lines.__wrapped__()]
MASKS = [sum(1 << hole for hole in line) for line in LINES]
THROUGH = defaultdict(list)
for number, holes in enumerate(LINES):
    for hole in holes:
        THROUGH[hole].append(number)


def holes_of(pegs):
    return {hole for hole in range(64) if pegs >> hole & 1}


def grid_of(pegs):
    return [
        [[pegs >> (16 * level + 4 * row + column) & 1 for column in range(4)] for row in range(4)]
        for level in range(4)
    ]


class Cell(NamedTuple):
    level: int
    row: int
    column: int

    @property
    def number(self):
        return 16 * self.level + 4 * self.row + self.column

    def __add__(self, other):
        return Cell(*(a + b for a, b in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Line:
    holes: frozenset
    name: str = ""


@dataclass
class Board:
    pegs: set = field(default_factory=set)

    def __post_init__(self):
        self.lines = [Line(frozenset(line)) for line in LINES]

    def is_won(self):
        return any(line.holes.issubset(self.pegs) for line in self.lines)


class Bits:
    def __init__(self, value):
        self.value = value

    def __iter__(self):
        for hole in range(64):
            if self.value >> hole & 1:
                yield hole

    def __len__(self):
        return sum(1 for _ in self)


def lines_from_a_cache(pegs):
    return any(all(pegs >> hole & 1 for hole in line) for line in all_lines())


def lines_in_a_dataclass(pegs):
    return Board(holes_of(pegs)).is_won()


def lines_by_named_tuples(pegs):
    own = {cell for cell in map(Cell._make, CELLS) if pegs & 1 << cell.number}
    for cell in own:
        for step in STEPS:
            second = cell + step
            if second in own and second + step in own and second + step + step in own:
                return True
    return False


def lines_by_intersection(pegs):
    own = holes_of(pegs)
    return max(len(own.intersection(line)) for line in LINES) == 4


def lines_by_counters(pegs):
    counts = [0] * len(LINES)
    for hole in Bits(pegs):
        for line in THROUGH[hole]:
            counts[line] += 1
    return 4 in counts


def lines_by_a_counter(pegs):
    return 4 in Counter(line for hole in Bits(pegs) for line in THROUGH[hole]).values()


def lines_in_text(pegs):
    text = f"{pegs:064b}"[::-1]
    return any("".join(text[hole] for hole in line) == "1111" for line in LINES)


def lines_in_padded_text(pegs):
    text = bin(pegs)[2:].zfill(64)
    return any(all(text[63 - hole] == "1" for hole in line) for line in LINES)


def _rows_of(grid):
    for line in LINES:
        yield [grid[hole // 16][hole // 4 % 4][hole % 4] for hole in line]


def lines_from_a_generator(pegs):
    return any(sum(row) == 4 for row in _rows_of(grid_of(pegs)))


def lines_by_recursion(pegs, at=0):
    return at < len(MASKS) and (not MASKS[at] & ~pegs or lines_by_recursion(pegs, at + 1))


def lines_by_lowest_bit(pegs):
    rest = pegs
    while rest:
        hole = (rest & -rest).bit_length() - 1
        if any(pegs & MASKS[line] == MASKS[line] for line in THROUGH[hole]):
            return True
        rest &= rest - 1
    return False


def lines_by_a_walrus(pegs):
    return any((held := pegs & mask) and held == mask for mask in MASKS)


def lines_by_an_inner_generator(pegs: int) -> bool:
    def is_held(line: list[int]) -> bool:
        return all(map(marks.__getitem__, line))

    def held():
        for line in LINES:
            yield is_held(line)

    marks = [bool(pegs & 1 << hole) for hole in range(64)]
    return True in held()


class Way(Enum):
    CW = "cw"
    CCW = "ccw"

    def carry(self, row, column):
        return (column, 3 - row) if self is Way.CW else (3 - column, row)


@functools.lru_cache(maxsize=None)  # noqa: UP033
def destinations(level, clockwise):
    table = list(range(64))
    for row, column in itertools.product(range(4), repeat=2):
        new_row, new_column = Way("cw" if clockwise else "ccw").carry(row, column)
        table[16 * (level - 1) + 4 * row + column] = 16 * (level - 1) + 4 * new_row + new_column
    return table


def _squares(clockwise):
    table = [0]
    for target in destinations.__wrapped__(1, clockwise)[:16]:
        table += [square | 1 << target for square in table]
    return table


SQUARES = {way: _squares(way) for way in (True, False)}
Point = namedtuple("Point", "level row column")


@dataclass(frozen=True, order=True, slots=True)
class Hole:
    level: int
    row: int
    column: int


def turn_with_a_cache(pegs, level, clockwise):
    table = destinations(level, clockwise)
    return sum(1 << table[hole] for hole in holes_of(pegs))


def turn_by_a_slice(pegs, level, clockwise):
    marks = [pegs >> hole & 1 for hole in range(64)]
    start = 16 * (level - 1)
    rows = [marks[at : at + 4] for at in range(start, start + 16, 4)]
    rows = zip(*rows[::-1], strict=True) if clockwise else list(zip(*rows, strict=True))[::-1]
    marks[start : start + 16] = itertools.chain.from_iterable(rows)
    return functools.reduce(operator.or_, (mark << at for at, mark in enumerate(marks)))


def turn_by_a_large_table(pegs, level, clockwise):
    shift = 16 * (level - 1)
    return pegs & ~(0xFFFF << shift) | SQUARES[clockwise][pegs >> shift & 0xFFFF] << shift


def turn_a_set_of_dataclasses(pegs, level, clockwise):
    turned = set()
    for hole in {Hole(*CELLS[number]) for number in holes_of(pegs)}:
        if hole.level == level - 1:
            row, column = (Way.CW if clockwise else Way.CCW).carry(hole.row, hole.column)
            hole = replace(hole, row=row, column=column)
        turned.add(hole)
    result = 0
    for hole in turned:
        result |= 1 << 16 * hole.level + 4 * hole.row + hole.column
    return result


def turn_named_tuples(pegs, level, clockwise):
    own = frozenset(Point(*CELLS[number]) for number in Bits(pegs))
    moving = {point for point in own if point.level == level - 1}
    for _ in range(1 if clockwise else 3):
        moving = {point._replace(row=point.column, column=3 - point.row) for point in moving}
    rest = own.difference(point for point in own if point.level == level - 1)
    return sum(1 << 16 * a + 4 * b + c for a, b, c in sorted(rest.union(moving)))


def turn_text(pegs, level, clockwise):
    digits = list(format(pegs, "064b")[::-1])
    turned = digits.copy()
    for source, target in enumerate(destinations(level, clockwise)):
        turned[target] = digits[source]
    return int("".join(reversed(turned)), 2)


def turn_by_lowest_bit(pegs, level, clockwise):
    table, result = destinations(level, clockwise), 0
    while pegs:
        lowest = pegs & -pegs
        result |= 1 << table[lowest.bit_length() - 1]
        pegs ^= lowest
    return result


def turn_a_dict(pegs, level, clockwise):
    board = {CELLS[hole]: True for hole in range(64) if pegs >> hole & 1}
    turned = {}
    for (height, row, column), peg in board.items():
        if height == level - 1:
            row, column = (column, 3 - row) if clockwise else (3 - column, row)
        turned[height, row, column] = peg
    return sum(1 << hole for hole, cell in enumerate(CELLS) if turned.get(cell))


def turn_rings_of_bytes(pegs, level, clockwise):
    data = pegs.to_bytes(8, "little")
    marks = [byte >> at & 1 for byte in data for at in range(8)]
    for ring in ([0, 1, 2, 3, 7, 11, 15, 14, 13, 12, 8, 4], [5, 6, 10, 9]):
        holes = [16 * (level - 1) + hole for hole in ring]
        turned = deque(marks[hole] for hole in holes)
        turned.rotate(len(ring) // 4 * (1 if clockwise else -1))
        for hole, mark in zip(holes, turned, strict=True):
            marks[hole] = mark
    return sum(marks[hole] << hole for hole in range(64))


def turn_up_to_the_highest_bit(pegs, level, clockwise):
    table = destinations(level, clockwise)
    return sum(1 << table[hole] for hole in range(pegs.bit_length()) if pegs >> hole & 1)
