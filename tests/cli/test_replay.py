"""`tictacspec replay` as a user runs it."""

import json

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
