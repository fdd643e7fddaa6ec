"""For each rule: its code, examples, tests, theorems and vectors."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from attrs import frozen

from tictacspec.records import spec_text
from tictacspec.records.spec_text import Rule
from tictacspec_proofs import THEOREMS

from .homes import homes
from .sources import sources


@frozen
class Link:
    label: str
    href: str  # from the site's root


@frozen
class Trace:
    rule: Rule
    columns: dict[str, list[Link]]

    @property
    def href(self) -> str:
        return spec_href(self.rule.page, self.rule.id)


Links = Iterator[tuple[str, Link]]


def spec_href(page: str, anchor: str) -> str:
    return f"spec/{page.removesuffix('.md')}.html#{anchor}"


def families() -> dict[str, dict[str, Any]]:
    return dict(json.loads((spec_text.SPEC / "vectors" / "families.json").read_text("utf-8")))


@cache
def traces() -> dict[str, Trace]:
    columns = {
        "Code": _code(),
        "Examples": _examples(),
        "Tests": _mentions("tests"),
        "Theorems": _theorems(),
        "Vector families": _vectors(),
    }
    found: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for column, links in columns.items():
        for rule_id, link in links:
            found[rule_id, column].append(link)
    return {
        rule.id: Trace(rule, {column: found[rule.id, column] for column in columns})
        for rule in spec_text.rules().values()
    }


def _code() -> Links:
    """Link a game's rule to its home, and a rule of the formats to all the code that names it."""
    for rule_id, home in homes().items():
        yield rule_id, Link(home.label, home.href)
    yield from ((rule_id, link) for rule_id, link in _mentions("formats") if rule_id not in homes())


def _mentions(group: str) -> Links:
    for source in sources(group):
        for block in source.blocks():
            first_lines = {rule_id: line for line, rule_id in reversed(block.mentions)}
            module = source.path.parent.name if source.path.stem == "__init__" else source.path.stem
            label = f"{module}.{block.name}" if block.name else source.path.name
            for rule_id, line in first_lines.items():
                yield rule_id, Link(label, f"source.html#{source.anchor(line)}")


def _examples() -> Links:
    for example in spec_text.examples().values():
        if example.rule:
            yield example.rule, Link(example.caption, spec_href(example.page, example.id))
    for rule in spec_text.rules().values():
        section = (spec_text.SPEC / rule.page).read_text("utf-8").partition(f"{{#{rule.id}}}")[2]
        if "```exchange" in section.partition("\n##")[0]:
            yield rule.id, Link("an exchange", spec_href(rule.page, rule.id))


def _theorems() -> Links:
    for theorem in THEOREMS.values():
        for rule_id in theorem.rules:
            yield rule_id, Link(theorem.id, f"theorems.html#{theorem.id}")


def _vectors() -> Links:
    for game, of_game in families().items():
        for name, family in of_game.items():
            for rule_id, count in family["rules"].items():
                label = f"{game}/{name} ({count:,})"
                yield rule_id, Link(label, f"spec/vectors.html#{game}/{name}")
