import sys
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
    java = "java"
    cpp = "cpp"
    rust = "rust"
    go = "go"
    csharp = "csharp"


def init(
    game: Annotated[list[str], typer.Option(metavar="NAME", help="The game; repeatable.")],
    language: Annotated[Language, typer.Option(help="The adapter's language.")] = Language.python,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to write, if not adapter.py or the like."),
    ] = None,
    judge: Annotated[
        bool,
        typer.Option("--judge", help="For an engine that only says who has a line on a board."),
    ] = False,
) -> None:
    """Write a starter adapter, with only the calls into your engine left to fill in."""
    from tictacspec.conformance.engine.command_line import join_command
    from tictacspec.starters import starter
    from tictacspec.starters.commands import TOOLCHAINS

    toolchain = TOOLCHAINS[language]
    path = out or Path(toolchain.file)
    text = starter(language, [*map(game_named, dict.fromkeys(game))], judge_only=judge)
    if path.exists():
        raise BadInput(f"{path}: is there already; move it, or name another file with --out")
    if toolchain.endings and path.suffix not in toolchain.endings:
        raise BadInput(f"{path}: the compiler needs a name that ends in {toolchain.endings[0]}")
    with writing(path), path.open("x", encoding="utf-8") as file:
        file.write(text)
    build, run = toolchain.commands(path, windows=sys.platform == "win32")
    print(f"Wrote {path}. Fill in the part marked YOUR ENGINE, then run:")
    if build:
        print(f"  {join_command(build)}")
    print(f"  tictacspec conform -- {join_command(run)}")
    if build and not toolchain.finds_sources:
        print("Add your engine's source files to the end of the first command.")
