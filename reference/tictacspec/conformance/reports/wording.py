"""The words that every kind of report uses for a failure."""

import json
import shlex

from tictacspec.conformance import defaults
from tictacspec.conformance.inquiry import STANDS_ALONE
from tictacspec.conformance.results import Failure, Report
from tictacspec.records import spec_text
from tictacspec.records.reading import inert

_FAULTS = {
    "crash": "The adapter crashed",
    "timeout": "The adapter did not reply",
    "bad-reply": "The reply does not follow the protocol",
    "error": "The adapter replied with an error",
}


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s" if count else f"no {noun}s"


def verdict(report: Report) -> str:
    engine = inert(str(report.engine or "the engine"))
    size = f"{counted(report.cases, 'case')}, {counted(report.steps, 'step')}"
    known = sum(failure.known for failure in report.failures)
    failures = counted(len(report.failures), "failure") + (f" ({known} known)" if known else "")
    if report.partial:
        return f"Cut short: {failures} of {engine} so far, in {size}."
    if report.conforms:
        return f"{engine} conforms: {size}."
    return f"{engine} does not conform: {failures} in {size}."


def title(failure: Failure) -> str:
    if not failure.rule:
        return _FAULTS[failure.kind]
    rule = spec_text.rules()[failure.rule]
    return f"{rule.title} ({rule.standing})"


def rule_text(failure: Failure) -> str:
    return spec_text.rules()[failure.rule].text if failure.rule else ""


def facts(failure: Failure) -> list[tuple[str, str]]:
    record = failure.record
    options = " ".join(f"{name}={value}" for name, value in record.options.items())
    moves = ("; " if record.game.notation.one_a_line else " ").join(map(str, record.moves))
    return [("Options", options)] * bool(options) + [("Moves", moves or "(none)")]


def moment(failure: Failure) -> str:
    moves = failure.record.moves
    return f"After move {len(moves)}, {moves[-1]}" if moves else "In the opening position"


def differences(failure: Failure) -> list[tuple[str, str, str]]:
    """Each wrong key that is no board, with the expected value and the engine's."""
    expected, actual = failure.expected or {}, failure.actual or {}
    rows = []
    for key in failure.keys:
        right, given = expected.get(key), actual.get(key)
        if key == "legal":
            missing = [move for move in expected[key] if move not in actual[key]]
            extra = [
                m
                for n, m in enumerate(actual[key])
                if m not in expected[key] or m in actual[key][:n]
            ]
            notes = [f"also lists {' '.join(extra)}"] * bool(extra)
            notes += [f"lacks {' '.join(missing)}"] * bool(missing)
            rows.append((key, f"{len(expected[key])} moves", inert("; ".join(notes))))
        elif key != _board_key(failure) and (key != "to_move" or (right and given)):
            rows.append((key, _shown(right), _shown(given)))
    return rows


def _shown(value: object) -> str:
    return "absent" if value is None else json.dumps(value)


def _board_key(failure: Failure) -> str:
    both = "last_board" in (failure.expected or {}) and "board" not in failure.keys
    return "last_board" if both and "last_board" in failure.keys else "board"


def boards(failure: Failure) -> tuple[list[tuple[str, str]], list[str]]:
    """The boards to show, each with its label, and the places where the first two differ."""
    key = _board_key(failure)
    expected, actual = (failure.expected or {}).get(key), (failure.actual or {}).get(key)
    shown = [("Expected", expected), ("The engine's", actual)]
    marked = []
    if expected and actual:
        places = zip(failure.record.game.shape.places, expected, actual, strict=True)
        marked = [place for place, right, given in places if right != given]
    *_, last = failure.record.steps()
    if expected and key == "board" and last.last_board:
        shown.append(("The round ended on", last.last_board))
    return [(label, board) for label, board in shown if board], marked


def lines(failure: Failure) -> tuple[tuple[str, ...], ...]:
    """The lines that ended the game, by the rules."""
    *_, last = failure.record.steps()
    outcome = last.position.outcome
    return outcome.lines if outcome and "score" not in failure.record.game.keys else ()


def rerun(report: Report, failure: Failure) -> str:
    launch, plan = report.launch, report.plan
    flags = [f"--timeout={launch.timeout:g}"] * (launch.timeout != defaults.TIMEOUT)
    if launch.startup_timeout != defaults.STARTUP_TIMEOUT:
        flags.append(f"--startup-timeout={launch.startup_timeout:g}")
    adapter = ["--", *(["COMMAND"] if callable(launch.target) else launch.target)]
    if failure.rule == STANDS_ALONE:  # it takes the games before it too
        flags += [f"--game={failure.game}", f"--seed={plan.seed}", f"--cases={plan.cases}"]
        flags += [f"--ruling={name}={value}" for name, value in plan.rulings.items()]
        flags += ["--strict"] * plan.strict
        return shlex.join(["tictacspec", "conform", *flags, *adapter])
    record = shlex.join(["printf", "%s\\n", *failure.record.to_text().splitlines()])
    return f"{record} | {shlex.join(['tictacspec', 'conform', '--case', '-', *flags, *adapter])}"


def readings(report: Report) -> list[str]:
    return [
        f"{name}: "
        + ", ".join(f"{key}={value or '(none fits)'}" for key, value in it.rulings.items())
        for name, it in report.games.items()
        if it.rulings
    ]


def untested(report: Report) -> list[str]:
    """As in the report, but with each game's untested rules on one line."""
    notes = list(report.skipped)
    for name, game in report.games.items():
        notes += [f"{name}: {what}" for what in game.gaps()]
        if rules := report.missed_rules(game):
            notes.append(f"{name}: {', '.join(rules) if game.upheld else 'every rule'}")
    return notes
