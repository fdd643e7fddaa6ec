"""Cases on what a board of Tic Tac Turn hides: a ban, the count of rotations and the trays."""

from collections.abc import Iterator
from random import Random
from typing import cast

from tictacspec.conformance.vectors.cube.pegs import level_of, makes_line
from tictacspec.conformance.vectors.family import Case, spread
from tictacspec.conformance.vectors.playout import Capabilities, Playout
from tictacspec.conformance.vectors.suite import PlayOn
from tictacspec.conformance.vectors.turn.endings import rotate, try_placing
from tictacspec.games.turn.model import GRID
from tictacspec.games.turn.rules import ROTATION_LIMIT, Position
from tictacspec.playtest.holes import UPPER_ROTATIONS, reverse

# A kept choice can be banned only if it is a rotation. Of the engines that choose one on 1 board
# in 50, so many boards catch over 99.7%.
_BOARDS = 300
_MOST_PEGS = 14
_WITH_A_BAN = {"take_back": "forbidden", "ending": "24-rotations"}


def _show_the_ban_and_the_count(playout: Playout) -> None:
    """Try to take back the last move, and the last rotation even if it was undone. Then rotate."""
    rotations = [move for move in playout.moves if move in UPPER_ROTATIONS]
    for move in dict.fromkeys(playout.accepted[-1:] + rotations[-1:]):
        if move in UPPER_ROTATIONS:
            playout.play(reverse(move))
    rotate(playout, ROTATION_LIMIT + 1)
    playout.play("2cw")


def _show_the_trays(playout: Playout) -> None:
    """Go on until each player has been refused a peg."""
    refused = set[int]()
    while not playout.position.outcome and len(refused) < playout.players:
        position = cast(Position, playout.position)
        if position.mover.tray:
            holes = GRID.empty_places(position.occupied)
            quiet = (hole for hole in holes if not makes_line(position.mover.pegs, hole))
            playout.play(next(quiet, holes[0]))
        else:
            refused.add(position.to_move)
            try_placing(playout)
            playout.play("3cw" if playout.accepted[-1] == "2ccw" else "2cw")


WAYS_TO_PLAY_ON = (
    PlayOn("rotations", _show_the_ban_and_the_count, _WITH_A_BAN),
    PlayOn("trays", _show_the_trays),
)


def think_on_one_board(capabilities: Capabilities) -> Iterator[Case]:
    """Think on each of many boards with every player to move, and under every ban.

    That catches an engine that keeps its choices by the board alone.
    """
    choices = capabilities.choices
    readings = {name: value for name, value in _WITH_A_BAN.items() if value in choices[name]}
    for number in range(_BOARDS):
        playout = Playout(capabilities, spread(capabilities, number) | readings)
        _place_some_pegs(playout, Random(number))
        playout.play("think")
        # No rotation here is the reverse of the one before it.
        for rotation in sorted(UPPER_ROTATIONS, key=lambda name: name[1:]):
            is_level_empty = not any(map(playout.position.owner, level_of(rotation)))
            playout.play(*[rotation] * (1 if is_level_empty else 4), "think")
        yield Case(f"think/one-board-{number}", playout, ("protocol.think",))


def _place_some_pegs(playout: Playout, random: Random) -> None:
    """Use the base and at most one other level, so that few rotations change the board."""
    levels = "1" + random.choice("1234")
    holes = [hole for hole in GRID.names if hole[0] in levels]
    for hole in random.sample(holes, random.randint(1, _MOST_PEGS)):
        if not makes_line(cast(Position, playout.position).mover.pegs, hole):
            playout.play(hole)
