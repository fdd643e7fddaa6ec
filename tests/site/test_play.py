"""The play page, used in Chromium as a person would use it."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

SWING_INTO_LINE = "1a1 1b2 2a1 1c2 3a1 1d2 4a4"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def visit(page, base_url):
    def visit(record=None):
        page.goto(f"{base_url}play.html" + (f"#record={quote(record)}" if record else ""))

    return visit


def press(page, *labels):
    for label in labels:
        page.locator("#play-app").get_by_role("button", name=label, exact=True).click()


def play(page, moves):
    for name in moves.split():
        page.click(f"#play-board button[name='{name}']")


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def status(page):
    return page.locator("#play-status")


def place(page, name):
    return page.locator(f".play-place[name='{name}']")


def marked(page):
    return page.locator(".in-line").evaluate_all("places => places.map(place => place.name)")


def record(page):
    return page.input_value("#play-record")


def test_tic_tac_turn_is_won_by_a_rotation(page, visit):
    visit()
    press(page, "3")
    play(page, "1a1 1b2 1d4 2a1 1c2 2d3 3a1 1b3 3c4 4a4")
    expect(status(page)).to_contain_text("Player 2 to move")
    press(page, "Turn level 4 clockwise")
    expect(status(page)).to_contain_text("Player 1 wins")
    expect(status(page)).to_contain_text("turn.win.for-another")
    assert marked(page) == ["1a1", "2a1", "3a1", "4a1"]


def test_tictactactic_is_played_to_five_balls(page, visit):
    visit()
    press(page, "tictactactic")
    double = ["b1", "c1", "a2", "a3", "a1"]
    # The start alternates, and in the third round White has only three balls.
    for misses in ([0, 1, 1, 1, 1], [1, 1, 1, 1, 1], [0, 1, 1, 1, 0]):
        for missed, indent in zip(misses, double, strict=True):
            press(page, *["Missed"] * missed)
            play(page, indent)
        expect(page.locator(".play-last-round")).to_contain_text("Black won the round and 2 balls")
    expect(status(page)).to_contain_text("Black wins")
    expect(page.locator(".play-score b")).to_have_text(["6", "0"])
    assert marked(page) == ["a1", "b1", "c1", "a2", "a3"]


def test_every_part_of_a_shot_can_be_entered(page, visit):
    visit("game: tictactactic\na1\nb2")
    play(page, "a1 b2 b2 c3 a1")
    play(page, "c3")
    press(page, "Knocked out", "Anticlockwise", "Too soon")
    play(page, "c1")
    expect(status(page)).to_contain_text("Foul: deflected too soon")
    page.get_by_label("Travel in degrees").fill("180")
    play(page, "c1")
    expect(status(page)).to_contain_text("Foul: exactly half way")
    press(page, "Short", "Clear this shot", "Off the board")
    assert record(page).splitlines()[3:] == [
        "a1 a1>b2 b2>c3",
        "c1 ccw deflected=90 c3>out",
        "c1 travel=180",
        "off",
    ]


def test_a_shot_waits_for_a_possible_travel(page, visit):
    visit("game: tictactactic")
    travel = page.get_by_label("Travel in degrees")
    press(page, "In time")
    for degrees in ["200.5", "90", ""]:
        travel.fill(degrees)
        play(page, "b2")
        expect(travel).to_be_focused()
    assert record(page) == "game: tictactactic\n"


def test_keyboard_play_keeps_the_focus(page, visit):
    visit()
    page.get_by_role("button", name="Tic-tac-toe").focus()
    for key in ["Tab", "ArrowDown", *["ArrowRight"] * 5, "Enter"]:
        page.keyboard.press(key)
    expect(place(page, "2b2")).to_be_focused()
    expect(place(page, "2b2")).to_have_accessible_name("2b2, Player 1")
    for key in ["ArrowUp", "ArrowUp", "ArrowLeft", "Space", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Turn level 2 anticlockwise")).to_be_focused()
    assert record(page) == "game: tic-tac-turn\n2b2 2a1\n2ccw\n"


def test_undo_and_redo(page, visit):
    visit(f"game: tic-tac-turn\n{SWING_INTO_LINE} 4cw")
    press(page, "Undo")
    expect(status(page)).to_contain_text("Player 2 to move")
    expect(place(page, "4a4")).to_have_accessible_name("4a4, Player 1")
    assert marked(page) == []
    press(page, "Redo")
    expect(status(page)).to_contain_text("Player 1 wins")
    press(page, "Undo", "Turn level 4 anticlockwise")
    expect(page.locator("#play-redo")).to_be_disabled()
    assert record(page).endswith("4a4 4ccw\n")


def test_a_new_reading_judges_the_same_moves_again(page, visit):
    visit("game: tic-tac-turn\n1a1 1d1 2a1 2d1 3a1 3d1 4a4 4a1 4cw")
    unfold(page, "Readings")
    press(page, "A draw")
    expect(status(page)).to_contain_text("The game is drawn")
    expect(status(page)).to_contain_text("The new reading changes this game")
    press(page, "Turn order decides")
    expect(status(page)).to_contain_text("Player 1 wins")


def test_a_game_left_for_another_is_kept(page, visit):
    visit("game: tic-tac-turn\n1a1 2cw")
    press(page, "4", "Qubic", "Go back to it")
    assert record(page) == "game: tic-tac-turn\n1a1 2cw\n"


def test_a_refusal_links_to_its_rule_and_back(page, visit):
    visit()
    play(page, "1a1 1a1")
    expect(status(page)).to_contain_text("Player 2 to move")
    status(page).get_by_role("link").click()
    page.wait_for_url("**/spec/tic-tac-turn.html#turn.place.occupied")
    expect(page.locator(":target")).to_contain_text("One peg to a hole")
    page.go_back()
    expect(place(page, "1a1")).to_have_accessible_name("1a1, Player 1")


def test_every_rule_that_the_page_names_has_an_anchor(page, visit, site):
    scripts = "".join(path.read_text("utf-8") for path in (site / "play").glob("*.js"))
    rules = sorted(set(re.findall(r'["[]((?:turn|tactic|qubic|toe)\.[a-z.-]+)["\]]', scripts)))
    assert "tactic.round.full-early" in rules
    visit()
    for link in page.evaluate(
        "ids => ids.map(id => Play.ruleLink(id).getAttribute('href'))", rules
    ):
        path, anchor = link.split("#")
        assert f'id="{anchor}"' in (site / path).read_text("utf-8"), link


def test_the_copied_link_opens_the_same_game(page, visit):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit("game: tictactactic\nfirst: 2\nhalfway: at-least\nb2 travel=180")
    play(page, "b2 c3 a1")
    unfold(page, "Record and link")
    press(page, "Copy link")
    expect(page.locator("#play-copied")).to_have_text("The link is copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    other = page.context.new_page()
    other.goto(link)
    expect(place(other, "c3")).to_have_accessible_name("c3, White")
    expect(place(other, "a1")).to_have_accessible_name("a1, Black")


@pytest.mark.parametrize(
    "text",
    [
        f"game: tic-tac-turn\nending: never\n{SWING_INTO_LINE} 4cw",
        "game: tictactactic\nfirst: 2\nb2\nb2 ccw travel=300 deflected=190 b2>c3",
    ],
    ids=["tic-tac-turn", "tictactactic"],
)
def test_replay_reads_the_copied_record(page, visit, tmp_path, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(text)
    unfold(page, "Record and link")
    press(page, "Copy record")
    expect(page.locator("#play-copied")).to_have_text("The record is copied.")

    def replay(content):
        (tmp_path / "game.txt").write_text(content, "utf-8")
        command = [Path(sys.executable).with_name("tictacspec"), "replay", tmp_path / "game.txt"]
        return subprocess.run(command, capture_output=True, check=True).stdout

    assert replay(page.evaluate("navigator.clipboard.readText()")) == replay(text)


def test_a_bad_link_gets_a_message_and_a_working_board(page, base_url):
    for fragment, cause in [
        ("record=game%3A%20qubic%0A1a1%E2%8", "%-encoding is broken"),
        ("record=game%3A%20qubic%0A1a1%202cw", 'line 2: "2cw" is no move of qubic'),
        ("record=", 'needs a line "game: NAME"'),
        ("moves=1a1", 'has "#record=" and then the record'),
    ]:
        page.goto(f"{base_url}play.html#{fragment}")
        expect(page.locator("#play-link-error")).to_contain_text(cause)
    play(page, "1a1")
    expect(page.locator("#play-link-error")).to_be_empty()


def paste(page, text):
    # Typing megabytes would take minutes.
    page.locator("#play-paste").evaluate("(box, text) => { box.value = text }", text)
    press(page, "Open")


def test_a_bad_record_gets_its_place_and_cause(page, visit):
    visit("game: qubic\n1a1")
    unfold(page, "Open a record")
    for text, cause in [
        ("game: chess", 'line 1: "chess" is no game'),
        ("players: 3\ngame: tic-tac-turn\nplayers: 4", 'line 3: "players" is given two values'),
        ("game: tic-tac-turn\nplayers: 5", "line 2: 5 is no value of players"),
        ("game: tic-tac-turn\n1a1\nplayers: 3", 'line 3: "players" must come before the moves'),
        ("game: tictactactic\n\na1 b2", 'line 3: the shot gives "lands" twice'),
        ("game: tictactactic\na1 b2>b2", "line 2: the ball in b2 is displaced to its own indent"),
        ("game: tictactactic\na1 travel=36001", "line 2: travel must be"),
        ("game: tictactactic\na1 travel=90 deflected=91", "line 2: the deflector must be hit"),
        ('{"game": "qubic",\n"moves": [}', "it isn't valid JSON"),
        ('{"game": "qubic", "moves": ["1a1", 7]}', "move 2: 7 is no move of qubic"),
        ('{"game": "tictactactic", "moves": [{"lands": "b2"}]}', "move 1: the shot has no"),
        ('{"note":' + "[" * 100, "at most 100 deep"),
    ]:
        paste(page, text)
        expect(page.locator("#play-paste-error")).to_contain_text(cause)
    assert record(page) == "game: qubic\n1a1\n"


def test_a_record_keeps_to_the_limits(page, visit):
    visit()
    read = """([head, part, times, tail]) => {
        try { return Play.readRecord(head + part.repeat(times) + tail).game }
        catch (error) { return error.message }
    }"""
    for head, part, most, tail, cause in [
        ("game: qubic\n", "1a1 ", 100_000, "", "at most 100,000 moves"),
        ("game: qubic#", "é", 4 * 2**20 - 6, "", "at most 8 MiB"),
        ('{"game":"qubic","moves":[],"x":[', "[],", 249_997, "0]}", "at most 250,000 arrays"),
    ]:
        assert page.evaluate(read, [head, part, most, tail]) == "qubic"
        assert cause in page.evaluate(read, [head, part, most + 1, tail])


def test_typed_and_json_records_open(page, visit):
    visit("Club: 7 pm\rFirst: 2\r\nGame: tictactactic\nextra rows: Per Row\n1) b2\n2.a1, b2 -> c3")
    assert record(page) == "game: tictactactic\nfirst: 2\nextra_rows: per-row\nb2\na1 b2>c3\n"
    unfold(page, "Open a record")
    shot = {"direction": "CCW", "travel": 200, "deflected_at": None, "lands": "B2", "displaced": {}}
    paste(page, json.dumps({"game": "tictactactic", "options": {"first": 2}, "moves": [shot]}))
    assert record(page) == "game: tictactactic\nfirst: 2\nb2 ccw travel=200\n"


def test_markup_in_a_record_stays_text(page, visit):
    visit(f"# {MARKUP}\ngame: qubic")
    expect(status(page)).to_contain_text(MARKUP)
    visit(f"game: {MARKUP}")
    expect(page.locator("#play-link-error")).to_contain_text(MARKUP)
    expect(page.locator("#play-app img")).to_have_count(0)


@pytest.mark.parametrize(
    "game", ["tic-tac-turn\nplayers: 4", "tictactactic"], ids=["pegs", "balls"]
)
def test_a_phone_needs_no_sideways_scroll(page, visit, game):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(f"game: {game}")
    for summary in page.locator("#play-app summary").all():
        summary.click()
    boxes = page.locator("#play-app :is(button, input, li):visible").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert max(box["right"] for box in boxes) <= 360
    assert min(min(box["width"], box["height"]) for box in boxes) >= 40
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_it_works_from_files(page, site):
    page.goto(f"{site.as_uri()}/play.html#record={quote('game: tic-tac-toe')}")
    play(page, "a1 a2 b1 b2 c1")
    page.reload()
    expect(status(page)).to_contain_text("Black wins")
    assert marked(page) == ["a1", "b1", "c1"]
