"""Ways to leave moves out of a game. `steps` are the opening and then the result of each move."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, zip_longest

from tictacspec.games.core import Move, Step
from tictacspec.records.session import is_word

Moves = list[Move]

_LONGEST_RUN = 14  # a whole round of tictactactic
# The ways to choose two moves grow with the square of their number.
_MOST_CYCLES_TO_MIX = 12
_MOST_MOVES_TO_PAIR = 16


def without_words(moves: Sequence[Move], steps: Sequence[Step]) -> Moves:
    """Return the plain game that leads to the same position, with the refusals on its way."""
    branches: list[list[tuple[Move, bool]]] = [[]]  # the original's moves, and then a copy's
    for move, after in zip(moves, steps[1:], strict=False):
        if not is_word(move):
            branches[-1].append((move, bool(after.refusals)))
        elif move == "undo":
            was_refused = True
            while was_refused:
                _, was_refused = branches[-1].pop()
        elif move == "copy":
            branches.append([])
        elif move == "back":
            branches.pop()
        elif move == "reset":
            branches = [[]]
    return [move for move, _ in chain(*branches)]


def without_some_words(moves: Moves, steps: Sequence[Step]) -> Iterator[Moves]:
    """Put a plain game in the place of the whole, its start or its end; or drop a word."""
    ends = [at + 1 for at, move in enumerate(moves) if is_word(move)]
    for end in reversed(ends):
        yield without_words(moves[:end], steps) + moves[end:]
    plain = without_words(moves, steps)
    for end in ends[:-1]:
        yield moves[:end] + plain[len(without_words(moves[:end], steps)) :]
    for end in ends:
        for size in (1, 2, 3):
            yield moves[: max(end - size, 0)] + moves[end:]


def without_refusals_or_rounds(moves: Moves, steps: Sequence[Step]) -> Iterator[Moves]:
    """Drop the refused moves, or any run of whole rounds of tictactactic."""
    played = zip(moves[:-1], steps[1:], strict=False)
    yield [move for move, step in played if not step.refusals] + moves[-1:]
    starts = [0, *(at for at, step in enumerate(steps[:-1]) if step.last_board)]
    for number, start in enumerate(starts):
        for end in reversed(starts[number + 1 :]):
            yield moves[:start] + moves[end:]


def without_a_player(moves: Moves, players: int) -> Iterator[Moves]:
    """Drop all the moves of one player."""
    by_player = _by_player(moves, players)
    for left_out in range(players):
        yield _in_turn(by_player[:left_out] + by_player[left_out + 1 :])


def without_some_cycles(moves: Moves, players: int) -> Iterator[Moves]:
    """Drop whole cycles. In a cycle each player moves once, so later moves keep their owners."""
    cycles = len(moves) // players
    while cycles > 4:
        cycles //= 2
        for start in range(0, len(moves), cycles * players):
            yield moves[:start] + moves[start + cycles * players :]
    # Four quarter turns cancel out, so runs of four matter too, and so do single moves.
    for size in sorted({4 * players, 2 * players, players, 4, 1}, reverse=True):
        yield from _without_a_run(moves, size)


def without_a_move_of_each_player(moves: Moves, players: int) -> Iterator[Moves]:
    """Drop one move of each player, where one player's comes from another cycle than the rest."""
    by_player = _by_player(moves, players)
    if len(by_player[0]) > _MOST_CYCLES_TO_MIX:
        return
    for odd_player, own_moves in enumerate(by_player):
        for odd_cycle in range(len(own_moves)):
            for common_cycle in range(len(own_moves)):
                kept = []
                for player, their_moves in enumerate(by_player):
                    cycle = odd_cycle if player == odd_player else common_cycle
                    kept.append(their_moves[:cycle] + their_moves[cycle + 1 :])
                yield _in_turn(kept)


def without_any_run(moves: Moves) -> Iterator[Moves]:
    """Drop any few moves in a row, even if the later ones then go to other players."""
    for size in range(_LONGEST_RUN, 1, -1):
        yield from _without_a_run(moves[:-1], size, moves[-1:])


def without_two_moves(moves: Moves) -> Iterator[Moves]:
    """Drop any two moves, or put a move in the place of an earlier one and drop a few after it."""
    if len(moves) > _MOST_MOVES_TO_PAIR:
        return
    for first, second in combinations(range(len(moves) - 1), 2):
        start, between = moves[:first], moves[first + 1 : second]
        yield start + between + moves[second + 1 :]
        for end in range(second + 1, min(second + 5, len(moves))):
            yield [*start, moves[second], *between, *moves[end:]]


def _without_a_run(moves: Moves, size: int, ending: Sequence[Move] = ()) -> Iterator[Moves]:
    for start in range(len(moves) - size + 1):
        yield [*moves[:start], *moves[start + size :], *ending]


def _by_player(moves: Moves, players: int) -> list[Moves]:
    return [moves[first::players] for first in range(players)]


def _in_turn(by_player: list[Moves]) -> Moves:
    return [move for cycle in zip_longest(*by_player) for move in cycle if move is not None]
