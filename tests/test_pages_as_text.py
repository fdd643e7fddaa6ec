"""Every page that the README leads to reads well in a clone and on a code host."""

import re
from functools import cache
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from docs.tictacspec_site import pages, plain
from tests.tools import ROOT

CODE_HOST = MarkdownIt("commonmark").enable("table")
RULE_ID = re.compile(r" \{#([\w./-]+)\}$")
# What only the site understands, as it shows up in the text of a paragraph.
SITE_ONLY = re.compile(r'--8<--|^(:::|!!!|\?\?\?|=== "|:  |hide:)|\{[.:#] ?\w', re.M)
SITE_ONLY_TAG = re.compile(r"<(div|script|link|style|button|form)\b")


def tokens(text):
    for token in CODE_HOST.parse(text):
        yield token
        yield from token.children or ()


def links(text):
    for token in tokens(text):
        url = urlsplit(token.attrs.get("href") or token.attrs.get("src") or "none:")
        if not url.scheme:
            yield url


@cache
def anchors(path):
    text = path.read_text("utf-8")
    parsed = CODE_HOST.parse(text)
    headings = [parsed[at + 1] for at, token in enumerate(parsed) if token.type == "heading_open"]
    titles = ["".join(part.content for part in heading.children) for heading in headings]
    slugs = {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
    return {*slugs, *re.findall(r'<a id="(.+?)">', text)}


def faults(text, path):
    for token in tokens(text):
        if token.type == "text" and SITE_ONLY.search(RULE_ID.sub("", token.content)):
            yield f"only the site understands {token.content!r}"
        elif token.type == "fence" and token.content.strip()[:6] in ("", "--8<--"):
            yield f"the block ```{token.info} shows nothing"
        elif token.type.startswith("html") and SITE_ONLY_TAG.search(token.content):
            yield f"a code host drops {token.content[:40]!r}"
    for url in links(text):
        target = (path.parent / url.path).resolve() if url.path else path
        if not target.exists():
            yield f"{url.path} doesn't exist"
        elif target.suffix == ".md" and target.read_text("utf-8").startswith("--8<--"):
            yield f"{url.path} is only an include: link to the file in spec/"
        elif target.suffix == ".md" and url.fragment and url.fragment not in anchors(target):
            yield f"{url.geturl()} has no such anchor"


def reached():
    found = [ROOT / "README.md"]
    for page in found:
        targets = {(page.parent / url.path).resolve() for url in links(page.read_text("utf-8"))}
        found += sorted(it for it in targets - {*found} if it.suffix == ".md" and it.exists())
    return found


@pytest.mark.parametrize("page", reached(), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_needs_no_site(page):
    assert list(faults(page.read_text("utf-8"), page)) == []


@pytest.mark.parametrize(
    "text",
    [
        '--8<-- "spec/protocol.md"',
        '```yaml\n--8<-- "examples/conformance.yml"\n```',
        "::: tictacspec.new_game",
        "```theorems\n```",
        "[Play](docs/play.md){.md-button}",
        "Ruling\n:   A decision.",
        "---\nhide: [toc]\n---",
        '<div class="cards" markdown>',
        "[protocol](docs/spec/protocol.md)",
        "[protocol](spec/protocol.md#nowhere)",
        "![a board](docs/pictures/none.svg)",
    ],
)
def test_what_needs_the_site_is_noticed(text):
    assert len(list(faults(text, ROOT / "README.md"))) == 1


def test_what_is_generated_is_up_to_date():
    files = plain.files()
    stale = [it for it in files if not it.exists() or it.read_text("utf-8") != files[it]]
    assert [*stale, *({*plain.PICTURES.iterdir()} - {*files})] == [], "run `make pins`"


def test_no_two_pages_share_a_title():
    titled = [path for path in pages.sources() if not path.read_text("utf-8").startswith("--8<--")]
    assert [pages.source_of(path.read_text("utf-8")) for path in titled] == titled


def test_the_readme_pictures_each_game():
    shown = [url.path for url in links((ROOT / "README.md").read_text("utf-8"))]
    drawings = "".join((ROOT / it).read_text("utf-8") for it in shown if it.endswith(".svg"))
    assert "(blue circles)" in drawings
    assert "(black balls)" in drawings
