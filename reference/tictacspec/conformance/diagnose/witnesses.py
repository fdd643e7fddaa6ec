"""From all the cases that went wrong to one short game for each cause.

The mismatches are grouped by their suspects, and the simplest group goes first. Shrinking its game
drops whatever the fault doesn't need, and with it the rules that are innocent. The most specific
rule that is left is the cause. A later group that this rule could explain needs no game of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from attrs import define

from tictacspec.conformance.changes.change import broken_rule
from tictacspec.conformance.diagnose.client import BudgetedClient
from tictacspec.conformance.diagnose.model import Model
from tictacspec.conformance.diagnose.shrink import shrink
from tictacspec.conformance.run.mismatch import LEGAL_EXTRA, LEGAL_MISSING, Mismatch, Suspect
from tictacspec.conformance.run.results import WORD_RULES, Result
from tictacspec.conformance.vectors.checks import MismatchKind
from tictacspec.conformance.vectors.generated import GENERATED
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import JUDGE, OBSERVATION, STANDS_ALONE

_OF_LEGALITY = MismatchKind.ALLOWED | MismatchKind.DENIED | MismatchKind.OTHER

_REPORTED = (LEGAL_EXTRA, LEGAL_MISSING, "hand", "last_board", "reason")

Belongs = Callable[[Result, Mismatch], bool]


@define(eq=False)
class Witness:
    """A game that goes wrong, and the results that it stands for.

    Attributes:
        original: The case that it came from.
        result: The engine's reply to it, as far as it has been shrunk.
        cause: The most specific rule that none of its forms has ruled out.
        common_rules: The suspects that all of its mismatches share.
        is_exact: An exact finding predicts it, and so settles the cause.
        is_minimal: No smaller game was left to try.
    """

    original: Result
    result: Result
    mismatch: Mismatch
    cause: Suspect
    results: list[Result]
    common_rules: set[str]
    is_exact: bool = False
    is_minimal: bool = False

    def could_be(self, rule: str) -> bool:
        return any(suspect.rule == rule for suspect in self.mismatch.suspects)

    def absorb(self, other: "Witness") -> None:
        """Stand for another witness's results too."""
        self.results += other.results
        if other.could_be(self.cause.rule):
            self.common_rules &= other.common_rules


def find_witnesses(
    client: BudgetedClient, model: Model, results: Iterable[Result]
) -> list[tuple[str, Witness]]:
    """Return a witness for each rule to blame, with that rule."""
    results = list(results)
    exact: dict[str, Witness] = {}
    for witness in _groups(results, model.predicts):
        rule, own_model = _change_behind(model, witness)
        if rule in exact:
            exact[rule].absorb(witness)
        else:
            exact[rule], witness.is_exact = witness, True
            _shrink(client, model, witness, own_model.predicts, is_cause_open=False)

    def is_unpredicted(result: Result, mismatch: Mismatch) -> bool:
        """A step that the changes get wrong in another way mixes two faults, and shows neither."""
        same = mismatch.step, mismatch.kind, mismatch.suspects
        return any(
            (left.step, left.kind, left.suspects) == same for left in model.mismatches(result)
        )

    named: dict[str, Witness] = {}
    for witness in _groups(results, is_unpredicted):
        if not any(map(witness.could_be, named)):
            _shrink(client, model, witness, is_unpredicted, is_cause_open=True)
        rule = next(filter(witness.could_be, named), witness.cause.rule)
        if named.setdefault(rule, witness) is not witness:
            named[rule].absorb(witness)
    _merge_knock_on_effects(named)
    in_play = _suspected_in_play(results)
    only_reported = [
        named.pop(rule)
        for rule, witness in list(named.items())
        if witness.mismatch.aspect in _REPORTED and rule not in in_play and rule not in WORD_RULES
    ]
    found = [*_by_blamed_rule(model, exact).items(), *_by_blamed_rule(model, named).items()]
    found += [(OBSERVATION, witness) for witness in _one_for_each_aspect(only_reported)]
    covered = {result for _, witness in found for result in witness.results}
    mixed = [result for result in results if result not in covered]
    if not found:
        return find_witnesses(client, Model(model.suite), mixed) if mixed else []
    found[0][1].results += mixed
    return found


def _suspected_in_play(results: list[Result]) -> set[str]:
    """Return the rules that could have led a game astray.

    An engine that only lists or counts wrongly keeps the others, so it can't be said to fail them.
    """
    return {rule for result in results if result.derailment for rule in result.derailment.rules}


def _one_for_each_aspect(witnesses: list[Witness]) -> list[Witness]:
    first: dict[str, Witness] = {}
    for witness in witnesses:
        if first.setdefault(witness.mismatch.aspect, witness) is not witness:
            first[witness.mismatch.aspect].absorb(witness)
    return list(first.values())


def _groups(results: list[Result], belongs: Belongs) -> list[Witness]:
    """Take the shortest game of each sort of mismatch, and put the most basic sort first."""
    sorts: defaultdict[object, list[tuple[Result, Mismatch]]] = defaultdict(list)
    for result in results:
        for mismatch in result.mismatches:
            if belongs(result, mismatch):
                sort = result.capabilities.judged, mismatch.suspects, mismatch.kind
                sorts[sort].append((result, mismatch))
                if mismatch.aspect in ("hand", "last_board"):
                    break  # what goes wrong later most likely follows from this

    def plainness(pair: tuple[Result, Mismatch]) -> tuple[bool, int]:
        return pair[0].vector.family == GENERATED, pair[1].step

    witnesses = []
    for pairs in sorts.values():
        result, mismatch = min(pairs, key=plainness)
        sharing = [result for result, _ in pairs]
        cause = mismatch.suspects[0]
        witnesses.append(Witness(result, result, mismatch, cause, sharing, mismatch.rules))
    return sorted(witnesses, key=_simplicity)


def _simplicity(witness: Witness) -> tuple[bool, tuple[Suspect, ...], int]:
    return witness.result.capabilities.judged, witness.mismatch.suspects, witness.mismatch.step


def _change_behind(model: Model, witness: Witness) -> tuple[str, Model]:
    """Return the rule whose changes alone predict a witness, and a model of just those."""
    suite, changes_by_rule = model.suite, defaultdict(list)
    for change in model.changes:
        if change.judged == witness.result.capabilities.judged:
            changes_by_rule[broken_rule(suite, change)].append(change)
    for rule, changes in changes_by_rule.items():
        own_model = Model(suite, changes)
        if own_model.predicts(witness.result, witness.mismatch):
            return rule, own_model
    return next(filter(witness.could_be, changes_by_rule), next(iter(changes_by_rule))), model


def _shrink(
    client: BudgetedClient, model: Model, witness: Witness, belongs: Belongs, is_cause_open: bool
) -> None:
    """Shrink a witness in place, without letting it slip to another fault."""
    kinds, aspect = witness.mismatch.kind, witness.mismatch.aspect
    # A generated game may show a fault only by its later effects, so it may change its kind.
    if witness.original.vector.family == GENERATED and not kinds & _OF_LEGALITY:
        kinds = ~_OF_LEGALITY

    def test(playout: Playout) -> int | None:
        nonlocal kinds
        result = client.ask(playout)
        for mismatch in result.mismatches:
            cause = mismatch.suspects[0]
            has_lost_its_words = witness.cause.rule in WORD_RULES and cause.rule not in WORD_RULES
            is_alike = mismatch.kind & kinds or (has_lost_its_words and mismatch.aspect == aspect)
            is_same_cause = witness.cause.rule in mismatch.rules or cause.rank <= witness.cause.rank
            if is_alike and (is_same_cause or not is_cause_open) and belongs(result, mismatch):
                if witness.cause.rule not in mismatch.rules or cause.rank < witness.cause.rank:
                    witness.cause = cause
                witness.result, witness.mismatch = result, mismatch
                witness.common_rules &= mismatch.rules
                kinds |= mismatch.kind
                return mismatch.step
        return None

    if witness.mismatch.other_game:  # two games with clashing keys, which are short already
        witness.is_minimal = True
        return
    with client.spending(1 / 2, is_vital=False):
        playout = witness.result.playout().prefix(witness.mismatch.step)
        if client.restarts_each_time and test(playout) is None:
            witness.cause = Suspect(0, STANDS_ALONE)  # it goes wrong only after other games
            return
        shrink(model.suite, playout, test)
        witness.is_minimal = True


def _merge_knock_on_effects(named: dict[str, Witness]) -> None:
    """Drop each witness that another broken rule could account for, though not the reverse."""
    for rule, witness in list(named.items()):
        for other_rule, other in named.items():
            if witness.could_be(other_rule) and not other.could_be(rule) and other is not witness:
                other.absorb(named.pop(rule))
                break


def _by_blamed_rule(model: Model, witnesses: dict[str, Witness]) -> dict[str, Witness]:
    """Blame a general rule where all its special cases are broken, and `judge` for its own."""
    merged: dict[str, Witness] = {}
    for rule, witness in witnesses.items():
        capabilities = witness.result.capabilities
        is_of_judge = capabilities.judged and "play" in capabilities.can and rule != STANDS_ALONE
        blamed = JUDGE if is_of_judge else model.suite.generalised(rule, witnesses)
        if merged.setdefault(blamed, witness) is not witness:
            merged[blamed].absorb(witness)
    return merged
