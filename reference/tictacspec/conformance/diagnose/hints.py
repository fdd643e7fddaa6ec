"""One line of advice, where a failure looks like a common slip."""

from tictacspec.conformance.run.mismatch import LEGAL_EXTRA, Mismatch
from tictacspec.conformance.vectors.checks import MismatchKind
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.protocol.replies import Observation

_SWAPPED = str.maketrans("12", "21")
_KNOCKED_OUT = 'In "displaced", a ball that is knocked out goes to "out". It is never null.'


def hint(playout: Playout, mismatch: Mismatch, actual: Observation) -> str | None:
    """Return advice on the last step of a game, if there is any to give."""
    if playout.capabilities.judged:
        return None
    if "to_move" in mismatch.keys and actual.to_move in (0, -1):
        return "Players are numbered from 1, so `to_move` is 1 or 2 in a game for two."
    if "winner" in mismatch.keys and actual.winner in (0, -1):
        return "Players are numbered from 1, and `winner` is left out unless the game is won."
    if _are_players_swapped(playout, mismatch, actual):
        return (
            "The players look swapped. Number them in the order in which the turn goes round, in "
            "`to_move`, `winner`, `score` and the board alike."
        )
    if "legal" in mismatch.keys:
        return _about_legal(playout, mismatch, actual.legal or [])
    if mismatch.keys == ("refused",) and playout.steps[-1].refusals:
        return 'The position is rightly unchanged, but the step must also have "refused": true.'
    if "board" in mismatch.keys and playout.moves and actual.board:
        return _about_board(playout, mismatch, actual.board) or about_knocked_out_balls(playout)
    return None


def about_knocked_out_balls(playout: Playout) -> str | None:
    """A game that was shrunk still knocks a ball out only if its fault needs that."""
    return _KNOCKED_OUT if "tactic.displace.out" in playout.steps[-1].rules else None


def _are_players_swapped(playout: Playout, mismatch: Mismatch, actual: Observation) -> bool:
    """Say whether another player starts, or the other of two players gets the win."""
    position = playout.position
    if not playout.moves:
        return "to_move" in mismatch.keys and actual.to_move in range(1, playout.players + 1)
    if mismatch.keys == ("winner",) and position.outcome and position.outcome.winner:
        return playout.players == 2 and actual.winner == 3 - position.outcome.winner
    return "score" in mismatch.keys and actual.score == list(reversed(position.score))


def _about_legal(playout: Playout, mismatch: Mismatch, listed: list[str]) -> str | None:
    if playout.position.outcome and mismatch.aspect == LEGAL_EXTRA:
        return "Once the game is over no move is legal, so `legal` must be empty."
    if playout.moves and sorted(listed) == sorted(playout.steps[-2].position.legal_moves()):
        return "The engine's list is the one from before this move."
    return None


def _about_board(playout: Playout, mismatch: Mismatch, board: str) -> str | None:
    game, before, after = playout.game, playout.steps[-2].position, playout.position
    # Later in a game, a piece that is overwritten could look like this too.
    is_first_piece = not before.board.strip(".")
    if is_first_piece and board == after.board.translate(_SWAPPED):
        return "The digits are swapped: write player 1's pieces as 1, and player 2's as 2."
    if mismatch.kind != MismatchKind.BOARD:
        return None
    if board == before.board:
        return "The engine's board did not change."
    if playout.has_words:
        return None
    for move in game.moves:
        if game.explain(before, move).position.board == board:
            return f"The engine's board is the one that {move} would give."
    if any(after.play(move).board == board for move in after.legal_moves()):
        return (
            "The engine answered with a move of its own. If it can't be made to play both sides, "
            "test its lines alone: see `tictacspec init --judge`."
        )
    return None
