"""Making a failing game as short and plain as it will go."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest

from tictacspec.conformance.suites.playout import Playout
from tictacspec.conformance.suites.suite import Suite
from tictacspec.conformance.suites.words import without_words
from tictacspec.games.core import Move, Settings
from tictacspec.records.session import is_word

Candidate = tuple[Settings, list[Move]]
# Tries a game on the engine. If it fails in the same way, returns how many of its moves that took.
Test = Callable[[Playout], int | None]


def shrink(suite: Suite, failing: Playout, test: Test) -> None:
    """Try smaller and smaller games. The last that fails the test is the smallest found."""
    tried = {(*failing.options.values(), *failing.moves)}
    passes = (_fewer_words, _whole_stretches, _smaller_tables, _windows, _rounds_by_seat)
    while True:
        simpler = ((failing.options, moves) for moves in _simpler(suite, failing))
        shorter = (candidate for each in passes for candidate in each(failing))
        # The boldest simplification comes first, as it makes every later attempt plainer.
        for options, moves in chain(islice(simpler, 1), shorter, simpler):
            key = (*options.values(), *moves)
            if key in tried:
                continue
            tried.add(key)
            candidate = Playout(failing.terms, options, moves)
            if (length := test(candidate)) is not None:
                failing = candidate.prefix(length)
                break
        else:
            return


def _simpler(suite: Suite, playout: Playout) -> Iterator[list[Move]]:
    return iter(() if playout.has_words else suite.simpler(playout))


def _fewer_words(playout: Playout) -> Iterator[Candidate]:
    """With a plain game in the place of its start or its end, or without a word and its moves."""
    moves = playout.moves
    ends = [at + 1 for at, move in enumerate(moves) if is_word(move)]
    for end in reversed(ends[:-1]):
        yield playout.options, without_words(playout, end).moves + moves[end:]
    plain = without_words(playout, len(moves)).moves if ends else []
    for end in ends[:-1]:
        yield playout.options, moves[:end] + plain[len(without_words(playout, end).moves) :]
    for end in ends:
        for size in (2, 3):
            yield playout.options, moves[: max(end - size, 0)] + moves[end:]


def _whole_stretches(playout: Playout) -> Iterator[Candidate]:
    """Without the refused moves; without any run of whole rounds."""
    moves, steps = playout.moves, playout.steps
    accepted = [
        move for move, step in zip(moves[:-1], steps[1:], strict=False) if not step.refusals
    ]
    yield playout.options, accepted + moves[-1:]
    starts = [0, *(index for index, step in enumerate(steps[:-1]) if step.last_board)]
    for number, start in enumerate(starts):
        for end in reversed(starts[number + 1 :]):
            yield playout.options, moves[:start] + moves[end:]


def _smaller_tables(playout: Playout) -> Iterator[Candidate]:
    """With an earlier value of a set-up option, and perhaps without one player's moves."""
    seats = _by_seat(playout)
    for name, option in playout.game.options.items():
        values = playout.terms.choices[name]
        for value in () if option.is_ruling else values[: values.index(playout.options[name])]:
            options = {**playout.options, name: value}
            yield options, playout.moves
            for left_out in range(len(seats)):
                yield options, _in_turn(seats[:left_out] + seats[left_out + 1 :])


def _windows(playout: Playout) -> Iterator[Candidate]:
    """Without a run of moves. A move by every player keeps the rest with their owners."""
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
    """Without one move of each player, where one player's comes from another round."""
    seats = _by_seat(playout)
    for odd, own in enumerate(seats):
        for own_round in range(len(own)):
            for round_ in range(len(own)):
                cuts = [own_round if seat == odd else round_ for seat in range(len(seats))]
                kept = [it[:cut] + it[cut + 1 :] for it, cut in zip(seats, cuts, strict=True)]
                yield playout.options, _in_turn(kept)


def _by_seat(playout: Playout) -> list[list[Move]]:
    return [playout.moves[seat :: playout.players] for seat in range(playout.players)]


def _in_turn(seats: list[list[Move]]) -> list[Move]:
    return [move for round_ in zip_longest(*seats) for move in round_ if move is not None]
