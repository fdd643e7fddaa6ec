"""The built site: its links and pictures as written, and its pages in a browser."""

import json
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from playwright.sync_api import expect

from tictacspec.records import spec_text
from tictacspec_proofs import THEOREMS

RECORD = "record="


class Tags(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


@cache
def tags(path):
    parser = Tags()
    parser.feed(path.read_text("utf-8"))
    return parser.found


@cache
def values(path, name):
    return [attributes[name] for _, attributes in tags(path) if name in attributes]


def pages(site):
    """All but the 404 page, whose links can't be relative."""
    found = sorted(path for path in site.rglob("*.html") if path.name != "404.html")
    assert site / "spec/tictactactic.html" in found
    return found


def spec_page(site, name):
    return site / "spec" / name.replace(".md", ".html")


def resolves(site, path, link):
    url = urlsplit(link)
    target = (path.parent / unquote(url.path)).resolve() if url.path else path
    if not (target.is_file() and target.is_relative_to(site)):
        return False
    anchor = unquote(url.fragment)
    return not anchor or anchor.startswith(RECORD) or anchor in values(target, "id")


def test_every_internal_link_and_anchor_resolves(site):
    broken = [
        (path.name, link)
        for path in pages(site)
        for link in {*values(path, "href"), *values(path, "src")}
        if not urlsplit(link).scheme and not resolves(site, path, link)
    ]
    assert broken == []


def test_no_page_repeats_an_id(site):
    for path in pages(site):
        ids = [name for name in values(path, "id") if not name.startswith("__")]  # the theme's
        assert sorted(ids) == sorted(set(ids)), path.name


def test_every_rule_example_and_theorem_has_its_anchor(site):
    for item in (*spec_text.rules().values(), *spec_text.examples().values()):
        assert item.id in values(spec_page(site, item.page), "id")
    assert set(THEOREMS) <= set(values(site / "theorems.html", "id"))


def test_every_example_links_to_the_board_with_its_record(site):
    for example in spec_text.examples().values():
        links = map(unquote, values(spec_page(site, example.page), "href"))
        assert f"../play.html#{RECORD}{example.text}" in links


def test_every_line_is_drawn(site):
    labels = values(site / "learn/lines.html", "aria-label")
    assert len({label for label in labels if "A line through" in label}) == 76 + 8


def test_the_extension_is_not_published(site):
    assert not (site / "tictacspec_site").exists()


def test_every_page_loads_clean_fits_a_phone_and_describes_its_pictures(page, site, base_url):
    page.set_viewport_size({"width": 360, "height": 740})
    too_wide, undescribed = [], []
    for path in pages(site):
        name = path.relative_to(site).as_posix()
        page.goto(base_url + name)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            too_wide.append(name)
        bare = "img:not([alt]), svg:not([aria-label], [aria-hidden=true], [aria-hidden=true] *)"
        if page.evaluate("bare => !!document.querySelector(`article :is(${bare})`)", bare):
            undescribed.append(name)
    assert (too_wide, undescribed) == ([], [])


def test_a_rule_leads_to_its_code_and_back(page, base_url):
    rule = f"{base_url}spec/tic-tac-turn.html#turn.rotate.base-fixed"
    page.goto(rule)
    code = page.locator(":target ~ .rule-code").first
    expect(code.locator("pre")).to_be_hidden()
    code.locator("summary").click()
    expect(code.locator("pre")).to_contain_text("return rotation.level == 1")
    trace = page.locator(":target ~ .trace").first
    trace.locator("summary").click()
    trace.get_by_role("link", name="rules.turns_the_base").click()
    expect(page.locator(":target")).to_contain_text("the base, which never turns")
    page.locator(":target a").click()
    expect(page).to_have_url(rule)


def test_the_pictures_follow_the_colour_scheme(page, base_url):
    def ink():
        level_number = page.locator(".frame text").first
        return level_number.evaluate("text => +getComputedStyle(text).fill.match(/\\d+/)[0]")

    page.goto(f"{base_url}learn/tic-tac-turn.html")
    assert ink() < 64
    page.locator("label[title='Switch to dark']").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert ink() > 192


def test_a_copy_button_copies_only_what_one_types(page, base_url, pasted):
    def copy(name, holding):
        page.goto(base_url + name)
        page.locator(".highlight", has_text=holding).first.get_by_title("Copy to clipboard").click()
        return pasted()

    assert (
        copy("engines/tutorial.html", "Wrote adapter.py") == "tictacspec init --game tic-tac-turn"
    )
    assert copy("spec/protocol.html", '"type":"dance"') == '{"type":"dance","id":8}'
    assert json.loads(copy("spec/protocol.html", '"first":2'))["moves"][0]["lands"] == "b2"
    assert "#" not in copy("engines/ci.html", "then commit the file")
    typed = copy("engines/api.html", "test_a_move_adds_a_peg")
    assert typed.startswith("from hypothesis import given\nfrom tictacspec import strategies\n@")
    assert "\n    for move in" in typed
    assert typed.endswith("\n\ntest_a_move_adds_a_peg()")
