"""The play page never loses a game."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.site.playing import moves, place, play, press, record, status, unfold
from tests.tools import ROOT

RELEASES = ROOT / "tests/releases"
STORED = "JSON.stringify(Object.entries(localStorage).sort())"


def saved(page):
    return page.locator(".play-resume")


@pytest.mark.parametrize(
    ("game", "played", "button"),
    [
        ("Tic Tac Turn", "1a1 2cw", "New game"),
        ("Tic Tac Turn", "1a1 2cw", "3"),
        ("tictactactic", "a1 b2", "White"),
        ("Qubic", "1a1 1b1", "Tic-tac-toe"),
    ],
)
def test_a_game_outlasts_one_press_and_a_reload(page, visit, game, played, button):
    visit()
    press(page, game)
    play(page, played)
    press(page, button)
    page.reload()
    assert moves(page) == ""
    unfold(page, "Your games")
    expect(saved(page)).to_contain_text([f"{game}: "])
    saved(page).click()
    assert moves(page) == played


def test_the_play_tab_reload_and_back_all_find_a_half_entered_shot(page, visit):
    visit("game: tictactactic\na1\nb2")
    play(page, "a1 c3 b2")
    press(page, "Short")
    page.locator(".md-tabs").get_by_role("link", name="Learn").click()
    page.locator(".md-tabs").get_by_role("link", name="Play").click()
    expect(page.locator(".play-prompt")).to_contain_text("Where did the ball from b2 go?")
    page.reload()
    press(page, "Knocked out", "Missed")
    assert moves(page) == "a1 b2 miss travel=90 a1>c3 b2>out"
    page.go_back()
    page.go_back()
    expect(status(page)).to_contain_text("Black missed")
    expect(saved(page)).to_have_count(1)


def test_undone_moves_outlast_a_reload_and_playing_on_from_far_back(page, visit):
    visit("game: qubic\n1a1 1b1 1c1 1d1 2a1")
    press(page, "Undo", "Undo", "Undo", "Undo")
    page.reload()
    press(page, "Redo")
    play(page, "4d4")
    unfold(page, "Your games")
    saved(page).last.click()
    press(page, "Redo", "Redo", "Redo")
    assert moves(page) == "1a1 1b1 1c1 1d1 2a1"


def test_two_tabs_on_one_game_keep_both_lines(page, visit):
    visit("game: qubic\n1a1")
    other = page.context.new_page()
    other.goto(page.url)
    play(other, "2b2")
    expect(saved(page)).to_contain_text(["2 moves"])
    play(page, "3c3")
    expect(saved(page)).to_have_count(2)
    for tab, played in [(page, "1a1 3c3"), (other, "1a1 2b2")]:
        tab.reload()
        assert moves(tab) == played
    expect(saved(page)).to_have_count(2)


def test_looking_at_many_links_pushes_out_no_game_in_progress(page, visit):
    visit()
    play(page, "1a1")
    for count in range(1, 23):
        visit("game: tic-tac-turn\n" + "2cw " * count)
    expect(saved(page)).to_have_count(21)
    unfold(page, "Your games")
    saved(page).last.click()
    assert moves(page) == "1a1"


def test_a_removed_game_can_be_put_back(page, visit):
    visit("game: qubic\n1a1")
    press(page, "New game")
    unfold(page, "Your games")
    for buttons, left in [(["Remove", "Put back"], 1), (["Remove"], 0)]:
        press(page, *buttons)
        page.reload()
        expect(saved(page)).to_have_count(left)
        unfold(page, "Your games")


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('off') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["switched off", "full"],
)
def test_without_storage_the_page_works_and_says_so(page, visit, fault):
    visit()
    page.evaluate(f"() => {{ {fault} }}")
    play(page, "1a1")
    expect(page.locator("#play-storage-error")).to_contain_text("can't keep this game")
    press(page, "New game", "Go back to it")
    assert moves(page) == "1a1"


def test_a_damaged_saved_game_leaves_a_working_board(page, visit):
    visit("game: qubic\n1a1")
    page.evaluate("""() => {
        for (const [key, text] of Object.entries(localStorage))
            localStorage[key] = text.replace("1a1", "9z9");
        localStorage["tictacspec.game.cut"] = '{"version":1,';
    }""")
    visit()
    unfold(page, "Your games")
    saved(page).click()
    expect(page.locator("#play-link-error")).to_contain_text("its saved record is damaged")
    play(page, "2b2")
    assert moves(page) == "2b2"


def test_a_link_opens_with_stray_marks_at_its_end(page, base_url):
    for text in [
        "game: qubic\n1a1 2b2\n",
        "game: qubic\n1a1 2b2",
        "game: tic-tac-toe\nboard: 1........",
    ]:
        for stray in [".", ")", ").", ",", ">", "%22", "!", "..."]:
            page.goto(f"{base_url}play.html#record={quote(text)}{stray}")
            expect(page).to_have_url(f"{base_url}play.html#record={quote(text.strip())}%0A")
    page.goto(f"{base_url}play.html?game=tictactactic).")
    assert record(page) == "game: tictactactic\n"


def test_a_bad_link_says_why_and_overwrites_nothing(page, visit, base_url):
    visit("game: qubic\n1a1")
    before = page.evaluate(STORED)
    for ending, cause in [
        ("?game=chess", "it names no game"),
        ("#record=game%3A%20qubic%0A1a1%E2%8", "%-encoding is broken"),
        ("#record=game%3A%20qubic%0A1a1%202cw.", "line 2: .*2cw"),
        ("#record=", "no line names the game|empty"),
        ("#moves=1a1", 'has "#record=" and then the record'),
    ]:
        page.goto(f"{base_url}play.html{ending}")
        expect(page.locator("#play-link-error")).to_contain_text(re.compile(cause))
        assert (page.url.endswith(ending), moves(page), page.evaluate(STORED)) == (
            True,
            "1a1",
            before,
        )
    play(page, "1b1")
    expect(page.locator("#play-link-error")).to_be_empty()
    expect(saved(page)).to_have_count(1)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_release_s_links_open_whole(page, base_url, release):
    """Each link comes after a comment with what the page must then say."""
    lines = (RELEASES / release / "links.txt").read_text("utf-8").splitlines()
    assert lines
    for comment, link in zip(lines[::2], lines[1::2], strict=True):
        page.goto(base_url + link)
        expect(status(page).locator("strong")).to_have_text(comment.removeprefix("# "))
        expect(page.locator("#play-link")).to_have_value(base_url + link)


def test_a_release_s_saved_games_open_whole(page, visit):
    stored = json.loads((RELEASES / "1.1.0/browser-storage.json").read_text("utf-8"))
    visit()
    page.evaluate("stored => { localStorage.clear(); Object.assign(localStorage, stored) }", stored)
    visit()
    expect(page.locator(".play-prompt")).to_contain_text("It knocked b2 to c3")
    press(page, "Tic Tac Turn", "Redo")
    assert record(page) == "game: tic-tac-turn\nplayers: 3\n1a1 2b2 2cw\n"


def test_it_works_from_files(page, site):
    page.goto(f"{site.as_uri()}/play.html?game=tic-tac-toe")
    play(page, "a1 a2 b1")
    page.reload()
    page.goto(f"{site.as_uri()}/play.html")
    expect(place(page, "b1")).to_have_accessible_name("b1, Black")
