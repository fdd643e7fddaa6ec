"""In seeded games, the reference does what the plain statement of the rules says.

Python itself runs the reference here, so this is a check on the proofs that needs no interpreter.
"""

from contextlib import suppress
from random import Random

import pytest

from tests.proofs.states import state_of
from tictacspec import IllegalMove, Shot, explain, new_game
from tictacspec_proofs.boards.geometry import CUBE, GRID, ROTATIONS, union
from tictacspec_proofs.tactic import effects as tactic_effects
from tictacspec_proofs.tactic import state as tactic
from tictacspec_proofs.turn import effects as turn_effects
from tictacspec_proofs.turn import state as turn

MOST_MOVES = 150


def check_a_move(position, move, reasons):
    """Check that `play` and `explain` agree with these reasons, and return the next position."""
    expected = [reason for reason, applies in reasons.items() if applies]
    step = explain(position, move)
    assert [f"{each.reason} [{each.rule}]" for each in step.refusals] == expected
    played = None
    with suppress(IllegalMove):
        played = position.play(move)
    assert (played is None) == bool(expected)
    assert state_of(played or position) == state_of(step.position)
    return step.position


def play_a_game_of_pegs(chance, setup, odds_of_a_rotation):
    position, state = new_game(setup.game, **setup.settings), turn_effects.opening(setup)
    moves = turn.MOVES if setup.rotates else CUBE.names
    for _ in range(MOST_MOVES):
        assert state_of(position) == state
        legal = [move for move in moves if turn_effects.legal(state, move)]
        assert sorted(position.legal_moves()) == sorted(legal)
        move = chance.choice([*ROTATIONS] if chance.random() < odds_of_a_rotation else CUBE.names)
        position = check_a_move(position, move, turn_effects.refusals(state, move))
        if not state.goes_on:
            break
        if move in legal:
            state = turn_effects.after(state, move)
    return state.result.reason


def test_games_of_tic_tac_turn():
    chance = Random(1)
    setups = chance.sample(turn.setups(turn.TURN), 12)
    ends = {play_a_game_of_pegs(chance, x, chance.choice([0.1, 0.4, 0.97])) for x in setups}
    assert "line" in ends


@pytest.mark.parametrize(("ending", "odds"), [("24-rotations", 0.97), ("last-peg", 0)])
def test_a_drawn_game_of_tic_tac_turn(ending, odds):
    chance = Random(1)
    setups = [setup for setup in turn.setups(turn.TURN) if setup.ending == ending]
    assert any(play_a_game_of_pegs(chance, setup, odds) == ending for setup in setups * 10)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_game_of_qubic(seed):
    assert play_a_game_of_pegs(Random(seed), turn.QUBIC_SETUP, odds_of_a_rotation=0) == "line"


def random_shot(chance, state):
    held = [name for at, name in enumerate(GRID.names) if union(state.balls) >> at & 1]
    free = [name for name in GRID.names if name not in held]
    sources = chance.sample(held, min(len(held), chance.choice([0, 0, 0, 1, 2, 4])))
    targets = [chance.choice([x for x in (*GRID.names, "out") if x != y]) for y in sources]
    return tactic.AnyShot(
        lands=chance.choice(free if free and chance.random() < 0.8 else tactic.LANDINGS),
        direction=chance.choice(["cw", "ccw"]),
        travel=chance.choice([179, 180, 181, 270, 270, 270, 270, 720]),
        deflected=chance.random() < 0.1,
        deflected_at=chance.choice([0, 179]),
        displaced=tuple(zip(sources, targets, strict=True)),
    )


def as_the_references(shot):
    return Shot(
        shot.lands,
        direction=shot.direction,
        travel=shot.travel,
        deflected_at=shot.deflected_at if shot.deflected else None,
        displaced=shot.displaced,
    )


def play_a_game_of_shots(chance, setup):
    position, state = new_game(tactic.TACTIC, **setup._asdict()), tactic_effects.opening(setup)
    for _ in range(MOST_MOVES):
        assert state_of(position) == state._replace(judged=(0, 0))
        legal = [x for x in tactic.LANDINGS if tactic_effects.possible(state, tactic.AnyShot(x))]
        assert sorted(map(str, position.legal_moves())) == sorted(legal)
        shot = random_shot(chance, state)
        move = chance.choice([as_the_references(shot), str(shot)])
        position = check_a_move(position, move, tactic_effects.refusals(state, shot))
        if not state.goes_on:
            break
        if tactic_effects.possible(state, shot):
            state = tactic_effects.after(state, shot)
    return state.result.reason


def test_games_of_tictactactic():
    chance = Random(1)
    ends = {play_a_game_of_shots(chance, setup) for setup in chance.sample(tactic.setups(), 6)}
    assert "five-balls" in ends
