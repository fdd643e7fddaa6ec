"""The known-failures file: a line for each broken rule that shouldn't turn a run red."""

from collections.abc import Collection
from pathlib import Path

from attrs import evolve

from tictacspec.conformance.results import Report
from tictacspec.games import game_named
from tictacspec.games.errors import InvalidOption, hint, quoted
from tictacspec.records import spec_text
from tictacspec.records.reading import BadInput, decode, read_bytes

Entry = tuple[str, str]  # a game and a rule
Lines = list[tuple[str, Entry | None]]

FORMAT = "format: 1"
_HEADER = ["# Known failures for tictacspec: a game and a rule id on each line.", FORMAT]
_PLAIN = str.maketrans('\t,;"', "    ")


def load(path: Path) -> Lines:
    """Each line as it was written, and its entry if it has one."""
    try:
        lines = decode(read_bytes(path)).rstrip("\n").split("\n")
        return [(line, _entry(line, number)) for number, line in enumerate(lines, 1)]
    except BadInput as error:
        raise error.within(path) from None


def _entry(line: str, number: int) -> Entry | None:
    words = line.partition("#")[0].translate(_PLAIN).replace(":", " ").lower().split()
    if not words or words == ["format", "1"]:
        return None
    if words[0] == "format":
        raise BadInput(f"this kit reads {FORMAT!r}, not {quoted(line.strip())}", number)
    if len(words) != 2:
        raise BadInput(
            f"{quoted(line.strip())} is not a game and a rule id; # starts a comment", number
        )
    try:
        game_named(words[0])
    except InvalidOption as error:
        raise BadInput(str(error), number) from None
    if words[1] not in spec_text.rules():
        raise BadInput(
            f"{quoted(words[1])} is no rule; {hint(words[1], spec_text.rules())}", number
        )
    return words[0], words[1]


def entries(lines: Lines) -> list[Entry]:
    return list(dict.fromkeys(entry for _, entry in lines if entry))


def apply(report: Report, known: Collection[Entry]) -> None:
    """Mark the failures that are known, and note the known ones that have gone."""
    for name, game in report.games.items():
        game.failures = [evolve(it, known=(name, it.rule) in known) for it in game.failures]
    report.unexpected_passes = [entry for entry in known if _passes(report, *entry)]


def _passes(report: Report, name: str, rule: str) -> bool:
    """Only if every case that could show the rule to be broken was run."""
    game, plan = report.games.get(name), report.plan
    if not game or not game.complete or report.partial or plan.record:
        return False
    if rule.startswith("protocol."):
        was_tried = not plan.only_rules and not plan.skip_rules
    else:
        was_tried = rule in game.rules and game.upheld[rule] > 0
    return was_tried and all(failure.rule != rule for failure in game.failures)


def updated(lines: Lines, report: Report) -> Lines:
    """Add this run's failures and drop its passes. Other lines stay as they are."""
    kept = [(text, entry) for text, entry in lines if not (entry and _passes(report, *entry))]
    if not any(text.strip() for text, _ in kept):
        kept = [(text, None) for text in _HEADER]
    found = [(failure.game, failure.rule) for failure in report.failures if failure.rule]
    return kept + [(" ".join(entry), entry) for entry in found if entry not in entries(kept)]


def to_text(lines: Lines) -> str:
    return "".join(f"{text}\n" for text, _ in lines)
