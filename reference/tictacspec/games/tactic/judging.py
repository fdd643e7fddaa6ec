"""Whether a round of tictactactic is over, and who won it."""

from attrs import frozen

from tictacspec.games.tactic import grid
from tictacspec.games.tactic.model import Options
from tictacspec.games.tactic.shooting import Round, opponent


@frozen
class Verdict:
    """The end of a round: a winner and their rows, or a tie."""

    winner: int | None
    rows: int = 0


TIE = Verdict(None)


def judge(round_: Round, shooter: int, options: Options) -> Verdict | None:
    """Rows, then a full board, then empty hands. [tactic.row.at-once]"""
    other = opponent(shooter)
    own_rows = grid.count_rows(round_.balls[shooter - 1])
    other_rows = grid.count_rows(round_.balls[other - 1])
    if own_rows and other_rows and options.both_rows == "replay":  # [tactic.row.both]
        return TIE
    if own_rows:  # [tactic.row.wins]
        return Verdict(shooter, own_rows)
    if other_rows:  # [tactic.row.opponent]
        return Verdict(other, other_rows)
    if is_full(round_) and options.full_board == "replay":  # [tactic.round.full-early]
        return TIE
    if not any(round_.hand):  # [tactic.round.out-of-balls]
        return TIE
    return None


def is_full(round_: Round) -> bool:
    """[tactic.round.full]"""
    return round_.balls[0] | round_.balls[1] == grid.FULL
