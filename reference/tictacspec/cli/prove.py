"""`tictacspec prove`."""

import json
import textwrap
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from tictacspec.cli import files
from tictacspec.games.errors import nearest, quoted
from tictacspec.records.reading import BadInput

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
    if smtlib:
        _make_folder(smtlib)
    files.check_writable([json_file])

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
            for number, script in enumerate(verdict.obligations, 1):
                files.write(smtlib / f"{theorem.id}.{number:03}.smt2", script)
        results.append(
            {
                "id": theorem.id,
                "statement": theorem.statement,
                "rules": theorem.rules,
                "proved": verdict.proved,
            }
        )

    if json_file:
        files.write(json_file, json.dumps({"theorems": results}, indent=2) + "\n")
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


def _make_folder(folder: Path) -> None:
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()


def _paragraph(text: str) -> str:
    return textwrap.indent(
        textwrap.fill(text, _WIDTH - len(_INDENT), break_on_hyphens=False), _INDENT
    )
