"""The pages on paper."""

import re
import shutil
import subprocess

import pytest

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


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_for_the_box_is_one_page(printed, game):
    for paper in ("A4", "Letter"):
        (sheet,) = printed(f"learn/{game}-sheet", paper)
        assert sheet.endswith("agree on it before you start.")
        assert "Print" not in sheet
