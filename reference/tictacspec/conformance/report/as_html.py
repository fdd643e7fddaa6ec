"""The report as one page that needs nothing else."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tictacspec import __version__
from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.report import (
    commands,
    failure_words,
    finding_words,
    list_words,
    wording,
)
from tictacspec.conformance.report.finding_words import Summary
from tictacspec.conformance.report.report import Report
from tictacspec.diagrams import board_svg
from tictacspec.games.core import Game
from tictacspec.records import spec_text
from tictacspec.records.decode import inert

_MOST_DRAWN = 12  # lines of one finding


def _failure_pictures(failure: Failure) -> list[tuple[str, Markup]]:
    shown, marked = failure_words.boards(failure)
    game, pictures = failure.record.game, []
    for number, (label, board) in enumerate(shown):
        lines = failure_words.lines(failure) if number == 0 else ()
        svg = board_svg(game, board, marked=marked if number < 2 else (), lines=lines, label=label)
        pictures.append((label, Markup(svg)))
    return pictures


def _line_pictures(game: Game, summary: Summary) -> list[tuple[str, Markup]]:
    pictures = []
    for line in summary.lines[:_MOST_DRAWN]:
        board = "".join("1" if place in line else "." for place in game.grid.names)
        svg = board_svg(game, board, lines=[line] * summary.are_straight)
        pictures.append((" ".join(line), Markup(svg)))
    return pictures


def _breakable(text: str) -> Markup:
    """Let a narrow screen break the id of a rule after a dot, and not in the middle of a word."""
    return Markup(".<wbr>").join(text.split("."))


def _prose(text: str) -> Markup:
    """Show what stands between backticks as code."""
    parts = re.split("`([^`]+)`", text)
    return Markup().join(
        Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts)
    )


def render(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("tictacspec.conformance.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = _prose
    page = environment.get_template("report.html.jinja").render(
        report=report,
        wording=wording,
        commands=commands,
        list_words=list_words,
        failure_words=failure_words,
        finding_words=finding_words,
        failure_pictures=_failure_pictures,
        line_pictures=_line_pictures,
        breakable=_breakable,
        rules=spec_text.rules(),
        kit=__version__,
        spec=spec_text.version(),
    )
    return inert(page) + "\n"
