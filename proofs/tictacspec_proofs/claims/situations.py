"""Symbolic positions and moves that between them cover every accepted move of a game."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from tictacspec import Position
from tictacspec.games.core import Settings
from tictacspec_proofs.boards.geometry import CUBE, UPPER_ROTATIONS
from tictacspec_proofs.boards.steps import INTERPRETER
from tictacspec_proofs.checking.prover import Search
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, no
from tictacspec_proofs.symbolic.values import one_of
from tictacspec_proofs.tactic import counterexample as tactic_counterexample
from tictacspec_proofs.tactic import invariant as tactic_invariant
from tictacspec_proofs.tactic import reference as tactic_reference
from tictacspec_proofs.tactic import state as tactic
from tictacspec_proofs.turn import counterexample as turn_counterexample
from tictacspec_proofs.turn import invariant as turn_invariant
from tictacspec_proofs.turn import reference as turn_reference
from tictacspec_proofs.turn import state as turn


class Situation(NamedTuple):
    """A situation stands for many positions and moves at once."""

    before: Value
    move: Value
    after: Value
    premise: Value  # the position meets the invariant, and the move is accepted
    more_facts: Callable[[], Value]  # these are true too, but slow the solver where not needed
    search: Search


def situations(game: str, options: Settings) -> Iterator[Situation]:
    return _of_shots(options) if game == tactic.TACTIC else _of_pegs(game, options)


def _of_shots(options: Settings) -> Iterator[Situation]:
    # The shots that displace fewest balls come first, as they make the simplest counterexamples.
    for shot in map(tactic.any_shot, range(10)):
        for state in tactic.live():
            state = state._replace(setup=state.setup._replace(**options))
            before, move = tactic_reference.position_of(state), tactic_reference.making(shot).value
            after, is_accepted = _played(before, move)
            premise = all_of([tactic_invariant.holds(state), is_accepted])
            facts = partial(_facts_of_a_shot, shot, after)
            yield Situation(
                before, move, after, premise, facts, tactic_counterexample.search(state)
            )


def _facts_of_a_shot(shot: tactic.AnyShot, after: Value) -> Value:
    return all_of([shot.well_formed, _proved(_balls_add_up, after)])


def _of_pegs(game: str, options: Settings) -> Iterator[Situation]:
    moves = [turn.ANY_HOLES_NAME]
    moves += [one_of("rotation", [*UPPER_ROTATIONS])] if game == turn.TURN else []
    for state in turn.live(game):
        if options.get("players", state.setup.players) != state.setup.players:
            continue
        state = state._replace(setup=state.setup._replace(**options))  # type: ignore[arg-type]
        before = turn_reference.position_of(state)
        for move in moves:
            after, is_accepted = _played(before, move)
            premise = all_of([turn_invariant.holds_but_for_counts(state), is_accepted])
            facts = partial(_facts_of_pegs, state.setup.pegs, before, after)
            yield Situation(before, move, after, premise, facts, turn_counterexample.search(state))


def _facts_of_pegs(pegs: int, *positions: Value) -> Value:
    return all_of(_proved(_pegs_add_up, position, pegs) for position in positions)


def _played(before: Value, move: Value) -> tuple[Value, Value]:
    """Return the position after a move, and the condition on which `play` accepts the move."""
    run = INTERPRETER.follow(_play, before, move)
    if run.unfollowed:
        raise run.unfollowed[0].exception
    return run.value, run.returns_normally


def _proved(fact: Callable[..., Any], *args: Value) -> Value:
    """Return a fact that the theorems prove. Wherever it can't be followed, it says nothing."""
    run = INTERPRETER.follow(fact, *args)
    return any_of([no(run.returns_normally), run.value])


# The interpreter runs these. Solvers are poor at showing that two ways of counting agree, so
# conservation is stated in the ways that a claim is likely to count.


def _play(position: Position, move: Any) -> Position:
    return position.play(move)


_HOLES = CUBE.names


def _pegs_add_up(position: Position, pegs: int) -> bool:
    board, owners = position.board, [position.owner(hole) for hole in _HOLES]
    placed = [pegs - in_tray for in_tray in position.hand]
    facts = [board.count(".") == 64 - sum(placed), owners.count(None) == 64 - sum(placed)]
    for player, count in enumerate(placed, 1):
        facts += [board.count(str(player)) == count, owners.count(player) == count]
    return all(facts)


def _balls_add_up(position: Any) -> bool:
    black, white = position.round.black, position.round.white
    return bool(
        position.board.count("1") + black.hand + black.out + position.score[1] == 7
        and position.board.count("2") + white.hand + white.out + position.score[0] == 7
    )
