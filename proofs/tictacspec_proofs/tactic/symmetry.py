"""tictactactic treats its colours alike, and every side of its grid."""

from collections.abc import Callable
from functools import partial

from tictacspec_proofs.boards.geometry import GRID, carried
from tictacspec_proofs.boards.shown import Result, listing
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.logic import either, renamed
from tictacspec_proofs.tactic import effects, invariant
from tictacspec_proofs.tactic.effects import other
from tictacspec_proofs.tactic.joining import JOINING
from tictacspec_proofs.tactic.state import AT_REST, Flight, State, live, shots

SUBJECT = Subject("symmetry", "Symmetry in tictactactic", uses=JOINING)

QUARTER = GRID.mapping(lambda row, column: (column, 2 - row))
MIRROR = GRID.mapping(lambda row, column: (row, 2 - column))


@SUBJECT.by("solver", "tactic.setup.first", "tactic.shot.turns")
def the_colours_can_be_swapped(prover: Prover) -> None:
    """While the game goes on, swapping Black and White, in the position and in `first`, and then
    shooting, is the same as shooting and then swapping. Refusals are the same too."""
    _commutes(prover, _swapped, lambda flight: flight, other)


@SUBJECT.by("solver", "tactic.row.eight")
def the_grid_can_be_turned_and_mirrored(prover: Prover) -> None:
    """For a quarter turn and a mirror, and so for all eight symmetries of the grid: while the game
    goes on, mapping a position and a shot, and then shooting, is the same as shooting and then
    mapping. Refusals are the same too."""
    for mapping in (QUARTER, MIRROR):
        _commutes(prover, partial(_moved, mapping), partial(_aimed, mapping), lambda each: each)


def _commutes(
    prover: Prover,
    position: Callable[[State], State],
    shot: Callable[[Flight], Flight],
    player: Callable[[int], int],
) -> None:
    """With bringing the balls to rest, and then with judging them."""
    for state, flight in shots(live()):
        image = position(state), shot(flight)
        with invariant.wherever(prover, state, flight=flight) as goal:
            grounds = effects.grounds(*image), effects.grounds(state, flight)
            goal.equal("the grounds against the image", *map(listing, grounds))
            expected = position(effects.at_rest(state, flight))
            goal.equal("the image at rest", effects.at_rest(*image), expected)
    for shooter in (1, 2):
        about = AT_REST, f"player {shooter} shot"
        with prover.given(invariant.at_rest(AT_REST), about=about) as goal:
            found = effects.settled(position(AT_REST), player(shooter))
            goal.equal("what follows the image", found, position(effects.settled(AT_REST, shooter)))


def _swapped(state: State) -> State:
    winner, reason = state.result
    return State(
        state.setup._replace(first=other(state.setup.first)),
        state.balls[::-1],
        state.hand[::-1],
        state.out[::-1],
        other(state.to_move),
        other(state.starter),
        state.score[::-1],
        Result(either(winner == 0, 0, other(winner)), reason),
        state.judged[::-1],
    )


def _moved(mapping: tuple[int, ...], state: State) -> State:
    balls, judged = (
        (carried(a, mapping), carried(b, mapping)) for a, b in (state.balls, state.judged)
    )
    return state._replace(balls=balls, judged=judged)


def _aimed(mapping: tuple[int, ...], flight: Flight) -> Flight:
    names = {name: GRID.names[to] for name, to in zip(GRID.names, mapping, strict=True)}
    displaced = tuple((renamed(a, names), renamed(b, names)) for a, b in flight.displaced)
    return flight._replace(lands=renamed(flight.lands, names), displaced=displaced)
