"""The entries of a known-failures file, each to and from the words of its line."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from itertools import groupby

from attrs import frozen

from tictacspec.conformance.diagnose import model
from tictacspec.conformance.diagnose.model import Change
from tictacspec.conformance.run.results import Result, fingerprint
from tictacspec.conformance.suites import SUITES
from tictacspec.games import game_named
from tictacspec.games.errors import InvalidOption, hint, quoted
from tictacspec.records import spec_text
from tictacspec.records.decode import BadInput

# These stand for failures that aren't the same from one run to the next.
UNREPEATABLE, GENERATED, CHOICES = "unrepeatable", "generated", "choices"
LOOSE = (UNREPEATABLE, GENERATED, CHOICES)

_PARTS, _DIGITS = 8, 4  # of a digest
_MOST_CASES = 100_000
_LONGEST_RANGES = 60
_STATE = ("board", "status", "to_move", "winner", "refused", "score")


@frozen
class Cases:
    """The fixed cases of one family that go wrong in one way, by their numbers."""

    family: str
    how: str
    numbers: tuple[int, ...]
    digest: str  # of the replies, in parts, so that mending some cases leaves the rest checked

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Cases":
        numbers = tuple(result.number for result in results)
        by_number = dict(zip(numbers, results, strict=True))
        digest = "".join(_digest([by_number[it] for it in part]) for part in _parts(numbers))
        return cls(results[0].family, how(results[0]), numbers, digest)

    def matching(self, wrong: Sequence[Result]) -> list[Result]:
        """Those of the results that are listed here, and haven't changed as far as can be told."""
        found = {it.number: it for it in wrong if (it.family, how(it)) == (self.family, self.how)}
        matched = []
        for index, part in enumerate(_parts(self.numbers)):
            results = [found[number] for number in part if number in found]
            digest = self.digest[index * _DIGITS :][:_DIGITS]
            if len(results) < len(part) or _digest(results) == digest:
                matched += results
        return matched

    def __str__(self) -> str:
        numbers = _write_numbers(self.numbers)
        return f"cases {self.family} {self.how} {len(self.numbers)} {numbers} {self.digest}"


@frozen
class Entry:
    game: str
    what: Change | Cases | str  # one of LOOSE or, from format 1, a rule

    def __str__(self) -> str:
        return f"{self.game} {self.what}"

    @property
    def rule(self) -> str | None:
        return self.what if isinstance(self.what, str) and self.what not in LOOSE else None


def how(result: Result) -> str:
    if result.error:
        return result.error.kind
    wrong = result.differences[-1]
    name = "+".join(wrong.keys) if not wrong.derails else str(wrong.wrong.name)
    return name.lower().replace("_", "-").replace("|", "+")


def _parts(numbers: tuple[int, ...]) -> list[tuple[int, ...]]:
    size = -(-len(numbers) // _PARTS)
    return [numbers[at : at + size] for at in range(0, len(numbers), size)]


def _digest(results: list[Result]) -> str:
    """An engine may begin to send optional keys without changing this."""
    seen = [
        [it.name, fingerprint(it.differences), [[*map(step.get, _STATE)] for step in it.steps()]]
        if it.differences
        else it.name
        for it in results
    ]
    return hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:_DIGITS]


def _write_numbers(numbers: tuple[int, ...]) -> str:
    """As ranges, such as 1-8+12; or, if that is shorter, as a z and a compressed bit set."""
    runs = (
        [it for _, it in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])
    )
    ranges = "+".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    bits = sum(1 << number for number in numbers).to_bytes(numbers[-1] // 8 + 1, "little")
    packed = "z" + base64.b32encode(zlib.compress(bits, 9, -15)).decode().lower().rstrip("=")
    return ranges if len(ranges) <= max(_LONGEST_RANGES, len(packed)) else packed


def _read_numbers(text: str) -> tuple[int, ...]:
    if text.startswith("z"):
        packed = base64.b32decode(text[1:].upper() + "=" * (-len(text[1:]) % 8))
        data = zlib.decompressobj(-15).decompress(packed, _MOST_CASES // 8)
        return tuple(at for at in range(8 * len(data)) if data[at // 8] >> at % 8 & 1)
    numbers: list[int] = []
    for part in text.split("+"):
        first, _, last = part.partition("-")
        if not (numbers[-1:] or [0])[0] < int(first) <= int(last or first) < _MOST_CASES:
            raise ValueError(part)
        numbers += range(int(first), int(last or first) + 1)
    return tuple(numbers)


def _read_cases(words: list[str]) -> Cases:
    try:
        family, way, count, text, digest = words
        numbers = _read_numbers(text)
        size = _DIGITS * len(_parts(numbers))
        if len(numbers) != int(count) or not re.fullmatch(f"[0-9a-f]{{{size}}}", digest):
            raise ValueError(digest)
    except (ValueError, zlib.error):
        advice = "--write-known-failures writes these lines: delete this one, and run that"
        raise BadInput(f"this line of cases is damaged. {advice}") from None
    return Cases(family, way, numbers, digest)


def read_entry(words: list[str]) -> Entry:
    """Raises `BadInput`."""
    if len(words) < 2:
        raise BadInput(f"{quoted(words[0])} is not a game and a failure; # starts a comment")
    try:
        game = game_named(words[0]).name
    except InvalidOption as error:
        raise BadInput(f"{error}; # starts a comment") from None
    judged = words[1] == "judge" and len(words) > 2
    kind, *rest = words[1 + judged :]
    kinds = model.kinds(SUITES[game])
    if kind in (kinds[:2] if judged else kinds):
        return Entry(game, model.checked(SUITES[game], Change(kind, tuple(rest), judged)))
    if kind == "cases" and not judged:
        return Entry(game, _read_cases(rest))
    if judged or kind not in (*LOOSE, *spec_text.rules()):
        choices = kinds[:2] if judged else [*kinds, "cases", *LOOSE, *spec_text.rules()]
        raise BadInput(f"{quoted(kind)} is no rule or kind of failure; {hint(kind, choices)}")
    if rest:
        raise BadInput(f"{quoted(' '.join(rest))} can't follow {kind}; # starts a comment")
    return Entry(game, kind)
