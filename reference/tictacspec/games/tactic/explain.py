"""Which rules decided a shot of tictactactic.

A ruling is named at every step where its readings can part, so a game that never names it goes
the same way under all of them.
"""

from tictacspec.games.core import Step, new_step
from tictacspec.games.tactic import grid, rules
from tictacspec.games.tactic.judging import Verdict
from tictacspec.games.tactic.model import Shot
from tictacspec.games.tactic.rules import Decision, Position, Stages
from tictacspec.games.tactic.shooting import HALFWAY, Round, opponent


def explain(before: Position, move: Shot | str) -> Step:
    shot = rules.as_shot(move)
    decision = rules.decide(before, shot)
    stages = decision.stages
    last_board = grid.SHAPE.board(stages.at_rest.balls) if stages and stages.verdict.over else None
    ids = rule_ids(before, shot, decision)
    return new_step(decision.position, ids, tuple(decision.grounds), last_board)


def rule_ids(before: Position, shot: Shot, decision: Decision) -> tuple[str, ...]:
    stages = decision.stages
    if stages is None:
        return decision.grounds[0].rule, "tactic.shot.refused"
    return (
        *_flight(shot, stages.foul),
        *(_displacements(shot, stages.foul) if shot.displaced else ()),
        *_judging(before, shot, stages),
        *_what_follows(before, stages.verdict, decision.position),
    )


def _flight(shot: Shot, foul: str | None) -> list[str]:
    ids = ["tactic.shot.direction"] if shot.direction == "ccw" else []
    if shot.deflected_at is not None:
        if not foul:
            ids.append("tactic.deflector.optional")
        ids.append("tactic.deflector.anew")
    if shot.travel == HALFWAY and not foul:
        ids.append("tactic.foul.halfway")
    ids.append(foul or "tactic.shot.lands")
    return ids


def _displacements(shot: Shot, foul: str | None) -> list[str]:
    ids, moves = [], dict(shot.displaced)
    if any(target != "out" for target in moves.values()):
        ids.append("tactic.displace.lands")
    if "out" in moves.values():
        ids.append("tactic.displace.out")
    if any(target in moves for target in moves.values()):
        ids.append("tactic.displace.chains")
    if foul:
        ids.append("tactic.foul.displacement")
    return ids


def _judging(before: Position, shot: Shot, stages: Stages) -> list[str]:
    at_rest, verdict = stages.at_rest, stages.verdict
    own, other = verdict.rows[before.to_move - 1], verdict.rows[opponent(before.to_move) - 1]
    ids = []
    if other or ((shot.displaced or stages.foul) and _rows_differ(before, shot, at_rest)):
        ids.append("tactic.row.at-rest")
    if own or other:
        ids.append("tactic.row.eight")
        if any(at_rest.hand):
            ids.append("tactic.row.at-once")
        if other:
            ids.append("tactic.row.both" if own else "tactic.row.opponent")
    if verdict.winner:
        ids.append("tactic.row.wins")
        if (rows := verdict.rows[verdict.winner - 1]) > 1:
            ids.append("tactic.row.double" if rows == 2 else "tactic.row.extra")
    if verdict.full:
        ids.append("tactic.round.full")
        if any(at_rest.hand) and not (own or other):
            ids.append("tactic.round.full-early")
    if not any(at_rest.hand):
        ids.append("tactic.round.out-of-balls")
    return ids


def _rows_differ(before: Position, shot: Shot, at_rest: Round) -> bool:
    """Would the shooter have other rows if no ball had moved, or if a foul ball stayed?"""
    ball, resting = grid.INDENTS.get(shot.lands, 0), at_rest.balls[before.to_move - 1]
    passing = {before.round.balls[before.to_move - 1] | ball, resting | ball} - {resting}
    return any(grid.SHAPE.held(balls) != grid.SHAPE.held(resting) for balls in passing)


def _what_follows(before: Position, verdict: Verdict, after: Position) -> list[str]:
    if not verdict.over:
        ids = [] if after.hand[before.to_move - 1] else ["tactic.setup.balls"]
        ids.append("tactic.round.solo" if after.to_move == before.to_move else "tactic.shot.turns")
        return ids
    if verdict.winner is None:
        return ["tactic.round.replay"]
    if after.outcome:
        return ["tactic.game.five"]
    return ["tactic.round.balls-won", "tactic.round.next-starter"]
