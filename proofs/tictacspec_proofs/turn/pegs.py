"""What follows from the invariant of Tic Tac Turn and Qubic."""

from tictacspec_proofs.boards.geometry import CUBE, UPPER_ROTATIONS, union
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, count, implies, no
from tictacspec_proofs.turn import effects, induction, qubic_induction, witnesses
from tictacspec_proofs.turn.invariant import wherever
from tictacspec_proofs.turn.state import QUBIC, TURN, State, every, finished, live, setups

SUBJECT = Subject(
    "pegs",
    "What follows in Tic Tac Turn and Qubic",
    uses=induction.INDUCTION + qubic_induction.INDUCTION,
)


@SUBJECT.by("solver", "turn.win.four", "turn.place.occupied", "turn.end.draw")
def no_live_position_holds_a_line(prover: Prover) -> None:
    """While the game goes on there is no line, and no drawing limit has been reached."""
    for state in live():
        ending = state.setup.ending
        with wherever(prover, state) as goal:
            goal.holds("there is no line", no(any_of(map(CUBE.has_line, state.pegs))))
            goal.holds("a peg is left", any_of(state.hand), ending == "last-peg")
            if state.setup.rotates:
                goal.holds("a rotation is left", state.in_a_row < 24, ending == "24-rotations")


@SUBJECT.by("corollary", "turn.setup.pegs")
def pegs_are_conserved(prover: Prover) -> None:
    """No move changes the sum of a player's pegs on the board and in their tray: that is a clause
    of the invariant."""


@SUBJECT.by("solver", "turn.place.empty-tray", "turn.rotate.no-change")
def the_mover_always_has_a_move(prover: Prover) -> None:
    """In Tic Tac Turn, at least five of the six rotations are accepted in any live position."""
    for state in live(TURN):
        with wherever(prover, state) as goal:
            accepted = count(*(effects.legal(state, move) for move in UPPER_ROTATIONS))
            goal.holds("five rotations are accepted", accepted >= 5)


@SUBJECT.by("solver", "qubic.setup", "qubic.draw")
def qubic_lasts_until_the_board_is_full(prover: Prover) -> None:
    """In Qubic the trays hold a peg for each empty hole, and empty in turn. So the mover always
    has a move, and a game is drawn as last-peg only when the board is full."""
    for state in live(QUBIC):
        with wherever(prover, state, counting=True) as goal:
            goal.holds("there is a move", any_of(effects.legal(state, x) for x in CUBE.names))
    *_, state = (each for each in finished(QUBIC) if each.to_move == 1)
    with wherever(prover, state, counting=True) as goal:
        goal.holds("the board is full", CUBE.full(state.pegs), state.result.reason == "last-peg")
    *_, state = (each for each in finished(QUBIC) if each.to_move == 2)
    with wherever(prover, state) as goal:
        goal.holds("player 1's peg draws no game", state.result.reason != "last-peg")


@SUBJECT.by("solver", "turn.end.draw")
def the_rotation_limit_ends_every_game(prover: Prover) -> None:
    """Under 24-rotations, take 24 × (pegs in trays + 1). Subtract the rotations in a row, and one
    for each time that the placing must still pass to another player. Every move lowers the result,
    which is positive while the game goes on.
    So a game of two, three or four players has at most 791, 1,174 or 1,557 moves."""
    for opening in map(effects.opening, setups(TURN)):
        bound = witnesses.LONGEST[opening.setup.players]
        prover.equal("the bound at the opening", _moves_left(opening), bound, opening)
    for state in live(TURN):
        with wherever(prover, state, state.setup.ending == "24-rotations") as goal:
            goal.holds("the bound is positive", _moves_left(state) > 0)
            for move, after, legal in effects.steps(state):
                goal.holds(
                    f"{move} lowers the bound", _moves_left(after) < _moves_left(state), legal
                )


@SUBJECT.by(
    "corollary",
    "turn.end.draw",
    uses=[the_rotation_limit_ends_every_game, witnesses.a_game_can_last_791_moves],
)
def the_longest_games(prover: Prover) -> None:
    """Under 24-rotations, the longest games of two, three and four players have exactly 791, 1,174
    and 1,557 moves. Two players can't reach 792: after a peg and 23 rotations the same player is to
    move, so one run of rotations must be shorter to let the other place."""


@SUBJECT.by("solver", "turn.end.draw", "turn.rotate.no-change")
def other_endings_allow_endless_play(prover: Prover) -> None:
    """Under last-peg and under never, the players can turn an empty level clockwise for ever."""
    for opening in map(effects.opening, setups(TURN)):
        prover.equal("the board is empty, with no ban", _idling(opening), True, opening)
    for state in live(TURN):
        with wherever(prover, state, state.setup.ending != "24-rotations", _idling(state)) as goal:
            after = effects.after(state, "2cw")
            again = all_of([effects.legal(state, "2cw"), after.goes_on, _idling(after)])
            goal.holds("2cw can be played again and again", again)


def check_that_lines_decide(prover: Prover, game: str) -> None:
    """Check that a game has been ended by lines just when it has one, and that a winner has one."""
    for state in every(game):
        owns, (winner, reason) = [CUBE.has_line(own) for own in state.pegs], state.result
        with wherever(prover, state) as goal:
            by_lines = any_of([reason == "line", reason == "simultaneous"])
            goal.equal("whether lines ended the game", by_lines, any_of(owns))
            has_one = all_of(implies(winner == player, has) for player, has in enumerate(owns, 1))
            goal.holds("a winner has a line", has_one)


def _moves_left(state: State) -> Value:
    """Return a bound on the moves still to come.

    A peg can wait until the 24th move only if it belongs to the player who placed the last one.
    """
    players, changes = state.setup.players, []
    for player, held in enumerate(state.hand, 1):
        counts = [n for n in range(25) if (state.to_move - 1 - n - player) % players == 0]
        changes.append(all_of([held > 0, *(state.in_a_row != n for n in counts)]))
    return 24 * (sum(state.hand) + 1) - state.in_a_row - count(*changes)


def _idling(state: State) -> Value:
    return all_of([union(state.pegs) == 0, implies(state.last_level, state.last_clockwise)])
