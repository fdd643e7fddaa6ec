"""The examples for OpenSpiel and PettingZoo, which only `make engines` installs."""

import importlib
import sys

import pytest

from tests.testing.engines import run
from tests.tools import ROOT, conform

pytestmark = pytest.mark.engines

EXAMPLES = ROOT / "examples/real-engines"


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module


@pytest.mark.parametrize(
    ("name", "words"), [("openspiel", ["undo", "copy", "save"]), ("pettingzoo", ["reset"])]
)
def test_a_real_engine_conforms(tmp_path, name, words):
    done, report = conform(tmp_path, "--", sys.executable, EXAMPLES / f"{name}_adapter.py")
    assert (done.returncode, report["failures"]) == (0, [])
    assert report["cases"] > 958
    assert {*words} < {*report["families"]["tic-tac-toe"]}


@pytest.mark.parametrize("examples", [10, pytest.param(500, marks=pytest.mark.soak)])
def test_openspiel_passes_the_state_machine(example, examples):
    run(type("Copy", (example("test_openspiel").OpenSpiel,), {}), max_examples=examples)


def test_openspiel_is_proved_to_agree(example):
    example("test_openspiel_claim").test_openspiel_agrees_in_every_position()
