"""The machines pass sound engines, catch broken ones, and send only what a subclass allows."""

import random
import subprocess
import sys

import pytest
from hypothesis import settings
from hypothesis.stateful import rule

from tests.budget import SEED
from tests.naive.adapter import defaults
from tests.testing.engines import FAULTS_IN_REACH, MACHINES, naive_machine, report_on, run
from tests.testing.measure import catch_in_an_adapter, catch_in_the_zoo
from tests.tools import ROOT
from tictacspec import InvalidOption, Shot, testing

each_game = pytest.mark.parametrize("game", MACHINES)


@each_game
@pytest.mark.parametrize("examples", [4, pytest.param(1_000, marks=pytest.mark.soak)])
def test_a_sound_engine_passes(game, examples):
    run(naive_machine(game, all_keys=True), SEED, max_examples=examples)


def test_a_sample_of_the_zoo_is_caught():
    faults = random.Random(0).sample(FAULTS_IN_REACH, 5)
    assert [fault.name for fault in faults if not catch_in_the_zoo(fault, 0, False)] == []


@pytest.mark.soak
def test_at_least_85_in_100_of_the_zoo_are_caught():
    caught = [fault for fault in FAULTS_IN_REACH if catch_in_the_zoo(fault, SEED, False)]
    assert len(caught) >= 0.85 * len(FAULTS_IN_REACH)


@pytest.mark.soak
def test_an_adapter_can_be_measured():
    def catch(name):
        command = f"{sys.executable} {ROOT / 'examples/python' / name}"
        return catch_in_an_adapter(command, SEED, [("ending", "never")])

    assert catch("adapter.py") is None
    assert "turn.line.slant-both-ways" in catch("broken.py")


@pytest.mark.parametrize(
    ("level", "reasons"),
    [("all", {"occupied", "game-over"}), ("in-play", {"occupied"}), ("none", set())],
)
def test_refuses_limits_the_illegal_moves(level, reasons):
    met = set()

    class Watching(naive_machine("tic-tac-toe")):
        refuses = level

        def play(self, move):
            met.update(self.player.engine.objections(move))
            return super().play(move)

    run(Watching, max_examples=4)
    assert met == reasons


def test_start_gets_every_option_and_only_the_listed_values():
    met = []

    class Watching(naive_machine("tic-tac-turn")):
        options = {"players": [3, 4]}  # noqa: RUF012

        def start(self, options):
            met.append(options)
            super().start(options)

    run(Watching, max_examples=3)
    assert {options["players"] for options in met} == {3, 4}
    assert all(options | {"players": 2} == defaults("tic-tac-turn") for options in met)


def test_a_subclass_may_use_ordinary_names_and_loose_types():
    sound = naive_machine("tictactactic", all_keys=True)

    class Casual(testing.TictactacticMachine):
        def start(self, options):
            self.options = self.game = self.position = self.moves = self.random = None
            self.score = [0, 0]
            sound.start(self, options)

        def play(self, move):
            accepted = sound.play(self, move)
            move.clear()
            return None if accepted else 0

        def observe(self):
            seen = sound.observe(self)
            self.score[:] = seen["score"]
            return seen | {"score": self.score, "hand": tuple(seen["hand"]), "mood": "good"}

    run(Casual, max_examples=3)


def test_an_optional_key_may_come_and_go():
    class Fitful(naive_machine("tic-tac-toe", all_keys=True)):
        observations = 0

        def observe(self):
            self.observations += 1
            return super().observe() | ({"legal": None} if self.observations % 2 else {})

    run(Fitful, max_examples=4)


def test_a_rule_of_a_subclass_can_make_a_move_in_any_notation():
    data = {"direction": "cw", "travel": 90, "deflected_at": None, "lands": "a1", "displaced": {}}
    sent = []

    class Shooting(naive_machine("tictactactic")):
        def play(self, move):
            self.latest = move
            return super().play(move)

        @rule()
        def shoot_short(self):
            for shot in ("a1 travel=90", Shot("a1", travel=90), data):
                self.latest = None
                self.make_move(shot)
                sent.append(self.latest)

    run(Shooting, max_examples=5)
    assert sent
    assert all(shot == data for shot in sent)


def test_settings_can_be_given_as_a_decorator():
    machines = []

    @settings(max_examples=2, stateful_step_count=1)
    class Brief(naive_machine("qubic")):
        def teardown(self):
            machines.append(self)

    Brief.TestCase().runTest()
    assert len(machines) == 2


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"options": {"player": [2]}}, "did you mean 'players'"),
        ({"options": {"players": [5]}}, "5 is no value of players"),
        ({"options": {"players": 3}}, r"players is 3: list one value or more, such as \[2\]"),
        ({"options": {"ending": "never"}}, "list one value or more"),
        ({"options": {"ending": []}}, "list one value or more"),
        ({"options": ["players"]}, "give a dictionary of lists"),
        ({"refuses": "in play"}, "did you mean 'in-play'"),
    ],
)
def test_a_wrong_setting_is_explained(attributes, message):
    with pytest.raises(InvalidOption, match=message):
        run(type("Wrong", (naive_machine("tic-tac-turn"),), attributes))


def test_a_wrong_value_of_fouls_is_explained():
    with pytest.raises(InvalidOption, match="did you mean 'told'"):
        run(type("Wrong", (naive_machine("tictactactic"),), {"fouls": "tolled"}))


class Scorekeeper(naive_machine("tictactactic")):
    """It knows no degrees, so it gives the naive engine a shot that is plainly fair or a foul."""

    fouls = "told"

    def play(self, move):
        return super().play(move | {"travel": 90 if move["foul"] else 270, "deflected_at": None})


@pytest.mark.parametrize("options", [{}, {"halfway": ["more-than", "at-least"]}])
def test_a_scorekeeper_is_told_which_shots_are_fouls(options):
    run(type("Copy", (Scorekeeper,), {"options": options}), max_examples=4)


def test_a_scorekeeper_that_ignores_a_foul_is_caught():
    class Deaf(Scorekeeper):
        def play(self, move):
            return super().play(move | {"foul": False})

    assert "should be '.', not '1'" in report_on(Deaf)


def test_a_missing_method_is_named():
    class Unfinished(testing.QubicMachine):
        pass

    assert "Unfinished must define start(self, options)" in report_on(Unfinished)


def test_only_those_who_ask_for_the_machines_load_them():
    code = "import sys, tictacspec.cli, tictacspec.pytest_plugin; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "tictacspec.cli" in done.stdout.split()
    assert not {"tictacspec.testing", "hypothesis"} & {*done.stdout.split()}
