"""Making a failing game as short and plain as it will go."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest

from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.conformance.vectors.words import without_words
from tictacspec.games.core import Move, Settings
from tictacspec.records.session import is_word

_MOST_ROUNDS_TO_MIX = 12  # the ways to mix them grow with the square of their number

Candidate = tuple[Settings, list[Move]]
# It tries a game on the engine. If that fails in the same way, it returns how many moves it took.
Test = Callable[[Playout], int | None]


def shrink(suite: Suite, failing: Playout, test: Test) -> None:
    """Try smaller and smaller games. The last that fails the test is the smallest found."""
    tried = {(*failing.options.values(), *failing.moves)}
    while True:
        for options, moves in _candidates(suite, failing):
            key = (*options.values(), *moves)
            if key in tried:
                continue
            tried.add(key)
            candidate = Playout(failing.capabilities, options, moves)
            if (length := test(candidate)) is not None:
                failing = candidate.prefix(length)
                break
        else:
            return


def _candidates(suite: Suite, playout: Playout) -> Iterator[Candidate]:
    simpler_moves = () if playout.has_words else suite.simpler(playout)
    simpler = ((playout.options, moves) for moves in simpler_moves)
    passes = (_fewer_words, _whole_stretches, _smaller_tables, _windows, _rounds_by_seat)
    shorter = (candidate for each in passes for candidate in each(playout))
    # The boldest simplification comes first, as it makes every later attempt plainer.
    return chain(islice(simpler, 1), shorter, simpler)


def _fewer_words(playout: Playout) -> Iterator[Candidate]:
    """Put a plain game in the place of the whole, its start or its end; or drop a word."""
    moves = playout.moves
    ends = [at + 1 for at, move in enumerate(moves) if is_word(move)]
    for end in reversed(ends):
        yield playout.options, without_words(playout, end).moves + moves[end:]
    plain = without_words(playout, len(moves)).moves if ends else []
    for end in ends[:-1]:
        yield playout.options, moves[:end] + plain[len(without_words(playout, end).moves) :]
    for end in ends:
        for size in (1, 2, 3):
            yield playout.options, moves[: max(end - size, 0)] + moves[end:]


def _whole_stretches(playout: Playout) -> Iterator[Candidate]:
    """Drop the refused moves, or any run of whole rounds."""
    moves, steps = playout.moves, playout.steps
    played = zip(moves[:-1], steps[1:], strict=False)
    yield playout.options, [move for move, step in played if not step.refusals] + moves[-1:]
    starts = [0, *(index for index, step in enumerate(steps[:-1]) if step.last_board)]
    for number, start in enumerate(starts):
        for end in reversed(starts[number + 1 :]):
            yield playout.options, moves[:start] + moves[end:]


def _smaller_tables(playout: Playout) -> Iterator[Candidate]:
    """Take an earlier value of a set-up option, and perhaps drop one player's moves."""
    seats = _by_seat(playout)
    for name, option in playout.game.options.items():
        values = playout.capabilities.choices[name]
        if option.is_ruling or playout.options[name] not in values:
            continue
        for value in values[: values.index(playout.options[name])]:
            options = {**playout.options, name: value}
            yield options, playout.moves
            for left_out in range(len(seats)):
                yield options, _in_turn(seats[:left_out] + seats[left_out + 1 :])


def _windows(playout: Playout) -> Iterator[Candidate]:
    """Drop a run of moves. A move by every player keeps the rest with their owners."""
    moves, players = playout.moves, playout.players
    rounds = len(moves) // players
    while rounds > 4:
        rounds //= 2
        for start in range(0, len(moves), rounds * players):
            yield playout.options, moves[:start] + moves[start + rounds * players :]
    # Four quarter turns cancel out, so runs of four matter too.
    for size in sorted({4 * players, 2 * players, players, 4, 1}, reverse=True):
        for start in range(len(moves) - size + 1):
            yield playout.options, moves[:start] + moves[start + size :]


def _rounds_by_seat(playout: Playout) -> Iterator[Candidate]:
    """Drop one move of each player, where one player's comes from another round."""
    seats = _by_seat(playout)
    if len(seats[0]) > _MOST_ROUNDS_TO_MIX:
        return
    for odd_seat, own in enumerate(seats):
        for odd_round in range(len(own)):
            for common_round in range(len(own)):
                kept = [list(moves) for moves in seats]
                for seat, moves in enumerate(kept):
                    cut = odd_round if seat == odd_seat else common_round
                    del moves[cut : cut + 1]
                yield playout.options, _in_turn(kept)


def _by_seat(playout: Playout) -> list[list[Move]]:
    return [playout.moves[seat :: playout.players] for seat in range(playout.players)]


def _in_turn(seats: list[list[Move]]) -> list[Move]:
    return [move for one_each in zip_longest(*seats) for move in one_each if move is not None]
