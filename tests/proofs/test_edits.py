"""Every theorem is seen to fail, on a copy of the reference with one thing wrong."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tictacspec
from tests.proofs.edits import EDITS
from tictacspec_proofs import THEOREMS

MAIN = "from tictacspec.cli import main; main()"
DRAWN_BOARD = re.compile(r"^ +a  b  c.*\n +1 +[.*1-9] ", re.M)
ABOUT_NO_BOARD = {"shots.the-limits-of-a-shot-are-kept"}


def broken_copy(folder, edit):
    source = Path(tictacspec.__file__).parent
    shutil.copytree(source, folder / "tictacspec", ignore=shutil.ignore_patterns("__pycache__"))
    file = folder / "tictacspec" / "games" / edit.file
    text = file.read_text("utf-8")
    assert text.count(edit.old) == 1, "the edit no longer fits the reference"
    file.write_text(text.replace(edit.old, edit.new), "utf-8")


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_fails_its_theorems_with_a_drawn_counterexample(edit, tmp_path):
    broken_copy(tmp_path, edit)
    filters = [f"--theorem={name}" for name in edit.breaks]
    done = subprocess.run(
        [sys.executable, "-c", MAIN, "prove", "--json=verdicts.json", *filters],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )

    assert (done.returncode, done.stderr) == (1, "")
    verdicts = json.loads((tmp_path / "verdicts.json").read_text("utf-8"))["theorems"]
    assert {each["id"]: each["proved"] for each in verdicts} == dict.fromkeys(edit.breaks, False)
    for name in set(edit.breaks) - ABOUT_NO_BOARD:
        report = done.stdout.split(f"FAILED  {name}  (")[1].split("FAILED")[0]
        assert DRAWN_BOARD.search(report), report


def test_the_edits_break_every_theorem():
    assert {name for edit in EDITS.values() for name in edit.breaks} == set(THEOREMS)
