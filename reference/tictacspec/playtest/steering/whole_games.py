"""Whole games, made by following one plan after another."""

from collections.abc import Iterator
from random import Random

from tictacspec.games.core import Move
from tictacspec.playtest.steering import Plan, detours, follow, placing, rotating, rounds
from tictacspec.records.session import Session

_MOVES_AFTER_THE_END = 3

# Each game's plans, with their weights. There are many lines to visit, so those weigh most.
_PLACING: dict[Plan, int] = {
    placing.play_at_random: 3,
    placing.build_a_line: 10,
    placing.build_a_near_line: 3,
    placing.place_every_piece: 3,
}
_PLANS: dict[str, dict[Plan, int]] = {
    "tic-tac-toe": _PLACING,
    "qubic": _PLACING,
    "tic-tac-turn": {
        placing.play_at_random: 3,
        placing.build_a_line: 10,
        placing.build_a_near_line: 2,
        rotating.turn_and_turn_back: 3,
        rotating.turn_a_symmetrical_level: 1,
        rotating.turn_into_lines: 5,
        rotating.keep_turning: 1,
        rotating.empty_the_trays: 2,
    },
    "tictactactic": {
        rounds.shoot_at_random: 3,
        rounds.make_rows: 3,
        rounds.make_many_rows: 1,
        rounds.knock_into_rows: 2,
        rounds.fill_the_board: 1,
        rounds.run_out_of_balls: 1,
    },
}


def whole_game(game: Session, random: Random, *, illegal: bool) -> Iterator[Move]:
    """Yield moves until the game ends. As with a plan, the caller must play each one."""
    plans = _PLANS[game.position.game]
    while not game.position.outcome:
        [plan] = random.choices(list(plans), weights=list(plans.values()))
        for move in follow(plan, game, random):
            yield move
            if illegal and not game.position.outcome and random.random() < 0.25:
                yield from detours.illegal_move(game, random)
    for _ in range(random.randint(0, _MOVES_AFTER_THE_END) if illegal else 0):
        yield from detours.illegal_move(game, random)
