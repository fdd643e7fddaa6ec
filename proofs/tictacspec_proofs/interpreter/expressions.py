"""Evaluating expressions."""

import ast
import builtins
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import FunctionType
from typing import Any

from tictacspec_proofs.interpreter import advice, allowed, library
from tictacspec_proofs.interpreter.containers import ANY_ORDER
from tictacspec_proofs.interpreter.generated import module_of
from tictacspec_proofs.interpreter.objects import MISSING, Stream, kind_of
from tictacspec_proofs.interpreter.paths import STOPPED, Stopped
from tictacspec_proofs.interpreter.source import Definition, Unlisted, definition
from tictacspec_proofs.interpreter.text import Text
from tictacspec_proofs.symbolic.terms import (
    Numeric,
    Symbolic,
    Truth,
    Value,
    all_of,
    bits_of,
    both,
    no,
    truth,
)
from tictacspec_proofs.symbolic.values import Case, Choice, either, items_of, merge, type_of

Variables = dict[str, Value]

_METHODS = {node: f"_{node.__name__}" for node in allowed.NODES}

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Pow: "pow",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Invert: "invert",
}


class Unmerged(Symbolic):
    """These are a variable's values after several branches. Most are never read, so they wait."""

    def __init__(self, cases: list[Case]) -> None:
        self._cases, self._value = cases, MISSING

    def value(self) -> Value:
        if self._cases:
            self._value = merge((when, read(value)) for when, value in self._cases)
            self._cases = []
        return self._value


def read(variable: Value) -> Value:
    return variable.value() if type(variable) is Unmerged else variable


class Frame:
    """A frame holds the variables of one call, or of one comprehension."""

    def __init__(
        self, function: FunctionType, file: str, parent: "Frame | None", variables: Variables
    ) -> None:
        self.file = file  # for messages
        self.function = function  # the real function that this is, or that this is written in
        self.parent = parent
        self.variables = variables
        self.is_comprehension = self.is_last_clause = False
        self.borrowers: dict[str, Frame] = {}  # by name, the item of a comprehension that set it
        self.borrowed: list[str] = []
        self.has_moved_on = False  # for a comprehension: it has gone on to a later item
        self.depth = 0  # how many of the path's conditions hold wherever `variables` is used
        self.added: dict[
            str, tuple[int, list[Case]]
        ] = {}  # in a loop over a set, by the set's name
        self.start = 0  # for a generator: how many conditions the path had when it was called
        self.yielded: list[Case] = []
        self.checks: dict[object, Callable[[], bool]] = {}  # for a generator: see `watch`

    def scope_of(self, name: str) -> "Frame | None":
        """Return the nearest frame that has a variable, which may be this one."""
        scope: Frame | None = self
        while scope is not None and name not in scope.variables:
            scope = scope.parent
        return scope


class Closure(Symbolic):
    """A closure is a function that was defined by the code being followed."""

    def __init__(self, definition: Definition, frame: Frame, defaults: Variables) -> None:
        self.definition, self.frame, self.defaults = definition, frame, defaults


def defaults_by_name(
    definition: Definition, positional: Sequence[Value], by_keyword: Mapping[str, Value]
) -> Variables:
    parameters = definition.signature.parameters.values()
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    keyword_only = {name: value for name, value in by_keyword.items() if name not in names}
    return dict(zip(names[::-1], positional[::-1], strict=False)) | keyword_only


@lru_cache(maxsize=4096)
def _names_in(element: ast.expr | None, *clauses: ast.comprehension) -> tuple[list[str], bool]:
    """Return the names that a comprehension binds, and whether it reads one that is bound twice.

    Python has one scope for all the clauses, so such a name would need more care.
    """
    targets = [node for clause in clauses for node in ast.walk(clause.target)]
    names = [x.id for x in targets if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)]
    nodes = [node for part in (element, *clauses) if part for node in ast.walk(part)]
    used = {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Load)}
    return names, len(clauses) > 1 and any(names.count(name) > 1 for name in used)


class Expressions(Text):
    """This layer has a method `_Node` for each kind of expression that can be followed."""

    libraries: frozenset[str] = frozenset()

    def evaluate(self, node: ast.expr, frame: Frame) -> Value:
        self.note_line(node, frame)
        method = getattr(self, _METHODS[type(node)], None)
        if method is None:  # such as a `yield` that isn't a statement of its own
            self.give_up(f"`{ast.unparse(node)}` in this place", advice.LISTED)
        return method(node, frame)

    def note_line(self, node: ast.expr | ast.stmt | Unlisted, frame: Frame) -> None:
        if frame.file:
            self.line = frame.file, node.lineno

    def file_of(self, function: FunctionType) -> str:
        """Return a function's file, or nothing for a library: its caller's line can be mended."""
        module = module_of(function)
        is_library = module == library.__name__ or module.partition(".")[0] in self.libraries
        return "" if is_library else function.__code__.co_filename

    def condition(self, node: ast.expr, frame: Frame) -> Value:
        """Evaluate an expression whose truth is all that matters."""
        if isinstance(node, ast.BoolOp):
            is_and, goes_on = isinstance(node.op, ast.And), True
            for operand in node.values:
                result = self.under(goes_on, self.condition, operand, frame)
                if result is STOPPED and goes_on is True:
                    raise Stopped
                goes_on = both(
                    goes_on, result is not STOPPED and (result if is_and else no(result))
                )
            return goes_on if is_and else no(goes_on)
        if isinstance(node, ast.Compare):  # it notes its own branch
            return self.truth(self.evaluate(node, frame))
        return self.note_branch(node, self.truth(self.evaluate(node, frame)))

    # Names

    def _Constant(self, node: ast.Constant, frame: Frame) -> Value:
        return node.value if type(node.value) in (int, str) else self.admit(node.value)

    def _Name(self, node: ast.Name, frame: Frame) -> Value:
        name = node.id
        if scope := frame if name in frame.variables else frame.scope_of(name):
            if scope.has_moved_on:
                what = f"`{name}`, after its comprehension moved on"
                self.give_up(what, "Pass it as an argument or a default, or make a list")
            value = read(scope.variables[name])
            if value is MISSING or type(value) is Choice:
                return self.present(value, f"`{name}`")
            return value
        function = frame.function
        if name in function.__code__.co_freevars and function.__closure__:
            cell = function.__closure__[function.__code__.co_freevars.index(name)]
            try:
                return self.admit(cell.cell_contents)
            except ValueError:
                self.give_up(f"`{name}`, which has no value", advice.MEND)
        if not _has_usual_globals(function):
            self.give_up("unusual globals or `__builtins__`", "Define the function in a module")
        for names in (function.__globals__, vars(builtins)):
            if name in names:
                return self.admit(names[name])
        return self.fail(NameError(f"name {name!r} is not defined"))

    def _NamedExpr(self, node: ast.NamedExpr, frame: Frame) -> Value:
        value, name = self.evaluate(node.value, frame), node.target.id
        if frame.is_comprehension and name not in frame.variables:
            self._lend(name, frame)
        when = all_of(self.path[frame.depth :])
        frame.variables[name] = either(when, value, read(frame.variables[name]))
        return value

    def _lend(self, name: str, frame: Frame) -> None:
        """Let one item of a comprehension have a variable of its function, for `:=`.

        The function's own stays without a value, so any use outside that item gives up.
        """
        owner = frame.scope_of(name)
        if not frame.is_last_clause or owner is None or owner.is_comprehension:
            self.give_up("this `:=` in a comprehension", "Use a `for` loop")
        is_shared = read(owner.variables[name]) is not MISSING
        self.give_up_if(is_shared, f"`{name} :=` in a comprehension", "Give it a name of its own")
        owner.borrowers.get(name, frame).variables.pop(name, None)
        owner.borrowers[name], frame.variables[name] = frame, MISSING
        frame.borrowed.append(name)

    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        match target:
            case ast.Name(name):
                frame.variables[name] = value
            case ast.Attribute(owner, name):
                self.set_attribute(self.evaluate(owner, frame), name, value)
            case ast.Subscript(owner, key):
                self.set_item(self.evaluate(owner, frame), self.evaluate(key, frame), value)
            case ast.Tuple(targets) | ast.List(targets):
                for each, part in zip(targets, self._unpacked(targets, value), strict=True):
                    self.assign(each.value if isinstance(each, ast.Starred) else each, part, frame)
            case _:
                self.give_up(f"setting `{ast.unparse(target)}`", advice.LISTED)

    def _unpacked(self, targets: list[ast.expr], value: Value) -> Sequence[Value]:
        stars = [at for at, each in enumerate(targets) if isinstance(each, ast.Starred)]
        if not stars:
            return self.unpack(value, len(targets))
        items = self.certain(self.all_items(value), "unpacking with `*`")
        start, end = stars[0], len(items) - (len(targets) - stars[0] - 1)
        self.raise_if(end < start, ValueError("not enough values to unpack"))
        middle = self.collection(list, [(True, item) for item in items[start:end]])
        return [*items[:start], middle, *items[end:]]

    # Operators

    def _Attribute(self, node: ast.Attribute, frame: Frame) -> Value:
        return self.attribute(self.evaluate(node.value, frame), node.attr)

    def _Subscript(self, node: ast.Subscript, frame: Frame) -> Value:
        return self.item(self.evaluate(node.value, frame), self.evaluate(node.slice, frame))

    def _Slice(self, node: ast.Slice, frame: Frame) -> Value:
        ends = [each and self.evaluate(each, frame) for each in (node.lower, node.upper, node.step)]
        return self.natively("a slice", slice, *ends)

    def _UnaryOp(self, node: ast.UnaryOp, frame: Frame) -> Value:
        if isinstance(node.op, ast.Not):
            return no(self.condition(node.operand, frame))
        return self.unary(OPERATORS[type(node.op)], self.evaluate(node.operand, frame))

    def _BinOp(self, node: ast.BinOp, frame: Frame) -> Value:
        left, right = self.evaluate(node.left, frame), self.evaluate(node.right, frame)
        result = self.binary(OPERATORS[type(node.op)], left, right)
        if isinstance(result, Numeric) and len(bits_of(result)) <= 2:
            self.note_branch((node, "bit"), truth(result))  # code without `if` tests with a bit
        return result

    def _BoolOp(self, node: ast.BoolOp, frame: Frame, start: int = 0) -> Value:
        value = self.evaluate(node.values[start], frame)
        if start == len(node.values) - 1:
            return value
        is_true = self.note_branch(node.values[start], self.truth(value))
        goes_on = is_true if isinstance(node.op, ast.And) else no(is_true)
        if type_of(value) is bool:  # where it decides the result, its value is known
            value = isinstance(node.op, ast.Or)
        return self.branch(goes_on, lambda: self._BoolOp(node, frame, start + 1), lambda: value)

    def _IfExp(self, node: ast.IfExp, frame: Frame) -> Value:
        return self.branch(
            self.condition(node.test, frame),
            lambda: self.evaluate(node.body, frame),
            lambda: self.evaluate(node.orelse, frame),
        )

    def branch(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.each([(condition, if_true), (no(condition), if_false)], lambda work: work())

    def _Compare(self, node: ast.Compare, frame: Frame) -> Value:
        def from_here(left: Value, at: int) -> Value:
            right = self.evaluate(node.comparators[at], frame)
            result = self._compared(node.ops[at], left, right)
            if type(result) in (Truth, bool):
                self.note_branch(node.comparators[at] if at else node, result)
            if at == len(node.ops) - 1:
                return result
            return self.branch(self.truth(result), lambda: from_here(right, at + 1), lambda: result)

        return from_here(self.evaluate(node.left, frame), 0)

    def _compared(self, operator: ast.cmpop, left: Value, right: Value) -> Value:
        match operator:
            case ast.Eq():
                return self.equal(left, right)
            case ast.NotEq():
                return self.not_equal(left, right)
            case ast.Is():
                return self.identical(left, right)
            case ast.IsNot():
                return no(self.identical(left, right))
            case ast.In():
                return self.contains(right, left)
            case ast.NotIn():
                return no(self.contains(right, left))
        return self.binary(OPERATORS[type(operator)], left, right)

    # Collections

    def _elements(self, nodes: list[ast.expr], frame: Frame) -> Iterator[Case]:
        for node in nodes:
            if isinstance(node, ast.Starred):
                items = self.evaluate(node.value, frame)
                self.ask_for_length(items)
                yield from self.pull(self.iterate(items))
            else:
                yield True, self.evaluate(node, frame)

    def _Tuple(self, node: ast.Tuple, frame: Frame) -> Value:
        return self.collection(tuple, self._elements(node.elts, frame))

    def _List(self, node: ast.List, frame: Frame) -> Value:
        return self.collection(list, self._elements(node.elts, frame))

    def _Set(self, node: ast.Set, frame: Frame) -> Value:
        return self.collection(set, self._elements(node.elts, frame))

    def _Dict(self, node: ast.Dict, frame: Frame) -> Value:
        def pairs() -> Iterator[Case]:
            for key, value in zip(node.keys, node.values, strict=True):
                if key is None:
                    yield from self.pairs_of(self.evaluate(value, frame))
                else:
                    yield True, (self.evaluate(key, frame), self.evaluate(value, frame))

        return self.collection(dict, pairs())

    def pairs_of(self, mapping: Value) -> list[Case]:
        if kind_of(mapping) is not dict:
            self.give_up("`**` on something other than a dict", "Use a dict")
        return items_of(mapping)

    def _GeneratorExp(self, node: ast.GeneratorExp, frame: Frame) -> Value:
        return Stream(self._comprehension(node.elt, node.generators, frame))

    def _ListComp(self, node: ast.ListComp, frame: Frame) -> Value:
        items = Stream(self._comprehension(node.elt, node.generators, frame))
        return self.collection(list, self.iterate(items))

    def _SetComp(self, node: ast.SetComp, frame: Frame) -> Value:
        return self.set_of(set, Stream(self._comprehension(node.elt, node.generators, frame)))

    def _DictComp(self, node: ast.DictComp, frame: Frame) -> Value:
        self.give_up_if(node.value is None, "`**` in a comprehension", "Use a `for` loop")
        pair = ast.copy_location(ast.Tuple([node.key, node.value], ast.Load()), node)
        pairs = Stream(self._comprehension(pair, node.generators, frame))
        return self.collection(dict, self.iterate(pairs))

    def _comprehension(
        self, element: ast.expr, clauses: list[ast.comprehension], frame: Frame
    ) -> Iterator[Case]:
        """Evaluate the first iterable now, and the rest as items are asked for, as Python does."""
        iterable = self.evaluate(clauses[0].iter, frame)
        # Some versions of Python ask for a generator's iterator at once, and others only later.
        if kind_of(iterable) is None and type(iterable) is not Stream:
            with self.without_effects("the start of a comprehension"):
                source = self.iterate_loosely(iterable)
        else:
            source = self.iterate_loosely(iterable)
        names, repeats_one = _names_in(element if len(clauses) > 1 else None, *clauses)
        self.give_up_if(repeats_one, "a comprehension that binds a name twice", "Rename one")
        outer = Frame(frame.function, frame.file, frame, dict.fromkeys(names, MISSING))
        return self._items(element, clauses, source, outer, True)

    def _items(
        self,
        element: ast.expr,
        clauses: list[ast.comprehension],
        source: Iterator[Case],
        outer: Frame,
        reached: Value,
    ) -> Iterator[Case]:
        clause, *later = clauses
        for when, item in self.pull(source, reached):
            if item is ANY_ORDER:
                yield when, item
                continue
            frame = Frame(outer.function, outer.file, outer, {})
            frame.is_comprehension, frame.is_last_clause = True, not later
            frame.depth = len(self.path) + 1
            if self.under(when, self.assign, clause.target, item, frame) is STOPPED:
                continue
            for test in clause.ifs:
                passes = self.under(when, self.condition, test, frame)
                when = both(when, passes is not STOPPED and passes)
            if later:
                iterable = self.under(when, self.evaluate, later[0].iter, frame)
                is_found = both(when, iterable is not STOPPED)
                inner = self.under(is_found, self.iterate_loosely, iterable)
                yield from self._items(element, later, inner, frame, when)
            elif (value := self.under(when, self.evaluate, element, frame)) is not STOPPED:
                for name in frame.borrowed:  # other code may set it before the next item
                    frame.variables.pop(name, None)
                yield when, value
            frame.has_moved_on = True

    # Text

    def _JoinedStr(self, node: ast.JoinedStr, frame: Frame) -> Value:
        return self.joined([(True, self.evaluate(part, frame)) for part in node.values])

    def _FormattedValue(self, node: ast.FormattedValue, frame: Frame) -> Value:
        value = self.evaluate(node.value, frame)
        if node.conversion != -1:
            is_odd = node.format_spec is not None  # Python works that out first
            self.give_up_if(is_odd, "a conversion together with a format", "Use `format`")
            value = self.text_of(value, {"s": str, "r": repr, "a": ascii}[chr(node.conversion)])
        form = self.evaluate(node.format_spec, frame) if node.format_spec else ""
        return self.formatted(value, form)

    # Functions

    def _Lambda(self, node: ast.Lambda | ast.FunctionDef, frame: Frame) -> Value:
        args = node.args
        positional = [self.evaluate(each, frame) for each in args.defaults]
        pairs = zip(args.kwonlyargs, args.kw_defaults, strict=True)
        by_keyword = {arg.arg: self.evaluate(value, frame) for arg, value in pairs if value}
        defaults = defaults_by_name(definition(node), positional, by_keyword)
        return Closure(definition(node), frame, defaults)

    def _Call(self, node: ast.Call, frame: Frame) -> Value:
        function = self.evaluate(node.func, frame)
        has_only_a_star = len(node.args) == 1 and isinstance(node.args[0], ast.Starred)
        if has_only_a_star and node.keywords:  # Python unpacks it only after the keywords
            has_a_walrus = any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))
            self.give_up_if(has_a_walrus, "`:=` in a call with `*`", "Use `=` before the call")
            with self.without_effects("`*` before a keyword"):
                args, keywords = self._arguments(node, frame)
        else:
            args, keywords = self._arguments(node, frame)
        self.note_line(node, frame)
        if function is super and not args and not keywords:
            return self._super(frame)
        return self.call(function, args, keywords)

    def _arguments(self, node: ast.Call, frame: Frame) -> tuple[list[Value], Variables]:
        args = self.certain(self._elements(node.args, frame), "`*` in a call")
        keywords: Variables = {}
        for keyword in node.keywords:
            value = self.evaluate(keyword.value, frame)
            pairs = [(keyword.arg, value)]
            if keyword.arg is None:
                pairs = self.certain(self.pairs_of(value), "`**` in a call")
            for name, each in pairs:
                is_odd = type(name) is not str or name in keywords
                self.give_up_if(is_odd, "a keyword that is repeated or isn't known", advice.MEND)
                keywords[str(name)] = each
        return args, keywords

    def _super(self, frame: Frame) -> Value:
        code = frame.function.__code__
        way_round = "Name the base class"
        is_outside = frame.parent is not None or "__class__" not in code.co_freevars
        self.give_up_if(is_outside or not code.co_argcount, "`super` outside a method", way_round)
        cls = self._Name(ast.Name("__class__"), frame)
        instance = read(frame.variables[code.co_varnames[0]])
        self.give_up_if(cls not in type(instance).__mro__, "this use of `super`", way_round)
        return super(cls, instance)


def _has_usual_globals(function: Any) -> bool:
    """Return whether a function, and any that it defines, finds names in the usual way."""
    if type(function.__globals__) is not dict or function.__builtins__ is not vars(builtins):
        return False
    inherited = function.__globals__.get("__builtins__")
    return inherited is builtins or inherited is vars(builtins)
