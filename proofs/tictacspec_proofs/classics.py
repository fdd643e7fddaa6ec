"""Tic-tac-toe is small enough to look at whole."""

from collections import Counter
from functools import cache

from tictacspec import IllegalMove, Position, new_game
from tictacspec_proofs.geometry import GRID
from tictacspec_proofs.prover import Prover
from tictacspec_proofs.terms import Value
from tictacspec_proofs.theorem import Subject

SUBJECT = Subject("classics", "Tic-tac-toe")


@SUBJECT.by(
    "enumeration",
    "toe.setup",
    "toe.move",
    "toe.occupied",
    "toe.win",
    "toe.draw",
    "toe.row-first",
    "toe.game-over",
)
def tic_tac_toe_follows_its_rules(prover: Prover) -> None:
    """Every move in each of the 5,478 positions is played or refused as the rules say. That gives
    the published 255,168 games: 131,184 won by player 1, 77,904 by player 2 and 46,080 drawn."""

    @cache
    def games(position: Value, board: str) -> Counter[int | None]:
        mover, result = 2 - board.count(".") % 2, _result(board)
        outcome = position.outcome and (position.outcome.winner, position.outcome.reason)
        prover.equal("the board and result", (position.board, outcome), (board, result), position)
        found: Counter[int | None] = Counter([result[0]] if result else [])
        legal = []
        for place, move in enumerate(GRID.names):
            if result or board[place] != ".":
                reason = "game-over" if result else "occupied"
                expected = (reason, f"toe.{reason}")
                prover.equal(f"the refusal of {move}", _refusal(position, move), expected, position)
            else:
                legal.append(move)
                prover.equal("the player to move", position.to_move, mover, position)
                found += games(position.play(move), f"{board[:place]}{mover}{board[place + 1 :]}")
        prover.equal("the legal moves", position.legal_moves(), legal, position)
        return found

    opening: Value = new_game("tic-tac-toe")
    results = games(opening, "." * 9)
    prover.equal("the results", dict(results), {1: 131_184, 2: 77_904, None: 46_080})
    prover.equal("the number of positions", games.cache_info().currsize, 5_478)


def _result(board: str) -> tuple[int | None, str] | None:
    for a, b, c in GRID.lines:
        if board[a] == board[b] == board[c] != ".":
            return int(board[a]), "line"
    return None if "." in board else (None, "full-board")


def _refusal(position: Position, move: str) -> tuple[str, str] | None:
    try:
        position.play(move)
    except IllegalMove as refused:
        return refused.reason, refused.rule
    return None
