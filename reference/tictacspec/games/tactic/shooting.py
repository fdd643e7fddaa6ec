"""One round of tictactactic: what a shot does to the balls.

An id in brackets names the rule of the spec that the code states. Nothing reads a shot's
direction [tactic.shot.direction], and no round remembers the deflector [tactic.deflector.anew].
"""

from attrs import frozen

from tictacspec.games.errors import Refusal
from tictacspec.games.tactic.grid import INDENTS
from tictacspec.games.tactic.model import Options, Shot

HALFWAY = 180

NO_BALL = Refusal("tactic.shot.impossible", "no-ball", "it displaces a ball from an empty indent")
OCCUPIED = Refusal("tactic.shot.impossible", "occupied", "it leaves two balls in one indent")

Pair = tuple[int, int]  # player 1's value, then player 2's


@frozen
class Round:
    balls: Pair  # bit sets
    hand: Pair
    out: Pair
    to_move: int


def opponent(player: int) -> int:
    return 3 - player


def plus(pair: Pair, player: int, amount: int) -> Pair:
    return (pair[0] + amount, pair[1]) if player == 1 else (pair[0], pair[1] + amount)


def against(round_: Round, shot: Shot) -> list[Refusal]:
    """[tactic.shot.impossible] Every displaced ball leaves before any ball arrives."""
    taken = round_.balls[0] | round_.balls[1]
    leaving, arriving, crowded = 0, INDENTS.get(shot.lands, 0), 0
    for source, target in shot.displaced:
        leaving |= INDENTS[source]
        crowded |= arriving & INDENTS.get(target, 0)
        arriving |= INDENTS.get(target, 0)
    grounds = [NO_BALL] if leaving & ~taken else []
    if crowded | arriving & taken & ~leaving:
        grounds.append(OCCUPIED)
    return grounds


def foul(shot: Shot, options: Options) -> str | None:
    """The rule that makes the shot a foul, if any does. [tactic.deflector.optional]"""
    if shot.lands not in INDENTS:
        return "tactic.foul.no-indent"
    if shot.travel < HALFWAY:
        return "tactic.foul.short"
    if shot.deflected_at is not None and shot.deflected_at < HALFWAY:
        return "tactic.deflector.early"
    if shot.travel == HALFWAY and options.halfway == "more-than":
        return "tactic.foul.halfway"
    return None


def shoot(round_: Round, shot: Shot, is_foul: bool, options: Options) -> Round:
    """The round once a possible shot is at rest and a foul ball is lifted. [tactic.row.at-rest]"""
    shooter, balls, out = round_.to_move, round_.balls, round_.out
    undone = is_foul and options.foul_displacement == "restored"  # [tactic.foul.displacement]
    if shot.displaced and not undone:
        black, black_out = displace(balls[0], shot.displaced)
        white, white_out = displace(balls[1], shot.displaced)
        balls, out = (black, white), (out[0] + black_out, out[1] + white_out)
    if is_foul:
        out = plus(out, shooter, 1)
    else:
        balls = plus(balls, shooter, INDENTS[shot.lands])  # [tactic.shot.lands]
    hand = plus(round_.hand, shooter, -1)  # [tactic.setup.balls]
    return Round(balls, hand, out, next_shooter(shooter, hand))


def displace(balls: int, displaced: tuple[tuple[str, str], ...]) -> tuple[int, int]:
    """One colour's balls afterwards, and how many of them went out.

    Lifting them all before dropping any is what allows [tactic.displace.chains]. With no branch
    in the loop, the proofs can follow nine balls at once.
    """
    lifted = dropped = out = 0
    for source, target in displaced:
        is_ours = balls & INDENTS[source] != 0
        lifted |= INDENTS[source]
        dropped |= is_ours * INDENTS.get(target, 0)  # [tactic.displace.lands]
        out += is_ours & (target == "out")  # [tactic.displace.out]
    return balls & ~lifted | dropped, out


def next_shooter(shooter: int, hand: Pair) -> int:
    """[tactic.shot.turns] [tactic.round.solo]"""
    other = opponent(shooter)
    return other if hand[other - 1] else shooter
