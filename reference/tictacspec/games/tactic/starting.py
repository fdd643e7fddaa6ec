"""Starting tictactactic from a position."""

from tictacspec.games.core import Outcome, dashed
from tictacspec.games.starting import InvalidPosition, Start, demand
from tictacspec.games.tactic import grid
from tictacspec.games.tactic.model import Options
from tictacspec.games.tactic.rules import BALLS, TARGET, Position, new_round
from tictacspec.games.tactic.shooting import Pair, Round, next_shooter, plus

HIDDEN_KEYS = ("starter",)


def resume(opening: Position, start: Start) -> Position:
    options, balls = opening.options, (start.pieces[0], start.pieces[1])
    score = _score(options, start)
    if max(score) >= TARGET:
        outcome = Outcome(score.index(max(score)) + 1, "five-balls", grid.SHAPE, balls)
        starter = start.starter or options.first
        return Position(options, new_round(starter, score), starter, score, outcome)

    demand(not start.lines, "a row would have ended the round", "tactic.row.at-once")
    is_replayed = sum(balls) == grid.FULL and options.full_board == "replay"
    demand(not is_replayed, "a full board would have been replayed", "tactic.round.full")
    dealt = new_round(options.first, score).hand
    spare = dealt[0] - start.counts[0], dealt[1] - start.counts[1]
    hand = (start.hand[0], start.hand[1]) if start.hand else spare
    for player, (held, left) in enumerate(zip(hand, spare, strict=True), 1):
        reason = f"player {player} has more than seven balls on the board, in hand and lost"
        demand(0 <= held <= left, reason, "tactic.setup.balls")
    demand(any(hand), "with no balls in hand the round is over", "tactic.round.out-of-balls")
    round_ = Round(balls, hand, (spare[0] - hand[0], spare[1] - hand[1]), start.mover())
    return Position(options, round_, _starter(start, dealt, round_), score, None)


def _score(options: Options, start: Start) -> Pair:
    black, white = start.score or (0, 0)
    most = TARGET + 1 if options.extra_rows == "two" else BALLS
    is_possible = min(black, white) < TARGET and max(black, white) <= most
    demand(is_possible, f"the game ends before the score is {black}-{white}", "tactic.game.five")
    return black, white


def _starter(start: Start, dealt: Pair, now: Round) -> int:
    starters = [it for it in (1, 2) if _leads_to(now, dealt, it) and start.starter in (None, it)]
    reason = f"shooting in turn never leaves {dashed(now.hand)} in hand with player {now.to_move}"
    reason += f" to move, if player {start.starter} starts" if start.starter else " to move"
    reason += "" if start.hand else "; give hand if any ball is out"
    demand(starters, reason, "tactic.shot.turns")
    if len(starters) > 1:
        raise InvalidPosition("the position needs starter: either player may have begun the round")
    return starters[0]


def _leads_to(now: Round, hand: Pair, shooter: int) -> bool:
    while sum(hand) > sum(now.hand):
        hand = plus(hand, shooter, -1)
        shooter = next_shooter(shooter, hand)
    return (hand, shooter) == (now.hand, now.to_move)
