"""Findings: what can be said of a faulty engine as a whole."""

from collections.abc import Collection

from attrs import frozen

from tictacspec.conformance.diagnose.board import views
from tictacspec.conformance.diagnose.model import BOARD, FALSE_LINE, MISSING_LINE, ROTATION, Change
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.suites.family import spread
from tictacspec.conformance.suites.suite import Suite
from tictacspec.records.record import Json


@frozen
class Finding:
    kind: str
    rule: str
    text: str
    data: Json  # for the JSON report
    change: Change | None = None  # if it is exact, and so can be listed as known
    # If it isn't: the results that it accounts for.
    results: Collection[Result] = ()


def rule_of(suite: Suite, change: Change) -> str:
    rules = {FALSE_LINE: suite.lines_rule, ROTATION: suite.rotation_rule, BOARD: "protocol.board"}
    if change.kind == MISSING_LINE:
        line = suite.game.grid.named(change.words)
        return next(group.rule for group in suite.line_groups if line in group.lines)
    return (rules | {number.kind: number.rule for number in suite.numbers})[change.kind]


def of_change(run: GameRun, change: Change) -> Finding:
    suite, kind, words = run.suite, change.kind, change.words
    data: Json
    if kind in (MISSING_LINE, FALSE_LINE):
        verb = "doesn't win" if kind == MISSING_LINE else "wins, and is no line"
        text, data = f"{' '.join(words)} {verb}.", {"holes": list(words)}
    elif kind == ROTATION:
        sends = {hole: to[0] if len(to) == 1 else to or None for hole, to in change.sends.items()}
        text = f"{words[0]} takes the pegs of {len(sends)} holes to the wrong place."
        data = {"move": words[0], "sends": sends}
    elif kind == BOARD:
        view = views(suite.game.grid)[words].description
        text, data = f"The engine's board is the right one, but {view}.", {"axes": list(words)}
    else:
        number, value = next(it for it in suite.numbers if it.kind == kind), int(words[0])
        text = f"The engine counts {value} {number.what}, not {number.right}."
        if len(run.terms.choices.get(kind, ())) < 2:  # else the remark depends on the request
            text = f"{text} {number.remark(value, spread(run.terms, 0))}".strip()
        data = {"expected": number.right, "actual": value}
    return Finding(kind, rule_of(suite, change), text, data, change)
