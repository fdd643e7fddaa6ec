"""The rules and examples of the spec, read from its Markdown."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from attrs import frozen

from tictacspec.records.files import from_text
from tictacspec.records.record import Record

SPEC = files("tictacspec.spec")

_SECTION = re.compile(r"^#{2,3} (.+?)(?: \{#([a-z.-]+)\})?\n(.*?)(?=^#{2,3} |\Z)", re.M | re.S)
_EXAMPLE = re.compile(r"^```example\n(.*?)^```\n", re.M | re.S)
_OPENING = re.compile(r"\*\*(Printed|Ruling|Convention)\.?\*\*(?: \((.*?)\)\.| `\w+`\.)? ", re.S)


@frozen
class Rule:
    id: str
    page: str  # the file in spec/
    title: str
    kind: str  # printed, ruling or convention
    source: str | None  # where in the rulebook it is printed
    markdown: str  # the statement, without its reasons and examples

    @property
    def text(self) -> str:
        """The statement as plain text, a paragraph or a reading a line."""
        unlinked = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", self.markdown).replace("`", "")
        return re.sub(r"\n+", "\n", re.sub(r"(?<!\n)\n *(?![-|\n])", " ", unlinked))

    @property
    def standing(self) -> str:
        return f"{self.kind}: {self.source}" if self.source else self.kind


@frozen
class Example:
    id: str
    page: str
    rule: str | None  # the rule that it stands under
    caption: str
    text: str

    @property
    def record(self) -> Record:
        return from_text(self.text)


def version() -> str:
    return (SPEC / "README.md").read_text("utf-8").split("\nVersion ")[1].split()[0]


@cache
def rules() -> dict[str, Rule]:
    found = {}
    for page, title, rule_id, body in _sections():
        if rule_id and (opening := _OPENING.match(body)):
            statement = re.split(r"\n\n(?:\*Why:\*|```)", body[opening.end() :])[0]
            source = opening[2] and " ".join(opening[2].split())
            found[rule_id] = Rule(rule_id, page, title, opening[1].lower(), source, statement)
    return found


@cache
def examples() -> dict[str, Example]:
    found = {}
    for page, _, rule_id, body in _sections():
        for text in _EXAMPLE.findall(body):
            caption = text.partition("\n")[0].removeprefix("# ")
            slug = "-".join(re.findall("[a-z0-9]+", caption.lower().replace("'", "")))
            example_id = f"{rule_id or page.removesuffix('.md')}/{slug}"
            found[example_id] = Example(example_id, page, rule_id or None, caption, text)
    return found


def _sections() -> Iterator[tuple[str, str, str, str]]:
    for page in sorted(file.name for file in SPEC.iterdir() if file.name.endswith(".md")):
        for title, rule_id, body in _SECTION.findall((SPEC / page).read_text("utf-8")):
            yield page, title, rule_id, body.lstrip("\n")
