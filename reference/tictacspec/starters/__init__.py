"""Starter adapters, in which only the calls into an engine are left to fill in."""

import json
from collections.abc import Mapping, Sequence

from tictacspec.games.core import Game
from tictacspec.protocol.fouls import with_fouls
from tictacspec.records.record import move_to_json
from tictacspec.starters.rendering import render

_REQUIRED_KEYS = ("board", "status", "to_move", "winner")
_OPTIONAL_KEYS = ("score", "legal", "hand", "last_board")
_JSON_NOTE = (
    "Enough of JSON for the runner's requests: it checks nothing, and leaves escapes as they are."
)


def starter(
    language: str,
    games: Sequence[Game],
    project: Mapping[str, object],
    *,
    judge_only: bool,
    is_told_fouls: bool = False,
) -> str:
    """Return the text of a starter. `project` holds the template values of its layout."""
    optional_keys = [key for key in _OPTIONAL_KEYS if any(key in game.keys for game in games)]
    return render(
        "starter.jinja",
        language=language,
        project=project,
        plays=not judge_only,
        games=[_notes(game, judge_only, is_told_fouls) for game in games],
        is_told_fouls=is_told_fouls,
        keys=[*_REQUIRED_KEYS, *optional_keys],
        option=next(iter(_setup_options(games[0])), ""),
        shots=any(isinstance(move_to_json(game, game.moves[0]), dict) for game in games),
        json_note=_JSON_NOTE,
    )


def _setup_options(game: Game) -> dict[str, object]:
    """Return the values of each option that sets a game up, such as the number of players."""
    options = game.options.items()
    return {name: list(option.values) for name, option in options if not option.is_ruling}


def _notes(game: Game, judge_only: bool, is_told_fouls: bool) -> dict[str, object]:
    """Return what a starter says about a game, with a first move as the example."""
    first_move = game.moves[1]
    # Tic Tac Turn's moves go on past its holes, and the last two are rotations.
    rotations = game.moves[len(game.start({}).board) + 2 :][-2:]
    offer: dict[str, object] = (
        {} if judge_only else {"options": _setup_options(game), "refuses": "all"}
    )
    moves = [move_to_json(game, move) for move in (first_move, *rotations)]
    if is_told_fouls and game.name == "tictactactic":
        offer["fouls"], moves = "told", with_fouls(game, {}, [first_move])
    return {
        "name": game.name,
        "offer": json.dumps(offer),
        "moves": [json.dumps(move) for move in moves],
        "first_move": str(first_move),
        "board": game.start({}).play(first_move).board,
    }
