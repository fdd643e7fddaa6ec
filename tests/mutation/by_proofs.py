"""`make mutate JUDGE=proofs`: a seeded sample of mutants, with the proofs as the only judge.

It fails on a survivor that survivors-of-proofs.txt doesn't explain, and on an explanation of none.
"""

import argparse
import json
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.mutation.mutants import all_mutants
from tests.mutation.survivors import unexplained
from tests.proofs import judge
from tests.tools import ROOT
from tictacspec_proofs import THEOREMS

JOURNAL = ROOT / "build" / "mutation-by-proofs.jsonl"
SEED, SIZE = 1, 160
FAILS_TO_LOAD = "doesn't load"

# The modules whose theorems compare each game's code with the plain statement of its rules.
_PEGS = (".boards.lines", ".turn.moves", ".turn.headlines")
_SHOTS = (".boards.lines", ".tactic.shots", ".tactic.headlines")
_TOE = (".boards.lines", ".classics.toe")
_MODULES = {"turn": _PEGS, "qubic.py": _PEGS, "tactic": _SHOTS + _TOE, "tic_tac_toe.py": _TOE}


def shuffled(seed):
    """Sort by a hash of each name, so that an edit elsewhere leaves the rest of a sample alone."""
    return sorted(all_mutants(), key=lambda x: sha256(f"{seed} {x.name}".encode()).digest())


def theorems_about(file):
    """List the theorems that can run this file, with those that need no solver first."""
    modules = _MODULES.get(file.split("/")[0], _PEGS + _SHOTS + _TOE)
    theorems = [each for each in THEOREMS.values() if each.proof.__module__.endswith(modules)]
    return [each.id for each in sorted(theorems, key=lambda each: each.method == "solver")]


def fate(mutant):
    """Say how the mutant was caught and by which theorem, or that it survived."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        judge.copy_code(folder)
        (folder / "tictacspec/games" / mutant.file).write_text(mutant.source(), "utf-8")
        verdicts = judge.verdicts(folder, theorems_about(mutant.file), until_failure=True)
    if verdicts is None:
        return FAILS_TO_LOAD, ""
    theorem, last = verdicts.popitem()
    return ("survived", "") if last["status"] == "proved" else (last["status"], theorem)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--size", type=int, default=SIZE, help="how many mutants that load")
    parser.add_argument("--file", default="", help="only the files whose paths start like this")
    parser.add_argument("--resume", action="store_true", help="go on with an interrupted run")
    given = parser.parse_args()
    mutants = [each for each in shuffled(given.seed) if each.file.startswith(given.file)]
    if not mutants:
        parser.error(f"no file of the rule code starts with {given.file!r}")
    if not (given.resume and JOURNAL.exists()):
        check_the_unchanged_code({each.file for each in mutants})
        JOURNAL.parent.mkdir(exist_ok=True)
        JOURNAL.write_text("")
    done, fates = dict(map(json.loads, JOURNAL.read_text().splitlines())), {}
    for mutant in mutants:
        if mutant.name not in done:
            done[mutant.name] = fate(mutant)
            with JOURNAL.open("a") as journal:
                print(json.dumps([mutant.name, done[mutant.name]]), file=journal)
            print(len(fates) + 1, *done[mutant.name], mutant.name, flush=True)
        if done[mutant.name][0] != FAILS_TO_LOAD:  # any judge would catch that
            fates[mutant.name] = done[mutant.name][0]
        if len(fates) == given.size:
            break
    print(f"{len(fates)} of {len(mutants)} mutants: {dict(Counter(fates.values()))}")
    survivors = {name for name, status in fates.items() if status == "survived"}
    is_whole = (given.seed, given.size, given.file) == (SEED, SIZE, "")
    sys.exit(unexplained(survivors, Path(__file__).with_name("survivors-of-proofs.txt"), is_whole))


def check_the_unchanged_code(files):
    """A theorem that fails without any mutant would seem to kill them all."""
    for name in dict.fromkeys(name for file in sorted(files) for name in theorems_about(file)):
        if not THEOREMS[name].check_alone(with_obligations=False).proved:
            sys.exit(f"{name} fails on the unchanged code: run `tictacspec prove`")


if __name__ == "__main__":
    main()
