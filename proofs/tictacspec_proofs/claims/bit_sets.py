"""Checking a user's functions on bit sets: one that finds lines, and one that turns a level."""

import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice
from numbers import Integral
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
from tictacspec_proofs.claims.asking import Asker, share_of
from tictacspec_proofs.claims.result import Fault, Result, fault_of, name_of
from tictacspec_proofs.interpreter import OutOfTime
from tictacspec_proofs.symbolic.terms import Value, number

_RANDOM_SETS = 1500  # of each kind
_TRIALS_OF_A_PROOF = 250  # every set of one piece or none, every line, and some random sets


class _Call(NamedTuple):
    """This is one way to call the user's function, and what it must then return."""

    function: Callable[..., Any]
    more_args: tuple[Any, ...]  # after the pegs
    expected: Callable[[Value], Value]  # given the pegs
    agrees: Callable[[Any, Any], bool]  # given what it returned, and what was expected

    def fault(self, pegs: int) -> Fault | None:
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
    return isinstance(found, Integral) and bool(found == expected)


def _is_right(function: Any, agrees: Any, args: tuple[Any, ...], expected: Any) -> bool:
    return bool(agrees(function(*args), expected))


class _Refuted(Exception):
    """Python has shown that a call is wrong for a set of pegs."""

    def __init__(self, call: _Call, pegs: int, fault: Fault) -> None:
        self.call, self.pegs, self.fault = call, pegs, fault


def _check(board: Board, calls: Sequence[_Call], deadline: float) -> Result:
    name, size = name_of(calls[0].function), len(board.names)
    asker, reason = Asker(calls[0].function, share_of(deadline, 0.8)), None
    try:
        if board is GRID:  # few enough to try them all, whatever Python the function uses
            sets = sorted(range(2**size), key=int.bit_count)
        else:
            reasons = [_by_solver(asker, board, call) for call in calls]
            reason = next(filter(None, reasons), None)
            sets = list(islice(_samples(board), None if reason else _TRIALS_OF_A_PROOF))
        tried = 0
        while tried < len(sets) and time.monotonic() < deadline:
            for call in calls:
                _try(call, sets[tried])
            tried += 1
    except _Refuted as found:
        refutation = found
    else:
        if not reason and tried == len(sets):
            return Result("proved", f"{name} is right for all 2^{size} sets of pieces.")
        reason = reason or asker.out_of_time()
        return Result(
            "unknown", f"{name} was right for {tried:,} sets, but isn't proved: {reason}."
        )
    return _refuted(board, refutation.call, refutation.pegs, refutation.fault)


def _try(call: _Call, pegs: int) -> None:
    """Really make the call. If it is wrong, raise `_Refuted` with no peg that it doesn't need."""
    if fault := call.fault(pegs):
        for place in range(pegs.bit_length()):
            if pegs >> place & 1:
                _try(call, pegs & ~(1 << place))
        raise _Refuted(call, pegs, fault)


def _by_solver(asker: Asker, board: Board, call: _Call) -> str | None:
    """Prove a call right, or raise `_Refuted`, or say why neither can be done."""
    pegs = number("pegs", len(board.names))
    try:
        is_right = partial(_is_right, call.function, call.agrees)
        followed = asker.follow(is_right, (pegs, *call.more_args), call.expected(pegs))
        model = asker.model_of(followed.may_fail)
        if not model:
            for model in asker.inputs_for_branches(followed, set()):
                _try(call, model.read(pegs))
            return None
        _refute_with_fewest(asker, call, followed.fails, pegs, board.size(pegs))
        _try(call, model.read(pegs))
    except OutOfTime:
        return asker.out_of_time()
    disagreement = "the solver's counterexample didn't fail when Python tried it"
    return followed.obstacle(model) or asker.about(disagreement, "Have it depend only on its input")


def _refute_with_fewest(asker: Asker, call: _Call, fails: Value, pegs: Value, size: Value) -> None:
    """Raise `_Refuted` for the smallest set that the solver finds in time, if there is one."""
    best = None
    with suppress(OutOfTime):
        while model := asker.model_of(fails, not best or size < best.pegs.bit_count()):
            try:
                _try(call, model.read(pegs))
                break
            except _Refuted as found:
                best = found
    if best:
        raise best


def _samples(board: Board) -> Iterator[int]:
    """Yield the smallest sets, the lines, crowded sets with no line, random ones, and pairs."""
    places, lines, random = range(len(board.names)), [*map(as_set, board.lines)], Random(0)
    for size in (0, 1):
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
    yield from map(as_set, combinations(places, 2))


def _refuted(board: Board, call: _Call, pegs: int, fault: Fault) -> Result:
    args = ", ".join([str(pegs), *map(repr, call.more_args)])
    names = " ".join(name for at, name in enumerate(board.names) if pegs >> at & 1) or "none"
    expected = call.expected(pegs)
    fault.raise_if_a_mistake(f"{name_of(call.function)} was given {args}. The pieces: {names}")
    lines = [
        f"given {args}, {name_of(call.function)} {fault.text}, but should return {expected}.",
        f"The pieces: {names}",
        textwrap.indent(str(Drawing(board, (pegs,))), "  "),
    ]
    if call.more_args:
        lines += ["They should go to:", textwrap.indent(str(Drawing(board, (expected,))), "  ")]
    return Result("refuted", "\n".join(lines), pegs=pegs)
