"""The options and moves of Tic Tac Turn."""

from attrs import frozen

from tictacspec.games.core import option, options_of
from tictacspec.games.errors import MalformedMove, quoted
from tictacspec.games.turn.cube import HOLES


@frozen
class Options:
    players: int = option(
        "Players", "turn.setup.players", {2: "2", 3: "3", 4: "4"}, is_ruling=False
    )
    simultaneous: str = option(
        "Lines for several players",
        "turn.win.simultaneous",
        {"turn-order": "Turn order decides", "draw": "A draw"},
    )
    take_back: str = option(
        "Turning a level back",
        "turn.rotate.take-back",
        {"allowed": "Allowed", "forbidden": "Forbidden"},
    )
    ending: str = option(
        "Draws",
        "turn.end.draw",
        {"24-rotations": "24 rotations", "last-peg": "Last peg", "never": "Never"},
    )
    # Qubic changes these two; no public option does.
    pegs: int = 16  # [turn.setup.pegs]
    rotates: bool = True


OPTIONS = options_of(Options)


@frozen
class Rotation:
    level: int
    clockwise: bool

    def __str__(self) -> str:
        return f"{self.level}{'cw' if self.clockwise else 'ccw'}"


ROTATIONS = {
    str(rotation): rotation
    for level in (1, 2, 3, 4)
    for rotation in (Rotation(level, True), Rotation(level, False))
}


def malformed(move: object, rotates: bool) -> MalformedMove:
    forms = "a hole from 1a1 to 4d4" + (", or a rotation such as 3cw or 3ccw" if rotates else "")
    return MalformedMove(f"{quoted(move)} is no move: write {forms}")


def read_move(text: str, rotates: bool = True) -> str:
    """[notation.move]"""
    move = text.strip().lower()
    if move in HOLES or (rotates and move in ROTATIONS):
        return move
    raise malformed(text, rotates)
