"""The files that name rules, and the places in them that do."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from attrs import frozen

from tictacspec.records import spec_text

ROOT = Path(__file__).parents[2]

# The files that are searched for the ids of rules, or for theorems.
GROUPS = {
    "games": [f"reference/tictacspec/games/{part}.py" for part in ("turn/*", "tactic/*", "*")],
    "formats": ["reference/tictacspec/records/*.py", "reference/tictacspec/protocol/*.py"],
    "proofs": ["proofs/tictacspec_proofs/**/*.py"],
    "tests": ["tests/**/*.py", "tests/**/*.js", "tests/**/*.mjs"],
}
# These name a rule to test the site, and are no evidence for the rule.
_UNLISTED = {*ROOT.glob("tests/site/*.py")} - {*ROOT.glob("tests/site/test_play*.py")}

DOTTED = re.compile(r"(?<![\w.-])[a-z]+(?:\.[a-z]+(?:-[a-z]+)*)+(?![\w(-])")
THEOREM = re.compile(r"^@\w+\.by\(", re.M)
# A constant's docstring starts a line too, but belongs to the constant.
_TOP_LEVEL = re.compile(r'[^\s)\]}"]')
_DEFINITION = re.compile(r"^(?:(?:def|class|function|const) (\w+)|(\w+)(?:: .*)? = )", re.M)


@frozen
class Block:
    """A top-level statement and the comments above it, with the rules that its lines name."""

    name: str | None
    lines: range  # counted from 0
    mentions: tuple[tuple[int, str], ...]


@frozen
class Source:
    path: Path  # from the root
    text: str

    def anchor(self, line: int) -> str:
        return f"{self.path.as_posix()}-{line + 1}"

    def blocks(self) -> Iterator[Block]:
        lines = self.text.split("\n")
        starts = [
            at
            for at, (above, line) in enumerate(pairwise(["", *lines]))
            if at == 0 or (_TOP_LEVEL.match(line) and not above.startswith(("#", "@")))
        ]
        for start, end in pairwise([*starts, len(lines)]):
            defined = _DEFINITION.search("\n".join(lines[start:end]))
            name = defined and (defined[1] or defined[2])
            named = [(at, rule) for at in range(start, end) for rule in rules_in(lines[at])]
            yield Block(name, range(start, end), tuple(named))


def rules_in(text: str) -> list[str]:
    return [word for word in DOTTED.findall(text) if word in spec_text.rules()]


@cache
def sources(group: str) -> list[Source]:
    """Return the group's files that name a rule or have a theorem."""
    paths = sorted({path for glob in GROUPS[group] for path in ROOT.glob(glob)} - _UNLISTED)
    found = [Source(path.relative_to(ROOT), path.read_text("utf-8")) for path in paths]
    return [source for source in found if rules_in(source.text) or THEOREM.search(source.text)]
