"""The fixed cases that a run sends, as boards. They come from the kit's own list of what to run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from tictacspec import Shot
from tictacspec.games import GAMES

if TYPE_CHECKING:
    from tictacspec.conformance.vectors.playout import Capabilities, Playout

_REFUSES = ("none", "all", "in-play")


class Move(NamedTuple):
    """An accepted move, and what the case expects of it."""

    move: Any
    mover: int
    before: str
    after: str  # before any new round clears it
    wins: bool  # the game, or a round


def engines(game: str) -> Iterator["Capabilities"]:
    """Engines for two that list no option. Between them they have every value of each, and every
    level of `refuses`."""
    from tictacspec.conformance.vectors.playout import Capabilities

    values = {name: option.values for name, option in GAMES[game].options.items()}
    if "players" in values:
        values["players"] = (2,)
    for n in range(max(map(len, [_REFUSES, *values.values()]))):
        choices = {name: (each[n % len(each)],) for name, each in values.items()}
        yield Capabilities(GAMES[game], choices, refuses=_REFUSES[n % len(_REFUSES)])


def openings(terms: "Capabilities", families: tuple[str, ...]) -> Iterator[list[Move]]:
    """Each case, as far as its first move that wins, ends a round or does more than place."""
    from tictacspec.conformance.vectors.batches import fixed_batches
    from tictacspec.conformance.vectors.suites import SUITES

    for batch in fixed_batches(SUITES[terms.game.name], terms):
        if batch.name in families:
            yield from ([*_opening(case.playout)] for case in batch.cases())


def only_places(move: Any, places: tuple[str, ...]) -> bool:
    if isinstance(move, Shot):
        return move == Shot(move.lands)
    return move in places or move in ("miss", "off")


def _opening(playout: "Playout") -> Iterator[Move]:
    position = playout.steps[0].position
    board = position.board
    for move, step in zip(playout.moves, playout.steps[1:], strict=True):
        if step.refusals:
            continue
        outcome, after = step.position.outcome, step.last_board or step.position.board
        wins = bool(outcome and outcome.winner) or step.position.score != position.score
        yield Move(move, position.to_move, board, after, wins)
        if outcome or step.last_board or not only_places(move, playout.game.grid.names):
            return
        position, board = step.position, after
