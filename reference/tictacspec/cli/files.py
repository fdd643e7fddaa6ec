"""The files that a command writes."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tictacspec.records.decode import BadInput
from tictacspec.records.writing import is_stream, replacing

# For each kind of output, how it starts. No other file is replaced, unless it is empty.
_OPENINGS = {
    "JSON report": rb'\s*\{\s*"conforms"',
    "JUnit report": rb'<\?xml[^>]*>\s*<testsuites name="tictacspec"',
    "HTML report": rb"(?s)<!doctype html>.*<title>Verdict: ",
    "trace": rb'1 > \{"type":"hello"',
    "file of vectors": rb'\{"id":"[a-z-]+/[^"]*","rules":',
    "report of theorems": rb'\s*\{\s*"theorems"',
    "SMT-LIB script of a theorem": rb"\(set-info :smt-lib-version 2\.6\)\n\(set-logic ",
}
_OPENING_BYTES = 1_000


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


def check_replaceable(path: Path, kind: str) -> None:
    """Refuse a file that holds anything but an earlier output of this kind."""
    with writing(path):
        if is_stream(path) or not path.is_file():
            return
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES)
    if opening.strip() and not re.match(_OPENINGS[kind], opening):
        raise BadInput(f"{path}: is no earlier {kind}, so it is left alone; name another file")


def clear(path: Path, kind: str) -> None:
    """Remove an old report, so that it can't pass for that of this run."""
    check_replaceable(path, kind)
    check_writable([path])
    with writing(path):
        if not is_stream(path):
            Path(os.path.realpath(path)).unlink(missing_ok=True)


def write(path: Path, text: str) -> None:
    with writing(path), replacing(path) as file:
        file.write(text.encode())
