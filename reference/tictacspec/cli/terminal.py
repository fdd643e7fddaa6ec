"""What a terminal gets and a pipe doesn't: a progress bar and some colour."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[[str, str, float], None]]:
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TextColumn

    columns = TextColumn("{task.description:13}"), BarColumn(), TextColumn("{task.fields[doing]}")
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:

        def tell(game: str, doing: str, done: float) -> None:
            if game not in tasks:
                tasks[game] = progress.add_task(game, total=1, doing=doing)
            progress.update(tasks[game], completed=done, doing=doing)

        yield tell


def show(text: str, passed: bool) -> None:
    if not sys.stdout.isatty():
        sys.stdout.write(text)
        return
    from rich.console import Console
    from rich.text import Text

    styled = Text(text.rstrip("\n"))
    styled.highlight_regex(r"(?m)^FAIL .*", "bold red")
    styled.highlight_regex(r"(?m)^[A-Z].*:$", "bold")
    styled.highlight_regex(r"\[[.0-9]\]", "bold yellow")
    styled.highlight_regex(r".*\Z", "bold green" if passed else "bold red")
    Console().print(styled, soft_wrap=True)
