"""Functions that are written to fool the interpreter. It may give up, but must never be wrong.

`x` is from -4 to 3, and `y` is from 0 to 3. Every public function here is a sample.
"""

# The samples are odd on purpose.
# ruff: noqa: B023, RUF015, SIM110, RET503, RUF033

import collections
import dataclasses
import enum
import functools
import itertools
import operator
from typing import NamedTuple

import attrs

SCALE = [1]
LOG = []


class _Sized:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return iter((1, 2))


class Endless(_Sized):
    def __len__(self):
        return len(list(self))


class Miscounted(_Sized):
    def __len__(self):
        return self.n


class Counting(_Sized):
    def __len__(self):
        self.n += 1
        return 2


class Hinting(_Sized):
    def __length_hint__(self):
        return 1 // self.n


class Unprintable:
    def __repr__(self):
        raise KeyError


class Formatted:
    def __str__(self):
        return "a"

    def __format__(self, form):
        return "b"


class Indexed:
    def __index__(self):
        return 1


class Dying:
    def __del__(self):
        LOG.append(1)


class Meta(type):
    def __bool__(cls):
        return False

    def __call__(cls):
        return 5


class Odd(metaclass=Meta):
    pass


class Falsy(enum.Enum):
    NO = 1

    def __bool__(self):
        return False


class Forgiving(enum.Enum):
    ONE = 1

    @classmethod
    def _missing_(cls, value):
        LOG.append(value)
        return cls.ONE


class Loud(enum.StrEnum):
    A = "a"

    def upper(self):
        return "?"


class Perm(enum.IntFlag):
    A = 1
    B = 2


class Backwards(NamedTuple):
    a: int
    b: int

    def __iter__(self):
        return iter((self.b, self.a))


class Plain(NamedTuple):
    a: int
    b: int = 0

    def count(self, item):
        return 9


class Shifted(collections.namedtuple("Shifted", "a")):
    def __new__(cls, a):
        return super().__new__(cls, a + 1)


@dataclasses.dataclass
class Guarded:
    a: int

    def __setattr__(self, name, value):
        object.__setattr__(self, name, value + 1)


@dataclasses.dataclass
class Seeded:
    a: int
    seed: dataclasses.InitVar[int] = 3

    def __post_init__(self, seed=0):
        self.a += seed


@dataclasses.dataclass(frozen=True)
class Noted:
    a: int
    note: int = dataclasses.field(default=0, compare=False)


@dataclasses.dataclass(frozen=True)
class Hashed:
    a: int
    b: int = dataclasses.field(default=0, compare=False, hash=True)


@dataclasses.dataclass
class Borrower:
    a: int
    b: int


@dataclasses.dataclass
class Lender:
    a: int


@dataclasses.dataclass
class Redefaulted:
    a: int = 1


@dataclasses.dataclass
class Masked:
    a: int


@attrs.frozen
class Early:
    a: int

    def __attrs_pre_init__(self):
        raise KeyError


@attrs.define
class Late:
    a: int


class LateChild(Late):
    def __attrs_post_init__(self):
        self.a = 9


Borrower.__eq__ = Lender.__eq__
Redefaulted.__init__.__defaults__ = (2,)
Masked.a = property(lambda self: 7, lambda self, value: None)
TAGGED = Noted(1)
object.__setattr__(TAGGED, "tag", 5)
MOVED = Noted(1)
HOLDS_MOVED = {MOVED}
object.__setattr__(MOVED, "a", 2)
PLACEHOLDER = getattr(functools, "Placeholder", 9)
FROM_NINE = functools.partial(operator.sub, *([PLACEHOLDER, 9] if PLACEHOLDER != 9 else [9]))
ENDLESS = Endless(0)


@functools.cache
def _stale():
    return SCALE[0]


@functools.cache
def _spoiled():
    return [1]


@functools.cache
def _type_of(a, b):
    return type(a)


@functools.lru_cache(maxsize=0)
def _fresh():
    return _Sized(1)


_stale()
SCALE[0] = 2
_spoiled().append(2)


class Bag:
    data = ()
    __len__ = collections.UserList.__len__


class Fresh(Lender):
    a = property(lambda self: _Sized(0), lambda self, value: None)


@functools.cache
def _looked_up(key):
    return SHRINKING[key]


@functools.lru_cache(maxsize=1)
def _first(members):
    return next(iter(members))


FRESH, SHRINKING = Fresh(0), {0: 7}
ONE_WAY, OTHER_WAY, APART = frozenset([0, 8]), frozenset([8, 0]), frozenset([1])
BOTH, THIRD, ONE = [frozenset({1, 2})], [frozenset({3})], [frozenset({1})]
_looked_up(0)
SHRINKING.clear()


def _getters():
    for n in (0, 1, 0):
        yield lambda: n


def _getter_then_a_change(n):
    kept = 0
    yield lambda: kept
    if n & 1:
        kept = 1
        return


@dataclasses.dataclass(frozen=True)
class Holder:
    data: list = dataclasses.field(compare=False)


@dataclasses.dataclass
class Refactored:
    items: list = dataclasses.field(default_factory=list)


class Shouting:
    shout = classmethod(str.upper)


def _namesake(*names):
    return attrs.make_class("Namesake", list(names), slots=False)


Keyed = collections.namedtuple("Keyed", "keys values")
Swapped = collections.namedtuple("Swapped", "b a")
Namesake, BYTES = _namesake("a", "b"), bytearray(1)
Namesake.__eq__ = _namesake("a").__eq__
OVERRIDDEN = _namesake("a")(1)
OVERRIDDEN.__eq__ = lambda other: False
dataclasses.fields(Refactored)[0].default_factory = int


def _total(holders):
    return sum(holder.data[0] for holder in holders)


def _deep(n):
    return n and _deep(n - 1)


def _reused():
    row = []
    for n in range(2):
        row.append(n)
        yield row


def _sizes(items):
    yield len(items)
    yield len(items)


EXPRESSIONS = [
    # What Python calls behind the scenes
    lambda x, y: list(Endless(x)),
    lambda x, y: list(ENDLESS),
    lambda x, y: (*Miscounted(x),),
    lambda x, y: sorted(Miscounted(x)),
    lambda x, y: len(Miscounted(y << 62)),
    lambda x, y: bool(Miscounted(y << 62)),
    lambda x, y: list(itertools.product(Miscounted(x))),
    lambda x, y: (sized := Counting(x), list(sized), sized.n)[1:],
    lambda x, y: list(Hinting(x)),
    lambda x, y: [x].index(Unprintable()),
    lambda x, y: f"{Formatted()}",
    lambda x, y: "%s" % Formatted(),  # noqa: UP031
    lambda x, y: [x, y][Indexed()],
    lambda x, y: Dying() and 1,
    lambda x, y: (1 if Odd else 2, Odd()),
    lambda x, y: 1 if Falsy.NO else 2,
    lambda x, y: Forgiving(y).value,
    lambda x, y: (Loud.A.upper(), Loud.A + "b", len(Loud.A), "a" in Loud.A),
    lambda x, y: (~Perm.A).value + (x | Perm.B),
    lambda x, y: FROM_NINE(x),
    # Named tuples and dataclasses that aren't what they seem
    lambda x, y: list(Backwards(x, y)),
    lambda x, y: Plain(x).count(x),
    lambda x, y: (Plain(x) + Plain(y), Plain(x) * 2, Plain(x)[:1], type(Plain(x)[:])),
    lambda x, y: [type(each) for each in {Plain(x), (y, 0)}],
    lambda x, y: "%d %d" % Plain(x),  # noqa: UP031
    lambda x, y: Shifted(x).a,
    lambda x, y: Guarded(x).a,
    lambda x, y: Seeded(x).a,
    lambda x, y: sum(each.note for each in {Noted(x, 1), Noted(y, 2)}),
    lambda x, y: sum(each.note for each in {Noted(1, n) for n in {y, 8}}),
    lambda x, y: len({Hashed(1, x), Hashed(1, y)}),
    lambda x, y: Borrower(1, x) == Borrower(1, y),
    lambda x, y: Redefaulted().a,
    lambda x, y: Masked(x).a,
    lambda x, y: Early(x).a,
    lambda x, y: LateChild(x).a,
    lambda x, y: (TAGGED if x else Noted(y)).tag,
    lambda x, y: Noted(y) in HOLDS_MOVED,
    lambda x, y: Noted(float("nan")) == Noted(float("nan")),
    lambda x, y: [n := float("inf") * 0] == [n],
    # Caches
    lambda x, y: _stale(),
    lambda x, y: _spoiled(),
    lambda x, y: (_type_of(1, 0), _type_of(True, 0)),
    lambda x, y: _fresh() == _fresh(),
    # The order of a set
    lambda x, y: list({8, 0, y}),
    lambda x, y: [*{0, 8, 16, 24, 32, 40}],
    lambda x, y: list(set(dict.fromkeys([32, 0, 8, 16, 24, 40]))),
    lambda x, y: list(frozenset(set([64, 0, 8, 16, 24]) | {32})),  # noqa: C405
    lambda x, y: sum(({8: (1,)}.get(n, (2,)) for n in {8, y}), ()),
    lambda x, y: max({8, y}, key=lambda n: 0),
    lambda x, y: min(True if n == 8 else 1 for n in {8, y}),
    lambda x, y: any(1 // (8 - n) == 0 for n in {y + 1, 8}),
    lambda x, y: any(n == y or 1 // 0 for n in {y + 0, 8}),
    lambda x, y: sum(a * b for a, b in enumerate({8, y})),
    lambda x, y: sum(a * b for a, b in zip({8, y}, (1, 2), strict=False)),
    lambda x, y: functools.reduce(operator.sub, {8, y}),
    lambda x, y: sorted({9, 8, y}, key=lambda n: 0),
    lambda x, y: list({n: 0 for n in {y, 8}}),  # noqa: C420
    lambda x, y: (k := 0, [k := k * 10 + n for n in (x, y)], k),
    # Generators
    lambda x, y: [len(row) for row in _reused()],
    lambda x, y: [len(row) for row in list(_reused())],
    lambda x, y: [get() for get in _getters()],
    lambda x, y: list(_getter_then_a_change(y))[0](),
    # Equal, but not the same
    lambda x, y: (_first(ONE_WAY), _first(APART), _first(OTHER_WAY)),
    lambda x, y: {range(1)} & {range(0, 1, 2)},
    lambda x, y: sorted(row for row in [(BOTH, 1), (THIRD, 2), (ONE, 3)] if row[1] != y)[0][1],
    lambda x, y: FRESH in [FRESH],
    lambda x, y: _looked_up(0),
    lambda x, y: bool(Bag()),
    lambda x, y: collections.Counter([x]) == {x: 1},
    lambda x, y: isinstance(collections.deque([x]), list),
    # Generated classes that were tampered with, and other corners
    lambda x, y: dict(Keyed((1, 2), (3, x))),
    lambda x, y: Plain._replace(Swapped(0, 0), a=x)[0],
    lambda x, y: Namesake(1, x) == Namesake(1, y),
    lambda x, y: type(OVERRIDDEN)(1).a and OVERRIDDEN != type(OVERRIDDEN)(1),  # noqa: SIM300
    lambda x, y: Refactored().items,
    lambda x, y: bool(Shouting.shout),
    lambda x, y: len(sum([], BYTES)),
    # Depth
    lambda x, y: [_deep(n) for n in range(0, 1500, 90)],
]


def the_last_of_a_set_is_kept(x, y):
    for n in {y, 8}:
        last = n
    return last


def a_total_is_read_in_its_loop(x, y):
    total = 1
    for n in {y, 8}:
        total += total * n + (n == 8)
    return total


def a_total_is_read_by_a_closure(x, y):
    def so_far():
        return total

    total = 0
    for n in {y + 1, 8}:
        total += n if so_far() else 100 * n
    return total


def a_total_has_two_operators(x, y):
    total = 0
    for n in {y + 1, 8}:
        total += n
        total ^= 5
    return total


def a_total_is_text(x, y):
    total = ""
    for n in {y + 1, 8}:
        total += str(n)
    return total


def a_set_is_read_by_another_name(x, y):
    seen = alias = set()
    for n in {y + 1, 8}:
        seen.add(n * len(alias))
    return seen


def a_set_grows_in_its_own_loop(x, y):
    seen = {y}
    for n in seen:
        seen.add(n + 8)
    return seen


def a_loop_over_a_set_has_two_results(x, y):
    for n in {y + 1, 8}:
        if n == 8:
            return 1
        return True


def a_loop_over_a_set_returns_or_raises(x, y):
    for n in {y + 1, 8}:
        if 1 // (8 - n) >= 0:
            return True
    return False


def a_loop_over_a_set_breaks(x, y):
    total = 0
    for n in {y + 1, 8}:
        total += n
        break
    return total


def a_set_is_updated_from_itself(x, y):
    seen = {9}
    seen.update(len(seen) for _ in range(y))
    return seen


def a_list_changes_between_two_yields(x, y):
    items, found = [x], []
    for size in _sizes(items):
        found.append(size)
        items.append(y)
    return found


def an_inner_generator_sees_a_later_value(x, y):
    def twice():
        yield x
        yield x

    found = []
    for n in twice():
        found.append(n)
        x = y
    return found


def a_generator_calls_a_closure_that_sees_a_later_value(x, y):
    def get():
        return x

    def once():
        yield get()

    waiting = once()
    x = y
    return list(waiting)


def two_generators_share_a_walrus(x, y):
    earlier = [0]
    for n in (x, y):
        earlier = ((k := m + n, sum(source), k)[2] for source in [earlier] for m in [n + 1])
    return list(earlier)


def a_slice_is_set_from_a_generator_that_changes_the_list(x, y):
    items = [x, y]
    items[-1:] = (items.append(n) or n for n in (1, 2))
    return items


def a_defaultdict_gains_a_key(x, y):
    groups = collections.defaultdict(int)
    groups[x]
    return len(groups)


def a_bit_loop_puts_bits_back(x, y):
    bits, turns = x & 7, 0
    while bits:
        bits &= bits - 1
        turns += 1
        bits |= y if turns == 1 else 0
    return turns


def a_walrus_sets_a_total(x, y):
    total = 0
    fives = (total := 5 for _ in [0])
    for n in {y}:
        total += n
        any(fives)
    return total


def a_walrus_names_an_exception(x, y):
    kept = 0
    try:
        if x:
            raise KeyError
        raise ValueError
    except KeyError:
        return kept
    except (kept := ValueError):  # noqa: B030
        return None


def a_frozenset_hides_a_list(x, y):
    data = [0]
    holders = frozenset([Holder(data)])
    _total(holders)
    data[0] = x
    return _total(holders)


def a_percent_sign_formats_as_it_goes(x, y):
    items = [1]
    return "%s%s" % (items, items.pop())  # noqa: UP031


def an_inner_function_is_its_own_annotation(x, y):
    def inner(n: inner):  # noqa: F821
        return n

    return x


def _clamped(value):
    return value % 2


@attrs.define
class _Narrow:
    bits: int = attrs.field(converter=_clamped)


class _Between(_Narrow):
    pass


@attrs.define
class _Wide(_Between):
    bits: int


def an_init_runs_the_setattr_of_a_base(x, y):
    return _Wide(x).bits


@attrs.frozen(slots=False)
class _WithoutSlots:
    value: int


class _WithASlot(_WithoutSlots):
    __slots__ = ("value",)


def a_slot_hides_the_field_of_a_base(x, y):
    return _WithASlot(x).value


@attrs.define(order=True)
class _LessForUnequal:
    value: int


_LessForUnequal.__ne__ = _LessForUnequal.__lt__


def unequal_is_another_generated_method(x, y):
    return _LessForUnequal(x) != _LessForUnequal(y)


class _FormattedAsInt(enum.Enum):
    ONE = 1
    __format__ = int.__format__


def an_enum_borrows_a_method_of_no_base(x, y):
    return f"{_FormattedAsInt.ONE}"


class _SaysBuiltIn:
    __module__ = "builtins"
    value = float("nan")


def a_class_says_that_it_is_built_in(x, y):
    return _SaysBuiltIn.value in [_SaysBuiltIn.value]


@dataclasses.dataclass
class _DefaultsToOne:
    value: int = 1


@dataclasses.dataclass
class _DefaultsToZero:
    value: int = 0


_DefaultsToOne.__init__.__wrapped__ = _DefaultsToZero.__init__


def an_init_says_that_it_wraps_another(x, y):
    return _DefaultsToOne().value


def a_yield_that_is_never_reached_comes_first(x, y):
    def readers():
        k = 1

        def read():
            return k

        if y & 1 and not y & 3:
            yield read
        yield read
        k = 0

    return next(readers())()


def _first_seen(seen, n):
    seen.append(n)
    return seen[0]


def a_list_is_made_between_two_sets(x, y):
    return sum(_first_seen(seen, n) for _ in {"a"} for seen in [[]] for n in {1, 0})


@attrs.frozen
class _MisplacedBracket:
    a: int

    def __hash__(self):
        return hash(7, (self.a,))


def a_hash_looks_like_the_generated_one(x, y):
    return len({_MisplacedBracket(1)})


@dataclasses.dataclass(frozen=True)
class _Changed:
    a: int


_CHANGED = _Changed(2)
WITH_A_CHANGED_KEY = {_Changed(1), _CHANGED}
object.__setattr__(_CHANGED, "a", 1)


def a_key_was_changed_after_it_was_put_in(x, y):
    return len(WITH_A_CHANGED_KEY.copy())
