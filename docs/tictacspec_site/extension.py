"""Finds the blocks and the rules in a page's Markdown."""

import re
from collections.abc import Callable

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from tictacspec.records import spec_text

from . import figures, indexes, listings
from .html import Parts, render
from .trace import traces

BLOCKS: dict[str, Callable[[str], Parts]] = {
    "example": figures.example,
    "example-of": figures.examples_by_id,
    "pictures": figures.pictures,
    "lines": figures.lines,
    "round-board": lambda _: figures.round_board(),
    "exchange": lambda body: [f"```{{.json .exchange}}\n{body}```"],
    "listing": listings.listing,
    "schemas": lambda _: indexes.schemas(),
    "vectors": lambda _: indexes.vectors(),
    "theorems": lambda _: indexes.theorems(),
    "matrix": lambda _: indexes.matrix(),
}

_FENCE = re.compile(r"^(`{3,})([^`\n]*)\n(.*?)^\1$", re.M | re.S)
_SECTION = re.compile(r"^(### [^\n]+ \{#([a-z.-]+)\})\n(.*?)(?=^#{2,3} |\Z)", re.M | re.S)
_ANSWER = re.compile(r"^<!-- also: (.*?)\s-->\n(.*?)(?=^#{2,3} |\Z)", re.M | re.S)
_CITED = re.compile(r"\.md#([a-z]+\.[a-z.-]+)\)")
_AFTER_SNIPPETS_BEFORE_FENCES = 27


class Expander(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        text = _SECTION.sub(self._trace_rule, "\n".join(lines))
        text = _ANSWER.sub(self._index_answer, text)
        return _FENCE.sub(self._fill_block, text).split("\n")

    def _index_answer(self, answer: re.Match[str]) -> str:
        wordings, body = answer.groups()
        return self._join([body, render("for_search", wordings, _CITED.findall(body)), ""])

    def _trace_rule(self, section: re.Match[str]) -> str:
        heading, rule_id, body = section.groups()
        if rule_id not in spec_text.rules():
            return section[0]
        trace = render("trace", traces()[rule_id], "../")
        return self._join([heading, render("permalink", rule_id), body, trace, ""])

    def _fill_block(self, fence: re.Match[str]) -> str:
        fill = BLOCKS.get(fence[2])
        return self._join(fill(fence[3])) if fill else fence[0]

    def _join(self, parts: Parts) -> str:
        """Finished HTML is stashed, so that Markdown leaves it alone."""
        stash = self.md.htmlStash.store
        return "\n\n".join(
            stash(str(part)) if hasattr(part, "__html__") else part for part in parts
        )


class SiteExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(Expander(md), "tictacspec", _AFTER_SNIPPETS_BEFORE_FENCES)


def makeExtension() -> Extension:
    return SiteExtension()
