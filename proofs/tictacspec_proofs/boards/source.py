"""What symbolic values can't notice for themselves is ruled out by reading the rule code."""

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
_CHANGING = re.compile(
    "add|append|clear|discard|extend|insert|pop|popitem|remove|reverse|setdefault|sort|update"
)


@SUBJECT.by("inspection")
def the_rule_code_can_be_followed(prover: Prover) -> None:
    """The rule code has nothing that would act on plain values and not on symbolic ones, or on a
    second call and not on the first: no `is` but with None, no `type` or `id`, no swallowed error,
    no cache, no change to an object or a global, and no import of a clock or of chance."""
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
    found = {(node, what) for node in ast.walk(tree) for what in _in_node(node)}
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
        case ast.Call(func=ast.Name(id=name)) if _BUILT_INS.fullmatch(name):
            yield f"a call of {name}"
        case ast.Attribute(attr=name) if name.startswith("__") and name != "__version__":
            yield f"the attribute {name}"
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            yield "a change to an object"
        case ast.Global() | ast.Nonlocal() | ast.Match() | ast.With():
            yield f"`{type(node).__name__.lower()}`"
        case ast.ExceptHandler(body=body) if not isinstance(body[0], ast.Raise):
            yield "an error that is swallowed"
        case ast.Import(names=names):
            yield from (f"an import of {x.name}" for x in names if not _IMPORTS.fullmatch(x.name))
        case ast.ImportFrom(module=module, names=names):
            whole = (f"{module}.{each.name}" for each in names)
            yield from (f"an import of {x}" for x in whole if not _IMPORTS.fullmatch(x))
        case ast.FunctionDef(decorator_list=decorators) | ast.ClassDef(decorator_list=decorators):
            texts = map(ast.unparse, decorators)
            yield from (f"@{text}" for text in texts if not _DECORATORS.fullmatch(text))


def _changes(function: ast.FunctionDef | ast.Lambda) -> Iterator[ast.AST]:
    """Changes to anything but the function's own local variables."""
    nodes = list(ast.walk(function))
    local = {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    for node in nodes:
        match node:
            case ast.Subscript(value=changed, ctx=ast.Store() | ast.Del()):
                pass
            case ast.Call(func=ast.Attribute(value=changed, attr=name)) if _CHANGING.fullmatch(
                name
            ):
                pass
            case ast.Call(func=ast.Name(id="next"), args=[ast.Name() as changed, *_]):
                pass
            case _:
                continue
        if ast.unparse(changed) not in local:
            yield node
