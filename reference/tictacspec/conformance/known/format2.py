"""The `cases` lines of format 2, which are still read but never written."""

import base64
import re
import zlib

from attrs import frozen

from tictacspec.conformance.run.results import Result
from tictacspec.records.decode import BadInput

_MOST_CASES = 100_000
# New cases were inserted into these, so the old numbers are wrong and a line covers the family.
_RENUMBERED_FAMILIES = ("examples", "probes", "repeats", "record", "think")
_NEWER_CASES = (
    "examples/tactic.game.five/the-fifth-ball",
    "examples/tactic.game.past-five/",
    "final-scores/",
    "longest-games/",
    "probes/final_score-",
    "refusals-throughout/",
    "repeats/ending-",  # these copy other cases, newer ones among them
    "think/",
    "word-pairs/",
)


@frozen
class NumberedCases:
    """The cases of one family that go wrong in one way, by their places in the family."""

    family: str
    kind_of_failure: str
    numbers: frozenset[int]
    line: str

    def __str__(self) -> str:
        return self.line

    def has(self, result: Result) -> bool:
        vector = result.vector
        is_covered = vector.number in self.numbers or self.family in _RENUMBERED_FAMILIES
        return vector.family == self.family and is_covered

    def excuses(self, result: Result) -> bool:
        """Say whether the result is of one of these cases, and is wrong in the listed way."""
        if not self.has(result):
            return False
        if result.error:
            return result.error.kind == self.kind_of_failure
        last = result.mismatches[-1]
        if last.derails or result.capabilities.judged:
            kind = str(last.kind.name).lower().replace("_", "-").replace("|", "+")
            return kind == self.kind_of_failure
        return True  # only optional keys are wrong, which is no worse than any listed way


def is_newer_than_format_2(result: Result) -> bool:
    """Say whether a case was added after format 2, so that no such list can name it.

    A fault that such a list excuses elsewhere may show in these cases too.
    """
    return result.vector.name.startswith(_NEWER_CASES)


def read_numbered_cases(words: list[str]) -> NumberedCases:
    """Read the words after `cases`. Their last, a digest of the replies, isn't used."""
    try:
        family, kind, count, text, digest = words
        numbers = _read_numbers(text)
        if not numbers or len(numbers) != int(count) or not re.fullmatch("[0-9a-f]+", digest):
            raise ValueError(text)
    except (ValueError, zlib.error):
        advice = "delete it, and run --write-known-failures"
        raise BadInput(f"this line of cases is damaged: {advice}") from None
    return NumberedCases(family, kind, frozenset(numbers), " ".join(["cases", *words]))


def _read_numbers(text: str) -> list[int]:
    """Read ranges such as 1-8+12, or a z and a compressed bit set."""
    if text.startswith("z"):
        packed = base64.b32decode(text[1:].upper() + "=" * (-len(text[1:]) % 8))
        data = zlib.decompressobj(-15).decompress(packed, _MOST_CASES // 8)
        return [at for at in range(8 * len(data)) if data[at // 8] >> at % 8 & 1]
    numbers: list[int] = []
    for part in text.split("+"):
        first, _, last = part.partition("-")
        previous = numbers[-1] if numbers else 0
        if not previous < int(first) <= int(last or first) < _MOST_CASES:
            raise ValueError(part)
        numbers += range(int(first), int(last or first) + 1)
    return numbers
