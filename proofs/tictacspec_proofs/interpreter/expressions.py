"""Evaluating expressions."""

import ast
import sys
from collections.abc import Iterator, Mapping, Sequence
from types import FunctionType
from typing import Any, cast

from tictacspec_proofs.interpreter import library
from tictacspec_proofs.interpreter.objects import MISSING, Stream, kind_of, python_method
from tictacspec_proofs.interpreter.operators import Operators
from tictacspec_proofs.interpreter.paths import STOPPED, UNKNOWN_TEXT, Stopped, is_plain
from tictacspec_proofs.interpreter.source import Definition, definition
from tictacspec_proofs.symbolic.terms import NUMERIC, Symbolic, Value, all_of, bits_of, both, no
from tictacspec_proofs.symbolic.values import (
    Case,
    Choice,
    Collection,
    alternatives,
    either,
    items_of,
    merge,
    type_of,
)

Variables = dict[str, Value]

_LIBRARIES = sys.stdlib_module_names | {"attr", "attrs"}
_MOST_BITS_IN_TEXT = 2000  # Python can be set to refuse a number of more than 640 digits

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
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


class Unmerged:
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
        self, function: FunctionType, parent: "Frame | None", variables: Variables
    ) -> None:
        self.function = function  # the real function that this is, or that this is written in
        self.parent = parent
        self.variables = variables
        self.is_comprehension = False
        self.has_moved_on = False  # for a comprehension: it has gone on to a later item
        self.depth = 0  # how many conditions the path had when the current statement began
        self.yielded: list[Case] = []
        # An error in a library is placed at the line that called it, where it can be mended.
        module = str(function.__module__)
        self.is_library = module == library.__name__ or module.partition(".")[0] in _LIBRARIES


class Closure(Symbolic):
    """A closure is a function that was defined by the code being followed."""

    def __init__(self, definition: Definition, frame: Frame, defaults: Variables) -> None:
        self.definition, self.frame, self.defaults = definition, frame, defaults


def defaults_by_name(
    definition: Definition, positional: Sequence[Value], by_keyword: Mapping[str, Value]
) -> Variables:
    parameters = definition.signature.parameters.values()
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return {**dict(zip(names[::-1], positional[::-1], strict=False)), **by_keyword}


class Expressions(Operators):
    """This layer has a method `_Node` for each kind of expression that can be followed."""

    def evaluate(self, node: ast.expr, frame: Frame) -> Value:
        self.note_line(node, frame)
        method = getattr(self, f"_{type(node).__name__}", None)
        if method is None:
            self.give_up(f"`{ast.unparse(node)}`")
        return method(node, frame)

    def note_line(self, node: ast.expr | ast.stmt, frame: Frame) -> None:
        if not frame.is_library:
            self.line = frame.function.__code__.co_filename, node.lineno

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
        return self.truth(self.evaluate(node, frame))

    # Names

    def _Constant(self, node: ast.Constant, frame: Frame) -> Value:
        return node.value

    def _Name(self, node: ast.Name, frame: Frame) -> Value:
        name = node.id
        scope: Frame | None = frame
        while scope is not None:
            if name in scope.variables:
                self.give_up_if(scope.has_moved_on, f"`{name}`, after its comprehension moved on")
                value = read(scope.variables[name])
                if value is MISSING or type(value) is Choice:
                    return self.present(value, f"`{name}`, which may have no value")
                return value
            scope = scope.parent
        function = frame.function
        if name in function.__code__.co_freevars and function.__closure__:
            cell = function.__closure__[function.__code__.co_freevars.index(name)]
            try:
                return cell.cell_contents
            except ValueError:
                self.give_up(f"`{name}`, which has no value")
        for names in (function.__globals__, cast(Any, function).__builtins__):
            self.give_up_if(type(names) is not dict, "globals that aren't a plain dict")
            if name in names:
                return names[name]
        return self.fail(NameError(f"name {name!r} is not defined"))

    def _NamedExpr(self, node: ast.NamedExpr, frame: Frame) -> Value:
        self.give_up_if(frame.is_comprehension, "`:=` in a comprehension")
        value, name = self.evaluate(node.value, frame), node.target.id
        when = all_of(self.path[frame.depth :])
        frame.variables[name] = either(when, value, read(frame.variables[name]))
        return value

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
        return self.binary(OPERATORS[type(node.op)], left, right)

    def _BoolOp(self, node: ast.BoolOp, frame: Frame, start: int = 0) -> Value:
        value = self.evaluate(node.values[start], frame)
        if start == len(node.values) - 1:
            return value
        goes_on = self.truth(value) if isinstance(node.op, ast.And) else no(self.truth(value))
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
                yield from self.pull(self.iterate(self.evaluate(node.value, frame)))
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
        self.give_up_if(kind_of(mapping) is not dict, "`**` on something other than a dict")
        return items_of(mapping)

    def _GeneratorExp(self, node: ast.GeneratorExp, frame: Frame) -> Value:
        return Stream(self._comprehension(node.elt, node.generators, frame))

    def _ListComp(self, node: ast.ListComp, frame: Frame) -> Value:
        return self.collection(list, list(self._comprehension(node.elt, node.generators, frame)))

    def _SetComp(self, node: ast.SetComp, frame: Frame) -> Value:
        iterable = self.evaluate(node.generators[0].iter, frame)
        if kind_of(iterable) not in (set, frozenset):
            elements = self._comprehension(node.elt, node.generators, frame, iterable)
            return self.collection(set, elements)
        # From a set to a set, the order can't matter if nothing is changed or raised on the way.
        with self.without_effects("a comprehension over a set"):
            listed = Collection(tuple, items_of(iterable))
            items = list(self._comprehension(node.elt, node.generators, frame, listed))
        self.require_one_kind_of_number(Collection(tuple, items))
        return self.collection(set, items)

    def _DictComp(self, node: ast.DictComp, frame: Frame) -> Value:
        pair = ast.copy_location(ast.Tuple([node.key, node.value], ast.Load()), node)
        return self.collection(dict, self._comprehension(pair, node.generators, frame))

    def _comprehension(
        self,
        element: ast.expr,
        clauses: list[ast.comprehension],
        frame: Frame,
        iterable: Value = MISSING,
    ) -> Iterator[Case]:
        """Evaluate the first iterable now, and the rest as items are asked for, as Python does."""
        source = self.iterate(
            self.evaluate(clauses[0].iter, frame) if iterable is MISSING else iterable
        )
        targets = [node for clause in clauses for node in ast.walk(clause.target)]
        self.give_up_if(any(clause.is_async for clause in clauses), "`async`")
        names = [node.id for node in targets if isinstance(node, ast.Name)]
        outer = Frame(frame.function, frame, dict.fromkeys(names, MISSING))
        # Python has one scope for all the clauses, so a name bound twice would need more care.
        nodes = [node for part in (element, *clauses) for node in ast.walk(part)]
        used = {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Load)}
        repeated = {name for name in names if names.count(name) > 1} & used
        self.give_up_if(bool(repeated), "a comprehension that binds a name twice")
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
            frame = Frame(outer.function, outer, {})
            frame.is_comprehension = True
            if self.under(when, self.assign, clause.target, item, frame) is STOPPED:
                continue
            for test in clause.ifs:
                passes = self.under(when, self.condition, test, frame)
                when = both(when, passes is not STOPPED and passes)
            if later:
                iterable = self.under(when, self.evaluate, later[0].iter, frame)
                inner = self.under(both(when, iterable is not STOPPED), self.iterate, iterable)
                yield from self._items(element, later, inner, frame, when)
            elif (value := self.under(when, self.evaluate, element, frame)) is not STOPPED:
                yield when, value
            frame.has_moved_on = True

    # Text

    def _JoinedStr(self, node: ast.JoinedStr, frame: Frame) -> Value:
        return self.joined([(True, self.evaluate(part, frame)) for part in node.values])

    def _FormattedValue(self, node: ast.FormattedValue, frame: Frame) -> Value:
        value = self.evaluate(node.value, frame)
        if node.conversion != -1:
            value = self.text_of(value, {"s": str, "r": repr, "a": ascii}[chr(node.conversion)])
        if node.format_spec:
            return self.natively("`format`", format, value, self.evaluate(node.format_spec, frame))
        for _, case in alternatives(value):
            self.give_up_if(bool(python_method(case, "__format__")), "a class with `__format__`")
        return self.text_of(value, format)

    def text_of(self, value: Value, function: Any) -> Value:
        """Apply `str`, `repr`, `ascii` or `format`. The text of a large number isn't followed."""
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self.text_of(case, function))
        if self.is_text(value) and function in (str, format):
            return value
        if value is UNKNOWN_TEXT or (type(value) in NUMERIC and not self.expanded(value, 256)):
            is_huge = value is not UNKNOWN_TEXT and len(bits_of(value)) > _MOST_BITS_IN_TEXT
            self.give_up_if(is_huge, "the text of a huge number")
            return UNKNOWN_TEXT
        method = python_method(value, "__str__" if function in (str, format) else "__repr__")
        if method and function is not ascii and not isinstance(value, int | str | float):
            text = self.call(method, [value], {})
            self.give_up_if(not self.is_text(text), "a `__str__` that returns no text")
            return text
        self.give_up_if(
            not isinstance(value, Symbolic | tuple) and not is_plain(value), "formatting"
        )
        return self.natively("formatting", function, value)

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
                self.give_up_if(type(name) is not str or name in keywords, "an odd keyword")
                keywords[str(name)] = each
        return args, keywords

    def _super(self, frame: Frame) -> Value:
        code = frame.function.__code__
        self.give_up_if(
            frame.parent is not None or not code.co_argcount, "`super` outside a method"
        )
        cls = self._Name(ast.Name("__class__"), frame)
        instance = read(frame.variables[code.co_varnames[0]])
        self.give_up_if(cls not in type(instance).__mro__, "this use of `super`")
        return super(cls, instance)
