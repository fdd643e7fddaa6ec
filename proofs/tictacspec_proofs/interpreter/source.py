"""Finding the syntax tree of a function, and checking that it is the code that would run."""

import __future__

import ast
import dis
import linecache
import warnings
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, partial
from inspect import Parameter, Signature
from types import CodeType

from tictacspec_proofs.interpreter import advice, allowed

FunctionNode = ast.FunctionDef | ast.Lambda

_WAYS_ROUND: dict[type | str, str] = {
    ast.Global: "Leave that out, and build any table with a `functools.cache` function",
    ast.Nonlocal: "Pass the value in, and return the new one",
    ast.Import: "Import it at the top of the file",
    ast.ImportFrom: "Import it at the top of the file",
    ast.ClassDef: "Define the class at the top of the file",
    ast.Try: "Test with `if` first. To see whether a move is legal, use `explain`",
    ast.MatchClass: "Use `isinstance`",
    "decorator_list": "Define the function at the top of the file",
}


class NoSource(Exception):
    """The function can't be followed at all."""

    def __init__(self, reason: str, advice: str) -> None:
        self.reason, self.advice = reason, advice


class Unlisted:
    """This is a piece of syntax that isn't on the list."""

    def __init__(self, node: ast.AST, line: int, field: str = "") -> None:
        self.what = f"`{ast.unparse(node).strip().splitlines()[0]}`"
        self.advice = _WAYS_ROUND.get(field or type(node), advice.LISTED)
        self.lineno = line


class Definition:
    """This is what the interpreter needs to know about a function before it calls it."""

    def __init__(self, node: FunctionNode) -> None:
        is_lambda = isinstance(node, ast.Lambda)
        body = [ast.copy_location(ast.Return(node.body), node)] if is_lambda else node.body  # type: ignore[arg-type]
        self.body: list[ast.stmt] = body  # type: ignore[assignment]
        self.signature = _signature(node.args)
        parameters = self.signature.parameters.values()
        is_plain = all(each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters)
        self.plain_parameters = [each.name for each in parameters] if is_plain else []
        self.names = assigned_names(self.body) | set(self.signature.parameters)
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        self.outer_names = used - self.names
        self.is_generator = any(
            isinstance(each, ast.Yield | ast.YieldFrom) for each in own_nodes(self.body)
        )
        # Syntax that is never reached counts too, as it can change what a name means.
        self.unlisted = next((x for statement in self.body for x in _unlisted(statement)), None)


@cache
def definition(node: FunctionNode) -> Definition:
    return Definition(node)


def _unlisted(node: ast.AST, line: int = 0) -> Iterator[Unlisted]:
    line = getattr(node, "lineno", line)
    children = list(ast.iter_child_nodes(node))
    operators = [each for each in children if isinstance(each, ast.operator)]
    if any(type(each) not in allowed.NODES for each in (node, *operators)):
        yield Unlisted(node, line)
    for field, value in ast.iter_fields(node):
        if value and field not in allowed.FIELDS:
            yield Unlisted(node, line, field)
        if value and field in ("annotation", "returns"):
            odd = (x for x in ast.walk(value) if not isinstance(x, allowed.IN_ANNOTATIONS))
            yield from (Unlisted(value, line) for _ in odd)
    for child in children:
        yield from _unlisted(child, line)


def node_of(code: CodeType) -> FunctionNode:
    """Return the syntax tree that compiles to exactly this code's instructions."""
    return _node_of(code, code.co_filename)


@cache
def _node_of(code: CodeType, file: str) -> FunctionNode:
    linecache.checkcache(file)
    text = "".join(linecache.getlines(file))
    if not text:
        raise NoSource("its source isn't in a file", "Define it in a file or a notebook")
    functions, codes = _compiled(text, code.co_flags & __future__.annotations.compiler_flag)
    twins = (each for each in codes if each.co_firstlineno == code.co_firstlineno)
    twin = next((each for each in twins if instructions(each) == instructions(code)), None)
    if twin is None and "@pytest_ar" in code.co_names:
        raise NoSource("pytest has rewritten its `assert`", "Use `if` and `raise`, or `return`")
    if twin is None:
        way_round = "Start Python again. If that fails, delete the `__pycache__` folders"
        raise NoSource("its source doesn't compile to the code that was loaded", way_round)
    found = [node for node in functions if _could_be(node, twin)]
    if len(found) != 1:
        reason = "it is asynchronous, or shares its line with a lambda round it"
        raise NoSource(reason, "Define it with a plain `def`")
    for node in ast.walk(found[0]):
        for name in (getattr(node, field, None) or "" for field in ("id", "attr", "arg", "name")):
            if name == "__debug__" or (name.startswith("__") and not name.endswith("__")):
                reason = f"Python may replace its `{name}` when it compiles it"
                raise NoSource(reason, "Use a name with no double underscore")
    return found[0]


def instructions(code: CodeType) -> object:
    """Return all that decides what code does.

    A patch release of Python loads what an earlier one has compiled, and may itself compile the
    same text a little differently. So this leaves out lines and columns, and the instructions that
    such releases have moved, which follow from the others.
    """
    listing = dis.Bytecode(code)
    kept = [each for each in listing if each.opname not in ("GET_ITER", "EXTENDED_ARG", "NOP")]
    index = partial(bisect_left, [each.offset for each in kept])
    return (
        [(x.opname, index(x.argval) if x.opcode in dis.hasjrel else x.arg) for x in kept],
        [(*map(index, entry[:3]), *entry[3:]) for entry in listing.exception_entries],  # type: ignore[attr-defined]
        (code.co_flags, _constant(code.co_consts)),
        (code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars),
        (code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount),
    )


def _constant(value: object) -> object:
    """Return a form of a constant in which `1`, `1.0` and `True` all differ."""
    if isinstance(value, CodeType):
        return instructions(value)
    if isinstance(value, tuple | frozenset):
        return type(value)(map(_constant, value))
    return type(value), value if isinstance(value, int) else repr(value)


def assigned_names(body: Sequence[ast.AST]) -> set[str]:
    """Return the names that these statements bind in their own function."""
    return {name for node in own_nodes(body) for name in names_bound_by(node)}


def names_bound_by(node: ast.AST) -> list[str]:
    """Return the name that this node itself binds, if any."""
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    name = getattr(node, "name", None)  # of a function, or of a part of a pattern
    return [name] if name else []


def own_nodes(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """Walk the tree, but not into inner functions or the targets of comprehensions."""
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):
            yield from own_nodes([node.iter, *node.ifs])
        elif isinstance(node, FunctionNode):  # its defaults are worked out where it is defined
            yield from own_nodes([node.args])
        else:
            yield from own_nodes(list(ast.iter_child_nodes(node)))


@cache
def _compiled(text: str, flags: int) -> tuple[list[FunctionNode], list[CodeType]]:
    """Return a file's functions, and all their code.

    It is compiled whole, as an import does it, and statement by statement, as a notebook does.
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # they were given when it was loaded
            tree = ast.parse(text)
            modules = [tree, *(ast.Module([statement], []) for statement in tree.body)]
            codes = [compile(each, "", "exec", flags, dont_inherit=True) for each in modules]
    except (SyntaxError, ValueError):
        raise NoSource("its source doesn't compile", "Mend the file, and load it again") from None
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    return [node for node in ast.walk(tree) if isinstance(node, FunctionNode)], codes


def _could_be(node: FunctionNode, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first_line = min(each.lineno for each in [node, *node.decorator_list])  # type: ignore[attr-defined]
        return (node.name, first_line) == (code.co_name, code.co_firstlineno)
    if code.co_name != "<lambda>":
        return False
    # Inside an f-string, Python 3.11 may give a lambda's parts columns that lie outside it.
    parts = [each for each in ast.walk(node) if isinstance(each, ast.expr)]
    start = min((each.lineno, each.col_offset) for each in parts)
    end = max((each.end_lineno or 0, each.end_col_offset or 0) for each in parts)
    return node.lineno == code.co_firstlineno and all(
        start <= (line or 0, column or 0) and (end_line or 0, end_column) <= end
        for line, end_line, column, end_column in code.co_positions()
        if end_column
    )


def _signature(args: ast.arguments) -> Signature:
    kinds = [
        (args.posonlyargs, Parameter.POSITIONAL_ONLY),
        (args.args, Parameter.POSITIONAL_OR_KEYWORD),
        ([args.vararg] if args.vararg else [], Parameter.VAR_POSITIONAL),
        (args.kwonlyargs, Parameter.KEYWORD_ONLY),
        ([args.kwarg] if args.kwarg else [], Parameter.VAR_KEYWORD),
    ]
    return Signature([Parameter(arg.arg, kind) for group, kind in kinds for arg in group])
