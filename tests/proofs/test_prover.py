"""Every way in which a proof must not pass."""

import pytest
import z3

from tictacspec import IllegalMove, Refusal
from tictacspec_proofs import paths
from tictacspec_proofs.geometry import on_grid
from tictacspec_proofs.terms import number
from tictacspec_proofs.theorem import Theorem

BALLS = number("balls", 9)


def check(proof):
    return Theorem("trial", "", (), "solver", "", (), proof).check()


def claiming(statement, *premises, when=True, spare=True):
    def proof(prover):
        with prover.given(*premises, about=on_grid(BALLS), spare=spare) as goal:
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
        return goal.call(crashes_on_the_centre, BALLS) == 1

    failure = claiming(statement).failure
    assert "2 .  1  ." in failure
    assert "ZeroDivisionError" in failure
    assert claiming(statement, BALLS < 8).proved


def test_a_call_that_always_crashes_is_reported_as_that_crash():
    assert "KeyError" in claiming(lambda goal: goal.call({}.pop, "a") + 1).failure


def test_an_unexpected_refusal_fails():
    def refuse(balls):
        if balls:
            raise IllegalMove(Refusal("some rule", "occupied", ""))
        return True

    assert "occupied [some rule]" in claiming(lambda goal: goal.call(refuse, BALLS)).failure


def test_endless_branching_fails(monkeypatch):
    def count_down(balls):
        while balls:
            balls -= 1

    monkeypatch.setattr(paths, "MAX_BRANCHES", 50)
    assert "too many paths" in claiming(lambda goal: goal.call(count_down, BALLS)).failure


def test_unknown_fails(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda solver: z3.unknown)
    assert "Z3 answered unknown" in claiming(lambda goal: BALLS >= 0).failure


def test_a_missing_witness_fails():
    assert check(lambda prover: prover.find(BALLS, BALLS > 511)).failure is not None
    assert check(lambda prover: prover.find(BALLS, BALLS > 510)).proved


def test_a_proof_of_nothing_fails():
    assert check(lambda prover: None).failure == "the proof checks nothing"
