"""Cutting a failing game down to the moves that matter.

Hypothesis shrinks a run by whole rules, and one rule plays many moves, so the moves are cut here.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from attrs import evolve

from tictacspec.api import Shot
from tictacspec.games.core import Move, Settings
from tictacspec.records.record import Record
from tictacspec.testing.failure import Failure

_MOST_MOVES_REPLAYED = 60_000
_LONGEST_RUN = 16  # a round of tictactactic has up to 14 shots
_FEW_MOVES = 24

Moves = tuple[Move, ...]
Replay = Callable[[Record], Failure | None]


def shorten(failure: Failure, replay: Replay, plainest_options: Settings) -> Failure:
    """Return a failure like the given one, in as short and plain a game as can be found."""
    budget = _MOST_MOVES_REPLAYED

    def keep_if_it_fails(record: Record) -> bool:
        nonlocal failure, budget
        if budget <= 0:
            return False
        budget -= len(record.moves) + 1
        found = replay(record)
        if found is None or not found.is_like(failure):
            return False
        failure = found
        return True

    previous = None
    while failure.record != previous:
        previous = failure.record
        for name, value in plainest_options.items():
            keep_if_it_fails(
                evolve(failure.record, options={**failure.record.options, name: value})
            )
        for changes in (_without_detours, _with_a_plainer_shot, _without_a_run, _without_two):
            # After a success, go on from the same move, since the earlier ones have been tried.
            start = 0
            while start < len(failure.record.moves):
                record = failure.record
                shorter = (evolve(record, moves=moves) for moves in changes(record, start))
                if not any(map(keep_if_it_fails, shorter)):
                    start += 1
    return failure


def _without_detours(record: Record, start: int) -> Iterator[Moves]:
    """Yield the game without the refused and undone moves that come before its last few."""
    if start > 0:
        return
    steps = list(record.steps())[1:]
    for kept in (1, 4, 16):
        plain: list[Move] = []
        for move, step in zip(record.moves[:-kept], steps, strict=False):
            if move == "undo":
                plain.pop()
            elif not step.refusals:
                plain.append(move)
        if len(plain) < len(record.moves[:-kept]):
            yield (*plain, *record.moves[-kept:])


def _without_a_run(record: Record, start: int) -> Iterator[Moves]:
    moves = record.moves
    left = len(moves) - start
    lengths = {left // 2, left // 4, *range(1, _LONGEST_RUN + 1)}
    for length in sorted(lengths, reverse=True):
        if 0 < length < left:
            yield moves[:start] + moves[start + length :]


def _without_two(record: Record, start: int) -> Iterator[Moves]:
    """Yield the game without two moves, or with one move put in place of an earlier one."""
    moves = record.moves
    if len(moves) <= _FEW_MOVES:
        for other in range(start + 1, len(moves)):
            between, rest = moves[start + 1 : other], moves[other + 1 :]
            yield moves[:start] + between + rest
            for end in range(other + 1, min(other + 5, len(moves))):
                yield (*moves[:start], moves[other], *between, *moves[end:])


def _with_a_plainer_shot(record: Record, start: int) -> Iterator[Moves]:
    moves, shot = record.moves, record.moves[start]
    if isinstance(shot, Shot) and shot != Shot("miss"):
        plainer = [
            Shot("miss"),
            Shot(shot.lands, displaced=shot.displaced),
            Shot("miss", displaced=shot.displaced),
            evolve(shot, direction="cw"),
            evolve(shot, deflected_at=None),
            evolve(shot, travel=max(270, shot.deflected_at or 0)),
        ]
        if shot.displaced:
            fewer = combinations(shot.displaced, len(shot.displaced) - 1)
            plainer += [evolve(shot, displaced=displaced) for displaced in fewer]
        for other in plainer:
            if other != shot:
                yield (*moves[:start], other, *moves[start + 1 :])
