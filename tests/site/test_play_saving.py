"""The play page never loses a game."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.site.playing import moves, place, play, press, record, saved, score, status
from tests.tools import ROOT

RELEASES = ROOT / "tests/releases"
STORED = "JSON.stringify(Object.entries(localStorage).sort())"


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
    expect(saved(page)).to_contain_text([f"{game}: "])
    saved(page).click()
    assert moves(page) == played


@pytest.mark.firefox_sample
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


def test_a_game_opens_where_it_was_left_after_its_tab_is_closed(page, base_url):
    first = page.context.new_page()
    first.goto(f"{base_url}play.html?game=tictactactic")
    play(first, "a1 a2 b1 b2 c1 b2")
    press(first, "Undo", "Undo")
    link = first.url
    first.close()
    page.goto(f"{base_url}play.html?game=qubic")
    saved(page).click()
    expect(score(page)).to_have_text(["0", "0"])
    expect(status(page)).to_contain_text("At move 4 of 6.")
    reopened = page.context.new_page()
    reopened.goto(link)
    expect(status(reopened)).to_contain_text("At move 4 of 6.")
    expect(saved(reopened)).to_have_count(1)


def test_each_tab_finds_its_own_game_after_a_switch(page, visit, base_url):
    visit("game: tic-tac-turn\n1a1")
    other = page.context.new_page()
    other.goto(f"{base_url}play.html#record=game: tic-tac-turn%0A4d4")
    press(page, "tictactactic", "Tic Tac Turn")
    assert (moves(page), moves(other)) == ("1a1", "4d4")


def test_a_different_move_after_an_undo_is_another_game(page, visit):
    visit("game: tic-tac-turn\n1d1 1b2 2d1 1c2 3d1 1a2")
    play(page, "4d1")
    press(page, "Undo")
    page.reload()
    expect(status(page)).to_contain_text("At move 6 of 7.")
    play(page, "4a1")
    expect(status(page)).to_contain_text("The other version is in Your games.")
    expect(saved(page)).to_contain_text(["7 moves up to 4a1", "At move 6 of 7; Redo leads to 4d1"])
    saved(page).last.click()
    press(page, "Redo")
    assert moves(page) == "1d1 1b2 2d1 1c2 3d1 1a2 4d1"


def test_games_that_differ_have_rows_that_differ(page, visit):
    for text in [
        "game: qubic\n1a1 2b2",
        "game: qubic\n4d4 2b2",
        "game: tictactactic\na1\nb2",
        "game: tictactactic\nc3\nb2",
        "game: tictactactic\nhalfway: at-least\nc3\nb2",
        "game: tic-tac-toe",
    ]:
        visit(text)
    expect(saved(page)).to_have_count(5)
    expect(saved(page).first).to_contain_text("Exactly half way: Fair")
    pictures = page.locator(".play-picture").evaluate_all("all => all.map(one => one.innerHTML)")
    assert len(set(pictures)) == 4


def test_playing_a_saved_line_again_makes_no_copy_of_it(page, visit):
    visit("game: qubic\n1a1 1b1 1c1")
    press(page, "Undo", "Undo")
    play(page, "1b1")
    expect(status(page)).to_contain_text("At move 2 of 3.")
    play(page, "4d4")
    press(page, "Undo")
    play(page, "1c1")
    expect(saved(page)).to_contain_text(["up to 1c1", "leads to 4d4"])
    expect(saved(page)).to_have_count(2)


@pytest.mark.firefox_sample
def test_an_undo_in_one_tab_changes_nothing_in_another(page, visit):
    visit("game: qubic\n1a1 1b1 1c1 1d1 2a1")
    play(page, "2b1")
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "Undo", "Undo")
    page.reload()
    expect(saved(page)).to_contain_text(["At move 4 of 6"])  # a reload doesn't move the saved place
    play(page, "2c1")
    assert moves(page) == "1a1 1b1 1c1 1d1 2a1 2b1 2c1"
    other.reload()
    expect(status(other)).to_contain_text("At move 4 of 6.")
    expect(saved(other)).to_contain_text(["7 moves"])
    expect(saved(other)).to_have_count(1)


def test_a_half_entered_shot_outlasts_its_tab(page, visit, base_url):
    visit("game: tictactactic\nb2")
    play(page, "b2 c3")
    other = page.context.new_page()
    other.goto(f"{base_url}play.html")
    expect(other.locator(".play-prompt")).to_contain_text("It knocked b2 to c3")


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


def test_looking_at_many_links_pushes_out_no_game_that_was_played(page, visit):
    visit("game: tic-tac-toe\na1 a2 b1 b2")
    play(page, "c1")
    for count in range(1, 23):
        visit("game: tic-tac-turn\n" + "2cw " * count)
    expect(saved(page)).to_have_count(23)
    saved(page).last.click()
    assert moves(page) == "a1 a2 b1 b2 c1"


def test_a_removed_game_can_be_put_back(page, visit):
    visit("game: qubic\n1a1")
    press(page, "New game")
    expect(saved(page)).to_have_count(1)
    for buttons, left in [(["Remove", "Put back"], 1), (["Remove"], 0)]:
        press(page, *buttons)
        page.reload()
        expect(saved(page)).to_have_count(left)


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('off') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["switched off", "full"],
)
def test_without_storage_the_page_works_and_says_so(page, visit, fault):
    page.set_viewport_size({"width": 320, "height": 568})
    visit()
    page.evaluate(f"() => {{ {fault} }}")
    play(page, "1a1")
    expect(page.locator("#play-storage-error")).to_contain_text("can't keep this game")
    expect(page.locator("#play-storage-error")).to_be_in_viewport(ratio=1)
    press(page, "New game", "Go back to it")
    assert moves(page) == "1a1"


def test_a_damaged_saved_game_leaves_a_working_board(page, visit):
    visit("game: qubic\n1a1")
    page.evaluate("""() => {
        for (const [key, text] of Object.entries(localStorage))
            localStorage[key] = text.replace("1a1", "9z9");
        localStorage["tictacspec.game.cut"] = '{"version":1,';
        sessionStorage.clear();
    }""")
    visit()
    saved(page).click()
    expect(page.locator("#play-link-error")).to_contain_text("its saved record is damaged")
    play(page, "2b2")
    assert moves(page) == "2b2"


@pytest.mark.firefox_sample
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


def saved_by_releases(name):
    return [pytest.param(file, id=file.parent.name) for file in sorted(RELEASES.glob(f"*/{name}"))]


@pytest.mark.parametrize("file", saved_by_releases("links.txt"))
def test_a_release_s_links_open_whole(page, base_url, file):
    """Each link comes after a comment with what the page must then say."""
    lines = file.read_text("utf-8").splitlines()
    assert lines
    for comment, link in zip(lines[::2], lines[1::2], strict=True):
        page.goto(base_url + link)
        expect(status(page).locator("strong")).to_have_text(comment.removeprefix("# "))
        expect(page.locator("#play-link")).to_have_value(base_url + link)


def open_with_storage(page, visit, stored):
    visit()
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
    visit()


@pytest.mark.parametrize("file", saved_by_releases("browser-storage.json"))
def test_a_release_s_saved_games_open_whole(page, visit, file):
    stored = json.loads(file.read_text("utf-8"))
    open_with_storage(page, visit, stored)
    expect(page.locator(".play-prompt")).to_contain_text("It knocked b2 to c3")
    expect(saved(page)).to_have_count(len(stored))
    # Opening the oldest game makes it the latest, so this goes through them all.
    for entry in sorted(map(json.loads, stored.values()), key=lambda entry: entry["time"]):
        saved(page).last.press("Enter")
        written = re.findall(r"^[^:\n]+$", entry["record"], re.M)
        assert moves(page).split() == " ".join(written).split()[: entry["shown"]]
        while page.locator("#play-redo").is_enabled():
            press(page, "Redo")
        assert record(page) == entry["record"]
    expect(saved(page)).to_have_count(len(stored))


def test_it_works_from_files(page, site):
    page.goto(f"{site.as_uri()}/play.html?game=tic-tac-toe")
    play(page, "a1 a2 b1")
    page.reload()
    page.goto(f"{site.as_uri()}/play.html")
    expect(place(page, "b1")).to_have_accessible_name("b1, Black")
