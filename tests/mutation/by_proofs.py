"""`make mutate JUDGE=proofs`: a seeded sample of mutants, with the proofs as the only judge.

It fails on a survivor that survivors-of-proofs.txt doesn't explain, and on an explanation of none.
The sampled games that `prove` also plays are no proofs, and are left out.
"""

import argparse
import json
import shutil
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

from tests.mutation.mutants import all_mutants
from tests.mutation.survivors import unexplained
from tests.proofs import judge
from tests.tools import ROOT
from tictacspec_proofs import THEOREMS

WORK = ROOT / "build" / "mutation-by-proofs"
KNOWN, ORDER, JOURNAL = (WORK / name for name in ("known.json", "order.json", "journal.jsonl"))
SEED, SIZE = 1, 160

# These are about the plain statement of the rules, or add nothing about the reference.
_SKIPPED = ("joining", "pegs", "samples", "witnesses", "kit")


def shuffled(seed):
    """By a hash of each name, so that an edit elsewhere leaves the rest of the sample alone."""
    return sorted(all_mutants(), key=lambda x: sha256(f"{seed} {x.name}".encode()).digest())


def prepare():
    """Find the quickest order of the theorems, and what Z3 needn't be asked again."""
    shutil.rmtree(WORK, ignore_errors=True)
    judge.copy_code(WORK)
    KNOWN.write_text("[]")
    ids = [
        name
        for name, theorem in THEOREMS.items()
        if not any(part in theorem.proof.__module__ for part in _SKIPPED)
        and not name.startswith(("symmetry.", "rounds.", "shots.no-ball"))
    ]
    for learn in (True, False):
        found = judge.verdicts(WORK, ids, known_file=str(KNOWN), learn=learn)
    assert all(each["status"] == "proved" for each in found.values()), "run `tictacspec prove`"
    ORDER.write_text(json.dumps(sorted(ids, key=lambda name: found[name]["seconds"])))
    JOURNAL.touch()


def fate(mutant):
    """How it was caught and by which theorem, or that it survived."""
    unrelated = {"turn": (".tactic.", ".toe"), "tactic": (".turn.", ".qubic")}.get(
        {"qubic.py": "turn", "tic_tac_toe.py": "tactic"}.get(
            mutant.file, mutant.file.split("/")[0]
        ),
        (),
    )
    ids = json.loads(ORDER.read_text())
    ids = [x for x in ids if not any(part in THEOREMS[x].proof.__module__ for part in unrelated)]
    folder = WORK / "mutant"
    shutil.rmtree(folder, ignore_errors=True)
    for package in judge.PACKAGES:
        shutil.copytree(WORK / package, folder / package)
    (folder / "tictacspec/games" / mutant.file).write_text(mutant.source(), "utf-8")
    found = judge.verdicts(folder, ids, until_failure=True, known_file=str(KNOWN))
    if found is None:
        return "doesn't load", ""
    name, last = found.popitem()
    return ("survived", "") if last["status"] == "proved" else (last["status"], name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--size", type=int, default=SIZE, help="how many mutants that load")
    parser.add_argument("--resume", action="store_true", help="go on with an interrupted run")
    given = parser.parse_args()
    if not (given.resume and JOURNAL.exists()):
        prepare()
    done, fates = dict(map(json.loads, JOURNAL.read_text().splitlines())), {}
    for mutant in shuffled(given.seed):
        if mutant.name not in done:
            done[mutant.name] = fate(mutant)
            with JOURNAL.open("a") as journal:
                print(json.dumps([mutant.name, done[mutant.name]]), file=journal)
            print(len(fates) + 1, *done[mutant.name], mutant.name, flush=True)
        if done[mutant.name][0] != "doesn't load":  # any judge would catch that
            fates[mutant.name] = done[mutant.name][0]
        if len(fates) == given.size:
            break
    print(f"{len(fates)} of {len(all_mutants())} mutants: {dict(Counter(fates.values()))}")
    survivors = {name for name, status in fates.items() if status == "survived"}
    listed = Path(__file__).with_name("survivors-of-proofs.txt")
    sys.exit(unexplained(survivors, listed, is_whole=(given.seed, given.size) == (SEED, SIZE)))


if __name__ == "__main__":
    main()
