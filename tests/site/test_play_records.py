"""Records on their way into and out of the play page. spec/records.json tests how they are read."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.site.playing import marked, moves, place, play, press, record, score, status, unfold
from tests.tools import tictacspec

MARKUP = "<img src=x onerror=alert(1)>"
SHOTS = "game: tictactactic\nfirst: 2\nb2\nb2 ccw travel=300 deflected=190 b2>c3\n"


def paste(page, text):
    page.get_by_label("Record to open").fill(text)
    page.locator("#play-open").dispatch_event("click")  # as two quick clicks would be one


def test_the_copied_link_opens_the_same_game_in_another_browser(page, visit, pasted):
    visit(SHOTS)
    play(page, "a1")
    unfold(page, "Record and link")
    press(page, "Copy record")
    expect(page.locator("#play-copied")).to_have_text("The record is copied.")
    assert pasted() == f"{SHOTS}a1\n"
    press(page, "Copy link")
    expect(page.locator("#play-copied")).to_have_text("The link is copied.")
    with page.context.browser.new_context() as elsewhere:
        other = elsewhere.new_page()
        other.goto(pasted())
        assert record(other) == f"{SHOTS}a1\n"


@pytest.mark.firefox_sample
def test_a_downloaded_record_opens_in_replay_and_on_the_page(page, visit, downloads):
    visit(SHOTS)
    unfold(page, "Record and link")
    press(page, "Download record")
    for _ in range(200):  # Playwright hears of no download in Firefox
        page.wait_for_timeout(100)
        if whole := [
            it for it in downloads.iterdir() if it.suffix in ("", ".txt") and it.stat().st_size
        ]:
            break
    (path,) = whole
    assert path.read_text("utf-8") == SHOTS
    assert tictacspec("replay", path).returncode == 0
    press(page, "Qubic")
    unfold(page, "Open a record")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(path)
    expect(page.locator("#play-record")).to_have_value(SHOTS)


def test_a_file_opens_as_notepad_saves_it_or_is_refused_by_name(page, visit, tmp_path):
    def choose(name, content):
        (tmp_path / name).write_bytes(content)
        page.set_input_files("#play-file", tmp_path / name)

    visit()
    choose("notepad.txt", SHOTS.replace("\n", "\r\n").encode("utf-16"))
    expect(page.locator("#play-record")).to_have_value(SHOTS)
    error = page.locator("#play-paste-error")
    choose("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    expect(error).to_contain_text("photo.png can't be opened")
    choose("huge.txt", b"game: qubic #" + b"x" * 9 * 2**20)
    expect(error).to_contain_text("8 MiB")
    assert record(page) == SHOTS


def test_a_bad_record_gets_its_place_and_cause_until_it_is_edited(page, visit):
    visit("game: qubic\n1a1")
    unfold(page, "Open a record")
    paste(page, "game: tic-tac-turn\nplayers: 5")
    error = page.locator("#play-paste-error")
    expect(error).to_contain_text("line 2: ")
    expect(error).to_contain_text("no value of players")
    assert moves(page) == "1a1"
    page.get_by_label("Record to open").press("Backspace")
    expect(error).to_be_empty()


def test_refused_moves_skipped_lines_and_a_false_result_are_named(page, visit):
    visit("Friday\ngame: tic-tac-turn\n1. 1A1, 1B2\n2. 2A1, 1B2\n3. 3A1, 4D4\nwinner: 2")
    notes = [
        "states that player 2 wins",
        "Move 4 (1b2) is refused: that place is taken. See One peg to a hole.",
        "line 1: Friday",
    ]
    expect(page.locator("#play-notes li")).to_contain_text(notes)
    page.reload()
    expect(page.locator("#play-notes li")).to_contain_text(notes)


def test_a_refused_move_is_named_even_if_an_undo_passes_over_it(page, visit):
    visit("game: tic-tac-turn\n1a1 1a1 undo 2b2")
    expect(page.locator("#play-notes li")).to_contain_text(["Move 2 (1a1) is refused"])
    assert moves(page) == "2b2"


def test_a_link_opens_from_the_box_for_records(page, visit):
    visit()
    unfold(page, "Open a record")
    link = f"https://example.com/play.html#record={quote(SHOTS)}"
    paste(page, f" <{link}>.\n")
    assert record(page) == SHOTS
    paste(page, f"game: qubic\n1a1 # not {link}")
    assert moves(page) == "1a1"
    paste(page, link[:-2])
    expect(page.locator("#play-paste-error")).to_contain_text("may have been cut short")


def test_a_game_starts_from_an_edited_position(page, visit):
    visit("game: tic-tac-toe\na1")
    unfold(page, "Open a record")
    press(page, "Edit this position")
    written = page.get_by_label("Record to open").input_value()
    paste(page, written.replace("1.. ... ...", "111 ... ..."))
    error = page.locator("#play-paste-error")
    expect(error).to_contain_text("player 1 has 3 pieces and player 2 has 0. See A move.")
    paste(page, written.replace("1.. ... ...", "11. 22. ..."))
    page.reload()
    play(page, "c1")
    expect(status(page)).to_contain_text("Black wins")
    assert marked(page) == ["a1", "b1", "c1"]
    press(page, "Undo")
    expect(page.locator("#play-undo")).to_be_disabled()
    expect(place(page, "b2")).to_have_accessible_name("b2, White")


def test_a_written_position_keeps_what_the_board_can_t_show(page, visit):
    visit("game: tictactactic\na1\na2\nb1\nb2\nc1\nmiss\nb2")
    unfold(page, "Open a record")
    press(page, "Edit this position", "Open")
    assert moves(page) == ""
    expect(score(page)).to_have_text(["1", "0"])
    expect(page.locator("#play-players li")).to_contain_text(["6 in hand", "5 in hand"])
    visit("game: tic-tac-turn\ntake_back: forbidden\n1a1 3cw 2cw")
    press(page, "Edit this position", "Open", "Turn level 2 anticlockwise")
    expect(status(page)).to_contain_text(
        "Player 2 to move2 of 24 rotations to a draw2ccw is refused"
    )


def test_markup_in_a_record_stays_text(page, visit):
    visit(f"# {MARKUP}\n{MARKUP} night\ngame: qubic")
    expect(status(page)).to_contain_text(MARKUP)
    expect(page.locator("#play-notes")).to_contain_text(MARKUP)
    visit("game: <img>s")
    expect(page.locator("#play-link-error")).to_contain_text("<img>")
    expect(page.locator("#play-app img")).to_have_count(0)
