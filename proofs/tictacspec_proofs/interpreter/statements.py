"""Running statements. Both sides of a branch are run, and their variables are then merged."""

import __future__

import ast
from collections.abc import Callable, Iterator
from itertools import count
from typing import Literal, NamedTuple

from tictacspec_proofs.interpreter.expressions import (
    OPERATORS,
    Expressions,
    Frame,
    Unmerged,
    Variables,
    read,
)
from tictacspec_proofs.interpreter.objects import BUILT_IN, MISSING, class_attribute, described
from tictacspec_proofs.interpreter.paths import STOPPED, Unfollowed, exclusive
from tictacspec_proofs.interpreter.source import assigned_names
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, both, no
from tictacspec_proofs.symbolic.values import (
    Case,
    Choice,
    Collection,
    alternatives,
    by_position,
    either,
    length_of,
    merge,
    type_of,
)

RESULT = "return"  # the variable that holds what a function returns; no code can have this name

_MOST_UNCERTAIN_TURNS = 130  # of a `while` whose condition is symbolic; a board has 64 bits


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


def _narrowed(condition: Value, exits: list[Exit]) -> list[Exit]:
    narrowed = [Exit(each.kind, both(condition, each.when), each.variables) for each in exits]
    return [each for each in narrowed if each.when is not False]


def _next(frame: Frame) -> list[Exit]:
    return [Exit("next", True, frame.variables)]


class Statements(Expressions):
    """This layer has a method `_Node` for each kind of statement that can be followed."""

    def is_instance(self, value: Value, classes: Value) -> Value:
        raise NotImplementedError

    def run(self, body: list[ast.stmt], frame: Frame) -> list[Exit]:
        """Run statements in order. There is no exit if every path meets an error."""
        exits: list[Exit] = []
        reached = True
        for statement in body:
            found = self.under(reached, self._execute, statement, frame)
            found = [] if found is STOPPED else found
            exits += _narrowed(reached, [each for each in found if each.kind != "next"])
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
        method = getattr(self, f"_{type(statement).__name__}", None)
        if method is None:
            self.give_up(f"`{ast.unparse(statement).splitlines()[0]}`")
        exits: list[Exit] | None = method(statement, frame)
        return _next(frame) if exits is None else exits

    def _fork(self, frame: Frame, *branches: tuple[Value, Callable[[], list[Exit]]]) -> list[Exit]:
        """Run each branch, on its condition, with its own copy of the variables."""
        before, exits = frame.variables, []
        for condition, work in branches:
            if condition is not False:
                frame.variables = dict(before)
                found = self.under(condition, work)
                exits += _narrowed(condition, [] if found is STOPPED else found)
        return exits

    # Simple statements

    def _Pass(self, node: ast.Pass, frame: Frame) -> None:
        pass

    def _Expr(self, node: ast.Expr, frame: Frame) -> None:
        match node.value:
            case ast.Yield(value):
                item = value and self.evaluate(value, frame)
                frame.yielded.append((all_of(self.path), item))
            case ast.YieldFrom(value):
                items = self.all_items(self.evaluate(value, frame))
                frame.yielded += [(all_of([*self.path, when]), item) for when, item in items]
            case value:
                self.evaluate(value, frame)

    def _Assign(self, node: ast.Assign, frame: Frame) -> None:
        value = self.evaluate(node.value, frame)
        for target in node.targets:
            self.assign(target, value, frame)

    def _AnnAssign(self, node: ast.AnnAssign, frame: Frame) -> None:
        self.give_up_if(not node.simple and not node.value, "an annotation with no value")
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
            for when, case in alternatives(change):  # Python asks the right operand first
                adds_itself = class_attribute(type_of(case), "__radd__") is not MISSING
                self.give_up_if(both(when, adds_itself), f"`+=` of {described(case)} to a list")
            self.extend(value, change)
            return value
        if class_attribute(type_of(value), f"__i{name}__") is not MISSING:
            self.give_up(f"changing {described(value)} in place")
        return self.binary(name, value, change)

    def _FunctionDef(self, node: ast.FunctionDef, frame: Frame) -> None:
        self.give_up_if(bool(node.decorator_list), "a decorator on an inner function")
        frame.variables[node.name] = self._Lambda(node, frame)
        if not frame.function.__code__.co_flags & __future__.annotations.compiler_flag:
            parameters = [each for each in ast.walk(node.args) if isinstance(each, ast.arg)]
            for annotation in [*(each.annotation for each in parameters), node.returns]:
                if annotation:
                    with self.without_effects("an annotation"):  # Python may or may not run it
                        self.evaluate(annotation, frame)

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
        return self._fork(
            frame,
            (condition, lambda: self.run(node.body, frame)),
            (no(condition), lambda: self.run(node.orelse, frame)),
        )

    def _Match(self, node: ast.Match, frame: Frame) -> list[Exit]:
        subject = self.evaluate(node.subject, frame)

        def from_case(at: int) -> list[Exit]:
            if at == len(node.cases):
                return _next(frame)
            case, captured = node.cases[at], Variables()
            frame.depth = len(self.path)
            matches = self._matches(case.pattern, subject, captured, frame)
            for name, value in captured.items():
                frame.variables[name] = either(matches, value, read(frame.variables[name]))
            if case.guard:
                passes = self.under(matches, self.condition, case.guard, frame)
                matches = both(matches, passes is not STOPPED and passes)
            return self._fork(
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
                self.give_up_if(ast.MatchStar in map(type, patterns), "`*` in a pattern")
                items = self.all_items(value)
                fits = length_of(items) == len(patterns)
                leading = [item for _, item in by_position(items, len(patterns))]
                pairs = list(zip(patterns, leading, strict=False))
                matches = self.under(fits, self._matches_all, pairs, found, frame)
                return both(fits, matches is not STOPPED and matches)
            case ast.MatchSequence() if type_of(value) in BUILT_IN - {range}:
                return False
            case ast.MatchClass(cls, positional, names, by_name):
                expected_class = self.evaluate(cls, frame)
                self.give_up_if(not isinstance(expected_class, type), "this pattern")
                if not self.is_instance(value, expected_class):
                    return False
                in_order = getattr(expected_class, "__match_args__", ())[: len(positional)]
                self.give_up_if(len(in_order) < len(positional), "this pattern")
                with self.catching() as errors:  # Python takes a missing attribute for no match
                    parts = self.under(
                        True, lambda: [self.attribute(value, x) for x in (*in_order, *names)]
                    )
                self.give_up_if(bool(errors), "a pattern whose attribute may be missing")
                pairs = list(zip([*positional, *by_name], parts, strict=True))
                return self._matches_all(pairs, found, frame)
        return self.give_up(f"the pattern `{ast.unparse(pattern)}`")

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
        source = self.iterate(self.evaluate(node.iter, frame))

        def turn() -> list[Exit] | None:
            case: Case | None = next(source, None)
            if case is None:
                return None
            when, item = case

            def body() -> list[Exit]:
                self.assign(node.target, item, frame)
                return self.run(node.body, frame)

            return self._fork(frame, (when, body), (no(when), lambda: _next(frame)))

        exits = self._loop(turn, frame)
        return self._after_loop(exits, node.orelse, frame)

    def _While(self, node: ast.While, frame: Frame) -> list[Exit]:
        self.give_up_if(bool(node.orelse), "`else` after `while`")
        uncertain_turns: Iterator[int] = count()
        depth = len(self.path)

        def turn() -> list[Exit]:
            frame.depth = len(self.path)
            condition = self.condition(node.test, frame)
            is_uncertain = all_of([condition, *self.path[depth:]]) is not True
            if is_uncertain and next(uncertain_turns) == _MOST_UNCERTAIN_TURNS:
                self.note_line(node, frame)
                self.give_up(f"a loop of more than {_MOST_UNCERTAIN_TURNS} turns")
            return self._fork(
                frame,
                (condition, lambda: self.run(node.body, frame)),
                (no(condition), lambda: [Exit("break", True, frame.variables)]),
            )

        return self._after_loop(self._loop(turn, frame), [], frame)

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
            exits += _narrowed(reached, [x for x in found if x.kind in ("break", "return")])
            reached = both(reached, self._go_on(found, frame, "next", "continue"))
        return exits

    def _after_loop(self, exits: list[Exit], orelse: list[ast.stmt], frame: Frame) -> list[Exit]:
        result = []
        for each in exits:
            if each.kind == "next":
                frame.variables = each.variables
                result += self._fork(frame, (each.when, lambda: self.run(orelse, frame)))
            else:
                result.append(each._replace(kind="next") if each.kind == "break" else each)
        return result

    # Errors

    def _Raise(self, node: ast.Raise, frame: Frame) -> None:
        if node.exc is None:
            self.give_up("`raise` with nothing after it")

        def raise_it(error: Value) -> None:
            if isinstance(error, type):
                error = self.call(error, [], {})
            self.give_up_if(not isinstance(error, Exception), "raising what is no Exception")
            self.note_line(node, frame)
            self.fail(error)

        error = self.evaluate(node.exc, frame)
        for when, cause in alternatives(node.cause and self.evaluate(node.cause, frame)):
            is_odd = cause is not None and not isinstance(cause, Exception)
            self.give_up_if(both(when, is_odd), "a cause that is no Exception")
        self.split(error, raise_it)

    def _Assert(self, node: ast.Assert, frame: Frame) -> None:
        if __debug__:
            fails = no(self.condition(node.test, frame))
            if node.msg:
                self.under(fails, self.evaluate, node.msg, frame)
            self.raise_if(fails, AssertionError())

    def _Try(self, node: ast.Try, frame: Frame) -> list[Exit]:
        self.give_up_if(bool(node.finalbody), "`finally`")
        is_yielding = any(isinstance(x, ast.Yield | ast.YieldFrom) for x in ast.walk(node))
        self.give_up_if(is_yielding, "`yield` inside `try`")
        # A handler can't know how far the body got, so what the body assigns has no value there.
        before = frame.variables | dict.fromkeys(assigned_names(node.body), MISSING)
        with self.catching() as errors:
            exits = self._fork(frame, (True, lambda: self.run(node.body, frame)))
        frame.variables = before
        caught: dict[ast.ExceptHandler, list[Case]] = {}
        for error in exclusive(errors):
            handler = self.under(error.when, self._handler_for, error.exception, node, frame)
            if handler is None:
                self.errors.append(error)
            elif handler is not STOPPED:
                caught.setdefault(handler, []).append((error.when, error.exception))

        result = []
        for each in _narrowed(no(any_of(error.when for error in errors)), exits):
            frame.variables = each.variables
            if each.kind == "next":
                result += self._fork(frame, (each.when, lambda: self.run(node.orelse, frame)))
            else:
                result.append(each)
        for handler, cases in caught.items():
            names = [handler.name] if handler.name else []
            frame.variables = before | dict.fromkeys(names, merge(cases))
            when = any_of(when for when, _ in cases)
            for each in self._fork(frame, (when, lambda body=handler.body: self.run(body, frame))):  # type: ignore[misc]
                result.append(
                    each._replace(variables=each.variables | dict.fromkeys(names, MISSING))
                )
        return result

    def _handler_for(self, error: Value, node: ast.Try, frame: Frame) -> ast.ExceptHandler | None:
        for handler in () if isinstance(error, Unfollowed) else node.handlers:
            classes = self.evaluate(handler.type, frame) if handler.type else Exception
            named = classes if type(classes) is tuple else (classes,)
            is_usual = all(type(each) is type and issubclass(each, BaseException) for each in named)
            self.give_up_if(not is_usual, "this form of `except`")
            if isinstance(error, classes):
                return handler
        return None
