"""Which rules of tictactactic could make a step go wrong in each way.

Each check names a rule, and the kinds of mismatch that breaking it could cause. `deciding` is for a
step that the rule decides, and `lingering` for any step after one. `Check` explains the conditions.

Where several checks fit a wrong step, the last takes the blame. So a check goes after those of the
rules that must already work for its own step to come about.
"""

from collections.abc import Iterator

from tictacspec.conformance.vectors.checks import (
    ANYTHING,
    RESULT,
    Check,
    History,
    Lookalike,
    MismatchKind,
    deciding,
    lingering,
)
from tictacspec.conformance.vectors.playout import Playout, judged_board
from tictacspec.conformance.vectors.suite import LineGroup
from tictacspec.games.tactic.model import GRID

BOARD, DENIED, HAND, TIE, TURN = (
    MismatchKind.BOARD,
    MismatchKind.DENIED,
    MismatchKind.HAND,
    MismatchKind.TIE,
    MismatchKind.TURN,
)
MISSED_WIN, FALSE_WIN, PRIZE = MismatchKind.MISSED_WIN, MismatchKind.FALSE_WIN, MismatchKind.PRIZE

_SHOTS_TO_FILL_THE_BOARD, _SHOTS_TO_EMPTY_A_HAND = 9, 7  # at the least
_SCORE = MismatchKind.WINNER | PRIZE
# A wrong board at the end of a round is cleared unseen, and shows only in the round's result.
_SHOT = BOARD | DENIED | RESULT
# A wrong hand shows when someone runs out of balls too soon or too late.
_COUNT = HAND | TURN | TIE
_ROWS = ("tactic.row.eight", "tactic.row.wins", "tactic.row.at-rest")
_REPLAY, _NEXT_STARTER = "tactic.round.replay", "tactic.round.next-starter"
_SPENDING = (
    "tactic.foul.short",
    "tactic.deflector.early",
    "tactic.foul.halfway",
    "tactic.displace.out",
    "tactic.foul.displacement",
)


def _crowded(history: History) -> bool:
    return judged_board(history.last).count(".") <= 1


def _three_alike(history: History) -> bool:
    return max(map(judged_board(history.last).count, "12")) >= 3


def _one_hand_is_empty(history: History) -> bool:
    return history.last.position.hand.count(0) == 1


def _not_the_top_row(history: History) -> bool:
    """An engine that misses the top row, the plainest, most likely misses them all."""
    return not judged_board(history.last).startswith(("111", "222"))


def _left_the_board(history: History) -> bool:
    """Say whether an earlier shot went off the board. A miss doesn't count: most cases have one."""
    return any(getattr(shot, "lands", None) == "off" for shot in history.moves[:-1])


# Nearly every step has a plain shot, so its rules are blamed only if nothing else fits.
_PLAIN_SHOTS = (
    Check("protocol.observation", MismatchKind.OTHER),
    deciding("tactic.setup.first", ANYTHING),
    deciding("tactic.shot.lands", _SHOT),
    deciding("tactic.shot.turns", TURN),
    Check("tactic.setup.balls", HAND),
)
# A shot that fouls, is deflected or knocks a ball goes wrong by that, if a plain one is right.
_SPECIAL_SHOTS = (
    deciding("tactic.foul.no-indent", _SHOT),
    deciding("tactic.foul.short", _SHOT | HAND),
    deciding("tactic.deflector.optional", _SHOT),
    deciding("tactic.deflector.anew", BOARD | DENIED, earlier="tactic.deflector.anew"),
    deciding("tactic.deflector.early", _SHOT | HAND),
    deciding("tactic.foul.halfway", _SHOT | HAND),
    deciding("tactic.shot.direction", _SHOT),
    deciding("tactic.shot.impossible", MismatchKind.ALLOWED),
    deciding("tactic.displace.lands", _SHOT),
    deciding("tactic.displace.out", _SHOT | HAND),
    deciding("tactic.displace.chains", _SHOT),
    deciding("tactic.foul.displacement", BOARD | DENIED | HAND | TIE),
)
# A round that ends when it should go on. No rule on endings decides such a step, so these checks
# go by how far the round has got.
_EARLY_ENDINGS = (
    Check("tactic.round.full", TIE, unless="tactic.round.replay", start=_SHOTS_TO_FILL_THE_BOARD),
    Check("tactic.setup.balls", _COUNT, start=_SHOTS_TO_EMPTY_A_HAND),
    Check("tactic.round.out-of-balls", TIE, holds=_one_hand_is_empty),
)
# A row is seen, and then a winner chosen, only once the balls are at rest. So these come after
# the shots. The plainest row is first, and a row for the opponent last.
_ROWS_AND_WINNERS = (
    deciding("tactic.row.at-once", MISSED_WIN),
    deciding("tactic.row.eight", _SCORE),
    deciding("tactic.round.out-of-balls", _SCORE),
    deciding("tactic.row.at-rest", PRIZE),
    deciding("tactic.row.wins", MISSED_WIN | _SCORE),
    Check("tactic.row.eight", MISSED_WIN, ("tactic.row.eight",), holds=_not_the_top_row),
    Check("tactic.row.eight", FALSE_WIN, holds=_three_alike),
    deciding("tactic.row.at-rest", MISSED_WIN | FALSE_WIN | MismatchKind.WINNER),
    deciding("tactic.row.at-once", TIE),
    deciding("tactic.row.opponent", MISSED_WIN | _SCORE),
)
# Each of these needs a row to have been seen, and the later ones need a double as well.
_PRIZES = (
    lingering("tactic.round.balls-won", _SCORE | FALSE_WIN),
    Check("tactic.row.double", _SCORE, ("tactic.row.extra",)),
    deciding("tactic.row.double", _SCORE),
    deciding("tactic.game.five", _SCORE),
    deciding("tactic.row.extra", _SCORE),
    deciding("tactic.row.opponent", _SCORE),
    deciding("tactic.game.past-five", PRIZE),
)
# A row that is misjudged only on a full board, with the last ball, beside a row of the other
# colour or after a foul is the fault of that rule, and not of the rows.
_ROWS_IN_RARE_PLACES = (
    Check("tactic.round.full", TIE, holds=_crowded),
    deciding("tactic.round.full", MISSED_WIN | FALSE_WIN | TIE),
    deciding("tactic.round.out-of-balls", MISSED_WIN | FALSE_WIN | TIE),
    *(Check(rule, RESULT, ("tactic.row.both",)) for rule in _ROWS),
    deciding("tactic.row.both", RESULT),
    deciding("tactic.foul.displacement", MISSED_WIN | FALSE_WIN | _SCORE),
)
# The hands and the turn once a round has ended, or a hand is empty, rest on all of the above.
_NEXT_ROUNDS = (
    deciding("tactic.round.balls-won", HAND | TIE),
    lingering("tactic.round.balls-won", _COUNT),
    deciding("tactic.round.full-early", TIE),
    deciding("tactic.round.solo", TURN | TIE),
    deciding("tactic.round.next-starter", TURN),
    deciding("tactic.round.replay", TURN | HAND),
    deciding("tactic.round.replay", FALSE_WIN, earlier="tactic.round.balls-won"),
)
# A ball that is counted wrongly shows only at the end of the round. A game that has been shrunk
# keeps an earlier replay, foul or knock only if the fault needs it.
_HIDDEN_COUNTS = (
    Check(_REPLAY, _COUNT, earlier=_REPLAY, unless=_NEXT_STARTER, is_lingering=True),
    Check("tactic.foul.no-indent", _COUNT, holds=_left_the_board, is_lingering=True),
    *(lingering(rule, _COUNT) for rule in _SPENDING),
    Check(
        "tactic.foul.displacement",
        _COUNT,
        ("tactic.foul.displacement",),
        start=_SHOTS_TO_EMPTY_A_HAND,
    ),
)
# The end of the game needs every round before it. A refusal is last, as it can spoil anything
# that follows, and a game that has been shrunk keeps one only if the fault needs it.
_ENDS_AND_REFUSALS = (
    Check("tactic.game.five", MismatchKind.MATCH),
    deciding("tactic.game.over", MismatchKind.ALLOWED),
    deciding("tactic.shot.refused", MismatchKind.TRACE),
    lingering("tactic.shot.refused", ANYTHING),
)

CHECKS = (
    *_PLAIN_SHOTS,
    *_SPECIAL_SHOTS,
    *_EARLY_ENDINGS,
    *_ROWS_AND_WINNERS,
    *_PRIZES,
    *_ROWS_IN_RARE_PLACES,
    *_NEXT_ROUNDS,
    *_HIDDEN_COUNTS,
    *_ENDS_AND_REFUSALS,
)

LOOKALIKES = (
    Lookalike("protocol.board", ("tactic.shot.lands",), BOARD),
    # Who starts the next round depends on who is noted as the starter of a replay.
    Lookalike(_REPLAY, (_NEXT_STARTER,), TURN, earlier=_REPLAY),
    # A wrong count of balls looks like a round that ends, or a turn that passes, by a wrong rule.
    Lookalike(
        "tactic.setup.balls",
        ("tactic.round.out-of-balls", "tactic.round.solo"),
        _COUNT,
        is_about_hand=True,
    ),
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
    made = [row for row in rows if {board[GRID.names.index(at)] for at in row} in ({"1"}, {"2"})]
    together = any(len(arrived.intersection(row)) > 1 for row in made)
    yield "two balls or more arrive in the row at once", "one ball arrives in the row", together
    yield "the shot knocks a ball", "the shot knocks no ball", bool(shot.displaced)
    yield "the shot is fair", "the shot is a foul", "tactic.shot.lands" in step.rules
    yield "the shot goes ccw", "the shot goes cw", shot.direction == "ccw"
    is_last = "tactic.round.out-of-balls" in step.rules
    yield "it is the round's last ball", "balls are left to shoot", is_last
