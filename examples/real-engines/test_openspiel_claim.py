"""Prove that OpenSpiel's tic-tac-toe agrees with the rules, for every move in every position."""

from itertools import chain, zip_longest

import pyspiel

from tictacspec import Position, claims

TIC_TAC_TOE = pyspiel.load_game("tic_tac_toe")
INDENTS = [column + row for row in "123" for column in "abc"]


def openspiel_agrees(before: Position, move: str, after: Position) -> bool:
    """Set up the position before a move in OpenSpiel, make the move, and compare the results."""
    crosses, noughts = ([at for at in INDENTS if before.owner(at) == player] for player in (1, 2))
    state = TIC_TAC_TOE.new_initial_state()
    for indent in [*chain(*zip_longest(crosses, noughts)), move]:
        if indent is not None:
            state.apply_action(INDENTS.index(indent))
    winner = state.returns().index(1) + 1 if 1 in state.returns() else None
    legal = [INDENTS[action] for action in state.legal_actions()]
    return legal == after.legal_moves() and winner == (after.outcome and after.outcome.winner)


def test_openspiel_agrees_in_every_position() -> None:
    assert claims.check("tic-tac-toe", openspiel_agrees).status == "proved"
