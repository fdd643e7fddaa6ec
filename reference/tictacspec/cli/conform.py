import math
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from tictacspec.cli import files, terminal
from tictacspec.conformance import defaults
from tictacspec.protocol.serving import MAX_PLAY_MOVES
from tictacspec.records.files import load_record
from tictacspec.records.reading import BadInput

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
    seed: Annotated[int, _option("N", "The seed of the generated cases.")] = defaults.SEED,
    cases: Annotated[
        int, _option("N", "Generated cases a game, on top of the fixed ones.", min=0)
    ] = defaults.CASES,
    case: Annotated[File, _option("FILE", "Only this record; - for standard input.")] = None,
    ruling: Annotated[Names, _option("NAME=VALUE", "Demand this reading; repeatable.")] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Demand the default of every unlisted ruling.")
    ] = False,
    rule: Annotated[Names, _option("ID", "Only this rule or group of rules; repeatable.")] = None,
    skip_rule: Annotated[Names, _option("ID", "Not this rule or group; repeatable.")] = None,
    known_failures: Annotated[File, _option("FILE", "Don't fail on the rules listed here.")] = None,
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
) -> None:
    """Test the adapter that COMMAND starts."""
    from tictacspec.conformance import known
    from tictacspec.conformance.adapters import Launch
    from tictacspec.conformance.plan import Plan, read_rulings
    from tictacspec.conformance.reports import as_html, as_json, as_junit, as_text
    from tictacspec.conformance.runner import run

    record = load_record(case) if case else None
    if record and len(record.moves) > MAX_PLAY_MOVES:
        raise BadInput(f"{case}: has more moves than a request's limit of {MAX_PLAY_MOVES:,}")
    rulings = read_rulings(ruling or ())
    plan = Plan(game or (), seed, cases, record, rulings, strict, rule or (), skip_rule or ())
    reports = {as_json.render: json, as_junit.render: junit, as_html.render: html}
    read_only = known_failures if known_failures != write_known_failures else None
    files.check_writable([*reports.values(), trace, write_known_failures], [case, read_only])
    excused = known.entries(known.load(read_only)) if read_only else []
    listed = []
    if write_known_failures and write_known_failures.exists():
        listed = known.load(write_known_failures)

    stop = threading.Event()
    with _stopping_on_signals(stop) as received:
        with ExitStack() as stack:
            log = stack.enter_context(trace.open("w", encoding="utf-8")) if trace else None
            launch = Launch(command, timeout, startup_timeout, jobs, log, stop)
            report = run(launch, plan, stack.enter_context(terminal.progress_bar()))
        if write_known_failures and not report.partial:
            listed = known.updated(listed, report)
            files.write(write_known_failures, known.to_text(listed))
        known.apply(report, excused + known.entries(listed))
        try:
            for render, path in reports.items():
                if path:
                    files.write(path, render(report))
        finally:
            terminal.show(as_text.report_text(report), report.passed)
    raise typer.Exit(128 + received[0] if report.partial else 0 if report.passed else 1)


@contextmanager
def _stopping_on_signals(stop: threading.Event) -> Iterator[list[int]]:
    """Let the run wind itself up, so that no adapter is left behind and the reports are written."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second signal could arrive while `set` holds its lock
            stop.set()

    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    previous = {number: signal.signal(number, note) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
