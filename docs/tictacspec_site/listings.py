"""Excerpts of source code, so that a rule can link to a line and the line back to its rule."""

import re
from collections.abc import Callable, Iterable

from markdown.extensions.codehilite import CodeHilite
from markupsafe import Markup

from . import files
from .homes import IN_BRACKETS, Home
from .html import Parts, render
from .sources import DOTTED, ROOT, THEOREM, Source, rules_in, sources
from .trace import traces

# A game's rule links to its home, and a theorem to its proof. Other links go to any mention.
_MARKS: dict[str, Callable[[str], object]] = {"games": IN_BRACKETS.search, "proofs": THEOREM.match}


def listing(group: str) -> Parts:
    """Show each definition that a rule or a theorem links to."""
    is_marked = _MARKS.get(group, rules_in)
    for source in sources(group):
        marked = {at for at, line in enumerate(source.text.split("\n")) if is_marked(line)}
        if not marked:
            continue
        shown = [at for block in source.blocks() if marked & {*block.lines} for at in block.lines]
        yield f"From {files.link(ROOT / source.path, f'`{source.path.as_posix()}`')}:"
        # It isn't stashed, so that links to its lines are checked.
        yield str(render("listing", _highlighted(source, shown, marked)))


def code_of(home: Home) -> str:
    """Show a rule's code, folded, for the page of the spec that states the rule."""
    code = CodeHilite(home.code, lang="python", guess_lang=False, nowrap=True).hilite(shebang=False)
    whole_file = files.link(ROOT / home.source.path, home.source.path.name)
    return render("code", home, code.rstrip("\n"), Markup(whole_file))


def _highlighted(
    source: Source, shown: Iterable[int], marked: set[int]
) -> list[tuple[str | None, str]]:
    code = CodeHilite(source.text, lang=source.path.suffix[1:], guess_lang=False, nowrap=True)
    coloured = code.hilite(shebang=False).split("\n")
    lines = []
    for at in shown:
        anchor = source.anchor(at) if at in marked else None
        lines.append((anchor, DOTTED.sub(_linked, coloured[at])))
    while not lines[-1][1]:
        lines.pop()
    return lines


def _linked(word: re.Match[str]) -> str:
    trace = traces().get(word[0])
    return f'<a href="{trace.href}">{word[0]}</a>' if trace else word[0]
