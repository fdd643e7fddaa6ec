"""`tictacspec init`, and the example adapters, which are its starters filled in."""

import ast
import json
import re
from pathlib import Path

import pytest

from tests.starters.filling import YOURS
from tests.tools import ROOT, schema, tictacspec
from tictacspec.games import game_named
from tictacspec.records.decode import BadInput
from tictacspec.starters import starter
from tictacspec.starters.layouts import LAYOUTS


def test_a_file_is_never_overwritten(tmp_path):
    (tmp_path / "adapter.py").write_text("mine")
    assert tictacspec("init", "--game", "qubic", cwd=tmp_path).returncode == 2
    assert (tmp_path / "adapter.py").read_text() == "mine"


def test_a_name_that_the_build_would_overwrite_is_refused(tmp_path):
    done = tictacspec("init", "--game=qubic", "--language=rust", "--out=adapter", cwd=tmp_path)
    assert (done.returncode, [*tmp_path.iterdir()]) == (2, [])
    assert "ends in .rs" in done.stderr


def create(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


GRADLE = {"build.gradle": "", "gradlew.bat": "", "src/main/java/my/Game.java": "package my;"}


@pytest.mark.parametrize(
    ("language", "files", "out", "build", "run"),
    [
        ("python", {}, "src/adapter.py", "", "python src/adapter.py"),
        (
            "python",
            {".venv/Scripts/python.exe": ""},
            None,
            "",
            "./.venv/Scripts/python.exe adapter.py",
        ),
        ("java", {}, "src/Adapter.java", "javac -cp src src/Adapter.java", "java -cp src Adapter"),
        (
            "java",
            GRADLE,
            None,
            "./gradlew.bat -q classes",
            "java -cp build/classes/java/main;build/resources/main my.Adapter",
        ),
        ("go", {}, None, "go build -o ./adapter.exe adapter.go", "./adapter.exe"),
        ("csharp", {}, None, "csc -out:./Adapter.exe Adapter.cs", "./Adapter.exe"),
    ],
)
def test_the_commands_for_windows(tmp_path, monkeypatch, language, files, out, build, run):
    create(tmp_path, files)
    monkeypatch.chdir(tmp_path)
    layout = LAYOUTS[language](out and Path(out), True)
    assert (list(layout.build), list(layout.run)) == (build.split(), run.split())


@pytest.mark.parametrize(
    ("language", "files", "message"),
    [
        ("rust", {"Cargo.toml": "[package"}, "Cargo.toml: is not valid TOML"),
        ("rust", {"Cargo.toml": "[workspace]"}, "run init in the folder of your engine's crate"),
        ("javascript", {"package.json": "{,}"}, "package.json: is not valid JSON"),
        ("java", {"settings.gradle": "", "app/src/main/java/A.java": ""}, "has modules"),
    ],
)
def test_a_project_that_has_no_place_for_it_is_explained(
    tmp_path, monkeypatch, language, files, message
):
    create(tmp_path, files)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match=message):
        LAYOUTS[language](None, False)


def test_a_project_above_the_repository_is_not_ours(tmp_path, monkeypatch):
    create(tmp_path, {"Cargo.toml": '[package]\nname = "other"', "mine/.git/HEAD": ""})
    monkeypatch.chdir(tmp_path / "mine")
    assert LAYOUTS["rust"](None, False).adapter == Path("adapter.rs")


def test_nothing_is_written_if_one_of_two_files_is_there(tmp_path):
    project = '<Project Sdk="Microsoft.NET.Sdk" />'
    create(tmp_path, {"Game.csproj": project, "Adapter/Adapter.cs": "mine"})
    done = tictacspec("init", "--game=qubic", "--language=csharp", cwd=tmp_path)
    assert (done.returncode, [*tmp_path.glob("Adapter/**/*.csproj")]) == (2, [])


def test_the_default_language_points_to_the_projects_own(tmp_path):
    create(tmp_path, {"go.mod": "module game"})
    assert "--language go" in tictacspec("init", "--game=qubic", cwd=tmp_path).stdout


def test_the_starter_shows_a_shot_that_displaces_one_ball_and_knocks_one_out():
    text = starter("python", [game_named("tictactactic")], {"import_path": ""}, judge_only=False)
    prose = " ".join(text.replace("#", " ").split())
    shot = json.loads(re.search(r"out of the grid: (\{.*?\}\})", prose)[1])
    assert shot["displaced"] == {"b2": "c3", "a1": "out"}
    schema("request").validate(
        {"type": "play", "id": 1, "game": "tictactactic", "options": {}, "moves": [shot]}
    )


@pytest.mark.parametrize("judge_only", [False, True])
def test_the_python_starter_is_written_in_python_3_9(judge_only):
    """`make soak` runs it on 3.9 itself, which can't evaluate an annotation like `int | None`."""
    text = starter("python", [game_named("qubic")], {"import_path": ""}, judge_only=judge_only)
    first_statement = ast.parse(text, feature_version=(3, 9)).body[0]
    assert ast.unparse(first_statement) == "from __future__ import annotations"


def test_the_tutorial_shows_the_example_workflow():
    workflow = (ROOT / "examples/conformance.yml").read_text()
    assert f"\n{workflow}```\n" in (ROOT / "docs/engines/tutorial.md").read_text()


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("examples/*/*adapter.*")), ids=lambda path: path.name
)
def test_an_example_adapter_is_a_starter(tmp_path, path):
    language = {".py": "python", ".js": "javascript"}[path.suffix]
    tictacspec("init", "--game=qubic", "--language", language, "--out=new", cwd=tmp_path)
    assert YOURS.sub("", path.read_text()) == YOURS.sub("", (tmp_path / "new").read_text())
