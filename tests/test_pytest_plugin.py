"""The pytest plugin, in a project of its own."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conformance.test_survival import UNRULY, assert_all_ended, wait_until
from tests.tools import ROOT, tictacspec

ENGINE = """
import json, pathlib, sys
from tictacspec.protocol import serving

def handle(request):
    reply = serving.handle(request)
    with pathlib.Path(__file__).with_name("requests").open("a") as log:
        print(*request.get("moves", ["hello"]), file=log)
    for offer in reply.get("games", {}).values():
        del offer["can"]
    for step in reply.get("steps", ()):
        del step["key"], step["legal"]
        if step["status"] == "drawn":
            step.update(status="won", winner=1)
    return reply

if __name__ == "__main__":
    serving.serve(sys.stdin.buffer, sys.stdout.buffer, handle)
"""
INI = "[pytest]\ntictacspec_engine = my_engine:handle\ntictacspec_games = tic-tac-toe\n"
DRAW = "tictacspec::tic-tac-toe::toe.draw"
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
ONLY_OURS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "tictacspec.pytest_plugin"}


@pytest.fixture
def run(tmp_path):
    (tmp_path / "my_engine.py").write_text(ENGINE)
    (tmp_path / "test_own.py").write_text("def test_own(): assert 1 + 1 == 2")
    (tmp_path / "pytest.ini").write_text(INI)

    def run(*arguments, folder=tmp_path, environment=ONLY_OURS):
        (tmp_path / "requests").write_text("")
        more = {"cwd": folder, "env": os.environ | environment}
        done = subprocess.run([*PYTEST, *arguments], capture_output=True, text=True, **more)
        return done.stdout + done.stderr

    return run


def requests(folder):
    return [line for line in (folder / "requests").read_text().splitlines() if line != "hello"]


def test_each_rule_is_a_test_and_a_blocked_one_is_an_error(run):
    output = run()
    assert f"FAILED {DRAW}" in output
    # The engine calls a draw a win, which blocks these rules: each has a case that ends in a draw.
    for rule in ("toe.refused", "toe.win", "toe.game-over"):
        assert f"ERROR tictacspec::tic-tac-toe::{rule}" in output
    assert "A full board is drawn" in output
    assert "1 failed, 9 passed, 1 skipped, 3 errors" in output


def test_the_printed_id_and_the_rerun_line_both_run_it_again(run, tmp_path):
    output = run(DRAW)
    assert "1 failed in" in output
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    rerun = re.search("Rerun: (.*)", output)[1]
    more = {"cwd": tmp_path, "env": {"PATH": path}, "capture_output": True, "text": True}
    assert "FAIL tic-tac-toe: toe.draw" in subprocess.run(rerun, shell=True, **more).stdout
    assert "did you mean 'tictacspec::tic-tac-toe::toe.draw'?" in run(DRAW + "n")


def test_only_the_chosen_rules_cases_are_sent(run, tmp_path):
    assert "1 passed, 13 deselected" in run("-k", "toe.occupied", "--tictacspec-cases=0")
    assert 18 <= len(requests(tmp_path)) < 30  # each indent, by each player


def test_workers_share_one_run(run, tmp_path):
    assert "1 failed, 9 passed" in run("-n", "2", "-W", "error", environment={})
    shared = requests(tmp_path)
    run()
    assert shared == requests(tmp_path)


@pytest.mark.parametrize("table", ["tool.pytest.ini_options", "tool.pytest"])
def test_toml_takes_lists_and_numbers_and_paths_are_relative_to_it(run, tmp_path, table):
    (tmp_path / "pytest.ini").unlink()
    write = ["conform", "--game=tic-tac-toe", "--cases=3", "--write-known-failures=known.txt"]
    tictacspec(*write, "--", sys.executable, "my_engine.py", cwd=tmp_path)
    (tmp_path / "pyproject.toml").write_text(
        f"[{table}]\ntictacspec_command = [{sys.executable!r}, 'my_engine.py']\n"
        "tictacspec_games = ['tic-tac-toe']\ntictacspec_cases = 3\ntictacspec_timeout = 30.5\n"
        "tictacspec_known_failures = 'known.txt'\n"
    )
    (tmp_path / "deeper").mkdir()
    output = run("-W", "error", folder=tmp_path / "deeper")
    assert "8 passed, 1 skipped, 4 xfailed" in output
    (tmp_path / "my_engine.py").write_text(ENGINE.replace("drawn", "never"))
    output = run(DRAW, folder=tmp_path / "deeper")
    assert ("1 failed" in output, "--write-known-failures=" in output) == (True, True)


def test_a_command_replaces_the_engine_of_the_ini_file(run):
    command = shlex.join([sys.executable, "-m", "tictacspec", "serve"])
    assert "1 passed in" in run(DRAW, f"--tictacspec-command={command}")


def test_naming_a_file_runs_only_that(run):
    assert "1 passed in" in run("test_own.py")


@pytest.mark.parametrize("setting", ["testpaths = mine", "addopts = mine"])
def test_the_value_of_an_option_is_not_taken_for_a_path(run, tmp_path, setting):
    (tmp_path / "mine").mkdir()
    (tmp_path / "pytest.ini").write_text(f"{INI}{setting}\n")
    assert DRAW in run("--collect-only", "--ignore-glob", "mine")


def test_the_fixtures_can_be_listed(run):
    output = run("--fixtures")
    assert "tmp_path" in output
    assert "INTERNALERROR" not in output


def test_only_the_last_failures_run_again(run):
    with_cache = "-p", "cacheprovider"
    run(*with_cache, DRAW)
    assert "1 failed, 13 deselected" in run(*with_cache, "--last-failed")


def test_an_engine_that_cannot_be_loaded_is_an_error(run):
    output = run("--tictacspec-engine=my_engine:nope")
    assert "the engine 'my_engine:nope' can't be loaded" in output
    assert "Traceback" not in output


def test_sigterm_leaves_no_adapter(run, tmp_path):
    command = shlex.join([*UNRULY, "hang-with-a-child", "c3", str(tmp_path)])
    flags = [f"--tictacspec-command={command}", "--tictacspec-timeout=300"]
    with subprocess.Popen([*PYTEST, *flags], cwd=tmp_path, env=os.environ | ONLY_OURS) as runner:
        wait_until(lambda: (tmp_path / "pids").exists() and (tmp_path / "pids").read_text())
        runner.terminate()
        assert runner.wait(30) == -signal.SIGTERM
    assert_all_ended(tmp_path)


def test_unused_it_imports_nothing_else(run, tmp_path):
    (tmp_path / "pytest.ini").unlink()
    (tmp_path / "test_own.py").write_text(
        "import sys\ndef test_own():\n"
        "    loaded = {it for it in sys.modules if it.startswith(('tictac', 'attr', 'typer'))}\n"
        "    assert loaded == {'tictacspec', 'tictacspec.pytest_plugin'}"
    )
    assert "1 passed in" in run()


@pytest.mark.wheel
@pytest.mark.parametrize(
    "versions", ["pytest==6.2.5", "pytest==7.1.3", "pytest==7.4.4 pluggy==1.0.0"]
)
def test_unused_it_breaks_no_old_pytest(tmp_path, versions):
    packages = tmp_path / "packages"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", packages]
    subprocess.run([*pip, *versions.split()], check=True)
    (tmp_path / "test_own.py").write_text("def test_own(): assert 1 + 1 == 2")
    environment = ONLY_OURS | {"PYTHONPATH": f"{packages}{os.pathsep}{ROOT / 'reference'}"}
    command = [sys.executable, "-S", *PYTEST[1:], "test_own.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout + done.stderr
