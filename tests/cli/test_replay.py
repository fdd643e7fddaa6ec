"""`tictacspec replay` as a user runs it."""

import json
import re

import pytest

from tests.tools import schema, tictacspec


def replay(text, *flags):
    return tictacspec("replay", *flags, "-", input=text)


def test_each_step_is_drawn_with_the_rules_that_decided_it():
    done = replay("game: tictactactic\na1\nmiss\nb1\nb2 travel=90\nc1")
    assert done.returncode == 0
    assert "4. player 2: b2 travel=90\n" in done.stdout
    assert "tactic.foul.short            Not far enough" in done.stdout
    assert "1 1  1 [1]\n" in done.stdout
    assert done.stdout.endswith("Result: player 2 to move; score 1-0\n")


def test_an_illegal_move_gets_its_rule_and_status_1():
    done = replay("game: tic-tac-turn\n1a1 1cw 2cw", "--json")
    steps = json.loads(done.stdout)["steps"]
    schema("reply").validate({"id": 1, "steps": steps})
    assert [step.get("refused", False) for step in steps] == [False, False, True, False]
    assert done.returncode == 1
    assert "move 2, 1cw, is illegal: level 1 never turns [turn.rotate.base-fixed]" in done.stderr


def test_a_malformed_record_gets_file_line_and_cause_and_status_2(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("game: qubic\n\n1a1 5e9\x1b[2J\n")
    done = tictacspec("replay", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{path}:3: '5e9\\x1b[2j' is no move" in done.stderr


def test_a_false_result_is_named_and_gets_status_1():
    record = {"game": "tic-tac-toe", "moves": ["a1", "a2", "b1", "b2", "c1"]}
    true, false = (replay(json.dumps(record | {"winner": winner})) for winner in (1, 2))
    assert (true.returncode, true.stderr, false.returncode) == (0, "", 1)
    assert "the record states that player 2 wins, but player 1 wins" in false.stderr


def test_the_game_may_be_given_for_a_file_that_does_not_name_it():
    for text in ["1. a1 a2 2. b1 b2 3. c1", '{"moves": ["a1", "a2", "b1", "b2", "c1"]}']:
        done = replay(text, "--game", "tic-tac-toe")
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.endswith("Result: player 1 wins (line; a1 b1 c1)\n")


def test_a_game_that_is_missing_unknown_or_contradicted_gets_status_2():
    for text, flags, cause in [
        ("1a1", [], "--game"),
        ("1a1", ["--game", "qubik"], "'qubic'"),
        ("game: tic-tac-turn\n1a1", ["--game", "qubic"], "as qubic and as tic-tac-turn"),
    ]:
        done = replay(text, *flags)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr


@pytest.mark.parametrize("lines", [1, 1_500])
def test_moves_in_another_notation_are_named_however_many_there_are(lines):
    done = replay("0,8\n" * lines, "--game", "tic-tac-toe")
    assert done.returncode == 2
    assert "-:1: '0' is no move" in done.stderr


@pytest.mark.parametrize(
    "rest",
    [
        "board: 11. 22. ...\nscore: 4-2\nto_move: 1\nc1",
        "board: 11. 22. ...\nscore: 4-2\nto_move: 1\nc1\nsave",
        "board: 111 22. ...\nscore: 5-2",
    ],
    ids=["by a shot", "and then a word", "from the start"],
)
def test_a_won_game_of_tictactactic_shows_the_board_that_won(rest):
    text = f"game: tictactactic\n{rest}"
    last_drawing = replay(text).stdout.rpartition("  a  b  c\n")[2].splitlines()[:3]
    assert [re.sub("[^.12]", "", row[1:]) for row in last_drawing] == ["111", "22.", "..."]
    assert json.loads(replay(text, "--json").stdout)["steps"][-1]["board"] == "11122...."


def test_a_position_is_drawn_and_played_on_from():
    done = replay('{"game":"tic-tac-toe","board":"11.22....","moves":["c1"]}')
    assert "Start\n  a  b  c\n1 1  1  .\n2 2  2  .\n" in done.stdout
    assert done.stdout.endswith("Result: player 1 wins (line; a1 b1 c1)\n")


def test_a_position_against_the_rules_gets_its_reason_and_status_2():
    done = replay("game: tic-tac-toe\nboard: 111 222 ...")
    assert (done.returncode, done.stdout) == (2, "")
    assert ":2: the position can't arise: play went on after player 1 had a line" in done.stderr


def test_what_is_skipped_is_named_and_is_no_fault():
    done = replay("Club\x1b[2J night\ngame: tic-tac-toe\nb2")
    assert (done.returncode, done.stderr) == (0, "-: skipped line 1: 'Club\\x1b[2J night'\n")


def test_the_words_of_the_protocol_are_followed():
    done = replay("game: tic-tac-toe\na1 a2 b1 b2 c1 undo copy c3 back save think reset")
    assert done.returncode == 0
    assert "6. undo\n  a  b  c\n1 1  1 [.]\n" in done.stdout
    assert "12. reset\n  a  b  c\n1[.][.] .\n2[.][.] .\n" in done.stdout
