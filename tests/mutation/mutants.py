"""Small changes to the rule code. Unlike mutmut's, they reach tables, constants and properties."""

import ast
import copy
from typing import NamedTuple

from tests.tools import ROOT

GAMES = ROOT / "reference/tictacspec/games"
# Each file, and the only definitions in it that are rule code, if not all are.
RULE_CODE = {
    "core.py": {"Outcome"},
    "places.py": None,
    "qubic.py": None,
    "tic_tac_toe.py": None,
    "turn/model.py": None,
    "turn/rules.py": None,
    "turn/explain.py": {"explain"},
    "tactic/model.py": None,
    "tactic/rules.py": None,
    "tactic/explain.py": {"explain"},
}
_TEXT_ONLY = {"__str__", "__repr__", "_malformed", "read_move"}
_PAIRS = [
    (ast.Eq, ast.NotEq),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
    (ast.Mod, ast.Pow),
    (ast.BitAnd, ast.BitOr),
    (ast.LShift, ast.RShift),
    (ast.And, ast.Or),
]
_OPPOSITE = {**dict(_PAIRS), **{b: a for a, b in _PAIRS}, ast.BitXor: ast.BitOr}
_OTHER_NAME = {"any": "all", "min": "max", "sum": "max"}


class Mutant(NamedTuple):
    name: str  # the file, the definition and the change, which outlast renumbering
    file: str
    place: tuple[int, int]  # which node, and which of its changes

    def source(self):
        tree = ast.parse((GAMES / self.file).read_text("utf-8"))
        _, _, old = list(_nodes(tree, RULE_CODE[self.file]))[self.place[0]]
        new = list(_changes(old))[self.place[1]]

        class Replace(ast.NodeTransformer):
            def visit(self, node):
                return new if node is old else self.generic_visit(node)

        return ast.unparse(ast.fix_missing_locations(Replace().visit(tree)))


def all_mutants():
    found = {}
    for file, only in RULE_CODE.items():
        tree = ast.parse((GAMES / file).read_text("utf-8"))
        for at, (scope, parent, node) in enumerate(_nodes(tree, only)):
            for change, new in enumerate(_changes(node)):
                within = f" in `{_short(parent)}`" if isinstance(node, ast.Constant) else ""
                name = f"{file} {scope}: `{_short(node)}` -> `{_short(new)}`{within}"
                while name in found:
                    name += " again"
                found[name] = Mutant(name, file, (at, change))
    return list(found.values())


def _short(node):
    text = ast.unparse(node).partition("\n")[0]
    return text if len(text) <= 70 else f"{text[:67]}..."


def _nodes(tree, only):
    def below(parent, scope):
        for field, value in ast.iter_fields(parent):
            for node in value if isinstance(value, list) else [value]:
                if not isinstance(node, ast.AST) or field in ("annotation", "returns"):
                    continue
                if isinstance(node, ast.JoinedStr) or getattr(node, "name", "") in _TEXT_ONLY:
                    continue
                if (scope, getattr(node, "name", "")) == ("Grid", "draw"):  # text too
                    continue
                if isinstance(node, ast.Subscript) and ast.unparse(node.value) == "Literal":
                    continue
                if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                    continue
                is_named = isinstance(node, ast.FunctionDef | ast.ClassDef)
                yield scope, parent, node
                yield from below(node, node.name if is_named else scope)

    if only:
        tree = ast.Module([x for x in tree.body if getattr(x, "name", "") in only], [])
    return below(tree, "module")


def _with(node, **parts):
    changed = copy.copy(node)
    vars(changed).update(parts)
    return changed


def _changes(node):
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=str(value)) if " " not in value and not value.istitle():
            yield ast.Constant(f"{value}x")
        case ast.Compare(ops=operators):
            for at, operator in enumerate(operators):
                changed = [*operators[:at], _OPPOSITE[type(operator)](), *operators[at + 1 :]]
                yield _with(node, ops=changed)
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator):
            yield _with(node, op=_OPPOSITE[type(operator)]())
        case ast.BoolOp(op=operator, values=values):
            yield from (_with(node, op=_OPPOSITE[type(operator)]()), values[0], values[-1])
        case ast.UnaryOp(op=ast.UAdd()):
            pass  # without its plus sign, a number is the same
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.If() | ast.IfExp():
            yield from (_with(node, test=ast.Constant(value)) for value in (True, False))
        case ast.Expr(value=ast.Call()):
            yield ast.Pass()
        case ast.Call(func=ast.Name(id=name)) if name in _OTHER_NAME:
            yield _with(node, func=ast.Name(_OTHER_NAME[name], ast.Load()))
        case ast.Tuple(elts=[first, second, *rest], ctx=ast.Load()):
            if ast.dump(first) != ast.dump(second):
                yield _with(node, elts=[second, first, *rest])
        case ast.Return(value=ast.Attribute() as value):  # an accessor, or a result handed on
            yield ast.Return(ast.parse(f"{ast.unparse(value)}[::-1]", mode="eval").body)
