"""What a layout holds, and the helpers that every language uses to work one out."""

import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import field, frozen

from tictacspec.records.decode import BadInput

ADD_SOURCES = "Add your engine's source files to the end of the first command, but no other main."

_DEEPEST_SEARCH = 8
_NOT_SOURCES = {"bin", "build", "node_modules", "obj", "target", "testdata", "vendor", "venv"}


@frozen(kw_only=True)
class Layout:
    """The files to write and the commands to print. Paths start from the current folder."""

    adapter: Path
    build: Sequence[str] = ()
    run: Sequence[str]
    template_values: Mapping[str, object] = field(factory=dict)
    other_files: Mapping[Path, str] = field(factory=dict)
    notes: Sequence[str] = ()


def project_root(patterns: Sequence[str], out: Path | None = None) -> Path | None:
    """Return the nearest folder, from the current one upwards, that has one of these files.

    The search stops at the top of a git repository. If the user asked for a file outside the
    project, the adapter is no part of it, and the answer is None.
    """
    for folder in (Path.cwd(), *Path.cwd().parents):
        if any(any(folder.glob(pattern)) for pattern in patterns):
            is_inside = out is None or out.resolve().is_relative_to(folder.resolve())
            return relative(folder) if is_inside else None
        if (folder / ".git").exists():
            break
    return None


def source_files(root: Path, pattern: str) -> Iterator[Path]:
    """Yield the matching files under a folder, the shallowest first, without build output."""
    folders = [root] if root.is_dir() else []
    for _ in range(_DEEPEST_SEARCH):
        for folder in folders:
            yield from sorted(path for path in folder.glob(pattern) if path.is_file())
        folders = [
            child
            for folder in folders
            for child in sorted(folder.glob("[!._]*/"))
            if child.name not in _NOT_SOURCES and not child.is_symlink()
        ]


def read_source(path: Path) -> str:
    """Read a file in which only the ASCII keywords and names matter."""
    return path.read_text("utf-8-sig", errors="replace")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_source(path))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path}: is not valid TOML: {error}") from None


def require_ending(path: Path, *endings: str) -> Path:
    if path.suffix not in endings:
        raise BadInput(f"{path}: the compiler needs a name that ends in {endings[0]}")
    return path


def relative(path: Path, start: Path = Path()) -> Path:
    """Return the way from one folder to a path, which may lead through `..`."""
    return Path(os.path.relpath(path, start))


def argument(path: Path) -> str:
    """Write a path as a word of a command.

    Every shell on Windows passes a forward slash on as it is, and some drop a backslash.
    """
    text = path.as_posix()
    return f"./{text}" if text.startswith("-") else text


def explicit(path: Path) -> str:
    """Write a path so that it can't be taken for a name to look up, as in `./adapter`."""
    text = path.as_posix()
    return text if path.is_absolute() or path.parts[:1] == ("..",) else f"./{text}"


def executable(source: Path, windows: bool) -> str:
    """Name the program that a source file is compiled to."""
    return explicit(source.with_suffix(".exe" if windows else ""))
