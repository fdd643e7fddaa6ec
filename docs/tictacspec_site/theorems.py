"""The lists of theorems, for the site and for a code host."""

import re
from collections.abc import Iterator
from itertools import groupby

from tictacspec_proofs import THEOREMS, Theorem

from . import figures
from .html import Parts, render
from .indexes import rule_links, sentence

_METHODS = {
    "solver": "Proved by the solver",
    "enumeration": "Proved by trying every case",
    "witness": "Shown by a game",
    "corollary": "Follows from its lemmas",
}


def on_the_site(kind: str) -> Parts:
    for subject, group in _groups(kind):
        yield f"### {subject}"
        for theorem in group:
            yield f"#### {sentence(theorem.id.partition('.')[2])} {{#{theorem.id}}}"
            yield render("permalink", theorem.id)
            yield _with_powers(theorem.statement)
            yield f"{' '.join(_fine_print(theorem))}\n{{.fine-print}}"
            yield from figures.examples_by_id(" ".join(theorem.examples), root="")


def as_text(kind: str) -> Iterator[str]:
    for subject, group in _groups(kind):
        yield f"### {subject}"
        yield "\n".join(f'- <a id="{x.id}"></a>`{x.id}` ({x.method}). {x.statement}' for x in group)


def _groups(kind: str) -> Iterator[tuple[str, Iterator[Theorem]]]:
    wanted = {"headlines": True, "lemmas": False}[kind]
    chosen = (theorem for theorem in THEOREMS.values() if theorem.is_headline == wanted)
    return groupby(chosen, lambda theorem: theorem.subject)


def _fine_print(theorem: Theorem) -> Iterator[str]:
    code = theorem.proof.__code__
    file = f"proofs/{theorem.proof.__module__.replace('.', '/')}.py"
    yield f"{_METHODS[theorem.method]} ([source](source.md#{file}-{code.co_firstlineno}))."
    if theorem.rules:
        yield f"Rules: {rule_links(theorem.rules, 'spec/')}."
    if theorem.uses:
        yield f"Rests on: {', '.join(map(_link, dict.fromkeys(theorem.uses)))}."


def _link(theorem: Theorem) -> str:
    return f"[{theorem.id}](#{theorem.id})"


def _with_powers(text: str) -> str:
    return re.sub(r"\^(\d+)", r"<sup>\1</sup>", text)
