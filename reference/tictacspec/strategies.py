"""Hypothesis strategies for testing an engine. All but `positions` draw plain JSON data.

Each takes a game's name, and raises `InvalidOption` at once if it is unknown.
"""

from collections.abc import Mapping
from itertools import chain, islice, product, repeat
from random import Random
from typing import Any

from hypothesis import strategies as st

from tictacspec.games import game_named
from tictacspec.games.core import Game, Move, Position, Settings
from tictacspec.games.tactic.model import (
    GRID,
    MAX_TRAVEL,
    PLAIN_SHOTS,
    Direction,
    Shot,
)
from tictacspec.playtest.steering.shots import BOUNDARIES
from tictacspec.playtest.steering.whole_games import whole_game
from tictacspec.records.record import Record
from tictacspec.records.session import Session

__all__ = ["games", "moves", "options", "positions"]

_LONG_GAME = 200
_MOST_CYCLES_TO_SHRINK = 500  # Hypothesis limits the size of what is drawn
_LEFT_OUT, _PLAINER, _AS_IT_IS = 0, 1, 2


def options(game: str) -> st.SearchStrategy[dict[str, int | str]]:
    """A value for every option of a game. It shrinks to the defaults."""
    known = game_named(game).options
    return st.fixed_dictionaries({name: st.sampled_from(known[name].values) for name in known})


def moves(game: str) -> st.SearchStrategy[str | dict[str, Any]]:
    """Any well-formed move, legal or not, as the protocol sends it.

    The degrees of a shot favour the boundaries, such as 179, 180 and 181.
    """
    found = game_named(game)
    return _SHOTS.map(Shot.to_dict) if found.notation.one_a_line else st.sampled_from(found.moves)


def games(
    game: str,
    *,
    options: Mapping[str, int | str] | None = None,
    illegal: bool = False,
    max_moves: int = _LONG_GAME,
) -> st.SearchStrategy[dict[str, Any]]:
    """Records of games, finished or not: dictionaries of `game`, `options` and `moves`.

    The games steer toward what chance rarely reaches: lines and near lines, wins by rotation,
    ties, doubles, empty trays and the end of a game.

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
    return _records(found, _options_or_any(found, options), illegal, max_moves).map(Record.to_json)


def positions(
    game: str, *, options: Mapping[str, int | str] | None = None
) -> st.SearchStrategy[Position]:
    """Positions that arise in the games of `games`, from the opening to the end.

    Args:
        game: The game's name.
        options: The options to play under, with defaults for the rest. If None, all are drawn.

    Raises:
        InvalidOption: The game, an option or a value is unknown.
    """
    found = game_named(game)
    records = _records(found, _options_or_any(found, options), False, _LONG_GAME)
    return records.flatmap(_positions_in)


def _positions_in(record: Record) -> st.SearchStrategy[Position]:
    """Draw any position of a game, but favour the last two, since the plans aim at those."""
    passed = [step.position for step in record.steps()]
    return st.sampled_from(passed) | st.sampled_from(passed[-2:])


def _options_or_any(game: Game, given: Settings | None) -> st.SearchStrategy[Settings]:
    if given is not None:
        return st.just(game.check(given))
    # Given one draw for each option, Hypothesis would spend half its examples on playing the same
    # seed again with one option copied to another.
    choices = product(*(option.values for option in game.options.values()))
    return st.sampled_from([*choices]).map(
        lambda values: dict(zip(game.options, values, strict=True))
    )


@st.composite
def _records(
    draw: st.DrawFn,
    game: Game,
    any_options: st.SearchStrategy[Settings],
    illegal: bool,
    max_moves: int,
) -> Record:
    """Draw a steered game from a seed, and then draw which of its moves to keep.

    A seed can't shrink, so the other two draws are there for the shrinker. One is the length. The
    other has a byte for each cycle, in which every player moves once. Most values keep the cycle
    as it is, but 1 makes it plainer and 0 leaves it out, so later moves stay with their players.
    """
    settings = draw(any_options)
    random = draw(st.randoms(use_true_random=True))
    length = min(draw(st.integers(0, 4 * max_moves)), max_moves)  # so most games are played out
    cycles = _steered_cycles(Session(game, game.start(settings)), random, illegal, length)
    choices = draw(st.binary(min_size=min(len(cycles), _MOST_CYCLES_TO_SHRINK)))

    kept = Session(game, game.start(settings))
    for cycle, choice in zip(cycles, chain(choices, repeat(_AS_IT_IS)), strict=False):
        for move in cycle if choice != _LEFT_OUT else []:
            if choice == _PLAINER and isinstance(move, Shot):
                move = Shot(move.lands, displaced=move.displaced)
            if (illegal and choice != _PLAINER) or not kept.try_move(move).refusals:
                kept.play(move)
    return Record(game, settings, tuple(kept.moves))


def _steered_cycles(game: Session, random: Random, illegal: bool, length: int) -> list[list[Move]]:
    cycles: dict[int, list[Move]] = {}
    for move in islice(whole_game(game, random, illegal=illegal), length):
        cycles.setdefault(len(game.accepted) // len(game.position.hand), []).append(move)
        game.play(move)
    return list(cycles.values())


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
_DEGREES = st.sampled_from(BOUNDARIES) | st.integers(0, MAX_TRAVEL)
_DEFLECTIONS = st.none() | _DEGREES
_DISPLACEMENTS = st.lists(
    st.sampled_from([(a, b) for a in GRID.names for b in ("out", *GRID.names) if a != b]),
    max_size=len(GRID.names),
    unique_by=lambda pair: pair[0],
)
