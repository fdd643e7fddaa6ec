"""Every way in which a proof must not pass."""

import time

import pytest
import z3

from tictacspec import IllegalMove, Refusal
from tictacspec_proofs.boards.games import record
from tictacspec_proofs.boards.geometry import on_grid
from tictacspec_proofs.boards.steps import call
from tictacspec_proofs.checking.prover import Search
from tictacspec_proofs.checking.theorem import Theorem
from tictacspec_proofs.interpreter import Interpreter
from tictacspec_proofs.symbolic.terms import all_of, number

BALLS = number("balls", 9)


def theorem(proof, name="trial", method="solver", **more):
    return Theorem(name, "", (), method, "", (), proof, **more)


def check(proof, **more):
    return theorem(proof, **more).check()


TRUE = theorem(lambda prover: prover.equal("one", 1, 1), "true")
FALSE = theorem(lambda prover: prover.equal("one", 1, 2), "false")


def claiming(statement, *premises, when=True, spare=True, search=None):
    def proof(prover):
        with prover.given(*premises, about=on_grid(BALLS), spare=spare, search=search) as goal:
            goal.holds("it is so", statement(goal), when)

    return check(proof)


def crashes_on_the_centre(balls):
    return 1 // (0 if balls == 0o020 else 1)


def test_a_false_claim_is_drawn():
    assert claiming(lambda goal: BALLS != 0o401).failure.split("\n") == [
        "  a  b  c",
        "1 1  .  .",
        "2 .  .  .",
        "3 .  .  1",
        "It is false that it is so.",
        "The claim isn't limited to what can arise in a game, so no game was sought.",
    ]


@pytest.mark.parametrize(
    "unmet", [{"when": BALLS < 3}, {"spare": BALLS < 3}], ids=["a claim's own", "a spare one"]
)
def test_premises_that_nothing_meets_prove_nothing(unmet):
    assert "premises can't be met" in claiming(lambda goal: BALLS > 0, BALLS > 5, **unmet).failure


def test_a_spare_premise_is_used_when_it_is_needed():
    verdict = claiming(lambda goal: BALLS > 0, spare=BALLS > 5)
    assert verdict.proved
    assert [":status unsat" in script for script in verdict.obligations] == [True, False]


def test_a_crash_fails_only_where_it_can_happen():
    def statement(goal):
        return call(goal, crashes_on_the_centre, BALLS) == 1

    failure = claiming(statement).failure
    assert "2 .  1  ." in failure
    assert "ZeroDivisionError" in failure
    assert claiming(statement, BALLS < 8).proved


def test_a_call_that_always_crashes_is_reported_as_that_crash():
    def crash():
        return {}["a"]

    assert "It raises KeyError" in claiming(lambda goal: call(goal, crash) + 1).failure


def test_python_overrules_an_interpreter_that_is_wrong(monkeypatch):
    def size(balls):
        return abs(-1) if balls == 0o123 else 0

    monkeypatch.setattr(Interpreter, "_builtin_abs", lambda self, value: 0)
    verdict = claiming(lambda goal: call(goal, size, BALLS) == 0)
    assert verdict.status == "unproved"
    assert "given (83,), Python gives 1, and the prover says 0" in verdict.failure


def test_an_unexpected_refusal_fails():
    def refuse(balls):
        if balls:
            raise IllegalMove(Refusal("some rule", "occupied", ""))
        return True

    assert "It raises IllegalMove" in claiming(lambda goal: call(goal, refuse, BALLS)).failure


def test_an_endless_loop_is_unproved():
    def spin(balls):
        while balls:
            pass
        return True

    assert claiming(lambda goal: call(goal, spin, BALLS)).status == "unproved"


def test_unknown_fails(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda solver: z3.unknown)
    verdict = claiming(lambda goal: BALLS != 321)  # answers are kept, so no other test asks this
    assert verdict.status == "unproved"
    assert "Z3 gave no answer" in verdict.failure


def test_a_missing_witness_fails():
    assert check(lambda prover: prover.find(BALLS, BALLS > 511)).failure is not None
    assert check(lambda prover: prover.find(BALLS, BALLS > 510)).proved


@pytest.mark.parametrize(
    ("what", "found", "expected", "failure"),
    [
        ("it is won", False, True, "It is false that it is won."),
        (
            "whether it is won",
            False,
            True,
            "Wrong: whether it is won.\nFound: False\nExpected: True",
        ),
        ("the moves", [1, 2, 4], [1, 2, 3], "Wrong: the moves.\nMissing: [3]\nUnexpected: [4]"),
        ("the moves", [1, 1], [1], "Wrong: the moves.\nFound: [1, 1]\nExpected: [1]"),
        (
            "the board",
            on_grid(1),
            on_grid(2),
            f"Wrong: the board.\nFound:\n{on_grid(1)}\nExpected:\n{on_grid(2)}",
        ),
    ],
)
def test_a_difference_is_put_in_words(what, found, expected, failure):
    assert check(lambda prover: prover.equal(what, found, expected)).failure == failure


def test_a_proof_of_nothing_fails():
    assert check(lambda prover: None).failure == "The proof checks nothing."
    assert not check(lambda prover: None, method="corollary").proved


def test_one_empty_claim_among_others_proves_nothing():
    def proof(prover):
        with prover.given(BALLS > 5, about=BALLS) as goal:
            goal.holds("it is even", BALLS & 1 == 0, BALLS == 6)
            goal.holds("it is odd", BALLS & 1 == 1, BALLS == 7)
            goal.holds("it is huge", BALLS > 999, BALLS == 4)

    verdict = check(proof)
    assert (verdict.status, verdict.failure.endswith("it is huge.")) == ("unproved", True)


def test_a_false_hint_is_left_out():
    def proof(prover):
        with prover.given(prover.hint(BALLS > 0), about=BALLS) as goal:
            goal.holds("it is positive", BALLS > 0)

    assert check(proof).status == "refuted"


def looks_at_the_clock_on_the_centre(balls):
    if balls == 0o020:
        return time.time() > 0
    return balls != 7


def test_what_cannot_be_followed_is_unproved_with_its_file_and_line():
    function = looks_at_the_clock_on_the_centre
    verdict = claiming(lambda goal: call(goal, function, BALLS), BALLS != 7)
    assert verdict.status == "unproved"
    assert verdict.failure.startswith("The prover can't follow ")
    assert f"test_prover.py:{function.__code__.co_firstlineno + 2}" in verdict.failure


def test_what_cannot_be_followed_does_no_harm_where_no_position_reaches_it():
    premise = all_of([BALLS != 7, BALLS != 0o020])
    assert claiming(
        lambda goal: call(goal, looks_at_the_clock_on_the_centre, BALLS), premise
    ).proved


def test_what_cannot_be_followed_hides_no_counterexample():
    verdict = claiming(lambda goal: call(goal, looks_at_the_clock_on_the_centre, BALLS))
    assert verdict.status == "refuted"
    assert "1 1  1  1" in verdict.failure


def test_a_counterexample_that_a_game_reaches_is_preferred():
    game = record("tic-tac-toe", ["a1", "b1", "c1"])
    search = Search(BALLS, [BALLS == 1, BALLS == 7], lambda balls: game if balls == 7 else None)
    reached = claiming(lambda goal: BALLS == 0, search=search).failure
    assert "1 1  1  1" in reached
    assert reached.endswith(f"this game reaches the position:\n{game.to_text().rstrip()}")
    assert "found no game" in claiming(lambda goal: BALLS != 9, search=search).failure


def test_a_theorem_falls_with_a_lemma_of_its_lemma():
    def corollary(lemma):
        return theorem(lambda prover: None, method="corollary", uses=(lemma,))

    assert corollary(corollary(TRUE)).check().proved
    verdict = corollary(corollary(FALSE)).check()
    assert (verdict.status, verdict.failure) == (
        "unproved",
        "It rests on what isn't proved: false.",
    )
