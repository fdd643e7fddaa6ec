"""Guessing how much of a run is done, for the progress bar."""

import json
from collections import Counter
from collections.abc import Callable, Iterable

from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.vectors.generated import GENERATED
from tictacspec.records.spec_text import SPEC

# It is told what is going on, how many cases have been sent, and how much is done, from 0 to 1.
Progress = Callable[[str, int, float], None]

# About as many cases as a larger game has of each word. The spec pins only the plain games.
_WORD_CASES = {"undo": 500, "copy": 600, "save": 600, "reset": 300, "think": 1_000}
_THINK_CASES_OF_A_SMALL_GAME = 4_600


class Estimate:
    """It takes the size of each family from the spec's vectors."""

    def __init__(self, runs: Iterable[GameRun], generated: int, progress: Progress) -> None:
        pinned = json.loads((SPEC / "vectors" / "families.json").read_bytes())
        self._sizes: dict[tuple[str, str], int] = {}
        for run in runs:
            sizes = {name: family["vectors"] for name, family in pinned[run.name].items()}
            sizes |= {word: size for word, size in _WORD_CASES.items() if word in run.offer.can}
            if "think" in sizes and run.suite.is_small:
                sizes["think"] = _THINK_CASES_OF_A_SMALL_GAME
            sizes[GENERATED] = generated
            self._sizes |= {(run.name, family): size for family, size in sizes.items()}
        self._total, self._before = 0, {}
        for key, size in self._sizes.items():
            self._before[key] = self._total
            self._total += size
        self._progress, self._sent, self._cases, self._done = progress, Counter[object](), 0, 0

    def count(self, game: str, family: str) -> None:
        key = game, family
        self._cases += family not in ("diagnosis", "asking again")
        if key in self._sizes:
            self._sent[key] += 1
            self._done = self._before[key] + min(self._sent[key], self._sizes[key])
        self._progress(f"{game} {family}", self._cases, self._done / self._total)
