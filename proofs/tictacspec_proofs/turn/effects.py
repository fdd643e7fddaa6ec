"""What the spec says that a move does, hole by hole and with no bit tricks."""

from collections.abc import Iterator

from tictacspec_proofs.boards.geometry import (
    CUBE,
    ROTATIONS,
    UPPER_ROTATIONS,
    carried,
    quarter_turn,
    with_peg,
)
from tictacspec_proofs.boards.steps import PLAYING, Result
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, bit, count, no
from tictacspec_proofs.symbolic.values import either, first
from tictacspec_proofs.turn.state import ANY_HOLE, Setup, State


def opening(setup: Setup) -> State:
    empty = (0,) * setup.players
    return State(setup, empty, (setup.pegs,) * setup.players, 1, 0, 0, False, PLAYING)


def refusals(state: State, move: str) -> dict[str, Value]:
    """Return each reason for refusing the move, and whether it applies."""
    if move in CUBE.names:
        return refusals_of_a_peg(state, CUBE.names.index(move))
    level, clockwise = ROTATIONS[move]
    undoes = all_of([state.last_level == level, state.last_clockwise != clockwise])
    return {
        "game-over [turn.end.game-over]": no(state.goes_on),
        "fixed-level [turn.rotate.base-fixed]": level == 1,
        "take-back [turn.rotate.take-back]": all_of([undoes, state.setup.take_back == "forbidden"]),
    }


def refusals_of_a_peg(state: State, hole: Value) -> dict[str, Value]:
    holes = [hole] if type(hole) is int else range(64)
    taken = (all_of([hole == at, any_of(bit(own, at) for own in state.pegs)]) for at in holes)
    return {
        "game-over [turn.end.game-over]": no(state.goes_on),
        "occupied [turn.place.occupied]": any_of(taken),
        "no-pegs [turn.place.empty-tray]": state.hand[state.to_move - 1] == 0,
    }


def legal(state: State, move: str) -> Value:
    return no(any_of(refusals(state, move).values()))


def after(state: State, move: str) -> State:
    """Return the state after a move, given that the move is legal."""
    if move in CUBE.names:
        return placed(state, CUBE.names.index(move))
    return turned(state, *ROTATIONS[move])


def placed(state: State, hole: Value) -> State:
    pegs, hand, mover = [*state.pegs], [*state.hand], state.to_move - 1
    pegs[mover] = with_peg(pegs[mover], hole)
    hand[mover] -= 1
    moved = state._replace(pegs=tuple(pegs), hand=tuple(hand), in_a_row=0)
    return _passed_on(moved._replace(last_level=0, last_clockwise=False))


def turned(state: State, level: int, clockwise: bool) -> State:
    pegs = tuple(carried(own, quarter_turn(level, clockwise)) for own in state.pegs)
    moved = state._replace(pegs=pegs, in_a_row=either(state.in_a_row < 25, state.in_a_row + 1, 25))
    return _passed_on(moved._replace(last_level=level, last_clockwise=clockwise))


def _passed_on(state: State) -> State:
    state = state._replace(to_move=state.to_move % state.setup.players + 1)
    return state._replace(result=result(state))


def result(state: State) -> Result:
    """Return the result: a win by lines if there is one, or else any draw that is due."""
    setup, players = state.setup, range(1, state.setup.players + 1)
    owns = {player: CUBE.has_line(state.pegs[player - 1]) for player in players}
    several = count(*owns.values()) > 1
    soonest = first(  # from the player who just moved on
        *(
            (all_of([state.to_move == mover % setup.players + 1, owns[player]]), player)
            for mover in players
            for player in (*players[mover - 1 :], *players[: mover - 1])
        ),
        0,
    )
    ending: Result = first(
        (all_of([several, setup.simultaneous == "draw"]), Result(0, "simultaneous")),
        (several, Result(soonest, "simultaneous")),
        (any_of(owns.values()), Result(soonest, "line")),
        (all_of([setup.ending == "24-rotations", state.in_a_row == 24]), Result(0, "24-rotations")),
        (all_of([setup.ending == "last-peg", no(any_of(state.hand))]), Result(0, "last-peg")),
        PLAYING,
    )
    return ending


def steps(state: State) -> Iterator[tuple[str, State, Value]]:
    """Yield each kind of move, the state after it, and when it is legal. Placing is one kind."""
    yield "a peg", placed(state, ANY_HOLE), no(any_of(refusals_of_a_peg(state, ANY_HOLE).values()))
    for move, rotation in UPPER_ROTATIONS.items() if state.setup.rotates else ():
        yield move, turned(state, *rotation), legal(state, move)
