"""Doing with a starter what its user would."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import tictacspec

ENGINES = {
    "python": "engine.py",
    "javascript": "engine.js",
    "typescript": "engine.ts",
    "java": "Engine.java",
    "cpp": "engine.hpp",
    "rust": "engine.rs",
    "go": "engine.go",
    "csharp": "Engine.cs",
}
ENGINE_FOLDER = Path(__file__).parent / "engines"
YOURS = re.compile(r"(?<=YOUR ENGINE: from here).*(?=YOUR ENGINE: to here)", re.S)

_COMMENTS = r"((?:[ \t]*(?://|#) .*\n)*)"
_STUB = re.compile(r'^.*(?:"fill in \w+"|// fill in (?:State|YourEngine)).*\n' + _COMMENTS, re.M)
_LOAD = re.compile(r"(?<=Bring in your engine\.\n)" + _COMMENTS)
_EXTRA = re.compile(r"^(?=[ \t]*(?:// on\.|# def on_))" + _COMMENTS, re.M)


def needs(*programs):
    """Mark a test as needing these compilers or build tools."""
    missing = [program for program in programs if not shutil.which(program)]
    return [pytest.mark.compiled, pytest.mark.skipif(bool(missing), reason=f"no {missing}")]


def _without_nulls(members):
    return {key: value for key, value in members.items() if value is not None}


def _uncommented(found):
    return re.sub(r"^([ \t]*)(?://|#) ", r"\1", found[1], flags=re.M)


class Starter:
    """A starter that `init` has written, with the commands that it printed."""

    def __init__(self, folder, language, *flags):
        self.folder, self.language = folder, language
        done = tictacspec("init", "--language", language, *flags, cwd=folder)
        assert done.returncode == 0, done.stderr
        self.file = folder / re.search(r"Wrote (.*)\. Fill in", done.stdout)[1]
        *self._builds, conform = map(shlex.split, re.findall(r"^  (.*)", done.stdout, re.M))
        self.command = conform[conform.index("--") + 1 :]
        if self.command[0] == "python3":
            self.command[0] = sys.executable
        self._lists_sources = "Add your engine's source files" in done.stdout
        self._sources = []

    def fill_in(self, extras=True, engine=None):
        """Uncomment what it shows. Unless the project has an engine, copy one next to it."""

        def filled(yours):
            text = _LOAD.sub(_uncommented, _STUB.sub(_uncommented, yours[0]))
            text = _EXTRA.sub(_uncommented, text) if extras else text
            text = re.sub(r"(Engine(?:::new)?)\(\)", r"\1(1)", text)
            return text.replace("YourEngine", "Engine")

        self.file.write_text(YOURS.sub(filled, self.file.read_text()))
        if engine is None:
            engine = shutil.copy(ENGINE_FOLDER / ENGINES[self.language], self.file.parent)
        if self._lists_sources and self.language != "cpp":  # whose engine is a header
            self._sources = [str((self.folder / engine).relative_to(self.folder))]
        return self

    def build(self):
        for command in self._builds:
            done = subprocess.run(
                [*command, *self._sources], cwd=self.folder, capture_output=True, text=True
            )
            said = done.stdout + done.stderr
            assert done.returncode == 0, said
            assert not re.search(r"\bwarning\b(?!\(s\))", said, re.I), said
        return self

    def replies(self, *requests):
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        program = shutil.which(self.folder / self.command[0]) or self.command[0]
        done = subprocess.run(
            [program, *self.command[1:]],
            cwd=self.folder,
            input=lines,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return [json.loads(line, object_hook=_without_nulls) for line in done.stdout.splitlines()]
