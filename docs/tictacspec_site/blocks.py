"""How a block is written in a page, and what the site makes of it."""

import re
from collections.abc import Callable

from . import figures, indexes, install, listings, theorems, vectors
from .html import Parts, render, render_file
from .trace import traces

BLOCK = re.compile(
    r"^(?P<opening><!-- site: (?P<name>[a-z-]+)(?P<given>.*?)-->)"
    r"(?:(?P<plain>(?:(?!<!-- site: ).)*?)<!-- /site -->)?",
    re.M | re.S,
)


def _play_page(_: str) -> Parts:
    rules = {name: {"title": it.rule.title, "href": it.href} for name, it in traces().items()}
    yield render_file("play.jinja", rules=rules)


# None stands for the text that a code host shows.
ON_THE_SITE: dict[str, Callable[[str], Parts] | None] = {
    "api": None,
    "example-of": figures.examples_by_id,
    "file": None,
    "lines": lambda rule_id: [render("frames", figures.line_frames(rule_id), "small")],
    "listing": listings.listing,
    "matrix": lambda _: indexes.matrix(),
    "pictures": lambda records: [render("frames", figures.picture_frames(records))],
    "play": _play_page,
    "repository": lambda _: install.from_the_repository(),
    "round-board": lambda _: [render("frames", [figures.round_board_frame()], "large")],
    "schemas": lambda _: indexes.schemas(),
    "sheet": lambda _: [render("sheet")],
    "theorems": theorems.on_the_site,
    "vectors": lambda _: vectors.listed(),
}
