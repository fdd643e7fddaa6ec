"""The files that name rules, and the places in them that do."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from attrs import frozen

from tictacspec.records import spec_text

ROOT = Path(__file__).parents[2]

# For each page in docs/source/, the files that it lists.
LISTINGS = {
    "tic-tac-turn": ["reference/tictacspec/games/turn/*.py"],
    "tictactactic": ["reference/tictacspec/games/tactic/*.py"],
    "classics": ["reference/tictacspec/games/*.py"],
    "wire": ["reference/tictacspec/records/*.py", "reference/tictacspec/protocol/*.py"],
    "proofs": [
        f"proofs/tictacspec_proofs/{part}.py"
        for part in ("turn/*", "tactic/*", "classics/*", "kit/*", "boards/*")
    ],
    "tests": ["tests/**/*.py", "tests/**/*.js", "tests/**/*.mjs"],
}
# These name a rule to test the site, and are no evidence for the rule.
_UNLISTED = {*ROOT.glob("tests/site/*.py")} - {*ROOT.glob("tests/site/test_play*.py")}

DOTTED = re.compile(r"(?<![\w.-])[a-z]+(?:\.[a-z]+(?:-[a-z]+)*)+(?![\w(-])")
_TOP_LEVEL = re.compile(r"[^\s)\]}]")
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
            if _TOP_LEVEL.match(line) and not above.startswith(("#", "@"))
        ]
        for start, end in pairwise([*starts, len(lines)]):
            defined = _DEFINITION.search("\n".join(lines[start:end]))
            name = defined and (defined[1] or defined[2])
            named = [(at, rule) for at in range(start, end) for rule in rules_in(lines[at])]
            yield Block(name, range(start, end), tuple(named))


def rules_in(text: str) -> list[str]:
    return [word for word in DOTTED.findall(text) if word in spec_text.rules()]


@cache
def sources(listing: str) -> list[Source]:
    """The listing's files that name a rule; of the proofs, all."""
    paths = sorted({path for glob in LISTINGS[listing] for path in ROOT.glob(glob)} - _UNLISTED)
    found = [Source(path.relative_to(ROOT), path.read_text("utf-8")) for path in paths]
    if listing == "proofs":
        return [source for source in found if source.path.stem != "__init__"]
    return [source for source in found if rules_in(source.text)]
