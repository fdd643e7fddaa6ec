"""The generated lists: schemas and the matrix."""

from collections.abc import Iterable
from itertools import groupby

from tictacspec.records import spec_text

from . import files
from .html import Parts, render
from .sources import ROOT
from .trace import traces


def schemas() -> Parts:
    for file in sorted((spec_text.SPEC / "schemas").iterdir(), key=lambda file: file.name):
        yield f"## `{file.name}` {{#{file.name}}}"
        yield files.link(ROOT / "spec/schemas" / file.name, "Get this file")
        yield f"```{{.json data-search-exclude=true}}\n{file.read_text('utf-8').strip()}\n```"


def matrix() -> Parts:
    by_page = {
        page: list(group)
        for page, group in groupby(traces().values(), lambda trace: trace.rule.page)
    }
    # The spec's own table of contents gives the order.
    contents = (spec_text.SPEC / "README.md").read_text("utf-8")
    for page in sorted(by_page, key=lambda page: contents.index(f"]({page})")):
        title = (spec_text.SPEC / page).read_text("utf-8").partition("\n")[0]
        yield f"#{title}"
        yield render("matrix", by_page[page])


def sentence(name: str) -> str:
    return name.replace("-", " ").capitalize()


def rule_links(ids: Iterable[str], folder: str) -> str:
    rules = spec_text.rules()
    return ", ".join(f"[{name}]({folder}{rules[name].page}#{name})" for name in ids)
