"""Running statements. Both sides of a branch are run, and their variables are then merged."""

import __future__

import ast
from collections.abc import Callable, Iterator
from itertools import count
from typing import Literal, NamedTuple

from tictacspec_proofs.interpreter import advice
from tictacspec_proofs.interpreter.allowed import MOST_UNCERTAIN_TURNS
from tictacspec_proofs.interpreter.bit_loops import bit_loop
from tictacspec_proofs.interpreter.expressions import (
    OPERATORS,
    Expressions,
    Frame,
    Unmerged,
    Variables,
    read,
)
from tictacspec_proofs.interpreter.objects import (
    BUILT_IN,
    MISSING,
    SETS,
    Method,
    class_attribute,
    described,
    kind_of,
)
from tictacspec_proofs.interpreter.paths import STOPPED
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, both, no
from tictacspec_proofs.symbolic.values import (
    Case,
    Choice,
    Collection,
    alternatives,
    by_position,
    either,
    items_of,
    length_of,
    type_of,
)

RESULT = "return"  # the variable that holds what a function returns; no code can have this name


class Exit(NamedTuple):
    """An exit is one way in which some statements can finish."""

    kind: Literal["next", "break", "continue", "return"]
    when: Value  # given that the statements were reached
    variables: Variables


def merged_variables(exits: list[Exit]) -> Variables:
    variables = dict(exits[0].variables)
    for name, value in variables.items():
        if any(each.variables[name] is not value for each in exits):
            variables[name] = Unmerged([(each.when, each.variables[name]) for each in exits])
    return variables


def narrowed(condition: Value, exits: list[Exit]) -> list[Exit]:
    found = [Exit(each.kind, both(condition, each.when), each.variables) for each in exits]
    return [each for each in found if each.when is not False]


def go_to_next(frame: Frame) -> list[Exit]:
    return [Exit("next", True, frame.variables)]


class Statements(Expressions):
    """This layer has a method `_Node` for each kind of statement that can be followed."""

    def watch(self, value: Value, frame: Frame) -> None:
        raise NotImplementedError

    def run(self, body: list[ast.stmt], frame: Frame) -> list[Exit]:
        """Run statements in order. There is no exit if every path meets an error."""
        exits: list[Exit] = []
        reached = True
        for statement in body:
            found = self.under(reached, self._execute, statement, frame)
            found = [] if found is STOPPED else found
            exits += narrowed(reached, [each for each in found if each.kind != "next"])
            reached = both(reached, self._go_on(found, frame, "next"))
            if reached is False:
                return exits
        return [*exits, Exit("next", reached, frame.variables)]

    def _go_on(self, exits: list[Exit], frame: Frame, *kinds: str) -> Value:
        """Merge the exits of these kinds into the frame, and return when one of them is taken."""
        chosen = [each for each in exits if each.kind in kinds]
        if chosen:
            frame.variables = chosen[0].variables if len(chosen) == 1 else merged_variables(chosen)
        # A path that takes no exit at all has met an error, so it no longer matters.
        return bool(chosen) and no(any_of(each.when for each in exits if each.kind not in kinds))

    def _execute(self, statement: ast.stmt, frame: Frame) -> list[Exit]:
        self.check_the_time()
        self.note_line(statement, frame)
        frame.depth = len(self.path)
        exits: list[Exit] | None = getattr(self, f"_{type(statement).__name__}")(statement, frame)
        return go_to_next(frame) if exits is None else exits

    def fork(self, frame: Frame, *branches: tuple[Value, Callable[[], list[Exit]]]) -> list[Exit]:
        """Run each branch, on its condition, with its own copy of the variables."""
        before, exits = frame.variables, []
        for condition, work in branches:
            if condition is not False:
                frame.variables, frame.depth = dict(before), len(self.path) + 1
                found = self.under(condition, work)
                exits += narrowed(condition, [] if found is STOPPED else found)
        return exits

    # Simple statements

    def _Pass(self, node: ast.Pass, frame: Frame) -> None:
        pass

    def _Expr(self, node: ast.Expr, frame: Frame) -> None:
        match node.value:
            case ast.Yield(value):
                item = value and self.evaluate(value, frame)
                self.watch(item, frame)
                frame.yielded.append((all_of(self.path[frame.start :]), item))
            case ast.YieldFrom(value):
                for when, item in self.pull(self.iterate(self.evaluate(value, frame))):
                    self.watch(item, frame)
                    frame.yielded.append((all_of([*self.path[frame.start :], when]), item))
            case value:
                self.evaluate(value, frame)

    def _Assign(self, node: ast.Assign, frame: Frame) -> None:
        value = self.evaluate(node.value, frame)
        for target in node.targets:
            self.assign(target, value, frame)

    def _AnnAssign(self, node: ast.AnnAssign, frame: Frame) -> None:
        is_odd = not node.simple and not node.value
        self.give_up_if(is_odd, "an annotation with no value", "Leave it out")
        if node.value:
            self.assign(node.target, self.evaluate(node.value, frame), frame)

    def _AugAssign(self, node: ast.AugAssign, frame: Frame) -> None:
        def updated(old: Value) -> Value:
            change = self.evaluate(node.value, frame)
            return self.split(old, lambda x: self._in_place(OPERATORS[type(node.op)], x, change))

        match node.target:
            case ast.Name(name):
                frame.variables[name] = updated(self.evaluate(node.target, frame))
            case ast.Attribute(owner, name):
                target = self.evaluate(owner, frame)
                self.set_attribute(target, name, updated(self.attribute(target, name)))
            case ast.Subscript(owner, index):
                target, key = self.evaluate(owner, frame), self.evaluate(index, frame)
                self.set_item(target, key, updated(self.item(target, key)))

    def _in_place(self, name: str, value: Value, change: Value) -> Value:
        if name == "add" and type(value) is Collection and value.kind is list:
            self.extend(value, change)
            return value
        if type_of(value) is set and kind_of(change) in SETS and name in ("or", "sub"):
            method = "update" if name == "or" else "difference_update"
            self.call(Method(value, method), [change], {})
            return value
        if type_of(value) is set and kind_of(change) in SETS and name in ("and", "xor"):
            self.changing(value)
            self.rewrite(value, items_of(self.binary(name, value, change)))
            return value
        if class_attribute(type_of(value), f"__i{name}__") is not MISSING:
            self.give_up(f"this change to {described(value)} in place", "Assign a new one with `=`")
        return self.binary(name, value, change)

    def _FunctionDef(self, node: ast.FunctionDef, frame: Frame) -> None:
        function = self._Lambda(node, frame)
        if not frame.function.__code__.co_flags & __future__.annotations.compiler_flag:
            parameters = [each for each in ast.walk(node.args) if isinstance(each, ast.arg)]
            for annotation in [*(each.annotation for each in parameters), node.returns]:
                if annotation:
                    way_round = "Add `from __future__ import annotations`"
                    with self.without_effects("an annotation", way_round):  # Python may run it
                        self.evaluate(annotation, frame)
        frame.variables[node.name] = function

    def _Return(self, node: ast.Return, frame: Frame) -> list[Exit]:
        result = node.value and self.evaluate(node.value, frame)
        return [Exit("return", True, {**frame.variables, RESULT: result})]

    def _Break(self, node: ast.Break, frame: Frame) -> list[Exit]:
        return [Exit("break", True, frame.variables)]

    def _Continue(self, node: ast.Continue, frame: Frame) -> list[Exit]:
        return [Exit("continue", True, frame.variables)]

    # Branches

    def _If(self, node: ast.If, frame: Frame) -> list[Exit]:
        condition = self.condition(node.test, frame)
        return self.fork(
            frame,
            (condition, lambda: self.run(node.body, frame)),
            (no(condition), lambda: self.run(node.orelse, frame)),
        )

    def _Match(self, node: ast.Match, frame: Frame) -> list[Exit]:
        subject = self.evaluate(node.subject, frame)

        def from_case(at: int) -> list[Exit]:
            if at == len(node.cases):
                return go_to_next(frame)
            case, captured = node.cases[at], Variables()
            frame.depth = len(self.path)
            matches = self._matches(case.pattern, subject, captured, frame)
            self.note_branch(case, matches)
            for name, value in captured.items():
                frame.variables[name] = either(matches, value, read(frame.variables[name]))
            if case.guard:
                passes = self.under(matches, self.condition, case.guard, frame)
                matches = both(matches, passes is not STOPPED and passes)
            return self.fork(
                frame,
                (matches, lambda: self.run(case.body, frame)),
                (no(matches), lambda: from_case(at + 1)),
            )

        return from_case(0)

    def _matches(self, pattern: ast.pattern, value: Value, found: Variables, frame: Frame) -> Value:
        """Return when a value matches a pattern, and add what the pattern captures to `found`."""
        if type(value) is Choice and not isinstance(pattern, ast.MatchValue):
            return self._matches_any([(x, pattern, y) for x, y in value.cases], found, frame)
        match pattern:
            case ast.MatchValue(expected):
                return self.truth(self.equal(value, self.evaluate(expected, frame)))
            case ast.MatchSingleton(constant):
                return self.identical(value, constant)
            case ast.MatchAs(inner, name):
                found.update({name: value} if name else {})
                return inner is None or self._matches(inner, value, found, frame)
            case ast.MatchOr(patterns):
                return self._matches_any([(True, each, value) for each in patterns], found, frame)
            case ast.MatchSequence(patterns) if type_of(value) in (tuple, list):
                items = self.all_items(value)
                fits = length_of(items) == len(patterns)
                leading = [item for _, item in by_position(items, len(patterns))]
                pairs = list(zip(patterns, leading, strict=False))
                matches = self.under(fits, self._matches_all, pairs, found, frame)
                return both(fits, matches is not STOPPED and matches)
            case ast.MatchSequence() if type_of(value) in BUILT_IN - {range}:
                return False
        what = f"the pattern `{ast.unparse(pattern)}` on {described(value)}"
        return self.give_up(what, "Match a tuple or a list")

    def _matches_all(
        self, pairs: list[tuple[ast.pattern, Value]], found: Variables, frame: Frame
    ) -> Value:
        matches = True
        for pattern, value in pairs:
            result = self.under(matches, self._matches, pattern, value, found, frame)
            matches = both(matches, result is not STOPPED and result)
        return matches

    def _matches_any(
        self, ways: list[tuple[Value, ast.pattern, Value]], found: Variables, frame: Frame
    ) -> Value:
        matched = False
        for when, pattern, value in ways:
            captured, is_tried = Variables(), both(when, no(matched))
            result = self.under(is_tried, self._matches, pattern, value, captured, frame)
            is_this_one = both(is_tried, result is not STOPPED and result)
            for name, each in captured.items():
                found[name] = either(is_this_one, each, found.get(name, each))
            matched = any_of([matched, is_this_one])
        return matched

    # Loops

    def _For(self, node: ast.For, frame: Frame) -> list[Exit]:
        return self.loop_over(self.evaluate(node.iter, frame), node, frame)

    def loop_over(self, iterable: Value, node: ast.For, frame: Frame) -> list[Exit]:
        source = self.iterate(iterable)

        def turn() -> list[Exit] | None:
            case: Case | None = next(source, None)
            if case is None:
                return None
            when, item = case
            self.note_branch(node, when)

            def body() -> list[Exit]:
                self.assign(node.target, item, frame)
                return self.run(node.body, frame)

            return self.fork(frame, (when, body), (no(when), lambda: go_to_next(frame)))

        exits = self._loop(turn, frame)
        return self.after_loop(exits, node.orelse, frame)

    def _While(self, node: ast.While, frame: Frame) -> list[Exit]:
        self.give_up_if(bool(node.orelse), "`else` after `while`", "Set a flag, and test it")
        uncertain_turns: Iterator[int] = count()
        depth, stripping = len(self.path), bit_loop(node)

        def turn() -> list[Exit]:
            frame.depth = len(self.path)
            condition = self.condition(node.test, frame)
            is_uncertain = all_of([condition, *self.path[depth:]]) is not True
            if is_uncertain and next(uncertain_turns) >= MOST_UNCERTAIN_TURNS:
                self.note_line(node, frame)
                what = f"a `while` that may take more than {MOST_UNCERTAIN_TURNS} turns"
                self.give_up(what, "Use `for` with a `range`")
            return self.fork(
                frame,
                (condition, lambda: self.run(node.body, frame)),
                (no(condition), lambda: [Exit("break", True, frame.variables)]),
            )

        def next_bit() -> list[Exit]:
            sides = stripping and stripping.split(read(frame.variables.get(stripping.name)))
            if not stripping or not sides:
                return turn()
            (is_set, with_it), (is_clear, without) = sides

            def having(number: Value, work: Callable[[], list[Exit]]) -> list[Exit]:
                frame.variables[stripping.name] = number
                return work()

            self.note_branch(node, is_set)
            return self.fork(
                frame,
                (is_set, lambda: having(with_it, turn)),
                (is_clear, lambda: having(without, lambda: go_to_next(frame))),
            )

        return self.after_loop(self._loop(next_bit, frame), [], frame)

    def _loop(self, turn: Callable[[], list[Exit] | None], frame: Frame) -> list[Exit]:
        """Take turns until there are no more. The exit `next` means that none was left."""
        exits: list[Exit] = []
        reached = True
        while reached is not False:
            self.check_the_time()
            found = self.under(reached, turn)
            if found is None:
                return [*exits, Exit("next", reached, frame.variables)]
            found = [] if found is STOPPED else found
            exits += narrowed(reached, [x for x in found if x.kind in ("break", "return")])
            reached = both(reached, self._go_on(found, frame, "next", "continue"))
        return exits

    def after_loop(self, exits: list[Exit], orelse: list[ast.stmt], frame: Frame) -> list[Exit]:
        result = []
        for each in exits:
            if each.kind == "next":
                frame.variables = each.variables
                result += self.fork(frame, (each.when, lambda: self.run(orelse, frame)))
            else:
                result.append(each._replace(kind="next") if each.kind == "break" else each)
        return result

    # Errors

    def _Raise(self, node: ast.Raise, frame: Frame) -> None:
        if node.exc is None:
            self.give_up("`raise` with nothing after it", "Name the exception")

        def raise_it(error: Value) -> None:
            if isinstance(error, type) and issubclass(error, Exception):
                error = self.call(error, [], {})
            is_odd = not isinstance(error, Exception)
            self.give_up_if(is_odd, "raising what is no Exception", "Raise a ValueError")
            self.note_line(node, frame)
            self.fail(error)

        error = self.evaluate(node.exc, frame)
        for when, cause in alternatives(node.cause and self.evaluate(node.cause, frame)):
            is_odd = cause is not None and not isinstance(cause, Exception)
            self.give_up_if(both(when, is_odd), "a cause that is no Exception", advice.MEND)
        self.split(error, raise_it)

    def _Assert(self, node: ast.Assert, frame: Frame) -> None:
        if __debug__:
            fails = no(self.condition(node.test, frame))
            if node.msg:
                self.under(fails, self.evaluate, node.msg, frame)
            self.raise_if(fails, AssertionError())
