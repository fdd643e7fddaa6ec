"""Which rules decided a shot of tictactactic.

If an option could change what a move does, the id of that option's rule is listed. So a game that
never lists the id goes the same way under every value of the option. The one exception is who would
have started another round, once the game is over.
"""

from tictacspec.games.core import Step
from tictacspec.games.tactic import rules
from tictacspec.games.tactic.model import GRID, INDENT_NAMED, Round, Shot, opponent
from tictacspec.games.tactic.notation import as_shot
from tictacspec.games.tactic.rules import Position, RowCounts


def explain(before: Position, move: object) -> Step:
    """Try a shot, and name the rules that decided it in the order of play."""
    shot = as_shot(move)
    refusals = rules.refusals(before, shot)
    if refusals:
        return Step(before, (refusals[0].rule, "tactic.shot.refused"), tuple(refusals))

    foul = rules.foul(shot, before.agreed)
    at_rest = rules.shoot(before.round, shot, before.agreed)
    rows = rules.count_rows(at_rest)
    after = rules.settle(before, at_rest, rows)

    ids = _rolling(shot, foul) + _displacing(shot, foul)
    ids += _rows(before, shot, foul, at_rest, rows) + _full_board_and_empty_hands(at_rest, rows)
    if not rules.round_is_over(at_rest, rows, before.agreed):
        return Step(after, tuple(ids + _going_on(at_rest)))
    ids += _ending_the_round(before, rows, after)
    return Step(after, tuple(ids), last_board=at_rest.board)


def _rolling(shot: Shot, foul: str | None) -> list[str]:
    ids = []
    if shot.direction == "ccw":
        ids.append("tactic.shot.direction")
    if shot.deflected_at is not None:
        if foul is None:
            ids.append("tactic.deflector.optional")
        ids.append("tactic.deflector.anew")
    if foul is not None:
        return [*ids, foul]
    if shot.travel == rules.HALF_WAY:
        ids.append("tactic.foul.halfway")
    return [*ids, "tactic.shot.lands"]


def _displacing(shot: Shot, foul: str | None) -> list[str]:
    if not shot.displaced:
        return []
    sources = [source for source, _ in shot.displaced]
    targets = [target for _, target in shot.displaced]
    ids = []
    if any(target != "out" for target in targets):
        ids.append("tactic.displace.lands")
    if "out" in targets:
        ids.append("tactic.displace.out")
    if any(target in sources for target in targets):
        ids.append("tactic.displace.chains")
    if foul is not None:
        ids.append("tactic.foul.displacement")
    return ids


def _rows(
    before: Position, shot: Shot, foul: str | None, at_rest: Round, rows: RowCounts
) -> list[str]:
    has_row = rows[at_rest.shooter] > 0
    opponent_has_row = rows[opponent(at_rest.shooter)] > 0
    is_fair_without_knocks = foul is None and not shot.displaced
    ids = []
    if opponent_has_row or (
        not is_fair_without_knocks and _had_other_rows_in_passing(before, shot, at_rest)
    ):
        ids.append("tactic.row.at-rest")
    if not has_row and not opponent_has_row:
        return ids

    ids.append("tactic.row.eight")
    if not rules.is_out_of_balls(at_rest):
        ids.append("tactic.row.at-once")
    if opponent_has_row:
        ids.append("tactic.row.both" if has_row else "tactic.row.opponent")
    winner = rules.round_winner(at_rest.shooter, rows, before.agreed)
    if winner is not None:
        ids.append("tactic.row.wins")
        if rows[winner] == 2:
            ids.append("tactic.row.double")
        if rows[winner] > 2:
            ids.append("tactic.row.extra")
    return ids


def _had_other_rows_in_passing(before: Position, shot: Shot, at_rest: Round) -> bool:
    """Return whether the shooter would have other rows if the shot ball stayed where it landed.

    That is asked twice: with the other balls as they were before the shot, and as they are now.
    """
    resting = at_rest.player(at_rest.shooter).balls
    for balls in (before.round.player(at_rest.shooter).balls, resting):
        if shot.lands in INDENT_NAMED:
            balls = balls.adding(INDENT_NAMED[shot.lands])
        if balls != resting and GRID.completed_lines(balls) != GRID.completed_lines(resting):
            return True
    return False


def _full_board_and_empty_hands(at_rest: Round, rows: RowCounts) -> list[str]:
    ids = []
    if rules.board_is_full(at_rest):
        ids.append("tactic.round.full")
        if not rules.is_out_of_balls(at_rest) and not any(rows.values()):
            ids.append("tactic.round.full-early")
    if rules.is_out_of_balls(at_rest):
        ids.append("tactic.round.out-of-balls")
    return ids


def _going_on(at_rest: Round) -> list[str]:
    ids = []
    if at_rest.player(at_rest.shooter).hand == 0:
        ids.append("tactic.setup.balls")
    ids.append("tactic.round.solo" if rules.shoots_on_alone(at_rest) else "tactic.shot.turns")
    return ids


def _ending_the_round(before: Position, rows: RowCounts, after: Position) -> list[str]:
    winner = rules.round_winner(before.to_move, rows, before.agreed)
    if winner is None:
        return ["tactic.round.replay"]
    if after.outcome is None:
        return ["tactic.round.balls-won", "tactic.round.next-starter"]
    already_won = before.score[winner - 1]
    if already_won + rules.prize(rows[winner], already_won, before.agreed) > rules.BALLS_TO_WIN:
        return ["tactic.game.five", "tactic.game.past-five"]
    return ["tactic.game.five"]
