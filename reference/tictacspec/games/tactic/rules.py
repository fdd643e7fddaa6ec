"""A game of tictactactic: rounds, until someone has won five balls."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import define, frozen

from tictacspec.games.core import Outcome, caption, dashed
from tictacspec.games.errors import IllegalMove, MalformedMove, Refusal, quoted
from tictacspec.games.tactic import grid
from tictacspec.games.tactic.judging import Verdict, judge
from tictacspec.games.tactic.model import PLAIN_SHOTS, Options, Shot
from tictacspec.games.tactic.notation import read_shot
from tictacspec.games.tactic.shooting import Pair, Round, against, foul, opponent, plus, shoot

BALLS = 7  # [tactic.setup.balls]
TARGET = 5  # [tactic.game.five]

GAME_OVER = Refusal("tactic.game.over", "game-over", "the game is over")


@frozen
class Position:
    options: Options
    round: Round
    starter: int  # who began this round, or this replay of it
    score: Pair
    outcome: Outcome | None

    @property
    def game(self) -> str:
        return "tictactactic"

    @property
    def board(self) -> str:
        return grid.SHAPE.board(self.round.balls)

    @property
    def to_move(self) -> int:
        return self.round.to_move

    @property
    def hand(self) -> Pair:
        return self.round.hand

    def legal_moves(self) -> list[Shot]:
        return [shot for shot in PLAIN_SHOTS.values() if not refusals(self, shot)]

    def play(self, move: Shot | str) -> Position:
        decision = decide(self, as_shot(move))
        if decision.grounds:
            raise IllegalMove(decision.grounds[0])
        return decision.position

    def __str__(self) -> str:
        return f"{grid.SHAPE.draw(self.board)}\n{caption(self)}; in hand {dashed(self.hand)}"


@define
class Stages:
    """What was found on the way through a shot that was accepted."""

    foul: str | None  # the rule that made it one
    at_rest: Round
    verdict: Verdict


@define
class Decision:
    """What the rules made of a shot. `play` returns the position, and `explain` names the rest."""

    position: Position
    grounds: Sequence[Refusal] = ()  # for refusing the shot, which then changes nothing
    stages: Stages | None = None


def as_shot(move: object) -> Shot:
    if isinstance(move, Shot):
        return move
    if isinstance(move, str):
        return read_shot(move)
    raise MalformedMove(f"{quoted(move)} is no shot: give a Shot, or text such as 'b2 b2>c3'")


def opening(options: Options) -> Position:
    """[tactic.setup.first]"""
    return Position(options, new_round(options.first, (0, 0)), options.first, (0, 0), None)


def new_round(starter: int, score: Pair) -> Round:
    """[tactic.round.balls-won]"""
    return Round((0, 0), (BALLS - score[1], BALLS - score[0]), (0, 0), starter)


def refusals(position: Position, shot: Shot) -> list[Refusal]:
    """[tactic.shot.refused]"""
    return ([GAME_OVER] if position.outcome else []) + against(position.round, shot)


def decide(position: Position, shot: Shot) -> Decision:
    if grounds := refusals(position, shot):
        return Decision(position, grounds)
    fault = foul(shot, position.options)
    at_rest = shoot(position.round, shot, fault is not None, position.options)
    verdict = judge(at_rest, position.to_move, position.options)
    return Decision(settle(position, at_rest, verdict), (), Stages(fault, at_rest, verdict))


def settle(position: Position, at_rest: Round, verdict: Verdict) -> Position:
    """Go on with the round, replay it, or score it."""
    options, starter, score = position.options, position.starter, position.score
    if not verdict.over:
        return Position(options, at_rest, starter, score, None)
    if verdict.winner is None:  # [tactic.round.replay]
        if options.replay_starter == "other":
            starter = opponent(starter)
        return Position(options, new_round(starter, score), starter, score, None)

    winner = verdict.winner
    score = plus(score, winner, prize(verdict.rows[winner - 1], score[winner - 1], options))
    starter = next_starter(starter, winner, options)
    outcome = None
    if score[winner - 1] >= TARGET:
        outcome = Outcome(winner, "five-balls", grid.SHAPE, at_rest.balls)
    return Position(options, new_round(starter, score), starter, score, outcome)


def prize(rows: int, already_won: int, options: Options) -> int:
    """[tactic.row.wins] [tactic.row.double] [tactic.row.extra]"""
    return min(rows, 2 if options.extra_rows == "two" else BALLS - already_won)


def next_starter(starter: int, winner: int, options: Options) -> int:
    """[tactic.round.next-starter]"""
    if options.next_starter == "alternate":
        return opponent(starter)
    if options.next_starter == "same":
        return options.first
    return winner if options.next_starter == "winner" else opponent(winner)
