"""The proofs trust that a symbolic value behaves as a Python one. Here Python is the judge."""

import operator
from itertools import product
from random import Random

import attrs
import pytest

from tictacspec_proofs.symbolic import terms, values
from tictacspec_proofs.symbolic.solver import smtlib, solve
from tictacspec_proofs.symbolic.terms import all_of, bounds, count, flag, no, number, signed
from tictacspec_proofs.symbolic.values import Collection, can_take, either, one_of, same

NAMES = ["and_", "or_", "xor", "add", "sub", "mul", "eq", "ne", "lt", "le", "gt", "ge"]
ON_BOTH = [  # these work on symbolic values and on Python's own
    *(getattr(operator, name) for name in NAMES),
    lambda a, b: ~(a + 0),
    lambda a, b: -a,
    lambda a, b: a.bit_count(),
    lambda a, b: a.bit_length(),
    *(lambda a, b, by=by: a << by for by in (0, 1, 9)),
    *(lambda a, b, by=by: a >> by for by in (0, 2, 200)),
    *(lambda a, b, by=by: a // by for by in (1, 3, 4, 7, 1000)),
    *(lambda a, b, by=by: a % by for by in (1, 3, 4, 7, 1000)),
]
OPERATIONS = [  # each is a symbolic operation, and what it means
    *((each, each) for each in ON_BOTH),
    (lambda a, b: terms.truth(a), lambda a, b: bool(a)),
    (lambda a, b: no(a), lambda a, b: not a),
    (lambda a, b: all_of([a, b, a]), lambda a, b: all([a, b])),
    (lambda a, b: terms.any_of([a, b]), lambda a, b: any([a, b])),
    (terms.implies, lambda a, b: not a or bool(b)),
    (lambda a, b: terms.pick(a < b, a > 0, b > 0), lambda a, b: min(a, b) > 0),
    (lambda a, b: terms.choose(a < b, a + 0, b + 0), lambda a, b: min(a, b) + 0),
    (
        lambda a, b: terms.select([(a < b, a), (a == b, -5), (a > b, b)]),
        lambda a, b: -5 if a == b else min(a, b) + 0,
    ),
    (lambda a, b: count(a > 0, b > 0, True, False), lambda a, b: (a > 0) + (b > 0) + 1),
    (lambda a, b: terms.total([a, b, 3]), lambda a, b: a + b + 3),
    (lambda a, b: terms.bit(a, 1), lambda a, b: bool(a & 2)),
    (lambda a, b: terms.bit(a, 200), lambda a, b: bool(a >> 200 & 1)),
    (lambda a, b: terms.from_bits([a > 0, True, b > 0]), lambda a, b: (a > 0) + 2 + 4 * (b > 0)),
]


def model_where(*statements):
    return solve(smtlib(all_of(statements)))


def typed(value):
    return type(value), value


def assert_agrees(model, term, expected):
    assert typed(model.read(term)) == typed(expected)
    low, high = bounds(term)
    assert low <= expected <= high


def test_every_operation_agrees_with_python_on_every_pair_of_small_values():
    a, b, p, q = signed("a", 2), number("b", 2), flag("p"), flag("q")
    operands = [a, b, p, q, b + 5, -3, 0, True]
    results = [
        (symbolic(operands[left], operands[right]), meaning, left, right)
        for symbolic, meaning in OPERATIONS
        for left, right in product(range(len(operands)), repeat=2)
    ]
    for plain_a, plain_b in product(range(-4, 4), range(4)):
        plain_p, plain_q = plain_a % 2 == 0, plain_b > 1
        model = model_where(a == plain_a, b == plain_b, p == plain_p, q == plain_q)
        plain = [plain_a, plain_b, plain_p, plain_q, plain_b + 5, -3, 0, True]
        for term, meaning, left, right in results:
            assert_agrees(model, term, meaning(plain[left], plain[right]))


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.soak) for n in range(6, 200))]
)
def test_nested_expressions_agree_with_python(seed):
    random = Random(seed)
    unknowns = [(flag("p"), random.random() < 0.5), (signed("s", 5), random.randrange(-32, 32))]
    for bits in (1, 3, 64):
        edges = 0, 2**bits - 1, random.getrandbits(bits)
        unknowns.append((number(f"n{bits}", bits), random.choice(edges)))
    model = model_where(*(term == value for term, value in unknowns))
    pairs = [*unknowns, *((plain, plain) for plain in (-1, 7, True, 2**64))]
    for symbolic, meaning in random.sample(OPERATIONS * 2, len(OPERATIONS) * 2):
        (a, plain_a), (b, plain_b) = random.choices(pairs, k=2)
        term, expected = symbolic(a, b), meaning(plain_a, plain_b)
        assert_agrees(model, term, expected)
        if len(terms.bits_of(term)) < 70:  # products of wider numbers are slow to build
            pairs.append((term, expected))


def test_the_solver_reads_a_formula_as_it_is_meant():
    a, b = signed("a", 4), number("b", 3)
    assert model_where((a + b) * 3 - b * 3 != a + a + a) is None
    assert model_where(a * b == -91).read((a, b)) == (-13, 7)


@pytest.mark.parametrize("size", [0, 1, 2, 3, 4, 7, 8, 64])
def test_a_count_never_overflows(size):
    assert model_where(flag("p")).read(count(*[flag("p")] * size)) == size


@pytest.mark.parametrize("misuse", [bool, hash, str, "{}".format, len, iter, int])
@pytest.mark.parametrize("value", [flag("p"), number("n", 2), one_of("word", "ab")], ids=type)
def test_a_symbolic_value_is_never_taken_for_a_plain_one(misuse, value):
    with pytest.raises(TypeError):
        misuse(value)


# Choices and collections


@attrs.frozen
class Peg:
    owner: object
    height: object


PLAIN = [None, True, False, 0, 1, -7, "a", "b", (), (1, 2), (True, "a"), (0, None), [1], [1, 2]]
PLAIN += [Peg(1, 2), Peg("a", (3,))]
FLAGS = [flag(f"flag {index}") for index in range(4)]
WORLDS = [
    (model_where(*map(operator.eq, FLAGS, truths)), truths)
    for truths in product([False, True], repeat=len(FLAGS))
]


def any_value(random, depth=3):
    """Return a symbolic value, and its plain value in each of the worlds."""
    if not depth:
        value = random.choice(PLAIN)
        return value, [value] * len(WORLDS)
    (a, plain_a), (b, plain_b) = any_value(random, depth - 1), any_value(random, depth - 1)
    if random.random() < 0.3:
        build = random.choice([Peg, lambda *parts: parts])
        return build(a, b), list(map(build, plain_a, plain_b))
    at = random.randrange(len(FLAGS))
    sides = zip(WORLDS, plain_a, plain_b, strict=True)
    return either(FLAGS[at], a, b), [x if truths[at] else y for (_, truths), x, y in sides]


def any_list(random):
    """Return a list whose items are each there on a condition, and its value in each world."""
    items = [(random.randrange(5), random.choice([1, 2, "a"])) for _ in range(random.randrange(5))]
    symbolic = Collection(list, [([*FLAGS, True][at], item) for at, item in items])
    return symbolic, [[item for at, item in items if [*truths, True][at]] for _, truths in WORLDS]


@pytest.mark.parametrize("seed", range(40))
def test_merged_values_keep_each_side_and_compare_as_python_does(seed):
    random = Random(seed)
    (a, plain_a), (b, plain_b) = any_value(random), any_value(random, 1)
    for (model, _), x, y in zip(WORLDS, plain_a, plain_b, strict=True):
        assert repr(model.read(a)) == repr(x)
        assert count(*(model.holds(when) for when, _ in values.alternatives(a))) == 1
        assert model.holds(same(a, x))
        assert model.holds(same(a, b)) == (x == y)


@pytest.mark.parametrize("seed", range(40))
def test_lists_of_varying_length_behave_as_lists(seed):
    random = Random(seed)
    (a, plain_a), (b, plain_b) = any_list(random), any_list(random)
    longer = Collection(list, [*a.items, *b.items])
    one_of_them = values.items_of(either(FLAGS[0], a, longer))
    for (model, truths), x, y in zip(WORLDS, plain_a, plain_b, strict=True):
        assert model.read(a) == x
        assert model.read(values.length_of(a.items)) == len(x)
        assert model.holds(same(a, b)) == (x == y)
        assert model.read(Collection(list, one_of_them)) == (x if truths[0] else x + y)
        for most in (None, 2):
            found = values.by_position(a.items, most)
            assert [model.holds(when) for when, _ in found] == [
                index < len(x) for index in range(len(found))
            ]
            assert model.read(Collection(list, found)) == x[:most]
        assert all(model.read(n) == x.count(item) for item, n in values.tally(a).items())


def test_first_takes_the_first_case_that_applies():
    result = values.first((FLAGS[0], "a"), (FLAGS[1], 5), None)
    for model, truths in WORLDS:
        assert model.read(result) == ("a" if truths[0] else 5 if truths[1] else None)


def test_a_choice_is_exactly_one_of_its_values():
    choice = one_of("choice", "abc")
    assert model_where(count(*(choice == value for value in "abc")) != 1) is None
    renamed = values.renamed(choice, {"a": 5, "b": -3})
    for value, name in (("a", 5), ("b", -3), ("c", "c")):
        assert model_where(choice == value).read((choice, renamed)) == (value, name)


def test_unknowns_can_take_only_what_fits():
    n = number("n", 2)
    unknowns = n, n, one_of("word", "ab"), flag("p"), 7
    assert can_take(unknowns, (3, 3, "b", True, 7)) is True
    for at, wrong in enumerate([2, 2, "c", 2, 8]):
        given = [3, 3, "b", True, 7]
        given[at] = wrong
        assert can_take(unknowns, tuple(given)) is False
    assert (can_take(n, 4), can_take(n, -1)) == (False, False)
