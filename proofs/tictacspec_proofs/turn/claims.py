"""What the headline theorems of Tic Tac Turn and Qubic claim, beyond their lemmas."""

from tictacspec_proofs.boards import shown
from tictacspec_proofs.boards.geometry import CUBE
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.symbolic.logic import any_of, first
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.turn import reference
from tictacspec_proofs.turn.invariant import wherever
from tictacspec_proofs.turn.state import State, every, finished


def pegs_add_up(prover: Prover, game: str, total: int) -> None:
    for state in every(game):
        with wherever(prover, state, counting=True) as goal:
            seen = goal.call(reference.shows, state)
            for player, (own, held) in enumerate(zip(seen.board.pieces, seen.hand, strict=True), 1):
                goal.equal(f"player {player}'s pegs", CUBE.size(own) + held, total)


def lines_decide(prover: Prover, game: str) -> None:
    shown.require_plain_listing_of_lines(prover)
    for state in every(game):
        with wherever(prover, state) as goal:
            seen = goal.call(reference.shows, state)
            owns = [CUBE.has_line(own) for own in seen.board.pieces]
            by_lines = any_of(seen.result.reason == reason for reason in ("line", "simultaneous"))
            goal.equal("whether lines ended the game", by_lines, any_of(owns))
            has_one = first(
                *((seen.result.winner == n, has) for n, has in enumerate(owns, 1)), True
            )
            goal.holds("a winner has a line", has_one)
    for state in finished(game):
        with wherever(prover, state) as goal:
            goal.holds("the outcome lists the lines", goal.call(_lines_listed, state))


def _lines_listed(state: State) -> Value:
    winner = next(each for each in range(8) if state.result.winner == each)  # a path for each
    position = reference.position_of(state._replace(result=state.result._replace(winner=winner)))
    return shown.lines_listed(position.outcome, CUBE, state.pegs)
