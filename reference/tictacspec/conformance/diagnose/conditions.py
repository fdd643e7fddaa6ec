"""Findings that say when an engine goes wrong, from every win and refusal that it was sent."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from attrs import frozen

from tictacspec.conformance.diagnose.findings import Finding
from tictacspec.conformance.diagnose.model import Left, Model
from tictacspec.conformance.run.compare import Difference
from tictacspec.conformance.run.plan import KEY
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.suites import words
from tictacspec.conformance.suites.checks import Wrong
from tictacspec.conformance.suites.playout import Playout, judged_board

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")
_LEAST_SUPPORT = 4  # wrong wins, or a condition may be chance
_REFUSALS = {
    "game-over": ("a move after the end of the game", "in-play"),
    "occupied": ("a move onto a taken place", "none"),
}


@frozen
class _Win:
    result: Result
    facts: tuple[str, ...]
    lines: int
    wrong: Difference | None


def describe(model: Model, answers: Iterable[Result], left: Left) -> Iterator[Finding]:
    """`left` holds what the model doesn't account for in each wrong answer."""
    yield from _words(left)
    sought = Wrong.MISSED_WIN | Wrong.PRIZE | Wrong.ALLOWED
    if not any(it.derails and it.wrong & sought for found in left.values() for it in found):
        return
    wins: list[_Win] = []
    refusals: defaultdict[str, list[tuple[Result, str, bool]]] = defaultdict(list)
    for result in answers:
        if result.terms.judged or (playout := model.playout(result)).has_words:
            continue
        last = next((it for it in left.get(result, ()) if it.derails), None)
        steps = playout.steps[: last.step + 1] if last else playout.steps
        for at, step in enumerate(steps[1:], 1):
            wrong = last if last and last.step == at else None
            if len(step.refusals) == 1:
                was_played = bool(wrong and "refused" in wrong.keys)
                refusals[step.refusals[0].reason].append((result, step.rules[0], was_played))
            elif not step.refusals and (step.last_board or step.position.outcome):
                wins += _win(model, result, playout, at, wrong)
    yield from _missed_wins(model, wins)
    yield from _prizes(wins)
    for reason, (what, level) in _REFUSALS.items():
        if refusals[reason] and all(was_played for *_, was_played in refusals[reason]):
            text = (
                f"The engine never refuses {what}. If it leaves that check to its caller, put "
                f'"refuses": "{level}" in this game\'s hello, and no such move will be sent.'
            )
            results, rules, _ = zip(*refusals[reason], strict=True)
            data = {"reason": reason, "refuses": level}
            yield Finding("refuses", rules[0], text, data, results=results)


def _words(left: Left) -> Iterator[Finding]:
    for word in (*words.CAPABILITIES, "key"):
        rule = f"protocol.{word}"
        own = {result: it for result in left for it in left[result] if it.rules == {rule}}
        if not own:
            continue
        keys = sorted({key for wrong in own.values() for key in wrong.keys})
        text = f"`{word}` is broken: games that are right without it get a wrong "
        text += f"{' or '.join(keys)} with it."
        if rule == KEY:
            texts = {
                "one position has several keys" if it.expected["key"] else "positions share a key"
                for it in own.values()
            }
            text = f"`key` is broken: {', and '.join(sorted(texts))}."
        elif keys == ["choice"]:
            text = "`think` is broken: it gives an illegal move as its `choice`, or none."
        yield Finding(word, rule, text, {"keys": keys}, results=own)


def _win(
    model: Model, result: Result, playout: Playout, at: int, wrong: Difference | None
) -> list[_Win]:
    before, step, grid = playout.steps[at - 1].position, playout.steps[at], playout.game.grid
    scores = zip(before.score, step.position.score, strict=True)
    winner = next((player for player, (old, new) in enumerate(scores, 1) if new > old), None)
    if outcome := step.position.outcome:
        winner = outcome.winner
    if not winner:
        return []
    if wrong and not wrong.wrong & (Wrong.MISSED_WIN | Wrong.PRIZE):
        return []
    lines = grid.completed_lines(grid.pieces(judged_board(step), winner))
    names, move = [line.names for line in lines], str(playout.moves[at - 1]).split()[0]
    pairs = [
        (f"the line is player {it}'s", f"the line isn't player {it}'s", it == winner)
        for it in range(1, playout.players + 1)
    ]
    pairs += [
        ("the mover has the line", "the line is another player's", winner == before.to_move),
        ("one move makes several lines", "one move makes one line", len(lines) > 1),
        ("the board is full", "the board isn't full", "." not in judged_board(step)),
        *model.suite.circumstances(playout, at),
    ]
    facts = [yes if holds else no for yes, no, holds in pairs]
    for where, part in {
        "is not at an end": slice(1, -1),
        "is at an end": slice(None, None, grid.side - 1),
    }.items():
        if all(move in line[part] for line in names):
            facts.append(f"the last piece {where} of its line")
    for group in model.suite.line_groups:
        if {*lines} <= {*group.lines}:
            facts.append(f"it is one of the {group.about}")
    facts += [f"it runs through {it}" for it in grid.names if all(it in line for line in names)]
    facts += [f"{name} is {value}" for name, value in playout.options.items()]
    facts += [f"the game has had over {count} moves" for count in (8, 16, 32, 64) if at > count]
    return [_Win(result, tuple(facts), len(lines), wrong)]


def _conditions(wrong: list[_Win], right: list[_Win]) -> Iterator[tuple[str, list[_Win]]]:
    """Up to two conditions, of one fact or two, that between them hold of just the wrong wins."""
    holders: defaultdict[str, int] = defaultdict(int)
    for number, win in enumerate([*wrong, *right]):
        for fact in win.facts:
            holders[fact] |= 1 << number
    facts = sorted(holders, key=lambda fact: "isn't" not in fact)
    candidates: dict[tuple[str, ...], int] = {(fact,): holders[fact] for fact in facts}
    candidates |= {(a, b): holders[a] & holders[b] for a, b in combinations(facts, 2)}
    pure = {key: it for key, it in candidates.items() if it.bit_count() >= _LEAST_SUPPORT}
    pure = {key: it for key, it in pure.items() if not it >> len(wrong)}
    chosen, uncovered = list[tuple[str, ...]](), (1 << len(wrong)) - 1
    while pure and uncovered and len(chosen) < 2:
        chosen.append(max(pure, key=lambda key: (pure[key] & uncovered).bit_count()))
        uncovered &= ~pure[chosen[-1]]
    for key in () if uncovered else chosen:
        yield " and ".join(key), [win for at, win in enumerate(wrong) if pure[key] >> at & 1]


def _missed_wins(model: Model, wins: list[_Win]) -> Iterator[Finding]:
    missed = [win for win in wins if win.wrong and win.wrong.wrong == Wrong.MISSED_WIN]
    for when, found in _conditions(missed, [win for win in wins if not win.wrong]):
        text, results = f"A line doesn't win when {when}.", [win.result for win in found]
        rule = _common_cause(found) or model.suite.lines_rule
        yield Finding("condition", rule, text, {"when": when}, results=results)


def _prizes(wins: list[_Win]) -> Iterator[Finding]:
    """For the fewest rows that get a wrong prize."""
    paid = [win for win in wins if win.wrong and win.wrong.wrong == Wrong.PRIZE]
    if not paid:
        return
    rows = min(win.lines for win in paid)
    wrong = [win for win in paid if win.lines == rows]
    right = [win for win in wins if win.lines == rows and not win.wrong]
    conditions = list(_conditions(wrong, right)) if right else []
    when = ", or when ".join(when for when, _ in conditions)
    prizes = sorted({_gain(win) for win in wrong})
    balls = " or ".join(f"{_word(count)} ball{'s' * (count != 1)}" for count in prizes[:3])
    text = f"{_word(rows)} row{'s' * (rows != 1)} scored {balls}".capitalize()
    text += f". That happens just when {when}." if when else " in some games." if right else "."
    data = {"rows": rows, "balls": prizes, "when": when or None}
    results = [win.result for win in wrong if when or not right]
    rule = _common_cause(wrong) or _common_cause(wrong[:1])
    yield Finding("prize", str(rule), text, data, results=results)


def _gain(win: _Win) -> int:
    assert win.wrong
    before = win.result.playout().steps[win.wrong.step - 1].position.score
    return int(sum(win.wrong.actual["score"]) - sum(before))


def _word(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def _common_cause(wins: list[_Win]) -> str | None:
    found = [win.wrong for win in wins if win.wrong]
    common = set.intersection(*(wrong.rules for wrong in found))
    return next((cause.rule for cause in found[0].causes if cause.rule in common), None)
