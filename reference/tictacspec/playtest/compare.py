"""Comparing what an engine says of a position with the right observation."""

from collections.abc import Collection

from tictacspec.protocol.replies import Observation


def wrong_keys(
    expected: Observation, actual: Observation, reasons: Collection[str] = ()
) -> list[str]:
    """Return the keys whose values are wrong. One that the engine may leave out is then not wrong.

    Any of `reasons` will do for a refusal. `legal`, `key` and `choice` have more than one right
    value, and are not compared here.
    """
    keys = []
    if bool(actual.refused) != bool(expected.refused):
        keys.append("refused")
    if actual.status != expected.status:
        keys.append("status")
    if actual.winner is not None and actual.winner != expected.winner:
        keys.append("winner")
    if actual.board is not None and actual.board != expected.board:
        keys.append("board")
    if actual.score != expected.score:
        keys.append("score")
    if actual.to_move is not None and actual.to_move != expected.to_move:
        keys.append("to_move")
    if actual.hand is not None and actual.hand != expected.hand:
        keys.append("hand")
    if actual.last_board is not None and actual.last_board != expected.last_board:
        keys.append("last_board")
    if actual.reason is not None and actual.reason not in reasons:
        keys.append("reason")
    return keys
