"""The rule code is searched for what symbolic values can't notice for themselves."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType

import tictacspec
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject

SUBJECT = Subject("source", "The rule code's source")

_GAMES = Path(tictacspec.__file__).parent / "games"
# Messages, reading text, setting up a position, and a constructor that only stores its arguments.
_NOT_RULE_CODE = ("errors.py", "notation.py", "starting.py", "frozen.py")

_IMPORTS = re.compile(
    r"(__future__|attrs|collections\.abc|functools\.partial|typing|tictacspec\.games)(\..*)?"
    r"|itertools\.(chain|combinations|pairwise|permutations|product)"
)
_DECORATORS = re.compile(r"(frozen|define)(\(.*\))?|property|classmethod|staticmethod")
_BUILT_INS = re.compile(
    "type|id|callable|(get|has|set|del)attr|vars|globals|locals|eval|exec|open|input|__import__"
)
# A symbolic value has every special method, so it would pass for `Sized` or `Iterable`.
_TESTED_CLASSES = ("bool", "int", "str", "Mapping", "Outcome", "Position", "Shot")
_CHANGING = re.compile(
    "add|append|clear|discard|extend|insert|pop|popitem|remove|reverse|setdefault|sort|update"
)


@SUBJECT.by("inspection")
def the_rule_code_can_be_followed(prover: Prover) -> None:
    """The rule code has none of the usual ways to treat plain values and symbolic ones differently,
    or a second call and the first: no `is` but with None, no `type` or `id`, no swallowed error, no
    cache, no assignment to an attribute or a global, and no import of a clock or of chance."""
    for path in sorted(_GAMES.rglob("*.py")):
        if path.name not in _NOT_RULE_CODE:
            name = path.relative_to(_GAMES.parent).as_posix()
            found = [f"{name}:{line}: {what}" for line, what in obstacles(path.read_text("utf-8"))]
            prover.require(not found, "\n".join(["The proofs can't follow this code:", *found]))


def has_form(function: object, pattern: str) -> bool:
    """Whether the body of a plain function, without its docstring, matches the pattern."""
    if type(function) is not FunctionType or hasattr(function, "__wrapped__"):
        return False
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    assert isinstance(definition, ast.FunctionDef)
    body = definition.body[bool(ast.get_docstring(definition)) :]
    return bool(re.fullmatch(pattern, "\n".join(map(ast.unparse, body))))


def obstacles(source: str) -> list[tuple[int, str]]:
    """Each with the number of its line."""
    tree = ast.parse(source)
    hints = (getattr(x, part, None) for x in ast.walk(tree) for part in ("annotation", "returns"))
    run = set(ast.walk(tree)) - {node for hint in hints if hint for node in ast.walk(hint)}
    found = {(node, what) for node in run for what in _in_node(node)}
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef | ast.Lambda):
            found |= {(node, "a change that outlasts the call") for node in _changes(function)}
    return sorted((getattr(node, "lineno", 0), what) for node, what in found)


def _in_node(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Compare(ops=operators, comparators=others):
            for operator, other in zip(operators, others, strict=True):
                if isinstance(operator, ast.Is | ast.IsNot) and ast.unparse(other) != "None":
                    yield "`is` with something other than None"
        case ast.Name(id=name) if _BUILT_INS.fullmatch(name):
            yield f"a use of {name}"
        case ast.Call(func=ast.Name(id="isinstance"), args=[_, kind]):
            if ast.unparse(kind) not in _TESTED_CLASSES:
                yield f"`isinstance` with {ast.unparse(kind)}"
        case ast.Attribute(attr=name) if name.startswith("__") and name != "__version__":
            yield f"the attribute {name}"
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            yield "a change to an object"
        case ast.Global() | ast.Nonlocal() | ast.Match() | ast.With():
            yield f"`{type(node).__name__.lower()}`"
        case ast.ExceptHandler(body=body) if not isinstance(body[0], ast.Raise):
            yield "an error that is swallowed"
        case ast.ExceptHandler(type=None | ast.Name(id="BaseException")):
            yield "a handler of every error"
        case ast.Try(finalbody=[_, *_]):
            yield "`finally`"
        case ast.Import(names=names):
            yield from (f"an import of {x.name}" for x in names if not _IMPORTS.fullmatch(x.name))
        case ast.ImportFrom(module=module, names=names):
            whole = (f"{module}.{each.name}" for each in names)
            yield from (f"an import of {x}" for x in whole if not _IMPORTS.fullmatch(x))
        case ast.FunctionDef(decorator_list=decorators) | ast.ClassDef(decorator_list=decorators):
            texts = map(ast.unparse, decorators)
            yield from (f"@{text}" for text in texts if not _DECORATORS.fullmatch(text))


def _changes(function: ast.FunctionDef | ast.Lambda) -> Iterator[ast.AST]:
    """Changes to anything but what the function itself has made."""
    nodes = list(ast.walk(function))
    made = {name for node in nodes for name in _given_new_values(node)}
    stored = {x for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    grown = {x.target for x in nodes if isinstance(x, ast.AugAssign)}
    borrowed = {x.id for x in stored - made - grown}
    borrowed |= {x.arg for x in nodes if isinstance(x, ast.arg)}
    own = {x.id for x in made} - borrowed
    for node in nodes:
        match node:
            case ast.Subscript(value=changed, ctx=ast.Store() | ast.Del()):
                pass
            case ast.AugAssign(target=ast.Name() as changed):
                pass
            case ast.Call(func=ast.Attribute(value=changed, attr=name)) if _CHANGING.fullmatch(
                name
            ):
                pass
            case ast.Call(func=ast.Name(id="next"), args=[ast.Name() as changed, *_]):
                pass
            case _:
                continue
        if ast.unparse(changed) not in own:
            yield node


def _given_new_values(node: ast.AST) -> Iterator[ast.Name]:
    """The names that an assignment sets, unless to something that already has a name."""
    match node:
        case ast.Assign(targets=targets, value=value):
            pairs = [(target, value) for target in targets]
        case ast.AnnAssign(value=ast.expr() as value):
            pairs = [(node.target, value)]
        case _:
            return
    for target, value in pairs:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs += zip(target.elts, value.elts, strict=False)
        elif isinstance(target, ast.Name) and _is_new(value):
            yield target


def _is_new(value: ast.expr) -> bool:
    match value:
        case ast.IfExp(body=first, orelse=second):
            return _is_new(first) and _is_new(second)
        case ast.BoolOp(values=values):
            return all(map(_is_new, values))
    return not isinstance(value, ast.Name | ast.Attribute | ast.Subscript | ast.NamedExpr)
