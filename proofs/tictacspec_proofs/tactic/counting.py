"""A shot loses no ball. The solver can't count nine displaced balls at once, so it takes steps."""

from collections.abc import Iterator
from itertools import combinations

from tictacspec_proofs.boards.geometry import GRID, apart, on_grid
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.symbolic.terms import (
    Value,
    all_of,
    any_of,
    bit,
    count,
    flag,
    implies,
    no,
    number,
)
from tictacspec_proofs.symbolic.values import can_take
from tictacspec_proofs.tactic import effects, invariant
from tictacspec_proofs.tactic.state import AnyShot, State, any_shot, live, shots

_BALLS = number("balls", 9)


def check_the_balls_at_rest(prover: Prover) -> None:
    """Check that every possible shot leads from the invariant to `invariant.at_rest`."""
    _displaced_balls_add_up(prover)
    anything = [_any_knocks("black"), _any_knocks("white")]
    for state in live():
        _orderly_knocks_lose_nothing(prover, state, anything)
    # What was just shown of any balls and any knocks is now used of a shot's own.
    for state, shot in shots(live()):
        knocked = [effects.knocks(balls, shot) for balls in state.balls]
        room, possible = no(effects.crowded(state, shot)), effects.possible(state, shot)
        distinct, indents = _distinct_targets(shot), _finds_room(state, shot, knocked)
        hints = [prover.hint(implies(all_of([apart(state.balls), room]), x)) for x in indents]
        with invariant.wherever(prover, state, room, *hints, shot=shot, spare=possible) as goal:
            goal.holds("no two balls reach one indent", distinct)
            goal.holds("each ball finds room", all_of(indents))
            goal.holds("the steps cover these knocks", can_take(_parts(anything), _parts(knocked)))
        premises = (distinct, *(_add_up(balls, shot) for balls in state.balls))
        with invariant.wherever(prover, state, *premises, shot=shot) as goal:
            goal.holds("each ball that leaves arrives or is out", all_of(map(_none_lost, knocked)))


def _orderly_knocks_lose_nothing(
    prover: Prover, state: State, knocked: list[effects.Knocks]
) -> None:
    shot = any_shot(0)  # `at_rest` learns of the displacements from `knocked` alone
    room, rest = (
        all_of(_finds_room(state, shot, knocked)),
        effects.at_rest(state, shot, knocked),
    )
    sums = [each for at in (0, 1) for each in _sums(state, rest, at, knocked[at])]
    for statement in sums:
        with prover.given(room, about=(state, shot)) as goal:
            goal.holds("a stage of the shot keeps the count", statement)
    premises = (room, *map(_none_lost, knocked), *sums)
    with invariant.wherever(prover, state, *premises, shot=shot) as goal:
        goal.holds("the balls add up at rest", invariant.at_rest(rest))


def _add_up(balls: Value, shot: AnyShot) -> Value:
    premises = all_of([shot.well_formed, _distinct_targets(shot)])
    return implies(premises, _none_lost(effects.knocks(balls, shot)))


def _displaced_balls_add_up(prover: Prover) -> None:
    """Check that no displaced ball is lost, by induction on the number of displacements."""
    for displaced in range(10):
        shot = any_shot(displaced)
        shorter = _add_up(_BALLS, any_shot(displaced - 1)) if displaced else True
        premises = (shorter, shot.well_formed, _distinct_targets(shot))
        with prover.given(*premises, about=(on_grid(_BALLS), shot)) as goal:
            lost_none = _none_lost(effects.knocks(_BALLS, shot))
            goal.holds("a ball that leaves arrives or is out", lost_none)


def _distinct_targets(shot: AnyShot) -> Value:
    targets = [target for _, target in shot.displaced]
    return all_of(implies(a == b, a == "out") for a, b in combinations(targets, 2))


def _none_lost(knocks: effects.Knocks) -> Value:
    return count(*knocks.left) == count(*knocks.came) + knocks.out


def _finds_room(state: State, shot: AnyShot, knocked: list[effects.Knocks]) -> list[Value]:
    """Return for each indent that only a ball that is there leaves it, and at most one is left."""
    indents = []
    for place, name in enumerate(GRID.names):
        statements, resting = [], [shot.lands == name]
        for balls, knocks in zip(state.balls, knocked, strict=True):
            statements.append(implies(knocks.left[place], bit(balls, place)))
            resting += [all_of([bit(balls, place), no(knocks.left[place])]), knocks.came[place]]
        indents.append(all_of([*statements, *(no(all_of(x)) for x in combinations(resting, 2))]))
    return indents


def _sums(state: State, rest: State, at: int, knocks: effects.Knocks) -> Iterator[Value]:
    """Yield that one colour's count is kept as balls are lifted, dropped, and then shot."""
    held = GRID.places(state.balls[at])
    stay = [all_of([ball, no(left)]) for ball, left in zip(held, knocks.left, strict=True)]
    moved = count(*map(any_of, zip(stay, knocks.came, strict=True)))
    yield count(*held) == count(*stay) + count(*knocks.left)
    yield moved == count(*stay) + count(*knocks.came)
    from_hand = state.hand[at] - rest.hand[at]
    total = GRID.size(rest.balls[at]) + (rest.out[at] - state.out[at] - from_hand)
    yield any_of([total == moved + knocks.out, total == count(*held)])


def _any_knocks(colour: str) -> effects.Knocks:
    left, came = ([flag(f"{colour} {part} {x}") for x in GRID.names] for part in ("left", "came"))
    return effects.Knocks(left, came, number(f"{colour} knocked out", 4))


def _parts(knocked: list[effects.Knocks]) -> tuple[Value, ...]:
    return tuple(part for each in knocked for part in (*each.left, *each.came, each.out))
