"""Does what a page of the manual tells its reader to do, and checks what the page shows."""

import doctest
import re
import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile

RED = re.compile("FAIL |only got better")
# A slow run prints this, so whether it is there depends on the clock.
PROGRESS = re.compile(r"^tictacspec: [\d,]+ cases? sent.*\n", re.M)


class Terminal:
    """A shell that keeps its folder and its variables from one command to the next."""

    def __init__(self, folder, variables):
        self.folder, self.variables = folder, variables

    def run(self, command, status=None):
        """Return what a command prints. Unless `status` is given, it fails only if it says so."""
        with NamedTemporaryFile("r") as state:
            done = subprocess.run(
                ["bash", "-c", f"trap 'env -0 > {state.name}' EXIT\n{command}"],
                cwd=self.folder,
                env=self.variables,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            self.variables = dict(pair.split("=", 1) for pair in state.read().split("\0")[:-1])
        self.folder = Path(self.variables["PWD"])
        expected = int(bool(RED.search(done.stdout))) if status is None else status
        assert done.returncode == expected, f"$ {command}\n{done.stdout}"
        return PROGRESS.sub("", done.stdout)

    def type_in(self, session):
        """Run each command of a `console` block, and compare what it prints with the block."""
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
            output = self.run(command)
            is_as_shown = doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS)
            assert is_as_shown, f"$ {command}\n{output}\nThe page shows:\n{shown}"
