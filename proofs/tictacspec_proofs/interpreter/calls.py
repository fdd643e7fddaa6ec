"""Calling functions, and the interpreter's entry point."""

import gc
import inspect
import math
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, partial
from types import (
    BuiltinFunctionType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    WrapperDescriptorType,
)
from typing import Any, NamedTuple

from tictacspec_proofs.interpreter import advice, allowed, library
from tictacspec_proofs.interpreter.admission import CACHED
from tictacspec_proofs.interpreter.agreement import Run, agree
from tictacspec_proofs.interpreter.branches import Branch, Error
from tictacspec_proofs.interpreter.builtins import LISTED
from tictacspec_proofs.interpreter.classes import METACLASSES, is_special, is_standard
from tictacspec_proofs.interpreter.expressions import (
    Closure,
    Frame,
    Variables,
    defaults_by_name,
    read,
)
from tictacspec_proofs.interpreter.generated import looks_generated, module_of
from tictacspec_proofs.interpreter.generators import HOLDERS, Generators, parts_within
from tictacspec_proofs.interpreter.objects import (
    BUILT_IN,
    MISSING,
    Method,
    class_attribute,
    described,
    python_method,
)
from tictacspec_proofs.interpreter.paths import (
    STOPPED,
    OutOfTime,
    Stopped,
    Unfollowed,
    UnknownText,
    exclusive,
)
from tictacspec_proofs.interpreter.source import Definition, NoSource, definition, node_of
from tictacspec_proofs.interpreter.statements import RESULT, merged_variables
from tictacspec_proofs.interpreter.text import may_be_huge
from tictacspec_proofs.symbolic.solver import Model
from tictacspec_proofs.symbolic.terms import Number, Symbolic, Value, all_of, both, bounds
from tictacspec_proofs.symbolic.values import (
    AnyInteger,
    Choice,
    Collection,
    alternatives,
    is_symbolic,
    items_of,
    parts_of,
    type_of,
)

_FRAMES_FOR_A_CALL = 50  # of the interpreter's own, for each call that it follows
# A cache holds these classes of Python's own, besides the function that it wraps.
_OF_ANY_CACHE = {id(each) for each in gc.get_referents(cache(len)) if isinstance(each, type)}


class _Remembered(NamedTuple):
    """This is all that a call has done, given that it was made."""

    value: Value
    errors: list[Error]
    branches: list[Branch]
    depth: int  # how deeply its own calls were nested


class _Surprise(Exception):
    """The interpreter itself has failed. That ends the whole run."""

    def __init__(self, place: str) -> None:
        self.place = place

    @classmethod
    def of(cls, error: Exception, place: str) -> "_Surprise":
        return error if isinstance(error, cls) else cls(place)


class Interpreter(Generators):
    """An interpreter remembers its calls, so the code and its globals must not change meanwhile.

    `outside` names functions that aren't to be followed, each with the result to assume for it.
    A message names no line inside the packages in `libraries`, but the line that called them.
    If there is no such line, it names `first_line`.
    """

    def __init__(
        self,
        outside: Mapping[Callable[..., Any], Value] | None = None,
        deadline: float = math.inf,
        libraries: Iterable[str] = (),
        first_line: tuple[str, int] | None = None,
    ) -> None:
        super().__init__(deadline)
        self.libraries = frozenset({"attr", *libraries})
        self._first_line = first_line
        self.signature_of = cache(partial(inspect.signature, follow_wrapped=False))
        self._outside = dict(outside or {})
        self._results: dict[Hashable, _Remembered] = {}
        self._cached: dict[Hashable, tuple[Value, Value]] = {}
        self._keys: dict[int, tuple[object, int | None]] = {}
        self._key_numbers: dict[Hashable, int] = {}
        self._depth = self._deepest = 0

    def follow(self, function: Callable[..., Any], /, *args: Value, **keywords: Value) -> Run:
        """Call a function on symbolic values, along all its paths."""
        self.path, self.errors, self.branches, self.line = [], [], [], self._first_line
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + allowed.DEEPEST_CALL * _FRAMES_FOR_A_CALL)
        try:
            value = self.under(True, self._call_from_outside, function, args, keywords)
        except OutOfTime:
            raise
        except Exception as error:
            place = _Surprise.of(error, self.place()).place
            reason = Unfollowed("this code, which it didn't expect", advice.LISTED, place)
            return Run(function, args, keywords, None, [Error(True, reason, place)], [])
        finally:
            sys.setrecursionlimit(limit)
        value = None if value is STOPPED else value
        return Run(function, args, keywords, value, exclusive(self.errors), self.branches)

    def _call_from_outside(
        self, function: Value, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        self._admit_argument((*args, *keywords.values()))
        return self.call(self.admit(function), args, keywords)

    def _admit_argument(self, value: Value) -> None:
        """Admit all but the symbolic parts of a value. Only an argument may have such parts."""
        if not is_symbolic(value):
            self.admit(value)
        elif not isinstance(value, Symbolic):
            if type(value) is not tuple and (found := self.gate.objection_to_class(type(value))):
                self.give_up(*found)
            for part in parts_of(value) or ():
                self._admit_argument(part)

    def call(self, function: Value, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        kind = type(function)
        if kind is FunctionType and function not in LISTED:
            return self._call_function(function, args, keywords)
        if kind is Method and type(function.function) is str:
            return self.call_method(function.receiver, function.function, args, keywords)
        if kind is Method:
            return self.call(function.function, [function.receiver, *args], keywords)
        if kind is MethodType:
            return self.call(function.__func__, [function.__self__, *args], keywords)
        if kind is partial:
            return self.call(function.func, [*function.args, *args], function.keywords | keywords)
        if kind is Closure:
            outer = function.frame
            variables = self._bound_to(function.definition, function.defaults, args, keywords)
            frame = Frame(outer.function, outer.file, outer, variables)
            return self._run_body(function.definition, frame)
        if kind is Choice:
            return self.each(function.cases, lambda case: self.call(case, args, keywords))
        if kind is CACHED:
            return self._call_cached(function, args, keywords)
        if kind in (FunctionType, BuiltinFunctionType, type) and function in LISTED:
            return self.call_builtin(function, args, keywords)
        if kind in METACLASSES and (
            function in allowed.ERRORS or not is_standard(function.__module__)
        ):
            return self.construct(function, args, keywords)
        if kind is WrapperDescriptorType and function.__name__ == "__init__":
            return self.call_base_init(function, args, keywords)
        if kind is MethodDescriptorType and args:  # as in `str.lower(text)`
            return self.split(
                args[0], lambda x: self._call_unbound(function, x, args[1:], keywords)
            )
        if kind is BuiltinFunctionType and type(function.__self__) in BUILT_IN - {type(None)}:
            receiver = self.admit(function.__self__)  # as after `look_up = TABLE.get`
            return self.call(self.attribute(receiver, function.__name__), args, keywords)
        if method := python_method(function, "__call__"):
            return self.call(method, [function, *args], keywords)
        name = getattr(function, "__name__", None) if callable(function) else None
        return self.give_up(
            f"`{name}`" if name else f"calling {described(function)}", advice.LISTED
        )

    def _call_unbound(
        self, method: Any, receiver: Value, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        if type_of(receiver) is not method.__objclass__:
            self.give_up(f"`{method.__qualname__}` on {described(receiver)}", "Call its own method")
        return self.call(self.attribute(receiver, method.__name__), args, keywords)

    # Functions

    def _call_function(
        self, function: FunctionType, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        if function in self._outside:
            self.attempt(self.signature_of(function).bind, *args, **keywords)
            self._require_data((*args, *keywords.values()))
            return self._outside[function]
        if function is library.give_up:
            self.give_up(*args)
        module = module_of(function)
        if module == "collections" and (name := function.__name__) in ("_make", "_replace"):
            cls: Any = args and (args[0] if name == "_make" else type(args[0]))
            own = class_attribute(cls, name) if isinstance(cls, type) else None
            is_its_own = getattr(own, "__func__", own) is function and issubclass(cls, tuple)
            if not is_its_own or self.gate.objection_to_class(cls):
                self.give_up(f"the `{name}` of another class", "Call the object's own")
            method = self.make_tuple if name == "_make" else self.replace_in_tuple
            return self.call_if_it_fits(name, method, args, keywords)
        if is_standard(module):
            self.give_up(f"`{module}.{function.__name__}`", advice.LISTED)
        if looks_generated(function) and is_special(function.__name__):
            what = (
                f"a generated `{function.__name__}` that has unusual settings, or is used unusually"
            )
            self.give_up(what, "Write that method yourself")
        file = self.file_of(function)
        try:
            found = definition(node_of(function.__code__))
        except NoSource as error:
            self.give_up(f"`{function.__qualname__}`, because {error.reason}", error.advice)
        defaults: Variables = {}
        positional, by_keyword = map(self.admit, (function.__defaults__, function.__kwdefaults__))
        if positional or by_keyword:
            defaults = defaults_by_name(found, positional or (), by_keyword or {})
        frame = Frame(function, file, None, self._bound_to(found, defaults, args, keywords))
        keys = [self._key(value) for value in frame.variables.values()]
        if None in keys or found.is_generator:
            return self._run_body(found, frame)
        return self._remembered((function, *keys), found, frame)

    def _require_data(self, value: Value) -> None:
        """Give up on an argument that could make unfollowed code fail, or call a user's."""
        for when, case in alternatives(value):
            if type_of(case) in (bool, int):
                is_huge = type(case) is not AnyInteger and may_be_huge(case)
                self.give_up_if(
                    both(when, is_huge), "the text of a huge number", "Use a smaller one"
                )
            elif type_of(case) in (tuple, list, set, frozenset, dict):
                for each, item in items_of(case):
                    self.under(both(when, each), self._require_data, item)
            elif type_of(case) not in (str, bytes, float, type(None), UnknownText):
                self.give_up_if(when, f"the text of {described(case)}", "Pass text or a number")

    def _call_cached(
        self, function: Any, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        """Follow the function itself, and then check that its cache gives the same."""
        title = f"the cached function `{function.__name__}`"
        held = [x for x in gc.get_referents(function) if callable(x) and id(x) not in _OF_ANY_CACHE]
        is_odd = len(held) != 1 or held[0] is not function.__wrapped__
        self.give_up_if(is_odd, f"{title}, which holds another function", "Take its cache off")
        cases = self.expanded((*args, *keywords.values()))
        if cases is None or not all(self.gate.is_key(case) for _, case in cases):
            what = f"{title}, as the possible values of its arguments can't be listed"
            self.give_up(what, "Take its cache off while you check it")

        if type(function).cache_info(function).maxsize is not None:
            self.give_up(f"{title}, whose cache may drop an answer", "Use `functools.cache`")

        def on_known(given: tuple[Value, ...]) -> Value:
            self.require_no_lookalikes(given, alone=True)
            key = function, tuple(keywords), given
            if key not in self._cached:
                positional, named = (
                    given[: len(args)],
                    dict(zip(keywords, given[len(args) :], strict=True)),
                )
                call = self._by_itself(
                    self.call, self.admit(function.__wrapped__), positional, named
                )
                with self.without_effects(title):  # its cache may hold an answer all the same
                    self._add(call)
                if call.errors:  # with known arguments, any error is certain
                    raise Stopped
                # On the way, it may have called itself with an argument that only equals this one.
                self.give_up_if(key in self._cached, f"{title} on 1 and True", "Use one of them")
                real = self.admit(self.attempt(function, *positional, **named))
                if not agree(Model().read(call.value), real, Model()):
                    what = f"{title}, whose cache can't be checked or is out of date"
                    self.give_up(
                        what, "Have it return numbers, text or collections that never change"
                    )
                self._cached[key] = given, real
            earlier, real = self._cached[key]
            # A cache may take 1 and True for the same argument.
            self.give_up_if(not agree(earlier, given), f"{title} on 1 and True", "Use one of them")
            return real

        return self.each(cases, on_known)

    def _remembered(self, key: Hashable, found: Definition, frame: Frame) -> Value:
        """Follow a call once for the same arguments. It can change nothing that it didn't make."""
        if call := self._results.get(key):
            value = call.value
            if type(value) is Collection and self.is_made(value):
                value = self.made(Collection(value.kind, value.items))
            self._reach_depth(self._depth + call.depth)
        else:
            call = self._by_itself(self._run_body, found, frame)
            value = call.value
            if self._depth + call.depth <= allowed.DEEPEST_CALL:  # or it may get further elsewhere
                self._remember(key, call)
        self._add(call)
        if value is STOPPED:
            raise Stopped
        return value

    def _remember(self, key: Hashable, call: _Remembered) -> None:
        """Keep a call whose result can't change, or can be copied for each caller."""
        value = call.value
        if self._key(value) is not None:
            self._results[key] = call
        elif type(value) is Collection and self._key(tuple(value.items)) is not None:
            self._results[key] = call._replace(value=self.made(Collection(value.kind, value.items)))

    def _by_itself(self, work: Callable[..., Value], *args: Value) -> _Remembered:
        """Do some work as if nothing had led to it."""
        outer, deepest = (self.path, self.errors, self.branches), self._deepest
        self.path, self.errors, self.branches, self._deepest = [], [], [], self._depth
        try:
            value = self.under(True, work, *args)
            return _Remembered(value, self.errors, self.branches, self._deepest - self._depth)
        finally:
            self.path, self.errors, self.branches = outer
            self._deepest = max(deepest, self._deepest)

    def _add(self, call: _Remembered) -> None:
        """Record the branches and the errors of a call that is made here."""
        self.note_branch(call.branches)
        if call.errors:
            reached = all_of(self.path)
            self.errors += [error._replace(when=both(reached, error.when)) for error in call.errors]

    def _reach_depth(self, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > allowed.DEEPEST_CALL:
            self.give_up(f"calls nested more than {allowed.DEEPEST_CALL} deep", "Use a loop")

    def on_unfinished(self, function: Value, instance: Value) -> Value:
        """Call a default's factory. An object that still lacks fields has no key, so isn't kept."""
        self._keys[id(instance)] = instance, None
        try:
            return self.call(function, [instance], {})
        finally:
            del self._keys[id(instance)]

    def can_change(self, value: Value) -> bool:
        return self._key(value) is None

    def _key(self, value: Value) -> int | None:
        """Return a number that only equal values share, or None if the value can change."""
        if id(value) not in self._keys:
            self._keys[id(value)] = value, self._new_key(value)  # keeping the value keeps its id
        return self._keys[id(value)][1]

    def _new_key(self, value: Value) -> int | None:
        kind = type(value)
        if self.is_made(value) or kind in HOLDERS:
            return None
        if kind is Number:
            shape: Value = (kind, bounds(value), *map(id, value.bits))
        elif (parts := parts_within(value)) is None:
            shape = (kind, value if kind in (int, str) else id(value))
        else:
            keys = [self._key(part) for part in parts]
            if None in keys:
                return None
            shape = (kind, type_of(value), *keys)
        return self._key_numbers.setdefault(shape, len(self._key_numbers))

    def _bound_to(
        self,
        found: Definition,
        defaults: Variables,
        args: Sequence[Value],
        keywords: Mapping[str, Value],
    ) -> Variables:
        """Give each parameter its value."""
        if not keywords and found.plain_parameters and len(args) == len(found.plain_parameters):
            return dict(zip(found.plain_parameters, args, strict=True))
        for name in keywords.keys() & found.signature.parameters.keys():
            is_misread = found.signature.parameters[name].kind is inspect.Parameter.POSITIONAL_ONLY
            self.give_up_if(
                is_misread, "a keyword with a positional parameter's name", "Rename one"
            )
        given = self.attempt(found.signature.bind_partial, *args, **keywords).arguments
        variables = {}
        for name, parameter in found.signature.parameters.items():
            if parameter.kind is parameter.VAR_POSITIONAL:
                variables[name] = given.get(name, ())
            elif parameter.kind is parameter.VAR_KEYWORD:
                pairs = [(True, pair) for pair in given.get(name, {}).items()]
                variables[name] = self.collection(dict, pairs)
            elif name in given:
                variables[name] = given[name]
            elif name in defaults:
                variables[name] = defaults[name]
            else:
                self.fail(TypeError(f"missing a required argument: {name!r}"))
        return variables

    def _run_body(self, found: Definition, frame: Frame) -> Value:
        line = self.line
        self._depth += 1
        try:
            self._reach_depth(self._depth)
            if found.unlisted:
                self.note_line(found.unlisted, frame)
                self.give_up(found.unlisted.what, found.unlisted.advice)
            self.note_line(found.body[0], frame)
            self.note_branch(found)
            frame.variables = dict.fromkeys(found.names, MISSING) | frame.variables
            frame.variables[RESULT] = None
            if found.is_generator:
                return self.run_generator(found, frame)
            exits = self.run(found.body, frame)
            if not exits:
                raise Stopped
            frame.variables = merged_variables(exits)  # a closure may still read them
            return read(frame.variables[RESULT])
        except (Stopped, OutOfTime):
            raise
        except Exception as error:  # some case was overlooked here
            raise _Surprise.of(error, self.place())  # noqa: B904
        finally:
            self._depth -= 1
            self.line = line
