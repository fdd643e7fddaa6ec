import sys

from tictacspec.protocol import serving


def serve() -> None:
    """Be an adapter for the reference: all games, options and keys."""
    serving.serve(sys.stdin.buffer, sys.stdout.buffer)
