"""The pages on paper."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tictacspec.records import spec_text

GAMES = ["tic-tac-turn", "tictactactic"]

pytestmark = [
    pytest.mark.chromium,
    pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed"),
]


@pytest.fixture
def printed(page, base_url):
    """The text of each sheet of paper that a page takes."""

    def printed(name, paper):
        page.goto(f"{base_url}{name}.html")
        command = ["pdftotext", "-raw", "-", "-"]
        done = subprocess.run(
            command, input=page.pdf(format=paper), capture_output=True, check=True
        )
        return [" ".join(sheet.split()) for sheet in done.stdout.decode().split("\f")[:-1]]

    return printed


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_print_with_their_pictures_and_nothing_to_press(page, printed, game):
    sheets = printed(f"spec/{game}", "A4")
    assert len(sheets) <= 16
    text = " ".join(sheets)
    rules = [rule.id for rule in spec_text.rules().values() if rule.page == f"{game}.md"]
    assert [rule for rule in rules if rule not in text] == []
    assert not re.search("Open on the board|# expect|Vector families|Previous", text)

    # Every picture has its columns' letters, and then its rows' numbers.
    pictures = [len(re.findall("a b c (?:d )?1 2 3", sheet)) for sheet in sheets]
    captions = [len(re.findall(r"Move \d+ \(|The result\.|At the start\.", it)) for it in sheets]
    assert pictures == captions
    assert sum(pictures) == page.locator(".frame").count()


@pytest.mark.parametrize(
    "name", ["learn/tictactactic-sheet", pytest.param("play", marks=pytest.mark.soak)]
)
def test_dark_mode_prints_as_light_mode_does(page, base_url, name):
    def first_sheet(preferred, scheme):
        with page.context.browser.new_context(color_scheme=preferred) as context:
            tab = context.new_page()
            tab.goto(f"{base_url}{name}.html")
            expect(tab.locator("body")).to_have_attribute("data-md-color-scheme", scheme)
            pdf = tab.pdf(print_background=True)
        command = ["pdftoppm", "-r", "30", "-singlefile", "-"]
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout

    assert first_sheet("dark", "slate") == first_sheet("light", "default") != b""


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_for_the_box_is_one_page(printed, game):
    for paper in ("A4", "Letter"):
        (sheet,) = printed(f"learn/{game}-sheet", paper)
        assert sheet.endswith("agree on it before you start.")
        assert "Print" not in sheet
