"""Classes and functions that were changed after they were made, to fool the interpreter.

It may give up, but must never be wrong. `x` is from -4 to 3, and `y` is from 0 to 3.
"""

import collections
import dataclasses
import enum
import inspect

import attrs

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

OtherSignature = dataclasses.make_dataclass("OtherSignature", ["a", "b"])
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


# A module's own globals hide Python's built-in names from the methods that are written for it.
NotImplemented = True


@attrs.frozen
class AttrsHere:
    a: int


@dataclasses.dataclass
class DataclassHere:
    a: int


EXPRESSIONS = [
    lambda x, y: OtherConverter(x).a,
    lambda x, y: OtherEquality(1, x) == OtherEquality(1, y),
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
    lambda x, y: AttrsHere(x) == 5,
    lambda x, y: DataclassHere(x) == 5,
]
