"""The words that every kind of report uses for a failure."""

import json

from tictacspec.conformance import defaults
from tictacspec.conformance.diagnose.failures import Failure
from tictacspec.conformance.engine.command_line import join_command
from tictacspec.conformance.report.report import Report
from tictacspec.conformance.rerun import to_word
from tictacspec.conformance.run.plan import STANDS_ALONE
from tictacspec.records import spec_text
from tictacspec.records.record import Json, Record

_ERRORS = {
    "crash": "The adapter crashed",
    "timeout": "The adapter did not reply",
    "bad-reply": "The reply does not follow the protocol",
    "error": "The adapter replied with an error",
}
_MOST_MOVES = 12  # to name from a wrong list


def title(failure: Failure) -> str:
    if not failure.difference or not failure.rule:
        return _ERRORS[failure.kind]
    rule = spec_text.rules()[failure.rule]
    return f"{rule.title} ({rule.standing})"


def rule_text(failure: Failure) -> str:
    return spec_text.rules()[failure.rule].text if failure.rule and failure.difference else ""


def facts(failure: Failure) -> list[tuple[str, str]]:
    record, earlier = failure.record, failure.earlier
    found = [("Options", _options(record))] * bool(record.options)
    if earlier:
        under = f" (under {_options(earlier)})" * (earlier.options != record.options)
        found.append(("Earlier", _moves(earlier) + under))
    found.append(("Moves", _moves(record)))
    return found + [("Sent to", "judge, as the board after each move")] * failure.judged


def _options(record: Record) -> str:
    return " ".join(f"{name}={value}" for name, value in record.options.items())


def _moves(record: Record) -> str:
    return ("; " if record.game.notation.one_a_line else " ").join(
        map(str, record.moves)
    ) or "(none)"


def moment(failure: Failure) -> str:
    moves = failure.record.moves
    return f"After move {len(moves)}, {moves[-1]}" if moves else "In the opening position"


def differences(failure: Failure) -> list[tuple[str, str]]:
    """Each wrong key, and what is wrong with it. JSON keeps an engine's text on one line."""
    if not (wrong := failure.difference):
        return []
    expected, actual, rows = wrong.expected, wrong.actual, []
    for key in wrong.keys:
        right, given = expected.get(key), actual.get(key)
        if key == "legal":
            text = _wrong_list(failure, expected[key], actual[key])
        elif key == _board_key(failure) and right is not None:
            text = "differs at " + " ".join(boards(failure)[1])
        elif key == "choice" or (key == "key" and right is None):
            what = "a legal move" if key == "choice" else "a key of its own"
            text = f"expected {what}, got {_shown(given)}"
        else:
            text = f"expected {_shown(right)}, got {_shown(given)}"
        # Once the game is over, nobody is to move: that follows from the status.
        if key != "to_move" or "status" not in wrong.keys:
            rows.append((key, text))
    return rows


def _wrong_list(failure: Failure, legal: list[str], listed: list[str]) -> str:
    def named(moves: list[str]) -> str:
        known, more = failure.record.game.moves, len(moves) - _MOST_MOVES
        shown = [move if move in known else _shown(move[:40]) for move in moves[:_MOST_MOVES]]
        return " ".join(shown) + f" and {more} more" * (more > 0)

    parts = {
        "lists {}, which can't be played": [it for it in dict.fromkeys(listed) if it not in legal],
        "leaves out {}": [move for move in legal if move not in listed],
        "lists {} more than once": [it for it in dict.fromkeys(listed) if listed.count(it) > 1],
    }
    return "; ".join(text.format(named(moves)) for text, moves in parts.items() if moves)


def _shown(value: object) -> str:
    return "nothing" if value is None else json.dumps(value)


def _board_key(failure: Failure) -> str:
    keys = failure.difference.keys if failure.difference else ()
    is_last = "last_board" in keys and "board" not in keys
    return "last_board" if is_last and "last_board" in _sides(failure)[0] else "board"


def _sides(failure: Failure) -> tuple[Json, Json]:
    wrong = failure.difference
    return (wrong.expected, wrong.actual) if wrong else ({}, {})


def boards(failure: Failure) -> tuple[list[tuple[str, str]], list[str]]:
    """The boards to show, each with its label, and the places where the first two differ."""
    key = _board_key(failure)
    expected, actual = (side.get(key) for side in _sides(failure))
    shown, marked = [("Expected", expected), ("The engine's", actual)], []
    if expected and actual:
        places = zip(failure.record.game.grid.names, expected, actual, strict=True)
        marked = [place for place, right, given in places if right != given]
    *_, last = failure.record.steps()
    if expected and key == "board" and last.last_board and not failure.judged:
        shown.append(("The round ended on", last.last_board))
    return [(label, board) for label, board in shown if board], marked


def lines(failure: Failure) -> list[tuple[str, ...]]:
    """The lines on the expected board."""
    grid, board = failure.record.game.grid, _sides(failure)[0].get("board")
    owned = (grid.pieces(board, player) for player in (1, 2, 3, 4) if board)
    return [line.names for own in owned for line in grid.completed_lines(own)]


def rerun(report: Report, failure: Failure) -> str:
    launch, plan = report.launch, report.plan
    if failure.rule == STANDS_ALONE and not failure.earlier and not plan.records:
        flags = [f"--game={failure.game}", f"--seed={plan.seed}", f"--cases={plan.cases}"]
        flags += [f"--ruling={name}={value}" for name, value in plan.rulings.items()]
        flags += ["--strict"] * plan.strict + [f"--jobs={launch.jobs}"] * (launch.jobs > 1)
    else:
        records = filter(None, (failure.earlier, failure.record))
        flags = [f"--moves={to_word(record)}" for record in records]
        flags += [f"--rule={failure.rule}"] * bool(failure.rule)
    flags += [f"--timeout={launch.timeout:g}"] * (launch.timeout != defaults.TIMEOUT)
    if launch.startup_timeout != defaults.STARTUP_TIMEOUT:
        flags.append(f"--startup-timeout={launch.startup_timeout:g}")
    command = launch.command if callable(launch.target) else launch.target
    return join_command(["tictacspec", "conform", *flags, "--", *command])
