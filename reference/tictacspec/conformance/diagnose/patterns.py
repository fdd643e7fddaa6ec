"""Findings that say when an engine goes wrong, drawn from all its wins and refusals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from attrs import frozen

from tictacspec.conformance.diagnose.diagnosis import Failure, Finding
from tictacspec.conformance.diagnose.model import Model
from tictacspec.conformance.run.mismatch import Mismatch
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.vectors.checks import MismatchKind
from tictacspec.conformance.vectors.playout import Playout, judged_board, winner_of

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")
_LEAST_SUPPORT = 4  # wrong wins, or a condition may be chance
# For each reason to refuse: the move, and the value of `refuses` that keeps it from being sent.
_REFUSALS = {
    "game-over": ("a move after the end of the game", "in-play"),
    "occupied": ("a move onto a taken place", "none"),
}


@frozen
class _Win:
    """A step at which a game or a round should be won, and what is true of it."""

    result: Result
    facts: tuple[str, ...]
    lines: int
    mismatch: Mismatch | None


@frozen
class _Refusal:
    """A step at which a move should be refused, for just one reason."""

    result: Result
    step: int
    rule: str
    was_refused: bool


def find_patterns(
    model: Model, answers: list[Result], failures: list[Failure]
) -> Iterator[Finding]:
    """Look for patterns in whatever the model doesn't account for.

    A wrong win may follow from another fault, such as a ball that was moved wrongly. So a pattern
    is sought only in a kind of mismatch that some shrunk game still has.
    """
    astray = {}
    for result in answers:
        if result.mismatches and not result.capabilities.judged:
            astray[result] = next((left for left in model.mismatches(result) if left.derails), None)
    kinds = {failure.mismatch.kind for failure in failures if failure.mismatch}
    kinds &= {mismatch.kind for mismatch in astray.values() if mismatch}
    if kinds.isdisjoint((MismatchKind.MISSED_WIN, MismatchKind.PRIZE, MismatchKind.ALLOWED)):
        return
    wins: list[_Win] = []
    refusals: defaultdict[str, list[_Refusal]] = defaultdict(list)
    for result in answers:
        if result.capabilities.judged or (playout := model.playout(result)).has_words:
            continue
        last = astray.get(result)
        for at, step in enumerate(playout.steps[: last.step + 1] if last else playout.steps):
            mismatch = last if last and last.step == at else None
            if len(step.refusals) == 1:
                was_refused = not (mismatch and "refused" in mismatch.keys)
                refusal = _Refusal(result, at, step.rules[0], was_refused)
                refusals[step.refusals[0].reason].append(refusal)
            elif at and not step.refusals and (step.last_board or step.position.outcome):
                wins += _win(model, result, playout, at, mismatch)
    if MismatchKind.MISSED_WIN in kinds:
        yield from _missed_wins(model, wins)
    if MismatchKind.PRIZE in kinds:
        yield from _prizes(wins)
    for reason, own in refusals.items():
        if reason in _REFUSALS and _plays_them_all(own):
            move, level = _REFUSALS[reason]
            text = (
                f"The engine plays {move}, and never refuses one for that reason. If it leaves "
                f'that check to its caller, put "refuses": "{level}" in this game\'s hello, and '
                "no such move will be sent."
            )
            data, results = {"reason": reason, "refuses": level}, [each.result for each in own]
            yield Finding("refuses", own[0].rule, text, data, results=results)


def _plays_them_all(refusals: list[_Refusal]) -> bool:
    """Say whether the engine has no check at all.

    One that leaves its board alone does have a check, and what it does then is a fault.
    """
    if any(refusal.was_refused for refusal in refusals):
        return False
    replies = ((refusal.result.unpack()[1], refusal.step) for refusal in refusals)
    return any(
        (reply[step].board, reply[step].hand) != (reply[step - 1].board, reply[step - 1].hand)
        for reply, step in replies
    )


def _win(
    model: Model, result: Result, playout: Playout, at: int, mismatch: Mismatch | None
) -> list[_Win]:
    before, step, grid = playout.steps[at - 1].position, playout.steps[at], playout.game.grid
    winner = winner_of(before, step)
    is_about_the_win = not mismatch or mismatch.kind & (
        MismatchKind.MISSED_WIN | MismatchKind.PRIZE
    )
    if not winner or not is_about_the_win:
        return []
    lines = grid.completed_lines(grid.pieces(judged_board(step), winner))
    names, place = [line.names for line in lines], str(playout.moves[at - 1]).split()[0]
    alternatives = [
        (f"the line is player {player}'s", f"the line isn't player {player}'s", player == winner)
        for player in range(1, playout.players + 1)
    ]
    alternatives += [
        ("the mover has the line", "the line is another player's", winner == before.to_move),
        ("one move makes several lines", "one move makes one line", len(lines) > 1),
        ("the board is full", "the board isn't full", "." not in judged_board(step)),
        *model.suite.circumstances(playout, at),
    ]
    facts = [if_so if holds else if_not for if_so, if_not, holds in alternatives]
    if all(place in line[1:-1] for line in names):
        facts.append("the last piece is not at an end of its line")
    if all(place in (line[0], line[-1]) for line in names):
        facts.append("the last piece is at an end of its line")
    for group in model.suite.line_groups:
        if all(line in group.lines for line in lines):
            facts.append(f"it is one of the {group.about}")
    shared = [name for name in grid.names if all(name in line for line in names)]
    facts += [f"it runs through {name}" for name in shared]
    facts += [f"{name} is {value}" for name, value in playout.options.items()]
    facts += [f"the game has had over {count} moves" for count in (8, 16, 32, 64) if at > count]
    return [_Win(result, tuple(facts), len(lines), mismatch)]


def _conditions(wrong: list[_Win], right: list[_Win]) -> list[tuple[str, list[_Win]]]:
    """Return up to two conditions, of one fact or two, that hold of just the wrong wins."""
    wrong_with, right_with = _indexes_by_fact(wrong), _indexes_by_fact(right)
    facts = sorted(wrong_with, key=lambda fact: "isn't" not in fact)
    pure = {}
    for condition in [*combinations(facts, 1), *combinations(facts, 2)]:
        first, last = condition[0], condition[-1]
        holders = wrong_with[first] & wrong_with[last]
        if len(holders) >= _LEAST_SUPPORT and right_with[first].isdisjoint(right_with[last]):
            pure[" and ".join(condition)] = holders
    chosen, uncovered = list[str](), set(range(len(wrong)))
    while pure and uncovered and len(chosen) < 2:
        chosen.append(max(pure, key=lambda condition: len(pure[condition] & uncovered)))
        uncovered -= pure[chosen[-1]]
    return (
        [] if uncovered else [(when, [wrong[at] for at in sorted(pure[when])]) for when in chosen]
    )


def _indexes_by_fact(wins: Iterable[_Win]) -> defaultdict[str, set[int]]:
    indexes = defaultdict(set)
    for index, win in enumerate(wins):
        for fact in win.facts:
            indexes[fact].add(index)
    return indexes


def _missed_wins(model: Model, wins: list[_Win]) -> Iterator[Finding]:
    missed = [win for win in wins if win.mismatch and win.mismatch.kind == MismatchKind.MISSED_WIN]
    right = [win for win in wins if not win.mismatch]
    # With no win that went right, every condition would fit.
    for when, found in _conditions(missed, right) if len(right) >= _LEAST_SUPPORT else ():
        text = f"A line doesn't win when {when}: the engine missed all {len(found):,} such wins."
        rule = _common_suspect(found) or model.suite.lines_rule
        yield Finding(
            "condition", rule, text, {"when": when}, results=[win.result for win in found]
        )


def _prizes(wins: list[_Win]) -> Iterator[Finding]:
    """Describe the wrong prize for the fewest rows that get one."""
    mispaid = [win for win in wins if win.mismatch and win.mismatch.kind == MismatchKind.PRIZE]
    if not mispaid:
        return
    rows = min(win.lines for win in mispaid)
    wrong = [win for win in mispaid if win.lines == rows]
    right = [win for win in wins if win.lines == rows and not win.mismatch]
    when = ", or when ".join(when for when, _ in _conditions(wrong, right)) if right else ""
    if right and not when:
        return
    prizes = sorted({_balls_gained(win) for win in wrong})
    balls = " or ".join(_counted(count, "ball") for count in prizes)
    text = f"{_counted(rows, 'row')} scored {balls}.".capitalize()
    if when:
        text += f" That happens just when {when}."
    data = {"rows": rows, "balls": prizes, "when": when or None}
    rule = _common_suspect(wrong) or _common_suspect(wrong[:1])
    yield Finding("prize", str(rule), text, data, results=[win.result for win in wrong])


def _balls_gained(win: _Win) -> int:
    assert win.mismatch
    reply, step = win.result.unpack()[1], win.mismatch.step
    return sum(reply[step].score or ()) - sum(reply[step - 1].score or ())


def _counted(count: int, noun: str) -> str:
    number = _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)
    return f"{number} {noun}" if count == 1 else f"{number} {noun}s"


def _common_suspect(wins: list[_Win]) -> str | None:
    mismatches = [win.mismatch for win in wins if win.mismatch]
    common = set.intersection(*(mismatch.rules for mismatch in mismatches))
    return next(
        (suspect.rule for suspect in mismatches[0].suspects if suspect.rule in common), None
    )
