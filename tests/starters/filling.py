"""Doing with a starter what its user would."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tests.tools import tictacspec

ENGINES = {
    "python": "engine.py",
    "javascript": "engine.js",
    "java": "Engine.java",
    "cpp": "engine.hpp",
    "rust": "engine.rs",
    "go": "engine.go",
    "csharp": "Engine.cs",
}
YOURS = re.compile(r"(?<=YOUR ENGINE: from here).*(?=YOUR ENGINE: to here)", re.S)

_COMMENTS = r"((?:[ \t]*(?://|#) .*\n)*)"
_STUB = re.compile(r'^.*(?:"fill in \w+"|// fill in State).*\n' + _COMMENTS, re.M)
_LOAD = re.compile(r"(?<=Bring in your engine\.\n)" + _COMMENTS)
_EXTRA = re.compile(r"^(?=[ \t]*(?:// on\.|# def on_))" + _COMMENTS, re.M)


def _uncommented(found):
    return re.sub(r"^([ \t]*)(?://|#) ", r"\1", found[1], flags=re.M)


class Starter:
    """A starter that `init` has written, with the commands that it printed."""

    def __init__(self, folder, language, *flags):
        self.folder, self.language = folder, language
        done = tictacspec("init", "--language", language, *flags, cwd=folder)
        self.file = folder / re.match(r"Wrote (.*)\. Fill in", done.stdout)[1]
        *self._builds, conform = map(shlex.split, re.findall(r"^  (.*)", done.stdout, re.M))
        self.command = conform[conform.index("--") + 1 :]
        if language == "python":
            self.command[0] = sys.executable
        self._lists_sources = "Add your engine's source files" in done.stdout
        self._sources = []

    def fill_in(self, extras=True):
        """By uncommenting what it shows, for the engine that is there in its language."""

        def filled(yours):
            text = _LOAD.sub(_uncommented, _STUB.sub(_uncommented, yours[0]))
            text = _EXTRA.sub(_uncommented, text) if extras else text
            text = re.sub(r"(Engine(?:::new)?)\(\)", r"\1(1)", text)
            return re.sub(r"\bState\b", "Engine", text) if self.language == "java" else text

        self.file.write_text(YOURS.sub(filled, self.file.read_text()))
        source = Path(__file__).parent / "engines" / ENGINES[self.language]
        copied = Path(shutil.copy(source, self.file.parent))
        if self._lists_sources and source.suffix != ".hpp":
            self._sources = [str(copied.relative_to(self.folder))]
        return self

    def build(self):
        for command in self._builds:
            done = subprocess.run(
                [*command, *self._sources], cwd=self.folder, capture_output=True, text=True
            )
            assert (done.returncode, done.stdout + done.stderr) == (0, "")
        return self
