from pathlib import Path
from typing import Annotated

import typer

from tictacspec.cli.files import writing


def vectors(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write DIR/<game>.jsonl.")],
) -> None:
    """Write the fixed cases, for suites that want no Python."""
    from tictacspec.conformance.vectors import write_vectors

    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        summary = write_vectors(out)
    for game, families in summary.items():
        count = sum(family["vectors"] for family in families.values())
        print(f"{out / game}.jsonl: {count:,} vectors")
