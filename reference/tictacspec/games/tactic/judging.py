"""Whether a round of tictactactic is over, and who won it."""

from attrs import define

from tictacspec.games.tactic import grid
from tictacspec.games.tactic.model import Options
from tictacspec.games.tactic.shooting import Pair, Round, opponent


@define
class Verdict:
    """On the balls at rest. A round that is over with no winner is a tie."""

    rows: Pair
    full: bool
    over: bool
    winner: int | None = None


def judge(round_: Round, shooter: int, options: Options) -> Verdict:
    """Rows, then a full board, then empty hands. [tactic.row.at-once]"""
    black, white = round_.balls
    rows = grid.count_rows(black), grid.count_rows(white)
    full = black | white == grid.FULL  # [tactic.round.full]
    other = opponent(shooter)
    if rows[0] and rows[1] and options.both_rows == "replay":  # [tactic.row.both]
        return Verdict(rows, full, over=True)
    if rows[shooter - 1]:  # [tactic.row.wins]
        return Verdict(rows, full, over=True, winner=shooter)
    if rows[other - 1]:  # [tactic.row.opponent]
        return Verdict(rows, full, over=True, winner=other)
    if full and options.full_board == "replay":  # [tactic.round.full-early]
        return Verdict(rows, full, over=True)
    return Verdict(rows, full, over=not any(round_.hand))  # [tactic.round.out-of-balls]
