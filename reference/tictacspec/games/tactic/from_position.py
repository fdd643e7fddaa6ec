"""Starting tictactactic from a position."""

from attrs import evolve

from tictacspec.games.core import Value, dashed
from tictacspec.games.from_position import InvalidPosition, Start, demand
from tictacspec.games.tactic import rules
from tictacspec.games.tactic.model import (
    BLACK,
    PLAIN_SHOTS,
    WHITE,
    Options,
    Player,
    Round,
    Score,
)
from tictacspec.games.tactic.rules import BALLS, BALLS_TO_WIN, Position

HIDDEN_KEYS = ("starter",)


def hidden_values(position: Position) -> dict[str, Value]:
    """Return what `resume` needs besides an observation."""
    return {"starter": position.round.starter}


def resume(opening: Position, start: Start) -> Position:
    """Return the position that `start` describes, or raise `InvalidPosition`."""
    options = opening.agreed
    score = _score(options, start)
    # The hands aren't known yet, but the board alone is enough for the first checks.
    black, white = (Player(balls, hand=0, out=0) for balls in start.pieces)
    board = Round(black, white, starter=BLACK, shooter=BLACK)
    if max(score) >= BALLS_TO_WIN:
        outcome = rules.game_outcome(score, board, winner=score.index(max(score)) + 1)
        return Position(
            options, rules.new_round(start.starter or options.first, score), score, outcome
        )

    demand(not start.lines, "a row would have ended the round", "tactic.row.at-once")
    is_replayed = rules.full_board_ends_the_round(board, options)
    demand(not is_replayed, "a full board would have been replayed", "tactic.round.full")
    black, white = _player(start, score, BLACK), _player(start, score, WHITE)
    has_balls = black.hand > 0 or white.hand > 0
    demand(has_balls, "with no balls in hand the round is over", "tactic.round.out-of-balls")
    round_ = Round(black, white, starter=BLACK, shooter=start.mover())
    return Position(options, evolve(round_, starter=_starter(start, score, round_)), score, None)


def _score(options: Options, start: Start) -> Score:
    black, white = start.score or (0, 0)
    most = rules.capped_score(BALLS_TO_WIN + 1 if options.extra_rows == "two" else BALLS, options)
    is_possible = min(black, white) < BALLS_TO_WIN and max(black, white) <= most
    demand(is_possible, f"the game ends before the score is {black}-{white}", "tactic.game.five")
    return black, white


def _player(start: Start, score: Score, number: int) -> Player:
    balls = start.pieces[number - 1]
    off_the_board = rules.new_round(BLACK, score).player(number).hand - len(balls)
    hand = start.hand[number - 1] if start.hand else off_the_board
    reason = f"player {number} has more than seven balls on the board, in hand and lost"
    demand(0 <= hand <= off_the_board, reason, "tactic.setup.balls")
    return Player(balls, hand=hand, out=off_the_board - hand)


def _starter(start: Start, score: Score, now: Round) -> int:
    """Return the one player who can have begun the round, given the hands and whose turn it is."""
    candidates = [start.starter] if start.starter else [BLACK, WHITE]
    starters = [player for player in candidates if _leads_to(rules.new_round(player, score), now)]
    reason = (
        f"shooting in turn never leaves {dashed(_hands(now))} in hand with player {now.shooter}"
    )
    reason += f" to move, if player {start.starter} starts" if start.starter else " to move"
    reason += "" if start.hand else "; give hand if any ball is out"
    demand(starters, reason, "tactic.shot.turns")
    if len(starters) > 1:
        raise InvalidPosition("the position needs starter: either player may have begun the round")
    return starters[0]


def _leads_to(round_: Round, now: Round) -> bool:
    """Return whether shooting in turn leads from a new round to these hands and this shooter."""
    while sum(_hands(round_)) > sum(_hands(now)):
        round_ = rules.pass_the_turn(rules.shoot(round_, PLAIN_SHOTS["miss"], Options()))
    return _hands(round_) == _hands(now) and round_.shooter == now.shooter


def _hands(round_: Round) -> tuple[int, int]:
    return round_.black.hand, round_.white.hand
