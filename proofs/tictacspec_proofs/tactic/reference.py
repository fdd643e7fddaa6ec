"""The reference's position and shot for those of the plain statement of the rules."""

from tictacspec import Shot
from tictacspec.games.tactic.model import Options, Player, Round
from tictacspec.games.tactic.rules import Position
from tictacspec_proofs.boards.geometry import GRID
from tictacspec_proofs.boards.steps import INTERPRETER, build, never_negative, outcome_of, places_of
from tictacspec_proofs.checking.prover import Unproved
from tictacspec_proofs.interpreter import Run
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.symbolic.values import either
from tictacspec_proofs.tactic.state import TACTIC, AnyShot, State


def position_of(state: State) -> Value:
    """Make the position with the reference's own constructors."""
    black, white = (
        build(Player, places_of(TACTIC, GRID, balls), never_negative(hand), never_negative(out))
        for balls, hand, out in zip(state.balls, state.hand, state.out, strict=True)
    )
    round_ = build(Round, black, white, state.starter, state.to_move)
    outcome = outcome_of(state.result, GRID, state.judged)
    return build(Position, build(Options, **state.setup._asdict()), round_, state.score, outcome)


def parts_of_shot(shot: AnyShot) -> dict[str, Value]:
    return {
        "lands": shot.lands,
        "direction": shot.direction,
        "travel": shot.travel,
        "deflected_at": either(shot.deflected, shot.deflected_at, None),
        "displaced": shot.displaced,
    }


def making(shot: AnyShot) -> Run:
    """Follow the constructor of `Shot`, with all its checks."""
    run = INTERPRETER.follow(Shot, **parts_of_shot(shot))
    if run.value is None and run.unfollowed:
        raise Unproved(f"The prover can't follow {run.unfollowed[0].exception}.")
    return run
