"""Functions of two small numbers that the interpreter must follow exactly, errors included.

`x` is from -4 to 3, and `y` is from 0 to 3. Every public function here is a sample.
"""

# The samples are odd on purpose.
# ruff: noqa: RUF017, SIM222

import enum
import functools
import itertools
import math
import operator
from collections.abc import Sequence

import attrs

TABLE = {0: "zero", 1: "one", -2: None}
ROWS = [(1, 2), (3,), (), (4, 5, 6)]
ODD = frozenset({-3, -1, 1, 3})


class Colour(enum.Enum):
    RED = 0
    BLUE = 1


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


@attrs.frozen
class Point:
    across: int = attrs.field()
    down: int = attrs.field(default=7, converter=abs)
    note: int = attrs.field(default=0, eq=False)
    total: int = attrs.field(init=False)

    @total.default
    def _add(self):
        return self.across + self.down

    @across.validator
    def _check(self, field, value):
        if value == -4:
            raise ValueError("too far")


class Counter:
    step = 2

    def __init__(self, count):
        self.count = count

    def add(self):
        self.count += self.step
        return self

    @property
    def double(self):
        return 2 * self.count

    @classmethod
    def at_one(cls):
        return cls(1)

    @staticmethod
    def limit():
        return 3


class FastCounter(Counter):
    def __init__(self, count):
        super().__init__(count + 1)

    def add(self):
        return super().add() if self.count > 0 else self


class Modular:
    def __init__(self, n):
        self.n = n % 3

    def __eq__(self, other):
        return self.n == other.n if isinstance(other, Modular) else NotImplemented

    def __bool__(self):
        return self.n == 1

    def __add__(self, other):
        return other - self.n

    def __neg__(self):
        return 3 - self.n

    def __lt__(self, other):
        return self.n < other

    def __call__(self, other):
        return self.n * other

    def __str__(self):
        return "ab"[self.n]


class Countdown:
    def __init__(self, n):
        self.n = n

    def __len__(self):
        return self.n

    def __getitem__(self, index):
        return self.n - index

    def __contains__(self, item):
        return item & self.n

    def __iter__(self):
        return iter(range(self.n, 0, -1))


class Refused(ValueError):
    def __init__(self, code):
        super().__init__(code)
        self.code = code


def _negated(function):
    @functools.wraps(function)
    def wrapper(*args, **keywords):
        return -function(*args, **keywords)

    return wrapper


@_negated
def _weighed(a, /, b=2, *rest, scale=1, **more):
    return (a + 10 * b + sum(rest)) * scale + len(more)


def _listed(n):
    return [n]


def _nested(n):
    return [[n]], 0


def _push(items, n):
    items.append(n)
    return len(items)


def _evens(n):
    for each in range(4):
        if each > n:
            return
        if each % 2 == 0:
            yield each
    yield from (8, 9)


def _refuse_if_negative(n):
    if n < 0:
        raise Refused(n)
    return n


def _factorial(n, depth=4):
    return 1 if n <= 1 or not depth else n * _factorial(n - 1, depth - 1)


EXPRESSIONS = [
    # Numbers
    lambda x, y: (x + y, x - y, x * y, x & y, x | y, x ^ y, -x, +x, ~x, abs(x)),
    lambda x, y: (x // y, x % y, divmod(x, y)),
    lambda x, y: (y // x, y % x),
    lambda x, y: (x // -2, x % -3, x // 3, x % 3),
    lambda x, y: (x << y, x >> y),
    lambda x, y: y << x,
    lambda x, y: y >> x,
    lambda x, y: (x**y, pow(x, y, 5)),
    lambda x, y: y**x,
    lambda x, y: (x / y, round(x / 2), math.floor(x / 2), math.ceil(x / 2), float(x) == x),
    lambda x, y: (math.gcd(x, y), math.comb(y, 2), math.prod((x, y)), math.isqrt(x)),
    lambda x, y: (x.bit_count(), x.bit_length(), (x > 0).bit_count(), (x > 0).bit_length()),
    lambda x, y: (x < y < 3, 0 <= x != y, x > y > 1 // x),
    lambda x, y: (operator.add(x, y), operator.lt(x, y), operator.or_(x, y)),
    lambda x, y: x + "a" if y else None + x,
    # bool against int
    lambda x, y: ((x > 0) & (y > 0), (x > 0) & y, (x > 0) + (y > 0), (x > 0) | 0, +(x > 0)),
    lambda x, y: ((x > 0) >> 0, (x > 0) * 1, (x > 0) // 1, (x > 0) % 2, abs(x > 0), int(x > 0)),
    lambda x, y: True if x > y else 1,
    lambda x, y: (x or y, x and y, x > 0 or y, y and x > 0, not x, bool(y), x or None or "z"),
    lambda x, y: (x is True, (x > 0) is True, (x > 0) is (y > 0), (x or None) is not None),
    lambda x, y: (type(x) is int, type(x > 0) is bool, type(x or "a"), type([x]), type((y,))),
    lambda x, y: (isinstance(x > 0, int), isinstance(x, bool), isinstance(x or None, str | None)),
    lambda x, y: (isinstance([x], Sequence), isinstance(y or "a", (list, str))),
    lambda x, y: ({x: "a", True: "b", y: "c"}, {x, y > 0}),
    # Text
    lambda x, y: (f"{x}:{y!r}", f"{x:03d}", str(x), repr(str(y)), format(x), hex(x)),
    lambda x, y: (bin(x), chr(97 + y), ord("abcd"[y]), int(str(x)), bytes(y)),
    lambda x, y: (bin(y << 70 | x & 5), bin(y << 70 | x & 5).count("1")),
    lambda x, y: ("abc"[x], "abcd"[x:y], "ab" * x, "abcd"[y].upper(), str.upper("abcd"[y])),
    lambda x, y: ("-".join(str(n) for n in range(y)), "abcd"[y] in "bc", "abcd"[y] < "c"),
    lambda x, y: "".join("ab"[x >> n & 1] for n in range(12)).count("a"),
    lambda x, y: "ab" in "".join("ab"[(x * 37 + y) >> n & 1] for n in range(12)),
    lambda x, y: "".join("ab"[x >> n & 1] for n in range(12))[y:5] == "aaaa",
    lambda x, y: "a b c".split(" ", y),
    # Collections
    lambda x, y: (ROWS[x], len(ROWS[y]), ROWS[y][x]),
    lambda x, y: (TABLE.get(x), TABLE.get(x, y), x in TABLE, x not in ODD, TABLE[x]),
    lambda x, y: {x: 1, y: 2}[0],
    lambda x, y: ({x: 1}.get(y, 5), {**TABLE, x: y}, dict([(x, 1), (y, 2)], k=3)),
    lambda x, y: (list({x: 1, y: 2}.items()), [*{x: 1, y: 2}.values()], [*{x: 1, y: 2}.keys()]),
    lambda x, y: ({x: 1} == {y: 1}, {x, y} == {0, 1}, [x, y] == [y, x], [x] == (x,), (x,) != (y,)),
    lambda x, y: ({x, 1} | {y}, {x, 1} & {y}, {x, 1} - {y}, {x} <= {y, 1}, {x, y} >= {1}),
    lambda x, y: ({x}.issubset([y]), {x, 1}.issuperset([y]), {x}.isdisjoint(ODD), len({x, y})),
    lambda x, y: (frozenset([x]) in {frozenset([y])}, sorted({x, y}), {n % 2 for n in {x, y}}),
    lambda x, y: ([x] + [y] * 2, (x, *ROWS[y]), [x, y, 5][::-1], [x, y].copy(), (x, y) < (1, 1)),
    lambda x, y: [n for n in range(4) if n > x][y],
    lambda x, y: [n for n in range(4) if n != y][x],
    lambda x, y: [n for n in range(4) if n > x][1:] == [n for n in range(4) if n > y],
    lambda x, y: ([x, y, 1].count(1), (x, y).index(1)),
    lambda x, y: (x in range(y), x in range(-4, 4, 2), x in (y, None), x in (n for n in [y, 2])),
    lambda x, y: [(a, b) for a in range(y) if a != x for b in range(a) if b or x],
    lambda x, y: [0 for _ in range(y) for _ in range(2)],
    lambda x, y: (dict.fromkeys([x, y, 1]), dict.fromkeys((n for n in (y, x) if n), x)),
    lambda x, y: [n for n in range(40) if (x * 999 + y) >> n % 13 & 1][y:7:2],
    lambda x, y: ([n for n in range(4) if n > x][:y], [n for n in range(4) if n != y][x::y]),
    lambda x, y: {n % 2: n for n in range(x, y)},
    lambda x, y: list(range(3, x, -y)),
    lambda x, y: len(x or [y]),
    lambda x, y: list(x or [y]),
    lambda x, y: (x or [y]).nothing,
    # Iterators, which must be as lazy as Python's
    lambda x, y: any(1 // (n - y) for n in (x, y)),
    lambda x, y: all(6 // n > 2 for n in (y, x)),
    lambda x, y: next((6 // n for n in (x, y, 0) if n < 2), None),
    lambda x, y: bool([(1 // n for n in (x, y))]),
    lambda x, y: bool([(n for n in [1 // x])]),
    lambda x, y: (sum(range(y), x), sum([[x], [y]], []), sum(n > x for n in range(3))),
    lambda x, y: (min(x, y), max(x, y, True), max([x, y], key=abs), min(range(y), default=None)),
    lambda x, y: min([], default=NotImplemented) is NotImplemented,
    lambda x, y: max(n for n in range(3) if n < x),
    lambda x, y: sum([], b"" if x else ""),
    lambda x, y: list(enumerate((n for n in range(4) if n != y), x)),
    lambda x, y: (list(zip([x, y], "abc", strict=False)), list(reversed(range(y)))),
    lambda x, y: list(zip([x, y], "abc", strict=True)),
    lambda x, y: (sorted([x, y, 1], reverse=True), list(reversed([n for n in (x, y) if n]))),
    lambda x, y: (list(map(abs, [x, y])), list(map(max, [x], [y])), list(filter(None, [x, y]))),
    lambda x, y: functools.reduce(lambda a, b: a * 2 + b, [n for n in (x, y) if n]),
    lambda x, y: list(itertools.chain([x], range(y), itertools.product([x, y], repeat=2))),
    lambda x, y: [*itertools.combinations([x, y, 1], 2), *itertools.permutations([x, y], None)],
    lambda x, y: (list(_evens(x)), sum(_evens(y))),
    # Calls
    lambda x, y: (_weighed(x), _weighed(x, y, 1, 2, scale=y), _weighed(*[x], b=y)),
    lambda x, y: _weighed(x, b=y, other=1),
    lambda x, y: _listed() if x > 0 else _listed(x, y) if y else _listed(other=x),
    lambda x, y: (min if x > 0 else max)(x, y),
    lambda x, y: _factorial(x + y),
    lambda x, y: [f() for f in [lambda n=n: n * y for n in (x, 1)]],
    lambda x, y: x or not_defined,  # noqa: F821
    # Objects
    lambda x, y: (Point(x).total, Point(y, x).down, Point(x, note=1) == Point(y)),
    lambda x, y: (attrs.evolve(Point(1), down=x), len({Point(x), Point(y)}), Point(y) != Point(1)),
    lambda x, y: Point(x) if y else Point(1, 2),
    lambda x, y: (Counter(x).add().double, FastCounter(x).add().count, Counter(x) == Counter(x)),
    lambda x, y: (Counter.at_one().count, Counter.limit(), Counter.step, Counter(x).limit()),
    lambda x, y: getattr(Counter(x), ("count", "step", "double", "other")[y]),
    lambda x, y: (Modular(x) == Modular(y), Modular(x) != y, not Modular(x), Modular(x) + y),
    lambda x, y: (Modular(x) in [Modular(y), 1], -Modular(x), y > Modular(x), Modular(x)(y)),
    lambda x, y: f"{Modular(x)}",
    lambda x, y: Modular(x) > y,
    lambda x, y: (bool(Countdown(y)), Countdown(y)[x], x in Countdown(y), list(Countdown(y))),
    lambda x, y: ([*Colour][y > 1].name, [*Colour][x] is Colour.RED, y == Colour.BLUE),
    lambda x, y: (y == Level.LOW, Level.HIGH + x, x in {Level.LOW}, [Level.LOW, 1][y > 0]),
]


def an_alias_sees_a_change_under_a_branch(x, y):
    items = [0]
    alias = items
    if x > 0:
        alias.append(x)
    elif y:
        alias = [5]
    alias += [y]
    return items, alias


def one_of_two_lists_is_changed(x, y):
    first, second = [1, 2], [3, 4]
    (first if x > 0 else second)[y - 2] += 10
    return first, second


def repeated_rows_are_one_row(x, y):
    rows = [[0, 0]] * 2
    rows[0][y & 1] = x
    return rows


def a_copy_is_separate(x, y):
    items = [x]
    copies = items[:], list(items), items + items, items.copy()
    items.append(y)
    return copies


def a_list_is_made_afresh_by_each_call(x, y):
    first = _listed(x)
    if y:
        first.append(1)
    second = _listed(x)
    second.append(2)
    _nested(x)[0][0].append(3)
    return first, second, _listed(x), _nested(x)


def a_call_changes_its_argument(x, y):
    items = []
    sizes = [_push(items, 1), x > 0 and _push(items, 1), _push(items, 1) if y else 0]
    return items, sizes


def a_list_grows_while_it_is_extended(x, y):
    seen = []
    seen.extend(n for n in (x, y, 1, 1) if n not in seen)
    seen += (n for n in (2, 2) if n not in seen)
    return seen


def a_dict_and_a_set_are_filled(x, y):
    counts, seen = {}, set()
    for n in (x, y, 1):
        counts[n] = counts.get(n, 0) + 1
        if n > 0:
            seen.add(n % 2)
    return counts, seen


def an_object_is_changed_under_a_branch(x, y):
    first, second = Counter(x), Counter(y)
    for n in range(y):
        (first if n > x else second).add()
    return first.count, second.count


def a_closure_sees_later_values(x, y):
    def get(more: int = y) -> list[int]:
        return [x, more]

    before = get()
    if y > 1:
        x, y = 9, 9
    return before, get()


def a_closure_outlives_its_function(x, y):
    def make(n):
        def get():
            return n

        if n > 0:
            return get
        n = -n * 10
        return get

    return make(x)(), make(y)()


def a_generator_reads_variables_late(x, y):
    scale, source = 1, [x, y]
    items = (n * scale for n in source)
    scale, source = 2 if y else 3, []
    return list(items)


def a_generator_runs_only_as_far_as_it_is_read(x, y):
    log = []
    for size in (_push(log, n) for n in range(4)):
        if size > x:
            break
    return log


def loops_break_continue_and_finish(x, y):
    total = 0
    for n in range(y):
        if n == x:
            break
        if n == 1:
            continue
        total += n + 1
    else:
        total -= 100
    return total


def an_inner_else_leaves_the_outer_loop(x, y):
    found = []
    for a in range(3):
        for b in range(y):
            if a + b == x:
                break
        else:
            if a:
                break
            continue
        found.append(a)
    return found, a


def a_while_loop_strips_bits(x, y):
    bits, turns = (x & 7) << y, 0
    while bits:
        bits &= bits - 1
        turns += 1
        if turns == 3:
            return None
    return turns


def a_walrus_binds_only_where_it_is_reached(x, y):
    n = 0
    first = x > 0 and (n := y) > 1
    second = (n := n + 1) if y == 2 else -1
    while (n := n + 1) < x:
        pass
    return first, second, n


def values_are_unpacked(x, y):
    (a, b), *rest = [(x, y), 1, 2]
    a, b = b, a
    c: int = a
    d = e = b
    first, second = ROWS[y] if x > 0 else [n for n in range(y)]  # noqa: C416
    return c, d, e, rest, first, second


def each_error_has_its_own_class(x, y):
    return ROWS[y][x] // x + len(TABLE[x])


def a_remembered_call_raises_wherever_it_is_made(x, y):
    if y == 1:
        _refuse_if_negative(x)
    return y == 2 and _refuse_if_negative(x)


def the_first_error_counts(x, y):
    assert x != 1, 1 // y
    return 1 // x, ROWS[y][0], TABLE[x]


def patterns_match_in_order(x, y):
    match (x, y) if x < 3 else None if y else "ab":
        case (0, n) | (n, 0):
            return n
        case (-1 | -2 as n, _) if y > 1:
            return n * 10
        case [_, _, _]:
            return "three"
        case None:
            return "none"
        case "ab":
            return "text"
    return "nothing"


def patterns_match_a_list_whose_length_varies(x, y):
    match [n for n in range(4) if x < n != y]:
        case []:
            return "empty"
        case [only]:
            return only
        case [0, second] | [second, 3]:
            return -second
    return "other"


def patterns_match_constants(x, y):
    match Point(y, x) if x else Colour.RED if y else y > 0:
        case Colour.RED:
            return "red"
        case False:
            return "false"
        case other:
            return other
