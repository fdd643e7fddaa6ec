"""Cases on turning the levels of Tic Tac Turn."""

from itertools import combinations, product

from tictacspec.conformance.vectors.cube.lines import transpositions as placed_transpositions
from tictacspec.conformance.vectors.cube.pegs import (
    LINES,
    LINES_THROUGH_LEVELS,
    arrange,
    idle,
    level_of,
    line_up,
    span,
    upright,
)
from tictacspec.conformance.vectors.family import Family, Scripts, in_turn, playing, script
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.games.turn.model import GRID
from tictacspec.playtest.holes import UPPER_ROTATIONS, before, carried, reverse

_PLACES = ("a1", "b1", "b2", "c1")  # no rotation takes one of these to another


def _rotations(players: int) -> Scripts:
    for number, (hole, turn) in enumerate(product(GRID.names, UPPER_ROTATIONS)):
        if players == 2 or hole[0] == turn[0] or hole.endswith("b1"):
            yield f"{hole}-{turn}", script(_carry, hole, turn, number // 6 % players + 1)
    for turn in UPPER_ROTATIONS:
        yield f"full-circle-{turn}", script(_go_round, turn)


def _go_round(playout: Playout, turn: str) -> None:
    """However far round a level stands, every player finds every player's peg in the way."""
    holes = [turn[0] + place for place in _PLACES[: playout.players]]
    playout.play(*holes)
    for _ in range(5):
        playout.play(turn)
        holes = [carried(hole, turn) for hole in holes]
        for _ in range(playout.players):
            playout.play(*holes)
            idle(playout, avoid=level_of(turn))


def _idle_rotations(players: int) -> Scripts:
    patterns = {"corners": ("a1", "d1", "d4", "a4"), "middle": ("b2", "c2", "c3", "b3")}
    for number, (turn, name) in enumerate(product(UPPER_ROTATIONS, patterns)):
        pegs = {number % players + 1: [turn[0] + place for place in patterns[name]]}
        setup = script(arrange, pegs, avoid=level_of(turn))
        yield f"{name}-{turn}", in_turn(setup, playing(turn, reverse(turn), *[turn] * 24))


def _carry(playout: Playout, hole: str, turn: str, seat: int) -> None:
    """Turn a level with no peg outside the hole's level, then try the hole's old and new place."""
    elsewhere = [other for other in GRID.names if other[0] != hole[0]]
    arrange(playout, {seat: [hole]}, avoid=elsewhere)
    playout.play(turn, carried(hole, turn), hole)


def _rotated_lines(players: int) -> Scripts:
    for number, (line, turn) in enumerate(product(LINES_THROUGH_LEVELS, UPPER_ROTATIONS)):
        owner = (number + number // 6) % players + 1
        for later in (0, 1) if players == 2 else [number // 4 % players]:
            mover = (owner + later - 1) % players + 1
            steps = in_turn(script(line_up, {owner: line}, mover, turn), playing(turn))
            yield f"{span(line)}-of-{owner}-by-{turn}-of-{mover}", steps


def _moved_lines(players: int) -> Scripts:
    for number, line in enumerate(line for line in LINES if line[-1][0] != "1"):
        turn = line[-1][0] + ("cw", "ccw")[number // 2 % 2]
        seat = number % players + 1
        yield f"{span(line)}-brought", script(_finish_after, turn, before(turn, line), seat)
        yield f"{span(line)}-broken", script(_finish_after, turn, list(line), seat)


def _finish_after(playout: Playout, turn: str, holes: list[str], seat: int) -> None:
    """Place three pegs, turn a level, then place the fourth where it would have gone."""
    last = carried(holes[0], turn)
    arrange(playout, {seat: holes[1:]}, avoid=[*level_of(turn), last])
    playout.play(turn)
    arrange(playout, {seat: [last]})


def _several_lines(players: int) -> Scripts:
    seats = range(1, players + 1)
    tables = [owners for size in seats[1:] for owners in combinations(seats, size)]
    for number, (owners, mover) in enumerate(product(tables, seats)):
        turn = UPPER_ROTATIONS[number % 6]
        lines = {owner: upright(_PLACES[(owner + number) % 4]) for owner in owners}
        steps = in_turn(script(line_up, lines, mover, turn), playing(turn, turn, "1d4"))
        yield f"of-{''.join(map(str, owners))}-by-{mover}", steps
    two = upright("a1") + upright("b2")
    for owner, mover in product(seats, seats):
        other = owner % players + 1
        for name, lines in (("", {}), (f"-one-of-{other}", {other: upright("c1")})):
            steps = in_turn(script(line_up, {owner: two, **lines}, mover, "3cw"), playing("3cw"))
            yield f"two-of-{owner}{name}-by-{mover}", steps
    for seat in seats:
        corner = ["2b1", "2c1", "2d1", "1a1", "3a1", "4a1", "2a1"]
        yield f"two-placed-by-{seat}", script(arrange, {seat: corner})
        spokes = [hole for line in LINES if "1a1" in line for hole in line if hole != "1a1"]
        for count in (3, 4):
            holes = [*spokes[: 3 * count], "1a1"]
            yield f"{count}-placed-by-{seat}", script(arrange, {seat: holes})
        three = script(line_up, {seat: two + upright("c1")}, seat, "2ccw")
        yield f"3-turned-by-{seat}", in_turn(three, playing("2ccw"))


def _take_backs(players: int) -> Scripts:
    for turn in UPPER_ROTATIONS:
        back, other = reverse(turn), str(int(turn[0]) % 3 + 2) + turn[1:]
        pegs = ["2a1", "3b1", "4b2"]
        for name, moves in {
            "at-once": [turn, back, back, turn, back],
            "other-level": [turn, reverse(other), back],
            "same-way": [turn, turn, back, "1a1", back],
            "after-a-peg": [turn, "1a1", back, turn],
            "after-a-round": [turn, *[other] * (players - 1), back],
            "after-a-round-of-pegs": [turn, *["1a1", "1b2", "1d3"][: players - 1], back],
        }.items():
            yield f"{turn}-{name}", playing(*pegs, *moves)
        yield f"{turn}-empty-level", playing(turn, back, "1a1")


def _take_back_to_win(players: int) -> Scripts:
    for seat in range(1, players + 1):
        yield f"by-{seat}", script(_break_and_mend, seat)


def _break_and_mend(playout: Playout, seat: int) -> None:
    rival = (seat - 2) % playout.players + 1
    line_up(playout, {seat: upright("a1")}, rival, "4cw")
    playout.play("4ccw", "4cw", "4cw", "4ccw")


def _refusals(players: int) -> Scripts:
    for seat, turn in product(range(1, players + 1), ("1cw", "1ccw")):
        yield f"{turn}-by-{seat}", script(_refuse_mid_game, seat, [turn, turn])
    yield "1cw-on-an-empty-board", playing("1cw", "1ccw", "1a1")
    for refused in ("1cw", "1ccw", "1a1", "3ccw"):
        yield f"{refused}-keeps-the-ban", playing("1a1", "3b1", "3cw", refused, "3ccw", "2a1")
        yield f"{refused}-sets-no-ban", playing("1a1", "3b1", "3cw", refused, "3cw", "2cw")


def _refuse_mid_game(playout: Playout, seat: int, moves: list[str]) -> None:
    arrange(playout, {1: ["1b1"], 2: ["2a1"]}, seat)
    playout.play(*moves)
    for _ in range(playout.players):
        idle(playout)


def transpositions(players: int) -> Scripts:
    """Rotations that cancel, and pegs that are carried to where others are placed."""
    yield from placed_transpositions(players)
    for turn, place in product(UPPER_ROTATIONS, _PLACES):
        hole = turn[0] + place
        yield f"{hole}-{turn}", playing(hole, *[turn] * 5)
        beyond = carried(carried(hole, turn), turn)
        yield f"{hole}-{turn}-from-beyond", playing(beyond, reverse(turn))
        yield f"{hole}-{turn}-then-a-peg", playing(hole, turn, "1a1")
        idle_turn = str(int(turn[0]) % 3 + 2) + "cw"
        yield f"{hole}-{turn}-after-a-round", playing(*[idle_turn] * players, hole, turn, "1a1")
        yield f"{hole}-{turn}-placed", playing(carried(hole, turn), idle_turn, "1a1")


_BY_ROTATION = ("turn.win.by-rotation", "turn.win.for-another")

FAMILIES = (
    Family(
        "rotations",
        "Every hole under every rotation.",
        _rotations,
        ("turn.rotate.quarter", "turn.rotate.one-level", "turn.setup.grid"),
    ),
    Family(
        "idle-rotations",
        "A level with pegs looks the same once turned.",
        _idle_rotations,
        ("turn.rotate.no-change", "turn.move.one-each"),
    ),
    Family(
        "rotated-lines",
        "Every line is made by each rotation that can.",
        _rotated_lines,
        _BY_ROTATION,
    ),
    Family(
        "moved-lines",
        "A rotation brings three pegs into line, or out of it, before the fourth is placed.",
        _moved_lines,
        ("turn.win.four",),
    ),
    Family(
        "several-lines",
        "One move makes lines for any set of players.",
        _several_lines,
        ("turn.win.simultaneous", "turn.win.four"),
    ),
    Family(
        "take-backs",
        "Take-backs, and moves that only look like one.",
        _take_backs,
        ("turn.rotate.take-back",),
        "turn.rotate.take-back",
        thorough=True,
    ),
    Family(
        "winning-take-backs",
        "A line is one take-back further off.",
        _take_back_to_win,
        ("turn.rotate.take-back",),
    ),
    Family(
        "refusals",
        "A refused rotation leaves no trace.",
        _refusals,
        ("turn.rotate.base-fixed", "turn.move.refused"),
        thorough=True,
    ),
)
WALKS = (
    playing("2ccw", "2a1", "3b1", "2cw", "2ccw", "2cw", "3ccw", "1a1", "3cw", "2cw"),
    in_turn(script(line_up, {1: upright("a1")}, 2, "4cw"), playing("4cw", "4ccw")),
)


def simultaneous_probes(players: int) -> Scripts:
    for mover in (1, players):
        lines = {1: upright("a1"), 2: upright("b2")}
        yield f"by-{mover}", in_turn(script(line_up, lines, mover, "4cw"), playing("4cw"))
