"""Making an object of a user's class."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping, Sequence
from enum import EnumType
from typing import Any

import attrs

from tictacspec_proofs.interpreter import advice
from tictacspec_proofs.interpreter.builtins import Builtins
from tictacspec_proofs.interpreter.generated import is_generated, looks_generated, made_afresh
from tictacspec_proofs.interpreter.objects import class_attribute, described
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.symbolic.values import Choice, field_names, is_record


class Construction(Builtins):
    """This layer does what the methods do that attrs, `dataclass` and `namedtuple` write."""

    signature_of: Callable[[Any], inspect.Signature]

    def on_unfinished(self, function: Value, instance: Value) -> Value:
        raise NotImplementedError

    def construct(self, cls: Any, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        if objection := self.gate.objection_to_class(cls):
            self.give_up(*objection)
        if type(cls) is EnumType:
            is_odd = len(args) != 1 or bool(keywords)
            self.give_up_if(is_odd, f"this call of `{cls.__name__}`", "Give it a member's value")
            return self.natively("an enum", cls, *args)
        if issubclass(cls, tuple):  # its `__new__` does no more than put the arguments in order
            self.admit(cls.__new__.__defaults__)
            return self.attempt(cls.__new__, cls, *args, **keywords)
        is_error = issubclass(cls, BaseException)
        instance = self.attempt(cls.__new__, cls, *(args if is_error else ()))
        if not is_record(cls):
            self.made(instance)
        initialise = class_attribute(cls, "__init__")
        if "__init__" in vars(cls) and is_generated(cls, "__init__") and not is_error:
            self._fill_in(instance, args, keywords)
        elif is_record(cls) or looks_generated(initialise):
            what = f"making a `{cls.__name__}`, which has unusual fields or settings"
            self.give_up(what, "Make it an ordinary class, with an `__init__` of your own")
        else:
            result = self.call(initialise, [instance, *args], keywords)
            self.give_up_if(result is not None, "an `__init__` that returns something", advice.MEND)
        return instance

    def call_base_init(
        self, function: Any, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> None:
        """Call the `__init__` of `object` or of a built-in exception."""
        if function is object.__init__:
            is_odd = len(args) != 1 or bool(keywords)
            self.give_up_if(is_odd, "arguments that no `__init__` takes", advice.MEND)
            return
        is_usual = issubclass(function.__objclass__, BaseException) and not keywords
        if not is_usual or self.changing(args[0]) is not True:
            self.give_up("this call of `__init__`", "Call it once, from the class's own `__init__`")
        self.attempt(function, *args)

    def _fill_in(
        self, instance: Value, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> None:
        fresh = made_afresh(type(instance))
        given = self.attempt(self.signature_of(fresh).bind, *args, **keywords).arguments
        if dataclasses.is_dataclass(fresh):
            self._as_dataclass_does(fresh, instance, given)
        else:
            self._as_attrs_does(fresh, instance, given)

    def _as_dataclass_does(self, cls: Any, instance: Value, given: Mapping[str, Value]) -> None:
        for field in dataclasses.fields(cls):
            if field.init and field.name in given:
                value = given[field.name]
            elif field.default_factory is not dataclasses.MISSING:
                value = self.call(self.admit(field.default_factory), [], {})
            elif field.init:
                value = self.admit(field.default)
            elif field.default is dataclasses.MISSING and not is_record(cls):
                continue  # `__post_init__` may set it
            else:
                self.give_up(f"the field `{field.name}`, which has `init=False`", "Use a property")
            self._set_field(instance, field.name, value)
        if hasattr(cls, "__post_init__"):
            self.call(self.attribute(instance, "__post_init__"), [], {})

    def _as_attrs_does(self, cls: Any, instance: Value, given: Mapping[str, Value]) -> None:
        """Fill in the defaults, and run the converters and then the validators."""
        if attrs.validators.get_disabled():
            self.give_up("an attrs class while validators are off", "Turn them on")
        for field in attrs.fields(cls):
            if field.init and field.alias in given:
                value = given[field.alias]
            elif isinstance(field.default, attrs.Factory):  # type: ignore[arg-type]
                factory = self.admit(field.default.factory)
                takes_self = field.default.takes_self
                value = (
                    self.on_unfinished(factory, instance)
                    if takes_self
                    else self.call(factory, [], {})
                )
            elif field.default is not attrs.NOTHING:
                value = self.admit(field.default)
            else:
                self.give_up(f"the field `{field.name}`, which has no value", "Give it a default")
            self.give_up_if(value is attrs.NOTHING, "`attrs.NOTHING`", "Leave the argument out")
            if field.converter is not None:
                value = self.call(self.admit(field.converter), [value], {})
            self._set_field(instance, field.name, value)
        for field in attrs.fields(cls):
            if field.validator is not None:
                about = instance, field, self.stored(instance, field.name)
                self.call(self.admit(field.validator), about, {})
        if hasattr(cls, "__attrs_post_init__"):
            self.call(self.attribute(instance, "__attrs_post_init__"), [], {})

    def _set_field(self, instance: Value, name: str, value: Value) -> None:
        self.stored(instance, name)  # which gives up if a property would step in
        if self.is_made(instance):  # a default's factory may have shared it already
            self.changing(instance)
        self.attempt(object.__setattr__, instance, name, value)

    # Copies with changes

    def _builtin_evolve(self, record: Value, /, **changes: Value) -> Value:
        if type(record) is Choice:
            return self.each(record.cases, lambda case: self._builtin_evolve(case, **changes))
        if "__attrs_attrs__" not in vars(type(record)):
            self.give_up(f"`evolve` on {described(record)}", "Call the class")
        fields = [x for x in attrs.fields(type(record)) if x.init and x.alias not in changes]
        kept = {field.alias: self.attribute(record, field.name) for field in fields}
        return self.call(type(record), [], changes | kept)

    def _builtin_replace(self, record: Value, /, **changes: Value) -> Value:
        if type(record) is Choice:
            return self.each(record.cases, lambda case: self._builtin_replace(case, **changes))
        fields = vars(type(record)).get("__dataclass_fields__")
        if not fields or len(fields) != len([x for x in dataclasses.fields(record) if x.init]):
            self.give_up(f"`replace` on {described(record)}", "Call the class")
        names = [name for name in field_names(type(record)) if name not in changes]
        kept = {name: self.attribute(record, name) for name in names}
        return self.call(type(record), [], changes | kept)

    def make_tuple(self, cls: Any, items: Value, /) -> Value:
        """Do what the `_make` of a named tuple does."""
        parts = self.certain(self.all_items(items), "`_make`")
        self.raise_if(len(parts) != len(cls._fields), TypeError("wrong number of fields"))
        return tuple.__new__(cls, parts)

    def replace_in_tuple(self, old: Value, /, **changes: Value) -> Value:
        """Do what the `_replace` of a named tuple does."""
        is_odd = not isinstance(old, tuple) or not changes.keys() <= set(old._fields)  # type: ignore[attr-defined]
        self.give_up_if(is_odd, "`_replace` with a name that is no field", advice.MEND)
        return self.make_tuple(type(old), tuple(map(changes.get, old._fields, old)))
