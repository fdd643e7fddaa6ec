"""The families of fixed cases that an engine gets, by what it offers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import evolve, frozen

from tictacspec.conformance.run.plan import JUDGE, KEY
from tictacspec.conformance.suites import words
from tictacspec.conformance.suites.family import Case, Family, examples
from tictacspec.conformance.suites.playout import Terms
from tictacspec.conformance.suites.suite import Suite

KEYS = "keys"
_UNCOUNTED = 50  # roughly, where counting would mean building the cases


@frozen
class Batch:
    """A family, ready to be built under an engine's terms."""

    name: str
    tests: tuple[str, ...]
    cases: Callable[[], Iterable[Case]]
    size: Callable[[], int] = lambda: _UNCOUNTED
    in_order: bool = False  # one at a time, to one process


def batches(suite: Suite, terms: Terms) -> Iterator[Batch]:
    if "play" in terms.can:
        yield from (_batch(family, terms) for family in suite.families)
        yield Batch("examples", (*suite.rules,), partial(examples, terms))
        yield Batch(KEYS, (KEY,), partial(_keys, suite, terms), in_order=True)
    for word in words.CAPABILITIES:
        if word in terms.can:
            cases = partial(words.cases, suite, terms, word)
            yield Batch(word, (f"protocol.{word}",), cases, in_order=True)
    for family in suite.families if "judge" in terms.can else ():
        if family.for_judge:
            boards = evolve(family, name=f"judge-{family.name}", tests=(*family.for_judge, JUDGE))
            yield _batch(boards, for_judge(terms))


def for_judge(terms: Terms) -> Terms:
    return evolve(_one_reading(terms, 0), refuses="none", judged=True)


def _batch(family: Family, terms: Terms) -> Batch:
    return Batch(
        family.name, family.tests, partial(family.cases, terms), partial(family.size, terms)
    )


def _keys(suite: Suite, terms: Terms) -> Iterator[Case]:
    """Keys are compared under the same options only, so these cases share a few."""
    family = Family(KEYS, "", suite.transpositions, (KEY,))
    first, last = _one_reading(terms, 0), _one_reading(terms, -1)
    for each in [first] if first == last else [first, last]:
        yield from family.cases(each)


def _one_reading(terms: Terms, index: int) -> Terms:
    chosen = {it.name: (terms.choices[it.name][index],) for it in terms.game.rulings}
    return evolve(terms, choices={**terms.choices, **chosen})
