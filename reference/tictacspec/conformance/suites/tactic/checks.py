"""The checks of tictactactic, and the rows by their families."""

from collections.abc import Iterator

from tictacspec.conformance.suites.checks import (
    ANYTHING,
    RESULT,
    Check,
    History,
    Wrong,
    broad,
    deciding,
    lingering,
)
from tictacspec.conformance.suites.playout import Playout, judged_board
from tictacspec.conformance.suites.suite import LineGroup
from tictacspec.games.tactic.model import GRID

BOARD, DENIED, HAND, TIE, TURN = Wrong.BOARD, Wrong.DENIED, Wrong.HAND, Wrong.TIE, Wrong.TURN
MISSED_WIN, FALSE_WIN, PRIZE = Wrong.MISSED_WIN, Wrong.FALSE_WIN, Wrong.PRIZE

_SCORE = Wrong.WINNER | PRIZE
# A wrong board at the end of a round is cleared unseen, and shows only in the round's result.
_SHOT = BOARD | DENIED | RESULT
# A wrong hand shows when someone runs out of balls too soon or too late.
_COUNT = HAND | TURN | TIE
_ROWS = ("tactic.row.eight", "tactic.row.wins", "tactic.row.at-rest")
_SPENDING = (
    "tactic.foul.short",
    "tactic.deflector.early",
    "tactic.foul.halfway",
    "tactic.displace.out",
    "tactic.foul.displacement",
)


def _crowded(history: History, at: int) -> bool:
    return judged_board(history.steps[at]).count(".") <= 1


def _three_alike(history: History, at: int) -> bool:
    return max(map(judged_board(history.steps[at]).count, "12")) >= 3


def _one_hand_is_empty(history: History, at: int) -> bool:
    return history.steps[at].position.hand.count(0) == 1


def _not_the_top_row(history: History, at: int) -> bool:
    """An engine that misses the top row, the plainest, most likely misses them all."""
    return not judged_board(history.steps[at]).startswith(("111", "222"))


def _left_the_board(history: History, at: int) -> bool:
    """Cases use up balls with misses, so a miss is part of the count itself."""
    return any(getattr(shot, "lands", None) == "off" for shot in history.moves[:at])


CHECKS = (
    Check("protocol.observation", Wrong.OTHER),
    broad("protocol.board", BOARD, "tactic.shot.lands"),
    deciding("tactic.setup.first", ANYTHING),
    deciding("tactic.shot.lands", _SHOT),
    deciding("tactic.shot.turns", TURN),
    Check("tactic.setup.balls", HAND),
    deciding("tactic.foul.no-indent", _SHOT),
    deciding("tactic.foul.short", _SHOT | HAND),
    deciding("tactic.deflector.optional", _SHOT),
    deciding("tactic.deflector.anew", BOARD | DENIED, earlier="tactic.deflector.anew"),
    deciding("tactic.deflector.early", _SHOT | HAND),
    deciding("tactic.foul.halfway", _SHOT | HAND),
    deciding("tactic.shot.direction", _SHOT),
    deciding("tactic.shot.impossible", Wrong.ALLOWED),
    deciding("tactic.displace.lands", _SHOT),
    deciding("tactic.displace.out", _SHOT | HAND),
    deciding("tactic.displace.chains", _SHOT),
    deciding("tactic.foul.displacement", BOARD | DENIED | HAND | TIE),
    Check("tactic.round.full", TIE, unless="tactic.round.replay", start=9),
    Check("tactic.setup.balls", _COUNT, start=7),
    Check("tactic.round.out-of-balls", TIE, holds=_one_hand_is_empty),
    deciding("tactic.row.eight", _SCORE),
    broad("tactic.row.eight", MISSED_WIN, "tactic.row.eight"),
    deciding("tactic.round.out-of-balls", _SCORE),
    deciding("tactic.row.at-rest", PRIZE),
    deciding("tactic.row.wins", MISSED_WIN | _SCORE),
    Check("tactic.row.eight", MISSED_WIN, ("tactic.row.eight",), holds=_not_the_top_row),
    Check("tactic.row.eight", FALSE_WIN, holds=_three_alike),
    deciding("tactic.row.at-rest", MISSED_WIN | FALSE_WIN | Wrong.WINNER),
    deciding("tactic.row.at-once", TIE),
    broad("tactic.row.at-once", MISSED_WIN, "tactic.row.at-once"),
    deciding("tactic.row.opponent", MISSED_WIN | _SCORE),
    lingering("tactic.round.balls-won", _SCORE | FALSE_WIN),
    Check("tactic.row.double", _SCORE, ("tactic.row.extra",)),
    deciding("tactic.row.double", _SCORE),
    deciding("tactic.game.five", _SCORE),
    deciding("tactic.row.extra", _SCORE),
    deciding("tactic.row.opponent", _SCORE),
    deciding("tactic.game.past-five", PRIZE),
    Check("tactic.round.full", TIE, holds=_crowded),
    deciding("tactic.round.full", MISSED_WIN | FALSE_WIN | TIE),
    deciding("tactic.round.out-of-balls", MISSED_WIN | FALSE_WIN | TIE),
    *(Check(rule, RESULT, ("tactic.row.both",)) for rule in _ROWS),
    deciding("tactic.row.both", RESULT),
    deciding("tactic.foul.displacement", MISSED_WIN | FALSE_WIN | _SCORE),
    deciding("tactic.round.balls-won", HAND | TIE),
    lingering("tactic.round.balls-won", _COUNT),
    deciding("tactic.round.full-early", TIE),
    deciding("tactic.round.solo", TURN | TIE),
    deciding("tactic.round.next-starter", TURN),
    deciding("tactic.round.replay", TURN | HAND),
    deciding("tactic.round.replay", FALSE_WIN, earlier="tactic.round.balls-won"),
    lingering("tactic.round.replay", _COUNT),
    Check("tactic.foul.no-indent", _COUNT, holds=_left_the_board),
    *(lingering(rule, _COUNT) for rule in _SPENDING),
    Check("tactic.foul.displacement", _COUNT, ("tactic.foul.displacement",), start=7),
    Check("tactic.game.five", Wrong.MATCH),
    deciding("tactic.game.over", Wrong.ALLOWED),
    deciding("tactic.shot.refused", Wrong.TRACE),
    lingering("tactic.shot.refused", ANYTHING),
)


def row_groups(rule: str) -> list[LineGroup]:
    return [
        LineGroup("rows across", rule, GRID.lines[:3]),
        LineGroup("rows down", rule, GRID.lines[3:6]),
        LineGroup("diagonals", rule, GRID.lines[6:]),
    ]


def circumstances(playout: Playout, at: int) -> Iterator[tuple[str, str, bool]]:
    shot, step = playout.moves[at - 1], playout.steps[at]
    board, arrived = judged_board(step), {shot.lands, *dict(shot.displaced).values()}
    rows = [row.names for row in GRID.lines]
    made = [row for row in rows if {board[GRID.names.index(it)] for it in row} in ({"1"}, {"2"})]
    together = any(len(arrived.intersection(row)) > 1 for row in made)
    yield "two balls or more arrive in the row at once", "one ball arrives in the row", together
    yield "the shot knocks a ball", "the shot knocks no ball", bool(shot.displaced)
    yield "the shot is fair", "the shot is a foul", "tactic.shot.lands" in step.rules
    yield "the shot goes ccw", "the shot goes cw", shot.direction == "ccw"
    is_last = "tactic.round.out-of-balls" in step.rules
    yield "it is the round's last ball", "balls are left to shoot", is_last
