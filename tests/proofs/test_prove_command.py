import json
import subprocess

import pytest
import typer
import z3
from typer.testing import CliRunner

from tests.proofs import judge
from tests.tools import TICTACSPEC
from tictacspec.cli.prove import prove
from tictacspec.records.decode import BadInput
from tictacspec_proofs import THEOREMS

ROWS = "lines.rows-are-counted-exactly"


def run(*args):
    app = typer.Typer()
    app.command()(prove)
    return CliRunner().invoke(app, [str(arg) for arg in args])


def test_it_lists_each_theorem_in_plain_text():
    result = run("--theorem", "rotations.four", "--theorem", ROWS, "--theorem", ROWS)
    text = " ".join(result.stdout.split())
    assert result.exit_code == 0
    assert text.startswith(f"Line detection proved {ROWS} (solver, ")
    assert f"{THEOREMS[ROWS].statement} Rules: tactic.row.eight, tactic.row.double" in text
    assert "2 of 2 proved" in text
    assert "\x1b" not in text


def test_it_writes_json(tmp_path):
    run("--theorem", ROWS, "--json", tmp_path / "out.json")
    entry = {
        "id": ROWS,
        "statement": THEOREMS[ROWS].statement,
        "rules": ["tactic.row.eight", "tactic.row.double"],
        "proved": True,
        "status": "proved",
        "failure": None,
        "headline": False,
        "method": "solver",
        "rests_on": ["source.the-rule-code-can-be-followed"],
        "stand_ins": [],
    }
    assert json.loads((tmp_path / "out.json").read_text()) == {"theorems": [entry]}


def test_it_exports_obligations_that_stand_alone(tmp_path):
    run("--theorem", ROWS, "--smtlib", tmp_path / "new" / "folder")
    files = sorted((tmp_path / "new" / "folder").iterdir())
    assert [file.name for file in files] == [f"{ROWS}.001.smt2", f"{ROWS}.002.smt2"]
    for file, status in zip(files, ("unsat", "sat"), strict=True):
        solver = z3.Solver()
        solver.from_file(str(file))
        assert str(solver.check()) == status
        assert f"(set-info :status {status})" in file.read_text()


@pytest.mark.parametrize("option", ["--json", "--smtlib"])
def test_an_unwritable_path_is_refused_before_proving(option, tmp_path):
    (tmp_path / "file").touch()
    result = run("--theorem", ROWS, option, tmp_path / "file" / "out")
    assert isinstance(result.exception, BadInput)
    assert str(result.exception) == f"{tmp_path}/file/out: can't be written: Not a directory"
    assert result.stdout == ""


def test_an_unknown_theorem_is_refused_with_a_hint():
    result = run("--theorem", "symetry")
    assert isinstance(result.exception, BadInput)
    assert "did you mean 'symmetry'?" in str(result.exception)


def test_it_names_the_stand_ins():
    assert "Stand-ins for: format in Shape.board;" in run("--theorem", "text.a-board").stdout


def prove_after(folder, file, old, new, *args):
    judge.copy_code(folder)
    path = folder / "tictacspec" / file
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    return judge.prove(folder, *args)


def test_a_failed_lemma_is_shown_with_the_theorem_that_needs_it(tmp_path):
    name = "tic-tac-toe.nothing-follows-the-end"
    done = prove_after(tmp_path, "games/tic_tac_toe.py", "[GAME_OVER]", "[]", "--theorem", name)
    assert (done.returncode, done.stderr) == (1, "")
    assert "FAILED  classics.tic-tac-toe-follows-its-rules" in done.stdout
    assert done.stdout.endswith(f"UNPROVED  {name}\n")


@pytest.mark.parametrize(
    ("file", "line", "cause"),
    [
        ("games/turn/cube.py", "def (", "SyntaxError: invalid syntax"),
        ("games/tactic/grid.py", "1 // 0", "ZeroDivisionError: integer division or modulo by zero"),
        ("records/record.py", "import absent", "ModuleNotFoundError: No module named 'absent'"),
    ],
)
def test_code_that_fails_to_import_gets_a_message(file, line, cause, tmp_path):
    done = prove_after(tmp_path, file, "", f"{line}\n")
    place = f"{tmp_path}/tictacspec/{file}:1"
    message = f"tictacspec: nothing was proved, as the code fails to load: {place}: {cause}\n"
    assert (done.returncode, done.stdout, done.stderr) == (2, "", message)


def test_no_worker_outlives_it():
    with subprocess.Popen([*TICTACSPEC, "prove"], stdout=subprocess.PIPE) as command:
        command.stdout.readline()
        command.terminate()
        command.communicate(timeout=60)  # a worker would keep the pipe open
    assert command.returncode != 0
