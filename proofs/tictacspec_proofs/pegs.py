"""Invariants of Tic Tac Turn and Qubic. Each holds at the opening, and any move keeps it."""

from tictacspec_proofs.geometry import CUBE, UPPER_ROTATIONS, gains, union
from tictacspec_proofs.logic import all_of, any_of, implies, no
from tictacspec_proofs.prover import Prover
from tictacspec_proofs.terms import Value, count
from tictacspec_proofs.theorem import Subject
from tictacspec_proofs.turn_states import State, any_state, ended, live, played, seatings, steps

SUBJECT = Subject("pegs", "Invariants of Tic Tac Turn")


@SUBJECT.by("solver", "turn.win.four", "turn.place.occupied", "turn.end.draw")
def no_live_position_holds_a_line(prover: Prover) -> None:
    """While the game goes on there is no line, no hole holds two pegs, no tray is overdrawn and no
    drawing limit has been reached. The other theorems about moves assume only this."""
    for state in seatings():
        with live(prover, state) as goal:
            for move, after, accepted in steps(goal, state):
                goes_on = all_of([accepted, after.goes_on])
                goal.holds(f"the invariant holds after {move}", after.sound, goes_on)


@SUBJECT.by("solver", "turn.setup.pegs")
def pegs_are_conserved(prover: Prover) -> None:
    """No move changes the sum of a player's pegs on the board and in their tray."""
    for state in seatings():
        with live(prover, state) as goal:
            for move, after, accepted in steps(goal, state):
                for at in range(state.setup.players):
                    spent = state.hand[at] - after.hand[at]
                    kept = _grows_by(spent, move, state.pegs[at], after.pegs[at])
                    goal.holds(f"{move} conserves player {at + 1}'s pegs", kept, accepted)


@SUBJECT.by("solver", "turn.place.empty-tray", "turn.rotate.no-change")
def the_mover_always_has_a_move(prover: Prover) -> None:
    """In Tic Tac Turn, at least five of the six rotations are accepted in any live position."""
    for state in seatings():
        with live(prover, state, state.setup.rotates) as goal:
            accepted = count(*(played(goal, state, move).accepted for move in UPPER_ROTATIONS))
            goal.holds("five rotations are accepted", accepted >= 5)


@SUBJECT.by("solver", "qubic.setup", "qubic.draw")
def qubic_lasts_until_the_board_is_full(prover: Prover) -> None:
    """In Qubic the trays hold a peg for each empty hole, and empty in turn. So the mover always
    has a move, and a game is drawn only when the board is full."""
    for mover in (1, 2):
        state = any_state(2, mover)
        qubic = [state.setup.ending == "last-peg", no(state.setup.rotates), _in_step(state)]
        with live(prover, state, *qubic) as goal:
            for move, after, accepted in steps(goal, state):
                spent = sum(state.hand) - sum(after.hand)
                filled = _grows_by(spent, move, union(state.pegs), union(after.pegs))
                goal.holds(f"{move} fills a hole for each peg spent", filled, accepted)
                goal.holds(f"the trays keep in step after {move}", _in_step(after), accepted)
                drawn = after.result == ended(None, "last-peg")
                goal.holds(
                    f"{move} draws only with the last peg",
                    implies(drawn, no(any_of(after.hand))),
                    accepted,
                )
        empty_holes = count(*map(no, CUBE.places(union(state.pegs))))
        with live(prover, state, *qubic, empty_holes == sum(state.hand)) as goal:
            goal.holds("the mover has a move", any_of(step[2] for step in steps(goal, state)))


@SUBJECT.by("solver", "turn.end.draw")
def the_rotation_limit_ends_every_game(prover: Prover) -> None:
    """Under 24-rotations, every move lowers 24 × (pegs in trays + 1) − rotations in a row, which
    is positive while the game goes on. So a game of two, three or four players has at most 792,
    1,176 or 1,560 moves."""
    for players, bound in ((2, 792), (3, 1176), (4, 1560)):
        opening = any_state(players, 1)._replace(hand=(16,) * players, in_a_row=0)
        prover.equal("the bound at the opening", _moves_left(opening), bound)
    for state in seatings():
        with live(prover, state, state.setup.ending == "24-rotations") as goal:
            for move, after, accepted in steps(goal, state):
                left = _moves_left(after)
                goal.holds(f"{move} lowers the bound", left < _moves_left(state), accepted)
                goes_on = all_of([accepted, after.goes_on])
                goal.holds(f"the bound is positive after {move}", left > 0, goes_on)


@SUBJECT.by("solver", "turn.end.draw", "turn.rotate.no-change")
def other_endings_allow_endless_play(prover: Prover) -> None:
    """Under last-peg and under never, the players can turn an empty level clockwise for ever."""
    for state in seatings():
        endless = [state.setup.ending != "24-rotations", state.setup.rotates]
        with live(prover, state, *endless, _idling(state)) as goal:
            run = played(goal, state, "2cw")
            again = all_of([run.accepted, run.value.goes_on, _idling(run.value)])
            goal.holds("2cw can be played again and again", again)


def _grows_by(spent: Value, move: str, before: Value, after: Value) -> Value:
    """That `spent` is 0 or 1, and the second set is so much larger than the first."""
    hole = CUBE.names.index(move) if move in CUBE.names else 0
    return all_of([spent >= 0, spent <= 1, gains(before, after, spent == 1, hole)])


def _in_step(state: State) -> Value:
    return state.hand[1] - state.hand[0] == state.to_move - 1


def _moves_left(state: State) -> Value:
    return 24 * (sum(state.hand) + 1) - state.in_a_row


def _idling(state: State) -> Value:
    return all_of([union(state.pegs) == 0, implies(state.last_level, state.last_clockwise)])
