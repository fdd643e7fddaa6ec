"""Finds the blocks and the rules in a page's Markdown."""

import re
from collections.abc import Callable

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from tictacspec.games.errors import one_of
from tictacspec.records import spec_text

from . import figures, install, listings, pages
from .blocks import BLOCK, ON_THE_SITE
from .homes import homes
from .html import Parts, render
from .trace import traces

FENCED: dict[str, Callable[[str], Parts] | None] = {
    "example": figures.example,
    "exchange": lambda body: [f"```{{.json .exchange}}\n{body}```"],
}
_FENCE = re.compile(r"^(`{3,})([^`\n]*)\n(.*?)^\1$", re.M | re.S)
_SECTION = re.compile(r"^(### [^\n]+ \{#([a-z.-]+)\})\n(.*?)(?=^#{2,3} |\Z)", re.M | re.S)
_ANSWER = re.compile(r"^<!-- also: (.*?)\s-->\n(.*?)(?=^#{2,3} |\Z)", re.M | re.S)
_CITED = re.compile(r"\.md#([a-z]+\.[a-z.-]+)\)")
_CITATIONS = re.compile(r"^(?:(?:Printed rule|Ruling|Convention): \[.*\n)+", re.M)
_BUTTONS = re.compile(r"^<!-- buttons -->\n((?:\[.*\n)+)", re.M)
_AFTER_SNIPPETS_BEFORE_FENCES = 27


class Expander(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        text = pages.ANCHOR.sub("", "\n".join(lines))
        if source := pages.source_of(text):
            text = pages.with_site_links(text, source)
        text = text.replace(install.WHEEL_PLACEHOLDER, install.WHEEL)
        text = _CITATIONS.sub(r"\g<0>{.fine-print}\n", text)
        text = _BUTTONS.sub(self._buttons, text)
        text = _SECTION.sub(self._trace_rule, text)
        text = _ANSWER.sub(self._index_answer, text)
        text = _FENCE.sub(self._fill_fence, text)
        return BLOCK.sub(self._fill_block, text).split("\n")

    def _buttons(self, links: re.Match[str]) -> str:
        first, *rest = (link.removesuffix(" ·") for link in links[1].splitlines())
        others = "".join(f"{link}{{.md-button}}\n" for link in rest)
        return f"{first}{{.md-button .md-button--primary}}\n{others}"

    def _index_answer(self, answer: re.Match[str]) -> str:
        wordings, body = answer.groups()
        return self._join([body, render("for_search", wordings, _CITED.findall(body)), ""])

    def _trace_rule(self, section: re.Match[str]) -> str:
        heading, rule_id, body = section.groups()
        if rule_id not in spec_text.rules():
            return section[0]
        code = [listings.code_of(homes()[rule_id])] if rule_id in homes() else []
        trace = render("trace", traces()[rule_id], "../")
        return self._join([heading, render("permalink", rule_id), body, *code, trace, ""])

    def _fill_fence(self, fence: re.Match[str]) -> str:
        fill = FENCED.get(fence[2])
        return self._join(fill(fence[3])) if fill else fence[0]

    def _fill_block(self, block: re.Match[str]) -> str:
        if block["name"] not in ON_THE_SITE:
            raise ValueError(one_of("block", block["name"], ON_THE_SITE))
        fill = ON_THE_SITE[block["name"]]
        return self._join(fill(block["given"].strip())) if fill else block["plain"]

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
