import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from tictacspec.cli.files import check_replaceable, writing
from tictacspec.games import GAMES, game_named


def vectors(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write DIR/<game>.jsonl and more.")],
    game: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this game; repeatable.")
    ] = None,
    ruling: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Only this reading; repeatable.")
    ] = None,
) -> None:
    """Write the fixed cases, for a test runner in any language."""
    from tictacspec.conformance.run.plan import read_rulings
    from tictacspec.conformance.vectors.export import export, files

    games = dict.fromkeys(game_named(name).name for name in game or GAMES)
    rulings = read_rulings(ruling or ())
    for name in games:
        for path in files(out, name, rulings):
            check_replaceable(path, "file of vectors")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # to tidy up
    with writing(out):
        counts = {path: count for name in games for path, count in export(out, name, rulings)}
    for path, count in counts.items():
        print(f"{path}: {count:,} vectors")
