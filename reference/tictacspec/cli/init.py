"""`tictacspec init`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tictacspec.cli.files import writing
from tictacspec.games import game_named
from tictacspec.records.decode import BadInput, inert


class Language(StrEnum):
    python = "python"
    javascript = "javascript"
    typescript = "typescript"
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
        typer.Option(metavar="FILE", help="Where to write, if not where your project expects it."),
    ] = None,
    judge: Annotated[
        bool,
        typer.Option("--judge", help="For an engine that only says who has a line on a board."),
    ] = False,
    scorekeeper: Annotated[
        bool,
        typer.Option("--scorekeeper", help="For tictactactic, if the engine is told each foul."),
    ] = False,
) -> None:
    """Write a starter adapter, with only the calls into your engine left to fill in.

    Run it in your project's folder. It puts the adapter where that kind of project expects a
    second program, and prints the commands that build and run it.
    """
    from tictacspec.conformance.engine.command_line import join_command
    from tictacspec.starters import starter
    from tictacspec.starters.layouts import LAYOUTS, other_language_here

    games = [game_named(name) for name in dict.fromkeys(game)]
    if scorekeeper and (judge or game_named("tictactactic") not in games):
        raise BadInput("--scorekeeper needs --game tictactactic, and doesn't go with --judge")
    layout = LAYOUTS[language](out, sys.platform == "win32")
    text = starter(
        language, games, layout.template_values, judge_only=judge, is_told_fouls=scorekeeper
    )
    _create({layout.adapter: text, **layout.other_files})

    lines = [f"Wrote {path}." for path in layout.other_files]
    lines.append(f"Wrote {layout.adapter}. Fill in the part marked YOUR ENGINE, then run:")
    if layout.build:
        lines.append(f"  {join_command(layout.build)}")
    lines.append(f"  tictacspec conform -- {join_command(layout.run)}")
    lines += layout.notes
    if language is Language.python and (other := other_language_here()):
        lines.append(f"That adapter is in Python. To match this project, add --language {other}")
    print(inert("\n".join(lines)))


def _create(files: dict[Path, str]) -> None:
    """Write new files, and their folders. If one of them exists, write none."""
    for path in files:
        if os.path.lexists(path):
            raise BadInput(f"{path}: is there already; move it, or name another file with --out")
    for path, text in files.items():
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
