"""Trying a claim on real games, and cutting a game that breaks it down to a short one."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from tictacspec import Position, Shot
from tictacspec.games.core import Game, Move, Settings
from tictacspec.records.record import Record
from tictacspec.testing.playthrough import Playthrough
from tictacspec.testing.steering.whole_games import whole_game
from tictacspec_proofs.claims.result import fault_of
from tictacspec_proofs.interpreter import OutOfTime

Claim = Callable[[Position, Any, Position], object]

_MOST_MOVES = 200
_LONGEST_CUT = 14  # moves in a row to leave out at once: a whole round of tictactactic


class Breach(NamedTuple):
    """A breach is a game, played on the reference, whose last move breaks a claim."""

    record: Record
    before: Position
    after: Position
    fault: str  # what the claim did


def breach_in(record: Record, claim: Claim, deadline: float) -> Breach | None:
    """Play a game up to the first move that breaks the claim. A refused move is left out.

    It raises `OutOfTime` if the deadline passes first.
    """
    position, played = record.opening(), []
    for move in record.moves:
        if time.monotonic() > deadline:
            raise OutOfTime
        step = record.game.explain(position, move)
        if not step.refusals:
            played.append(move)
            if fault := fault_of(claim, (position, move, step.position), bool):
                shortened = Record(record.game, record.options, tuple(played))
                return Breach(shortened, position, step.position, fault)
            position = step.position
    return None


def steered_games(game: Game, fixed: Settings) -> Iterator[Record]:
    """Yield games without end, the same ones each time, that steer toward rare positions."""
    random = Random(0)
    while True:
        options = {name: random.choice(each.values) for name, each in game.options.items()}
        playthrough = Playthrough(game, {**options, **fixed})
        for move in islice(whole_game(playthrough, random, illegal=False), _MOST_MOVES):
            playthrough.play(move)
        yield playthrough.record()


def every_move(game: Game) -> Iterator[tuple[tuple[Move, ...], Position, Position]]:
    """Yield each legal move of each position of a small game, after a game that gets there."""
    seen, waiting = set(), [((), game.start({}))]
    for earlier, before in waiting:
        for move in before.legal_moves():
            after = before.play(move)
            yield (*earlier, move), before, after
            if after.board not in seen:
                seen.add(after.board)
                waiting.append(((*earlier, move), after))  # type: ignore[arg-type]


def shortened(breach: Breach, claim: Claim, fixed: Settings, deadline: float) -> Breach:
    """Simplify the game for as long as it still breaks the claim, or until the deadline."""
    with suppress(OutOfTime):
        while True:
            tries = (breach_in(each, claim, deadline) for each in _simpler(breach.record, fixed))
            simpler = next(filter(None, tries), None)
            if simpler is None:
                break
            breach = simpler
    return breach


def _simpler(record: Record, fixed: Settings) -> Iterator[Record]:
    game, options, moves = record.game, record.options, record.moves
    for name in options:
        if name not in fixed:  # an option that is left out has its default
            yield Record(game, {x: value for x, value in options.items() if x != name}, moves)
    for size in sorted({len(moves) // 2, len(moves) // 4, *range(1, _LONGEST_CUT + 1)} - {0})[::-1]:
        for start in range(len(moves) - size):
            yield Record(game, options, moves[:start] + moves[start + size :])
    for at, move in enumerate(moves):
        for plainer in _plainer(move):
            yield Record(game, options, (*moves[:at], plainer, *moves[at + 1 :]))


def _plainer(move: Move) -> Sequence[Move]:
    if not isinstance(move, Shot):
        return []
    shots = [Shot(move.lands), Shot(move.lands, displaced=move.displaced)]
    shots.append(Shot(move.lands, travel=move.travel, displaced=move.displaced))
    return [shot for shot in shots if len(str(shot)) < len(str(move))]
