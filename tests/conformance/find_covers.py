"""The search that made `vectors/cube/covers.json`. The proofs check its result, not the search.

Run it as `python -m tests.conformance.find_covers`. Case ids rest on the boards' order.
"""

import json
from itertools import combinations
from pathlib import Path
from random import Random

from tictacspec.conformance import vectors
from tictacspec.conformance.vectors.cube.pegs import makes_line
from tictacspec.games.turn.model import GRID

# In Tic Tac Turn, player 2 keeps a peg, so that no reading of `ending` stops the game.
PEGS = {"tic-tac-turn": 31, "qubic": 56}
LINES = {frozenset(map(GRID.places.index, line)) for line in GRID.lines}
LANE = 16  # bits of a big number in which one hole's count is added up


def cover(pegs):
    """Greedily, boards with no line on which one player or the other holds every other four."""
    random = Random(0)
    left = {four for four in combinations(range(64), 4) if frozenset(four) not in LINES}
    fourths = dict.fromkeys(combinations(range(64), 3), 0)

    def count(fours, sign):
        for a, b, c, d in fours:
            for three, hole in (((b, c, d), a), ((a, c, d), b), ((a, b, d), c), ((a, b, c), d)):
                fourths[three] += sign << LANE * hole

    count(left, 1)
    while left:
        fours = random.sample(sorted(left), min(len(left), 300)) if len(left) < 30_000 else []
        sides = max((board(pegs, fourths, fours, random) for _ in range(8)), key=lambda it: it[0])[
            1
        ]
        held = left & {four for own in sides for four in combinations(sorted(own), 4)}
        count(held, -1)
        left -= held
        yield "".join("1" if at in sides[0] else "2" if at in sides[1] else "." for at in range(64))


def board(pegs, fourths, fours, random):
    sides, gains, total = ([], []), [0, 0], 0
    for number in range(pegs):
        own, other = sides[number % 2], sides[1 - number % 2]
        held = GRID.named(GRID.names[hole] for hole in own)
        free = [at for at in range(64) if at not in own and at not in other]
        free = [at for at in free if not makes_line(held, GRID.names[at])]
        if not free:
            break
        gain = {at: gains[number % 2] >> LANE * at & 0xFFFF for at in free}
        if not any(gain.values()):  # head for the four that is nearest
            wanted = ({*four} - {*own} for four in random.sample(fours, len(fours)))
            free = min((sorted(it) for it in wanted if it and it <= {*free}), key=len, default=free)
        hole = max(free, key=lambda at: (gain[at], random.random()))
        total += gain[hole]
        gains[number % 2] += sum(fourths[(*sorted((*two, hole)),)] for two in combinations(own, 2))
        own.append(hole)
    return total, sides


if __name__ == "__main__":
    covers = {game: list(cover(pegs)) for game, pegs in PEGS.items()}
    path = Path(vectors.__file__).parent / "cube/covers.json"
    path.write_text(json.dumps(covers, indent=0) + "\n")
