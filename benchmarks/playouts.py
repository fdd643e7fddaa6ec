"""Random playouts through the public API, against OpenSpiel's nearest games."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import open_spiel.python.games  # noqa: F401 - registers python_tic_tac_toe
import pyspiel

import tictacspec

ROUNDS = 15
SECONDS_A_ROUND = 0.2


def ours(name: str, chooser: random.Random) -> int:
    position, moves = OPENINGS[name], 0
    while position.outcome is None:
        position = position.play(chooser.choice(position.legal_moves()))
        moves += 1
    return moves


def theirs(name: str, chooser: random.Random) -> int:
    state, moves = STATES[name], 0
    while not state.is_terminal():
        state = state.child(chooser.choice(state.legal_actions()))
        moves += 1
    return moves


def moves_a_second(playout: Callable[[random.Random], int], seed: int) -> float:
    chooser, moves, start = random.Random(seed), 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS_A_ROUND:
        moves += sum(playout(chooser) for _ in range(10))
    return moves / spent


PAIRS = (("tic-tac-toe", "python_tic_tac_toe"), ("tic-tac-turn", "pentago"))
OPENINGS = {name: tictacspec.new_game(name) for name, _ in PAIRS}
STATES = {name: pyspiel.load_game(name).new_initial_state() for _, name in PAIRS}

if __name__ == "__main__":
    print("Random playouts, in moves a second of CPU time")
    for name, rival in PAIRS:
        # Taking turns keeps a busy moment from falling on one side alone.
        rates = [
            (
                moves_a_second(partial(ours, name), seed),
                moves_a_second(partial(theirs, rival), seed),
            )
            for seed in range(ROUNDS)
        ]
        own, other = (statistics.median(side) for side in zip(*rates, strict=True))
        ratio = statistics.median(ours / theirs for ours, theirs in rates)
        print(f"  {name} {own:,.0f}, {rival} {other:,.0f}: {ratio:.2f} times")
