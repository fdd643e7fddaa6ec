"""Every theorem says what it is about and what it rests on. `make prove` checks them all."""

import re

import pytest

from tests.tools import ROOT
from tictacspec.games import GAMES
from tictacspec.records import spec_text
from tictacspec_proofs import THEOREMS
from tictacspec_proofs.boards.source import obstacles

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


def test_only_a_declared_stand_in_is_ever_swapped_in():
    sources = {path.name: path.read_text("utf-8") for path in ROOT.glob("proofs/**/*.py")}
    swapping = re.compile(r"\bsetattr\(|\bmock\b|\bpatch\b|\bvars\(.*\] = ")
    assert {name for name, text in sources.items() if swapping.search(text)} == {
        "theorem.py",
        "opaque.py",
    }


@pytest.mark.parametrize(
    "code",
    [
        "a is b",
        "type(a) == int",
        "a.__class__",
        "import random",
        "from functools import cache",
        "@remember\ndef f(): pass",
        "def f(a):\n a.count = 1",
        "def f(a):\n SEEN[a] = 1",
        "def f(a, seen=[]):\n seen.append(a)",
        "def f():\n global calls",
        "def f():\n return next(CALLS)",
        "try: f()\nexcept TypeError: pass",
        "try: f()\nexcept BaseException: raise Refused",
        "def f():\n try: g()\n finally: return 0",
        "kind = type",
        "isinstance(a, Sized)",
        "def f(a):\n b = a.grounds\n b.clear()",
        "def f(a):\n b, c = a or [], []\n b[0] = 1",
        "def f(a):\n for b in a: b.pop()",
        "def f(a):\n b = MOVES if a else []\n b += [a]",
        "def f(a):\n a += [1]",
    ],
)
def test_inspection_finds(code):
    assert obstacles(code)


def test_inspection_allows_local_work():
    assert not obstacles("def f(a):\n b = [*a]\n b[0] = 1\n b.append(a is None)\n return b")


@every_theorem
def test_it_names_rules_and_examples_of_the_spec(theorem):
    assert re.fullmatch(r"[a-z-]+\.[a-z]+(-[a-z0-9]+)*", theorem.id)
    assert theorem.statement.endswith(".")
    assert theorem.method in (
        "solver",
        "enumeration",
        "witness",
        "inspection",
        "sample",
        "corollary",
    )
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
    solver.setOption("bitblast", "eager")  # the default takes minutes where this takes a second
    solver.setOption("tlimit-per", "600000")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return said.strip()
