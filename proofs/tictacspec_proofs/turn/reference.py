"""Calls of the reference: a state as a real position, and what the public API makes of it."""

from tictacspec.games.turn.model import Options, Rotation
from tictacspec.games.turn.rules import Position
from tictacspec_proofs.boards import shown
from tictacspec_proofs.boards.geometry import CUBE
from tictacspec_proofs.boards.shown import Shown, Tried
from tictacspec_proofs.checking.prover import Goal
from tictacspec_proofs.symbolic.bits import bit
from tictacspec_proofs.symbolic.logic import no
from tictacspec_proofs.symbolic.paths import Run, explore
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.turn.stand_ins import HAS_LINE_AT, RULE_IDS, EmptyHoles
from tictacspec_proofs.turn.state import MOVES, Setup, State

# A state must hold all that a position does.
FIELDS = {
    Position: "options pegs hand to_move rotations_in_a_row last_rotation outcome",
    Options: "players simultaneous take_back ending pegs rotates",
    Rotation: "level clockwise",
}
TO_TRY = (HAS_LINE_AT, RULE_IDS)  # the stand-ins that `tried` needs

_TRIED: dict[tuple[object, ...], Run] = {}


def position_of(state: State) -> Position:
    last = Rotation(state.last_level, state.last_clockwise) if state.last_level else None
    outcome = shown.outcome_of(state.result, CUBE, state.judged)
    parts = (state.pegs, state.hand, state.to_move, state.in_a_row, last, outcome)
    return Position(Options(*state.setup), *parts)


def state_of(position: Value) -> State:
    options, last, outcome = position.options, position.last_rotation, position.outcome
    if (type(position), type(options)) != (Position, Options) or (
        last and type(last) is not Rotation
    ):
        raise TypeError("the position, or a part of it, has another class")
    return State(
        Setup._make([getattr(options, name) for name in Setup._fields]),
        position.pegs,
        position.hand,
        position.to_move,
        position.rotations_in_a_row,
        last.level if last else 0,
        last.clockwise if last else False,
        shown.result_of(outcome),
        shown.judged_of(outcome, CUBE) if outcome else position.pegs,
    )


def tried(goal: Goal, state: State, move: Value) -> Tried:
    """For a state from `live` or `finished`. Several theorems share the result."""
    key = state.setup.game, state.setup.players, state.to_move, id(state.result), move
    if key not in _TRIED:
        _TRIED[key] = explore(lambda: shown.tried(position_of(state), move, state_of, CUBE))
    result: Tried = goal.result(_TRIED[key])
    return result


def shows(state: State) -> Shown:
    return shown.shown(position_of(state), CUBE, state.setup.players)


def times_listed(moves: Value) -> tuple[Value, ...]:
    """How often each of `MOVES` is in a list of legal moves."""
    holes = [no(bit(moves.taken, hole)) for hole in range(64)] if type(moves) is EmptyHoles else []
    others = moves.more if holes else moves
    if type(others) is not list or set(others) - set(MOVES):
        raise ValueError("the legal moves aren't a list of moves")
    return tuple(
        holes[at] + others.count(move) if at < len(holes) else others.count(move)
        for at, move in enumerate(MOVES)
    )


def listed(state: State) -> tuple[Value, ...]:
    return times_listed(position_of(state).legal_moves())
