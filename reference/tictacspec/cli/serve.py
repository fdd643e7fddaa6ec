import sys
from typing import Annotated

import typer

from tictacspec.protocol import serving


def serve(
    engine: Annotated[
        str | None,
        typer.Option(metavar="MODULE:FUNCTION", help="Serve this Python function instead."),
    ] = None,
) -> None:
    """Be an adapter for the reference: all games, options and keys."""
    handler = serving.load_handler(engine) if engine else None
    serving.serve(sys.stdin.buffer, sys.stdout.buffer, handler)
