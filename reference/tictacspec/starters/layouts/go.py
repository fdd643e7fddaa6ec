"""A Go adapter is a command of the module, or else a file that is built with the engine's files."""

import re
from pathlib import Path

from tictacspec.starters.layouts.layout import (
    ADD_SOURCES,
    Layout,
    argument,
    executable,
    explicit,
    project_root,
    read_source,
    relative,
    require_ending,
    source_files,
)

PROJECT_FILES = ("go.mod",)

_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.M)
_PACKAGE = re.compile(r"^package\s+(\w+)", re.M)


def layout(out: Path | None, windows: bool) -> Layout:
    if out:
        require_ending(out, ".go")
    root = project_root(PROJECT_FILES, out)
    library = _first_library(root) if root else None
    if root and library:
        adapter = out or root / "cmd/adapter/main.go"
        shares_folder = any(adapter.parent.glob("*.go"))
        return Layout(
            adapter=adapter,
            run=["go", "run", argument(adapter) if shares_folder else explicit(adapter.parent)],
            template_values={"library": library, "left_out_of_build": shares_folder},
        )
    # Nothing can import package main, so the adapter has to be compiled with the engine's files.
    adapter = out or Path("adapter.go")
    program = executable(adapter, windows)
    return Layout(
        adapter=adapter,
        build=["go", "build", "-o", program, argument(adapter)],
        run=[program],
        template_values={"left_out_of_build": root is not None},
        notes=[ADD_SOURCES],
    )


def _first_library(root: Path) -> str | None:
    """Return the import path of the module's shallowest package that isn't a program."""
    module = _MODULE.search(read_source(root / "go.mod"))
    for path in source_files(root, "*.go"):
        package = _PACKAGE.search(read_source(path))
        if module and package and package[1] != "main" and not path.stem.endswith("_test"):
            return "/".join([module[1], *relative(path.parent, root).parts])
    return None
