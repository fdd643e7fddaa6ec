import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tictacspec.cli.files import writing
from tictacspec.games import game_named
from tictacspec.records.reading import BadInput


class Language(StrEnum):
    python = "python"
    javascript = "javascript"


def init(
    game: Annotated[list[str], typer.Option(metavar="NAME", help="The game; repeatable.")],
    language: Annotated[Language, typer.Option(help="The adapter's language.")] = Language.python,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to write (adapter.py or adapter.cjs)."),
    ] = None,
) -> None:
    """Write a starter adapter, with only the calls into your engine left to fill in."""
    from tictacspec.starters import STARTERS, starter

    file_name, program = STARTERS[language]
    path, text = out or Path(file_name), starter(language, [*map(game_named, dict.fromkeys(game))])
    if path.exists():
        raise BadInput(f"{path}: is there already; move it, or name another file with --out")
    with writing(path), path.open("x", encoding="utf-8") as file:
        file.write(text)
    print(f"Wrote {path}. Fill in the part marked YOUR ENGINE, then run:")
    print(f"  tictacspec conform -- {program} {shlex.quote(str(path))}")
