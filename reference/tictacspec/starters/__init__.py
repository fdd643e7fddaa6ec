"""Starter adapters, in which only the calls into an engine are left to fill in."""

import json
import textwrap
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from tictacspec.games.core import Game
from tictacspec.records.record import move_to_json

_WIDTH = 100
_ALWAYS = ("board", "status", "to_move", "winner")
_OPTIONAL = ("score", "legal", "hand", "last_board")
_JSON_NOTE = (
    "Enough of JSON for the runner's requests: it checks nothing, and leaves escapes as they are."
)


def starter(language: str, games: Sequence[Game], *, judge_only: bool = False) -> str:
    environment = Environment(
        loader=PackageLoader("tictacspec.starters", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        comment=_comment, commented_out=_commented_out, pascal=_pascal, camel=_camel
    )
    return environment.get_template("starter.jinja").render(
        language=language,
        plays=not judge_only,
        games=[_notes(game, judge_only) for game in games],
        keys=[*_ALWAYS, *(key for key in _OPTIONAL if any(key in it.keys for it in games))],
        option=next(iter(_setup(games[0])), ""),
        shots=any(isinstance(move_to_json(it, it.moves[0]), dict) for it in games),
        json_note=_JSON_NOTE,
    )


def _setup(game: Game) -> dict[str, object]:
    return {name: list(it.values) for name, it in game.options.items() if not it.is_ruling}


def _notes(game: Game, judge_only: bool) -> dict[str, object]:
    """What a starter says about a game, with a first move as the example."""
    move = game.moves[1]
    moves = [move, *game.moves[len(game.start({}).board) + 2 :][-2:]]
    return {
        "name": game.name,
        "offer": json.dumps({} if judge_only else {"options": _setup(game), "refuses": "all"}),
        "moves": [json.dumps(move_to_json(game, each)) for each in moves],
        "first_move": str(move),
        "board": game.start({}).play(move).board,
    }


def _comment(prose: str, mark: str, margin: str = "") -> str:
    """Each line is a paragraph. One that is indented is an item, and hangs."""
    start = f"{margin}{mark} "
    return "\n".join(
        textwrap.fill(
            line,
            _WIDTH,
            initial_indent=start,
            subsequent_indent=start + "    " * line.startswith(" "),
            break_on_hyphens=False,
        )
        for line in prose.strip().splitlines()
    )


def _commented_out(code: str, mark: str) -> str:
    return textwrap.indent(code.strip(), f"{mark} ")


def _pascal(name: str) -> str:
    return name.title().replace("_", "")


def _camel(name: str) -> str:
    return name[0] + _pascal(name)[1:]
