"""The fixed vectors: pinned, well-formed, complete, and right by a second engine."""

import json
from collections import defaultdict
from itertools import cycle, product

import pytest

from tests.budget import SCALE
from tests.naive.adapter import OPTIONS, SET_UP, defaults, make_handler
from tests.releases import pin
from tests.tools import ROOT, schema
from tests.zoo.engines import EVERYTHING
from tests.zoo.judging import judged
from tictacspec.conformance.vectors.export import export, write_vectors
from tictacspec.conformance.vectors.suites import SUITES
from tictacspec.records import spec_text

pytestmark = pytest.mark.xdist_group("vectors")

LAST_READINGS = {
    name: values[-1] for name, values in OPTIONS["tictactactic"].items() if name not in SET_UP
}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    return folder, write_vectors(folder)


@pytest.fixture(scope="module", params=OPTIONS)
def vectors(written, request):
    return load(written, request.param)


def load(written, game, family=None):
    lines = (written[0] / f"{game}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines if not family or f'"{game}/{family}/' in line]


def naive_steps(vector, **options):
    request = {**vector, "type": "play", "options": options | vector["options"]}
    steps = make_handler(all_keys=True)(request)["steps"]
    for step, expected in zip(steps, vector["steps"], strict=True):
        for key in {"legal", "reason"} - expected.keys():
            step.pop(key, None)
    return comparable(steps)


def comparable(steps):
    def ignored(step):
        if step["status"] == "playing":
            return ()
        return ("to_move", "board", "hand") if "score" in step else ("to_move",)

    return [
        {
            key: sorted(value) if key == "legal" else value
            for key, value in step.items()
            if key not in ignored(step) and value is not None
        }
        for step in steps
    ]


def test_the_vectors_are_the_pinned_ones(written):
    pinned = json.loads((ROOT / "spec/vectors/families.json").read_text())
    assert written[1] == pinned, "if the change is meant, run `make pins`"


def test_ids_are_unique_and_rules_exist(vectors):
    assert len({vector["id"] for vector in vectors}) == len(vectors)
    shown = {rule for vector in vectors for rule in vector["rules"]}
    assert shown == set(SUITES[vectors[0]["game"]].rules)
    assert shown <= spec_text.rules().keys()


def test_vectors_fit_their_schema(vectors):
    for vector in vectors[::40]:
        schema("vector").validate(vector)


def test_a_second_engine_agrees_whatever_the_unnamed_options(vectors):
    game = vectors[0]["game"]
    # Each vector is tried under one choice of the other options, and in `make soak` under three.
    picks = cycle((0, 1, -1))
    trials = product(vectors, (0, 1, -1)) if SCALE > 1 else zip(vectors, picks, strict=False)
    for vector, pick in trials:
        options = {name: values[pick] for name, values in OPTIONS[game].items()}
        assert naive_steps(vector, **options) == comparable(vector["steps"]), vector["id"]


@pytest.mark.parametrize("game", ["tic-tac-turn", "tictactactic"])
def test_each_reading_differs_from_each_other_in_some_vector(written, game):
    vectors = load(written, game)
    for name, values in OPTIONS[game].items():
        for own, other in product(values, values):
            if own != other and name not in SET_UP:
                assert any(
                    naive_steps({**it, "options": defaults(game) | it["options"] | {name: other}})
                    != comparable(it["steps"])
                    for it in vectors
                    if it["options"].get(name) == own
                ), (name, own, other)


def winners_holes(vector):
    last = vector["steps"][-1]
    return frozenset(at for at, peg in enumerate(last["board"]) if peg == str(last["winner"]))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_line_is_completed_at_each_hole_and_by_each_rotation(written, players):
    # 76 lines of four holes; 36 of them pass through the levels, and there are six rotations.
    for family, count in (("lines", 76 * 4), ("rotated-lines", 36 * 6)):
        ways = defaultdict(set)
        for vector in load(written, "tic-tac-turn", family):
            if vector["options"]["players"] == players:
                line = vector["id"].split("/")[2][:7]
                assert len(winners_holes(vector)) == 4
                ways[line, vector["moves"][-1]].add(vector["steps"][-1]["winner"])
        assert len(ways) == count
        assert set().union(*ways.values()) == set(range(1, players + 1))


@pytest.mark.parametrize("family", ["near-lines", "bent-lines", "mixed-lines"])
def test_near_misses_end_no_game(written, family):
    vectors = load(written, "tic-tac-turn", family) + load(written, "qubic", family)
    assert {vector["steps"][-1]["status"] for vector in vectors} == {"playing"}


def test_last_moments_all_make_a_line(written):
    for vector in load(written, "tic-tac-turn", "last-moments"):
        kind = vector["id"].split("/")[2].split("-")[0]
        special = {"empty": "turn.place.empty-tray", "placed": "turn.line.level"}
        wanted = special.get(kind, "turn.end.line-first")
        assert {wanted, "turn.win.four"} <= set(vector["rules"]), vector["id"]


def test_tic_tac_toe_reaches_all_958_final_positions(written):
    assert len({it["steps"][-1]["board"] for it in load(written, "tic-tac-toe", "games")}) == 958


def test_only_refusal_cases_hold_an_impossible_shot(written):
    """A script that has gone astray shows as a refusal."""
    for family in ("chains", "rows", "several-rows", "both-rows", "foul-rows", "rounds", "prizes"):
        for vector in load(written, "tictactactic", family):
            assert "tactic.shot.impossible" not in vector["rules"], vector["id"]


def test_the_longest_games_that_the_default_ending_allows_are_played(written):
    vectors = load(written, "tic-tac-turn", "longest-games")
    own = [vector for vector in vectors if vector["options"]["ending"] == "24-rotations"]
    assert [len(vector["moves"]) for vector in own] == [791, 1174, 1557]
    for vector in own:
        assert [step["status"] for step in vector["steps"][-2:]] == ["playing", "drawn"]
        assert not any("refused" in step for step in vector["steps"])


@pytest.mark.parametrize(
    ("game", "rulings"),
    [
        ("tic-tac-toe", {}),
        pytest.param("tictactactic", LAST_READINGS, marks=pytest.mark.soak),
    ],
)
def test_the_export_has_just_the_fixed_cases_that_a_run_sends(tmp_path, game, rulings):
    exported = [
        json.loads(line)
        for path, _ in export(tmp_path, game, rulings)
        for line in path.read_text().splitlines()
    ]
    handler, sent = make_handler(games=[game], can=EVERYTHING), []
    report = judged(
        lambda request: sent.append(request) or handler(request), rulings=rulings, cases=0
    )
    results = report.games[game].run.results
    fixed = [
        request
        for request, result in zip(sent[1:], results, strict=True)
        if result.vector.family not in ("probes", "repeats")
    ]

    def contents(messages):
        return {json.dumps(message.get("moves", message.get("boards"))) for message in messages}

    assert (report.conforms, contents(exported)) == (True, contents(fixed))
    for vector in exported[::25]:
        schema("vector").validate(vector)


def test_the_export_can_keep_to_some_readings(tmp_path):
    path, count = next(export(tmp_path, "tictactactic", LAST_READINGS))
    vectors = map(json.loads, path.read_text().splitlines())
    options = {pair for vector in vectors for pair in vector["options"].items()}
    assert (options, count > 1_000) == ({*LAST_READINGS.items(), ("first", 1), ("first", 2)}, True)


def test_no_case_id_has_gone(written):
    assert pin.pinned(pin.CASE_IDS) - pin.case_ids(written[0]) == set()
    assert len(pin.pinned(pin.CASE_IDS)) > 10_000
