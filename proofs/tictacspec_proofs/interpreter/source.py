"""Finding the syntax tree of a function, and checking that it is the code that would run."""

import __future__

import ast
import linecache
from collections.abc import Iterator, Sequence
from functools import cache
from inspect import Parameter, Signature
from types import CodeType

FunctionNode = ast.FunctionDef | ast.Lambda


class NoSource(Exception):
    """The function can't be followed at all. The message says why."""


class Definition:
    """This is what the interpreter needs to know about a function before it calls it."""

    def __init__(self, node: FunctionNode) -> None:
        is_lambda = isinstance(node, ast.Lambda)
        body = [ast.copy_location(ast.Return(node.body), node)] if is_lambda else node.body  # type: ignore[arg-type]
        self.body: list[ast.stmt] = body  # type: ignore[assignment]
        self.signature = _signature(node.args)
        self.names = assigned_names(self.body) | set(self.signature.parameters)
        own = list(_own_nodes(self.body))
        self.is_generator = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in own)
        # These change what a name means throughout the function, even if they are never reached.
        self.shares_names = any(isinstance(each, ast.Global | ast.Nonlocal) for each in own)


@cache
def definition(node: FunctionNode) -> Definition:
    return Definition(node)


@cache
def node_of(code: CodeType) -> FunctionNode:
    """Return the syntax tree that compiles to exactly this code."""
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename))
    if not text:
        raise NoSource("its source isn't in a file")
    tree, codes = _compiled(text, code.co_flags & __future__.annotations.compiler_flag)
    if code not in codes:
        raise NoSource("its source isn't what was loaded, as when pytest rewrites an `assert`")
    found = [node for node in ast.walk(tree) if _could_be(node, code)]
    if len(found) != 1 or not isinstance(found[0], FunctionNode):
        raise NoSource("it is asynchronous, or shares its line with a lambda round it")
    names = [getattr(each, "id", getattr(each, "attr", "")) for each in ast.walk(found[0])]
    if any(name.startswith("__") and not name.endswith("__") for name in names):
        raise NoSource("it has a name that starts with two underscores")
    return found[0]


def assigned_names(body: list[ast.stmt]) -> set[str]:
    """Return the names that these statements bind in their own function."""
    names = set()
    for node in _own_nodes(body):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif name := getattr(node, "name", None) or getattr(node, "rest", None):
            names.add(name)  # a function, a class, an exception or a part of a pattern
    return names


def _own_nodes(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """Walk the tree, but not into inner functions or the targets of comprehensions."""
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):
            yield from _own_nodes([node.iter, *node.ifs])
        elif isinstance(node, FunctionNode):  # its defaults are worked out where it is defined
            yield from _own_nodes([node.args])
        elif not isinstance(node, ast.AsyncFunctionDef | ast.ClassDef):
            yield from _own_nodes(list(ast.iter_child_nodes(node)))


@cache
def _compiled(text: str, flags: int) -> tuple[ast.Module, set[CodeType]]:
    """Compile a file whole, as an import does, and statement by statement, as a notebook does."""
    try:
        tree = ast.parse(text)
        modules = [tree, *(ast.Module([statement], []) for statement in tree.body)]
        codes = [compile(each, "", "exec", flags, dont_inherit=True) for each in modules]
    except (SyntaxError, ValueError):
        raise NoSource("its source doesn't compile") from None
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    return tree, set(codes)


def _could_be(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first_line = min(each.lineno for each in [node, *node.decorator_list])  # type: ignore[attr-defined]
        return (node.name, first_line) == (code.co_name, code.co_firstlineno)
    if not isinstance(node, ast.Lambda) or code.co_name != "<lambda>":
        return False
    start, end = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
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
