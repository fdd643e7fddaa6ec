"""The files that a command writes."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tictacspec.records.decode import BadInput
from tictacspec.records.writing import is_stream, replacing


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: can't be written: {error.strerror}") from None


def check_distinct(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    taken = {os.path.realpath(path) for path in inputs if path}
    for path in filter(None, outputs):
        if os.path.realpath(path) in taken and not is_stream(path):
            raise BadInput(f"{path}: is named twice, and would be overwritten")
        taken.add(os.path.realpath(path))


def check_writable(outputs: Sequence[Path | None]) -> None:
    """Refuse before the work is done, and leave whatever is there untouched."""
    check_distinct(outputs)
    for path in filter(None, outputs):
        with writing(path):
            if not is_stream(path):
                existed = os.path.lexists(path)
                path.open("a").close()
                if not existed:
                    path.unlink()


def clear(path: Path) -> None:
    """Remove an old report, so that it can't pass for that of this run."""
    check_writable([path])
    with writing(path):
        if not is_stream(path):
            Path(os.path.realpath(path)).unlink(missing_ok=True)


def write(path: Path, text: str) -> None:
    with writing(path), replacing(path) as file:
        file.write(text.encode())
