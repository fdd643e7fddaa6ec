"""`tictacspec init`, and the example adapters, which are its starters filled in."""

import re
import sys
from importlib.util import find_spec

import pytest

from tests.tools import ROOT, conform, needs_node, tictacspec

LANGUAGES = [
    ("python", "adapter.py", sys.executable),
    pytest.param("javascript", "adapter.cjs", "node", marks=needs_node),
]


@pytest.mark.parametrize(("language", "file", "program"), LANGUAGES)
def test_a_starter_says_hello_and_what_is_left_to_do(tmp_path, language, file, program):
    init = ["init", "--game", "tictactactic", "--game", "tic-tac-turn", "--language", language]
    assert tictacspec(*init, cwd=tmp_path).returncode == 0
    done, report = conform(tmp_path, "--", program, tmp_path / file)
    assert (done.returncode, [it["kind"] for it in report["failures"]]) == (1, ["error"] * 2)
    assert "fill in new" in done.stdout

    (tmp_path / file).write_text("mine")
    assert tictacspec(*init, cwd=tmp_path).returncode == 2
    assert (tmp_path / file).read_text() == "mine"


def frame(text):
    return re.sub(r"YOUR ENGINE: from here.*YOUR ENGINE: to here", "", text, flags=re.S)


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*/*adapter.*")), ids=lambda it: it.name)
def test_an_example_adapter_is_a_starter(tmp_path, path):
    tictacspec("init", "--game", "qubic", "--language", path.parent.name, "--out", tmp_path / "it")
    assert frame(path.read_text()) == frame((tmp_path / "it").read_text())


@pytest.mark.parametrize(
    ("name", "module"), [("openspiel", "pyspiel"), ("pettingzoo", "pettingzoo")]
)
def test_a_real_engine_conforms(tmp_path, name, module):
    if not find_spec(module):
        pytest.skip(f"{name} is not installed: pip install '.[engines]'")
    done, report = conform(
        tmp_path, "--", sys.executable, ROOT / f"examples/python/{name}_adapter.py"
    )
    assert (done.returncode, report["failures"]) == (0, [])
    assert report["cases"] > 958
