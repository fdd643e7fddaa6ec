"""The entries of a list of known failures, each to and from the words of its line."""

import re
from collections.abc import Iterable
from math import inf

from attrs import frozen

from tictacspec.conformance.changes.change import LINE_KINDS, Change, checked, kinds_of_change
from tictacspec.conformance.known.format2 import NumberedCases, read_numbered_cases
from tictacspec.conformance.run.mismatch import ASPECTS, GAME, Mismatch
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.vectors.suites import SUITES
from tictacspec.games import game_named
from tictacspec.games.errors import InvalidOption, hint, quoted
from tictacspec.records import spec_text
from tictacspec.records.decode import BadInput

# These stand for failures that aren't the same from one run to the next.
UNREPEATABLE, LEAKS = "unrepeatable", "leaks"
CHOICES, THINKING, GENERATED = "choices", "thinking", "generated"
_SINGLE_WORDS = (UNREPEATABLE, LEAKS, CHOICES, THINKING, GENERATED)

_NO_REPLY = -1  # as if the game went astray before its first step
_ASPECTS_BY_WORD = {"step" if aspect == GAME else aspect: aspect for aspect in ASPECTS}
_PUNCTUATION = str.maketrans(',;":', "    ")


@frozen
class FirstWrong:
    """The step at which a case first goes astray, and the same for each optional key."""

    steps: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, result: Result) -> "FirstWrong":
        return cls(((GAME, _NO_REPLY),)) if result.error else cls.among(result.mismatches)

    @classmethod
    def among(cls, mismatches: Iterable[Mismatch]) -> "FirstWrong":
        return cls.from_pairs((mismatch.aspect, mismatch.step) for mismatch in mismatches)

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[str, int]]) -> "FirstWrong":
        first: dict[str, int] = {}
        for aspect, step in pairs:
            first[aspect] = min(step, first.get(aspect, step))
        return cls(tuple((aspect, first[aspect]) for aspect in ASPECTS if aspect in first))

    def is_no_sooner_than(self, listed: "FirstWrong") -> bool:
        """No key was right once the listed game had gone astray, so any may be wrong there."""
        limits = dict(listed.steps)
        astray = limits.get(GAME, inf)
        return all(step >= min(limits.get(aspect, inf), astray) for aspect, step in self.steps)

    def __str__(self) -> str:
        if (GAME, _NO_REPLY) in self.steps:
            return "no-reply"
        words = {aspect: word for word, aspect in _ASPECTS_BY_WORD.items()}
        return " ".join(f"{words[aspect]}={step}" for aspect, step in self.steps)


@frozen
class ListedCase:
    name: str  # the case's id, without its game
    first_wrong: FirstWrong

    def __str__(self) -> str:
        return f"case {self.name} {self.first_wrong}"


@frozen
class OtherGames:
    """Any generated game may go wrong, except for those that were sent when the list was made."""

    seed: int
    cases: int

    def __str__(self) -> str:
        return f"{GENERATED} except seed={self.seed} cases={self.cases}"


@frozen
class Entry:
    game: str
    what: ListedCase | Change | OtherGames | NumberedCases | str  # a word, or a rule of format 1

    def __str__(self) -> str:
        return f"{self.game} {self.what}"

    @property
    def rule(self) -> str | None:
        is_rule = isinstance(self.what, str) and self.what not in _SINGLE_WORDS
        return str(self.what) if is_rule else None

    @property
    def is_of_older_format(self) -> bool:
        return bool(self.rule) or isinstance(self.what, NumberedCases)


def plain_words(text: str) -> list[str]:
    """Split a line into words, whatever its case and however a spreadsheet has parted them."""
    return text.translate(_PUNCTUATION).lower().split()


def read_entry(text: str) -> Entry:
    """Read a line that has no comment. Raises `BadInput`."""
    words = plain_words(text)
    if len(words) < 2:
        raise BadInput(f"{quoted(words[0])} is not a game and a failure; # starts a comment")
    try:
        game = game_named(words[0]).name
    except InvalidOption as error:
        raise BadInput(f"{error}; # starts a comment") from None
    judged = words[1] == "judge" and len(words) > 2
    kind, *rest = words[2:] if judged else words[1:]
    kinds = list(LINE_KINDS) if judged else kinds_of_change(SUITES[game])
    if kind in kinds:
        return Entry(game, checked(SUITES[game], Change(kind, tuple(rest), judged)))
    if not judged:
        kinds += ["case", "cases", *_SINGLE_WORDS, *spec_text.rules()]
    if kind not in kinds:
        raise BadInput(f"{quoted(kind)} is no rule or kind of failure; {hint(kind, kinds)}")
    if kind == "case":
        return Entry(game, _read_case(text))
    if kind == "cases":
        return Entry(game, read_numbered_cases(rest))
    exception = re.fullmatch(r"except seed=(-?\d{1,99}) cases=(\d{1,9})", " ".join(rest))
    if kind == GENERATED and exception:
        return Entry(game, OtherGames(int(exception[1]), int(exception[2])))
    if rest:
        raise BadInput(f"{quoted(' '.join(rest))} can't follow {kind}; # starts a comment")
    return Entry(game, kind)


def _read_case(text: str) -> ListedCase:
    """A case's id keeps its capitals and commas, so it is taken from the line as it stands."""
    found = re.search(r'case[\s,;":]+([^\s;"]+/[^\s;"]*[^\s;",])(.*)', text, re.IGNORECASE)
    words = plain_words(found[2]) if found else []
    if not found or not words:
        raise BadInput("write a case's id and where it goes wrong, as in: case games/a1b1 step=5")
    if words == ["no-reply"]:
        return ListedCase(found[1], FirstWrong(((GAME, _NO_REPLY),)))
    pairs = []
    for word in words:
        name, _, step = word.partition("=")
        if name not in _ASPECTS_BY_WORD:
            advice = hint(name, [*_ASPECTS_BY_WORD, "no-reply"])
            raise BadInput(f"{quoted(name)} is nothing that a case can get wrong; {advice}")
        if not re.fullmatch("[0-9]{1,9}", step):
            raise BadInput(f"{quoted(word)} names no step: write a number, as in {name}=5")
        pairs.append((_ASPECTS_BY_WORD[name], int(step)))
    return ListedCase(found[1], FirstWrong.from_pairs(pairs))
