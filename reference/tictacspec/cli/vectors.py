import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from tictacspec.cli.files import writing
from tictacspec.games import GAMES, game_named


def vectors(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write DIR/<game>.jsonl.")],
    game: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this game; repeatable.")
    ] = None,
) -> None:
    """Write the fixed cases, for suites that want no Python."""
    from tictacspec.conformance.vectors import write_vectors

    games = dict.fromkeys(game_named(name).name for name in game or GAMES)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # to tidy up
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        summary = write_vectors(out, games)
    for name, families in summary.items():
        count = sum(family["vectors"] for family in families.values())
        print(f"{out / name}.jsonl: {count:,} vectors")
