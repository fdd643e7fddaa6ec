"""Playing on the play page, as a person would."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.playing import (
    SWING_INTO_LINE,
    marked,
    moves,
    place,
    play,
    press,
    record,
    saved,
    score,
    status,
    unfold,
)
from tictacspec.records import spec_text

ONE_ALL = "game: tictactactic\n" + "a1\na2\nb1\nb2\nc1\n" * 2


def test_tic_tac_turn_is_won_by_a_rotation(page, visit):
    visit()
    press(page, "3")
    play(page, "1a1 1b2 1d4 2a1 1c2 2d3 3a1 1b3 3c4 4a4")
    expect(status(page)).to_contain_text("Player 2 to move")
    press(page, "Turn level 4 clockwise")
    expect(status(page)).to_contain_text("Player 1 wins")
    expect(status(page).get_by_role("link")).to_have_text("Lining up another player's pegs")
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
    expect(score(page)).to_have_text(["6", "0"])
    assert marked(page) == ["a1", "b1", "c1", "a2", "a3"]


def test_every_part_of_a_shot_can_be_entered(page, visit):
    visit("game: tictactactic\na1\nb2")
    play(page, "a1 b2 b2 c3 a1 c3")
    unfold(page, "Degrees and direction")
    press(page, "Knocked out", "Anticlockwise", "Deflected early")
    play(page, "c1")
    expect(status(page)).to_contain_text("Foul: deflected too soon")
    press(page, "Just half way")
    play(page, "c1")
    expect(status(page)).to_contain_text("Foul: exactly half way")
    page.get_by_label("Deflector hit at").fill("300")
    page.get_by_label("Degrees travelled").fill("300")
    press(page, "Off the board", "Short")
    play(page, "c1")
    assert record(page).splitlines()[3:] == [
        "a1 a1>b2 b2>c3",
        "c1 ccw deflected=90 c3>out",
        "c1 travel=180",
        "off deflected=300",
        "c1 travel=90",
    ]


def test_a_shot_waits_for_a_possible_travel(page, visit):
    visit("game: tictactactic")
    unfold(page, "Degrees and direction")
    travel = page.get_by_label("Degrees travelled")
    page.get_by_label("Deflector hit at").fill("180")
    for degrees, direction in [("200.5", "Anticlockwise"), ("", "Clockwise")]:
        travel.fill(degrees)
        press(page, direction)
        play(page, "b2")
        expect(travel).to_be_focused()
        expect(travel).to_have_value(degrees)
    assert moves(page) == ""


def test_one_of_the_degrees_never_changes_the_other(page, visit):
    visit("game: tictactactic")
    unfold(page, "Degrees and direction")
    travel, deflector = map(page.get_by_label, ["Degrees travelled", "Deflector hit at"])
    travel.fill("170")
    deflector.press_sequentially("190")
    play(page, "b2")
    expect(page.locator(".play-prompt")).to_contain_text("170° can't hit the deflector at 190°")
    assert (travel.input_value(), moves(page)) == ("170", "")
    press(page, "Just half way")
    expect(deflector).to_have_value("190")
    travel.fill("170")
    deflector.fill("")
    play(page, "b2")
    assert moves(page) == "b2 travel=170"
    expect(status(page)).to_contain_text("Foul: short of half way, so it is removed.")


def test_undo_takes_back_a_half_entered_shot_part_by_part(page, visit):
    visit("game: tictactactic\na1\nb2")
    press(page, "Short")
    play(page, "a1 c3 b2")
    prompt = page.locator(".play-prompt")
    for before in ["the ball from b2", "It knocked a1 to c3", "Foul: short"]:
        expect(prompt).to_contain_text(before)
        press(page, "Undo")
        expect(prompt).not_to_contain_text(before)
        assert moves(page) == "a1 b2"
    press(page, "Undo")
    assert moves(page) == "a1"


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


def test_the_count_toward_a_draw_is_shown(page, visit):
    visit("game: tic-tac-turn\n" + "2cw " * 22)
    for move, count in [("3cw", 23), ("1a1", 0)]:
        play(page, move)
        expect(status(page)).to_contain_text(f"move{count} of 24 rotations to a draw")
    visit("game: tic-tac-turn\nending: never\n2cw")
    expect(status(page)).not_to_contain_text("of 24")


def choose(page, reading, value):
    page.get_by_role("group", name=reading).get_by_role("button", name=value, exact=True).click()


@pytest.mark.parametrize(
    ("choice", "after", "header"),
    [
        ("Keep the old reading", ["1", "1"], ""),
        ("Use the new one from now on", ["1", "1"], "next_starter: winner"),
        ("Judge all the moves again", ["2", "0"], "next_starter: winner"),
        ("Start a new game with it", ["0", "0"], "next_starter: winner"),
    ],
)
def test_a_reading_that_changes_the_past_is_the_user_s_choice(page, visit, choice, after, header):
    visit(ONE_ALL)
    unfold(page, "Readings")
    choose(page, "Who starts the next round", "Winner")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Move 6 (a1) was White's, and would become Black's.")
    expect(dialog).to_contain_text("4 later moves would go to another player.")
    expect(dialog).to_contain_text(re.compile("score 1–1” would become “.*score 2–0"))
    assert record(page) == ONE_ALL
    press(page, choice)
    expect(score(page)).to_have_text(after)
    assert "".join(re.findall("next_starter.*", record(page))) == header
    if header:
        press(page, "Go back to it")
    assert record(page) == ONE_ALL


def test_a_new_reading_decides_who_starts_a_round_that_hasn_t_begun(page, visit):
    visit("game: tictactactic\na1\na2\nb1\nb2\nc1\nc3")
    press(page, "Undo")
    unfold(page, "Readings")
    choose(page, "Who starts the next round", "Winner")
    expect(status(page)).to_contain_text("Black to shoot")

    visit(ONE_ALL)  # White has just won the second round.
    choose(page, "Who starts the next round", "Winner")
    press(page, "Use the new one from now on")
    expect(status(page)).to_contain_text("White to shoot")
    choose(page, "Who starts the next round", "Loser")
    expect(status(page)).to_contain_text("Black to shoot")
    games = page.inner_text("#play-saved-summary")
    play(page, "b2 c3")
    expect(score(page)).to_have_text(["1", "1"])
    expect(page.locator("#play-saved-summary")).to_have_text(games)


def test_judging_again_stops_at_a_move_that_the_new_reading_refuses(page, visit):
    visit("game: tic-tac-turn\n2a1 2cw 2ccw 1a1 1b1")
    unfold(page, "Readings")
    choose(page, "Turning a level back", "Forbidden")
    expect(page.get_by_role("dialog")).to_contain_text("Judging again stops before move 3")
    press(page, "Judge all the moves again")
    assert record(page) == "game: tic-tac-turn\ntake_back: forbidden\n2a1 2cw\n"
    press(page, "Go back to it")
    assert moves(page) == "2a1 2cw 2ccw 1a1 1b1"


def test_every_kind_of_change_to_the_past_is_named(page, visit):
    visit()
    unfold(page, "Readings")
    past_24 = f"ending: never\nboard: {'.' * 64}\nto_move: 1\nrotations: 30"
    past_24 += "\nlast_rotation: 2cw"
    for text, reading, value, told in [
        ("2cw 2ccw 1a1", "Turning a level back", "Forbidden", "Move 2 (2ccw) would be refused"),
        ("take_back: forbidden\n2cw 2ccw", "Turning a level back", "Allowed", "no longer be"),
        ("1a1 1d1 2a1 2d1 3a1 3d1 4a4 4a1 4cw", "Lines for several", "A draw", "another result"),
        (past_24, "Draws", "24 rotations", "can't start"),
    ]:
        visit(f"game: tic-tac-turn\n{text}")
        before = record(page)
        choose(page, reading, value)
        expect(page.get_by_role("dialog")).to_contain_text(told)
        page.keyboard.press("Escape")
        assert record(page) == before


def test_a_reading_that_leaves_the_past_alone_applies_at_once(page, visit):
    visit("game: tictactactic\na1\na2\nb1\nb2\nc1")
    unfold(page, "Readings")
    choose(page, "Who starts the next round", "Winner")
    expect(status(page)).to_contain_text("Black to shootThe new reading changes who is next.")
    play(page, "a1 a1")
    choose(page, "Exactly half way", "Fair")
    expect(page.locator(".play-prompt")).to_contain_text("the ball from a1")
    assert "halfway: at-least" in record(page)


def test_undone_moves_outlast_a_new_reading_or_the_page_says_where_they_are(page, visit):
    visit("game: tic-tac-turn\n2a1 2cw 2ccw 1a1")
    press(page, "Undo", "Undo", "Undo")
    unfold(page, "Readings")
    choose(page, "Draws", "Never")
    expect(status(page)).to_contain_text("At move 1 of 4.")
    choose(page, "Turning a level back", "Forbidden")
    expect(status(page)).to_contain_text("2 undone moves can't be redone under this reading.")
    press(page, "Redo")
    expect(page.locator("#play-redo")).to_be_disabled()
    assert moves(page) == "2a1 2cw"
    expect(saved(page).nth(1)).to_contain_text("At move 1 of 4; Redo leads to 1a1Draws: Never")


def test_escape_lets_go_of_a_picked_ball_and_keeps_the_rest_of_the_shot(page, visit):
    visit("game: tictactactic\na1\nb2")
    play(page, "a1 c3 b2")
    expect(page.locator(".picked")).to_have_count(1)
    for _ in range(2):
        page.keyboard.press("Escape")
    expect(page.locator(".picked")).to_have_count(0)
    play(page, "c1")
    assert moves(page) == "a1 b2 c1 a1>c3"


def test_a_message_goes_when_it_is_stale(page, visit):
    visit("Club night\ngame: tictactactic\na1\nb2")
    expect(page.locator("#play-notes")).to_contain_text("line 1: Club night")
    play(page, "a1 b2 c3")
    expect(page.locator("#play-notes")).to_be_empty()
    expect(status(page)).to_contain_text("The shot is refused")
    press(page, "Undo")
    expect(status(page)).not_to_contain_text("refused")
    press(page, "New game")
    expect(status(page)).to_contain_text("Your last game is saved")
    play(page, "a1")
    expect(status(page)).not_to_contain_text("saved")


def test_a_refusal_links_to_its_rule_and_back(page, visit):
    visit()
    play(page, "1a1 1a1")
    expect(status(page)).to_contain_text("Player 2 to move")
    status(page).get_by_role("link", name="One peg to a hole").click()
    page.wait_for_url("**/spec/tic-tac-turn.html#turn.place.occupied")
    expect(page.locator(":target")).to_contain_text("One peg to a hole")
    page.go_back()
    expect(place(page, "1a1")).to_have_accessible_name("1a1, Player 1")


def test_every_rule_that_the_page_names_is_linked_by_its_title(page, visit, site):
    scripts = "".join(path.read_text("utf-8") for path in (site / "play").glob("*.js"))
    rules = sorted(set(re.findall(r'["[]((?:turn|tactic|qubic|toe)\.[a-z.-]+)["\]]', scripts)))
    assert "tactic.round.full-early" in rules
    visit()
    read = "ids => ids.map(id => Play.ruleLink(id)).map(a => [a.text, a.getAttribute('href')])"
    for rule, (title, link) in zip(rules, page.evaluate(read, rules), strict=True):
        assert title == spec_text.rules()[rule].title
        assert f'id="{rule}"' in (site / link.removesuffix(f"#{rule}")).read_text("utf-8")


@pytest.mark.parametrize("game", ["tictactactic", "tic-tac-turn"])
def test_a_game_s_play_button_opens_that_game(page, visit, base_url, game):
    visit("game: qubic\n1a1")
    page.goto(f"{base_url}learn/{game}.html")
    page.locator(".md-button", has_text="Play").click()
    expect(page.locator("#play-record")).to_have_value(f"game: {game}\n")
    assert "?" not in page.url
