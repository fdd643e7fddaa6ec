"""Questioning an engine until its game can be stated as changes to the rules."""

from collections.abc import Callable, Iterator

from attrs import evolve

from tictacspec.conformance.diagnose.asking import Asker
from tictacspec.conformance.diagnose.board import views
from tictacspec.conformance.diagnose.lines import Lines
from tictacspec.conformance.diagnose.model import BOARD, ROTATION, Change, Left, Model
from tictacspec.conformance.run.compare import Difference
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.suites.checks import Wrong
from tictacspec.conformance.suites.family import first_playout
from tictacspec.conformance.suites.playout import Playout, Terms

Finder = Callable[[Asker, Model, Terms, Left], Iterator[Change]]


def find_changes(asker: Asker, model: Model, terms: Terms, wrong: list[Result]) -> Model:
    """Each kind is looked for only if some of what is left points to it."""
    finders: list[Finder] = [_lines] if model.judged else [_view, _rotations, _numbers, _lines]
    for find in finders:
        found: list[Change] = []
        with asker.using(2 / 3):
            for change in find(asker, model, terms, model.examine(wrong)[0]):
                found.append(change)  # what is found before the limit is kept
        model = model.plus(*found)
    return model


def _shows(left: Left, wrong: Wrong) -> bool:
    return any(it.wrong & wrong for found in left.values() for it in found)


def _view(asker: Asker, model: Model, terms: Terms, left: Left) -> Iterator[Change]:
    if not _shows(left, Wrong.BOARD):
        return
    game = terms.game
    # These placements look different from every side, and end no game.
    places = [game.grid.names[at % len(game.grid.names)] for at in (1, 0, 23, 6)]
    result = asker.ask(first_playout(terms, map(game.notation.read, places)))
    for words in views(game.grid) if result.differences else ():
        if not any(it.derails for it in model.plus(Change(BOARD, words)).differences(result)):
            yield Change(BOARD, words)


def _rotations(asker: Asker, model: Model, terms: Terms, left: Left) -> Iterator[Change]:
    """Turn each level with one peg on the board, in each hole."""
    boards = [(result, it) for result in left for it in left[result] if it.wrong == Wrong.BOARD]
    turned = {result.moves[it.step - 1] for result, it in boards if it.step}
    places = terms.game.grid.names
    for move in filter(turned.__contains__, model.suite.rotations):
        words = []
        for hole in places:
            result = asker.ask(first_playout(terms, [hole, move]))
            found = [it for it in model.differences(result) if it.derails]
            if result.error or any((it.step, it.wrong) != (2, Wrong.BOARD) for it in found):
                break
            for wrong in found:
                pegs = zip(places, wrong.actual["board"], strict=True)
                words.append(f"{hole}>{'+'.join(place for place, peg in pegs if peg != '.')}")
        else:
            if words:
                yield Change(ROTATION, (move, *words))


def _numbers(asker: Asker, model: Model, terms: Terms, left: Left) -> Iterator[Change]:
    """Halve the values that fit, with a game that is made for the middle one."""
    for number in model.suite.numbers:
        pointing = (it for it in left if any(number.rule in wrong.rules for wrong in left[it]))
        if not (sample := next(pointing, None)):
            continue
        fitting = {value: Change(number.kind, (str(value),)) for value in number.candidates}
        count = 0
        while count != len(fitting) > 1:
            count, middle = len(fitting), list(fitting)[(len(fitting) - 1) // 2]
            draft = Playout(evolve(terms, game=model.plus(fitting[middle]).game), sample.options)
            number.probe(draft, middle)
            if (result := asker.ask(Playout(terms, sample.options, draft.moves))).error:
                break
            fitting = {
                value: change
                for value, change in fitting.items()
                if not _bears_on(model.plus(change).differences(result))
            }
        if len(fitting) == 1 and not fitting.keys() & {number.right, number.candidates[-1]}:
            yield from fitting.values()
            model = model.plus(*fitting.values())


def _bears_on(found: list[Difference]) -> bool:
    return any(it.derails or "hand" in it.keys for it in found)


def _lines(asker: Asker, model: Model, terms: Terms, left: Left) -> Iterator[Change]:
    lines = Lines(asker, model, terms)
    if _shows(left, Wrong.MISSED_WIN):
        yield from lines.missing()
    if _shows(left, Wrong.FALSE_WIN):
        yield from lines.false(left)
