"""The families of cases that an engine gets, by what it offers. A run and an export share them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from attrs import evolve, frozen

from tictacspec.conformance.vectors import step_kinds, thinking, word_kinds, words
from tictacspec.conformance.vectors.family import Case, Family, examples
from tictacspec.conformance.vectors.generated import GENERATED, generated
from tictacspec.conformance.vectors.playout import Capabilities
from tictacspec.conformance.vectors.store import NO_STORE, Store
from tictacspec.conformance.vectors.suite import JUDGE, KEY, Suite
from tictacspec.conformance.vectors.vector import PositionNumbers, Vector, build_vector

KEYS, THINK, REPEATS = "keys", "think", "repeats"
KINDS = "kinds"

# These random games are the same in every run, whatever its seed.
_SEED_OF_SAMPLES, _GAMES_TO_SAMPLE = -1, 300


@frozen
class Batch:
    """One family of cases, for an engine with these capabilities.

    Attributes:
        tests: The rules that its cases may test.
        in_order: Whether its cases go to one process, one at a time.
        recipe: Whatever else shapes its cases, such as a seed.
    """

    suite: Suite
    capabilities: Capabilities
    name: str
    tests: tuple[str, ...]
    cases: Callable[[], Iterable[Case]]
    in_order: bool = False
    recipe: str = ""

    def vectors(self, store: Store) -> Iterator[Vector]:
        return store.vectors(f"{self.name} {self.recipe} {self.capabilities}", self._build)

    def _build(self) -> Iterator[Vector]:
        copies = Counter[str]()
        shared_numbers: PositionNumbers = {}
        for case in self.cases():
            case_id = case.id
            copies[case_id] += 1
            if copies[case_id] > 1:
                case_id += f"~{copies[case_id]}"
            numbers = shared_numbers if KEY in self.tests else None
            if numbers is None and case.playout.has_words:
                numbers = {}
            yield build_vector(case_id, case.playout, tested_steps(self.suite, case), numbers)


def tested_steps(suite: Suite, case: Case) -> dict[str, int]:
    """Return the last step at which the case tests each of its rules.

    A case tests one of its family's rules wherever that rule decides a step. It tests the rules of
    the protocol to its end, and so its aim, unless the moves that would show the aim were left out.
    """
    playout = case.playout
    last_steps = {step.rules: at for at, step in enumerate(playout.steps)}
    decided = {rule: at for rules, at in sorted(last_steps.items(), key=_step) for rule in rules}
    for general, special in suite.exceptions.items():
        if special in decided:
            decided.pop(general, None)
    tests = {}
    for rule in case.tests:
        is_aim = rule == case.aim and (rule in decided or not playout.left_out)
        if is_aim or rule.startswith("protocol."):
            tests[rule] = len(playout.moves)
        elif rule in decided:
            tests[rule] = decided[rule]
    return {rule: at for rule, at in tests.items() if playout.capabilities.can_test(rule)}


def _step(pair: tuple[object, int]) -> int:
    return pair[1]


def fixed_batches(
    suite: Suite, capabilities: Capabilities, store: Store = NO_STORE
) -> Iterator[Batch]:
    """Yield every family of fixed cases that the engine may be sent.

    Some cases of the words are derived from the plain games, which are taken from the store.
    """
    batch = partial(Batch, suite, capabilities)
    plain = [batch(own.name, own.tests, partial(own.cases, capabilities)) for own in suite.families]
    plain.append(batch("examples", tuple(suite.rules), partial(examples, capabilities)))

    @cache
    def samples() -> list[step_kinds.Sample]:
        fixed = (vector for own in plain for vector in own.vectors(store))
        random_games = generated_batch(suite, capabilities, _SEED_OF_SAMPLES, _GAMES_TO_SAMPLE)
        return step_kinds.samples(capabilities, fixed, random_games.vectors(store))

    def at_each_kind(word: str) -> Iterator[Case]:
        return word_kinds.cases(suite, samples(), word)

    def of_word(word: str, cases: Callable[[], Iterable[Case]]) -> Iterator[Batch]:
        tests = (f"protocol.{word}",)
        yield batch(word, tests, cases, in_order=True)
        yield batch(word, tests, partial(at_each_kind, word), in_order=True, recipe=KINDS)

    if "play" in capabilities.can:
        yield from plain
        yield batch(KEYS, (KEY,), partial(_key_cases, suite, capabilities), in_order=True)
    offered = [word for word in words.WITHOUT_THINK if word in capabilities.can]
    for word in offered:
        yield from of_word(word, partial(words.cases, suite, capabilities, word))
    if offered:
        rules = tuple(f"protocol.{word}" for word in offered)
        yield batch(words.PAIRS, rules, partial(words.pairs, suite, capabilities), in_order=True)
    if THINK in capabilities.can:
        yield from of_word(THINK, partial(thinking.cases, suite, capabilities))
    if "judge" in capabilities.can:
        yield from _judge_batches(suite, for_judge(capabilities))


def generated_batch(suite: Suite, capabilities: Capabilities, seed: int, count: int) -> Batch:
    cases = partial(generated, capabilities, suite.style, seed, count)
    return Batch(suite, capabilities, GENERATED, (), cases, recipe=f"{seed} {count}")


def for_judge(capabilities: Capabilities) -> Capabilities:
    """Return the capabilities under which games are built to be sent to `judge`, as boards."""
    return evolve(_with_one_reading(capabilities, 0), refuses="none", judged=True)


def _judge_batches(suite: Suite, capabilities: Capabilities) -> Iterator[Batch]:
    for family in suite.families:
        if family.for_judge:
            boards = evolve(family, name=f"judge-{family.name}", tests=(*family.for_judge, JUDGE))
            cases = partial(boards.cases, capabilities)
            yield Batch(suite, capabilities, boards.name, boards.tests, cases)


def _key_cases(suite: Suite, capabilities: Capabilities) -> Iterator[Case]:
    """Keys are compared under the same options only, so these cases share a few sets of them."""
    first, last = _with_one_reading(capabilities, 0), _with_one_reading(capabilities, -1)
    for scripts in suite.key_games:
        family = Family(KEYS, "", scripts, (KEY,))
        yield from family.cases(first)
        if last != first:
            yield from family.cases(last)


def _with_one_reading(capabilities: Capabilities, index: int) -> Capabilities:
    rulings = [ruling.name for ruling in capabilities.game.rulings]
    return capabilities.narrowed({name: capabilities.choices[name][index] for name in rulings})
