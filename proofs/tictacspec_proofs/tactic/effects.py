"""What the spec says that a shot does, indent by indent and with no bit tricks."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tictacspec_proofs.boards.geometry import GRID, union
from tictacspec_proofs.boards.shown import Result
from tictacspec_proofs.symbolic.bits import from_bits
from tictacspec_proofs.symbolic.logic import all_of, any_of, either, first, no, same
from tictacspec_proofs.symbolic.terms import Value, count
from tictacspec_proofs.tactic.state import Flight, Pair, Setup, State


def opening(setup: Setup) -> State:
    return new_round(setup, setup.first, (0, 0))


def new_round(setup: Setup, starter: Value, score: Pair) -> State:
    return State(setup, (0, 0), (7 - score[1], 7 - score[0]), (0, 0), starter, starter, score)


def other(player: Value) -> Value:
    return either(player == 1, 2, 1)


class Knocks(NamedTuple):
    """What a shot's displacements do to one colour."""

    left: list[Value]  # for each indent, whether a ball leaves it
    came: list[Value]  # and whether one arrives
    out: Value


def knocks(balls: Value, flight: Flight) -> Knocks:
    held = dict(zip(GRID.names, GRID.places(balls), strict=True))
    ours = [
        (any_of(all_of([source == name, held[name]]) for name in held), target)
        for source, target in flight.displaced
    ]
    return Knocks(
        [all_of([held[n], any_of(source == n for source, _ in flight.displaced)]) for n in held],
        [any_of(all_of([is_ours, target == name]) for is_ours, target in ours) for name in held],
        count(*(all_of([is_ours, target == "out"]) for is_ours, target in ours)),
    )


def no_ball(state: State, flight: Flight) -> Value:
    held = zip(GRID.names, GRID.places(union(state.balls)), strict=True)
    return any_of(
        all_of([source == name, no(ball)]) for name, ball in held for source, _ in flight.displaced
    )


def crowded(state: State, flight: Flight) -> Value:
    """Some indent would hold two of: the ball shot, the balls displaced, a ball that stays."""
    pairs: list[Value] = []
    for name, ball in zip(GRID.names, GRID.places(union(state.balls)), strict=True):
        stays = all_of([ball, *(source != name for source, _ in flight.displaced)])
        arrivals = [flight.lands == name, *(target == name for _, target in flight.displaced)]
        pairs += map(all_of, combinations([stays, *arrivals], 2))
    return any_of(pairs)


def grounds(state: State, flight: Flight) -> dict[str, Value]:
    """Each ground for refusing the shot, and whether it applies."""
    return {
        "game-over [tactic.game.over]": no(state.goes_on),
        "no-ball [tactic.shot.impossible]": no_ball(state, flight),
        "occupied [tactic.shot.impossible]": crowded(state, flight),
    }


def possible(state: State, flight: Flight) -> Value:
    return all_of([flight.well_formed, no(any_of(grounds(state, flight).values()))])


def after(state: State, flight: Flight) -> State:
    """If the shot is possible."""
    return settled(at_rest(state, flight), state.to_move)


def fault(state: State, flight: Flight) -> Value:
    exactly_half_way = all_of([flight.travel == 180, state.setup.halfway == "more-than"])
    return first(
        (any_of([flight.lands == "miss", flight.lands == "off"]), "tactic.foul.no-indent"),
        (flight.travel < 180, "tactic.foul.short"),
        (all_of([flight.deflected, flight.deflected_at < 180]), "tactic.deflector.early"),
        (exactly_half_way, "tactic.foul.halfway"),
        None,
    )


def at_rest(state: State, flight: Flight, knocked: Sequence[Knocks] = ()) -> State:
    knocked = knocked or [knocks(balls, flight) for balls in state.balls]
    foul = no(same(fault(state, flight), None))
    undone = all_of([foul, state.setup.foul_displacement == "restored"])
    colours = []
    for player, balls, hand, out in zip((1, 2), state.balls, state.hand, state.out, strict=True):
        shoots, (left, came, knocked_out) = player == state.to_move, knocked[player - 1]
        resting = []
        for place, held in enumerate(GRID.places(balls)):
            moved = any_of([all_of([held, no(left[place])]), came[place]])
            lands = all_of([shoots, no(foul), flight.lands == GRID.names[place]])
            resting.append(any_of([either(undone, held, moved), lands]))
        lost = either(undone, 0, knocked_out) + all_of([shoots, foul])
        colours.append((from_bits(resting), hand - shoots, out + lost))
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
