"""Seeded random games, steered toward the combinations of rules that they have met least."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from tictacspec.conformance.cases.family import Case, spread
from tictacspec.conformance.playout import Playout, Terms
from tictacspec.games.core import Move, Position, Step
from tictacspec.games.tactic import grid
from tictacspec.games.tactic.model import MAX_TRAVEL, Shot
from tictacspec.games.turn import cube
from tictacspec.games.turn.model import ROTATIONS

# A style is drawn once a game, and then proposes each of its moves.
Proposer = Callable[[Position], Move]
Style = Callable[[Random], Proposer]

GENERATED = "generated"
_MOST_MOVES = 120
_STEERED_SHARE = 0.15
_CANDIDATES = 4


def generated(terms: Terms, style: Style, seed: int, count: int) -> Iterator[Case]:
    met: Counter[tuple[str, ...]] = Counter()
    for number in range(count):
        random = Random(f"{terms.game.name} {seed} {number}")
        playout = Playout(terms, spread(terms, random.getrandbits(32)))
        _play(playout, style(random), random, met)
        yield Case(f"{GENERATED}/{seed}-{number}", playout)


def _play(
    playout: Playout, propose: Proposer, random: Random, met: Counter[tuple[str, ...]]
) -> None:
    # Left alone, a game ends early. A patient one puts that off, to get to crowded boards.
    patience = random.choice((0, 0, 1, 1, 2)) * _MOST_MOVES // 3

    def candidate() -> tuple[Move, Step]:
        move = propose(playout.position)
        return move, playout.game.explain(playout.position, move)

    for number in range(_MOST_MOVES):
        was_over = playout.position.outcome is not None
        move, step = candidate()
        if number < patience and step.position.outcome and not was_over:
            others = (candidate() for _ in range(_CANDIDATES))
            move, step = next((it for it in others if not it[1].position.outcome), (move, step))
        elif random.random() < _STEERED_SHARE:
            others = (candidate() for _ in range(_CANDIDATES - 1))
            move, step = min((move, step), *others, key=lambda it: met[it[1].rules])
        met[step.rules] += 1
        playout.add(move, step)
        if was_over:
            return


def any_place(moves: tuple[str, ...]) -> Style:
    def style(random: Random) -> Proposer:
        careless = random.choice((0, 0.1))

        def propose(position: Position) -> Move:
            legal = position.legal_moves()
            return random.choice(moves if not legal or random.random() < careless else legal)

        return propose

    return style


def pegs_and_rotations(random: Random) -> Proposer:
    turning, careless = random.choice((0.05, 0.3, 0.6, 0.93)), random.choice((0, 0.1))
    # Corners stay corners and the middle stays the middle, so these fill up with near misses.
    places = random.choice(("a1 d1 a4 d4", "a1 d1 a4 d4 b2 c2 b3 c3", ""))
    everything = (*cube.NAMES, *ROTATIONS)

    def propose(position: Position) -> Move:
        legal: list[str] = list(position.legal_moves())
        if not legal or random.random() < careless:
            return random.choice(random.choice((everything, (*ROTATIONS,))))
        holes = [move for move in legal if move not in ROTATIONS]
        if not holes or random.random() < turning:
            return random.choice(legal[len(holes) :])
        return random.choice([hole for hole in holes if hole[1:] in places] or holes)

    return propose


def shots(random: Random) -> Proposer:
    fouling, knocking = random.choice((0.05, 0.3, 0.7)), random.choice((0, 0.15, 0.5))
    careless = random.choice((0, 0.08))

    def propose(position: Position) -> Move:
        taken = [at for at, ball in zip(grid.NAMES, position.board, strict=True) if ball != "."]
        sloppy = random.random() < careless
        pool = grid.NAMES if sloppy else taken
        sources = [at for at in pool if random.random() < knocking / (3 if sloppy else 1)]
        free = [at for at in grid.NAMES if sloppy or at in sources or at not in taken]
        random.shuffle(sources)
        random.shuffle(free)
        displaced = {}
        for source in sources:
            stays_in = free[-1] != source and random.random() < 0.8
            displaced[source] = free.pop() if stays_in else "out"
        lands = random.choice(free or ["miss"])
        travel, deflected = random.choice((181, 270, 400, random.randint(181, MAX_TRAVEL))), None
        if random.random() < fouling:
            lands = random.choice((lands, lands, "miss", "off"))
            travel = random.choice((travel, 179, 180, random.randint(0, 200)))
        if random.random() < 0.3:
            deflected = min(travel, random.choice((179, 180, 181, random.randint(0, travel))))
        direction = random.choice(("cw", "ccw"))
        return Shot(
            lands, direction=direction, travel=travel, deflected_at=deflected, displaced=displaced
        )

    return propose
