from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tictacspec.cli import files, terminal
from tictacspec.conformance import defaults
from tictacspec.games.errors import InvalidOption
from tictacspec.records.decode import BadInput

if TYPE_CHECKING:
    from tictacspec.conformance.report.report import Report
    from tictacspec.records.record import Record

_MOST_JOBS = 64
_UPGRADE = "This list has an older format, which can hide new faults: run --write-known-failures."


def _option(metavar: str, text: str, *flags: str, **more: Any) -> Any:
    return typer.Option(*flags, metavar=metavar, help=text, **more)


def _seconds(value: float) -> float:
    if not 0 < value < math.inf:
        raise typer.BadParameter("give a number of seconds above 0")
    return value


Names = list[str] | None
File = Path | None


def conform(
    command: Annotated[list[str], typer.Argument(metavar="-- COMMAND...", show_default=False)],
    game: Annotated[Names, _option("NAME", "Only this game; repeatable.")] = None,
    seed: Annotated[int, _option("N", "The seed of the generated cases.")] = defaults.SEED,
    cases: Annotated[
        int, _option("N", "Generated cases a game, on top of the fixed ones.", min=0)
    ] = defaults.CASES,
    case: Annotated[File, _option("FILE", "Only this record; - for standard input.")] = None,
    moves: Annotated[
        Names, _option("GAME/MOVE/...", "Only this game, as in a rerun line; repeatable.")
    ] = None,
    ruling: Annotated[Names, _option("NAME=VALUE", "Demand this reading; repeatable.")] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Demand the default of every unlisted ruling.")
    ] = False,
    rule: Annotated[Names, _option("ID", "Only this rule or group of rules; repeatable.")] = None,
    skip_rule: Annotated[Names, _option("ID", "Not this rule or group; repeatable.")] = None,
    known_failures: Annotated[File, _option("FILE", "Don't fail on what is listed here.")] = None,
    write_known_failures: Annotated[
        File, _option("FILE", "Bring this list up to date with the run, and use it.")
    ] = None,
    timeout: Annotated[
        float, _option("S", "Seconds for a reply.", callback=_seconds)
    ] = defaults.TIMEOUT,
    startup_timeout: Annotated[
        float, _option("S", "Seconds for hello.", callback=_seconds)
    ] = defaults.STARTUP_TIMEOUT,
    jobs: Annotated[int, _option("N", "Adapter processes.", min=1, max=_MOST_JOBS)] = 1,
    json: Annotated[File, _option("FILE", "Write a JSON report.", "--json")] = None,
    junit: Annotated[File, _option("FILE", "Write a JUnit XML report.")] = None,
    html: Annotated[File, _option("FILE", "Write an HTML report.", "--html")] = None,
    trace: Annotated[File, _option("FILE", "Log every request and reply.")] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Build the cases afresh, and keep none.")
    ] = False,
) -> None:
    """Test the adapter that COMMAND starts."""
    from tictacspec.conformance.engine.client import Launch
    from tictacspec.conformance.engine.signals import stopping_on_signals
    from tictacspec.conformance.known.file import KnownFile, load
    from tictacspec.conformance.report import as_html, as_json, as_junit, as_text
    from tictacspec.conformance.report.report import Report
    from tictacspec.conformance.run.plan import Plan, read_rulings
    from tictacspec.conformance.runner import run, update_known_failures
    from tictacspec.conformance.vectors.store import Store

    paths = {as_json.render: json, as_junit.render: junit, as_html.render: html}
    read_only = known_failures if known_failures != write_known_failures else None
    files.check_distinct([*paths.values(), trace, write_known_failures], [case, read_only])
    reports = _Reports({render: path for render, path in paths.items() if path})
    launch = Launch(command, timeout, startup_timeout, jobs)

    with stopping_on_signals(launch.stop) as received:
        try:
            files.check_writable([trace, write_known_failures])
            records, rulings = _records(case, moves or []), read_rulings(ruling or ())
            filters = rule or (), skip_rule or ()
            plan = Plan(game or (), seed, cases, records, rulings, strict, *filters)
            is_there = write_known_failures and write_known_failures.exists()
            listed = (
                load(write_known_failures) if write_known_failures and is_there else KnownFile()
            )
            known = listed.entries + (load(read_only).entries if read_only else [])
            with ExitStack() as stack:
                log = stack.enter_context(reports.tracing(trace)) if trace else None
                launch = Launch(command, timeout, startup_timeout, jobs, log, launch.stop)
                tell = stack.enter_context(terminal.progress(jobs))
                has_list = known_failures or write_known_failures
                store = Store(None) if no_cache else Store.in_user_cache()
                report = run(launch, plan, known if has_list else None, tell, store)
        except (BadInput, InvalidOption, OSError) as error:
            reports.write(Report(launch, Plan(seed=seed), error=str(error)))
            raise

        if write_known_failures and not report.partial:
            text = listed.with_entries(update_known_failures(report, listed.entries)).to_text()
            reports.attempt(files.write, write_known_failures, text)
        elif any(entry.is_of_older_format for entry in known):
            report.notes.append(_UPGRADE)
        reports.write(report)
        terminal.show(as_text.report_text(report), report.passed)
    status = 1 if not report.passed else 2 if reports.has_failed else 0
    raise typer.Exit(128 + received[0] if report.partial else status)


def _records(path: Path | None, words: list[str]) -> list[Record]:
    from tictacspec.conformance.rerun import from_word
    from tictacspec.protocol.play import MAX_PLAY_MOVES
    from tictacspec.records.files import load_record

    records = [*map(from_word, words), *([load_record(path)] if path else ())]
    for record, source in zip(records, [*["--moves"] * len(words), path], strict=False):
        if len(record.moves) > MAX_PLAY_MOVES:
            raise BadInput(f"{source}: has more moves than a request's limit of {MAX_PLAY_MOVES:,}")
        if record.start is not None:
            raise BadInput(f"{source}: starts from a position, and a play starts from the opening")
        for note in [*record.skipped, *["skipped the stated result"] * bool(record.result)]:
            terminal.warn(f"{source}: {note}")
    return records


class _Reports:
    """A file that can't be written costs neither the others nor the verdict."""

    def __init__(self, paths: dict[Callable[[Report], str], Path]) -> None:
        self.has_failed = False
        self._paths = {
            render: path for render, path in paths.items() if self.attempt(files.clear, path)
        }
        if paths and not self._paths:
            raise typer.Exit(2)  # no report would come of the run

    def write(self, report: Report) -> None:
        for render, path in self._paths.items():
            self.attempt(files.write, path, render(report))

    @contextmanager
    def tracing(self, path: Path) -> Iterator[Callable[[str], None]]:
        """Yield a function that adds to the trace, and gives up if the disk is full."""
        file = path.open("w", encoding="utf-8")

        def close() -> None:
            with files.writing(path):
                file.close()

        def add(line: str) -> None:
            try:
                if not file.closed:
                    file.write(line)
            except OSError as error:
                terminal.warn(f"{path}: can't be written: {error.strerror}")
                self.has_failed = True
                with suppress(OSError):
                    file.close()

        try:
            yield add
        finally:
            self.attempt(close)

    def attempt(self, action: Callable[..., None], *arguments: object) -> bool:
        try:
            action(*arguments)
        except BadInput as error:
            terminal.warn(str(error))
            self.has_failed = True
            return False
        return True
