"""The commands and snippets of the README and the engine authors' pages do what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.releases.pin import flags
from tests.tools import ROOT
from tictacspec.pytest_plugin import SETTINGS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs/engines").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```([^\n]+)\n(.*?)^```", page.read_text(), re.M | re.S)


def having(kind):
    pages = [page for page in PAGES if kind in dict(blocks(page))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def shell(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"PATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        command, shell=True, cwd=folder, env=environment, capture_output=True, text=True
    )
    output = done.stdout + done.stderr
    assert done.returncode == ("FAIL " in output), output
    return output


def fill_in(adapter, code, is_more):
    start, yours, end = re.split(
        r"(?<=from here ----\n)|(?=# ---- .* to here)", adapter.read_text()
    )
    adapter.write_text(f"{start}{yours * is_more}{code}\n\n{end}")
    if is_more:
        assert adapter.read_text() == (ROOT / "examples/python/adapter.py").read_text()


def patch(file, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@having("console")
def test_commands_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "tictacspec/examples")
    folder = tmp_path if page.name == "tutorial.md" else tmp_path / "tictacspec"
    for kind, text in blocks(page):
        if "YOUR ENGINE" in kind:
            fill_in(folder / "adapter.py", text, "continued" in kind)
        elif kind.startswith("diff title="):
            patch(folder / kind.split('"')[1], text)
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            output = shell(command, folder)
            assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output


@having("pycon")
def test_python_snippets_give_what_is_shown(page):
    text = "\n".join(text for kind, text in blocks(page) if kind == "pycon")
    snippets = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(snippets).failed == 0


def test_every_make_target_that_is_named_exists():
    text = "".join(page.read_text() for page in [PAGES[0], *ROOT.glob("docs/**/*.md")])
    named = set(re.findall(r"(?:^|`)make (\w+)(?:`|  )", text, re.M))
    assert named == set(re.findall(r"^(\w+):.*##", (ROOT / "Makefile").read_text(), re.M))


def test_every_flag_is_documented():
    sections = re.split(r"^## (\w+)$", (ROOT / "docs/engines/cli.md").read_text(), flags=re.M)
    by_command = dict(zip(["tictacspec", *sections[1::2]], sections[::2], strict=True))
    assert [
        (name, flag) for name, flag, _ in flags() if not re.search(f"{flag}[ `]", by_command[name])
    ] == []
    page = (ROOT / "docs/engines/ci.md").read_text()
    assert [name for name in SETTINGS if f"--tictacspec-{name.replace('_', '-')}" not in page] == []
