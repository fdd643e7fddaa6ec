"""From a counterexample to a game that reaches it. No proof depends on this."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from tictacspec import Shot
from tictacspec.records.record import Record
from tictacspec_proofs.boards.games import record
from tictacspec_proofs.boards.geometry import GRID
from tictacspec_proofs.checking.prover import Search
from tictacspec_proofs.symbolic.terms import all_of, any_of
from tictacspec_proofs.symbolic.values import either, same
from tictacspec_proofs.tactic import effects
from tictacspec_proofs.tactic.state import TACTIC, AnyShot, Setup, State

# Indents that make one, two and three rows with the last of them.
_WINS = [each.split() for each in ("a1 b1 c1", "b1 c1 a2 a3 a1", "b1 a2 c2 b3 a1 c3 b2")]
_ROUNDS: list[list[list[str]]] = [[[], []], *([x, []] for x in _WINS), *([[], x] for x in _WINS)]
# The search runs when something is wrong, so it can't rely on the theorems that bound these.
_MOST_SHOTS, _MOST_OPENINGS = 14, 50

Game = tuple[State, list[str]]


def search(state: State) -> Search:
    black, white = (
        7 - lost - held for lost, held in zip(state.score[::-1], state.hand, strict=True)
    )
    ahead = either(state.starter == 1, black - white, white - black)
    alternating = ahead == (state.to_move != state.starter)
    # A player whose opponent has run out of balls shoots on alone.
    is_alone = either(state.to_move == 1, *state.hand[::-1]) == 0
    has_caught_up = either(state.to_move == state.starter, ahead >= 0, ahead <= 1)
    in_turn = any_of([alternating, all_of([is_alone, has_caught_up])])
    first_round = all_of([same(state.score, (0, 0)), state.starter == state.setup.first])
    # One, two and three rows, for a last prize that takes the score to five, six and seven.
    wins = {0o007: 5, 0o117: 6, 0o673: 7}
    plain_win = all_of(
        any_of([balls == 0, *(same((balls, won), pair) for pair in wins.items())])
        for balls, won in zip(state.judged, state.score, strict=True)
    )
    either_starts = same(
        (state.setup.next_starter, state.setup.replay_starter), ("alternate", "other")
    )
    early = [all_of([first_round, black + white <= 4]), first_round]
    later = [all_of([either_starts, any_of(won == 0 for won in state.score)]), either_starts, True]
    prize_fits = any_of([state.setup.extra_rows == "per-row", all_of(x < 7 for x in state.score)])
    reachable = all_of([in_turn, plain_win, prize_fits])
    return Search(state, [all_of([reachable, each]) for each in early + later], game)


def game(state: State) -> Record | None:
    for opening, earlier in _openings(state.setup).items():
        for plans in _plans(state, opening):
            for reached, moves in _round(opening, plans):
                if reached == state:
                    return record(TACTIC, map(Shot, earlier + moves), **state.setup._asdict())
    return None


def _plans(state: State, opening: State) -> Iterator[list[list[str]]]:
    """For each player, the indents to fill in the last round."""
    pieces = state.balls if state.goes_on else state.judged
    names = [[x for at, x in enumerate(GRID.names) if own >> at & 1] for own in pieces]
    if not state.goes_on:
        yield from ([own[at:] + own[:at] for own in names] for at in range(max(map(len, names))))
    elif (opening.score, opening.starter) == (state.score, state.starter):
        yield names


@cache
def _openings(setup: Setup) -> dict[State, list[str]]:
    """Openings of rounds, each with a short game that reaches it."""
    waiting = [effects.opening(setup)]
    found: dict[State, list[str]] = {waiting[0]: []}
    for opening in islice(waiting, _MOST_OPENINGS):
        for plans in _ROUNDS:
            *_, (reached, moves) = _round(opening, plans)
            if reached.goes_on and reached not in found:
                found[reached] = found[opening] + moves
                waiting.append(reached)
    return found


def _round(state: State, plans: Sequence[Sequence[str]]) -> Iterator[Game]:
    """Each state to the round's end, if the players fill their indents and then miss."""
    left, moves, over = [iter(plan) for plan in plans], list[str](), False
    yield state, moves
    while not over and len(moves) < _MOST_SHOTS:
        moves = [*moves, next(left[state.to_move - 1], "miss")]
        rest = effects.at_rest(state, AnyShot(moves[-1]))
        state, over = effects.settled(rest, state.to_move), effects.ends_round(rest)
        yield state, moves
