"""The `tictacspec` command. Each command loads its heavy libraries only when it runs."""

import errno
import os
import stat
import sys
from pathlib import Path
from typing import Annotated

import typer

from tictacspec import __version__
from tictacspec.cli import conform, init, prove, replay, serve, vectors
from tictacspec.games.errors import InvalidOption
from tictacspec.records import spec_text
from tictacspec.records.decode import BadInput, inert

__all__ = ["main"]

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    epilog="Exit status: 0 all is well, 1 a finding, 2 nothing could be judged.",
)
for command in (
    conform.conform,
    serve.serve,
    replay.replay,
    vectors.vectors,
    prove.prove,
    init.init,
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tictacspec {__version__} (spec {spec_text.version()})")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the versions.")
    ] = False,
) -> None:
    """The rules of Tic Tac Turn and tictactactic, and a kit that tests engines against them."""


def _is_broken_pipe(error: Exception) -> bool:
    if os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows has no error of its own for it.
        return error.filename is None and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def main() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before the command began
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="tictacspec", windows_expand_args=False)  # an adapter's * or ~ is its own
        except SystemExit as ending:
            if isinstance(ending.__context__, BrokenPipeError):  # Typer would make it status 1
                raise ending.__context__ from None
            raise
        finally:
            sys.stdout.flush()
    except (BadInput, InvalidOption, OSError) as error:
        if _is_broken_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)  # as if by SIGPIPE
        # The bar keeps a line of an adapter's log from passing for one of the command's own.
        print("tictacspec: " + inert(str(error)).replace("\n", "\n| "), file=sys.stderr)
        sys.exit(2)
