"""Classes and functions that were changed after they were made, to fool the interpreter.

It may give up, but must never be wrong. `x` is from -4 to 3, and `y` is from 0 to 3.
"""

import abc
import collections
import dataclasses
import enum
import functools
import inspect
import operator
import types

import attrs

from tictacspec_proofs.interpreter import UNKNOWN_TEXT
from tictacspec_proofs.interpreter.containers import ANY_ORDER
from tictacspec_proofs.interpreter.expressions import Unmerged
from tictacspec_proofs.interpreter.objects import MISSING

NOTED = [0]


def _pair():
    return collections.namedtuple("Pair", "a b")


def _doubled(value):
    return 2 * value


def _converted():
    return attrs.make_class("Converted", {"a": attrs.field(converter=_doubled)}, frozen=True)


def _attrs_class(*names):
    return attrs.make_class("Namesake", list(names))


OtherConverter = _converted()
OtherConverter.__init__.__globals__["__attr_converter_a"] = abs

OtherEquality = _attrs_class("a", "b")
OtherEquality.__eq__.__code__ = _attrs_class("a").__eq__.__code__


@dataclasses.dataclass
class OtherSignature:
    a: int
    b: int


OtherSignature.__init__.__signature__ = inspect.signature(lambda self, b, a: None)

OtherMaker = _pair()
OtherMaker.__new__.__globals__["_tuple_new"] = lambda cls, row: type(row[0]) is int

NoMake = _pair()
del NoMake._make

SHORT = tuple.__new__(_pair(), (1,))


class Renamed(_pair()):
    _fields = ("b", "a")


class Scaled(_pair()):
    def __rmul__(self, other):
        return 1


class Scale:
    def __rmul__(self, other):
        return 2


class Nameless(enum.Enum):
    A = 1


Nameless.A._name_ = []


class Noting:
    """This notes what it was last compared with."""

    def __eq__(self, other):
        NOTED[0] = other
        return True

    def __hash__(self):
        return -2


class Comparing(enum.Enum):
    A = Noting()


class Backwards(tuple):
    def __getitem__(self, index):
        return (9,)


def _with_a_default(n=1):
    return n


_with_a_default.__defaults__ = Backwards((1,))


def _Private__one():
    return 2


class Private:
    def get(self):
        def __one():
            return 1

        return _Private__one()


class Hiding(type):
    def __getattribute__(cls, name):
        if name == "__set__":
            raise AttributeError
        return type.__getattribute__(cls, name)


class HiddenDescriptor(metaclass=Hiding):
    def __get__(self, instance, owner):
        return 1

    def __set__(self, instance, value):
        pass


class Described:
    a = HiddenDescriptor()


class Lying(str):
    def startswith(self, start):
        return False


class Defaulting(dict):
    def get(self, key, default=None):
        return 1


class Cached:
    @functools.cached_property
    def a(self):
        return 2


class Slotted:
    __slots__ = ("a",)


@dataclasses.dataclass(frozen=True)
class TwoSlots(Slotted):
    __slots__ = ("a",)
    a: int
    hidden = Slotted.a


class Rebased(int, enum.Enum):
    A = 1


@attrs.frozen
class Shadowing:
    NOTHING: int
    a: int = attrs.Factory(int)


def _second_slot(value):
    instance = TwoSlots(0)
    Slotted.a.__set__(instance, value)
    return instance


def _hidden(instance):
    return instance.hidden


Unequal = type("Unequal", (), {Lying("__ne__"): lambda self, other: False})
DESCRIBED, CACHED, HIDDEN = Described(), Cached(), (_second_slot(1), _second_slot(2))
vars(DESCRIBED)["a"] = 0
CACHED.__dict__ = Defaulting()
Rebased.__bases__ = (enum.Enum, int)
UNMERGED = Unmerged([(True, 1)])
globals()["__debug__"] = False


def a_walrus_in_a_target_is_conditional(x, y):
    seen, row = 5, [0, 0]
    for n, row[(seen := n) * 0 if x else 1] in [(1, 1), (2, 2)]:  # noqa: B007
        if y:
            pass
    return seen


def an_object_looks_like_a_variable(x, y):
    kept = UNMERGED
    return type(kept) is int


def a_class_that_is_no_exception_is_raised(x, y):
    raise Failing


class Failing:
    def __init__(self):
        raise KeyError


class ChangedByIteration:
    def __init__(self):
        self.left = 1

    def __iter__(self):
        self.left = -1
        return iter([1])

    def __len__(self):
        return self.left


class TrueOnce:
    def __init__(self):
        self.answers = iter([True])

    def __bool__(self):
        return next(self.answers, False)


class HasADefault:
    later = 0


def _later(instance):
    yield instance.later


@attrs.define(slots=False)
class ReadsTooSoon(HasADefault):
    early = attrs.field(default=attrs.Factory(_later, takes_self=True))
    later = attrs.field(default=1)


@functools.lru_cache(maxsize=0)
def _new_error():
    return ValueError()


class LikeAMapping(metaclass=abc.ABCMeta):  # noqa: B024
    __abc_tpflags__ = 1 << 6


class MappedPair(LikeAMapping, _pair()):
    pass


class PassingForInt(type):
    def __eq__(cls, other):
        return other is int or other is cls

    def __hash__(cls):
        return hash(int)


class AlwaysOne(int, metaclass=PassingForInt):
    def __rand__(self, other):
        return 1


class HidingItsSetter:
    def __get__(self, instance, owner):
        return 1

    __set__ = types.DynamicClassAttribute()


class DescribedAgain:
    a = HidingItsSetter()


@dataclasses.dataclass(init=False)
class CountedTwice:
    a: int = dataclasses.field(init=2)
    b: int = dataclasses.field(init=False)

    def __init__(self, a, b=1):
        self.a, self.b = a, b


ZERO, DESCRIBED_AGAIN = AlwaysOne(0), DescribedAgain()
vars(DESCRIBED_AGAIN)["a"] = 0


def _first(a, b):
    return a


def a_lone_star_is_unpacked_last(x, y):
    return _first(*(x for _ in [0]), b=(x := 9))


def a_named_tuple_is_no_sequence(x, y):
    match MappedPair(x, y):
        case (_, _):
            return 1
    return 0


# A module's own globals hide Python's built-in names from the methods that are written for it.
NotImplemented = True


@attrs.frozen
class AttrsHere:
    a: int


@dataclasses.dataclass
class DataclassHere:
    a: int


def _with_a_fixed_field(default):
    return attrs.make_class("Fixed", {"a": attrs.field(init=False, default=default)})


OtherDefault = _with_a_fixed_field(0)
OtherDefault.__init__ = _with_a_fixed_field(1).__init__


@attrs.define
class HidesAGlobal:
    attr_dict: dict
    b: int = attrs.field(init=False, default=0)


def _accept(instance, field, value):
    pass


@attrs.frozen
class SharesAName:
    a: int = attrs.field(validator=_accept)
    validator_a: int = attrs.field(validator=_accept)


class _NewEachTime:
    def __get__(self, instance, owner):
        return 0 if instance is None else ValueError()


@dataclasses.dataclass(frozen=True)
class Served:
    n: int
    a: object = _NewEachTime()


SERVED = Served(0)
del vars(SERVED)["a"]


def _differs_from_itself(record):
    return record.a != record.a


class Twins(int, enum.Enum):
    def __new__(cls, number, tag):
        member = int.__new__(cls, number)
        member._value_ = tag
        return member

    A = 1, "a"
    B = 1, "b"


del Twins.__new_member__


class BorrowedDict:
    __dict__ = vars(object)["__class__"]

    def __init__(self):
        self.a = True

    @staticmethod
    def get(name, default):
        return False


@attrs.define(slots=False)
class OfBothKinds:
    a: bool
    X = 0


_DONOR = dataclasses.make_dataclass("Donor", ["X"], frozen=True)
OfBothKinds.__dataclass_fields__ = _DONOR.__dataclass_fields__
OfBothKinds.__dataclass_params__ = _DONOR.__dataclass_params__


def _field_of(record):
    return record.a


class Unformattable(enum.Enum):
    A = 1
    __format__ = staticmethod(enum.Enum.__format__)


NamedNan = enum.Enum("NamedNan", "A")
NamedNan.A._name_ = float("nan")


def _calls_abs():
    return (lambda: abs(-1))()


OTHER_BUILTINS = types.FunctionType(_calls_abs.__code__, {})
OTHER_BUILTINS.__globals__["__builtins__"] = {"abs": int}

KEPT = []
# fmt: off
(lambda go: go and f'''{KEPT.append(lambda go: go != """a
""")}''')(True)
# fmt: on


EXPRESSIONS = [
    lambda x, y: OtherConverter(x).a,
    lambda x, y: OtherEquality(1, x) == OtherEquality(1, y),
    lambda x, y: OtherDefault().a,
    lambda x, y: HidesAGlobal({}).b,
    lambda x, y: SharesAName(0, 0).a,
    lambda x, y: _differs_from_itself((Served(y & 1, 0), SERVED)[y & 1]),
    lambda x, y: sorted({Twins.A} & {Twins.B})[0] is Twins.B,
    lambda x, y: BorrowedDict().a,
    lambda x, y: _field_of(OfBothKinds(False)) ^ _field_of(OfBothKinds(True)),
    lambda x, y: format(Unformattable.A),
    lambda x, y: NamedNan.A.name in [NamedNan.A.name],
    lambda x, y: OTHER_BUILTINS(),
    lambda x, y: KEPT[0](False),
    lambda x, y: OtherSignature(x, y).a,
    lambda x, y: OtherMaker(x, y),
    lambda x, y: NoMake(x, y)._replace(a=0),
    lambda x, y: SHORT._replace(a=x),
    lambda x, y: Renamed(x, y)._replace(a=0),
    lambda x, y: Scaled(x, y) * Scale(),
    lambda x, y: len({Nameless.A}),
    lambda x, y: (Comparing(-1 if x else -2) is None, NOTED[0]),
    lambda x, y: _with_a_default(),
    lambda x, y: Private().get(),
    lambda x, y: DESCRIBED.a,
    lambda x, y: Unequal() != Unequal(),
    lambda x, y: CACHED.a,
    lambda x, y: [_hidden(each) for each in HIDDEN],
    lambda x, y: Rebased.A in {1},
    lambda x, y: Shadowing(1, 1).a,
    lambda x, y: __debug__,
    lambda x, y: (any([ANY_ORDER]), 1),
    lambda x, y: {}.get(0, MISSING) is None,
    lambda x, y: type(UNKNOWN_TEXT),
    lambda x, y: functools.reduce(operator.add, [], 0, 0),
    lambda x, y: tuple(ChangedByIteration()),
    lambda x, y: not (TrueOnce() or 0),
    lambda x, y: sum(ReadsTooSoon().early),
    lambda x, y: _new_error() != _new_error(),
    lambda x, y: x & ZERO,
    lambda x, y: DESCRIBED_AGAIN.a,
    lambda x, y: dataclasses.replace(CountedTwice(0, 0)).b,
    lambda x, y: AttrsHere(x) == 5,
    lambda x, y: DataclassHere(x) == 5,
]
