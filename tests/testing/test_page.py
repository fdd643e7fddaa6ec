"""The examples on the page about the machines run, and do what the page shows."""

import importlib
import re

import pytest

from tests.testing.engines import report_on, run
from tests.tools import ROOT

PAGE = (ROOT / "docs/engines/testing.md").read_text()
BLOCKS = dict(re.findall(r'^```\w+ title="(.*?)"\n(.*?)^```', PAGE, re.M | re.S))


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/python")
    return importlib.import_module


@pytest.mark.parametrize("path", ["python/test_engine.py", "real-engines/test_openspiel.py"])
def test_the_code_on_the_page_is_that_of_the_examples(path):
    path = f"examples/{path}"
    assert BLOCKS[path] in (ROOT / path).read_text()


@pytest.mark.parametrize("examples", [4, pytest.param(500, marks=pytest.mark.soak)])
def test_the_example_engine_passes(example, examples):
    run(type("Copy", (example("test_engine").MyEngine,), {}), max_examples=examples)


def without_the_game(report):
    """Return a report's words. Which line it shows depends on the version of Hypothesis."""
    lines = [line for line in report.splitlines() if not re.match(r"  \d ", line)]
    return re.sub(r"\b[1-4]([a-d][1-4]|c?cw)\b", "MOVE", "\n".join(lines))


def test_the_failure_is_as_shown(example, monkeypatch):
    engine = example("engine")
    kept = [
        line
        for line in engine.LINES
        if [len({*axis}) for axis in zip(*line, strict=True)] != [4, 4, 1]
    ]
    monkeypatch.setattr(engine, "LINES", kept)
    machine = type(
        "Copy",
        (example("test_engine").MyEngine,),
        {"options": {"players": [2]}},
    )
    assert without_the_game(report_on(machine)) == without_the_game(BLOCKS["A failure"])
