"""Every part of the package works with the lowest version of each library that it allows."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.tools import ROOT

pytestmark = pytest.mark.lowest


def lowest_versions():
    """Pin each library, and pytest, to its lower bound. What those need is as new as can be."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    bounds = dict(found.groups() for need in needs if (found := re.match(r"(.*)>=([\d.]+)", need)))
    bounds["pytest"] = "7.2"  # the plugin's bound, which is lower than that of our own tests
    names = {re.match(r"[\w-]+", need)[0] for need in project["dependencies"]} | {"pytest"}
    return [f"{name}=={bounds[name]}" for name in sorted(names)]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Install into a new environment, and return a function that runs its Python."""
    folder = tmp_path_factory.mktemp("lowest")
    for part in ("reference", "proofs", "spec", "examples"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    python = folder / "venv/bin/python"
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet"]
    subprocess.run([*install, "--no-compile", folder, *lowest_versions()], check=True)
    (folder / "pyproject.toml").unlink()  # or pytest would take our settings

    def run(arguments, stdin=b"", status=0):
        command = [python, *arguments.replace("PYTHON", str(python)).split()]
        here = folder / "examples/python"
        done = subprocess.run(command, cwd=here, input=stdin, capture_output=True)
        output = (done.stdout + done.stderr).decode()
        assert (done.returncode, "Traceback" in output) == (status, False), output
        return output

    return run


@pytest.mark.parametrize("command", ["", "conform", "init", "prove", "replay", "serve", "vectors"])
def test_help(run, command):
    assert "Usage: tictacspec" in run(f"-m tictacspec {command} --help")


def test_a_wrong_command_line(run):
    assert "--game" in run("-m tictacspec init", status=2)
    assert "cobol" in run("-m tictacspec init --game qubic --language cobol", status=2)


def test_replay(run):
    record = "game: tic-tac-toe\na1 a2 b1 b2 c1 # thé\n".encode("cp1252")
    assert "player 1 wins" in run("-m tictacspec replay -", record)


def test_init_and_vectors(run):
    assert "Wrote" in run("-m tictacspec init --game qubic --out new.py")
    assert "tic-tac-toe.jsonl" in run("-m tictacspec vectors --game tic-tac-toe --out vectors")


def test_conform_with_every_report(run):
    flags = "--json r.json --junit r.xml --html r.html --rule turn.line.slant-both-ways"
    assert "FAIL" in run(f"-m tictacspec conform {flags} -- PYTHON broken.py", status=1)


def test_prove(run):
    assert "1 of 1 proved" in run("-m tictacspec prove --theorem shots.a-foul-has-its-rule")


def test_the_state_machine_and_the_claims(run):
    assert " passed" in run("-m pytest test_engine.py test_claims.py")


def test_the_plugin(run):
    flags = "--tictacspec-engine=tictacspec.protocol.serving:handle --tictacspec-games=tic-tac-toe"
    assert " passed" in run(f"-m pytest {flags} tictacspec::tic-tac-toe::toe.win")
