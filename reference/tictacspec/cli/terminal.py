"""Progress, as a bar in a terminal and as a line now and then in a log; and some colour."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tictacspec.records.decode import one_line

_BAR_SECONDS, _LOG_SECONDS = 0.1, 15
_FIRST_ESTIMATE = 2  # seconds
_CASES_FOR_AN_ESTIMATE = 50  # the first few may be slow, while an engine warms up
_SLOW_RUN = 60  # seconds left, above which more processes are worth a mention


class Meter:
    """Words for how far a run has got, no more often than they are wanted."""

    def __init__(
        self, show: Callable[[str, float], None], every: float, jobs: int, now: Callable[[], float]
    ) -> None:
        self._show, self._every, self._jobs, self._now = show, every, jobs, now
        self._last = now()
        # An adapter may take long to start, so the pace is measured from its first case.
        self._start: float | None = None

    def tell(self, doing: str, cases: int, done: float) -> None:
        now = self._now()
        if self._start is None and done > 0:
            self._start = now
        if now - self._last < self._every:
            return
        self._last, text = now, f"{cases:,} case{'' if cases == 1 else 's'} sent, {done:.0%} done"
        elapsed = 0 if self._start is None else now - self._start
        if elapsed > _FIRST_ESTIMATE and cases >= _CASES_FOR_AN_ESTIMATE and done < 1:
            left = elapsed * (1 - done) / done
            text += (
                f", about {left / 60:.0f} min left" if left > 90 else f", about {left:.0f} s left"
            )
            if left > _SLOW_RUN and self._jobs == 1:
                text += "; --jobs 4 may be quicker"
        self._show(f"{text} ({doing})", done)


@contextmanager
def progress(jobs: int) -> Iterator[Callable[[str, int, float], None]]:
    if not sys.stderr.isatty():
        yield Meter(_log, _LOG_SECONDS, jobs, time.monotonic).tell
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(20), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting the adapter", total=1)

        def update(text: str, done: float) -> None:
            bar.update(task, description=text, completed=done)

        yield Meter(update, _BAR_SECONDS, jobs, time.monotonic).tell


def _log(text: str, _done: float) -> None:
    warn(text)


def warn(text: str) -> None:
    """Write a line to standard error. If nobody is reading that, there is no reason to stop."""
    try:
        print(f"tictacspec: {one_line(text)}", file=sys.stderr, flush=True)
    except OSError:
        # Or Python would try to write the line again as it exits, and change the exit status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def show(text: str, passed: bool) -> None:
    if not sys.stdout.isatty():
        sys.stdout.write(text)
        return
    from rich.console import Console
    from rich.text import Text

    styled = Text(text.rstrip("\n"))
    styled.highlight_regex(r"(?m)^(FAIL|FINDINGS) .*", "bold red")
    styled.highlight_regex(r"(?m)^[A-Z].*:$", "bold")
    styled.highlight_regex(r"\[[.0-9]\]", "bold yellow")
    styled.highlight_regex(r".*\Z", "bold green" if passed else "bold red")
    Console().print(styled, soft_wrap=True)
