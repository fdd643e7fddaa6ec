"""Seeded random games, steered toward the combinations of rules that they have met least."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from tictacspec.conformance.vectors.family import Case, spread
from tictacspec.conformance.vectors.playout import Capabilities, Playout
from tictacspec.games.core import Move, Position, Step

# A style is drawn once a game, and then proposes each of its moves.
Proposer = Callable[[Position], Move]
Style = Callable[[Random], Proposer]

GENERATED = "generated"
_MOST_MOVES = 120
_STEERED_SHARE = 0.15
_CANDIDATES = 4


def generated(capabilities: Capabilities, style: Style, seed: int, count: int) -> Iterator[Case]:
    met: Counter[tuple[str, ...]] = Counter()
    for number in range(count):
        random = Random(f"{capabilities.game.name} {seed} {number}")
        playout = Playout(capabilities, spread(capabilities, random.getrandbits(32)))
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
            move, step = next(
                (other for other in others if not other[1].position.outcome), (move, step)
            )
        elif random.random() < _STEERED_SHARE:
            others = (candidate() for _ in range(_CANDIDATES - 1))
            move, step = min((move, step), *others, key=lambda option: met[option[1].rules])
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
