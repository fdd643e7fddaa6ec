"""The condition on which the code being run is reached, and the errors met on the way."""

import math
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import product
from typing import Any, NamedTuple, NoReturn

from tictacspec_proofs.interpreter import advice
from tictacspec_proofs.interpreter.admission import Gate, is_plain
from tictacspec_proofs.interpreter.allowed import MOST_CASES
from tictacspec_proofs.interpreter.branches import Branch, Error
from tictacspec_proofs.symbolic.terms import (
    Number,
    Symbolic,
    Truth,
    Value,
    all_of,
    both,
    bounds,
    no,
)
from tictacspec_proofs.symbolic.values import (
    Case,
    Choice,
    Collection,
    alternatives,
    is_symbolic,
    merge,
    with_parts,
)


class Unfollowed(Exception):
    """Something isn't on the interpreter's list. It is recorded as an error is."""

    def __init__(self, what: str, way_round: str, place: str) -> None:
        super().__init__(f"{what}, at {place}. {way_round}" if place else f"{what}. {way_round}")


class OutOfTime(Exception):
    """The interpreter's deadline has passed."""


class Stopped(Exception):
    """Every path that got here has met an error, which has been recorded."""


class UnknownText(Symbolic):
    """This is a string whose characters aren't followed. It can only be passed on."""


UNKNOWN_TEXT = UnknownText()
STOPPED: Any = object()  # the result of a branch in which every path met an error


class _Made(NamedTuple):
    """This is an object that the code being followed has made."""

    value: object  # keeping it keeps its id from being used again
    serial: int  # how many were made before it
    path: set[int]  # the ids of the conditions under which it was made


class _Protection(NamedTuple):
    """Inside some blocks, the objects that were made before the block may not be changed."""

    oldest: int  # how many those are
    block: str
    way_round: str


def exclusive(errors: Iterable[Error]) -> list[Error]:
    """Narrow each error to where no earlier one has been met. A path stops at its first."""
    found, none_yet = [], True
    for error in errors:
        if (when := both(none_yet, error.when)) is not False:
            found.append(error._replace(when=when))
            none_yet = both(none_yet, no(error.when))
    return found


def _holds_a_changeable_part(value: Value) -> bool:
    """Return whether there is a list, a set or a dict inside this plain value."""
    if type(value) is slice:
        parts = [value.start, value.stop, value.step]
    elif isinstance(value, tuple | list | dict):
        parts = list(value.values() if isinstance(value, dict) else value)
    else:
        return False
    return any(type(part) in (list, set, dict) or _holds_a_changeable_part(part) for part in parts)


class Paths:
    """This layer follows all paths at once.

    After an error it goes on as if there had been none. That is sound because errors are recorded
    in order, and on any one path only the first counts.
    """

    def __init__(self, deadline: float = math.inf) -> None:
        self.deadline = deadline  # by `time.monotonic`
        self.path: list[Value] = []  # the conditions of the branches that lead here
        self.errors: list[Error] = []
        self.branches: list[Branch] = []
        self.gate = Gate()
        self.line: tuple[str, int] | None = None
        self._made: dict[int, _Made] = {}  # by id; the code may change these objects only
        self._protection = _Protection(0, "", "")
        self._raised: set[int] = set()  # an exception may not change once it has been raised
        self.changes: dict[int, int] = {}  # how often each has been changed

    def call(self, function: Value, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        raise NotImplementedError

    def can_change(self, value: Value) -> bool:
        raise NotImplementedError

    def check_the_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime

    # Errors

    def place(self) -> str:
        return f"{self.line[0]}:{self.line[1]}" if self.line else ""

    def raise_if(self, when: Value, exception: BaseException) -> None:
        """Record that the code raises this where the condition holds."""
        if isinstance(exception, StopIteration):  # it would end some loops in silence
            exception = Unfollowed(
                "an iterator that runs out", "Give `next` a default", self.place()
            )
        if (reached := all_of([*self.path, when])) is not False:
            self.errors.append(Error(reached, exception, self.place()))
            if self.is_made(exception):
                self._raised.add(id(exception))
        if when is True:
            raise Stopped

    def fail(self, exception: BaseException) -> NoReturn:
        self.raise_if(True, exception)
        raise AssertionError

    def give_up_if(self, when: Value, what: str, way_round: str) -> None:
        if when is not False:
            self.raise_if(when, Unfollowed(what, way_round, self.place()))

    def give_up(self, what: str, way_round: str) -> NoReturn:
        self.fail(Unfollowed(what, way_round, self.place()))

    def admit(self, value: Value) -> Value:
        """Return a value that comes from outside, or give up if it isn't on the list."""
        if type(value) is not int and (objection := self.gate.objection(value)):
            self.give_up(*objection)
        return value

    # Branches

    def note_branch(self, test: Hashable | list[Branch], result: Value = True) -> Value:
        """Record the result of a test, so that Python can be run along each side, and return it."""
        self.branches.append(Branch(test, result, (*self.path,), self.errors, len(self.errors)))
        return result

    def under(self, condition: Value, work: Callable[..., Value], *args: Value) -> Value:
        """Do some work on the paths where the condition holds. The result may be `STOPPED`."""
        if condition is False:
            return STOPPED
        self.path.append(condition)
        try:
            return work(*args)
        except Stopped:
            return STOPPED
        finally:
            self.path.pop()

    def each(self, cases: Iterable[Case], work: Callable[[Value], Value]) -> Value:
        """Do some work for each case, and merge the results."""
        results = [(when, self.under(when, work, value)) for when, value in cases]
        results = [(when, result) for when, result in results if result is not STOPPED]
        if not results:
            raise Stopped
        return merge(results)

    def split(self, value: Value, work: Callable[[Value], Value]) -> Value:
        """Do some work on a value, or on each case if it is a choice."""
        return self.each(value.cases, work) if type(value) is Choice else work(value)

    # Plain values

    def expanded(self, value: Value, most: int = MOST_CASES) -> list[Case] | None:
        """List the plain values that a symbolic one can take, or return None if there are many."""
        if not is_symbolic(value):
            return [(True, value)]
        if type(value) is Truth:
            return [(value, True), (no(value), False)]
        if type(value) is Number:
            low, high = bounds(value)
            if high - low >= most:
                return None
            return [(when, n) for n in range(low, high + 1) if (when := value == n) is not False]
        if type(value) is Choice:
            found: list[Case] = []
            for outer, case in alternatives(value):
                if (inner := self.expanded(case, most - len(found))) is None:
                    return None
                found += [(both(outer, when), plain) for when, plain in inner]
            return found
        if isinstance(value, tuple):
            build = partial(with_parts, value)
            return self._combinations([(True, item) for item in value], build, most)
        # A set isn't rebuilt, as the order of its items could then differ from the real one's.
        if type(value) is Collection and value.kind not in (set, frozenset):
            return self._combinations(
                value.items, "".join if value.kind is str else value.kind, most
            )
        return None

    def _combinations(self, items: list[Case], build: Value, most: int) -> list[Case] | None:
        ways, size = [], 1
        for outer, item in items:
            if (cases := self.expanded(item, most)) is None:
                return None
            ways.append([(both(outer, when), [plain]) for when, plain in cases])
            ways[-1] += [] if outer is True else [(no(outer), [])]
            if (size := size * len(ways[-1])) > most:
                return None
        return [
            (all_of(when for when, _ in way), build([item for _, part in way for item in part]))
            for way in product(*ways)
        ]

    def cases(self, value: Value, what: str) -> list[Case]:
        """List the plain values that a symbolic one can take, or give up."""
        found = self.expanded(value)
        if found is None:
            self.give_up(
                f"{what}, as it may have to try more than {MOST_CASES:,} possible values",
                "Work on smaller parts, such as one byte or one row at a time",
            )
        return found

    def natively(self, what: str, function: Value, *args: Value, **keywords: Value) -> Value:
        """Call one of Python's own pure functions on every plain case of its arguments."""

        def on_plain(case: tuple[tuple[Value, ...], tuple[Value, ...]]) -> Value:
            self.check_the_time()
            if not is_plain(case):
                self.give_up(f"{what} on an object or a set", "Give it numbers, text or lists")
            result = self.attempt(function, *case[0], **dict(zip(keywords, case[1], strict=True)))
            # A case holds copies of the code's lists, which wouldn't change with the originals.
            if _holds_a_changeable_part(result) and self.can_change((*args, *keywords.values())):
                self.give_up(f"{what} on a collection of lists, sets or dicts", "Use tuples")
            return self.admit(result)

        return self.each(self.cases((args, tuple(keywords.values())), what), on_plain)

    def attempt(self, function: Value, /, *args: Value, **keywords: Value) -> Value:
        """Really call a function, and record what it raises."""
        try:
            return function(*args, **keywords)
        except (MemoryError, RecursionError):
            self.give_up("an operation that is too large", advice.MEND)
        except Exception as error:
            self.fail(error)

    # Objects that may change

    def made(self, value: Value) -> Value:
        """Note that the code has just made this object, and so may change it."""
        self._made[id(value)] = _Made(value, len(self._made), set(map(id, self.path)))
        return value

    def is_made(self, value: Value) -> bool:
        return id(value) in self._made

    def changing(self, value: Value) -> Value:
        """Return the condition on which an object is changed, among the paths that have it."""
        if not self.is_made(value):
            self.give_up("a change to an object that the function didn't make", advice.MAKE_IT_HERE)
        made = self._made[id(value)]
        if made.serial < self._protection.oldest:
            _, block, way_round = self._protection
            self.give_up(f"a change to an older object, inside {block}", way_round)
        if id(value) in self._raised:
            self.give_up("a change to an exception that has been raised", "Raise a new one")
        self.changes[id(value)] = self.changes.get(id(value), 0) + 1
        return all_of(each for each in self.path if id(each) not in made.path)

    def protect_what_was_made(self) -> None:
        """For the rest of a block without effects, allow no change to any object made so far."""
        self._protection = self._protection._replace(oldest=len(self._made))

    @contextmanager
    def without_effects(self, what: str, way_round: str = advice.KEEP_IT_PURE) -> Iterator[None]:
        """Run code earlier than Python would, or in another order.

        Give up where it raises an error, or changes an object that is older than the block.
        """
        inner: list[Branch] = []
        self.note_branch(inner)
        outer = self.errors, self.branches, self._protection
        self.errors, self.branches = [], inner
        self._protection = _Protection(len(self._made), what, way_round)
        try:
            yield
        finally:
            errors = self.errors
            self.errors, self.branches, self._protection = outer
            for error in errors:
                reason = error.exception
                if not isinstance(reason, Unfollowed):
                    raising = f"{what} that may raise {type(reason).__name__}"
                    reason = Unfollowed(raising, way_round, error.place)
                self.errors.append(error._replace(exception=reason))
