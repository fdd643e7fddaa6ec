"""An engine that is told which shots are fouls."""

import os
import re
import shutil
import subprocess

import pytest

from tests.conformance.engines import named, quickly, statuses
from tests.naive.adapter import make_handler
from tests.tools import ROOT, needs_node, schema, tictacspec
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.vectors.export import export

GAME = "tictactactic"
JUDGING = {
    *("tactic.foul.short", "tactic.foul.halfway"),
    *("tactic.deflector.optional", "tactic.deflector.anew", "tactic.deflector.early"),
}


def scorekeeper(is_foul=lambda shot: shot["foul"]):
    """The second engine, with degrees that say nothing but what it is told."""
    engine = make_handler(games=[GAME], listed=False)

    def handle(request):
        if request["type"] == "hello":
            reply = engine(request)
            reply["games"][GAME]["fouls"] = "told"
            schema("reply").validate(reply)
            return reply
        told = [
            shot | {"travel": 0 if is_foul(shot) else 270, "deflected_at": None}
            for shot in request["moves"]
        ]
        return engine(request | {"moves": told})

    return handle


def test_a_scorekeeper_conforms_and_gets_no_credit_for_judging_fouls():
    report = quickly(scorekeeper())
    assert report.conforms
    assert {rule for rule, status in statuses(report).items() if status != "passed"} == JUDGING
    data = report_data(report)
    assert {data["rules"][GAME][rule]["status"] for rule in JUDGING} == {"untested"}
    assert "halfway" not in data["rulings"][GAME]


def test_one_that_leaves_a_foul_ball_on_the_board_fails_the_rule_on_landing():
    report = quickly(scorekeeper(is_foul=lambda shot: False), only_rules=["tactic.foul"])
    assert named(report) == ["tactic.shot.lands"]


def test_init_writes_a_starter_that_asks_to_be_told(tmp_path):
    assert tictacspec("init", "--game=qubic", "--scorekeeper", cwd=tmp_path).returncode == 2
    tictacspec("init", f"--game={GAME}", "--scorekeeper", cwd=tmp_path)
    starter = {}
    exec((tmp_path / "adapter.py").read_text(), starter)
    assert starter["handle"]({"type": "hello"})["games"][GAME]["fouls"] == "told"


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    readings = {"next_starter": "alternate", "replay_starter": "same", "full_board": "replay"}
    next(export(folder, GAME, readings))
    return folder


@needs_node
@pytest.mark.xdist_group("scorekeeper")
@pytest.mark.parametrize(("edit", "status"), [("if (!foul &&", 0), ("if (true &&", 1)])
def test_the_example_plays_the_vectors_with_node_alone(tmp_path, vectors, edit, status):
    shutil.copytree(ROOT / "examples/scorekeeper", tmp_path, dirs_exist_ok=True)
    engine = tmp_path / "scorekeeper.js"
    engine.write_text(engine.read_text().replace("if (!foul &&", edit))
    environment = os.environ | {"VECTORS": str(vectors)}
    done = subprocess.run(["node", "--test"], cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == status, done.stdout
    assert int(re.search(rb"follows (\d+) vectors", done.stdout)[1]) > 1_000
