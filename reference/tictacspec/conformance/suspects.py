"""For each game, which rules can cause which symptoms: from the most basic to the most special.

A mismatch is blamed on the last row that fits it, unless a simpler case has already convicted the
rule of another row that fits. That is how a fault in hidden state, which shows only much later,
finds its way back to the rule that set the value.
"""

from collections.abc import Callable

from attrs import frozen

from tictacspec.conformance.symptoms import Mismatch, Symptom

Condition = Callable[[Mismatch], bool]

ALLOWED, DENIED, TRACE, BOARD = Symptom.ALLOWED, Symptom.DENIED, Symptom.TRACE, Symptom.BOARD
MISSED_WIN, FALSE_WIN, WINNER = Symptom.MISSED_WIN, Symptom.FALSE_WIN, Symptom.WINNER
TIE, MATCH, HAND, TURN = Symptom.TIE, Symptom.MATCH, Symptom.HAND, Symptom.TURN
RESULT = MISSED_WIN | FALSE_WIN | WINNER | TIE
ANYTHING = ~Symptom.KEY
NOTHING = Symptom(0)


@frozen
class Suspect:
    rule: str
    symptoms: Symptom
    conditions: tuple[Condition, ...]

    def fits(self, mismatch: Mismatch) -> bool:
        shows = bool(self.symptoms & mismatch.symptom)
        return shows and all(holds(mismatch) for holds in self.conditions)


def now(rule: str) -> Condition:
    return lambda wrong: rule in wrong.history[-1].rules


def earlier(rule: str) -> Condition:
    return lambda wrong: any(rule in step.rules for step in wrong.history[1:-1])


def after(moves: int) -> Condition:
    return lambda wrong: wrong.step >= moves


def unless(holds: Condition) -> Condition:
    return lambda wrong: not holds(wrong)


def when(rule: str, symptoms: Symptom, *conditions: Condition) -> Suspect:
    return Suspect(rule, symptoms, conditions)


def deciding(rule: str, symptoms: Symptom, *conditions: Condition) -> Suspect:
    """The rule decided this step."""
    return when(rule, symptoms, now(rule), *conditions)


def lingering(rule: str, symptoms: Symptom) -> Suspect:
    """The rule decided an earlier step, and set something that no required key shows."""
    return when(rule, symptoms, earlier(rule))


def _several_lines(wrong: Mismatch) -> bool:
    outcome = wrong.history[-1].position.outcome
    return outcome is not None and len(outcome.lines) > 1


_LINE_FAMILIES = (
    "turn.line.level",
    "turn.line.upright",
    "turn.line.slant",
    "turn.line.slant-both-ways",
    "turn.line.corner",
)
_PLACING = (
    when("turn.setup.grid", NOTHING),
    deciding("turn.place.any-hole", BOARD | DENIED),
    deciding("turn.move.one-each", TURN),
    deciding("turn.place.occupied", ALLOWED),
    when("turn.win.four", FALSE_WIN | WINNER),
    when("turn.line.through-levels", NOTHING),
    *(deciding(family, MISSED_WIN) for family in _LINE_FAMILIES),
    when("turn.win.four", MISSED_WIN, _several_lines),
)
_REFUSING = (
    deciding("turn.end.game-over", ALLOWED),
    deciding("turn.move.refused", TRACE),
    lingering("turn.move.refused", ANYTHING),
)

QUBIC = (
    when("qubic.setup", ANYTHING, now("turn.setup.grid")),
    *_PLACING,
    when("qubic.setup", DENIED, after(32)),
    when("qubic.draw", TIE),
    deciding("qubic.draw", FALSE_WIN),
    deciding("qubic.line-first", MISSED_WIN),
    *_REFUSING,
)

TIC_TAC_TURN = (
    deciding("turn.setup.players", ANYTHING),
    *_PLACING,
    when("turn.setup.pegs", HAND),
    when("turn.setup.pegs", DENIED | TIE, after(16)),
    deciding("turn.rotate.quarter", BOARD | DENIED),
    deciding("turn.rotate.one-level", BOARD),
    deciding("turn.rotate.no-change", DENIED | TURN),
    deciding("turn.rotate.base-fixed", ALLOWED),
    deciding("turn.rotate.take-back", ALLOWED),
    when(
        "turn.rotate.take-back", DENIED, now("turn.rotate.quarter"), earlier("turn.rotate.quarter")
    ),
    deciding("turn.place.empty-tray", ALLOWED | DENIED | TURN),
    when("turn.place.empty-tray", TIE, now("turn.setup.pegs")),
    deciding("turn.win.by-rotation", MISSED_WIN | WINNER),
    deciding("turn.win.for-another", MISSED_WIN | WINNER),
    *(deciding(family, RESULT, now("turn.win.simultaneous")) for family in _LINE_FAMILIES),
    deciding("turn.win.by-rotation", RESULT, now("turn.win.simultaneous")),
    deciding("turn.win.for-another", RESULT, now("turn.win.simultaneous")),
    when("turn.win.four", TIE, now("turn.rotate.quarter"), unless(now("turn.end.draw"))),
    when("turn.end.draw", TIE),
    deciding("turn.end.draw", FALSE_WIN),
    deciding("turn.win.simultaneous", RESULT),
    when("turn.rotate.no-change", TIE, earlier("turn.rotate.no-change"), now("turn.end.draw")),
    deciding("turn.end.line-first", MISSED_WIN),
    *_REFUSING,
)

TIC_TAC_TOE = (
    deciding("toe.setup", ANYTHING),
    deciding("toe.move", BOARD | DENIED | TURN),
    deciding("toe.occupied", ALLOWED),
    when("toe.win", MISSED_WIN | FALSE_WIN | WINNER),
    when("toe.draw", TIE),
    deciding("toe.draw", FALSE_WIN),
    deciding("toe.row-first", MISSED_WIN),
    deciding("toe.game-over", ALLOWED),
    deciding("toe.refused", TRACE),
    lingering("toe.refused", ANYTHING),
)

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


def _judged_board(wrong: Mismatch) -> str:
    step = wrong.history[-1]
    return step.last_board or step.position.board


def _crowded(wrong: Mismatch) -> bool:
    return _judged_board(wrong).count(".") <= 1


def _three_alike(wrong: Mismatch) -> bool:
    return max(map(_judged_board(wrong).count, "12")) >= 3


def _top_row(wrong: Mismatch) -> bool:
    """An engine that misses this row, the plainest, most likely misses them all."""
    return _judged_board(wrong).startswith(("111", "222"))


def _left_the_board(wrong: Mismatch) -> bool:
    """Cases use up balls with misses, so a miss is part of the count itself."""
    return any(str(shot).startswith("off") for shot in wrong.moves)


TICTACTACTIC = (
    deciding("tactic.setup.first", ANYTHING),
    deciding("tactic.shot.lands", _SHOT),
    deciding("tactic.shot.turns", TURN),
    when("tactic.setup.balls", HAND),
    deciding("tactic.foul.no-indent", _SHOT),
    deciding("tactic.foul.short", _SHOT | HAND),
    deciding("tactic.deflector.optional", _SHOT),
    deciding("tactic.deflector.anew", BOARD | DENIED, earlier("tactic.deflector.anew")),
    deciding("tactic.deflector.early", _SHOT | HAND),
    deciding("tactic.foul.halfway", _SHOT | HAND),
    deciding("tactic.shot.direction", _SHOT),
    deciding("tactic.shot.impossible", ALLOWED),
    deciding("tactic.displace.lands", _SHOT),
    deciding("tactic.displace.out", _SHOT | HAND),
    deciding("tactic.displace.chains", _SHOT),
    deciding("tactic.foul.displacement", BOARD | DENIED | HAND | TIE),
    when("tactic.round.full", TIE, after(9), unless(now("tactic.round.replay"))),
    when("tactic.setup.balls", _COUNT, after(7)),
    when("tactic.row.eight", WINNER),
    deciding("tactic.round.out-of-balls", WINNER),
    deciding("tactic.row.wins", MISSED_WIN | WINNER),
    when("tactic.row.eight", MISSED_WIN, unless(_top_row)),
    when("tactic.row.eight", FALSE_WIN, _three_alike),
    deciding("tactic.row.at-rest", MISSED_WIN | FALSE_WIN | WINNER),
    deciding("tactic.row.at-once", TIE),
    deciding("tactic.row.opponent", MISSED_WIN | WINNER),
    lingering("tactic.round.balls-won", WINNER | FALSE_WIN),
    when("tactic.row.double", WINNER, now("tactic.row.extra")),
    deciding("tactic.row.double", WINNER),
    deciding("tactic.game.five", WINNER),
    deciding("tactic.row.extra", WINNER),
    deciding("tactic.row.opponent", WINNER),
    when("tactic.round.full", TIE, _crowded),
    deciding("tactic.round.full", MISSED_WIN | FALSE_WIN | TIE),
    deciding("tactic.round.out-of-balls", MISSED_WIN | FALSE_WIN | TIE),
    *(when(rule, RESULT, now("tactic.row.both")) for rule in _ROWS),
    deciding("tactic.row.both", RESULT),
    deciding("tactic.foul.displacement", MISSED_WIN | FALSE_WIN | WINNER),
    deciding("tactic.round.balls-won", HAND | TIE),
    lingering("tactic.round.balls-won", _COUNT),
    deciding("tactic.round.full-early", TIE),
    deciding("tactic.round.solo", TURN | TIE),
    deciding("tactic.round.next-starter", TURN),
    deciding("tactic.round.replay", TURN | HAND),
    deciding("tactic.round.replay", FALSE_WIN, earlier("tactic.round.balls-won")),
    lingering("tactic.round.replay", _COUNT),
    when("tactic.foul.no-indent", _COUNT, _left_the_board),
    *(lingering(rule, _COUNT) for rule in _SPENDING),
    deciding("tactic.foul.displacement", _COUNT, after(7)),
    when("tactic.game.five", MATCH),
    deciding("tactic.game.over", ALLOWED),
    deciding("tactic.shot.refused", TRACE),
    lingering("tactic.shot.refused", ANYTHING),
)

# When every rule on the right is broken, the one on the left is the better account of it.
UMBRELLAS = {
    "turn.line.through-levels": {"turn.line.upright", "turn.line.slant", "turn.line.corner"},
    "turn.win.four": {"turn.line.level", "turn.line.through-levels"},
    "tactic.setup.balls": {"tactic.round.out-of-balls", "tactic.round.solo"},
}
