"""The pytest plugin, in a project of its own."""

import shlex
import subprocess
import sys

import pytest

from tests.tools import TICTACSPEC

ENGINE = """
from tictacspec.protocol import serving

def handle(request):
    reply = serving.handle(request)
    for offer in reply.get("games", {}).values():
        del offer["can"]
    for step in reply.get("steps", ()):
        if step["status"] == "drawn":
            step.update(status="won", winner=1)
    return reply
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "my_engine.py").write_text(ENGINE)
    (tmp_path / "test_own.py").write_text("def test_own(): assert 1 + 1 == 2")
    (tmp_path / "pytest.ini").write_text(
        "[pytest]\ntictacspec_engine = my_engine:handle\ntictacspec_games = tic-tac-toe\n"
    )

    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "-q", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    return run


def test_each_rule_is_a_test(run):
    output = run()
    assert "FAILED tictacspec::tic-tac-toe::toe.draw" in output
    assert "A full board is drawn" in output
    assert "1 failed, 12 passed" in output


def test_a_command_replaces_the_engine_of_the_ini_file(run):
    assert "20 passed" in run(f"--tictacspec-command={shlex.join([*TICTACSPEC, 'serve'])}")


def test_a_known_failure_is_expected(run, tmp_path):
    (tmp_path / "known.txt").write_text("tic-tac-toe toe.draw\ntic-tac-toe toe.win\n")
    output = run("--tictacspec-known-failures=known.txt")
    assert "12 passed, 2 xfailed" in output
    assert "toe.win: unexpected pass" in output


def test_naming_a_file_runs_only_that(run):
    assert "1 passed in" in run("test_own.py")


def test_an_engine_that_cannot_be_loaded_is_an_error(run):
    assert "the engine 'my_engine:nope' can't be loaded" in run(
        "--tictacspec-engine=my_engine:nope"
    )
