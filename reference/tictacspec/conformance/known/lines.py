"""The lines of a list of known failures, each to and from its words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from attrs import frozen

from tictacspec.conformance.changes.change import LINE_KINDS, Change, checked, kinds_of_change
from tictacspec.conformance.known.snapshot import DIGEST_LENGTH, Snapshot
from tictacspec.conformance.run.plan import read_rulings
from tictacspec.conformance.vectors.suites import SUITES
from tictacspec.games import game_named
from tictacspec.games.core import Value
from tictacspec.games.errors import InvalidOption, hint, quoted
from tictacspec.records.decode import BadInput

_PUNCTUATION = str.maketrans(',;":', "    ")
_NUMBERS = {"seed": "-?[0-9]{1,99}", "cases": "[0-9]{1,9}"}
_DIGEST = re.compile(f"[0-9a-f]{{{DIGEST_LENGTH}}}|crash|error|bad-reply")


class Key(NamedTuple):
    """A key says what a line is about. Lines are sorted by it, and no two may share one."""

    game: str  # empty in a line of the set-up
    kind: str  # `cases`, `reading` or `seed` in the set-up, and else `case` or `finding`
    name: str = ""  # which ruling, case or finding


@frozen
class Line:
    """A line has its text, in its one spelling, and the value that it gives to its key."""

    text: str
    key: Key
    value: Any = None


def plain_words(text: str) -> list[str]:
    """Split a line into words, whatever its case and however a spreadsheet has parted them."""
    return text.translate(_PUNCTUATION).lower().split()


def lines_of(snapshot: Snapshot) -> Iterator[Line]:
    yield _number_line("seed", snapshot.seed)
    yield _number_line("cases", snapshot.cases)
    for ruling, reading in snapshot.readings.items():
        yield _reading_line(ruling, reading)
    for game, change in snapshot.findings:
        yield _finding_line(game, change)
    for case, digest in snapshot.replies.items():
        game, _, name = case.partition("/")
        yield case_line(game, name, digest)


def snapshot_of(lines: Iterable[Line]) -> Snapshot:
    numbers, readings, findings, replies = {}, {}, set(), {}
    for line in lines:
        game, kind, name = line.key
        if kind == "reading":
            readings[name] = line.value
        elif kind == "case":
            replies[f"{game}/{name}"] = line.value
        elif kind == "finding":
            findings.add((game, line.value))
        else:
            numbers[kind] = line.value
    return Snapshot(**numbers, readings=readings, findings=frozenset(findings), replies=replies)


def _number_line(name: str, number: int) -> Line:
    return Line(f"{name}: {number}", Key("", name), number)


def _reading_line(ruling: str, reading: Value) -> Line:
    return Line(f"reading: {ruling}={reading}", Key("", "reading", ruling), reading)


def _finding_line(game: str, change: Change) -> Line:
    return Line(f"{game} {change}", Key(game, "finding", str(change.subject)), change)


def case_line(game: str, name: str, digest: str) -> Line:
    return Line(f"{game} case {name} {digest}", Key(game, "case", name), digest)


def read_line(text: str) -> Line:
    """Read a line that has no comment. Raises `BadInput` or `InvalidOption`."""
    first, *rest = plain_words(text)
    if first in _NUMBERS:
        if not re.fullmatch(_NUMBERS[first], " ".join(rest)):
            raise BadInput(f"{first} takes one whole number, as in {first}: 200")
        return _number_line(first, int(rest[0]))
    if first == "reading":
        [(ruling, reading)] = read_rulings([" ".join(rest)]).items()
        return _reading_line(ruling, reading)
    game = read_game(text)
    if rest[0] == "case":
        name, words = split_case(text)
        if not _DIGEST.fullmatch(" ".join(words)):
            raise BadInput("this case lacks its digest: delete the line, and write the list again")
        return case_line(game, name, words[0])
    judged = rest[0] == "judge" and len(rest) > 1
    kind, *words = rest[1:] if judged else rest
    kinds = list(LINE_KINDS) if judged else kinds_of_change(SUITES[game])
    if kind not in kinds:
        raise BadInput(f"{quoted(kind)} is no kind of exact finding; {hint(kind, kinds)}")
    return _finding_line(game, checked(SUITES[game], Change(kind, tuple(words), judged)))


def read_game(text: str) -> str:
    """Return the name of the game that a line starts with."""
    words = plain_words(text)
    if len(words) < 2:
        raise BadInput(f"{quoted(words[0])} is not a game and a failure; # starts a comment")
    try:
        return game_named(words[0]).name
    except InvalidOption as error:
        raise BadInput(f"{error}; # starts a comment") from None


def split_case(text: str) -> tuple[str, list[str]]:
    """Return a case's id, which keeps its capitals and commas, and the words that follow it."""
    found = re.search(r'case[\s,;":]+([^\s;"]+/[^\s;"]*[^\s;",])(.*)', text, re.IGNORECASE)
    if not found:
        raise BadInput("this line names no case: delete it, and write the list again")
    return found[1], plain_words(found[2])
