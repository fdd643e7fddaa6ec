"""Starting Tic Tac Turn from a position."""

from tictacspec.games.core import Outcome, Value, dashed
from tictacspec.games.errors import quoted
from tictacspec.games.from_position import InvalidPosition, Start, demand
from tictacspec.games.turn.model import LINES_IN_A_LEVEL, Options, Player, Rotation
from tictacspec.games.turn.rules import (
    PEGS,
    ROTATION_LIMIT,
    UPPER_ROTATIONS,
    Position,
    all_trays_are_empty,
    named_lines,
)

HIDDEN_KEYS = ("rotations", "last_rotation")


def hidden_values(position: Position) -> dict[str, Value]:
    """Return what `resume` needs besides an observation."""
    if position.last_rotation is None:
        return {"rotations": 0}
    return {"rotations": position.rotations_in_a_row, "last_rotation": position.last_rotation.name}


def resume(opening: Position, start: Start) -> Position:
    """Return the position that `start` describes, or raise `InvalidPosition`."""
    options = opening.agreed
    players = _players(start)
    in_a_row, last = _rotations(options, start)
    outcome = _by_lines(options, start, players) or _by_ending(options, start, players)
    if not outcome:
        return Position(options, players, start.mover(), in_a_row, last, None)
    # No observation shows the last move of a finished game, so supply one that fits the outcome.
    if outcome.reason == "24-rotations":
        in_a_row = ROTATION_LIMIT
    if outcome.reason in ("24-rotations", "simultaneous") and not last:
        in_a_row, last = max(in_a_row, 1), Rotation(4, "cw")
    after_the_winner = (outcome.winner or 0) % options.players + 1
    return Position(options, players, after_the_winner, in_a_row, last, outcome)


def _players(start: Start) -> tuple[Player, ...]:
    for player, count in enumerate(start.counts, 1):
        reason = f"player {player} has {count} pegs on the board, but only {PEGS} in all"
        demand(count <= PEGS, reason, "turn.setup.pegs")
    hand = tuple(PEGS - count for count in start.counts)
    reason = f"the pegs on the board leave {dashed(hand)} in hand"
    demand(start.hand in (None, hand), reason, "turn.setup.pegs")
    return tuple(map(Player, start.pieces, hand))


def _rotations(options: Options, start: Start) -> tuple[int, Rotation | None]:
    last = start.last_rotation
    named = {rotation.name: rotation for rotation in UPPER_ROTATIONS}
    if last not in (None, *named):
        raise InvalidPosition(f"last_rotation is a rotation of level 2, 3 or 4, not {quoted(last)}")
    in_a_row = int(last is not None) if start.rotations is None else start.rotations
    demand(
        in_a_row or not last, "the last move was a rotation, but rotations is 0", "turn.end.draw"
    )
    if in_a_row and not last:
        raise InvalidPosition("the position needs last_rotation, as rotations is above 0")
    is_past = options.ending == "24-rotations" and in_a_row > ROTATION_LIMIT
    demand(not is_past, "play went on after the 24th rotation in a row", "turn.end.draw")
    return min(in_a_row, ROTATION_LIMIT + 1), named[last] if last else None


def _by_lines(options: Options, start: Start, players: tuple[Player, ...]) -> Outcome | None:
    owners = start.owners
    if not owners:
        return None
    is_one_move = start.on_every_line or set(start.lines).isdisjoint(LINES_IN_A_LEVEL)
    demand(is_one_move, "no one move makes all the lines on the board", "turn.end.game-over")
    if len(owners) == 1:
        return Outcome(owners[0], "line", named_lines([players[owners[0] - 1]]))
    if options.simultaneous == "draw":
        return Outcome(None, "simultaneous", named_lines(list(players)))
    if start.winner is None or start.winner not in owners:
        raise InvalidPosition("the position needs a winner among the players who have a line")
    return Outcome(start.winner, "simultaneous", named_lines([players[start.winner - 1]]))


def _by_ending(options: Options, start: Start, players: tuple[Player, ...]) -> Outcome | None:
    if options.ending == "last-peg" and all_trays_are_empty(players):
        return Outcome(None, "last-peg")
    # An observation shows this draw by its status alone.
    is_said = start.rotations is None and start.status == "drawn"
    if options.ending == "24-rotations" and (is_said or start.rotations == ROTATION_LIMIT):
        return Outcome(None, "24-rotations")
    return None
