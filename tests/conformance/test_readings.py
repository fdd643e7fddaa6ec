"""Every reading is detected from the spec's examples, and is told from the others in a run."""

from itertools import product
from random import Random

import pytest

from tests.budget import SCALE, SEED
from tests.conformance.engines import quickly, statuses
from tests.naive.adapter import OPTIONS, SET_UP, make_handler
from tictacspec.conformance.changes.rules import ChangedRules
from tictacspec.conformance.engine.client import Adapter, Launch
from tictacspec.conformance.run.readings import Detector
from tictacspec.conformance.vectors.playout import Capabilities
from tictacspec.conformance.vectors.suites import SUITES
from tictacspec.games import GAMES

OTHER_READINGS = [
    pytest.param(game.name, ruling, reading, id=f"{ruling.name}={reading}")
    for game in GAMES.values()
    for ruling in game.rulings
    for reading in ruling.values[1:]
]


@pytest.mark.parametrize("game", ["tic-tac-turn", "tictactactic"])
def test_the_readings_are_detected_in_any_combination(game):
    suite, names = SUITES[game], list(OPTIONS[game])
    combinations = list(product(*OPTIONS[game].values()))
    for values in combinations if SCALE > 1 else Random(SEED).sample(combinations, 12):
        options = dict(zip(names, values, strict=True))
        engine = make_handler(games=[game], listed=False, fixed=options)
        set_up = {name: options[name] for name in SET_UP if name in options}
        unknown = Capabilities.unlimited(suite.game).narrowed(suite.game.with_defaults(set_up))
        detector = Detector(ChangedRules(suite), unknown, Adapter(Launch(engine), 1).ask, None)
        found = {name: detector.detect(suite.game.options[name]).fitting for name in suite.probes}
        assert found.keys() == options.keys() - SET_UP
        for name, fitting in found.items():
            assert fitting == [options[name]], f"{name} needs a probe that works under {options}"


@pytest.mark.parametrize(("game", "ruling", "reading"), OTHER_READINGS)
def test_another_reading_than_the_one_demanded_does_not_pass(game, ruling, reading):
    engine = make_handler(games=[game], listed=False, fixed={ruling.name: reading})
    report = quickly(engine, strict=True, only_rules=[ruling.rule])
    assert (report.passed, statuses(report)[ruling.rule]) == (False, "failed")
