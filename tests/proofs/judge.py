"""Check theorems one by one, without their lemmas, on an edited copy of the code.

As a script, it reads a request on its standard input and writes a verdict a line.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = {"tictacspec": "reference/tictacspec", "tictacspec_proofs": "proofs/tictacspec_proofs"}
MOST_BYTES = 10**9  # broken code can loop for ever, and mustn't take the machine with it


def copy_code(folder):
    for name, path in PACKAGES.items():
        shutil.copytree(ROOT / path, folder / name)  # compiled files too, which saves a second


def prove(folder, *args):
    """The whole command, lemmas and all."""
    return subprocess.run(
        [sys.executable, "-m", "tictacspec", "prove", *args],
        env=os.environ | {"PYTHONPATH": str(folder)},
        capture_output=True,
        encoding="utf-8",
    )


def verdicts(folder, ids, timeout=None, **more):
    """For each id, its `status`, `failure` and `seconds`. None if the code doesn't load."""
    done = subprocess.run(
        [sys.executable, __file__],
        input=json.dumps({"ids": ids, **more}),
        env=os.environ | {"PYTHONPATH": str(folder), "PYTHONSAFEPATH": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )
    assert done.returncode in (0, 3), done.stderr
    return None if done.returncode else dict(map(json.loads, done.stdout.splitlines()))


def skip_known_work(known):
    """Ask Z3 nothing that it has already found impossible. None of this can fail a theorem."""
    from tictacspec_proofs.checking import prover
    from tictacspec_proofs.symbolic.terms import truth

    ask = prover.Prover._ask

    def ask_once(self, formula, *args, **more):
        self.checks += 1
        if truth(formula).digest in known:
            return None
        if not (model := ask(self, formula, *args, **more)):
            known.add(truth(formula).digest)
        return model

    prover.Prover._ask = ask_once
    prover.Prover._check_not_empty = lambda *_: None
    prover._reached = lambda broken, found, search: (found, "")


def main(ids, until_failure=False, known_file=None, learn=False):
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    try:
        from tictacspec_proofs import THEOREMS
    except Exception:
        sys.exit(3)
    if known_file:
        known = set(json.loads(Path(known_file).read_text()))
        skip_known_work(known)
    for name in ids:
        started = time.process_time()
        verdict = THEOREMS[name].check_alone()
        seconds = time.process_time() - started
        print(
            json.dumps(
                [name, {"status": verdict.status, "failure": verdict.failure, "seconds": seconds}]
            )
        )
        if until_failure and not verdict.proved:
            break
    if learn:
        Path(known_file).write_text(json.dumps([*known]))


if __name__ == "__main__":
    main(**json.load(sys.stdin))
