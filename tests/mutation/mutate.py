"""`make mutate`: mutmut on the rule code, judged by the vectors and the quick tests of the rules.

It fails on a survivor that survivors.txt doesn't explain, and on an explanation of none.
To try only some mutants, give patterns: `python -m tests.mutation.mutate '*.x_prize__*'`.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.tools import ROOT
from tictacspec.conformance.vectors.export import write_vectors

HERE = Path(__file__).parent
WORK = ROOT / "build" / "mutation"
RULE_CODE = ("places.py", "qubic.py", "tic_tac_toe.py", "turn/rules.py", "tactic/rules.py")
QUICK_TESTS = ("conftest.py", "games/test_api.py", "games/test_values.py", "spec/test_examples.py")


def prepare():
    """mutmut names modules by their path below src/, so it gets a copy laid out like that."""
    shutil.rmtree(WORK, ignore_errors=True)
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "reference/tictacspec", WORK / "src/tictacspec", ignore=ignore)
    shutil.copytree(ROOT / "spec", WORK / "src/tictacspec/spec", ignore=ignore)
    (WORK / "tests").mkdir()
    shutil.copy(HERE / "by_vectors.py", WORK / "tests/test_vectors.py")
    for test in QUICK_TESTS:
        (WORK / "tests" / test).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / "tests" / test, WORK / "tests" / test)
    write_vectors(WORK)
    paths = [f"src/tictacspec/games/{path}" for path in RULE_CODE]
    (WORK / "pyproject.toml").write_text(
        f"[tool.mutmut]\nsource_paths = ['src']\nonly_mutate = {paths}\n"
        "[tool.pytest.ini_options]\npythonpath = ['.']\n"
        "addopts = '--import-mode=importlib -p no:tictacspec -p no:hypothesispytest'\n"
    )


def mutmut(*arguments, **more):
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, cwd=WORK, check=True, text=True, **more).stdout


def change(mutant):
    """A mutant as its function and its new line, which outlast renumbering."""
    module, function = re.fullmatch(
        r"tictacspec\.games\.(.*)\.x(?:_|ǁ)(.*)__mutmut_\d+", mutant
    ).groups()
    diff = mutmut("show", mutant, capture_output=True).splitlines()
    added = [line[1:].partition("  #")[0].strip() for line in diff if re.match(r"\+(?!\+\+)", line)]
    return f"{module}.{function}: {' '.join(added)}"


def main(patterns):
    prepare()
    mutmut("run", *patterns)
    results = re.findall(r"(\S+): (.+)", mutmut("results", "--all=true", capture_output=True))
    if patterns:
        results = [(name, status) for name, status in results if status != "not checked"]
    # The rule code has no loop that a mutant could prolong, so a timeout is only a slow survivor.
    alive = [name for name, status in results if status != "killed"]
    survivors = set(map(change, alive))
    print(f"{len(results)} mutants: {len(results) - len(alive)} killed, {len(alive)} survived")
    lines = (HERE / "survivors.txt").read_text("utf-8").splitlines()
    explained = {line for line in lines if line and not line.startswith("#")}
    wrong = [f"UNEXPLAINED {each}" for each in sorted(survivors - explained)]
    wrong += [f"GONE {each}" for each in sorted(explained - survivors) if not patterns]
    print(*wrong, sep="\n")
    sys.exit(bool(wrong) or not results)


if __name__ == "__main__":
    main(sys.argv[1:])
