"""What is true of every position of Tic Tac Turn or Qubic that can arise, finished or not."""

from contextlib import AbstractContextManager

from tictacspec_proofs.boards.geometry import CUBE
from tictacspec_proofs.checking.prover import Goal, Prover
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, implies, no
from tictacspec_proofs.symbolic.values import either, same
from tictacspec_proofs.turn import counterexample, effects
from tictacspec_proofs.turn.state import State

CONSERVED = "each player's pegs on the board and in the tray add up"


def clauses(state: State) -> dict[str, Value]:
    setup, hand, in_a_row = state.setup, state.hand, state.in_a_row
    after_a_peg = all_of([in_a_row == 0, state.last_level == 0, no(state.last_clockwise)])
    after_a_rotation = all_of(
        [
            setup.rotates,
            any_of(state.last_level == level for level in (2, 3, 4)),
            in_a_row > 0,
            in_a_row <= either(setup.ending == "24-rotations", 24, 25),
        ]
    )
    return {
        "every peg has a hole to itself": CUBE.holds_all(state.pegs),
        CONSERVED: is_conserved(state),
        "no tray is overdrawn": all_of(all_of([held >= 0, held <= setup.pegs]) for held in hand),
        "one of the players is to move": all_of([state.to_move >= 1, state.to_move <= len(hand)]),
        "the count of rotations fits the last move": any_of([after_a_peg, after_a_rotation]),
        "the result is what the board and the counts call for": same(
            state.result, effects.result(state)
        ),
        "with nothing to turn, the trays empty in turn": implies(
            not setup.rotates, hand[1] - hand[0] == state.to_move - 1
        ),
    }


def is_conserved(state: State) -> Value:
    counts = zip(map(CUBE.size, state.pegs), state.hand, strict=True)
    return all_of(placed + held == state.setup.pegs for placed, held in counts)


def holds(state: State) -> Value:
    return all_of(clauses(state).values())


def holds_but_for_counts(state: State) -> Value:
    """Return the invariant without its count of pegs, which slows the solver."""
    return all_of(clause for name, clause in clauses(state).items() if name != CONSERVED)


def wherever(
    prover: Prover, state: State, *premises: Value, also: Value = "", counting: bool = False
) -> AbstractContextManager[Goal]:
    """Open a block of claims about the state, wherever it meets the invariant.

    `counting` says that they need the count of pegs, which slows the solver.
    """
    others = clauses(state)
    spare = True if counting else others.pop(CONSERVED)
    search = counterexample.search(state)
    return prover.given(
        *others.values(), *premises, spare=spare, about=(state, also), search=search
    )
