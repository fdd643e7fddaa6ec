"""A failure names the invariant and the rule, and ends with a short game that shows it."""

import pytest
from hypothesis import event, note
from hypothesis.errors import FailedHealthCheck, Flaky
from hypothesis.stateful import initialize, invariant, precondition, rule, run_state_machine_as_test

from tests.naive.adapter import defaults, make_handler
from tests.testing.engines import fault_named, naive_machine, report_on, run
from tests.tools import tictacspec
from tests.zoo.engines import broken_handler
from tictacspec.records.files import read_record

HEADING = "The game, for `tictacspec replay`:\n\n"


def record_in(report):
    return read_record(report.partition(HEADING)[2].encode()).to_json()


# The last column is the length of the shortest game in which the fault can show.
@pytest.mark.parametrize(
    ("name", "check", "rule_id", "shortest"),
    [
        ("tictactactic: eight balls each", "balls_are_conserved", "tactic.setup.balls", 0),
        (
            "tictactactic: a ball knocked out goes back to its hand",
            "balls_are_conserved",
            "tactic.displace.out",
            2,
        ),
        (
            "tictactactic: a displaced ball takes the shooter's colour",
            "balls_are_conserved",
            "tactic.displace.lands",
            2,
        ),
        (
            "tictactactic: replay_starter is ignored",
            "a_tie_replays_the_round",
            "tactic.round.replay",
            9,
        ),
        (
            "tictactactic: a deflection at 179 is fair",
            "agrees_with_the_reference",
            "tactic.deflector.early",
            1,
        ),
        ("tic-tac-turn: a rotation spends a peg", "pegs_are_conserved", "turn.setup.pegs", 1),
        (
            "tic-tac-turn: the level is turned in place, over itself",
            "pegs_are_conserved",
            "turn.rotate.quarter",
            2,
        ),
        (
            "tic-tac-turn: the levels above turn too",
            "a_rotation_moves_one_level",
            "turn.rotate.one-level",
            2,
        ),
        (
            "tic-tac-turn: a refused move forfeits the turn",
            "a_refusal_changes_nothing",
            "turn.move.refused",
            1,
        ),
        ("tic-tac-turn: the base turns", "agrees_with_the_reference", "turn.rotate.base-fixed", 0),
        ("qubic: lines slant only to the right", "agrees_with_the_reference", "turn.line.slant", 7),
        (
            "tic-tac-toe: moves are taken after the end",
            "nothing_follows_the_end",
            "toe.game-over",
            6,
        ),
        ("tic-tac-toe: a row wraps round the edge", "agrees_with_the_reference", "toe.win", 5),
        (
            "tic-tac-toe: the result outlives the undo",
            "agrees_with_the_reference",
            "protocol.undo",
            6,
        ),
    ],
)
def test_a_fault_is_reported_as_a_short_game(name, check, rule_id, shortest):
    fault = fault_named(name)
    all_keys = check != "nothing_follows_the_end"  # or else `legal` shows the fault a move sooner
    report = report_on(naive_machine(fault.game, fault, all_keys=all_keys))
    assert report.startswith(f"{check} fails ")
    assert f"\n  {rule_id}: " in report

    record = record_in(report)
    assert len(record["moves"]) <= shortest + 5
    sound = make_handler(all_keys=True, can=["play", "undo"])
    broken = broken_handler(fault, all_keys=True, can=["play", "undo"])
    broken({"type": "hello"})
    request = {"type": "play", "id": 1, **record}
    assert broken(request)["steps"][-1] != sound(request)["steps"][-1]


def test_options_that_dont_matter_take_their_first_values():
    fault = fault_named("tictactactic: Black always starts")
    record = record_in(report_on(naive_machine(fault.game, fault)))
    assert record["options"] == defaults(fault.game) | {"first": 2}


def test_replay_opens_the_record(tmp_path):
    fault = fault_named("tictactactic: a double wins one ball")
    report = report_on(naive_machine(fault.game, fault))
    (tmp_path / "game.txt").write_text(report.partition(HEADING)[2])
    done = tictacspec("replay", tmp_path / "game.txt")
    assert (done.returncode, done.stderr) == (0, "")
    assert "tactic.row.double" in done.stdout
    assert "it ends the round on this board" in report


def test_a_wrong_board_is_told_by_its_places():
    fault = fault_named("tic-tac-toe: row 1 is sent last")
    report = report_on(naive_machine(fault.game, fault))
    [move] = record_in(report)["moves"]
    assert f"{move} should be '1', not '.'" in report


def test_a_wrong_list_of_legal_moves_is_told_by_its_moves():
    fault = fault_named("tic-tac-turn: the base turns")
    report = report_on(naive_machine(fault.game, fault, all_keys=True))
    assert "legal: shouldn't have ['1ccw', '1cw']" in report


def test_an_earlier_refusal_that_did_harm_is_among_the_rules():
    fault = fault_named("tic-tac-toe: a refused move counts towards a full board")
    assert "\n  toe.refused: " in report_on(naive_machine(fault.game, fault))


def test_a_crash_is_shown_with_its_cause_and_its_game():
    class Crashing(naive_machine("qubic")):
        def play(self, move):
            return 1 / (move != "3c2") and super().play(move)

    with pytest.raises(AssertionError, match=r"play\(\) went wrong at move 1, 3c2") as caught:
        run(Crashing)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert record_in(str(caught.value))["moves"] == ["3c2"]


def test_an_invariant_of_a_subclass_is_checked_after_every_move():
    class Fussy(naive_machine("tic-tac-toe")):
        @invariant()
        def there_are_never_two_balls(self):
            note("notes and events are allowed")
            event("checked")
            assert self.reference.board.count(".") != 7

    report = report_on(Fussy)
    assert report.startswith("there_are_never_two_balls fails at move 2")


@pytest.mark.parametrize("answer", [False, True])
def test_an_invariant_that_returns_a_value_is_pointed_out(answer):
    class Mistaken(naive_machine("tic-tac-toe")):
        @invariant()
        def there_are_never_two_balls(self):
            return answer if self.reference.board.count(".") == 7 else None

    with pytest.raises(FailedHealthCheck, match=f"there_are_never_two_balls returned {answer}"):
        run(Mistaken, max_examples=1, stateful_step_count=2)


def test_an_invariant_of_a_subclass_keeps_to_its_precondition():
    class Careful(naive_machine("tic-tac-toe")):
        @precondition(lambda self: self.reference.outcome)
        @invariant()
        def the_game_is_over(self):
            assert self.reference.outcome

    run(Careful, max_examples=3)


def test_a_fault_is_shrunk_though_a_subclass_needs_its_initialize_rules():
    fault = fault_named("tic-tac-toe: a row wraps round the edge")

    class Prepared(naive_machine(fault.game, fault)):
        @initialize()
        def prepare(self):
            self.is_prepared = True

        @invariant()
        def it_is_prepared(self):
            assert self.is_prepared

    assert len(record_in(report_on(Prepared))["moves"]) == 5


def test_a_hypothesis_without_the_names_that_we_need_is_pointed_out(monkeypatch):
    monkeypatch.setattr("tictacspec.testing.hypothesis_internals.stateful", object())
    with pytest.raises(RuntimeError, match="can't find a machine's invariants in Hypothesis 6"):
        run(naive_machine("tic-tac-toe"))


def test_an_invariant_of_a_subclass_waits_for_its_initialize_rules():
    class Prepared(naive_machine("tic-tac-toe")):
        @initialize()
        def prepare(self):
            self.is_prepared = True

        @invariant()
        def it_is_prepared(self):
            assert self.is_prepared

    run(Prepared, max_examples=10)


def test_damage_by_a_rule_of_a_subclass_is_shown_with_the_steps():
    class Forgetful(naive_machine("tic-tac-toe")):
        @rule()
        def save_and_load(self):
            self.player.engine.to_move = 1

    report = report_on(Forgetful, shrink=True)
    assert "to_move: expected 2, got 1" in report
    assert "These moves alone don't fail" in report
    assert "state.save_and_load()" in report
    assert record_in(report)["moves"]


def test_a_failing_rule_of_a_subclass_gets_the_game_as_a_note():
    class Failing(naive_machine("tic-tac-toe")):
        @rule()
        def take_the_middle(self):
            self.make_move("b2")
            assert self.reference.board[4] == "."

    with pytest.raises(AssertionError) as caught:
        run(Failing)
    assert "b2" in "\n".join(caught.value.__notes__).partition(HEADING)[2]


def test_state_that_outlives_a_game_is_pointed_out():
    games = []

    class Leaky(naive_machine("tic-tac-toe")):
        def start(self, options):
            super().start(options)
            games.append(options)
            self.player.engine.to_move = 2 if len(games) == 3 else 1

    with pytest.raises(Flaky) as caught:
        run(Leaky)
    assert "leaves nothing over from an earlier game" in caught.value.__notes__[-1]


def test_hypothesis_can_run_a_machine_by_itself():
    fault = fault_named("tic-tac-toe: player 2 starts")
    with pytest.raises(AssertionError, match="to_move: expected 1, got 2"):
        run_state_machine_as_test(naive_machine(fault.game, fault))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda seen: None, "observe() returned None, not a dictionary"),
        (lambda seen: seen | {"status": "on"}, "status is 'on', not playing, won or drawn"),
        (lambda seen: seen | {"board": [*seen["board"]]}, "not a string of 9 characters"),
        (lambda seen: seen | {"board": None}, "the observation has no board"),
        (lambda seen: seen | {"to_move": None}, "the observation has no to_move"),
        (lambda seen: seen | {"status": "won"}, "the observation has no winner"),
        (lambda seen: seen | {"score": None}, "the observation has no score"),
        (lambda seen: seen | {"score": 0}, "score is 0, not a list"),
        (lambda seen: seen | {"hand": [7]}, "hand is [7], not one number for each player"),
        (lambda seen: seen | {"hand": ["7", "7"]}, "not one number for each player"),
    ],
)
def test_an_ill_formed_observation_is_explained(change, problem):
    class IllFormed(naive_machine("tictactactic")):
        def observe(self):
            return change(super().observe())

    report = report_on(IllFormed)
    assert problem in report
    assert "protocol.observation" in report
