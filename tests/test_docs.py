"""The commands and snippets of the README and the engine authors' pages do what they show.

tests/test_wheel.py follows the main pages from the site's downloads, and this file the rest.
"""

import doctest
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.releases.pin import flags
from tests.terminal import Terminal
from tests.test_wheel import FOLLOWED
from tests.tools import ROOT
from tictacspec.pytest_plugin import SETTINGS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs/engines").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```([^\n]+)\n(.*?)^```", page.read_text(), re.M | re.S)


def having(kind):
    others = [page for page in PAGES if f"engines/{page.stem}" not in FOLLOWED]
    pages = [page for page in others if kind in dict(blocks(page))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@having("console")
def test_commands_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    terminal = Terminal(tmp_path, {"PATH": path})
    for kind, text in blocks(page):
        if kind == "console":
            terminal.type_in(text)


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
