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
    from tictacspec.conformance.known.file import KnownFile
    from tictacspec.conformance.known.snapshot import Snapshot
    from tictacspec.conformance.report.report import Report
    from tictacspec.records.record import Record

_MOST_JOBS = 64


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
    seed: Annotated[
        int | None,
        _option("N", f"The seed of the generated cases: the list's, or {defaults.SEED}."),
    ] = None,
    cases: Annotated[
        int | None, _option("N", f"Generated cases a game: the list's, or {defaults.CASES}.", min=0)
    ] = None,
    case: Annotated[File, _option("FILE", "Only this record; - for standard input.")] = None,
    moves: Annotated[
        Names, _option("GAME/MOVE/...", "Only this game, as in a rerun line; repeatable.")
    ] = None,
    ruling: Annotated[Names, _option("NAME=VALUE", "Demand this reading; repeatable.")] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Demand the default of every unlisted ruling.")
    ] = False,
    rule: Annotated[Names, _option("ID", "Only this rule's cases; repeatable.")] = None,
    skip_rule: Annotated[Names, _option("ID", "No case of this rule; repeatable.")] = None,
    known_failures: Annotated[
        File, _option("FILE", "Expect the wrong replies listed here.")
    ] = None,
    write_known_failures: Annotated[
        File, _option("FILE", "Write this list, or record what is fixed or changed.")
    ] = None,
    accept_new_failures: Annotated[
        bool, typer.Option("--accept-new-failures", help="Also list cases that were right before.")
    ] = False,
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
    from tictacspec.conformance.listing import updated_list
    from tictacspec.conformance.report import as_html, as_json, as_junit, as_text
    from tictacspec.conformance.report.report import Report
    from tictacspec.conformance.run.plan import Plan, read_rulings
    from tictacspec.conformance.runner import run
    from tictacspec.conformance.vectors.store import Store

    outputs = [json, junit, html, trace]
    list_path = write_known_failures or known_failures
    files.check_distinct([*outputs, list_path], [case])
    reports = _Reports(
        [
            ("JSON report", json, as_json.render),
            ("JUnit report", junit, as_junit.render),
            ("HTML report", html, as_html.render),
        ]
    )
    launch = Launch(command, timeout, startup_timeout, jobs)
    store = Store(None) if no_cache else Store.in_user_cache()

    with stopping_on_signals(launch.stop) as received:
        try:
            files.check_writable([trace, write_known_failures])
            listed = _listed(known_failures, write_known_failures, accept_new_failures)
            flags = Plan(
                games=game or (),
                records=_records(case, moves or []),
                rulings=read_rulings(ruling or ()),
                strict=strict,
                only_rules=rule or (),
                skip_rules=skip_rule or (),
            )
            with ExitStack() as stack:
                log = stack.enter_context(reports.tracing(trace)) if trace else None
                launch = Launch(command, timeout, startup_timeout, jobs, log, launch.stop)
                tell = stack.enter_context(terminal.progress(jobs))

                def run_against(known: Snapshot, *, diagnose: bool) -> Report:
                    plan = known.plan(flags, seed, cases)
                    return run(launch, plan, known if list_path else None, tell, store, diagnose)

                if write_known_failures:
                    report, updated = updated_list(run_against, listed, accept_new_failures)
                    if updated:
                        files.write(write_known_failures, updated.to_text())
                else:
                    report = run_against(listed.snapshot, diagnose=True)
        except (BadInput, InvalidOption, OSError) as error:
            reports.write(Report(launch, Plan(seed=seed or 0), error=str(error)))
            raise

        report.list_path = list_path
        reports.write(report)
        terminal.show(as_text.report_text(report), report.passed)
    status = 1 if not report.passed else 2 if reports.has_failed else 0
    raise typer.Exit(128 + received[0] if report.partial else status)


def _listed(to_read: Path | None, to_write: Path | None, accepts_new: bool) -> KnownFile:
    """Return the list of known failures that the flags name, or an empty one."""
    from tictacspec.conformance.known.file import KnownFile, load

    if to_read and to_write and to_read != to_write:
        raise BadInput("give one list: --write-known-failures reads its file before it writes it")
    if accepts_new and not to_write:
        raise BadInput("--accept-new-failures needs --write-known-failures")
    if to_write:
        return load(to_write, to_rewrite=True) if to_write.is_file() else KnownFile()
    return load(to_read) if to_read else KnownFile()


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

    def __init__(self, reports: list[tuple[str, Path | None, Callable[[Report], str]]]) -> None:
        self.has_failed = False
        self._paths = {
            render: path
            for kind, path, render in reports
            if path and self.attempt(files.clear, path, kind)
        }
        if self.has_failed and not self._paths:
            raise typer.Exit(2)  # no report would come of the run

    def write(self, report: Report) -> None:
        for render, path in self._paths.items():
            self.attempt(files.write, path, render(report))

    @contextmanager
    def tracing(self, path: Path) -> Iterator[Callable[[str], None]]:
        """Yield a function that adds to the trace, and gives up if the disk is full."""
        files.check_replaceable(path, "trace")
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
