"""tictactactic treats its colours alike, and every side of its grid."""

from collections.abc import Callable
from functools import partial

from tictacspec_proofs.boards.geometry import GRID, carried
from tictacspec_proofs.boards.steps import Result, applying
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.values import either, renamed
from tictacspec_proofs.tactic import effects, invariant
from tictacspec_proofs.tactic.effects import other
from tictacspec_proofs.tactic.induction import INDUCTION
from tictacspec_proofs.tactic.state import AT_REST, AnyShot, State, live, shots

SUBJECT = Subject("symmetry", "Symmetry in tictactactic", uses=INDUCTION)

QUARTER = GRID.mapping(lambda row, column: (column, 2 - row))
MIRROR = GRID.mapping(lambda row, column: (row, 2 - column))


@SUBJECT.by("solver", "tactic.setup.first", "tactic.shot.turns")
def the_colours_can_be_swapped(prover: Prover) -> None:
    """While the game goes on, swapping Black and White, in the position and in `first`, and then
    shooting, is the same as shooting and then swapping. Refusals are the same too."""
    _commutes(prover, _swapped, lambda shot: shot, other)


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
    aim: Callable[[AnyShot], AnyShot],
    player: Callable[[int], int],
) -> None:
    """Check that a mapping commutes with bringing the balls to rest, and with judging them."""
    for state, shot in shots(live()):
        image = position(state), aim(shot)
        with invariant.wherever(prover, state, shot=shot) as goal:
            reasons = effects.refusals(*image), effects.refusals(state, shot)
            goal.equal("the refusals of the image", *map(applying, reasons))
            expected = position(effects.at_rest(state, shot))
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


def _aimed(mapping: tuple[int, ...], shot: AnyShot) -> AnyShot:
    names = {name: GRID.names[to] for name, to in zip(GRID.names, mapping, strict=True)}
    displaced = tuple((renamed(a, names), renamed(b, names)) for a, b in shot.displaced)
    return shot._replace(lands=renamed(shot.lands, names), displaced=displaced)
