"""Trying a claim on real games, and cutting a game that breaks it down to a short one."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from tictacspec import Position, Step
from tictacspec.games.core import Game, Move, Settings
from tictacspec.playtest.shrink import shrink
from tictacspec.playtest.steering.whole_games import whole_game
from tictacspec.records.record import Record
from tictacspec.records.session import Session
from tictacspec_proofs.claims.result import Fault, fault_of
from tictacspec_proofs.interpreter import OutOfTime

Claim = Callable[[Position, Any, Position], object]

_MOST_MOVES = 200


class Breach(NamedTuple):
    """A breach is a game, played on the reference, whose last move breaks a claim."""

    record: Record
    before: Position
    step: Step
    fault: Fault  # what the claim did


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
                return Breach(shortened, position, step, fault)
            position = step.position
    return None


def steered_games(game: Game, fixed: Settings) -> Iterator[Record]:
    """Yield games without end, the same ones each time, that steer toward rare positions."""
    random = Random(0)
    while True:
        options = {name: random.choice(each.values) for name, each in game.options.items()}
        options |= fixed
        session = Session(game, game.start(options))
        for move in islice(whole_game(session, random, illegal=False), _MOST_MOVES):
            session.play(move)
        yield Record(game, options, tuple(session.moves))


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
    game = breach.record.game

    def test(record: Record) -> tuple[Move, ...] | None:
        nonlocal breach
        found = breach_in(record, claim, deadline)
        breach = found or breach
        return found.record.moves if found else None

    choices = {name: option.values for name, option in game.options.items() if name not in fixed}
    with suppress(OutOfTime):
        shrink(breach.record, test, choices)
    options = {
        name: value
        for name, value in breach.record.options.items()
        if name in fixed or value != choices[name][0]  # one that is left out has its default
    }
    return breach._replace(record=Record(game, options, breach.record.moves))
