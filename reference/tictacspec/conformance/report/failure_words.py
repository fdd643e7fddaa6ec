"""The words that every kind of report uses for a failure."""

import json
from collections.abc import Iterator

from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.report.phrases import listed
from tictacspec.conformance.vectors.suite import OBSERVATION
from tictacspec.records import spec_text
from tictacspec.records.record import Record

_ERRORS = {
    "crash": "The adapter crashed",
    "timeout": "The adapter did not reply",
    "bad-reply": "The reply does not follow the protocol",
    "error": "The adapter replied with an error",
}
_MOST_MOVES = 12  # that a reader can take in without counting them


def title(failure: Failure) -> str:
    if not failure.mismatch or not failure.rule:
        return _ERRORS[failure.kind]
    rule = spec_text.rules()[failure.rule]
    return f"{rule.title} ({rule.standing})"


def rule_text(failure: Failure) -> str:
    if failure.rule == OBSERVATION:  # its statement is two tables of every key
        return "Every value that your adapter reports must be right, the optional ones too."
    return spec_text.rules()[failure.rule].text if failure.rule and failure.mismatch else ""


def doubt(failure: Failure) -> str:
    """Say which other rules the game leaves open, if any."""
    if not failure.other_rules:
        return ""
    others = listed(list(failure.other_rules), "or")
    return f"Breaking {others} could give the same reply, so these rules are blocked, not failed."


def facts(failure: Failure) -> list[tuple[str, str]]:
    records = failure.rerun or (failure.earlier, failure.record)
    record, found = records[-1], []
    assert record
    if record.options:
        found.append(("Options", _options(record)))
    if failure.earlier and (earlier := records[0]):
        under = f" (under {_options(earlier) or 'the defaults'})"
        found.append(
            ("Earlier", _moves(earlier) + ("" if earlier.options == record.options else under))
        )
    found.append(("Moves", _moves(record)))
    if not failure.mismatch and len(record.moves) > _MOST_MOVES:
        found.append(("Length", f"{len(record.moves):,} moves"))
    if failure.is_under_findings:
        found.append(("Rules", "as the list's exact findings change them"))
    if failure.judged:
        found.append(("Sent to", "judge, as the board after each move"))
    return found


def _options(record: Record) -> str:
    return " ".join(f"{name}={value}" for name, value in record.options.items())


def _moves(record: Record) -> str:
    separator = "; " if record.game.notation.one_a_line else " "
    return separator.join(map(str, record.moves)) or "(none)"


def moment(failure: Failure) -> str:
    moves = failure.record.moves
    return f"After move {len(moves)}, {moves[-1]}" if moves else "In the opening position"


def differences(failure: Failure) -> Iterator[tuple[str, str]]:
    """Yield each wrong key with what is wrong. JSON keeps an engine's text on one line."""
    keys = failure.mismatch.keys if failure.mismatch else ()
    for key in keys:
        right, given = failure.expected.get(key), failure.actual.get(key)
        if key == "to_move" and "status" in keys:
            continue  # once the game is over nobody is to move, so that follows from the status
        if key == "legal":
            yield key, _wrong_list(failure, failure.expected[key], failure.actual[key])
        elif key == _board_key(failure) and right is not None:
            yield key, "differs at " + " ".join(boards(failure)[1])
        elif key == "choice":
            yield key, f"expected a legal move, got {_shown(given)}"
        elif key == "key":
            yield key, f"got {_shown(given)}"
        else:
            yield key, f"expected {_shown(right)}, got {_shown(given)}"


def _wrong_list(failure: Failure, legal: list[str], given: list[str]) -> str:
    def named(moves: list[str]) -> str:
        known, more = failure.record.game.moves, len(moves) - _MOST_MOVES
        shown = [move if move in known else _shown(move[:40]) for move in moves[:_MOST_MOVES]]
        return " ".join(shown) + (f" and {more} more" if more > 0 else "")

    distinct = list(dict.fromkeys(given))
    parts = {
        "lists {}, which can't be played": [move for move in distinct if move not in legal],
        "leaves out {}": [move for move in legal if move not in given],
        "lists {} more than once": [move for move in distinct if given.count(move) > 1],
    }
    return "; ".join(text.format(named(moves)) for text, moves in parts.items() if moves)


def _shown(value: object) -> str:
    return "nothing" if value is None else json.dumps(value)


def _board_key(failure: Failure) -> str:
    keys = failure.mismatch.keys if failure.mismatch else ()
    is_last_board = "last_board" in keys and "board" not in keys
    return "last_board" if is_last_board and "last_board" in failure.expected else "board"


def boards(failure: Failure) -> tuple[list[tuple[str, str]], list[str]]:
    """Return the boards to show, each with its label, and the places where the first two differ."""
    key = _board_key(failure)
    expected, actual = failure.expected.get(key), failure.actual.get(key)
    shown, marked = [("Expected", expected), ("The engine's", actual)], []
    if expected and actual:
        places = zip(failure.record.game.grid.names, expected, actual, strict=True)
        marked = [place for place, right, given in places if right != given]
    *_, last = failure.record.steps()
    if expected and key == "board" and last.last_board and not failure.judged:
        shown.append(("The round ended on", last.last_board))
    return [(label, board) for label, board in shown if board], marked


def lines(failure: Failure) -> list[tuple[str, ...]]:
    """Return the lines on the expected board."""
    grid, board = failure.record.game.grid, failure.expected.get("board")
    pieces = (grid.pieces(board, player) for player in (1, 2, 3, 4) if board)
    return [line.names for own in pieces for line in grid.completed_lines(own)]
