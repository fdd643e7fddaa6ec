"""Prove that the example engine finds lines and turns levels rightly, for all 2^64 sets of pegs."""

import engine

from tictacspec import claims


def holes_of(pegs: int) -> set[engine.Hole]:
    return {hole for index, hole in enumerate(engine.HOLES) if pegs >> index & 1}


def has_line(pegs: int) -> bool:
    holes = holes_of(pegs)
    return any(line <= holes for line in engine.LINES)


def turn(pegs: int, level: int, clockwise: bool) -> int:
    game = engine.Game(players=2)
    game.pegs[0] = holes_of(pegs)
    game.rotate(level - 1, clockwise)
    return sum(1 << index for index, hole in enumerate(engine.HOLES) if hole in game.pegs[0])


def test_its_table_of_lines() -> None:
    assert claims.check_lines("tic-tac-turn", has_line).status == "proved"


def test_its_rotations() -> None:
    assert claims.check_rotation(turn).status == "proved"
