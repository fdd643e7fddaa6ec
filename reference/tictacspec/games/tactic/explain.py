"""Which rules decided a shot of tictactactic.

A ruling is named at every step where its readings can part, so a game that never names it goes
the same way under all of them.
"""

from collections.abc import Iterator

from tictacspec.games.core import Step
from tictacspec.games.tactic import grid, rules
from tictacspec.games.tactic.judging import Verdict, is_full, judge
from tictacspec.games.tactic.model import Options, Shot
from tictacspec.games.tactic.rules import Position
from tictacspec.games.tactic.shooting import HALFWAY, Round, foul, opponent, shoot


def explain(before: Position, move: Shot | str) -> Step:
    shot = rules.as_shot(move)
    if grounds := rules.refusals(before, shot):
        return Step(before, (grounds[0].rule, "tactic.shot.refused"), tuple(grounds))
    at_rest = shoot(before.round, shot, before.options)
    verdict = judge(at_rest, before.to_move, before.options)
    after = rules.settle(before, at_rest)
    decided = (
        *_flight(shot, before.options),
        *_displacements(shot, before.options),
        *_judging(before, shot, at_rest, verdict),
        *_what_follows(before, verdict, after),
    )
    return Step(after, decided, (), grid.SHAPE.board(at_rest.balls) if verdict else None)


def _flight(shot: Shot, options: Options) -> Iterator[str]:
    if shot.direction == "ccw":
        yield "tactic.shot.direction"
    fault = foul(shot, options)
    if shot.deflected_at is not None and not fault:
        yield "tactic.deflector.optional"
    if shot.deflected_at is not None:
        yield "tactic.deflector.anew"
    if shot.travel == HALFWAY and not fault:
        yield "tactic.foul.halfway"
    yield fault or "tactic.shot.lands"


def _displacements(shot: Shot, options: Options) -> Iterator[str]:
    if not shot.displaced:
        return
    moves = dict(shot.displaced)
    if any(target != "out" for target in moves.values()):
        yield "tactic.displace.lands"
    if "out" in moves.values():
        yield "tactic.displace.out"
    if any(target in moves for target in moves.values()):
        yield "tactic.displace.chains"
    if foul(shot, options):
        yield "tactic.foul.displacement"


def _judging(
    before: Position, shot: Shot, at_rest: Round, verdict: Verdict | None
) -> Iterator[str]:
    own = grid.count_rows(at_rest.balls[before.to_move - 1])
    other = grid.count_rows(at_rest.balls[opponent(before.to_move) - 1])
    if other or _rows_differ_in_passing(before, shot, at_rest):
        yield "tactic.row.at-rest"
    if own or other:
        yield from _rows(own, other, at_rest, verdict)
    if is_full(at_rest):
        yield "tactic.round.full"
        if any(at_rest.hand) and not (own or other):
            yield "tactic.round.full-early"
    if not any(at_rest.hand):
        yield "tactic.round.out-of-balls"


def _rows_differ_in_passing(before: Position, shot: Shot, at_rest: Round) -> bool:
    """Would the shooter have other rows if no ball had moved, or if a foul ball stayed?"""
    ball, resting = grid.INDENTS.get(shot.lands, 0), at_rest.balls[before.to_move - 1]
    passing = {before.round.balls[before.to_move - 1] | ball, resting | ball} - {resting}
    return any(grid.SHAPE.held(balls) != grid.SHAPE.held(resting) for balls in passing)


def _rows(own: int, other: int, at_rest: Round, verdict: Verdict | None) -> Iterator[str]:
    yield "tactic.row.eight"
    if any(at_rest.hand):
        yield "tactic.row.at-once"
    if other:
        yield "tactic.row.both" if own else "tactic.row.opponent"
    if verdict and verdict.winner:
        yield "tactic.row.wins"
        if verdict.rows > 1:
            yield "tactic.row.double" if verdict.rows == 2 else "tactic.row.extra"


def _what_follows(before: Position, verdict: Verdict | None, after: Position) -> Iterator[str]:
    if verdict is None:
        if not after.hand[before.to_move - 1]:
            yield "tactic.setup.balls"
        yield "tactic.round.solo" if after.to_move == before.to_move else "tactic.shot.turns"
    elif verdict.winner is None:
        yield "tactic.round.replay"
    elif after.outcome:
        yield "tactic.game.five"
    else:
        yield "tactic.round.balls-won"
        yield "tactic.round.next-starter"
