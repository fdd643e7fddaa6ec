"""What the spec says that a shot does, indent by indent and with no bit tricks."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tictacspec_proofs.boards.geometry import GRID, union
from tictacspec_proofs.boards.steps import Result
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, count, from_bits, no
from tictacspec_proofs.symbolic.values import either, first, same
from tictacspec_proofs.tactic.state import AnyShot, Pair, Setup, State


def opening(setup: Setup) -> State:
    return new_round(setup, setup.first, (0, 0))


def new_round(setup: Setup, starter: Value, score: Pair) -> State:
    return State(setup, (0, 0), (7 - score[1], 7 - score[0]), (0, 0), starter, starter, score)


def other(player: Value) -> Value:
    return either(player == 1, 2, 1)


class Knocks(NamedTuple):
    """This is what a shot's displacements do to one colour."""

    left: list[Value]  # for each indent, whether a ball leaves it
    came: list[Value]  # and whether one arrives
    out: Value


def knocks(balls: Value, shot: AnyShot) -> Knocks:
    held = dict(zip(GRID.names, GRID.places(balls), strict=True))
    ours = [
        (any_of(all_of([source == name, held[name]]) for name in held), target)
        for source, target in shot.displaced
    ]
    return Knocks(
        [all_of([held[n], any_of(source == n for source, _ in shot.displaced)]) for n in held],
        [any_of(all_of([is_ours, target == name]) for is_ours, target in ours) for name in held],
        count(*(all_of([is_ours, target == "out"]) for is_ours, target in ours)),
    )


def no_ball(state: State, shot: AnyShot) -> Value:
    held = zip(GRID.names, GRID.places(union(state.balls)), strict=True)
    return any_of(
        all_of([source == name, no(ball)]) for name, ball in held for source, _ in shot.displaced
    )


def crowded(state: State, shot: AnyShot) -> Value:
    """Return whether two balls would share an indent: shot, displaced or staying put."""
    pairs: list[Value] = []
    for name, ball in zip(GRID.names, GRID.places(union(state.balls)), strict=True):
        stays = all_of([ball, *(source != name for source, _ in shot.displaced)])
        arrivals = [shot.lands == name, *(target == name for _, target in shot.displaced)]
        pairs += map(all_of, combinations([stays, *arrivals], 2))
    return any_of(pairs)


def refusals(state: State, shot: AnyShot) -> dict[str, Value]:
    """Return each reason for refusing the shot, and whether it applies."""
    return {
        "game-over [tactic.game.over]": no(state.goes_on),
        "no-ball [tactic.shot.impossible]": no_ball(state, shot),
        "occupied [tactic.shot.impossible]": crowded(state, shot),
    }


def possible(state: State, shot: AnyShot) -> Value:
    return all_of([shot.well_formed, no(any_of(refusals(state, shot).values()))])


def after(state: State, shot: AnyShot) -> State:
    """Return the state after a shot, given that the shot is possible."""
    return settled(at_rest(state, shot), state.to_move)


def foul_rule(state: State, shot: AnyShot) -> Value:
    exactly_half_way = all_of([shot.travel == 180, state.setup.halfway == "more-than"])
    return first(
        (any_of([shot.lands == "miss", shot.lands == "off"]), "tactic.foul.no-indent"),
        (shot.travel < 180, "tactic.foul.short"),
        (all_of([shot.deflected, shot.deflected_at < 180]), "tactic.deflector.early"),
        (exactly_half_way, "tactic.foul.halfway"),
        None,
    )


def at_rest(state: State, shot: AnyShot, knocked: Sequence[Knocks] = ()) -> State:
    knocked = knocked or [knocks(balls, shot) for balls in state.balls]
    foul = no(same(foul_rule(state, shot), None))
    undone = all_of([foul, state.setup.foul_displacement == "restored"])
    colours = []
    for player, balls, hand, out in zip((1, 2), state.balls, state.hand, state.out, strict=True):
        shoots, (left, came, knocked_out) = player == state.to_move, knocked[player - 1]
        resting = []
        for place, held in enumerate(GRID.places(balls)):
            moved = any_of([all_of([held, no(left[place])]), came[place]])
            lands = all_of([shoots, no(foul), shot.lands == GRID.names[place]])
            resting.append(any_of([either(undone, held, moved), lands]))
        lost = either(undone, 0, knocked_out) + all_of([shoots, foul])
        colours.append((from_bits(resting), hand - int(shoots), out + lost))
    balls, hands, outs = zip(*colours, strict=True)
    opponent = other(state.to_move)
    to_move = either(hands[opponent - 1] > 0, opponent, state.to_move)
    return State(state.setup, balls, hands, outs, to_move, state.starter, state.score)


def wins_round(rest: State, shooter: int, player: int) -> Value:
    own, others = (GRID.has_line(rest.balls[n]) for n in (player - 1, 2 - player))
    has_priority = all_of([player == shooter, rest.setup.both_rows == "shooter"])
    return all_of([own, any_of([no(others), has_priority])])


def tied(rest: State) -> Value:
    rows = [GRID.has_line(balls) for balls in rest.balls]
    full = all_of([GRID.full(rest.balls), rest.setup.full_board == "replay"])
    stuck = any_of([full, no(any_of(rest.hand))])
    return any_of(
        [all_of([*rows, rest.setup.both_rows == "replay"]), all_of([no(any_of(rows)), stuck])]
    )


def ends_round(rest: State) -> Value:
    return any_of([tied(rest), *map(GRID.has_line, rest.balls)])


def settled(rest: State, shooter: int) -> State:
    again = either(rest.setup.replay_starter == "same", rest.starter, other(rest.starter))
    state: State = first(
        *((wins_round(rest, shooter, player), _won(rest, player)) for player in (1, 2)),
        (tied(rest), new_round(rest.setup, again, rest.score)),
        rest,
    )
    return state


def _won(rest: State, winner: int) -> Value:
    setup = rest.setup
    rows, before = count(*GRID.held(rest.balls[winner - 1])), rest.score[winner - 1]
    total = first(
        (setup.extra_rows == "two", before + either(rows == 1, 1, 2)),
        (before + rows > 7, 7),
        before + rows,
    )
    total = either(all_of([setup.final_score == "five", total > 5]), 5, total)
    score: Pair = (total, rest.score[1]) if winner == 1 else (rest.score[0], total)
    starter = first(
        (setup.next_starter == "winner", winner),
        (setup.next_starter == "loser", other(winner)),
        (setup.next_starter == "same", setup.first),
        other(rest.starter),
    )
    next_round = new_round(setup, starter, score)
    over = next_round._replace(result=Result(winner, "five-balls"), judged=rest.balls)
    return either(total >= 5, over, next_round)
