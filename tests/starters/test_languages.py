"""Each language's starter is written, filled in, built and run by the commands that it prints.

Plain `pytest` leaves out those that need a compiler, and `make starters` runs them all.
"""

import json
import os
import shutil
import subprocess

import pytest

from tests.starters.filling import ENGINES, Starter
from tests.tools import conform, needs_node

COMPILERS = {"java": "javac", "cpp": "g++", "rust": "rustc", "go": "go", "csharp": "mcs"}
EXTRAS = ["undo", "copy", "save", "reset", "think", "judge"]


def marks(language):
    if compiler := COMPILERS.get(language):
        missing = pytest.mark.skipif(not shutil.which(compiler), reason=f"no {compiler}")
        return [pytest.mark.compiled, missing]
    return [needs_node] if language == "javascript" else []


pytestmark = pytest.mark.parametrize(
    "language", [pytest.param(language, marks=marks(language)) for language in ENGINES]
)


def replies(starter, *requests):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    program = shutil.which(starter.folder / starter.command[0]) or starter.command[0]
    done = subprocess.run(
        [program, *starter.command[1:]],
        cwd=starter.folder,
        input=lines,
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line, object_hook=without_nulls) for line in done.stdout.splitlines()]


def without_nulls(members):
    return {key: value for key, value in members.items() if value is not None}


def failures(starter, broken=""):
    environment = os.environ | {"BROKEN": broken}
    command = ["--cases=20", "--", *starter.command]
    done, report = conform(starter.folder, *command, cwd=starter.folder, env=environment)
    assert done.returncode == bool(report["failures"]), done.stdout
    return {failure["rule"] or failure["kind"] for failure in report["failures"]}


def test_as_written_it_claims_only_play_and_says_what_is_left_to_do(tmp_path, language):
    games = ["--game=tic-tac-turn", "--game=tictactactic"]
    starter = Starter(tmp_path, language, *games).build()
    hello, play, judge, dance = replies(
        starter,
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
    hello, play = replies(
        starter,
        {"type": "hello", "protocol": 1},
        {"type": "play", "id": 1, "game": "tic-tac-toe", "options": {}, "moves": ["b1"]},
    )
    assert hello["games"]["tic-tac-toe"]["can"] == ["play", *EXTRAS]
    assert play["steps"][1]["legal"] == ["a1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]
    assert play["steps"][0]["key"] != play["steps"][1]["key"]

    assert failures(starter) == set()
    assert failures(starter, "words") == {f"protocol.{word}" for word in EXTRAS[:-1]}


def test_it_passes_on_options_shots_and_scores(tmp_path, language):
    (tmp_path / "my folder").mkdir()
    ending = ENGINES[language].split(".")[1].replace("hpp", "cpp")
    flags = ["--game=tictactactic", f"--out=my folder/my adapter.{ending}"]
    starter = Starter(tmp_path, language, *flags).fill_in(extras=False).build()
    shot = {"displaced": {"a1": "out"}, "travel": 270, "deflected_at": None, "lands": "b2"}
    unknown = {"note": ['a "moves": [ \\', {"id": 0}, -1.5e3, True, []]}
    request = {"type": "play", "id": 7, "game": "tictactactic", "options": {"first": 2}}
    [reply] = replies(starter, unknown | request | {"moves": [shot, shot]})
    for step in reply["steps"]:
        del step["key"]
    always = {"status": "playing", "score": [0, 1], "hand": [7, 6]}
    opening = always | {"board": ".........", "last_board": ".........", "to_move": 2}
    after = always | {"board": "....2....", "last_board": "....2....", "to_move": 1}
    assert reply == {"id": 7, "steps": [opening, after, after | {"refused": True}]}


def test_the_judge_form_needs_one_function(tmp_path, language):
    starter = Starter(tmp_path, language, "--game=tic-tac-toe", "--judge").build()
    hello, judge = replies(
        starter,
        {"type": "hello", "protocol": 1},
        {"type": "judge", "id": 1, "game": "tic-tac-toe", "boards": ["." * 9]},
    )
    assert hello["games"] == {"tic-tac-toe": {"can": ["judge"]}}
    assert "fill in winner" in judge["error"].lower()

    starter.fill_in().build()
    assert failures(starter) == set()
    assert failures(starter, "lines") == {"toe.win"}
