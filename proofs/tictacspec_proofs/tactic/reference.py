"""Calls of the reference: a state as a real position, and what the public API makes of it."""

from tictacspec import Shot
from tictacspec.games.tactic.model import Options
from tictacspec.games.tactic.rules import Position
from tictacspec.games.tactic.shooting import Round
from tictacspec_proofs.boards import shown
from tictacspec_proofs.boards.geometry import GRID
from tictacspec_proofs.boards.shown import Shown
from tictacspec_proofs.symbolic.merging import merged
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.tactic.state import LANDINGS, Flight, Setup, State

# A state must hold all that a position does.
FIELDS = {
    Position: "options round starter score outcome",
    Options: " ".join(Setup._fields),
    Round: "balls hand out to_move",
    Shot: "lands direction travel deflected_at displaced",
}


def position_of(state: State) -> Position:
    round_ = Round(state.balls, state.hand, state.out, state.to_move)
    outcome = shown.outcome_of(state.result, GRID, state.judged)
    return Position(Options(*state.setup), round_, state.starter, state.score, outcome)


def state_of(position: Value) -> State:
    options, round_, outcome = position.options, position.round, position.outcome
    if (type(position), type(options), type(round_)) != (Position, Options, Round):
        raise TypeError("the position, or a part of it, has another class")
    black, white = shown.judged_of(outcome, GRID) if outcome else (0, 0)
    return State(
        Setup._make([getattr(options, name) for name in Setup._fields]),
        round_.balls,
        round_.hand,
        round_.out,
        round_.to_move,
        position.starter,
        position.score,
        shown.result_of(outcome),
        (black, white),
    )


def plain_shot_of(flight: Flight) -> Shot:
    """Through the real constructor, with its checks."""
    return Shot(
        flight.lands,
        direction=flight.direction,
        travel=flight.travel,
        deflected_at=flight.deflected_at if flight.deflected else None,
        displaced=flight.displaced,
    )


_shot_of = merged(lambda *parts: plain_shot_of(Flight(*parts)), (Shot,))


def shot_of(flight: Flight) -> Shot:
    shot: Shot = _shot_of(*flight)
    return shot


def shows(state: State) -> Shown:
    return shown.shown(position_of(state), GRID, 2)


def times_listed(shots: Value) -> tuple[int, ...]:
    """How often the plain shot for each of `LANDINGS` is in a list of legal moves."""
    parts = [(x.lands, x.direction, x.travel, x.deflected_at, x.displaced) for x in shots]
    times = tuple(parts.count((lands, "cw", 270, None, ())) for lands in LANDINGS)
    if type(shots) is not list or sum(times) != len(shots):
        raise ValueError("the legal moves aren't a list of plain shots")
    return times


def listed(state: State) -> tuple[int, ...]:
    return times_listed(position_of(state).legal_moves())
