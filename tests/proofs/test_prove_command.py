"""`tictacspec prove`: its report, its files, and how it ends when something goes wrong."""

import json
import subprocess

import pytest
import typer
import z3
from typer.testing import CliRunner

from tests.proofs import judge
from tests.proofs.judge import in_the_proofs, in_the_rules
from tests.tools import TICTACSPEC
from tictacspec.cli.prove import prove
from tictacspec.records.decode import BadInput
from tictacspec_proofs import THEOREMS

LINES = "lines.a-line-is-held-when-it-is-filled"


def run(*args):
    app = typer.Typer()
    app.command()(prove)
    return CliRunner().invoke(app, [str(arg) for arg in args])


def test_it_lists_each_theorem_in_plain_text():
    result = run("--theorem", "lines.the-grid", "--theorem", LINES, "--theorem", LINES)
    text = " ".join(result.stdout.split())
    assert result.exit_code == 0
    assert text.startswith("Places and lines proved lines.the-grid-has-eight (enumeration, ")
    assert f"proved {LINES} (solver, " in text
    assert f"{THEOREMS[LINES].statement} Rules: turn.win.four, tactic.row.eight" in text
    assert "2 of 2 proved" in text
    assert "\x1b" not in text


def test_it_writes_json(tmp_path):
    run("--theorem", LINES, "--json", tmp_path / "out.json")
    entry = {
        "id": LINES,
        "statement": THEOREMS[LINES].statement,
        "rules": ["turn.win.four", "tactic.row.eight"],
        "proved": True,
        "status": "proved",
        "failure": None,
        "headline": False,
        "method": "solver",
        "rests_on": [],
    }
    assert json.loads((tmp_path / "out.json").read_text()) == {"theorems": [entry]}


def test_it_exports_obligations_that_stand_alone(tmp_path):
    run("--theorem", LINES, "--smtlib", tmp_path / "new" / "folder")
    files = sorted((tmp_path / "new" / "folder").iterdir())
    assert [file.name for file in files] == [f"{LINES}.001.smt2", f"{LINES}.002.smt2"]
    for file, status in zip(files, ("unsat", "sat"), strict=True):
        solver = z3.Solver()
        solver.from_file(str(file))
        assert str(solver.check()) == status
        assert f"(set-info :status {status})" in file.read_text()


@pytest.mark.parametrize("option", ["--json", "--smtlib"])
def test_an_unwritable_path_is_refused_before_proving(option, tmp_path):
    (tmp_path / "file").touch()
    result = run("--theorem", LINES, option, tmp_path / "file" / "out")
    assert isinstance(result.exception, BadInput)
    assert str(result.exception) == f"{tmp_path}/file/out: can't be written: Not a directory"
    assert result.stdout == ""


@pytest.mark.parametrize(("option", "name"), [("--json", ""), ("--smtlib", f"{LINES}.001.smt2")])
def test_it_replaces_its_own_output_and_nothing_else(option, name, tmp_path):
    args, file = ("--theorem", LINES, option, tmp_path / "out"), tmp_path / "out" / name
    assert [run(*args).exit_code, run(*args).exit_code] == [0, 0]
    file.write_text("my notes")
    assert isinstance(run(*args).exception, BadInput)
    assert file.read_text() == "my notes"


def test_an_unknown_theorem_is_refused_with_a_hint():
    result = run("--theorem", "symetry")
    assert isinstance(result.exception, BadInput)
    assert "did you mean 'symmetry'?" in str(result.exception)


def statuses(report):
    return {each["id"]: each["status"] for each in json.loads(report.read_text())["theorems"]}


def starting_two_proofs_with(code):
    first = "    for game, board in _BOARDS.items():\n        grid = GAMES[game].grid\n"
    second = '    _check_the_lines(prover, "tic-tac-turn", 76)\n'
    return [in_the_proofs("boards/lines.py", old, f"    {code}\n{old}") for old in (first, second)]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (starting_two_proofs_with("import os; os.kill(os.getpid(), 9)"), "checking it died"),
        (starting_two_proofs_with("raise SystemExit(0)"), "checking it died"),
        (starting_two_proofs_with("raise MemoryError"), "The proof stopped at MemoryError"),
        (
            [
                *starting_two_proofs_with("import time; time.sleep(600)"),
                in_the_proofs("running.py", "THEOREM = 600", "THEOREM = 4"),
            ],
            "There is no proof: it ran for over",
        ),
    ],
    ids=["killed", "exits", "out of memory", "overruns"],
)
def test_a_lost_worker_leaves_its_theorem_unproved_and_the_others_finish(changes, reason, tmp_path):
    lost = ["lines.names-are-coordinates", "lines.the-cube-has-seventy-six"]
    others = ["lines.the-grid-has-eight", LINES]
    judge.copy_code(tmp_path, *changes)
    chosen = [f"--theorem={name}" for name in lost + others]
    done = judge.prove(tmp_path, *chosen, "--json", tmp_path / "out.json")
    assert (done.returncode, done.stderr) == (1, "")
    assert statuses(tmp_path / "out.json") == {
        **dict.fromkeys(lost, "unproved"),
        **dict.fromkeys(others, "proved"),
    }
    assert done.stdout.count(reason) == 2
    assert done.stdout.endswith("".join(f"UNPROVED  {name}\n" for name in lost))


def test_a_failed_lemma_is_shown_with_the_theorem_that_needs_it(tmp_path):
    name = "tic-tac-toe.nothing-follows-the-end"
    judge.copy_code(tmp_path, in_the_rules("tic_tac_toe.py", "reasons.append(GAME_OVER)", "pass"))
    done = judge.prove(tmp_path, "--theorem", name, "--json", tmp_path / "out.json")
    assert statuses(tmp_path / "out.json")["classics.tic-tac-toe-follows-its-rules"] == "refuted"
    assert (done.returncode, done.stderr) == (1, "")
    assert "FAILED  classics.tic-tac-toe-follows-its-rules" in done.stdout
    assert f"UNPROVED  {name}\n" in done.stdout.partition(" proved in ")[2]


@pytest.mark.parametrize(
    ("file", "line", "cause"),
    [
        ("games/turn/rules.py", "def (", "SyntaxError: invalid syntax"),
        (
            "games/tactic/model.py",
            "1 / 0",
            "ZeroDivisionError: division by zero",
        ),
        ("records/record.py", "import absent", "ModuleNotFoundError: No module named 'absent'"),
    ],
)
def test_code_that_fails_to_import_gets_a_message(file, line, cause, tmp_path):
    judge.copy_code(tmp_path)
    path = tmp_path / "tictacspec" / file
    code = path.read_text("utf-8")
    path.write_text(f"{code}{line}\n", "utf-8")
    done = judge.prove(tmp_path)
    place = f"{path}:{len(code.splitlines()) + 1}"
    message = f"tictacspec: the code fails to load: {place}: {cause}\n"
    assert (done.returncode, done.stdout, done.stderr) == (2, "", message)


def test_no_worker_outlives_it():
    with subprocess.Popen([*TICTACSPEC, "prove"], stdout=subprocess.PIPE) as command:
        command.stdout.readline()
        command.terminate()
        command.communicate(timeout=60)  # a worker would keep the pipe open
    assert command.returncode != 0
