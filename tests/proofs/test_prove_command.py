import json

import pytest
import typer
import z3
from typer.testing import CliRunner

from tictacspec.cli.prove import prove
from tictacspec.records.reading import BadInput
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
