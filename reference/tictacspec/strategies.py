"""Hypothesis strategies for testing an engine. All that they draw is plain JSON data.

Each takes a game's name, and raises `InvalidOption` at once if it is unknown.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import evolve
from hypothesis import strategies as st

from tictacspec.games import game_named
from tictacspec.games.core import Game, Move, Position, Settings
from tictacspec.games.tactic.model import (
    FAIR_TRAVEL,
    GRID,
    MAX_TRAVEL,
    PLAIN_SHOTS,
    Direction,
    Shot,
)
from tictacspec.games.tactic.notation import to_data
from tictacspec.records.record import Record

__all__ = ["games", "moves", "options"]

_BOUNDARIES = (FAIR_TRAVEL, 180, 179, 181, 0, 1, 359, 360, 361, 540, 720, MAX_TRAVEL)
_MOVES_AFTER_THE_END = 3


def options(game: str) -> st.SearchStrategy[dict[str, int | str]]:
    """A value for every option of a game. It shrinks to the defaults."""
    known = game_named(game).options
    return st.fixed_dictionaries({name: st.sampled_from(known[name].values) for name in known})


def moves(game: str) -> st.SearchStrategy[str | dict[str, Any]]:
    """Any well-formed move, legal or not, as the protocol sends it.

    The degrees of a shot favour the boundaries, such as 179, 180 and 181.
    """
    found = game_named(game)
    return _SHOTS.map(to_data) if found.notation.one_a_line else st.sampled_from(found.moves)


def games(
    game: str,
    *,
    options: Mapping[str, int | str] | None = None,
    illegal: bool = False,
    max_moves: int = 200,
) -> st.SearchStrategy[dict[str, Any]]:
    """Records of games, finished or not: dictionaries of `game`, `options` and `moves`.

    Args:
        game: The game's name.
        options: The options to play under, with defaults for the rest. If None, all are drawn.
        illegal: Whether to mix in moves that the rules refuse, some after the end of the game.
        max_moves: The most moves in a record.

    Raises:
        InvalidOption: The game, an option or a value is unknown.
        ValueError: `max_moves` is negative.
    """
    if max_moves < 0:
        raise ValueError(f"max_moves is 0 or more, not {max_moves}")
    found = game_named(game)
    return _records(found, None if options is None else found.check(options), illegal, max_moves)


@st.composite
def _records(
    draw: st.DrawFn, game: Game, fixed: Settings | None, illegal: bool, max_moves: int
) -> dict[str, Any]:
    settings = draw(options(game.name)) if fixed is None else fixed
    # A plain list shrinks well but is mostly short, so its least length is drawn too.
    least = draw(st.integers(0, max_moves))
    turns = draw(st.lists(_turns(game, illegal), min_size=least, max_size=max_moves))
    position = game.start(settings)
    played: list[Move] = []
    spare = _MOVES_AFTER_THE_END if illegal else 0
    for wanted, unchecked in turns:
        if position.outcome:
            if not spare:
                break
            spare -= 1
        move = wanted if unchecked or position.outcome else _adapted(game, position, wanted)
        step = game.explain(position, move)
        # Were illegal moves replaced, not dropped, cutting one turn would change the later ones.
        if unchecked or position.outcome or not step.refusals:
            played.append(move)
            position = step.position
    return Record(game, settings, tuple(played)).to_json()


@cache
def _turns(game: Game, illegal: bool) -> st.SearchStrategy[tuple[Move, bool]]:
    """A move, and whether to play it even if it is illegal.

    It is one choice wherever it can be, so that the shrinker can cut two turns and keep the seats.
    """
    # None stands for any shot. Were there many of those, fouls would keep a game from ending.
    choices: list[Move | None] = [*game.moves, *[None] * 3 * game.notation.one_a_line]
    checks = (False, False, False, True) if illegal else (False,)
    turns = st.sampled_from([(move, unchecked) for unchecked in checks for move in choices])

    @st.composite
    def turn(draw: st.DrawFn) -> tuple[Move, bool]:
        move, unchecked = draw(turns)
        return move or draw(_SHOTS), unchecked

    return turn()


def _adapted(game: Game, position: Position, move: Move) -> Move:
    """Help where a random move is all but never legal: with an empty tray, or in displacing."""
    if isinstance(move, str):
        legal = position.legal_moves()
        is_stuck = move not in legal and len(legal) < len(game.moves) / 10
        return legal[game.moves.index(move) % len(legal)] if is_stuck else move
    taken = {name for name, ball in zip(GRID.names, position.board, strict=True) if ball != "."}
    displaced = {source: target for source, target in move.displaced if source in taken}
    free = {*GRID.names} - (taken - displaced.keys()) - {move.lands}
    for source, target in displaced.items():
        displaced[source] = target if target in free else "out"
        free.discard(target)
    return evolve(move, displaced=displaced)


@st.composite
def _shots(draw: st.DrawFn) -> Shot:
    lands, travel, deflected_at = draw(_LANDINGS), draw(_DEGREES), draw(_DEFLECTIONS)
    return Shot(
        lands,
        direction=draw(_DIRECTIONS),
        travel=max(travel, deflected_at or 0),
        deflected_at=deflected_at,
        displaced=draw(_DISPLACEMENTS),
    )


_SHOTS = _shots()
_LANDINGS = st.sampled_from([*PLAIN_SHOTS])
_DIRECTIONS: st.SearchStrategy[Direction] = st.sampled_from(["cw", "ccw"])
_DEGREES = st.sampled_from(_BOUNDARIES) | st.integers(0, MAX_TRAVEL)
_DEFLECTIONS = st.none() | _DEGREES
_DISPLACEMENTS = st.lists(
    st.sampled_from([(a, b) for a in GRID.names for b in ("out", *GRID.names) if a != b]),
    max_size=len(GRID.names),
    unique_by=lambda pair: pair[0],
)
