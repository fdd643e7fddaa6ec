"""What is true of every position of tictactactic that can arise, finished or not."""

from contextlib import AbstractContextManager

from tictacspec_proofs.boards.geometry import GRID
from tictacspec_proofs.boards.steps import PLAYING, Result
from tictacspec_proofs.checking.prover import Goal, Prover
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, implies, no
from tictacspec_proofs.symbolic.values import either, first, same
from tictacspec_proofs.tactic import counterexample, effects
from tictacspec_proofs.tactic.state import AnyShot, State


def clauses(state: State) -> dict[str, Value]:
    going_on = all_of(
        [
            same((state.result, state.judged), (PLAYING, (0, 0))),
            *(won < 5 for won in state.score),
            no(effects.ends_round(state)),
        ]
    )
    return {
        **_always(state),
        "the round isn't over, or one player has just won the game": any_of(
            [going_on, _won_by(state, 1), _won_by(state, 2)]
        ),
    }


def holds(state: State) -> Value:
    return all_of(clauses(state).values())


def at_rest(state: State) -> Value:
    """Return what is true once a shot has stopped, before it is judged."""
    return all_of([*_always(state).values(), *(won < 5 for won in state.score)])


def _always(state: State) -> dict[str, Value]:
    colours = zip(state.balls, state.hand, state.out, reversed(state.score), strict=True)
    players = (state.setup.first, state.starter, state.to_move)
    return {
        "every ball has an indent to itself": GRID.holds_all(state.balls),
        "each colour's seven balls are on the board, in hand, out or won": all_of(
            all_of([GRID.size(balls) + sum(rest) == 7, *(part >= 0 for part in rest)])
            for balls, *rest in colours
        ),
        "there are two players": all_of(any_of([each == 1, each == 2]) for each in players),
        "until the end, the player to move has a ball if anyone has": implies(
            all_of([state.goes_on, any_of(state.hand)]), either(state.to_move == 1, *state.hand) > 0
        ),
    }


def _highest_score(state: State) -> Value:
    return first((state.setup.final_score == "five", 5), (state.setup.extra_rows == "two", 6), 7)


def _won_by(state: State, winner: int) -> Value:
    cleared = effects.new_round(state.setup, state.starter, state.score)
    return all_of(
        [
            same(state, cleared._replace(result=Result(winner, "five-balls"), judged=state.judged)),
            state.score[winner - 1] >= 5,
            state.score[winner - 1] <= _highest_score(state),
            state.score[2 - winner] < 5,
            GRID.holds_all(state.judged),
            GRID.has_line(state.judged[winner - 1]),
        ]
    )


def wherever(
    prover: Prover,
    state: State,
    *premises: Value,
    shot: AnyShot | None = None,
    spare: Value = True,
    also: Value = "",
) -> AbstractContextManager[Goal]:
    """Open a block of claims about the state, and about a well-formed shot if one is given.

    With a `spare` premise, the solver first tries every shot, which it finds easier.
    """
    about = (state, "The shot:", shot, also) if shot else (state, also)
    needed = [holds(state), *premises]
    if shot and spare is True:
        needed.append(shot.well_formed)
    elif shot:
        spare = all_of([spare, shot.well_formed])
    return prover.given(*needed, spare=spare, about=about, search=counterexample.search(state))
