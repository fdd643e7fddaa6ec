"""Calling functions and making objects, and the interpreter's entry point."""

import inspect
import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, partial
from types import (
    BuiltinFunctionType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    WrapperDescriptorType,
)
from typing import Any, NamedTuple

import attrs

from tictacspec_proofs.interpreter import library
from tictacspec_proofs.interpreter.builtins import Builtins
from tictacspec_proofs.interpreter.expressions import (
    Closure,
    Frame,
    Variables,
    defaults_by_name,
    read,
)
from tictacspec_proofs.interpreter.objects import (
    MISSING,
    BuiltInMethod,
    Stream,
    class_attribute,
    python_method,
)
from tictacspec_proofs.interpreter.operators import is_generated
from tictacspec_proofs.interpreter.paths import (
    STOPPED,
    Error,
    OutOfTime,
    Stopped,
    Unfollowed,
    exclusive,
)
from tictacspec_proofs.interpreter.source import Definition, NoSource, definition, node_of
from tictacspec_proofs.interpreter.statements import RESULT, merged_variables
from tictacspec_proofs.symbolic.terms import Number, Value, all_of, any_of, both, bounds, no
from tictacspec_proofs.symbolic.values import Choice, Collection, is_record, parts_of

_signature_of: Callable[[Any], inspect.Signature] = cache(inspect.signature)

_READ_THEIR_ARGUMENTS = (OSError, SyntaxError, UnicodeError, BaseExceptionGroup)


class Run(NamedTuple):
    """A run is all that a call can do, for every value of the unknowns."""

    value: Value  # what it returns, wherever it meets no error; None if it always meets one
    errors: list[Error]  # at most one of them applies

    @property
    def returns(self) -> Value:
        return no(any_of(error.when for error in self.errors))

    @property
    def unfollowed(self) -> list[Error]:
        return [error for error in self.errors if isinstance(error.exception, Unfollowed)]

    @property
    def raised(self) -> list[Error]:
        return [error for error in self.errors if not isinstance(error.exception, Unfollowed)]


class Interpreter(Builtins):
    """An interpreter remembers its calls, so the code and its globals must not change meanwhile.

    `outside` names functions that aren't to be followed, each with the result to assume for it.
    """

    def __init__(
        self, outside: Mapping[Callable[..., Any], Value] | None = None, deadline: float = math.inf
    ) -> None:
        super().__init__(deadline)
        self._outside = dict(outside or {})
        self._results: dict[Hashable, tuple[Value, list[Error]]] = {}
        self._keys: dict[int, tuple[object, int | None]] = {}
        self._key_numbers: dict[Hashable, int] = {}

    def follow(self, function: Callable[..., Any], /, *args: Value, **keywords: Value) -> Run:
        """Call a function on symbolic values, along all its paths."""
        self.path, self.errors, self.line = [], [], None
        try:
            value = self.under(True, self.call, function, args, keywords)
        except OutOfTime:
            raise
        except Exception as error:  # calls are nested too deeply, or some case was overlooked here
            surprise = Unfollowed(f"code that gave it a {type(error).__name__}", self.place())
            return Run(None, [Error(True, surprise, self.place())])
        return Run(None if value is STOPPED else value, exclusive(self.errors))

    def call(self, function: Value, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        kind = type(function)
        if kind is FunctionType:
            return self._call_function(function, args, keywords)
        if kind is partial:
            return self.call(
                function.func, [*function.args, *args], {**function.keywords, **keywords}
            )
        if kind is MethodType:
            return self.call(function.__func__, [function.__self__, *args], keywords)
        if kind is BuiltInMethod:
            return self.call_method(function, args, keywords)
        if kind is Closure:
            outer = function.frame
            variables = self._bound_to(function.definition, function.defaults, args, keywords)
            return self._run_body(function.definition, Frame(outer.function, outer, variables))
        if kind is Choice:
            return self.each(function.cases, lambda case: self.call(case, args, keywords))
        if kind is WrapperDescriptorType and function.__name__ == "__init__":
            return self._call_base_init(function, args, keywords)
        if kind is type and (
            function.__module__ not in ("builtins", "itertools") or issubclass(function, Exception)
        ):
            return self._construct(function, args, keywords)
        is_unbound = kind is BuiltinFunctionType and (
            inspect.ismodule(function.__self__) or function == dict.fromkeys
        )
        if is_unbound or kind in (type, MethodDescriptorType):
            return self.call_builtin(function, args, keywords)
        if method := python_method(function, "__call__"):
            return self.call(method, [function, *args], keywords)
        return self.give_up(f"calling `{getattr(function, '__qualname__', kind.__name__)}`")

    # Functions

    def _call_function(
        self, function: FunctionType, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        if function in self._outside:
            return self._outside[function]
        if function is library.give_up:
            self.give_up(*args)
        if function is attrs.evolve and len(args) == 1:
            return self.evolve(*args, **keywords)
        try:
            found = definition(node_of(function.__code__))
        except NoSource as reason:
            self.give_up(f"`{function.__qualname__}`, because {reason}")
        defaults = defaults_by_name(
            found, function.__defaults__ or (), function.__kwdefaults__ or {}
        )
        variables = self._bound_to(found, defaults, args, keywords)
        keys = [self._key(value) for value in variables.values()]
        if None in keys:
            self.give_up_if(found.is_generator, "a generator that is given something changeable")
            return self._run_body(found, Frame(function, None, variables))
        return self._remembered((function, *keys), found, Frame(function, None, variables))

    def _remembered(self, key: Hashable, found: Definition, frame: Frame) -> Value:
        """Follow a call once for the same arguments. It can change nothing that it didn't make."""
        if key in self._results:
            value, errors = self._results[key]
            if type(value) is Collection and self.is_made(value):
                value = self.made(Collection(value.kind, value.items))
        else:
            outer = self.path, self.errors
            self.path, self.errors = [], []
            try:
                value, errors = self.under(True, self._run_body, found, frame), self.errors
            finally:
                self.path, self.errors = outer
            if self._key(value) is not None:
                self._results[key] = value, errors
            elif type(value) is Collection and self._key(tuple(value.items)) is not None:
                self._results[key] = self.made(Collection(value.kind, value.items)), errors
        reached = all_of(self.path) if errors else True
        self.errors += [error._replace(when=both(reached, error.when)) for error in errors]
        if value is STOPPED:
            raise Stopped
        return value

    def can_change(self, value: Value) -> bool:
        return self._key(value) is None

    def _key(self, value: Value) -> int | None:
        """Return a number that only equal values share, or None if the value can change."""
        if id(value) not in self._keys:
            self._keys[id(value)] = value, self._new_key(value)  # keeping the value keeps its id
        return self._keys[id(value)][1]

    def _new_key(self, value: Value) -> int | None:
        kind = type(value)
        parts: Sequence[Value] | None
        if self.is_made(value) or kind in (Stream, Closure, BuiltInMethod, partial, super):
            return None
        if kind is Choice:
            parts = [part for case in value.cases for part in case]
        elif kind is Collection:
            parts = [value.kind, *(part for item in value.items for part in item)]
        else:
            parts = parts_of(value) if kind is tuple or is_record(kind) else None
        if kind is Number:
            shape: Value = (kind, bounds(value), *map(id, value.bits))
        elif parts is None:
            shape = (kind, value if kind in (int, str) else id(value))
        else:
            keys = [self._key(part) for part in parts]
            if None in keys:
                return None
            shape = (kind, *keys)
        return self._key_numbers.setdefault(shape, len(self._key_numbers))

    def _bound_to(
        self,
        found: Definition,
        defaults: Variables,
        args: Sequence[Value],
        keywords: Mapping[str, Value],
    ) -> Variables:
        """Give each parameter its value."""
        for name in keywords.keys() & found.signature.parameters.keys():
            is_misread = found.signature.parameters[name].kind is inspect.Parameter.POSITIONAL_ONLY
            self.give_up_if(is_misread, "a keyword with the name of a positional parameter")
        given = self.attempt(found.signature.bind_partial, *args, **keywords).arguments
        variables = {}
        for name, parameter in found.signature.parameters.items():
            if parameter.kind is parameter.VAR_POSITIONAL:
                variables[name] = given.get(name, ())
            elif parameter.kind is parameter.VAR_KEYWORD:
                pairs = [(True, pair) for pair in given.get(name, {}).items()]
                variables[name] = self.collection(dict, pairs)
            elif name in given or name in defaults:
                variables[name] = given[name] if name in given else defaults[name]
            else:
                self.fail(TypeError(f"missing a required argument: {name!r}"))
        return variables

    def _run_body(self, found: Definition, frame: Frame) -> Value:
        line = self.line
        try:
            self.note_line(found.body[0], frame)
            self.give_up_if(found.shares_names, "`global` or `nonlocal`")
            self.give_up_if(found.is_generator and frame.parent is not None, "an inner generator")
            frame.variables = dict.fromkeys([*found.names, RESULT], MISSING) | frame.variables
            frame.variables[RESULT] = None
            if found.is_generator:
                return self._run_generator(found, frame)
            exits = self.run(found.body, frame)
            if not exits:
                raise Stopped
            frame.variables = merged_variables(exits)  # a closure may still read them
            return read(frame.variables[RESULT])
        finally:
            self.line = line

    def _run_generator(self, found: Definition, frame: Frame) -> Value:
        """Run a generator to its end at once, which is safe only if it meets no error."""
        with self.without_effects("a generator"):
            self.run(found.body, frame)
        is_changeable = self.can_change(tuple(frame.yielded))
        self.give_up_if(is_changeable, "a generator that yields something changeable")
        return Stream(iter(frame.yielded))

    # Objects

    def _construct(self, cls: Any, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        is_error = issubclass(cls, Exception)
        maker = class_attribute(cls, "__new__")
        is_usual = maker is object.__new__ or (is_error and type(maker) is BuiltinFunctionType)
        if not is_usual or hasattr(cls, "__del__") or issubclass(cls, _READ_THEIR_ARGUMENTS):
            self.give_up(f"making an object of class `{cls.__name__}`")
        instance = self.attempt(maker, cls, *(args if is_error else ()))
        if not is_record(cls):
            self.made(instance)
        initialise = class_attribute(cls, "__init__")
        if is_generated(initialise):
            self._fill_fields(instance, args, keywords)
        else:
            result = self.call(initialise, [instance, *args], keywords)
            self.give_up_if(result is not None, "an `__init__` that returns something")
        return instance

    def _call_base_init(
        self, function: Any, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> None:
        if function is object.__init__:
            self.give_up_if(len(args) > 1 or bool(keywords), "arguments that no `__init__` takes")
            return
        is_usual = issubclass(function.__objclass__, BaseException) and not keywords
        self.give_up_if(not is_usual or self.changing(args[0]) is not True, "this `__init__`")
        self.attempt(function, *args)

    def _fill_fields(
        self, instance: Value, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> None:
        """Do what the `__init__` that attrs writes does: defaults, converters, then validators."""
        cls = type(instance)
        is_usual = "__attrs_attrs__" in vars(cls) and "__init__" in vars(cls)
        if not is_usual or hasattr(cls, "__attrs_pre_init__") or isinstance(instance, Exception):
            self.give_up(f"making an object of class `{cls.__name__}`")
        given = self.attempt(_signature_of(cls).bind, *args, **keywords).arguments
        for field in attrs.fields(cls):
            value = given.get(field.alias, field.default) if field.init else field.default
            self.give_up_if(value is attrs.NOTHING, "a field with no value")
            if type(value) is attrs.Factory and value is field.default:
                value = self._on_unfinished(value.factory, instance, value.takes_self)
            if field.converter is not None:
                value = self.call(field.converter, [value], {})
            object.__setattr__(instance, field.name, value)
        for field in attrs.fields(cls):
            if field.validator is not None:
                self.call(field.validator, [instance, field, getattr(instance, field.name)], {})
        if method := python_method(instance, "__attrs_post_init__"):
            self.call(method, [instance], {})

    def _on_unfinished(self, factory: Value, instance: Value, takes_self: bool) -> Value:
        """Call a default's factory. An object that still lacks fields has no key, so isn't kept."""
        self._keys[id(instance)] = instance, None
        try:
            return self.call(factory, [instance] if takes_self else [], {})
        finally:
            del self._keys[id(instance)]
