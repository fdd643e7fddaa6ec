"""`tictacspec prove`."""

import json
import textwrap
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from tictacspec.games.errors import nearest, quoted
from tictacspec.wire.reading import BadInput

_WIDTH = 100
_INDENT = " " * 8


def prove(
    json_file: Annotated[
        Path | None, typer.Option("--json", metavar="FILE", help="Write the verdicts as JSON.")
    ] = None,
    smtlib: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Export every obligation as SMT-LIB, for another solver."),
    ] = None,
    wanted: Annotated[
        list[str] | None,
        typer.Option(
            "--theorem", metavar="ID", help="Check only ids that start like this. Repeatable."
        ),
    ] = None,
) -> None:
    """Check the theorems about the reference, with Z3."""
    from tictacspec_proofs import THEOREMS

    theorems = [THEOREMS[name] for name in _chosen(THEOREMS, wanted or [""])]
    _check_writable(json_file, smtlib)

    results, subject, seconds = [], None, 0.0
    for theorem in theorems:
        if theorem.subject != subject:
            subject = theorem.subject
            typer.secho(f"{subject}\n", bold=True)
        verdict = theorem.check()
        seconds += verdict.seconds
        word, colour = ("proved", "green") if verdict.proved else ("FAILED", "red")
        heading = f"{theorem.id}  ({theorem.method}, {verdict.seconds:.2f} s)"
        typer.echo(f"{typer.style(word, fg=colour)}  {heading}")
        typer.echo(_paragraph(theorem.statement))
        typer.secho(_paragraph(f"Rules: {', '.join(theorem.rules)}") + "\n", dim=True)
        if verdict.failure:
            typer.echo(textwrap.indent(verdict.failure, _INDENT) + "\n")
        if smtlib:
            _export(smtlib, theorem.id, verdict.obligations)
        results.append(
            {
                "id": theorem.id,
                "statement": theorem.statement,
                "rules": theorem.rules,
                "proved": verdict.proved,
            }
        )

    if json_file:
        with _writing(json_file):
            json_file.write_text(json.dumps({"theorems": results}, indent=2) + "\n", "utf-8")
    failed = [result["id"] for result in results if not result["proved"]]
    typer.echo(f"{len(results) - len(failed)} of {len(results)} proved in {seconds:.1f} s")
    if failed:
        typer.echo("\n".join(f"FAILED  {name}" for name in failed))
        raise typer.Exit(1)


def _chosen(names: Collection[str], prefixes: list[str]) -> list[str]:
    for prefix in prefixes:
        if not any(name.startswith(prefix) for name in names):
            hint = nearest(prefix, [*names, *(name.partition(".")[0] for name in names)])
            raise BadInput(f"no theorem's id starts with {quoted(prefix)}; did you mean {hint!r}?")
    return [name for name in names if name.startswith(tuple(prefixes))]


def _check_writable(json_file: Path | None, smtlib: Path | None) -> None:
    """Refuse now, not after a minute of proving."""
    if smtlib:
        with _writing(smtlib):
            smtlib.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=smtlib).close()
    if json_file:
        with _writing(json_file):
            json_file.open("a").close()


def _export(folder: Path, theorem: str, obligations: tuple[str, ...]) -> None:
    with _writing(folder):
        for number, script in enumerate(obligations, 1):
            (folder / f"{theorem}.{number:03}.smt2").write_text(script, "utf-8")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"can't be written: {error.strerror}").within(path) from None


def _paragraph(text: str) -> str:
    return textwrap.indent(
        textwrap.fill(text, _WIDTH - len(_INDENT), break_on_hyphens=False), _INDENT
    )
