"""`tictacspec init`, and the example adapters, which are its starters filled in."""

import sys
from importlib.util import find_spec
from pathlib import PureWindowsPath

import pytest

from tests.starters.filling import YOURS
from tests.tools import ROOT, conform, tictacspec
from tictacspec.starters.commands import TOOLCHAINS


def test_a_file_is_never_overwritten(tmp_path):
    (tmp_path / "adapter.py").write_text("mine")
    assert tictacspec("init", "--game", "qubic", cwd=tmp_path).returncode == 2
    assert (tmp_path / "adapter.py").read_text() == "mine"


def test_a_name_that_the_build_would_overwrite_is_refused(tmp_path):
    done = tictacspec("init", "--game=qubic", "--language=rust", "--out=adapter", cwd=tmp_path)
    assert (done.returncode, [*tmp_path.iterdir()]) == (2, [])
    assert "ends in .rs" in done.stderr


@pytest.mark.parametrize(
    ("language", "file", "build", "run"),
    [
        ("python", r"src\adapter.py", "", "python src/adapter.py"),
        ("java", r"src\Adapter.java", "javac -cp src src/Adapter.java", "java -cp src Adapter"),
        ("go", "adapter.go", "go build -o ./adapter.exe adapter.go", "./adapter.exe"),
        ("csharp", "Adapter.cs", "csc -out:./Adapter.exe Adapter.cs", "./Adapter.exe"),
    ],
)
def test_the_commands_for_windows(language, file, build, run):
    commands = TOOLCHAINS[language].commands(PureWindowsPath(file), windows=True)
    assert commands == (build.split(), run.split())


def test_the_tutorial_shows_the_example_workflow():
    workflow = (ROOT / "examples/conformance.yml").read_text()
    assert f"\n{workflow}```\n" in (ROOT / "docs/engines/tutorial.md").read_text()


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*/*adapter.*")), ids=lambda it: it.name)
def test_an_example_adapter_is_a_starter(tmp_path, path):
    tictacspec("init", "--game", "qubic", "--language", path.parent.name, "--out", tmp_path / "it")
    assert YOURS.sub("", path.read_text()) == YOURS.sub("", (tmp_path / "it").read_text())


@pytest.mark.parametrize(
    ("name", "module", "words"),
    [("openspiel", "pyspiel", ["undo", "copy", "save"]), ("pettingzoo", "pettingzoo", ["reset"])],
)
def test_a_real_engine_conforms(tmp_path, name, module, words):
    if not find_spec(module):
        pytest.skip(f"{name} is not installed: pip install '.[engines]'")
    done, report = conform(
        tmp_path, "--", sys.executable, ROOT / f"examples/python/{name}_adapter.py"
    )
    assert (done.returncode, report["failures"]) == (0, [])
    assert report["cases"] > 958
    assert {*words} < {*report["families"]["tic-tac-toe"]}
