"""The induction: from one move to every position that can arise."""

from tictacspec_proofs.boards.geometry import CUBE, UPPER_ROTATIONS, with_peg
from tictacspec_proofs.boards.steps import Result
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, any_of, bit, signed
from tictacspec_proofs.symbolic.values import can_take, one_of
from tictacspec_proofs.turn import effects, invariant, moves
from tictacspec_proofs.turn.state import (
    ANY_HOLE,
    REASONS,
    TURN,
    any_setups,
    every,
    live,
    setups,
    with_variables,
)

SUBJECT = Subject(TURN, "The invariant of Tic Tac Turn")

EACH_MOVE = (
    moves.a_refusal_has_its_ground,
    moves.placing_does_what_the_rules_say,
    moves.turning_does_what_the_rules_say,
    moves.nothing_follows_the_end,
)


def check_the_opening(prover: Prover, game: str) -> None:
    for opening in map(effects.opening, setups(game)):
        for clause, holds in invariant.clauses(opening).items():
            prover.equal(clause, holds, True, opening)


def check_every_move(prover: Prover, game: str) -> None:
    for state in live(game):
        own = state.pegs[state.to_move - 1]
        with invariant.wherever(prover, state, also=ANY_HOLE) as goal:
            for move, after, legal in effects.steps(state):
                clauses = invariant.clauses(after)
                del clauses[invariant.CONSERVED]
                for clause, holds in clauses.items():
                    goal.holds(f"after {move}, {clause}", holds, legal)
        hints = [prover.hint(_a_new_peg_adds_one(own, hole)) for hole in range(64)]
        with invariant.wherever(prover, state, *hints, counting=True) as goal:
            for move in (*CUBE.names, *(UPPER_ROTATIONS if state.setup.rotates else ())):
                conserved = invariant.is_conserved(effects.after(state, move))
                legal = effects.legal(state, move)
                goal.holds(f"after {move}, {invariant.CONSERVED}", conserved, legal)


def _a_new_peg_adds_one(pegs: Value, hole: int) -> Value:
    return any_of([bit(pegs, hole), CUBE.size(with_peg(pegs, hole)) == CUBE.size(pegs) + 1])


def check_the_premises(prover: Prover, game: str) -> None:
    def wide(name: str, bits: int) -> Value:
        return signed(f"wide {name}", bits + 8)

    for setup in any_setups(game):
        state = with_variables(setup, wide("to move", 3), wide)._replace(
            result=Result(wide("winner", 3), one_of("wide reason", (None, *REASONS, "another"))),
        )
        others = invariant.clauses(state)
        conserved = others.pop(invariant.CONSERVED)
        with prover.given(*others.values(), spare=conserved, about=state) as goal:
            covered = any_of(can_take(each, state) for each in every(game))
            goal.holds("the lemmas cover this position", covered)


@SUBJECT.by("enumeration", "turn.setup.players", uses=[moves.the_opening_is_empty])
def the_invariant_holds_at_the_opening(prover: Prover) -> None:
    """Under every setting, the opening meets the invariant."""
    check_the_opening(prover, TURN)


@SUBJECT.by("solver", "turn.setup.pegs", "turn.place.occupied", "turn.win.four", uses=EACH_MOVE)
def every_move_keeps_the_invariant(prover: Prover) -> None:
    """Every move keeps this true: each peg has a hole to itself; each player's pegs on the board
    and in the tray are 16; the count of rotations fits the last move; and the game is going on,
    won or drawn just as its board and its counts call for."""
    check_every_move(prover, TURN)


@SUBJECT.by("solver")
def the_invariant_implies_the_premises(prover: Prover) -> None:
    """The lemmas treat each player to move as a case, and hold each number in a fixed number of
    bits. Every position that meets the invariant, finished or not, is among those they cover."""
    check_the_premises(prover, TURN)


INDUCTION = tuple(SUBJECT.theorems)
