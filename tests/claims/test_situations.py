"""The situations that a claim is proved for include the moves of real games."""

from itertools import islice
from random import Random

import pytest

from tictacspec.games import game_named
from tictacspec_proofs.claims.games import steered_games
from tictacspec_proofs.claims.situations import situations
from tictacspec_proofs.symbolic.solver import smtlib, solve
from tictacspec_proofs.symbolic.terms import all_of
from tictacspec_proofs.symbolic.values import same


def real_moves(game):
    """Yield the last accepted move of each of some games, and one other, with its positions."""
    random = Random(0)
    for record in islice(steered_games(game_named(game), {}), 8):
        before, accepted = record.opening(), []
        for move in record.moves:
            step = record.game.explain(before, move)
            if not step.refusals:
                accepted.append((before, move, step.position))
                before = step.position
        yield from (accepted[-1], random.choice(accepted))


def covers(situation, before, move, after):
    is_this_move = all_of([same(situation.before, before), same(situation.move, move)])
    if not solve(smtlib(is_this_move)):
        return False
    model = solve(smtlib(all_of([is_this_move, situation.premise])))
    return (
        model is not None
        and model.holds(situation.more_facts())
        and same(model.read(situation.after), after)
    )


@pytest.mark.soak
@pytest.mark.parametrize("game", ["tictactactic", "tic-tac-turn", "qubic"])
def test_a_real_move_meets_every_premise_of_some_situation(game):
    found = list(situations(game, {}))
    for before, move, after in real_moves(game):
        assert any(covers(each, before, move, after) for each in found), (before, move)
