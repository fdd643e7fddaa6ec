"""What the spec says that a shot does, indent by indent and with no bit tricks."""

from itertools import combinations
from typing import NamedTuple

from tictacspec_proofs.geometry import GRID, union
from tictacspec_proofs.logic import all_of, any_of, either, first, no, same
from tictacspec_proofs.tactic_states import Flight, Pair, State, opening_of_round
from tictacspec_proofs.terms import Value, count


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


def possible(state: State, flight: Flight) -> Value:
    return all_of([flight.well_formed, no(no_ball(state, flight)), no(crowded(state, flight))])


def fault(state: State, flight: Flight) -> Value:
    exactly_half_way = all_of([flight.travel == 180, state.setup.halfway == "more-than"])
    return first(
        (any_of([flight.lands == "miss", flight.lands == "off"]), "tactic.foul.no-indent"),
        (flight.travel < 180, "tactic.foul.short"),
        (all_of([flight.deflected, flight.deflected_at < 180]), "tactic.deflector.early"),
        (exactly_half_way, "tactic.foul.halfway"),
        None,
    )


def at_rest(state: State, flight: Flight, knocked: list[Knocks]) -> State:
    foul = no(same(fault(state, flight), None))
    undone = all_of([foul, state.setup.foul_displacement == "restored"])
    colours = []
    for player, balls, hand, out in zip((1, 2), state.balls, state.hand, state.out, strict=True):
        shoots, (left, came, knocked_out) = player == state.to_move, knocked[player - 1]
        resting = 0
        for place, held in enumerate(GRID.places(balls)):
            moved = any_of([all_of([held, no(left[place])]), came[place]])
            lands = all_of([shoots, no(foul), flight.lands == GRID.names[place]])
            resting |= any_of([either(undone, held, moved), lands]) << place
        lost = either(undone, 0, knocked_out) + all_of([shoots, foul])
        colours.append((resting, hand - shoots, out + lost))
    balls, hands, outs = zip(*colours, strict=True)
    other = 2 if state.to_move == 1 else 1
    to_move = either(hands[other - 1] > 0, other, state.to_move)
    return State(state.setup, balls, hands, outs, to_move, state.starter, state.score)


def wins_round(rest: State, shooter: int, player: int) -> Value:
    own, others = (GRID.has_line(rest.balls[n]) for n in (player - 1, 2 - player))
    has_priority = all_of([player == shooter, rest.setup.both_rows == "shooter"])
    return all_of([own, any_of([no(others), has_priority])])


def tied(rest: State) -> Value:
    rows = [GRID.has_line(balls) for balls in rest.balls]
    stuck = any_of([all_of([rest.full, rest.setup.full_board == "replay"]), no(any_of(rest.hand))])
    return any_of(
        [all_of([*rows, rest.setup.both_rows == "replay"]), all_of([no(any_of(rows)), stuck])]
    )


def settled(rest: State, shooter: int) -> Value:
    return first(
        *((wins_round(rest, shooter, player), _won(rest, player)) for player in (1, 2)),
        (tied(rest), opening_of_round(rest, rest.starter, rest.score)),
        rest,
    )


def _won(rest: State, winner: int) -> Value:
    loser, setup = 2 if winner == 1 else 1, rest.setup
    rows, before = count(*GRID.held(rest.balls[winner - 1])), rest.score[winner - 1]
    total = first(
        (setup.extra_rows == "two", before + either(rows == 1, 1, 2)),
        (before + rows > 7, 7),
        before + rows,
    )
    score: Pair = (total, rest.score[1]) if winner == 1 else (rest.score[0], total)
    starter = first(
        (setup.next_starter == "winner", winner),
        (setup.next_starter == "loser", loser),
        either(rest.starter == 1, 2, 1),
    )
    after = opening_of_round(rest, starter, score)
    over = after._replace(result=f"player {winner} wins (five-balls)", judged=rest.balls)
    return either(total >= 5, over, after)
