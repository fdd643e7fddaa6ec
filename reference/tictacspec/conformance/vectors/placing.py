"""Playing on in the games in which every move places a piece."""

from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import PlayOn


def _to_the_end(playout: Playout) -> None:
    """Put off the end, so that a wrong count of moves shows, and then try one move too many."""
    while legal := playout.position.legal_moves():
        quiet = (move for move in legal if not playout.position.play(move).outcome)
        playout.play(next(quiet, legal[0]))
    playout.play(playout.game.grid.names[playout.position.board.rfind(".")])


TO_THE_END = PlayOn("end", _to_the_end)
