"""Functions of two small numbers on which the interpreter may give up, but must never be wrong.

`x` is from -4 to 3, and `y` is from 0 to 3. Every public function here is a sample.
"""

# The samples are odd on purpose.
# ruff: noqa: UP030

import collections
import contextlib
import dataclasses
import enum
import functools
import itertools
from typing import NamedTuple

import attrs

NAN = float("nan")
CALLS = []
BUFFER = bytearray(b"b")
SMALL, LARGE, APART = frozenset({1}), frozenset({1, 2}), frozenset({9})
DEFAULTS = collections.defaultdict(int)
total = 0


class Pair(NamedTuple):
    left: int
    right: int


class Labelled(tuple):
    pass


@dataclasses.dataclass
class Box:
    size: int


@attrs.frozen
class Base:
    size: int


@attrs.frozen(eq=False)
class Extended(Base):
    more: int


@attrs.frozen(cache_hash=True)
class Cached:
    size: int


@attrs.define
class Checked:
    size: int = attrs.field(converter=abs)


class Fickle(enum.Enum):
    ONLY = 1
    __eq__ = lambda self, other: _count_a_call() % 2 == 0  # noqa: E731
    __hash__ = None


class Agreeable:
    def __eq__(self, other):
        return True

    def __ne__(self, other):
        return True

    def __hash__(self):
        return 12345


class Aloof:
    def __eq__(self, other):
        return False


class Touchy:
    def __eq__(self, other):
        raise KeyError


class Toggle:
    def __init__(self):
        self.asked = 0

    def __bool__(self):
        self.asked += 1
        return self.asked > 1


class Anything:
    def __getattr__(self, name):
        return 5

    def __bool__(self):
        return 1


class Reversed(int):
    def __radd__(self, other):
        return 99


class Cell:
    def set(self, value):
        self.value = value


class Child(Cell):
    def set_if(self, condition):
        self.value = 0
        if condition:
            _set_to_one(super())
        return self.value


PAIR, AGREEABLE, ALOOF, SEVEN = Pair(1, 2), Agreeable(), Aloof(), Reversed(7)
HOLDS_AGREEABLE = {AGREEABLE}
FIRST, SECOND = Labelled([1]), Labelled([2])
FIRST.label, SECOND.label = "first", "second"


def _count_a_call():
    CALLS.append(None)
    return len(CALLS)


def _set_to_one(cell):
    cell.set(1)


def _collect(n, seen=[]):  # noqa: B006
    seen.append(n)
    return len(seen)


@functools.cache
def _cached(n):
    return [n]


def _named(a=0, /, **more):
    return a, more


def _pack(*args, last):
    return args


def _one_then_an_error(n):
    yield n
    raise KeyError


def _doubled(items):
    for item in items:
        yield 2 * item


def _raise_if(condition, error):
    if condition:
        raise error


def _raise_a_new_error():
    raise ValueError


def _caught(function, *args):
    try:
        function(*args)
    except Exception as error:
        return error


EXPRESSIONS = [
    # Identity
    lambda x, y: x + 1000 is y + 1000,
    lambda x, y: [x] is [x],  # noqa: F632
    lambda x, y: (NAN in [NAN], NAN == NAN, [float("nan")] == [NAN]),
    lambda x, y: (ALOOF in [ALOOF], [ALOOF] == [ALOOF]),
    lambda x, y: _caught(_raise_a_new_error) == _caught(_raise_a_new_error),
    lambda x, y: _cached(x) is _cached(x),
    lambda x, y: type(n for n in [x]).__name__,
    lambda x, y: Cell().set.func,
    lambda x, y: Cell.set == Cell().set,
    # Classes with rules of their own
    lambda x, y: (x == AGREEABLE, x != AGREEABLE),
    lambda x, y: x in {AGREEABLE},
    lambda x, y: x * 1000 * 1000 in HOLDS_AGREEABLE,
    lambda x, y: {x} <= HOLDS_AGREEABLE,
    lambda x, y: x in [0, 1, 2, 3, Touchy()],
    lambda x, y: [x, Touchy()] == [y, Touchy()],
    lambda x, y: ALOOF in [AGREEABLE],
    lambda x, y: (x == Fickle.ONLY) == (x == Fickle.ONLY),
    lambda x, y: Anything().size,
    lambda x, y: not Anything(),
    lambda x, y: x + SEVEN,
    lambda x, y: (Pair(x, y).left, Pair(x, y) == (x, y)),
    lambda x, y: ((y, 2) == PAIR, PAIR[y], (x,) + PAIR),  # noqa: RUF005
    lambda x, y: (FIRST if x else SECOND).label,
    lambda x, y: Box(x) == Box(y),
    lambda x, y: Extended(1, x) == Extended(1, y),
    lambda x, y: len({Extended(1, x), Extended(1, y)}),
    lambda x, y: Cached(x) in {Base(1)},
    lambda x, y: Cached(1) in APART,
    lambda x, y: DEFAULTS[x],
    # Sets and dicts
    lambda x, y: next(iter({y + 8, x})),
    lambda x, y: ({1, x, y} & {True}, {True} & {1, x, y}),
    lambda x, y: {n == 8 or 1 for n in {y + 1, 8}},
    lambda x, y: sorted({APART, LARGE, SMALL}),
    lambda x, y: sorted({SMALL, LARGE, APART}),
    lambda x, y: {y} in {SMALL},
    lambda x, y: [x] in {y: 1}.keys(),  # noqa: SIM118
    lambda x, y: {[n // y] for n in (1, "a")},
    # Built-in functions
    lambda x, y: list(itertools.combinations([1, 2, 3], y)),
    lambda x, y: list(zip([n for n in [x] if n], [], strict=True)),
    lambda x, y: list(zip((1 // n for n in (x, y) if n < 1), [], strict=False)),
    lambda x, y: y.from_bytes(b"a"),
    lambda x, y: y.bit_count(x=1),
    lambda x, y: sum([0.1] * 10),
    lambda x, y: b"a" + BUFFER,
    lambda x, y: len(["".join([str(x << 70), y])]),
    lambda x, y: len([str(x << 4000 << 4000 << 4000 << 4000)]),
    lambda x, y: f"{x << 70}" == f"{y << 70}",
    lambda x, y: "{0.real}".format(x),  # noqa: UP032
    lambda x, y: hash(x) + (id(x) == id(x)),
    lambda x, y: eval("x"),
    lambda x, y: locals()["x"],
    lambda x, y: _named(a=x),
    lambda x, y: _caught(lambda: [1][x]).args,
    lambda x, y: _caught(lambda: x.nothing).name,
    lambda x, y: len(ExceptionGroup("several", [ValueError()]).args),
    # Comprehensions and generators
    lambda x, y: [f() for f in [lambda: n for n in (x, y)]],  # noqa: B023
    lambda x, y: [last := n for n in (x, y)] + [last],
    lambda x, y: [0 for _ in [1] for n in (x, y) if _ for _ in [0]],
    lambda x, y: next(_one_then_an_error(x)),
    lambda x, y: list(map(next, [iter([x]), iter([])])),
    # Changes to what the function didn't make
    lambda x, y: _count_a_call() == _count_a_call(),
    lambda x, y: _collect(x) == _collect(x),
    lambda x, y: Child().set_if(x > 0),
]


def a_global_is_set(x, y):
    global total
    total = x
    return total


def an_outer_variable_is_set(x, y):
    def bump():
        nonlocal x
        x += 1

    bump()
    return x


def a_variable_may_have_no_value(x, y):
    if x > 0:
        total = 1
    return total


def a_walrus_in_a_default_makes_a_local(x, y):
    if x > 9:
        return lambda n=(total := 1): n
    return total


def a_variable_is_deleted(x, y):
    if y:
        del x
    return x


def an_iterator_is_used_twice(x, y):
    items = iter([x, y, 1])
    return 1 in items, list(items)


def a_view_is_used_after_a_change(x, y):
    counts = {x: 1}
    keys = counts.keys()
    counts[y] = 2
    return list(keys)


def a_list_changes_during_its_loop(x, y):
    items = [x]
    for item in items:
        if item < y and len(items) < 3:
            items.append(item + 1)
    return items


def a_generator_sees_a_later_change(x, y):
    items = [x]
    doubled = _doubled(items)
    items.append(y)
    return list(doubled)


def unpacking_stops_early(x, y):
    a, b = (1 // n for n in (1, 1, 1, x))
    return a, b


def a_star_is_unpacked_after_a_keyword(x, y):
    items = [x]
    return _pack(*items, last=items.append(y))


def rows_repeated_a_varying_number_of_times(x, y):
    row = [0]
    rows = [row] * y
    row[0] = x
    return rows


def sorted_rows_are_the_same_rows(x, y):
    row = [y]
    rows = sorted([row, [2]])
    row.append(x)
    return rows


def a_set_is_changed_in_place(x, y):
    items = alias = {x}
    items |= {y}
    return alias


def a_field_is_converted_when_set(x, y):
    checked = Checked(y)
    checked.size = x
    return checked.size


def a_truth_is_asked_for_once(x, y):
    toggle = Toggle()
    result = (toggle and 1) or 2
    return result, toggle.asked


def a_try_stops_part_way(x, y):
    step, log = 0, []
    try:
        log.append(1 // x)
        step = 1
        log.append(1 // y)
    except ZeroDivisionError:
        return step, log
    return None


def a_finally_has_the_last_word(x, y):
    try:
        return 1 // x
    finally:
        if y:
            return 7  # noqa: B012


def an_error_is_suppressed(x, y):
    with contextlib.suppress(ZeroDivisionError):
        return 1 // x


def an_error_holds_a_list_that_changes_later(x, y):
    try:
        items = []
        _raise_if(x > 0, ValueError(items))
        items.append(y)
    except ValueError as error:
        return error.args


def an_error_changes_later(x, y):
    try:
        made = ValueError()
        made.code = 1
        _raise_if(x > 0, made)
        made.code = 2
    except ValueError as error:
        return error.code


def each_call_raises_a_new_error(x, y):
    first = _caught(_raise_a_new_error)
    first.code = x
    return _caught(_raise_a_new_error).code


def a_cause_is_no_exception(x, y):
    raise KeyError from x


def an_annotation_raises(x, y):
    def inner(n: 1 // x):
        return n

    return inner(y)


def an_inner_function_is_decorated(x, y):
    @lambda function: abs
    def inner(n):
        return n

    return inner(x)


def a_while_has_an_else(x, y):
    while x < y:
        x += 2
        if x == 1:
            break
    else:
        return None
    return x


def patterns_of_other_kinds(x, y):
    match [x, y] if x > 0 else {"n": x} if y else PAIR:
        case [first, *_]:
            return first
        case {"n": n}:
            return n
        case int(n):
            return n


def isdisjoint_stops_early(x, y):
    return {1}.isdisjoint(2 // n for n in (y, x))


def issuperset_stops_early(x, y):
    return {1}.issuperset(2 // n for n in (y, x))


def isdisjoint_leaves_the_rest_unread(x, y):
    read = []
    {1}.isdisjoint(read.append(n) or n for n in (y, x))
    return read


def a_bad_pair_comes_before_a_later_error(x, y):
    return dict((1,) * (2 // n) for n in (y, x))


def a_bad_key_comes_first_in_a_set_comprehension(x, y):
    return {[1 // n] for n in (y, x)}


def a_bad_key_comes_first_in_a_dict_comprehension(x, y):
    return {(n, []): 1 // n for n in (y, x)}


def a_bad_key_comes_first_in_a_call_of_set(x, y):
    items = ([1 // n] for n in (y, x))
    return set(items)


def a_bad_key_comes_first_in_a_set(x, y):
    lists = [[x]]
    return {*lists, 1 // y}


def a_bad_key_comes_first_in_a_dict(x, y):
    return {[x]: 1, **dict.fromkeys("ab"), 1 // y: 2}


def a_bad_key_comes_first_in_fromkeys(x, y):
    return dict.fromkeys([1 // n] for n in (y, x))


def a_bad_repeat_comes_before_the_items(x, y):
    return list(itertools.product((1 // n for n in (x, y)), repeat=-1))


def a_bad_size_comes_before_the_items(x, y):
    return list(itertools.combinations((1 // n for n in (x, y)), "a"))


def a_missing_size_comes_before_the_items(x, y):
    return list(itertools.combinations(1 // n for n in (x, y)))


class Vector:
    def __iter__(self):
        return iter((1, 2))

    def __radd__(self, other):
        return "a sum"


def the_right_operand_takes_over_adding_to_a_list(x, y):
    items = [x, y]
    items += Vector()
    return items
