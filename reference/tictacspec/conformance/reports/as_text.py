"""The report for a terminal or a log."""

import textwrap
from itertools import zip_longest

from tictacspec.conformance.reports import wording
from tictacspec.conformance.reports.wording import counted
from tictacspec.conformance.results import Failure, Report
from tictacspec.records.reading import inert

_WIDTH = 96


def report_text(report: Report) -> str:
    parts = [failure_text(report, failure) for failure in report.failures if not failure.known]
    known = [f"{it.game}: {it.rule}" for it in report.failures if it.known]
    passes = [f"{game}: {rule}" for game, rule in report.unexpected_passes]
    games = [
        f"{name}: {counted(game.cases, 'case')}, {counted(len(game.failures), 'failure')}"
        for name, game in report.games.items()
    ]
    for heading, notes in (
        ("Known failures", known),
        ("Unexpected passes, to remove from the known failures", passes),
        ("Readings detected", wording.readings(report)),
        ("Untested", wording.untested(report)),
        ("Games", games),
    ):
        if notes:
            parts.append("\n".join([f"{heading}:", *(_wrapped(note, "  ", 4) for note in notes)]))
    return "\n\n".join([*parts, wording.verdict(report)]) + "\n"


def failure_text(report: Report, failure: Failure) -> str:
    statement = [wording.title(failure), *wording.rule_text(failure).splitlines()]
    parts = [
        "\n".join(_wrapped(line) for line in statement),
        "\n".join(_wrapped(text, f"{label + ':':9}", 9) for label, text in wording.facts(failure)),
    ]
    if failure.kind == "mismatch":
        rows = wording.differences(failure)
        wrong = [f"  {key}: expected {right}, got {given}" for key, right, given in rows]
        wrong = wrong or ["  the boards differ at the places in [brackets]"]
        parts += ["\n".join([f"{wording.moment(failure)}:", *wrong]), _boards(failure)]
    if failure.detail:
        # The bar keeps an adapter's log from passing for a line of the report.
        first, *rest = failure.detail.split("\n")
        parts.append("\n".join([_wrapped(first), *(f"| {line}" for line in rest)]))
    parts.append(f"Rerun: {wording.rerun(report, failure)}")
    body = textwrap.indent(inert("\n\n".join(parts)), "  ")
    return f"FAIL {failure.game}: {failure.rule or failure.kind}\n{body}"


def _boards(failure: Failure) -> str:
    shape = failure.record.game.shape
    shown, marked = wording.boards(failure)
    if len(shown) > 1 and shown[0][1] == shown[1][1]:
        marked = [place for line in wording.lines(failure) for place in line]
        label = "Both boards" + (", with the line in [brackets]" if marked else "")
        shown = [(label, shown[0][1]), *shown[2:]]
    blocks = [
        [label, *shape.draw(board, marked if number < 2 else ()).split("\n")]
        for number, (label, board) in enumerate(shown)
    ]
    if shape.levels > 1:
        return "\n\n".join("\n".join(block) for block in blocks)
    rows = zip_longest(*blocks, fillvalue="")
    return "\n".join("".join(f"{cell:18}" for cell in row).rstrip() for row in rows)


def _wrapped(text: str, first: str = "", indent: int = 0) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=first,
        subsequent_indent=" " * indent,
        break_on_hyphens=False,
    )
