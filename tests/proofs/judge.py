"""Check theorems one by one, without their lemmas, on a changed copy of the code.

As a script, it reads a request on its standard input and writes one verdict on each line.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PACKAGES = {"tictacspec": "reference/tictacspec", "tictacspec_proofs": "proofs/tictacspec_proofs"}
MOST_BYTES = 10**9  # broken code can loop for ever, and mustn't take the machine with it
FAILS_TO_LOAD = 3  # an exit status


class Change(NamedTuple):
    """A change replaces some text wherever it stands in one file."""

    package: str
    file: str
    old: str
    new: str

    def occurrences(self):
        return (ROOT / PACKAGES[self.package] / self.file).read_text("utf-8").count(self.old)

    def apply(self, folder):
        path = folder / self.package / self.file
        text = path.read_text("utf-8")
        assert self.old in text, self
        path.write_text(text.replace(self.old, self.new), "utf-8")


def in_the_rules(file, old, new):
    return Change("tictacspec", f"games/{file}", old, new)


def in_the_kit(file, old, new):
    return Change("tictacspec", f"conformance/vectors/{file}", old, new)


def in_the_proofs(file, old, new):
    return Change("tictacspec_proofs", file, old, new)


def copy_code(folder, *changes):
    for name, path in PACKAGES.items():
        shutil.copytree(ROOT / path, folder / name)  # compiled files too, which saves a second
    for change in changes:
        change.apply(folder)


def prove(folder, *args):
    """Run the whole command on the copy, lemmas and all."""
    return subprocess.run(
        [sys.executable, "-m", "tictacspec", "prove", *args],
        env=os.environ | {"PYTHONPATH": str(folder)},
        capture_output=True,
        encoding="utf-8",
    )


def verdicts(folder, ids, until_failure=False):
    """Return each theorem's `status`, `failure` and `seconds`, or None if the code doesn't load."""
    done = subprocess.run(
        [sys.executable, __file__],
        input=json.dumps({"ids": ids, "until_failure": until_failure}),
        env=os.environ | {"PYTHONPATH": str(folder), "PYTHONSAFEPATH": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode in (0, FAILS_TO_LOAD), done.stderr
    return None if done.returncode else dict(map(json.loads, done.stdout.splitlines()))


def main(ids, until_failure):
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    try:
        from tictacspec_proofs import THEOREMS
    except Exception:
        sys.exit(FAILS_TO_LOAD)
    for name in ids:
        started = time.process_time()
        verdict = THEOREMS[name].check_alone(with_obligations=False)
        seconds = time.process_time() - started
        parts = {"status": verdict.status, "failure": verdict.failure, "seconds": seconds}
        print(json.dumps([name, parts]))
        if until_failure and not verdict.proved:
            break


if __name__ == "__main__":
    main(**json.load(sys.stdin))
