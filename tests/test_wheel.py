"""The built package stands alone: every command works outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.tools import ROOT

pytestmark = pytest.mark.wheel


def test_every_command_works_from_a_clean_install(tmp_path):
    def run(*command, stdin=""):
        done = subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    # From a copy, as setuptools would pack whatever an earlier build left in the checkout.
    ignore = shutil.ignore_patterns(".*", "build", "site", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, tmp_path / "source", ignore=ignore)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "./source")
    shutil.rmtree(tmp_path / "source")
    run(sys.executable, "-m", "venv", "clean")
    run("clean/bin/pip", "install", *tmp_path.glob("*.whl"))

    command = "clean/bin/tictacspec"
    assert run(command, "--version") == run("clean/bin/python", "-m", "tictacspec", "--version")
    assert "toe.win" in run(command, "replay", "-", stdin="game: tic-tac-toe\na1 a2 b1 b2 c1")
    assert "qubic.jsonl" in run(command, "vectors", "--game=qubic", "--out", "vectors")
    assert "proved" in run(command, "prove", "--theorem", "lines")
    for language in ("python", "javascript"):
        assert "Wrote" in run(command, "init", "--game", "qubic", "--language", language)
    reports = ["--json=r.json", "--junit=r.xml", "--html=r.html"]
    assert "conforms" in run(command, "conform", "--game=qubic", *reports, "--", command, "serve")
    run("clean/bin/python", "-c", "import tictacspec.strategies")
    [package] = tmp_path.glob("clean/lib/*/site-packages/tictacspec")
    assert (package / "py.typed").exists()
    assert (package / "spec/schemas/report.json").exists()
