"""Cases on holes and lines, for Tic Tac Turn and Qubic alike."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, islice, permutations, product, zip_longest

from tictacspec.conformance.vectors.cube.checks import LINE_FAMILIES
from tictacspec.conformance.vectors.cube.pegs import (
    HOLE_NUMBERS,
    LINES,
    arrange,
    idle,
    makes_line,
    span,
)
from tictacspec.conformance.vectors.family import Family, Scripts, playing, script
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.games.turn.model import GRID

Point = Sequence[int]  # level, row and column, from 0
POINTS = list(product(range(4), repeat=3))
DIRECTIONS = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]


def _name(point: Point) -> str:
    return GRID.names[16 * point[0] + 4 * point[1] + point[2]]


def _holes(players: int) -> Scripts:
    yield "none", playing()
    for number, hole in enumerate(GRID.names):
        yield hole, script(_take, hole, number % players + 1)


def _take(playout: Playout, hole: str, seat: int) -> None:
    arrange(playout, {seat: [hole]})
    for _ in range(playout.players):
        playout.play(hole)
        idle(playout)


def _lines(players: int) -> Scripts:
    for number, line in enumerate(LINES):
        for index, last in enumerate(line):
            holes = [*(hole for hole in line if hole != last), last]
            for seat in (1, 2) if players == 2 else [(number + index) % players + 1]:
                yield f"{span(line)}-at-{last}-by-{seat}", script(arrange, {seat: holes})


def _wrapping() -> Iterator[list[str]]:
    """Fours that an engine sees if it steps over an edge, however it orders the axes."""
    for point, step in product(POINTS, DIRECTIONS):
        yield [_name([(point[axis] + n * step[axis]) % 4 for axis in range(3)]) for n in range(4)]
    for axes in permutations(range(3)):
        flat = [_name([point[axis] for axis in axes]) for point in POINTS]
        for stride in (16 * step[0] + 4 * step[1] + step[2] for step in DIRECTIONS):
            past_the_end = 3 * stride if axes == (0, 1, 2) else 0
            for start in range(64 - 3 * stride + past_the_end):
                yield [flat[(start + n * stride) % 64] for n in range(4)]


def _zigzags() -> Iterator[list[str]]:
    """Fours that differ in two or three coordinates, but out of order; and squares."""
    orders = list(permutations(range(4)))
    for number, order in enumerate(orders):
        fixed = number % 4
        yield [_name((fixed, n, order[n])) for n in range(4)]
        yield [_name((n, fixed, order[n])) for n in range(4)]
        yield [_name((n, order[n], fixed)) for n in range(4)]
        yield [_name((n, order[n], order[n])) for n in range(4)]
        yield [_name((n, n, order[n])) for n in range(4)]
        yield [_name((n, order[n], orders[number - 7][n])) for n in range(4)]
    for level in range(4):
        yield [_name((level, row, column)) for row in (1, 2) for column in (1, 2)]
        yield [_name((level, row, column)) for row in (0, 3) for column in (0, 3)]


@cache
def _false_lines() -> list[tuple[str, ...]]:
    fours = {tuple(sorted(set(four), key=HOLE_NUMBERS.__getitem__)) for four in _wrapping()}
    fours |= {tuple(sorted(four, key=HOLE_NUMBERS.__getitem__)) for four in _zigzags()}
    return sorted(four for four in fours - set(LINES) if len(four) == 4)


def _near_lines(players: int) -> Scripts:
    # An engine finds lines the same way however many play, so larger tables get a sample.
    waiting = _false_lines()[:: 1 if players == 2 else 5]
    while waiting:
        # Every seat builds one. They are far apart in the list, and so seldom share a hole.
        fours = [waiting.pop()]
        for four in list(islice(waiting, 50)):
            if len(fours) < players and not any(hole in taken for hole in four for taken in fours):
                fours.append(four)
                waiting.remove(four)
        turn = len(waiting) // players
        pegs = {
            (seat + turn) % players + 1: [*four[turn // 2 % 4 :], *four[: turn // 2 % 4]]
            for seat, four in enumerate(fours)
        }
        yield "+".join(map("".join, fours)), script(arrange, pegs)


def _bent_lines(players: int) -> Scripts:
    gaps = [(line, gap) for line in LINES for gap in line]
    for number, (line, gap) in enumerate(gaps[:: 1 if players == 2 else 7]):
        holes = [hole for hole in line if hole != gap]
        centre = POINTS[HOLE_NUMBERS[gap]]
        for point in POINTS:
            beside = sum(abs(a - b) for a, b in zip(point, centre, strict=True)) == 1
            is_new = beside and _name(point) not in holes
            if is_new and not makes_line(GRID.named(holes), _name(point)):
                holes.append(_name(point))
        seat = number % players + 1
        yield f"{span(line)}-round-{gap}", script(arrange, {seat: holes}, avoid=[gap])


def _mixed_lines(players: int) -> Scripts:
    seats = range(1, players + 1)
    mixes = [mix for mix in product(seats, repeat=4) if len(set(mix)) > 1]
    for number in range(max(len(mixes), len(LINES))):
        line, mix = LINES[number % len(LINES)], mixes[number % len(mixes)]
        pegs = {seat: [line[n] for n in range(4) if mix[n] == seat] for seat in seats}
        yield f"{span(line)}-as-{''.join(map(str, mix))}", script(arrange, pegs)


def _after_a_win(players: int) -> Scripts:
    for seat in range(1, players + 1):
        yield f"won-by-{seat}", script(_win_and_go_on, seat)


def _win_and_go_on(playout: Playout, seat: int) -> None:
    rival = seat % playout.players + 1
    pegs = {seat: ["1a1", "1b1", "1c1"], rival: ["2a2", "2b2", "2c2"]}
    arrange(playout, pegs, seat, avoid=["1d1", "2d2", "4d4"])
    playout.play("1d1", "2d2", "4d4", "1a1", "2d2")


def covers(game: str) -> Family:
    """`tests/conformance/find_covers.py` found the boards, and a theorem checks them."""

    def scripts(players: int) -> Scripts:
        boards = json.loads((files(__package__) / "covers.json").read_bytes())[game]
        for number, board in enumerate(boards if players == 2 else ()):
            own, other = (GRID.pieces(board, seat).names for seat in (1, 2))
            yield str(number), playing(*filter(None, chain(*zip_longest(own, other))))

    about = "Every four that is no line is held by one player, in a game that goes on."
    return Family("covers", about, scripts, _FOUR, *_FOUR, for_judge=_FOUR, covers=True)


def transpositions(players: int) -> Scripts:
    """Each peg in each hole, and rounds of pegs played in every order."""
    for hole, seat in product(GRID.names, range(1, players + 1) if players == 2 else [players]):
        yield f"{hole}-of-{seat}", script(arrange, {seat: [hole]})
    holes = ["1a1", "2b1", "3c4", "4d4", "1b3", "2a2", "3d1", "4c2"][: 2 * players]
    for order in islice(permutations(holes), 0, None, (1, 9, 499)[players - 2]):
        yield "".join(order), playing(*order)
    yield "refused", playing(holes[0], *holes, holes[1])


_FOUR = ("turn.win.four",)
_LINE_RULES = (*_FOUR, "turn.line.through-levels", *LINE_FAMILIES)

FAMILIES = (
    Family(
        "holes",
        "Every hole is taken, then refused to every player.",
        _holes,
        (
            *("turn.setup.players", "qubic.setup", "turn.setup.grid", "turn.move.one-each"),
            *("turn.place.any-hole", "turn.place.occupied", "turn.move.refused"),
            *("protocol.board", "protocol.observation"),
        ),
    ),
    Family(
        "lines",
        "Every line is completed at each of its holes.",
        _lines,
        _LINE_RULES,
        for_judge=_LINE_RULES,
    ),
    Family(
        "near-lines",
        "Fours that wrap round an edge, zigzag or make a square win nothing.",
        _near_lines,
        _FOUR,
        "turn.win.four",
    ),
    Family(
        "bent-lines",
        "Three of a line, with pegs all round the gap, win nothing.",
        _bent_lines,
        _FOUR,
        "turn.win.four",
    ),
    Family(
        "mixed-lines",
        "A line of mixed colours wins nothing.",
        _mixed_lines,
        _FOUR,
        "turn.win.four",
        for_judge=_FOUR,
    ),
    Family(
        "after-a-win",
        "Placing is refused once the game is won.",
        _after_a_win,
        ("turn.end.game-over",),
        thorough=True,
    ),
)
WON = script(_win_and_go_on, 2)

# A full board that has no line.
_DRAWN = "1112122121112121221122111212212112111121222112222221212222211112"


def _full_boards(_players: int) -> Scripts:
    for axes, flips in product(permutations(range(3)), product((0, 3), repeat=3)):
        pegs: dict[int, list[str]] = {1: [], 2: []}
        for point in POINTS:
            image = _name([point[axis] ^ flip for axis, flip in zip(axes, flips, strict=True)])
            pegs[int(_DRAWN[HOLE_NUMBERS[image]])].append(_name(point))
        name = "".join("-" * bool(flip) + "lrc"[at] for at, flip in zip(axes, flips, strict=True))
        yield f"view{name}", script(_fill, pegs)


def _fill(playout: Playout, pegs: dict[int, list[str]]) -> None:
    arrange(playout, pegs)
    playout.play("1a1")


FULL_BOARDS = Family(
    "full-boards",
    "A full board with no line, seen 48 ways.",
    _full_boards,
    ("qubic.setup", "qubic.draw", "turn.end.game-over"),
    for_judge=_FOUR,
)
DRAWN = next(_full_boards(2))[1]
