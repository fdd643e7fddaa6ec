"""Z3 proves that each operator of `terms.py` keeps enough bits, against its own arithmetic.

Each operand stands for every number between two bounds. Z3's vectors are wide enough for anything
that these can give, so they behave as Python's integers do.
"""

import operator
from itertools import product

import pytest
import z3

from tictacspec_proofs.symbolic import terms
from tictacspec_proofs.symbolic.terms import Truth, bits_of, bounds, flag, number, signed


def narrow(name):
    """Return operands whose bounds lie on each side of the powers of two, with either sign."""
    small, whole = number(name, 2), signed(name, 3)
    return [flag(name), small, whole, small + 5, -1 - small, whole - 8, -4, 7]


def wide(name):
    return [number(name, 64), signed(name, 64), 2**64 - 1]


def floor_division(a, divisor):
    return (a - a % divisor) / divisor  # Z3's `%` takes the divisor's sign, as Python's does


def magnitude(a):
    return z3.If(a < 0, -a, a)


def bit_count(a):
    return sum(z3.LShR(magnitude(a), at) & 1 for at in range(a.size()))


def bit_length(a):
    return sum(z3.If(z3.LShR(magnitude(a), at) != 0, a * 0 + 1, 0) for at in range(a.size()))


def alike(*names):
    return {name: (getattr(operator, name),) * 2 for name in names}


TABLE = [5, -3, 0, 9, 2]

# Each is an operation of `terms.py`, and the same in Z3.
ON_TWO = alike("add", "sub", "and_", "or_", "xor", "eq", "ne", "lt", "le", "gt", "ge") | {
    "choose": (lambda a, b: terms.choose(a < b, a, b), lambda a, b: z3.If(a < b, a, b)),
    "select": (
        lambda a, b: terms.select([(a < b, a), (a == b, -5), (a > b, b)]),
        lambda a, b: z3.If(a < b, a, z3.If(a == b, -5, b)),
    ),
}
ON_ONE = alike("neg") | {
    "invert": (lambda a: ~(a + 0), operator.invert),
    **{f"<< {n}": (lambda a, n=n: a << n,) * 2 for n in (0, 3)},
    **{f">> {n}": (lambda a, n=n: a >> n,) * 2 for n in (1, 9)},
    **{f"% {n}": (lambda a, n=n: a % n,) * 2 for n in (1, 16)},
    "// 16": (lambda a: a // 16, lambda a: floor_division(a, 16)),
}
# The solver can't check these on 64 bits in any sensible time.
ON_TWO_NARROW = alike("mul")
ON_ONE_NARROW = {
    **{f"% {n}": (lambda a, n=n: a % n,) * 2 for n in (3, 7, 100)},
    **{
        f"// {n}": (lambda a, n=n: a // n, lambda a, n=n: floor_division(a, n)) for n in (3, 7, 100)
    },
    "bit_count": (lambda a: a.bit_count(), bit_count),
    "bit_length": (lambda a: a.bit_length(), bit_length),
    "look_up": (
        lambda a: terms.look_up(TABLE, a % 5),
        lambda a: sum(z3.If(a % 5 == at, a * 0 + entry, 0) for at, entry in enumerate(TABLE)),
    ),
}
_GATES = {"not": z3.Not, "and": z3.And, "xor": z3.Xor, "ite": z3.If}
_FORMULAS = {}


def formula(truth):
    if type(truth) is not Truth:
        return z3.BoolVal(truth)
    if truth.serial not in _FORMULAS:
        args = [formula(arg) for arg in truth.args]
        _FORMULAS[truth.serial] = _GATES[truth.head](*args) if args else z3.Bool(truth.head)
    return _FORMULAS[truth.serial]


def vector(value, width):
    bits = bits_of(value)
    assert len(bits) < width
    key = width, *map(id, bits)
    if key not in _FORMULAS:
        one, zero = z3.BitVecVal(1, 1), z3.BitVecVal(0, 1)
        digits = [z3.If(formula(bit), one, zero) for bit in (bits[-1], *reversed(bits))]
        _FORMULAS[key] = z3.SignExt(width - len(digits), z3.Concat(digits))
    return _FORMULAS[key]


def prove(ours, theirs, operand_lists, width):
    for operands in product(*operand_lists):
        result, meant = ours(*operands), theirs(*(vector(each, width) for each in operands))
        if z3.is_bool(meant):
            meant = z3.If(meant, z3.BitVecVal(1, width), z3.BitVecVal(0, width))
        low, high = bounds(result)
        SOLVER.push()
        SOLVER.add(z3.Or(vector(result, width) != meant, meant < low, meant > high))
        answer = SOLVER.check()
        SOLVER.pop()
        assert answer == z3.unsat, [bounds(each) for each in operands]


SOLVER = z3.SimpleSolver()


@pytest.mark.parametrize("name", ON_TWO | ON_TWO_NARROW)
def test_an_operator_on_two_narrow_numbers(name):
    prove(*(ON_TWO | ON_TWO_NARROW)[name], [narrow("a"), narrow("b")], width=14)


@pytest.mark.parametrize("name", ON_ONE | ON_ONE_NARROW)
def test_an_operator_on_one_narrow_number(name):
    prove(*(ON_ONE | ON_ONE_NARROW)[name], [narrow("a")], width=14)


@pytest.mark.parametrize("name", ON_ONE)
def test_an_operator_on_one_number_of_64_bits(name):
    prove(*ON_ONE[name], [wide("a")], width=72)


@pytest.mark.soak
@pytest.mark.parametrize("name", ON_TWO)
def test_an_operator_on_two_numbers_of_64_bits(name):
    prove(*ON_TWO[name], [wide("a"), wide("b")], width=72)
