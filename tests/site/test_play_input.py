"""The play page under a mouse, a finger and a keyboard, and on a small screen."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.site.playing import moves, place, press, status

FOUR_PLAYERS = "game: tic-tac-turn\nplayers: 4\n1a1 2cw"
SECOND_ROUND = "game: tictactactic\na1\na2\nb1\nb2\nc1\nb2\nc3 travel=90 b2>a1"
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.chromium  # Playwright's double click comes to Firefox as two single ones
def test_a_double_click_is_one_press(page, visit):
    visit()
    page.get_by_label("Turn level 2 clockwise").dblclick()
    place(page, "1a1").dblclick()
    assert moves(page) == "2cw 1a1"
    expect(status(page)).not_to_contain_text("refused")
    visit("game: tictactactic\na1\na2\nb1\nb2")
    place(page, "c1").dblclick()
    page.get_by_role("button", name="Missed").dblclick()
    assert moves(page) == "a1 a2 b1 b2 c1 miss"


@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_every_quick_press_of_undo_and_redo_counts(page, visit, pointer):
    six_presses = """(button, pointerType) => {
        for (let detail = 1; detail <= 6; detail++) {
            button.dispatchEvent(new PointerEvent("pointerdown", { pointerType }));
            button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail }));
        }
    }"""
    visit("game: qubic\n1a1 1b1 1c1 1d1 2a1 2b1 2c1")
    page.locator("#play-undo").evaluate(six_presses, pointer)
    assert moves(page) == "1a1"
    page.locator("#play-redo").evaluate(six_presses, pointer)
    assert moves(page) == "1a1 1b1 1c1 1d1 2a1 2b1 2c1"


@pytest.mark.firefox_sample
def test_a_double_tap_is_one_press_and_two_taps_are_two(page, visit):
    """The taps come as an iPhone sends them, uncounted, and at stated times."""
    tap = """(button, times) => {
        for (const time of times) {
            const click = new MouseEvent("click", { bubbles: true, detail: 1 });
            Object.defineProperty(click, "timeStamp", { value: time });
            button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
            button.dispatchEvent(click);
        }
    }"""
    visit("game: tictactactic")
    page.get_by_role("button", name="Missed").evaluate(tap, [0, 200, 1000])
    assert moves(page) == "miss miss"


def test_a_click_while_a_level_swings_lands_in_the_hole_at_rest(page, visit):
    visit("game: tic-tac-turn\n2a1")
    page.evaluate("""() => addEventListener("click", () => {
        for (const swing of document.getAnimations()) swing.pause(), (swing.currentTime = 60);
    }, { once: true })""")
    turn = page.get_by_label("Turn level 2 clockwise")
    turn.hover()
    at_rest = centre(place(page, "2d4"))
    page.mouse.click(*centre(turn))
    expect(page.locator(".play-swing")).to_be_visible()
    page.mouse.click(*at_rest)
    assert moves(page) == "2a1 2cw 2d4"
    expect(page.locator(".play-swing")).to_have_count(0)


@pytest.mark.parametrize("width", [1280, 400])
def test_the_board_is_a_few_tab_stops_away(page, visit, width):
    def tabs_to_the_board():
        count = 0
        while count < 60 and not page.evaluate("document.activeElement.matches('.play-place')"):
            page.keyboard.press("Tab")
            count += 1
        return count

    page.set_viewport_size({"width": width, "height": 800})
    visit()
    assert tabs_to_the_board() <= 2
    page.locator(".md-skip").focus()
    assert tabs_to_the_board() <= (16 if width > 1200 else 10)
    page.locator(".md-skip").press("Enter")
    expect(status(page)).to_be_focused()


def test_keyboard_play_keeps_the_focus_and_stays_on_the_page(page, visit):
    visit()
    for key in ["Tab", "Tab", "ArrowDown", *["ArrowRight"] * 5, *"np,.sf", "Enter"]:
        page.keyboard.press(key)
    expect(place(page, "2b2")).to_be_focused()
    expect(place(page, "2b2")).to_have_accessible_name("2b2, Player 1")
    for key in ["ArrowUp", "ArrowUp", "ArrowLeft", "Space", "Tab"]:
        page.keyboard.press(key)
    for _ in range(3):
        page.keyboard.down("Enter")  # held down
    expect(page.get_by_label("Turn level 2 anticlockwise")).to_be_focused()
    assert moves(page) == "2b2 2a1 2ccw"


def test_a_phone_shows_all_that_a_move_needs_without_scrolling(page, visit):
    needed = page.locator(
        "#play-players, #play-status, #play-undo, .play-place, .play-turn,"
        " .play-entry > :is(.play-actions, .play-segments) button"
    )
    for text, count in [(FOUR_PLAYERS, 3 + 64 + 6), (SECOND_ROUND, 3 + 9 + 5)]:
        visit(text)
        for width, height in [(320, 568), (360, 640), (375, 553), (412, 780), (667, 330)]:
            page.set_viewport_size({"width": width, "height": height})
            boxes = needed.evaluate_all(BOXES)
            assert len(boxes) == count
            assert min(box["top"] for box in boxes) >= 48  # the site's header
            assert max(box["bottom"] for box in boxes) <= height, (text, width)
            assert min(min(box["width"], box["height"]) for box in boxes) >= 34, (text, width)


def test_nothing_overflows_at_320_pixels(page, visit, base_url):
    overflowing = """() => [...document.querySelectorAll("#play-app :not(svg *)")]
        .filter((it) => it.getBoundingClientRect().right > 320.5
            || (it.matches("button, li, .play-level-bar") && it.scrollWidth > it.clientWidth + 1))
        .map((it) => it.outerHTML.slice(0, 80))"""
    broken_words = r"""() => [...document.querySelectorAll("#play-app button")]
        .filter((button) => /^\w+$/.test(button.innerHTML))
        .filter((button) => {
            const word = document.createRange();
            word.selectNodeContents(button);
            return new Set([...word.getClientRects()].map((line) => line.top)).size > 1;
        })
        .map((button) => button.textContent)"""
    page.set_viewport_size({"width": 320, "height": 568})
    for text in [f"{'Title' * 30}\n{FOUR_PLAYERS}", f"game: {'x' * 99}", SECOND_ROUND]:
        page.goto(f"{base_url}play.html#record={quote(text)}")
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        expect(page.locator(".play-resume").first).to_be_visible()
        assert page.evaluate(overflowing) == page.evaluate(broken_words) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    press(page, "Winner")
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    assert page.evaluate(overflowing) == []
