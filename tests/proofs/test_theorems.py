"""Every theorem says what it is about and what it rests on. `make prove` checks them all."""

import re

import pytest

from tictacspec.games import GAMES
from tictacspec.records import spec_text
from tictacspec_proofs import THEOREMS, Verdict

every_theorem = pytest.mark.parametrize("theorem", THEOREMS.values(), ids=THEOREMS)

JOINING = (
    "the-invariant-holds-at-the-opening",
    "every-move-keeps-the-invariant",
    "the-invariant-implies-the-premises",
)


@pytest.mark.soak  # `make prove` checks them all on every commit
@pytest.mark.xdist_group("theorems")
@pytest.mark.parametrize("name", THEOREMS)
def test_its_own_check_passes(name):
    verdict = THEOREMS[name].check_alone()
    assert verdict.proved, verdict.failure
    if THEOREMS[name].method != "witness":
        assert bool(verdict.obligations) == (THEOREMS[name].method == "solver")


def test_each_comes_after_all_that_it_rests_on():
    order = list(THEOREMS.values())
    assert all(order.index(x) < at for at, each in enumerate(order) for x in each.rests_on)


@pytest.mark.parametrize("game", GAMES)
def test_each_headline_rests_on_the_three_checks_of_its_invariant(game):
    headlines = [x for x in THEOREMS.values() if x.is_headline and x.id.startswith(f"{game}.")]
    assert 4 <= len(headlines) <= 7
    for headline in headlines:
        assert {f"{game}.{name}" for name in JOINING} <= {each.id for each in headline.rests_on}


def test_every_rule_of_every_game_has_a_theorem():
    of_games = {
        x for x in spec_text.rules() if x.split(".")[0] in ("turn", "tactic", "qubic", "toe")
    }
    assert of_games - {rule for theorem in THEOREMS.values() for rule in theorem.rules} == set()


@pytest.mark.parametrize("name", [x.id for x in THEOREMS.values() if x.method == "corollary"])
def test_a_corollary_is_unproved_if_any_one_of_its_lemmas_fails(name):
    corollary = THEOREMS[name]
    own = corollary.check_alone()
    assert own.proved
    assert any(lemma.method != "corollary" for lemma in corollary.rests_on)
    all_proved = {lemma.id: Verdict(None, 0, ()) for lemma in corollary.rests_on}
    for lemma in all_proved:
        verdict = own.resting_on(all_proved | {lemma: Verdict("It is false.", 0, (), refuted=True)})
        assert verdict.status == "unproved"
        assert lemma in verdict.failure


@every_theorem
def test_it_names_rules_and_examples_of_the_spec(theorem):
    assert re.fullmatch(r"[a-z-]+\.[a-z]+(-[a-z0-9]+)*", theorem.id)
    assert theorem.statement.endswith(".")
    assert theorem.method in ("solver", "enumeration", "witness", "corollary")
    assert theorem.rules or not theorem.is_headline
    assert set(theorem.rules) <= set(spec_text.rules())
    assert set(theorem.examples) <= set(spec_text.examples())
    assert theorem.method == "witness" or not theorem.examples


@pytest.mark.soak
@every_theorem
def test_cvc5_confirms_its_obligations(theorem):
    for number, script in enumerate(theorem.check_alone().obligations, 1):
        expected = re.search(r"\(set-info :status (\w+)\)", script)[1]
        assert cvc5_answer(script) == expected, f"obligation {number}"


def cvc5_answer(script):
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("strict-parsing", "true")
    solver.setOption("incremental", "false")
    solver.setOption("tlimit-per", "600000")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return said.strip()
