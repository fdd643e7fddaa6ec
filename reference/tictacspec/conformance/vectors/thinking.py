"""Cases for `think`."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from tictacspec.conformance.vectors import words
from tictacspec.conformance.vectors.family import Case, first_playout
from tictacspec.conformance.vectors.generated import generated
from tictacspec.conformance.vectors.playout import Capabilities, Playout, winner_of
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.games.core import Move, Position

_TESTS = ("protocol.think",)
_MOVES_BEFORE_A_WIN = (1, 2)  # the mover can take the win, or must block it
_POSITIONS_WITHIN_WALKS = 20
_RANDOM_POSITIONS = 300


def cases(suite: Suite, capabilities: Capabilities) -> Iterator[Case]:
    yield from _within_walks(suite, capabilities)
    yield from words.pairs(suite, capabilities, with_think=True)
    if suite.is_small:
        yield from _every_position(capabilities)
    else:
        yield from islice(_random_positions(suite, capabilities), _RANDOM_POSITIONS)
    yield from suite.think_on_one_board(capabilities)


def _within_walks(suite: Suite, capabilities: Capabilities) -> list[Case]:
    """Think once in each walk and in each kind of position, and then play on."""
    by_walk = [_thinks_in(number, walk) for number, walk in words.walks(suite, capabilities)]
    by_kind = {_kind_of_position(case.playout): case for own in by_walk for case in own}
    near_a_win = [by_kind.pop(moves) for moves in _MOVES_BEFORE_A_WIN if moves in by_kind]
    chosen = [*near_a_win, *(own[0] for own in by_walk if own), *reversed(by_kind.values())]
    return list({id(case): case for case in chosen}.values())[:_POSITIONS_WITHIN_WALKS]


def _thinks_in(number: int, walk: Playout) -> list[Case]:
    wins = [at for at in range(max(_MOVES_BEFORE_A_WIN), len(walk.steps)) if _is_win(walk, at)]
    near_wins = {at - moves for at in wins for moves in _MOVES_BEFORE_A_WIN}
    found = []
    for at in sorted(near_wins.union(words.turning_points(walk))):
        if not walk.steps[at].position.outcome:
            moves = [*walk.moves[:at], "think", *walk.moves[at:]]
            playout = Playout(walk.capabilities, walk.options, moves)
            found.append(Case(f"think/{number}-after-{at}", playout, _TESTS))
    return found


def _kind_of_position(playout: Playout) -> int | tuple[str, ...]:
    """Say where the engine thinks: so many moves before a win, or else after these rules."""
    at = playout.moves.index("think")
    near = (moves for moves in _MOVES_BEFORE_A_WIN if _is_win(playout, at + 1 + moves))
    return next(near, playout.steps[at].rules)


def _is_win(playout: Playout, at: int) -> bool:
    """Say whether the step wins the game or a round."""
    return at < len(playout.steps) and bool(
        winner_of(playout.steps[at - 1].position, playout.steps[at])
    )


def _every_position(capabilities: Capabilities) -> Iterator[Case]:
    """Think in every position of a game that goes on."""
    opening = first_playout(capabilities).position
    ways: dict[Position, list[Move]] = {opening: []}
    waiting = [opening]
    for position in waiting:
        for move in position.legal_moves():
            after = position.play(move)
            if not after.outcome and after not in ways:
                ways[after] = [*ways[position], move]
                waiting.append(after)
    for moves in reversed(ways.values()):
        name = "".join(moves) or "opening"
        yield Case(f"think/at-{name}", first_playout(capabilities, [*moves, "think"]), _TESTS)


def _random_positions(suite: Suite, capabilities: Capabilities) -> Iterator[Case]:
    """Think at three points of each of some random games. They don't depend on `--seed`."""
    games = generated(capabilities, suite.style, seed=-1, count=_RANDOM_POSITIONS)
    for number, game in enumerate(games):
        playout = game.playout
        live = [at for at, step in enumerate(playout.steps) if not step.position.outcome]
        for at in sorted({*Random(number).choices(live, k=2), live[-1]}):
            thinking = Playout(capabilities, playout.options, [*playout.moves[:at], "think"])
            yield Case(f"think/game-{number}-after-{at}", thinking, _TESTS)
