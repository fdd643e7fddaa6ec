"""The rules of tictactactic: what a shot does to a position.

Read `model.py` first. An id in brackets marks the code that states that rule of the spec.
"""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from tictacspec.games.core import Outcome
from tictacspec.games.errors import IllegalMove, Refusal
from tictacspec.games.places import NOWHERE, Places
from tictacspec.games.tactic.model import (
    BLACK,
    GRID,
    INDENT_NAMED,
    INDENTS,
    PLAIN_SHOTS,
    WHITE,
    Options,
    Player,
    Round,
    Score,
    Shot,
    State,
    opponent,
)
from tictacspec.games.tactic.notation import as_shot


@frozen(repr=False)
class Position(State):
    """A position is a state of the game that can be played on, by the rules in this file."""

    def play(self, move: Shot | str | Mapping[str, Any]) -> "Position":
        return play(self, as_shot(move))

    def legal_moves(self) -> list[Shot]:
        return legal_moves(self)


# Setting up

BALLS = 7
"""Each player starts the game with seven balls in hand. [tactic.setup.balls]"""


def opening(options: Options) -> Position:
    """The players choose who starts the first round. [tactic.setup.first]"""
    score = (0, 0)
    return Position(options, new_round(options.first, score), score, outcome=None)


def new_round(starter: int, score: Score) -> Round:
    """Players take up all their balls but those that the opponent won. [tactic.round.balls-won]"""
    won_by_black, won_by_white = score
    return Round(
        black=Player(balls=NOWHERE, hand=BALLS - won_by_white, out=0),
        white=Player(balls=NOWHERE, hand=BALLS - won_by_black, out=0),
        starter=starter,
        shooter=starter,
    )


# A turn


def play(position: Position, shot: Shot) -> Position:
    """A refused shot changes nothing. Any other is played and judged. [tactic.shot.refused]"""
    reasons = refusals(position, shot)
    if reasons:
        raise IllegalMove(reasons[0])
    at_rest = shoot(position.round, shot, position.agreed)
    return settle(position, at_rest, count_rows(at_rest))


# Which shots are refused

GAME_OVER = Refusal("tactic.game.over", "game-over", "the game is over")
NO_BALL = Refusal("tactic.shot.impossible", "no-ball", "it displaces a ball from an empty indent")
OCCUPIED = Refusal("tactic.shot.impossible", "occupied", "it leaves two balls in one indent")


def refusals(position: Position, shot: Shot) -> list[Refusal]:
    """List each reason why this shot can't be recorded now."""
    reasons = [GAME_OVER] if is_over(position) else []
    return reasons + impossibilities(position.round.occupied, shot)


def is_over(position: Position) -> bool:
    """Once the game is won, no shot may follow. [tactic.game.over]"""
    return position.outcome is not None


def impossibilities(occupied: Places, shot: Shot) -> list[Refusal]:
    """A shot can't move a ball from an empty indent, or leave two balls in one indent.

    [tactic.shot.impossible]
    """
    reasons = []
    vacated = vacated_indents(shot)
    if not vacated <= occupied:
        reasons.append(NO_BALL)

    arrivals = [shot.lands] + [target for _, target in shot.displaced]
    taken = occupied - vacated
    for name in arrivals:
        if name in INDENT_NAMED:
            if INDENT_NAMED[name] in taken:
                return [*reasons, OCCUPIED]
            taken = taken.adding(INDENT_NAMED[name])
    return reasons


def vacated_indents(shot: Shot) -> Places:
    """Return the indents from which the shot knocks a ball."""
    return Places.of([INDENT_NAMED[source] for source, _ in shot.displaced])


def legal_moves(position: Position) -> list[Shot]:
    """List a plain shot for each empty indent, and for `miss` and `off`."""
    if is_over(position):
        return []
    landings = [*GRID.empty_places(position.round.occupied), "miss", "off"]
    return [PLAIN_SHOTS[lands] for lands in landings]


# Fouls

HALF_WAY = 180  # degrees


def foul(shot: Shot, options: Options) -> str | None:
    """Return the id of the rule that makes the shot a foul, or None if the shot is fair."""
    if misses_the_indents(shot):
        return "tactic.foul.no-indent"
    if falls_short(shot):
        return "tactic.foul.short"
    if is_deflected_too_soon(shot):
        return "tactic.deflector.early"
    if fouls_at_half_way(shot, options):
        return "tactic.foul.halfway"
    return None


def misses_the_indents(shot: Shot) -> bool:
    """A ball that settles in no indent, or leaves the board, is a foul. [tactic.foul.no-indent]"""
    return shot.lands in ("miss", "off")


def falls_short(shot: Shot) -> bool:
    """A ball that goes less than half way round is a foul. [tactic.foul.short]"""
    return shot.travel < HALF_WAY


def is_deflected_too_soon(shot: Shot) -> bool:
    """A ball that hits a deflector before half way is a foul. [tactic.deflector.early]"""
    return shot.deflected_at is not None and shot.deflected_at < HALF_WAY


def fouls_at_half_way(shot: Shot, options: Options) -> bool:
    """By default, a ball that goes exactly half way is a foul. [tactic.foul.halfway]"""
    return shot.travel == HALF_WAY and options.halfway == "more-than"


# Where the balls come to rest


def shoot(round_: Round, shot: Shot, options: Options) -> Round:
    """Return the round once every ball has stopped, and a foul ball has been lifted off."""
    is_foul = foul(shot, options) is not None
    black, white = round_.black, round_.white
    if shot.displaced and not displacements_are_undone(is_foul, options):
        black, white = displace(black, shot), displace(white, shot)
    if round_.shooter == BLACK:
        black = spend_ball(black, shot, is_foul)
    else:
        white = spend_ball(white, shot, is_foul)
    return Round(black, white, round_.starter, round_.shooter)


def spend_ball(shooter: Player, shot: Shot, is_foul: bool) -> Player:
    """A fair ball stays in its indent, and a foul ball is out. [tactic.shot.lands]"""
    if is_foul:
        return Player(shooter.balls, hand=shooter.hand - 1, out=shooter.out + 1)
    balls = shooter.balls.adding(INDENT_NAMED[shot.lands])
    return Player(balls, hand=shooter.hand - 1, out=shooter.out)


def displacements_are_undone(is_foul: bool, options: Options) -> bool:
    """An option puts back the balls that a foul moved. [tactic.foul.displacement]"""
    return is_foul and options.foul_displacement == "restored"


def displace(player: Player, shot: Shot) -> Player:
    """All the displaced balls leave together, and only then arrive. [tactic.displace.chains]"""
    targets = [target for source, target in shot.displaced if INDENT_NAMED[source] in player.balls]
    staying = player.balls - vacated_indents(shot)
    return Player(
        balls=staying | knocked_into_indents(targets),
        hand=player.hand,
        out=player.out + knocked_out(targets),
    )


def knocked_into_indents(targets: list[str]) -> Places:
    """A ball that is knocked into another indent stays there. [tactic.displace.lands]"""
    return Places.of([INDENT_NAMED[target] for target in targets if target != "out"])


def knocked_out(targets: list[str]) -> int:
    """A displaced ball that reaches no indent is out for the round. [tactic.displace.out]"""
    return targets.count("out")


# Judging the round

RowCounts = dict[int, int]  # how many rows each player has


def count_rows(at_rest: Round) -> RowCounts:
    """Rows are counted on the whole board, once the balls are at rest. [tactic.row.at-rest]"""
    return {
        BLACK: len(GRID.completed_lines(at_rest.black.balls)),
        WHITE: len(GRID.completed_lines(at_rest.white.balls)),
    }


def settle(before: Position, at_rest: Round, rows: RowCounts) -> Position:
    """Pass the turn if the round goes on. If it is over, score it or replay it."""
    if not round_is_over(at_rest, rows, before.agreed):
        return Position(before.agreed, pass_the_turn(at_rest), before.score, outcome=None)
    winner = round_winner(at_rest.shooter, rows, before.agreed)
    if winner is None:
        return replay(before)
    return win_round(before, at_rest, winner, rows[winner])


def round_is_over(at_rest: Round, rows: RowCounts, options: Options) -> bool:
    """A row ends the round at once. So can a full board or empty hands. [tactic.row.at-once]"""
    if rows[BLACK] > 0 or rows[WHITE] > 0:
        return True
    return full_board_ends_the_round(at_rest, options) or is_out_of_balls(at_rest)


def board_is_full(round_: Round) -> bool:
    """Return whether all nine indents are filled. With no row, that is a tie.

    [tactic.round.full]
    """
    return len(round_.occupied) == len(INDENTS)


def full_board_ends_the_round(round_: Round, options: Options) -> bool:
    """By default a full board ends the round even with balls in hand. [tactic.round.full-early]"""
    return options.full_board == "replay" and board_is_full(round_)


def is_out_of_balls(round_: Round) -> bool:
    """Return whether both hands are empty. With no row, that is a tie.

    [tactic.round.out-of-balls]
    """
    return round_.black.hand == 0 and round_.white.hand == 0


def round_winner(shooter: int, rows: RowCounts, options: Options) -> int | None:
    """A row wins the round for its colour, whoever made the shot. [tactic.row.opponent]

    The result is None for a tie.
    """
    if rows[BLACK] > 0 and rows[WHITE] > 0:
        return winner_when_both_have_rows(shooter, options)
    if rows[BLACK] > 0:
        return BLACK
    if rows[WHITE] > 0:
        return WHITE
    return None


def winner_when_both_have_rows(shooter: int, options: Options) -> int | None:
    """The shooter wins the round, unless an option makes it a tie. [tactic.row.both]"""
    return shooter if options.both_rows == "shooter" else None


# A round that goes on


def pass_the_turn(round_: Round) -> Round:
    """The players shoot in turn, after a fair shot or a foul. [tactic.shot.turns]"""
    if shoots_on_alone(round_):
        return round_
    return Round(round_.black, round_.white, round_.starter, shooter=opponent(round_.shooter))


def shoots_on_alone(round_: Round) -> bool:
    """A player with an empty hand is skipped, so the other shoots again. [tactic.round.solo]"""
    return round_.player(opponent(round_.shooter)).hand == 0


# A round that is over


def replay(position: Position) -> Position:
    """After a tie the round begins again, with the score unchanged. [tactic.round.replay]"""
    starter = position.round.starter
    if position.agreed.replay_starter == "other":
        starter = opponent(starter)
    round_ = new_round(starter, position.score)
    return Position(position.agreed, round_, position.score, outcome=None)


def win_round(before: Position, at_rest: Round, winner: int, row_count: int) -> Position:
    """The winner of a round takes a ball, or more, from the opponent. [tactic.row.wins]"""
    already_won = before.score[winner - 1]
    balls_won = already_won + prize(row_count, already_won, before.agreed)
    total = capped_score(balls_won, before.agreed)
    score = (total, before.score[1]) if winner == BLACK else (before.score[0], total)
    round_ = new_round(next_starter(at_rest.starter, winner, before.agreed), score)
    return Position(before.agreed, round_, score, game_outcome(score, at_rest, winner))


def prize(row_count: int, already_won: int, options: Options) -> int:
    """One row wins one ball, and two rows from one shot win two. [tactic.row.double]"""
    if row_count <= 2:
        return row_count
    return prize_for_extra_rows(row_count, already_won, options)


def prize_for_extra_rows(row_count: int, already_won: int, options: Options) -> int:
    """Three rows or more win two balls, or by an option a ball each. [tactic.row.extra]"""
    if options.extra_rows == "two":
        return 2
    opponents_balls = BALLS - already_won
    return min(row_count, opponents_balls)


def next_starter(starter: int, winner: int, options: Options) -> int:
    """The option `next_starter` says who starts the next round. [tactic.round.next-starter]"""
    match options.next_starter:
        case "alternate":
            return opponent(starter)
        case "loser":
            return opponent(winner)
        case "winner":
            return winner
        case "same":
            return options.first


# The end of the game

BALLS_TO_WIN = 5


def game_outcome(score: Score, at_rest: Round, winner: int) -> Outcome | None:
    """The first player to have won five balls wins the game. [tactic.game.five]"""
    if score[winner - 1] < BALLS_TO_WIN:
        return None
    rows = GRID.completed_lines(at_rest.player(winner).balls)
    return Outcome(winner, "five-balls", tuple([row.names for row in rows]))


def capped_score(balls_won: int, options: Options) -> int:
    """Every ball won counts, unless an option stops a score at five. [tactic.game.past-five]"""
    if options.final_score == "five":
        return min(balls_won, BALLS_TO_WIN)
    return balls_won
