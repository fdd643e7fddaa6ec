"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


def is_stream(path: Path) -> bool:
    """Such as a pipe or /dev/stdout, which can be written to but not replaced."""
    is_own_output = str(path).startswith(("/dev/std", "/dev/fd/"))
    return is_own_output or (path.exists() and not path.is_file() and not path.is_dir())


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The file takes the place of the old one once the block has ended well."""
    if is_stream(path):
        with path.open("ab") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".tictacspec-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
