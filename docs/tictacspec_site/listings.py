"""Source code as pages, so that a rule can link to a line and the line back to its rule."""

import re
from collections.abc import Iterable

from markdown.extensions.codehilite import CodeHilite

from .homes import Home
from .html import Parts, render
from .sources import DOTTED, Source, rules_in, sources
from .trace import traces

_PACKAGE = re.compile(r"^(reference/tictacspec|proofs/tictacspec_proofs|tests)/")
_THEOREM = re.compile(r"@\w+\.by\(")


def listing(name: str) -> Parts:
    """The reference is shown whole; the tests, which are many, only where they name a rule."""
    name = name.strip()
    for source in sources(name):
        blocks = [block for block in source.blocks() if block.mentions or name != "tests"]
        short = _PACKAGE.sub("", source.path.as_posix())
        yield f"## `{short}`"
        lines = _highlighted(source, (at for one in blocks for at in one.lines))
        yield str(render("listing", lines))  # not stashed, so that links to its lines are checked


def code_of(home: Home) -> str:
    """Show a rule's code, folded, for the page of the spec that states the rule."""
    code = CodeHilite(home.code, lang="python", guess_lang=False, nowrap=True).hilite(shebang=False)
    return render("code", home, code.rstrip("\n"))


def _highlighted(source: Source, shown: Iterable[int]) -> list[tuple[str | None, str]]:
    code = CodeHilite(source.text, lang=source.path.suffix[1:], guess_lang=False, nowrap=True)
    coloured = code.hilite(shebang=False).split("\n")
    plain, lines = source.text.split("\n"), []
    for at in shown:
        anchor = source.anchor(at) if rules_in(plain[at]) or _THEOREM.match(plain[at]) else None
        lines.append((anchor, DOTTED.sub(_linked, coloured[at])))
    while not lines[-1][1]:
        lines.pop()
    return lines


def _linked(word: re.Match[str]) -> str:
    trace = traces().get(word[0])
    return f'<a href="../{trace.href}">{word[0]}</a>' if trace else word[0]
