"""Making a failing game as short and plain as it will go."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from attrs import evolve

from tictacspec.games.core import Move, Settings, Value
from tictacspec.playtest import plainer, shorter
from tictacspec.records.record import Record

# For each option that may change, the values that it may take. The plainest comes first.
Choices = Mapping[str, Sequence[Value]]

# A test plays a game, leaving out any move that it can't send, such as an `undo` with nothing to
# take back. If the game fails in the same way, it returns the moves that it played up to the
# failure. Otherwise it returns None. To stop the search, it raises an exception.
Test = Callable[[Record], Sequence[Move] | None]


def shrink(failing: Record, test: Test, choices: Choices) -> Record:
    """Return the smallest failing game that was found: the last for which `test` saw the failure.

    The failing game should end with the move that fails.
    """
    tried = {(*failing.options.values(), *failing.moves)}
    while True:
        for options, moves in _candidates(failing, choices):
            key = (*options.values(), *moves)
            if key in tried:
                continue
            tried.add(key)
            candidate = evolve(failing, options=options, moves=tuple(moves))
            played = test(candidate)
            if played is not None:
                failing = evolve(candidate, moves=tuple(played))
                tried.add((*options.values(), *played))
                break
        else:
            return failing


def _candidates(record: Record, choices: Choices) -> Iterator[tuple[Settings, list[Move]]]:
    """Yield games to try in place of this one. Those that gain most for a try come first."""
    moves, steps = list(record.moves), list(record.steps())
    players = len(steps[0].position.hand)
    plainer_games = plainer.plainer_moves(record.game, moves, steps)

    def under_the_same_options(
        *sources: Iterator[list[Move]],
    ) -> Iterator[tuple[Settings, list[Move]]]:
        return ((record.options, changed) for source in sources for changed in source)

    yield from under_the_same_options(
        islice(plainer_games, 1),  # the biggest simplification comes first
        shorter.without_some_words(moves, steps),
        shorter.without_refusals_or_rounds(moves, steps),
    )
    for name, value in _plainer_values(record.options, choices):
        options = {**record.options, name: value}
        yield options, moves
        if not record.game.options[name].is_ruling:  # so there may be a player fewer
            yield from ((options, rest) for rest in shorter.without_a_player(moves, players))
    yield from under_the_same_options(
        shorter.without_some_cycles(moves, players),
        shorter.without_a_move_of_each_player(moves, players),
        plainer_games,
        shorter.without_any_run(moves),
        shorter.without_two_moves(moves),
    )


def _plainer_values(options: Settings, choices: Choices) -> Iterator[tuple[str, Value]]:
    for name, values in choices.items():
        if options.get(name) in values:
            for value in values[: values.index(options[name])]:
                yield name, value
