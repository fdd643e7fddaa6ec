"""In a real project, the printed commands run the adapter, and the project still builds."""

import shutil
import subprocess

import pytest

from tests.budget import sample
from tests.starters.filling import Starter
from tests.starters.projects import ONE_MODULE_BUILDS, PROJECTS
from tictacspec.starters.layouts import LAYOUTS

HELLO = {"type": "hello", "protocol": 1}
PLAY = {"type": "play", "id": 1, "game": "tic-tac-toe", "options": {}, "moves": ["b1", "b1", "a3"]}


@pytest.mark.parametrize(
    "project",
    [
        pytest.param(PROJECTS[name], id=name, marks=PROJECTS[name].marks)
        for name in sample(PROJECTS, every=3)
    ],
)
def test_the_adapter_runs_and_the_project_still_builds(tmp_path, request, monkeypatch, project):
    def build_the_project():
        done = subprocess.run(
            project.own_build, shell=True, cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    # Gradle and .NET would otherwise leave servers running.
    monkeypatch.setenv("GRADLE_OPTS", "-Dorg.gradle.daemon=false")
    monkeypatch.setenv("MSBUILDDISABLENODEREUSE", "1")
    monkeypatch.setenv("UseSharedCompilation", "false")
    if project.language == "typescript":
        request.getfixturevalue("typescript_tools")
    for name, text in project.files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    folder = tmp_path / project.working_folder
    starter = Starter(folder, project.language, "--game=tic-tac-toe", *project.flags)
    assert starter.file.resolve() == tmp_path / project.adapter
    assert " ".join(starter.command) == project.run
    build_the_project()

    starter.fill_in(engine=tmp_path / project.engine).build()
    _, reply = starter.replies(HELLO, PLAY)
    boards = [step["board"] for step in reply["steps"]]
    assert boards == [".........", ".1.......", ".1.......", ".1....2.."]
    assert reply["steps"][2]["refused"]
    build_the_project()


@pytest.mark.parametrize("files", ONE_MODULE_BUILDS.values(), ids=list(ONE_MODULE_BUILDS))
def test_a_python_project_of_one_module_gets_no_second_one(tmp_path, monkeypatch, files):
    monkeypatch.chdir(tmp_path)
    for name in ("engine.py", *files):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert LAYOUTS["python"](None, False).adapter.as_posix() == "tools/adapter.py"


@pytest.mark.soak
@pytest.mark.skipif(not shutil.which("python3.9"), reason="no python3.9")
@pytest.mark.parametrize("flags", [[], ["--judge"]])
def test_the_python_starter_runs_on_python_3_9(tmp_path, flags):
    starter = Starter(tmp_path, "python", "--game=tic-tac-toe", *flags).fill_in()
    starter.command[0] = "python3.9"
    judge = {"type": "judge", "id": 2, "game": "tic-tac-toe", "boards": ["111.22..."]}
    played, judged = starter.replies(PLAY, judge)
    assert ("steps" in played, judged["winners"]) == (not flags, [1])
