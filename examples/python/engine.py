"""A small engine for Tic Tac Turn, standing in for yours. It knows nothing of tictacspec.

It has no draw, and lets a player turn a level straight back.
"""

from itertools import product

Hole = tuple[int, int, int]  # level, row and column, from 0

HOLES = [(level, row, column) for level in range(4) for row in range(4) for column in range(4)]
STEPS = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
LINES = [
    {(z + n * dz, y + n * dy, x + n * dx) for n in range(4)}
    for (z, y, x), (dz, dy, dx) in product(HOLES, STEPS)
    if (z + 3 * dz, y + 3 * dy, x + 3 * dx) in HOLES
]


class Game:
    def __init__(self, players: int) -> None:
        self.pegs: list[set[Hole]] = [set() for _ in range(players)]
        self.turn = 0
        self.winner: int | None = None
        self.history: list[tuple[list[set[Hole]], int]] = []

    def open_holes(self) -> set[Hole]:
        if self.winner is not None or len(self.pegs[self.turn]) == 16:
            return set()
        return set(HOLES).difference(*self.pegs)

    def open_levels(self) -> list[int]:
        return [1, 2, 3] if self.winner is None else []

    def place(self, hole: Hole) -> bool:
        if hole not in self.open_holes():
            return False
        self._remember()
        self.pegs[self.turn].add(hole)
        self._end_turn()
        return True

    def rotate(self, level: int, clockwise: bool) -> bool:
        if level not in self.open_levels():
            return False
        self._remember()
        self.pegs = [
            {
                (z, y, x) if z != level else (z, x, 3 - y) if clockwise else (z, 3 - x, y)
                for z, y, x in pegs
            }
            for pegs in self.pegs
        ]
        self._end_turn()
        return True

    def undo(self) -> None:
        self.pegs, self.turn = self.history.pop()
        self.winner = None

    def _remember(self) -> None:
        self.history.append(([set(pegs) for pegs in self.pegs], self.turn))

    def _end_turn(self) -> None:
        players = len(self.pegs)
        for player in ((self.turn + later) % players for later in range(players)):
            if any(map(self.pegs[player].issuperset, LINES)):
                self.winner = player
                return
        self.turn = (self.turn + 1) % players
