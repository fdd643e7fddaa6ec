"""tictactactic as a faulty engine plays it: with other rows, another number or a house rule."""

from typing import Any, cast

from attrs import evolve

from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import Altered, HouseRule, Number, Sends
from tictacspec.conformance.vectors.tactic import rounds
from tictacspec.conformance.vectors.tactic.balls import run_out, win
from tictacspec.games.core import Game, Outcome, Settings, Step
from tictacspec.games.places import Grid
from tictacspec.games.tactic import rules
from tictacspec.games.tactic.model import BLACK, MAX_TRAVEL, WHITE, Shot
from tictacspec.games.tactic.rules import HALF_WAY, Position


def alter(game: Game, grid: Grid, _sends: Sends) -> Game:
    """Return the game with the rows of this grid."""

    def explain(before: Position, shot: Shot) -> Step:
        step = game.explain(before, shot)
        if step.refusals:
            return step
        at_rest = rules.shoot(before.round, shot, before.agreed)
        rows = {
            player: len(grid.completed_lines(at_rest.player(player).balls))
            for player in (BLACK, WHITE)
        }
        if rows == rules.count_rows(at_rest):
            return step
        last_board = at_rest.board if rules.round_is_over(at_rest, rows, before.agreed) else None
        position = rules.settle(before, at_rest, rows)
        return Altered.of(step, position=position, last_board=last_board)

    return evolve(game, grid=grid, explain=explain)


def _with_balls(game: Game, balls: int) -> Game:
    def dealt(position: Any) -> Position:
        # Whoever has lost all their balls keeps one, so that the round can begin.
        black, white = (
            evolve(player, hand=max(1, player.hand + balls - rules.BALLS))
            for player in (position.round.black, position.round.white)
        )
        return cast(
            Position, evolve(position, round=evolve(position.round, black=black, white=white))
        )

    def explain(before: Position, shot: Shot) -> Step:
        step = game.explain(before, shot)
        return evolve(step, position=dealt(step.position)) if step.last_board else step

    return evolve(game, opening=lambda **options: dealt(game.opening(**options)), explain=explain)


def _with_full_hands(game: Game) -> Game:
    def explain(before: Position, shot: Shot) -> Step:
        step = game.explain(before, shot)
        if not step.last_board:
            return step
        after = cast(Position, step.position)
        full_hands = rules.new_round(after.round.starter, score=(0, 0))
        return evolve(step, position=evolve(after, round=full_hands))

    return evolve(game, explain=explain)


def _with_target(game: Game, target: int) -> Game:
    def explain(before: Position, shot: Shot) -> Step:
        step = game.explain(before, shot)
        if step.refusals:
            return step
        after, outcome = cast(Position, step.position), None
        if (best := max(after.score)) >= target:
            outcome = Outcome(after.score.index(best) + 1, "five-balls")
        return evolve(step, position=evolve(after, outcome=outcome))

    return evolve(game, explain=explain)


def _win_rounds(playout: Playout, count: int) -> None:
    for _ in range(count):
        win(playout, 1)


def _with_halfway(game: Game, degrees: int) -> Game:
    def explain(before: Position, shot: Shot) -> Step:
        travel = HALF_WAY + (shot.travel > degrees) - (shot.travel < degrees)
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
        HALF_WAY,
        range(722),
        _with_halfway,
        _roll,
        _longest_foul,
    ),
    Number(
        "deflector",
        "degrees before the deflector may be hit",
        "tactic.deflector.early",
        HALF_WAY,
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
        rules.BALLS_TO_WIN,
        range(1, rules.BALLS + 2),
        _with_target,
        _win_rounds,
    ),
)

HOUSE_RULES = (
    HouseRule(
        "full-hands",
        "The engine deals seven balls to each player in every round, whatever they have lost.",
        "tactic.round.balls-won",
        _with_full_hands,
        rounds.HAND_PROBES,
    ),
)
