"""Generator functions, which are run to their end at once.

That is safe if a generator meets no error, and if nothing that it shares with other code is
changed before its last item has been read.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from tictacspec_proofs.interpreter.construction import Construction
from tictacspec_proofs.interpreter.expressions import Closure, Frame, read
from tictacspec_proofs.interpreter.objects import Method, Stream, Wrapper, attributes_of, described
from tictacspec_proofs.interpreter.source import Definition
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.symbolic.values import Case, Choice, Collection, parts_of

# These may hold something changeable, and `watch` can't look inside them all.
HOLDERS = (Stream, Closure, Method, Wrapper, partial, super)


def parts_within(value: Value) -> Sequence[Value] | None:
    """Return the parts of a choice, a collection, a tuple or a record, and otherwise None."""
    if type(value) is Choice:
        return [part for case in value.cases for part in case]
    if type(value) is Collection:
        return [part for item in value.items for part in item]
    return parts_of(value)


class Generators(Construction):
    """This layer runs a generator, and checks what it shares each time that an item is read."""

    def run_generator(self, found: Definition, frame: Frame) -> Value:
        frame.start = len(self.path)
        self.watch(tuple(frame.variables.values()), frame)
        self._watch_outer_variables(found, frame.parent, frame)
        with self.without_effects("a generator"):
            self.run(found.body, frame)

        def items() -> Iterator[Case]:
            for item in (*frame.yielded, None):  # the None adds a check after the last item
                if not all(is_unchanged() for is_unchanged in frame.checks.values()):
                    what = "a change to something that a generator uses or has yielded"
                    self.give_up(what, "Have it return a list")
                if item is not None:
                    yield item

        return Stream(items())

    def watch(self, value: Value, frame: Frame) -> None:
        """Add a check on each changeable part of a value, when a generator first shares it."""
        if not self.can_change(value) or id(value) in frame.checks:
            return
        # Giving up below ends only this branch. The check that it leaves must fail on the others.
        frame.checks[id(value)] = lambda: False
        if type(value) is Closure:
            scope: Frame | None = value.frame
            while scope and scope is not frame:
                scope = scope.parent
            # The generator is run to its end first, so such a function would see its last values.
            what = "a generator that yields a function defined inside it"
            self.give_up_if(scope is frame, what, "Have it return a list")
            self._watch_outer_variables(value.definition, value.frame, frame)
            parts: Sequence[Value] | None = list(value.defaults.values())
        elif type(value) in HOLDERS:
            self.give_up(f"a generator that shares {described(value)}", "Have it return a list")
        else:
            parts = parts_within(value)
        for part in attributes_of(value).values() if parts is None else parts:
            self.watch(part, frame)
        changes = self.changes.get(id(value))
        frame.checks[id(value)] = lambda: self.changes.get(id(value)) == changes

    def _watch_outer_variables(self, found: Definition, outer: Frame | None, frame: Frame) -> None:
        for name in found.outer_names:
            if outer and (scope := outer.scope_of(name)) and (scope, name) not in frame.checks:
                value = read(scope.variables[name])
                frame.checks[scope, name] = partial(_still_has, scope, name, value)
                self.watch(value, frame)


def _still_has(scope: Frame, name: str, value: Value) -> bool:
    if scope.has_moved_on or name not in scope.variables:
        return False
    return read(scope.variables[name]) is value
