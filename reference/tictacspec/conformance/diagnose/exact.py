"""Questioning an engine until its game can be stated as changes to the rules."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from attrs import evolve

from tictacspec.conformance.changes.change import (
    BOARD,
    LINE_KINDS,
    MISSING_LINE,
    ROTATION,
    Change,
    broken_rule,
)
from tictacspec.conformance.changes.views import views
from tictacspec.conformance.diagnose.client import BudgetedClient
from tictacspec.conformance.diagnose.diagnosis import Finding
from tictacspec.conformance.diagnose.lines import LineSearch
from tictacspec.conformance.diagnose.model import Model, Unexplained
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.vectors.checks import MismatchKind
from tictacspec.conformance.vectors.family import first_playout, script, setups, spread
from tictacspec.conformance.vectors.playout import Capabilities, Playout, Script
from tictacspec.conformance.vectors.suite import Number
from tictacspec.games.core import Settings
from tictacspec.records.record import Json

Finder = Callable[[BudgetedClient, Model, Capabilities, Unexplained], Iterator[Change]]


def find_changes(client: BudgetedClient, run: GameRun, wrong: list[Result]) -> Model:
    """Look for each kind of change that the unexplained mismatches point to."""
    played = [result for result in wrong if not result.capabilities.judged]
    judged = [result for result in wrong if result.capabilities.judged]
    finders: list[Finder] = [_view, _rotations, _house_rules, _numbers, _lines]
    searches = [(find, run.capabilities, played) for find in finders]
    if judged:
        searches.append((_lines, judged[0].capabilities, judged))
    model = Model(run.suite)
    for find, capabilities, results in searches:
        found: list[Change] = []
        unexplained = {result: model.mismatches(result) for result in results}
        with client.spending(2 / 3):
            for change in find(client, model, capabilities, unexplained):
                found.append(change)  # one at a time, to keep those found before the limit
        model = model.plus(*found)
    return model


def verified(model: Model, answers: list[Result]) -> Model:
    """Return the model without the changes that any reply contradicts or casts doubt on.

    Two kinds of change can fit the replies by chance. If a line that never won in the search does
    win elsewhere, then the engine's wins depend on more than the line, and no line is called
    missing. And a wrong count shows only many steps later, so it is stated only if no game still
    goes astray in a way that its own rule would best explain.
    """
    suite = model.suite
    while True:
        checked = model.verified(answers)
        dropped = set(model.changes) - set(checked.changes)
        unreliable = {change.judged for change in dropped if change.kind == MISSING_LINE}
        model = checked
        counts = [
            change for change in model.changes if change.kind not in (*LINE_KINDS, ROTATION, BOARD)
        ]
        wrong = [result for result in answers if counts and result.mismatches]
        left = (mismatch for result in wrong for mismatch in model.mismatches(result))
        suspected = {
            mismatch.suspects[0].rule
            for mismatch in left
            if mismatch.derails or mismatch.aspect == "hand"
        }
        doubtful = {change for change in counts if broken_rule(suite, change) in suspected}
        doubtful |= {
            change
            for change in model.changes
            if change.kind == MISSING_LINE and change.judged in unreliable
        }
        if not doubtful:
            return model
        model = Model(suite, set(model.changes) - doubtful)


def _shows(unexplained: Unexplained, kind: MismatchKind) -> bool:
    return any(mismatch.kind & kind for left in unexplained.values() for mismatch in left)


def _pointing_to(unexplained: Unexplained, rule: str) -> Result | None:
    """Return a result that this rule could have made go wrong."""
    for result, left in unexplained.items():
        if any(rule in mismatch.rules for mismatch in left):
            return result
    return None


def _fits(model: Model, result: Result) -> bool:
    return not any(left.derails or left.aspect == "hand" for left in model.mismatches(result))


def _view(
    client: BudgetedClient, model: Model, capabilities: Capabilities, unexplained: Unexplained
) -> Iterator[Change]:
    if not _shows(unexplained, MismatchKind.BOARD):
        return
    game = capabilities.game
    # These placements look different from every side, and end no game.
    places = [game.grid.names[at % len(game.grid.names)] for at in (1, 0, 23, 6)]
    result = client.ask(first_playout(capabilities, map(game.notation.read, places)))
    if result.derailment:
        for axes in views(game.grid):
            change = Change(BOARD, axes)
            if not any(left.derails for left in model.plus(change).mismatches(result)):
                yield change


def _rotations(
    client: BudgetedClient, model: Model, capabilities: Capabilities, unexplained: Unexplained
) -> Iterator[Change]:
    """Turn each doubtful level with one peg on the board, in each hole."""
    if not model.suite.rotations:
        return
    doubtful = {
        result.vector.move(mismatch.step)
        for result, left in unexplained.items()
        for mismatch in left
        if mismatch.kind == MismatchKind.BOARD and mismatch.step
    }
    for rotation in model.suite.rotations:
        if rotation in doubtful and (sends := _wrong_holes(client, model, capabilities, rotation)):
            yield Change(ROTATION, (rotation, *sends))


def _wrong_holes(
    client: BudgetedClient, model: Model, capabilities: Capabilities, rotation: str
) -> list[str]:
    """Return `4a1>4a4` for each peg that goes astray; nothing if something else goes wrong too."""
    holes, sends = capabilities.game.grid.names, []
    for hole in holes:
        result = client.ask(first_playout(capabilities, [hole, rotation]))
        astray = [left for left in model.mismatches(result) if left.derails]
        if result.error or any(
            (left.step, left.kind) != (2, MismatchKind.BOARD) for left in astray
        ):
            return []
        if astray:
            board = model.as_the_rules_show(result.unpack()[1][2].board or "")
            targets = [target for target, peg in zip(holes, board, strict=True) if peg != "."]
            sends.append(f"{hole}>{'+'.join(targets)}")
    return sends


def _house_rules(
    client: BudgetedClient, model: Model, capabilities: Capabilities, unexplained: Unexplained
) -> Iterator[Change]:
    for house_rule in model.suite.house_rules:
        if not (sample := _pointing_to(unexplained, house_rule.rule)):
            continue
        changed = model.plus(Change(house_rule.kind))
        results = [
            _ask_as_if(client, changed, capabilities, options, probe)
            for options in _under_each_set_up(capabilities, sample)
            for probe in house_rule.probes
        ]
        fits_all = all(not result.error and _fits(changed, result) for result in results)
        if fits_all and not all(_fits(model, result) for result in results):
            yield Change(house_rule.kind)


def _numbers(
    client: BudgetedClient, model: Model, capabilities: Capabilities, unexplained: Unexplained
) -> Iterator[Change]:
    """Yield each wrong number that is the same under every set-up."""
    for number in model.suite.numbers:
        if not (sample := _pointing_to(unexplained, number.rule)):
            continue
        values = {
            _number(client, model, capabilities, number, options)
            for options in _under_each_set_up(capabilities, sample)
        }
        # The highest candidate also fits an engine that has no limit at all.
        if len(values) == 1 and values.isdisjoint({None, number.right, number.candidates[-1]}):
            yield (change := Change(number.kind, (str(values.pop()),)))
            model = model.plus(change)


def _number(
    client: BudgetedClient,
    model: Model,
    capabilities: Capabilities,
    number: Number,
    options: Settings,
) -> int | None:
    """Halve the values that fit, each time with a game that is made for the middle one."""
    fitting = {value: model.plus(Change(number.kind, (str(value),))) for value in number.candidates}
    count = 0
    while count != len(fitting) > 1:
        count, middle = len(fitting), list(fitting)[(len(fitting) - 1) // 2]
        probe = script(number.probe, middle)
        result = _ask_as_if(client, fitting[middle], capabilities, options, probe)
        if result.error:
            return None
        fitting = {value: changed for value, changed in fitting.items() if _fits(changed, result)}
    return next(iter(fitting)) if len(fitting) == 1 else None


def _under_each_set_up(capabilities: Capabilities, sample: Result) -> list[Settings]:
    """Return a case's readings with each number of players, or each starter, that is offered."""
    return [sample.vector.options | set_up for set_up, _ in setups(capabilities)]


def _ask_as_if(
    client: BudgetedClient,
    changed: Model,
    capabilities: Capabilities,
    options: Settings,
    probe: Script,
) -> Result:
    """Send the moves that a script makes in the changed game."""
    probe(draft := Playout(evolve(capabilities, game=changed.game), options))
    return client.ask(Playout(capabilities, options, draft.moves))


def _lines(
    client: BudgetedClient, model: Model, capabilities: Capabilities, unexplained: Unexplained
) -> Iterator[Change]:
    """Seek wrong lines under the first set-up, and yield those that every other has too."""
    search, *others = (
        LineSearch(client, model, capabilities.narrowed(set_up))
        for set_up, _ in setups(capabilities)
    )
    found: list[Iterable[Change]] = []
    if _shows(unexplained, MismatchKind.MISSED_WIN):
        found.append(search.missing_lines())
    if _shows(unexplained, MismatchKind.FALSE_WIN):
        found.append(search.false_lines(unexplained))
    for change in chain(*found):
        if all(other.confirms(change) for other in others):
            yield change


def finding_of(run: GameRun, change: Change) -> Finding:
    suite, kind, words = run.suite, change.kind, change.words
    numbers = {number.kind: number for number in suite.numbers}
    data: Json = {}
    if kind in LINE_KINDS:
        verb = "doesn't win" if kind == MISSING_LINE else "wins, and is no line"
        text, data = f"{' '.join(words)} {verb}.", {"holes": list(words)}
    elif kind == ROTATION:
        sends = {hole: to[0] if len(to) == 1 else to or None for hole, to in change.sends.items()}
        text = f"{words[0]} takes the pegs of {len(sends)} holes to the wrong place."
        data = {"move": words[0], "sends": sends}
    elif kind == BOARD:
        view = views(suite.game.grid)[words].description
        text, data = f"The engine's board is the right one, but {view}.", {"axes": list(words)}
    elif kind in numbers:
        number, value = numbers[kind], int(words[0])
        text = f"The engine counts {value} {number.what}, not {number.right}."
        if len(run.capabilities.choices.get(kind, ())) < 2:  # or the remark depends on the request
            text = f"{text} {number.remark(value, spread(run.capabilities, 0))}".strip()
        data = {"expected": number.right, "actual": value}
    else:
        text = next(house_rule.text for house_rule in suite.house_rules if house_rule.kind == kind)
    return Finding(kind, broken_rule(suite, change), text, data, change)
