"""The report for a terminal or a log. No line of it starts with an engine's text."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from string import ascii_uppercase

from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.report import (
    commands,
    failure_words,
    finding_words,
    list_words,
    wording,
)
from tictacspec.conformance.report.finding_words import Summary
from tictacspec.conformance.report.phrases import counted
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.games.places import Grid
from tictacspec.records.decode import inert, one_line

_WIDTH = 96
_MOST_DRAWN, _MOST_LISTED = 8, 80  # lines of one finding


def report_text(report: Report) -> str:
    parts = [findings_text(game) for game in report.games.values() if game.has_news]
    for heading, failures in list_words.groups(report):
        parts += [heading, *(failure_text(report, failure) for failure in failures)]
    for heading, notes in wording.sections(report):
        parts.append("\n".join([f"{heading}:", *(_wrapped(note, "  ", 4) for note in notes)]))
    if report.games:
        parts.append("\n".join(["Games:", *map(_game_text, report.games.values())]))
    return "\n\n".join([*filter(None, parts), wording.verdict(report)]) + "\n"


def _game_text(game: GameReport) -> str:
    cases = counted(sum(result.was_sent for result in game.run.results), "case")
    lines = [_wrapped(line, "    ", 6) for line in wording.rules_not_passed(game)]
    return "\n".join([f"  {game.run.name}: {cases}, {wording.rule_counts(game)}", *lines])


def findings_text(game: GameReport) -> str:
    grid = game.run.suite.game.grid
    parts = [_summary(grid, summary) for summary in finding_words.summaries(game)]
    parts += [_wrapped(note) for note in finding_words.account(game)]
    body = textwrap.indent("\n\n".join(parts), "  ")
    return body and f"FINDINGS {game.run.name}\n{body}"


def _summary(grid: Grid, summary: Summary) -> str:
    parts, lines = [_wrapped(summary.text)], summary.lines
    if 0 < len(lines) <= _MOST_DRAWN:
        letters: dict[str, str] = {}
        for letter, line in zip(ascii_uppercase, lines, strict=False):
            letters |= {place: "*" if place in letters else letter for place in line}
            parts.append(f"  {letter}: {' '.join(line)}")
        board = "".join(letters.get(place, ".") for place in grid.names)
        parts += ["", textwrap.indent(grid.draw(board), "  ")]
        if "*" in board:
            parts.append("  (* is on more than one)")
    elif lines:
        listed = [" ".join(line) for line in lines[:_MOST_LISTED]]
        parts += ["  " + "    ".join(listed[at : at + 4]) for at in range(0, len(listed), 4)]
        if len(lines) > _MOST_LISTED:
            parts.append(f"  and {len(lines) - _MOST_LISTED:,} more, which --json lists")
    if summary.levels:
        blocks = [[label, *rows.split("\n")] for label, rows in summary.levels]
        parts.append(textwrap.indent(_side_by_side(blocks), "  "))
    return "\n".join(parts)


def failure_text(report: Report, failure: Failure) -> str:
    statement = [failure_words.title(failure), *failure_words.rule_text(failure).splitlines()]
    facts = failure_words.facts(failure)
    parts = [
        "\n".join(line if line.startswith("|") else _wrapped(line) for line in statement),
        "\n".join(_wrapped(text, f"{label + ':':9}", 9) for label, text in facts),
    ]
    if failure.mismatch:
        wrong = [f"  {key}: {text}" for key, text in failure_words.differences(failure)]
        parts += ["\n".join([f"{failure_words.moment(failure)}:", *wrong]), _boards(failure)]
    parts += [quoted_log(failure.detail or ""), _wrapped(failure_words.doubt(failure))]
    parts.append(f"Rerun: {commands.rerun(report, failure)}")
    body = textwrap.indent(inert("\n\n".join(filter(None, parts))), "  ")
    word = "LISTED" if report.is_known(failure) else "FAIL"
    return f"{word} {failure.game}: {failure.name}\n{body}"


def quoted_log(text: str) -> str:
    """The bar keeps an adapter's log from passing for a line of the report."""
    return "\n| ".join(map(one_line, text.split("\n")))


def _boards(failure: Failure) -> str:
    grid = failure.record.game.grid
    shown, marked = failure_words.boards(failure)
    if len(shown) > 1 and shown[0][1] == shown[1][1]:
        marked = [place for line in failure_words.lines(failure) for place in line]
        label = "The board" if failure.judged else "The board (yours matches)"
        if marked:
            label += ", with the line in [brackets]"
        shown = [(label, shown[0][1]), *shown[2:]]
    blocks = [
        [label, *grid.draw(board, marked if number < 2 else ()).split("\n")]
        for number, (label, board) in enumerate(shown)
    ]
    if grid.levels > 1:
        return "\n\n".join("\n".join(block) for block in blocks)
    return _side_by_side(blocks)


def _side_by_side(blocks: Sequence[Sequence[str]]) -> str:
    rows = zip_longest(*blocks, fillvalue="")
    return "\n".join("".join(f"{cell:18}" for cell in row).rstrip() for row in rows)


def _wrapped(text: str, first: str = "", indent: int = 0) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=first,
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
