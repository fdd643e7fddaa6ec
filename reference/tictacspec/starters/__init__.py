"""Starter adapters, in which only the calls into an engine are left to fill in."""

import json
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from tictacspec.games.core import Game
from tictacspec.protocol.observations import observe
from tictacspec.records.record import Record, move_to_json

# For each language, the file to write and the program that runs it.
STARTERS = {"python": ("adapter.py", "python3"), "javascript": ("adapter.cjs", "node")}


def starter(language: str, games: Sequence[Game]) -> str:
    environment = Environment(
        loader=PackageLoader("tictacspec.starters", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(f"{language}.jinja").render(games=[*map(_notes, games)])


def _notes(game: Game) -> dict[str, object]:
    """What a starter says about a game, with a first move as the example."""
    move = game.moves[1]
    *_, seen = observe(game, Record(game, {}, (move,)).steps())
    setup = {name: list(it.values) for name, it in game.options.items() if not it.is_ruling}
    moves = [move, *game.moves[len(game.shape.places) + 2 :][-2:]]
    return {
        "name": game.name,
        "offer": json.dumps({"options": setup, "refuses": "all"}),
        "moves": [json.dumps(move_to_json(game, each)) for each in moves],
        "first_move": str(move),
        "seen": {
            k: json.dumps(seen[k]) for k in ("board", "status", "to_move", "score") if k in seen
        },
    }
