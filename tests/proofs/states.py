"""From a position of the reference to the state that the plain statement of the rules speaks of."""

from attrs import asdict

from tictacspec_proofs.boards.geometry import CUBE, GRID
from tictacspec_proofs.boards.steps import PLAYING, Result
from tictacspec_proofs.tactic import state as tactic
from tictacspec_proofs.turn import state as turn


def state_of(position):
    """Convert a position. In tictactactic, `judged` is left empty, as no position holds it."""
    outcome = position.outcome
    result = Result(outcome.winner or 0, outcome.reason) if outcome else PLAYING
    if position.game == "tictactactic":
        return _state_of_the_dish(position, result)
    return _state_of_the_cube(position, result)


def _state_of_the_dish(position, result):
    return tactic.State(
        setup=tactic.Setup(**asdict(position.agreed)),
        balls=(GRID.pieces_on(position.board, 1), GRID.pieces_on(position.board, 2)),
        hand=position.hand,
        out=(position.round.black.out, position.round.white.out),
        to_move=position.to_move,
        starter=position.round.starter,
        score=position.score,
        result=result,
    )


def _state_of_the_cube(position, result):
    settings = {name: getattr(position.agreed, name) for name in turn.SETTINGS}
    setup = turn.QUBIC_SETUP if position.game == "qubic" else turn.Setup(**settings)
    last = position.last_rotation
    return turn.State(
        setup=setup,
        pegs=tuple(CUBE.pieces_on(position.board, seat + 1) for seat in range(setup.players)),
        hand=position.hand,
        to_move=position.to_move,
        in_a_row=position.rotations_in_a_row,
        last_level=last.level if last else 0,
        last_clockwise=last is not None and last.direction == "cw",
        result=result,
    )
