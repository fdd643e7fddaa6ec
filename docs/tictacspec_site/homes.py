"""The home of each rule of a game: the one definition whose docstring has the rule's id."""

import ast
import re
from collections.abc import Iterator
from functools import cache

from attrs import frozen

from .sources import Source, sources

IN_BRACKETS = re.compile(r"\[([a-z]+(?:\.[a-z-]+)+)\]")


@frozen
class Home:
    rule_id: str
    source: Source
    name: str
    lines: range  # counted from 0

    @property
    def code(self) -> str:
        return "\n".join(self.source.text.split("\n")[self.lines.start : self.lines.stop])

    @property
    def label(self) -> str:
        return f"{self.source.path.stem}.{self.name}"

    @property
    def href(self) -> str:
        """This leads, from the site's root, to the line that has the id."""
        lines = self.source.text.split("\n")
        marked = next(at for at in self.lines if f"[{self.rule_id}]" in lines[at])
        return f"source.html#{self.source.anchor(marked)}"


def all_homes() -> Iterator[Home]:
    for source in sources("games"):
        for name, docstring, lines in _documented(ast.parse(source.text)):
            for rule_id in IN_BRACKETS.findall(docstring):
                yield Home(rule_id, source, name, lines)


@cache
def homes() -> dict[str, Home]:
    return {home.rule_id: home for home in all_homes()}


def _documented(module: ast.Module) -> Iterator[tuple[str, str, range]]:
    """Yield each function, class and constant that has a docstring. A constant's comes after it."""
    for node, following in zip(module.body, [*module.body[1:], None], strict=True):
        match node, following:
            case (ast.FunctionDef() | ast.ClassDef()) as definition, _:
                start = min([node.lineno, *(each.lineno for each in definition.decorator_list)])
                lines = range(start - 1, node.end_lineno or start)
                yield definition.name, ast.get_docstring(definition) or "", lines
            case ast.Assign(targets=[ast.Name(name)]), ast.Expr(ast.Constant(str(text))) as after:
                yield name, text, range(node.lineno - 1, after.end_lineno or after.lineno)
