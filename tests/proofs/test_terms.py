"""The proofs trust that a symbolic value behaves as a Python one. Here Python is the judge."""

import operator
import random
from copy import copy

import pytest

from tictacspec_proofs.symbolic.bits import bit, from_bits, with_bit
from tictacspec_proofs.symbolic.logic import Table, all_of, can_take, either, no, one_of, same
from tictacspec_proofs.symbolic.merging import merged
from tictacspec_proofs.symbolic.opaque import Unfollowed
from tictacspec_proofs.symbolic.paths import explore
from tictacspec_proofs.symbolic.solver import smtlib, solve
from tictacspec_proofs.symbolic.terms import count, flag, number

BINARY = [
    getattr(operator, name)
    for name in ("and_", "or_", "xor", "add", "sub", "mul", "eq", "ne", "lt", "le", "gt", "ge")
]
UNARY = [
    operator.invert,
    operator.neg,
    no,
    lambda x: x.bit_count(),
    *(lambda x, by=by: x << by for by in (0, 1, 70)),
    *(lambda x, by=by: x >> by for by in (0, 3, 200)),
    *(lambda x, at=at: bit(x, at) for at in (0, 2, 200)),
    lambda x: from_bits([bit(x, at) for at in (5, 0, 200, 1)]),
    lambda x: with_bit(x, x & 3, 6),
]


def model_where(*equations):
    return solve(smtlib(all_of(equations)))


@pytest.mark.filterwarnings("ignore:Bitwise inversion")
@pytest.mark.parametrize("seed", range(12))
def test_expressions_agree_with_python(seed):
    chance = random.Random(seed)
    variables = [(flag("p"), chance.random() < 0.5), (flag("q"), chance.random() < 0.5)]
    for bits in (1, 3, 64):
        edges = (0, 2**bits - 1, chance.getrandbits(bits))
        variables.append((number(f"n{bits}", bits), chance.choice(edges)))
    pairs = [*variables, *((plain, plain) for plain in (0, 1, -1, -8, 7, True, 2**64))]
    for operation in chance.sample(BINARY + UNARY, len(BINARY + UNARY)) * 4:
        operands = chance.choices(pairs, k=2 if operation in BINARY else 1)
        pairs.append(tuple(operation(*side) for side in zip(*operands, strict=True)))

    model = model_where(*(term == value for term, value in variables))
    assert [model.read(term) for term, _ in pairs] == [value for _, value in pairs]


@pytest.mark.parametrize("size", [0, 1, 2, 3, 4, 7, 8, 64])
def test_a_count_never_overflows(size):
    model = model_where(flag("p"))
    assert model.read(count(*[flag("p")] * size)) == size


SILENT_BY_DEFAULT = [bool, hash, str, repr, ascii, len, copy, "{}".format, "%s".__mod__, iter]


@pytest.mark.parametrize(
    "misuse",
    [
        *SILENT_BY_DEFAULT,
        int,
        lambda x: x // 2,
        lambda x: x == 1.0,
        lambda x: 1 << x,
        lambda x: x << x,
    ],
)
def test_what_is_not_modelled_raises(misuse):
    with pytest.raises(Unfollowed):
        misuse(number("n", 1))


@pytest.mark.parametrize("misuse", [*SILENT_BY_DEFAULT[1:], lambda x: x < "b", lambda x: x[0]])
def test_what_is_not_modelled_of_a_word_raises(misuse):
    with pytest.raises(Unfollowed):
        misuse(one_of("word", "ab"))


def test_isinstance_sees_what_a_value_stands_for():
    pairs = (number("n", 3), 3), (flag("p"), True), (one_of("word", "ab"), "a")
    for kind in (int, bool, str, tuple):
        assert [isinstance(x, kind) for x, _ in pairs] == [isinstance(x, kind) for _, x in pairs]


def test_variables_can_take_only_what_fits():
    n = number("n", 2)
    variables = n, n, one_of("word", "ab"), flag("p"), 7
    assert can_take(variables, (3, 3, "b", True, 7)) is True
    for at, wrong in enumerate([2, 2, "c", 2, 8]):
        values = [3, 3, "b", True, 7]
        values[at] = wrong
        assert can_take(variables, tuple(values)) is False
    assert (can_take(n, 4), can_take(n, -1)) == (False, False)


def test_a_choice_is_exactly_one_of_its_values():
    choice = one_of("choice", "abc")
    assert model_where(count(*(choice == value for value in "abc")) != 1) is None
    table = Table({"a": 5, "b": -3})
    for value, entry in (("a", 5), ("b", -3), ("c", 8)):
        assert model_where(choice == value).read((choice, table.get(choice, 8))) == (value, entry)


def branching(x, word):
    if x > 5 and word == "b":
        return x - 9, None
    if x == 4:
        raise KeyError("four")
    return (min(x, 2), word) if x & 1 else ([7, 8, 9][x - 6 if x > 2 else x], "even")


@pytest.mark.parametrize("function", [branching, merged(branching)], ids=["as it is", "merged"])
def test_explored_paths_merge_into_the_function(function):
    x, word = number("x", 3), one_of("word", "ab")
    run = explore(function, x, word)
    for plain in ((n, letter) for n in range(8) for letter in "ab"):
        found = model_where(same((x, word), plain)).read(run)
        assert (found.crash, found.unfollowed) == (
            "KeyError('four')" if plain[0] == 4 else None,
            None,
        )
        assert found.crash or found.value == branching(*plain)


def test_either_keeps_both_sides():
    merged = either(flag("p"), (True, 300, "yes"), (False, -1, None))
    assert model_where(flag("p")).read(merged) == (True, 300, "yes")
    assert model_where(no(flag("p"))).read(merged) == (False, -1, None)
