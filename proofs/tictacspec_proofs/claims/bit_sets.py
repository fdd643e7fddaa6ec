"""Checking a user's functions on bit sets: one that finds lines, and one that turns a level."""

import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from tictacspec.games.core import Game
from tictacspec_proofs.boards.geometry import (
    CUBE,
    GRID,
    UPPER_ROTATIONS,
    Board,
    Drawing,
    as_set,
    carried,
    quarter_turn,
)
from tictacspec_proofs.claims.asking import OUT_OF_TIME, Asker, share_of
from tictacspec_proofs.claims.result import Result, fault_of, name_of
from tictacspec_proofs.interpreter import OutOfTime
from tictacspec_proofs.symbolic.terms import Value, number

_RANDOM_SETS = 1500  # of each kind


class _Call(NamedTuple):
    """This is one way to call the user's function, and what it must then return."""

    function: Callable[..., Any]
    more_args: tuple[Any, ...]  # after the pegs
    expected: Callable[[Value], Value]  # given the pegs
    agrees: Callable[[Any, Any], bool]  # given what it returned, and what was expected

    def fault(self, pegs: int) -> str | None:
        right = self.expected(pegs)
        return fault_of(self.function, (pegs, *self.more_args), lambda x: self.agrees(x, right))


def check_lines(game: Game, has_line: Callable[[int], object], deadline: float) -> Result:
    board = CUBE if game.grid.levels > 1 else GRID
    return _check(board, [_Call(has_line, (), board.has_line, _same_truth)], deadline)


def check_rotation(turn: Callable[[int, int, bool], int], deadline: float) -> Result:
    calls = [
        _Call(turn, args, partial(carried, mapping=quarter_turn(*args)), _same_number)
        for args in UPPER_ROTATIONS.values()
    ]
    return _check(CUBE, calls, deadline)


def _same_truth(found: Any, expected: bool) -> bool:
    return bool(found) == expected


def _same_number(found: Any, expected: int) -> bool:
    return bool(found == expected)


def _is_right(function: Any, args: tuple[Any, ...], agrees: Any, expected: Any) -> bool:
    return bool(agrees(function(*args), expected))


def _check(board: Board, calls: Sequence[_Call], deadline: float) -> Result:
    name, size = name_of(calls[0].function), len(board.names)
    proved = Result("proved", f"{name} is right for all 2^{size} sets of pieces.")
    if board is GRID:  # few enough to try them all, whatever Python the function uses
        sets: Iterator[int] = iter(sorted(range(2**size), key=int.bit_count))
    else:
        sets = _samples(board)
        asker, reasons = Asker(share_of(deadline, 0.8)), []
        for call in calls:
            found = _by_solver(asker, board, call)
            if isinstance(found, int):
                return _refuted(board, call, found)
            reasons += [found] if found else []
        if not reasons:
            return proved

    tried = 0
    for tried, pegs in enumerate(sets, 1):  # noqa: B007
        for call in calls:
            if call.fault(pegs):
                return _refuted(board, call, _without_spare_pegs(call, pegs))
        if time.monotonic() > deadline:
            break
    if board is GRID:
        return proved if tried == 2**size else Result("unknown", "the time ran out.")
    return Result(
        "unknown", f"{name} was right for {tried:,} sets, but isn't proved: {reasons[0]}."
    )


def _by_solver(asker: Asker, board: Board, call: _Call) -> int | str | None:
    """Return a smallest set that the call gets wrong, or why there is no proof, or None."""
    pegs, wrong = number("pegs", len(board.names)), None
    try:
        args = pegs, *call.more_args
        followed = asker.follow(_is_right, call.function, args, call.agrees, call.expected(pegs))
        model = asker.model_of(followed.may_fail)
        if not model:
            return None
        obstacle = followed.obstacle(model) or "the solver's counterexample didn't fail when tried"
        model = asker.model_of(followed.fails)
        while model and call.fault(model.read(pegs)):
            wrong = _without_spare_pegs(call, model.read(pegs))
            model = asker.model_of(followed.fails, board.size(pegs) < wrong.bit_count())
    except OutOfTime:
        obstacle = OUT_OF_TIME
    return obstacle if wrong is None else wrong


def _without_spare_pegs(call: _Call, pegs: int) -> int:
    for place in range(pegs.bit_length()):
        if pegs >> place & 1 and call.fault(pegs & ~(1 << place)):
            return _without_spare_pegs(call, pegs & ~(1 << place))
    return pegs


def _samples(board: Board) -> Iterator[int]:
    """Yield the smallest sets, the lines, crowded sets with no line, and some of every density."""
    places, lines, random = range(len(board.names)), [*map(as_set, board.lines)], Random(0)
    for size in (0, 1, 2):
        yield from map(as_set, combinations(places, size))
    yield from lines
    through = [[line for line in lines if line >> place & 1] for place in places]
    for _ in range(_RANDOM_SETS):
        pegs = 0
        for place in random.sample(places, len(places)):
            if all(line & ~pegs != 1 << place for line in through[place]):
                pegs |= 1 << place
        yield pegs
        yield as_set(random.sample(places, random.choice(places)))


def _refuted(board: Board, call: _Call, pegs: int) -> Result:
    args = ", ".join([str(pegs), *map(repr, call.more_args)])
    names = " ".join(name for at, name in enumerate(board.names) if pegs >> at & 1) or "none"
    expected = call.expected(pegs)
    fault = call.fault(pegs) or "gave a wrong answer"
    lines = [
        f"given {args}, {name_of(call.function)} {fault}, but should return {expected}.",
        f"The pieces: {names}",
        textwrap.indent(str(Drawing(board, (pegs,))), "  "),
    ]
    if call.more_args:
        lines += ["They should go to:", textwrap.indent(str(Drawing(board, (expected,))), "  ")]
    return Result("refuted", "\n".join(lines), pegs=pegs)
