"""The report as one page that needs nothing else."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tictacspec import __version__
from tictacspec.conformance.reports import checks, wording
from tictacspec.conformance.results import Failure, Report
from tictacspec.diagrams import board_svg
from tictacspec.records import spec_text
from tictacspec.records.reading import inert


def _pictures(failure: Failure) -> list[tuple[str, Markup]]:
    shown, marked = wording.boards(failure)
    game, pictures = failure.record.game, []
    for number, (label, board) in enumerate(shown):
        lines = wording.lines(failure) if number == 0 else ()
        svg = board_svg(game, board, marked=marked if number < 2 else (), lines=lines, label=label)
        pictures.append((label, Markup(svg)))
    return pictures


def render(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("tictacspec.conformance.reports", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html.jinja").render(
        report=report,
        wording=wording,
        checks=checks,
        pictures=_pictures,
        rules=spec_text.rules(),
        kit=__version__,
        spec=spec_text.version(),
    )
    return inert(page) + "\n"
