"""The lists of theorems and of stand-ins, for the site and for a code host."""

import re
from collections.abc import Iterator
from itertools import groupby

from tictacspec_proofs import THEOREMS, Theorem

from . import figures
from .html import Parts, render
from .indexes import rule_links, sentence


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


def stand_ins() -> Iterator[str]:
    used = dict.fromkeys(each for theorem in THEOREMS.values() for each in theorem.stand_ins)
    rows = [f"| {x.name} | {_with_powers(x.what)} | {_link(x.proved_by)} |" for x in used]
    yield "\n".join(["| For | The stand-in | Rests on |", "| --- | --- | --- |", *rows])


def _groups(kind: str) -> Iterator[tuple[str, Iterator[Theorem]]]:
    wanted = {"headlines": True, "lemmas": False}[kind]
    chosen = (theorem for theorem in THEOREMS.values() if theorem.is_headline == wanted)
    return groupby(chosen, lambda theorem: theorem.subject)


def _fine_print(theorem: Theorem) -> Iterator[str]:
    code = theorem.proof.__code__
    file = f"proofs/{theorem.proof.__module__.replace('.', '/')}.py"
    yield f"By {theorem.method} ([source](source/proofs.md#{file}-{code.co_firstlineno}))."
    if theorem.rules:
        yield f"Rules: {rule_links(theorem.rules, 'spec/')}."
    if theorem.uses:
        yield f"Rests on: {', '.join(map(_link, dict.fromkeys(theorem.uses)))}."
    if theorem.stand_ins:
        yield f"[Stand-ins](#stand-ins) for: {'; '.join(x.name for x in theorem.stand_ins)}."


def _link(theorem: Theorem) -> str:
    return f"[{theorem.id}](#{theorem.id})"


def _with_powers(text: str) -> str:
    return re.sub(r"\^(\d+)", r"<sup>\1</sup>", text)
