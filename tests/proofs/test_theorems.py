"""Every theorem holds of the reference, and says what it is about."""

import re

import pytest

from tictacspec.records import spec_text
from tictacspec_proofs import THEOREMS

every_theorem = pytest.mark.parametrize("theorem", THEOREMS.values(), ids=THEOREMS)


@every_theorem
def test_it_is_proved(theorem):
    verdict = theorem.check()
    assert verdict.proved, verdict.failure
    assert bool(verdict.obligations) == (theorem.method != "enumeration")


@every_theorem
def test_it_names_rules_and_examples_of_the_spec(theorem):
    assert re.fullmatch(r"[a-z]+\.[a-z]+(-[a-z]+)*", theorem.id)
    assert theorem.statement.endswith(".")
    assert theorem.method in ("solver", "enumeration", "witness")
    assert theorem.rules
    assert set(theorem.rules) <= set(spec_text.rules())
    assert set(theorem.examples) <= set(spec_text.examples())
    assert bool(theorem.examples) == (theorem.method == "witness")


@pytest.mark.soak
@every_theorem
def test_cvc5_confirms_its_obligations(theorem):
    for number, script in enumerate(theorem.check().obligations, 1):
        expected = re.search(r"\(set-info :status (\w+)\)", script)[1]
        assert cvc5_answer(script) == expected, f"obligation {number}"


def cvc5_answer(script):
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("strict-parsing", "true")
    solver.setOption("incremental", "false")
    solver.setOption("bitblast", "eager")  # the default takes minutes where this takes a second
    solver.setOption("tlimit-per", "600000")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return said.strip()
