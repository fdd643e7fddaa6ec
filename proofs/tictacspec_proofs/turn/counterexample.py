"""From a counterexample to a game that reaches it. No proof depends on this."""

from random import Random

from tictacspec.records.record import Record
from tictacspec_proofs.boards.games import record
from tictacspec_proofs.boards.geometry import CUBE, UPPER_ROTATIONS, carried, quarter_turn
from tictacspec_proofs.checking.prover import Search
from tictacspec_proofs.symbolic.terms import all_of, any_of
from tictacspec_proofs.turn import effects
from tictacspec_proofs.turn.state import State

_ATTEMPTS = 20

Pegs = tuple[int, ...]


def search(state: State) -> Search:
    setup = state.setup
    spent = setup.players * setup.pegs - sum(state.hand)
    # The rotations in a row began at the opening, or after a peg of the right player's.
    begun = []
    for in_a_row in range(26):
        placer = (state.to_move - 2 - in_a_row) % setup.players
        at_the_opening = all_of([spent == 0, placer == setup.players - 1])
        placed = any_of([at_the_opening, state.hand[placer] < setup.pegs])
        begun.append(all_of([state.in_a_row == in_a_row, placed]))
    short = [all_of([spent <= most, state.in_a_row <= 2]) for most in (0, 2, 8)]
    return Search(state, [all_of([any_of(begun), x]) for x in (*short, spent <= 16, True)], game)


def game(state: State) -> Record | None:
    for seed in range(_ATTEMPTS):
        moves = _backwards(state, Random(seed))
        reached = effects.opening(state.setup)
        for move in moves:
            if not effects.legal(reached, move):
                break
            reached = effects.after(reached, move)
        else:
            if reached == state:
                return record(state.setup.game, moves, **state.setup.settings)
    return None


def _backwards(state: State, chance: Random) -> list[str]:
    """Take moves back until the board is empty. A player with no peg on it turns a level."""
    pegs, to_move, moves = state.pegs, state.to_move, list[str]()
    while len(moves) < state.in_a_row or any(pegs) or to_move != 1:
        to_move = (to_move - 2) % state.setup.players + 1
        rotates = len(moves) < state.in_a_row or not pegs[to_move - 1]
        earlier = _turned_back(pegs) if rotates else _lifted(pegs, to_move)
        if rotates and not moves:
            last = f"{state.last_level}{'cw' if state.last_clockwise else 'ccw'}"
            earlier = [each for each in earlier if each[0] == last]
        elif rotates:
            earlier = [each for each in earlier if not _reverses(each[0], moves[-1])]
        chance.shuffle(earlier)
        quiet = next((each for each in earlier if not any(map(CUBE.has_line, each[1]))), None)
        if not quiet:
            break
        moves.append(quiet[0])
        pegs = quiet[1]
    return moves[::-1]


def _turned_back(pegs: Pegs) -> list[tuple[str, Pegs]]:
    return [
        (move, tuple(carried(own, quarter_turn(level, not clockwise)) for own in pegs))
        for move, (level, clockwise) in UPPER_ROTATIONS.items()
    ]


def _lifted(pegs: Pegs, player: int) -> list[tuple[str, Pegs]]:
    return [
        (name, tuple(own & ~(1 << hole) for own in pegs))
        for hole, name in enumerate(CUBE.names)
        if pegs[player - 1] >> hole & 1
    ]


def _reverses(move: str, other: str) -> bool:
    return other in UPPER_ROTATIONS and move != other and move[0] == other[0]
