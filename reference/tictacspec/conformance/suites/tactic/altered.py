"""tictactactic as a faulty engine plays it: with other rows, or another number."""

from typing import Any, cast

from attrs import evolve

from tictacspec.conformance.suites.playout import Playout
from tictacspec.conformance.suites.suite import Altered, Number, Sends
from tictacspec.conformance.suites.tactic.balls import run_out, win
from tictacspec.games.core import Game, Outcome, Settings, Step
from tictacspec.games.shape import Shape
from tictacspec.games.tactic import grid, rules
from tictacspec.games.tactic.judging import judge
from tictacspec.games.tactic.model import MAX_TRAVEL, Shot
from tictacspec.games.tactic.rules import Position
from tictacspec.games.tactic.shooting import HALFWAY


def alter(game: Game, shape: Shape, _sends: Sends) -> Game:
    def explain(before: Position, shot: Shot) -> Step:
        step, stages = game.explain(before, shot), rules.decide(before, shot).stages
        if not stages:
            return step
        at_rest, full = stages.at_rest, stages.verdict.full
        black, white = (len(shape.held(own)) for own in at_rest.balls)
        if (black, white) == stages.verdict.rows:
            return step
        # The rules are asked about a board with true rows in the place of the engine's.
        stand_in = evolve(at_rest, balls=(black and grid.ROWS[0], white and grid.ROWS[1]))
        verdict = evolve(judge(stand_in, before.to_move, before.options), rows=(black, white))
        verdict.over |= full and before.options.full_board == "replay"
        last_board = shape.board(at_rest.balls) if verdict.over else None
        position = rules.settle(before, at_rest, verdict)
        return Altered.of(step, position=position, last_board=last_board)

    return evolve(game, shape=shape, explain=explain)


def _with_balls(game: Game, balls: int) -> Game:
    def dealt(position: Any) -> Position:
        hand = tuple(count + balls - rules.BALLS for count in position.hand)
        return cast(Position, evolve(position, round=evolve(position.round, hand=hand)))

    def explain(before: Position, shot: Shot) -> Step:
        step = game.explain(before, shot)
        return evolve(step, position=dealt(step.position)) if step.last_board else step

    return evolve(game, opening=lambda **options: dealt(game.opening(**options)), explain=explain)


def _with_target(game: Game, target: int) -> Game:
    def explain(before: Position, shot: Shot) -> Step:
        step = game.explain(before, shot)
        if step.refusals:
            return step
        after, outcome = cast(Position, step.position), None
        if (best := max(after.score)) >= target:
            outcome = Outcome(after.score.index(best) + 1, "five-balls", grid.SHAPE, (0, 0))
        return evolve(step, position=evolve(after, outcome=outcome))

    return evolve(game, explain=explain)


def _win_rounds(playout: Playout, rounds: int) -> None:
    for _ in range(rounds):
        win(playout, 1)


def _with_halfway(game: Game, degrees: int) -> Game:
    def explain(before: Position, shot: Shot) -> Step:
        travel = HALFWAY + (shot.travel > degrees) - (shot.travel < degrees)
        deflected = shot.deflected_at and min(shot.deflected_at, travel)
        return game.explain(before, evolve(shot, travel=travel, deflected_at=deflected))

    return evolve(game, explain=explain)


def _with_deflector(game: Game, degrees: int) -> Game:
    def explain(before: Position, shot: Shot) -> Step:
        is_early = shot.deflected_at is not None and shot.deflected_at < degrees
        return game.explain(before, evolve(shot, deflected_at=0 if is_early else None))

    return evolve(game, explain=explain)


def _roll(playout: Playout, degrees: int) -> None:
    playout.play(Shot("a1", travel=degrees), Shot("b2", travel=degrees + 1))


def _deflect(playout: Playout, degrees: int) -> None:
    playout.play(Shot("a1", travel=MAX_TRAVEL, deflected_at=degrees))


def _longest_foul(degrees: int, options: Settings) -> str:
    foul = degrees - (options["halfway"] == "at-least")
    return f"A shot of {foul} degrees is a foul, and one of {foul + 1} is fair."


NUMBERS = (
    Number(
        "halfway",
        "degrees to the half-way mark",
        "tactic.foul.short",
        HALFWAY,
        range(722),
        _with_halfway,
        _roll,
        _longest_foul,
    ),
    Number(
        "deflector",
        "degrees before the deflector may be hit",
        "tactic.deflector.early",
        HALFWAY,
        range(722),
        _with_deflector,
        _deflect,
    ),
    Number(
        "balls",
        "balls in a hand",
        "tactic.setup.balls",
        rules.BALLS,
        range(1, 31),
        _with_balls,
        lambda playout, _: run_out(playout),
    ),
    Number(
        "balls-to-win",
        "balls to win the game",
        "tactic.game.five",
        rules.TARGET,
        range(1, rules.BALLS + 2),
        _with_target,
        _win_rounds,
    ),
)
