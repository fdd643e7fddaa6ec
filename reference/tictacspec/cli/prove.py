"""`tictacspec prove`."""

import json
import sys
import textwrap
import time
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tictacspec._loading import explaining_failure
from tictacspec.cli import files
from tictacspec.games.errors import hint, quoted
from tictacspec.records.decode import BadInput

if TYPE_CHECKING:
    from tictacspec_proofs import Theorem, Verdict

_WORDS = {
    "proved": ("proved", "green"),
    "refuted": ("FAILED", "red"),
    "unproved": ("UNPROVED", "yellow"),
}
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
    with explaining_failure():
        from tictacspec_proofs import THEOREMS
        from tictacspec_proofs.running import verdicts

    chosen = _chosen(THEOREMS, wanted or [""])
    if smtlib:
        _make_folder(smtlib)
    files.check_writable([json_file])
    if json_file:
        files.check_replaceable(json_file, "report of theorems")

    results, heading, started = [], None, time.perf_counter()
    for theorem, verdict in verdicts([THEOREMS[x] for x in chosen], bool(smtlib), _show_progress):
        _show_progress(0, 0)
        if smtlib:
            for number, script in enumerate(verdict.obligations, 1):
                path = smtlib / f"{theorem.id}.{number:03}.smt2"
                files.check_replaceable(path, "SMT-LIB script of a theorem")
                files.write(path, script)
        # A lemma that wasn't asked for is shown only to say why a theorem that was has failed.
        if theorem.id in chosen or not verdict.proved:
            if heading != (heading := _heading(theorem)):
                typer.secho(f"{heading}\n", bold=True)
            _show(theorem, verdict)
            results.append(_as_json(theorem, verdict))

    if json_file:
        files.write(json_file, json.dumps({"theorems": results}, indent=2) + "\n")
    failed = [result for result in results if not result["proved"]]
    seconds = time.perf_counter() - started
    typer.echo(f"{len(results) - len(failed)} of {len(results)} proved in {seconds:.1f} s")
    for result in sorted(failed, key=lambda result: result["status"] == "refuted"):
        typer.echo(f"{_WORDS[result['status']][0]}  {result['id']}")
    if failed:
        raise typer.Exit(1)


def _heading(theorem: "Theorem") -> str:
    return f"Headline theorems: {theorem.subject}" if theorem.is_headline else theorem.subject


def _show(theorem: "Theorem", verdict: "Verdict") -> None:
    word, colour = _WORDS[verdict.status]
    details = f"{theorem.id}  ({theorem.method}, {verdict.seconds:.2f} s)"
    typer.echo(f"{typer.style(word, fg=colour)}  {details}\n{_paragraph(theorem.statement)}")
    if theorem.rules:
        typer.secho(_paragraph(f"Rules: {', '.join(theorem.rules)}"), dim=True)
    typer.echo(f"\n{textwrap.indent(verdict.failure, _INDENT)}\n" if verdict.failure else "")


def _as_json(theorem: "Theorem", verdict: "Verdict") -> dict[str, Any]:
    return {
        "id": theorem.id,
        "statement": theorem.statement,
        "rules": theorem.rules,
        "proved": verdict.proved,
        "status": verdict.status,
        "failure": verdict.failure,
        "headline": theorem.is_headline,
        "method": theorem.method,
        "rests_on": [each.id for each in theorem.rests_on],
    }


def _show_progress(done: int, total: int) -> None:
    """Write one line that overwrites itself. With nothing to count, wipe it."""
    if sys.stderr.isatty():
        text = f"checked {done} of {total}" if total else ""
        print(f"\r{text:30}\r", end="", file=sys.stderr, flush=True)


def _chosen(names: Collection[str], prefixes: list[str]) -> list[str]:
    """Return the ids that start with any of the prefixes."""
    for prefix in prefixes:
        if not any(name.startswith(prefix) for name in names):
            advice = hint(prefix, [*names, *(name.partition(".")[0] for name in names)])
            raise BadInput(f"no theorem's id starts with {quoted(prefix)}; {advice}")
    return [name for name in names if name.startswith(tuple(prefixes))]


def _make_folder(folder: Path) -> None:
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()


def _paragraph(text: str) -> str:
    return textwrap.indent(
        textwrap.fill(text, _WIDTH - len(_INDENT), break_on_hyphens=False), _INDENT
    )
