"""The files that a command writes."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tictacspec.records.reading import BadInput


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: can't be written: {error.strerror}") from None


def check_writable(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Refuse before the work is done, and leave whatever is there untouched."""
    taken = {os.path.realpath(path) for path in inputs if path}
    for path in filter(None, outputs):
        with writing(path):
            existed = os.path.lexists(path)
            if existed and (path.is_char_device() or path.is_fifo()):
                continue
            if os.path.realpath(path) in taken:
                raise BadInput(f"{path}: is named twice, and would be overwritten")
            taken.add(os.path.realpath(path))
            path.open("a").close()
            if not existed:
                path.unlink()


def write(path: Path, text: str) -> None:
    with writing(path):
        path.write_text(text, "utf-8")
