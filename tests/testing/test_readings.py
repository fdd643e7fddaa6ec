"""A machine detects the reading of each ruling that its `options` don't list."""

import pytest

from tests.budget import SCALE
from tests.naive.adapter import OPTIONS, SET_UP, defaults
from tests.testing.engines import fault_named, naive_machine, report_on, run

OTHER_READINGS = [
    (game, name, value)
    for game, options in OPTIONS.items()
    for name, values in options.items()
    for value in values[1:]
    if name not in SET_UP
]


def following(game, readings, fault=None, **attributes):
    """Return a machine that lists no option, round an engine that has these readings built in."""

    class BuiltIn(naive_machine(game, fault, all_keys=True)):
        options = {}  # noqa: RUF012

        def start(self, options):
            BuiltIn.latest_options = options
            super().start(defaults(game) | readings)

    return type("Machine", (BuiltIn,), attributes)


@pytest.mark.parametrize(("game", "name", "value"), OTHER_READINGS)
def test_each_reading_is_detected(game, name, value):
    machine = following(game, {name: value})
    run(machine, max_examples=1, stateful_step_count=1)
    assert machine.latest_options == defaults(game) | {name: value}


@pytest.mark.parametrize("refuses", ["all", "in-play", "none"])
@pytest.mark.parametrize("game", ["tic-tac-turn", "tictactactic"])
def test_an_engine_with_no_default_reading_passes(game, refuses):
    readings = {name: value for own, name, value in OTHER_READINGS if own == game}
    run(following(game, readings, refuses=refuses), max_examples=2 * SCALE)


def test_a_listed_reading_is_demanded():
    machine = following("tictactactic", {"halfway": "at-least"}, options={"halfway": ["more-than"]})
    assert "\n  tactic.foul.halfway: " in report_on(machine)


def test_a_failure_names_the_reading_and_its_record_has_it():
    fault = fault_named("tic-tac-turn: a rotation spends a peg")
    report = report_on(following(fault.game, {"simultaneous": "draw"}, fault))
    assert "detected that your engine follows simultaneous='draw'" in report
    assert "game: tic-tac-turn\nsimultaneous: draw\n" in report


def test_an_engine_that_fits_no_reading_fails_in_the_first_example():
    class Fickle(following("tictactactic", {})):
        def play(self, move):
            is_put_back = move["lands"] == "miss" and not self.player.engine.objections(move)
            return super().play(move | ({"displaced": {}} if is_put_back else {}))

    report = report_on(Fickle, max_examples=1, stateful_step_count=1)
    assert "No one reading of foul_displacement fits your engine" in report


def test_each_run_detects_the_readings_anew():
    readings = {"halfway": "at-least"}
    machine = following("tictactactic", readings)
    run(machine, max_examples=1)
    readings.clear()
    run(machine, max_examples=1)
    assert machine.latest_options == defaults("tictactactic")
