"""Every way in which a proof must not pass."""

from types import SimpleNamespace

import pytest
import z3

from tictacspec import IllegalMove, Refusal
from tictacspec_proofs.boards.geometry import on_grid
from tictacspec_proofs.checking.prover import Search
from tictacspec_proofs.checking.theorem import StandIn, Theorem
from tictacspec_proofs.symbolic import paths
from tictacspec_proofs.symbolic.terms import number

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
        "This is claimed of every such board, so no game that reaches it was sought.",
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

    assert "some rule" in claiming(lambda goal: goal.call(refuse, BALLS)).failure


def test_endless_branching_fails(monkeypatch):
    def count_down(balls):
        while balls:
            balls -= 1

    monkeypatch.setattr(paths, "MAX_BRANCHES", 50)
    verdict = claiming(lambda goal: goal.call(count_down, BALLS))
    assert (verdict.status, verdict.failure) == (
        "unproved",
        "There is no proof: there are too many paths to follow.",
    )


def test_unknown_fails(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda solver: z3.unknown)
    verdict = claiming(lambda goal: BALLS >= -24)
    assert verdict.status == "unproved"
    assert "Z3 answered unknown" in verdict.failure


def test_a_missing_witness_fails():
    assert check(lambda prover: prover.find(BALLS, BALLS > 511)).failure is not None
    assert check(lambda prover: prover.find(BALLS, BALLS > 510)).proved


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


@pytest.mark.parametrize(
    "function", [str, "{}".format, lambda x: {x}, lambda x: x in "text", lambda x: x.bit_length()]
)
def test_what_cannot_be_followed_is_unproved_and_not_refuted(function):
    assert claiming(lambda goal: goal.call(function, BALLS) is not None).status == "unproved"


def test_what_cannot_be_followed_is_reported_with_its_line():
    def spell(balls):
        return f"{balls}"

    place = f"{__name__}, line {spell.__code__.co_firstlineno + 1}"
    failure = claiming(lambda goal: goal.call(spell, BALLS) is not None).failure
    assert failure == f"Symbolic values can't follow `format` at {place}."


def test_a_counterexample_that_a_game_reaches_is_preferred():
    search = Search(
        BALLS, [BALLS == 1, BALLS == 7], lambda balls: "a1 b1 c1" if balls == 7 else None
    )
    reached = claiming(lambda goal: BALLS == 0, search=search).failure
    assert "1 1  1  1" in reached
    assert reached.endswith("this game reaches the position:\na1 b1 c1")
    assert "may never arise" in claiming(lambda goal: BALLS != 9, search=search).failure


def test_a_theorem_falls_with_a_lemma_of_its_lemma():
    def corollary(lemma):
        return theorem(lambda prover: None, method="corollary", uses=(lemma,))

    assert corollary(corollary(TRUE)).check().proved
    verdict = corollary(corollary(FALSE)).check()
    assert (verdict.status, verdict.failure) == (
        "unproved",
        "It rests on what isn't proved: false.",
    )


@pytest.mark.parametrize("lemma", [TRUE, FALSE], ids=["true", "false"])
def test_a_stand_in_needs_its_lemma_and_is_taken_away_again(lemma):
    owner = SimpleNamespace(size=1)
    stand_in = StandIn("size", "", ((owner, "size"), (owner, "len")), lambda _: 2, lemma)
    verdict = check(lambda prover: prover.equal("the size", owner.size, 2), stand_ins=(stand_in,))
    assert (verdict.proved, vars(owner)) == (lemma is TRUE, {"size": 1})
