"""Each language's starter is written, filled in, built and run by the commands that it prints.

Plain `pytest` leaves out those that need a compiler, and `make starters` runs them all.
"""

import os

import pytest

from tests.starters.filling import ENGINES, Starter, needs
from tests.tools import conform, needs_node

MARKS = {
    "python": [],
    "javascript": [needs_node],
    "typescript": needs("npm"),
    "java": needs("javac"),
    "cpp": needs("g++"),
    "rust": needs("rustc"),
    "go": needs("go"),
    "csharp": needs("mcs"),
}
EXTRAS = ["undo", "copy", "save", "reset", "think", "judge"]


@pytest.fixture(params=[pytest.param(name, marks=marks) for name, marks in MARKS.items()])
def language(request):
    if request.param == "typescript":
        request.getfixturevalue("typescript_tools")
    return request.param


def report_on(starter, broken):
    environment = os.environ | {"BROKEN": broken}
    command = ["--cases=20", "--", *starter.command]
    done, report = conform(starter.folder, *command, cwd=starter.folder, env=environment)
    assert done.returncode == bool(report["failures"]), done.stdout
    return report


def failures(starter, broken=""):
    found = report_on(starter, broken)["failures"]
    return {failure["rule"] or failure["kind"] for failure in found}


def test_as_written_it_claims_only_play_and_says_what_is_left_to_do(tmp_path, language):
    games = ["--game=tic-tac-turn", "--game=tictactactic"]
    starter = Starter(tmp_path, language, *games).build()
    hello, play, judge, dance = starter.replies(
        {"type": "hello", "protocol": 1},
        {"type": "play", "id": 1, "game": "tic-tac-turn", "options": {"players": 2}, "moves": []},
        {"type": "judge", "id": 2, "game": "tic-tac-turn", "boards": ["." * 64]},
        {"type": "dance", "id": 3},
    )
    assert hello["games"] == {
        "tic-tac-turn": {"can": ["play"], "options": {"players": [2, 3, 4]}, "refuses": "all"},
        "tictactactic": {"can": ["play"], "options": {"first": [1, 2]}, "refuses": "all"},
    }
    assert "fill in new" in play["error"].lower()
    assert [judge, dance] == [{"id": id, "error": "unknown request type"} for id in (2, 3)]


def test_filled_in_it_passes_a_sound_engine_and_shows_each_fault(tmp_path, language):
    starter = Starter(tmp_path, language, "--game=tic-tac-toe").fill_in().build()
    hello, play = starter.replies(
        {"type": "hello", "protocol": 1},
        {"type": "play", "id": 1, "game": "tic-tac-toe", "options": {}, "moves": ["b1"]},
    )
    assert hello["games"]["tic-tac-toe"]["can"] == ["play", *EXTRAS]
    assert play["steps"][1]["legal"] == ["a1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]
    assert play["steps"][0]["key"] != play["steps"][1]["key"]

    assert failures(starter) == set()
    # An engine may think by way of its other words, so with those broken, `think` is only blocked.
    rules = report_on(starter, "words")["rules"]["tic-tac-toe"]
    verdicts = {word: rules[f"protocol.{word}"]["status"] for word in EXTRAS[:-1]}
    assert verdicts == dict.fromkeys(EXTRAS[:-1], "failed") | {"think": "blocked"}


def test_it_passes_on_options_shots_and_scores(tmp_path, language):
    (tmp_path / "my folder").mkdir()
    ending = ENGINES[language].split(".")[1].replace("hpp", "cpp")
    flags = ["--game=tictactactic", f"--out=my folder/my adapter.{ending}"]
    starter = Starter(tmp_path, language, *flags).fill_in(extras=False).build()
    shot = {"displaced": {"a1": "out"}, "travel": 270, "deflected_at": None, "lands": "b2"}
    unknown = {"note": ['a "moves": [ \\', {"id": 0}, -1.5e3, True, []]}
    request = {"type": "play", "id": 7, "game": "tictactactic", "options": {"first": 2}}
    [reply] = starter.replies(unknown | request | {"moves": [shot, shot]})
    for step in reply["steps"]:
        del step["key"]
    always = {"status": "playing", "score": [0, 1], "hand": [7, 6]}
    opening = always | {"board": ".........", "last_board": ".........", "to_move": 2}
    after = always | {"board": "....2....", "last_board": "....2....", "to_move": 1}
    assert reply == {"id": 7, "steps": [opening, after, after | {"refused": True}]}


def test_the_judge_form_needs_one_function(tmp_path, language):
    starter = Starter(tmp_path, language, "--game=tic-tac-toe", "--judge").build()
    hello, judge = starter.replies(
        {"type": "hello", "protocol": 1},
        {"type": "judge", "id": 1, "game": "tic-tac-toe", "boards": ["." * 9]},
    )
    assert hello["games"] == {"tic-tac-toe": {"can": ["judge"]}}
    assert "fill in winner" in judge["error"].lower()

    boards = ["111.22...", "12.......", "112.2.21."]
    request = {"type": "judge", "id": 2, "game": "tic-tac-toe", "boards": boards}
    assert starter.fill_in().build().replies(request) == [{"id": 2, "winners": [1, None, 2]}]


def test_the_judge_form_shows_a_missing_line(tmp_path):
    starter = Starter(tmp_path, "python", "--game=tic-tac-toe", "--judge").fill_in()
    assert failures(starter) == set()
    assert failures(starter, "lines") == {"toe.win"}
