"""Invariants of tictactactic. Each holds at the opening, and both stages of any shot keep it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations

from tictacspec import new_game
from tictacspec.games.tactic import grid
from tictacspec_proofs import tactic_effects as spec
from tictacspec_proofs.geometry import GRID, on_grid
from tictacspec_proofs.logic import all_of, any_of, implies, no
from tictacspec_proofs.prover import Goal, Prover
from tictacspec_proofs.shots import the_balls_rest_where_the_rules_say
from tictacspec_proofs.tactic_states import (
    AT_REST,
    Flight,
    State,
    any_flight,
    any_state,
    opening_of_round,
    run,
    settings,
    settle,
    shoot,
    shots,
)
from tictacspec_proofs.terms import Value, bit, count, number
from tictacspec_proofs.theorem import Subject

SUBJECT = Subject("rounds", "Invariants of tictactactic")

BALLS = number("balls", 9)


@SUBJECT.by("solver", "tactic.setup.balls", "tactic.displace.out", "tactic.round.balls-won")
def balls_are_conserved(prover: Prover) -> None:
    """Each colour's seven balls are always on the board, in hand, out, or won by the opponent. No
    indent holds two, and the turn goes to a player with a ball if there is one."""
    # Counting nine displaced balls at once is too hard for the solver, so this goes in steps.
    the_balls_rest_where_the_rules_say(prover)
    _displaced_balls_add_up(prover)
    for state, flight in shots():
        premises = (state.sound, no(spec.crowded(state, flight)))
        with prover.given(*premises, about=(state, flight)) as goal:
            goal.holds("no two balls reach one indent", _distinct_targets(flight))
            knocked = [spec.knocks(balls, flight) for balls in state.balls]
            goal.holds("each ball finds room", _finds_room(state, flight, knocked))
    # Those lemmas are all that is assumed of the displacements from here on.
    knocked, flight = [_any_knocks("black"), _any_knocks("white")], any_flight(0)
    for state in map(any_state, (1, 2)):
        room, rest = _finds_room(state, flight, knocked), spec.at_rest(state, flight, knocked)
        sums = [each for at in (0, 1) for each in _sums(state, rest, at, knocked[at])]
        for statement in sums:
            with prover.given(room, about=(state, flight)) as goal:
                goal.holds("a stage of the shot keeps the count", statement)
        lemmas = (room, *sums, *map(_none_lost, knocked))
        with prover.given(state.sound, *lemmas, about=(state, flight)) as goal:
            goal.holds("the balls add up at rest", rest.at_rest)
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            goal.holds("the balls add up afterwards", after.accounted_for)


@SUBJECT.by("solver", "tactic.row.at-once", "tactic.round.solo", "tactic.round.out-of-balls")
def no_live_position_holds_a_row(prover: Prover) -> None:
    """While the game goes on there is no row, nobody has won five balls, and the player to move
    has a ball. The other theorems about shots assume only this and conservation."""
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            goal.holds("the invariant holds afterwards", after.sound, after.goes_on)


@SUBJECT.by("solver", "tactic.round.replay", "tactic.round.full", "tactic.round.out-of-balls")
def a_tie_restores_the_opening(prover: Prover) -> None:
    """A tie restores the round's opening position: an empty board, the same starter and score,
    and the same hands. Nothing within a round changes its starter or score."""
    opening = opening_of_round(AT_REST, AT_REST.starter, AT_REST.score)
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            goal.equal("the position after a tie", after, opening, spec.tied(AT_REST))
            kept = (AT_REST.starter, AT_REST.score)
            goal.equal("starter and score", (after.starter, after.score), kept, no(_won(shooter)))


@SUBJECT.by("solver", "tactic.setup.balls", "tactic.round.out-of-balls")
def a_round_has_at_most_fourteen_shots(prover: Prover) -> None:
    """The hands hold at most 14 balls, each accepted shot spends one, none comes back within the
    round, and the round is over when they are empty."""
    for state, flight in shots():
        with prover.given(state.sound, flight.well_formed, about=(state, flight)) as goal:
            rest = run(goal, shoot, state, flight).value
            goal.equal("the balls in hand", sum(rest.hand), sum(state.hand) - 1)
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            goal.holds("at most 14 are in hand", sum(after.hand) <= 14)
            same_round = no(any_of([_won(shooter), spec.tied(AT_REST)]))
            goal.equal("the hands", after.hand, AT_REST.hand, same_round)
            goal.holds("a ball is left", sum(after.hand) > 0, same_round)


@SUBJECT.by("solver", "tactic.game.five", "tactic.row.wins")
def a_game_has_at_most_nine_won_rounds(prover: Prover) -> None:
    """No score ever falls, each won round adds to one, and they total at most 8 while the game
    goes on."""
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            pairs = zip(after.score, AT_REST.score, strict=True)
            goal.holds("no score falls", all_of(now >= before for now, before in pairs))
            goal.holds("a won round scores", sum(after.score) > sum(AT_REST.score), _won(shooter))
            goal.holds("the scores total at most 8", sum(after.score) <= 8, after.goes_on)


@SUBJECT.by("enumeration", "tactic.round.replay", "tactic.round.out-of-balls")
def replays_can_go_on_for_ever(prover: Prover) -> None:
    """Under each of the 192 settings, 14 misses, and no fewer, lead from the opening back to it."""
    for chosen in settings():
        position = opening = new_game("tictactactic", **chosen)
        for misses in range(1, 15):
            position = position.play("miss")
            what = f"whether {misses} misses restore the opening"
            prover.equal(what, position == opening, misses == 14, position)


@SUBJECT.by("solver", "tactic.game.five", "tactic.round.balls-won")
def two_balls_make_no_row(prover: Prover) -> None:
    """Two balls make no row, which explains the target of five: the game ends exactly when a
    player is left with two balls or fewer."""
    with prover.given(GRID.size(BALLS) <= 2, about=on_grid(BALLS)) as goal:
        goal.equal("the number of rows", goal.call(grid.count_rows, BALLS), 0)
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            owned = zip(map(GRID.size, after.balls), after.hand, after.out, strict=True)
            enough = all_of(sum(parts) > 2 for parts in owned)
            goal.equal("whether the game goes on", after.goes_on, enough)


@contextmanager
def _settling(prover: Prover, shooter: int) -> Iterator[tuple[Goal, State]]:
    with prover.given(AT_REST.at_rest, about=(AT_REST, f"player {shooter} shot")) as goal:
        yield goal, goal.call(settle, shooter)


def _won(shooter: int) -> Value:
    return any_of(spec.wins_round(AT_REST, shooter, player) for player in (1, 2))


def _distinct_targets(flight: Flight) -> Value:
    targets = [target for _, target in flight.displaced]
    return all_of(implies(a == b, a == "out") for a, b in combinations(targets, 2))


def _none_lost(knocks: spec.Knocks) -> Value:
    return count(*knocks.left) == count(*knocks.came) + knocks.out


def _displaced_balls_add_up(prover: Prover) -> None:
    """By induction on the number of displacements."""
    for displaced in range(1, 10):
        flight, shorter = any_flight(displaced), any_flight(displaced - 1)
        premises = (flight.well_formed, _distinct_targets(flight))
        with prover.given(
            *premises, _none_lost(spec.knocks(BALLS, shorter)), about=(on_grid(BALLS), flight)
        ) as goal:
            goal.holds(
                "a ball that leaves arrives or is out", _none_lost(spec.knocks(BALLS, flight))
            )


def _finds_room(state: State, flight: Flight, knocked: list[spec.Knocks]) -> Value:
    """Only a ball that is there leaves an indent, and at most one ends up in it."""
    statements = []
    for place, name in enumerate(GRID.names):
        resting = [flight.lands == name]
        for balls, knocks in zip(state.balls, knocked, strict=True):
            statements.append(implies(knocks.left[place], bit(balls, place)))
            resting += [all_of([bit(balls, place), no(knocks.left[place])]), knocks.came[place]]
        statements += [no(all_of(pair)) for pair in combinations(resting, 2)]
    return all_of(statements)


def _sums(state: State, rest: State, at: int, knocks: spec.Knocks) -> Iterator[Value]:
    """One colour's count as balls are lifted, as they are dropped, and as the ball shot lands."""
    held = GRID.places(state.balls[at])
    stay = [all_of([ball, no(left)]) for ball, left in zip(held, knocks.left, strict=True)]
    moved = count(*map(any_of, zip(stay, knocks.came, strict=True)))
    yield count(*held) == count(*stay) + count(*knocks.left)
    yield moved == count(*stay) + count(*knocks.came)
    from_hand = state.hand[at] - rest.hand[at]
    total = GRID.size(rest.balls[at]) + (rest.out[at] - state.out[at] - from_hand)
    yield any_of([total == moved + knocks.out, total == count(*held)])


def _any_knocks(colour: str) -> spec.Knocks:
    left, came = (GRID.places(number(f"{colour} {part}", 9)) for part in ("left", "came"))
    return spec.Knocks(left, came, number(f"{colour} knocked out", 4))
