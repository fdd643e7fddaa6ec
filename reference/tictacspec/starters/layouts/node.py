"""JavaScript and TypeScript adapters, which run on Node."""

import json
from pathlib import Path

from tictacspec.records.decode import BadInput
from tictacspec.starters.layouts.layout import (
    Layout,
    argument,
    project_root,
    read_source,
    require_ending,
)


def javascript_layout(out: Path | None, windows: bool) -> Layout:
    """The adapter is an ES module exactly when Node will take its file for one."""
    in_module_package = _package_type(out.parent if out else Path()) == "module"
    adapter = out or Path("adapter.mjs" if in_module_package else "adapter.cjs")
    is_module = adapter.suffix == ".mjs" or (in_module_package and adapter.suffix != ".cjs")
    return Layout(
        adapter=adapter,
        run=["node", argument(adapter)],
        template_values={"es_module": is_module},
    )


def typescript_layout(out: Path | None, windows: bool) -> Layout:
    """The adapter goes among the sources, as a file outside them can move the compiler's output.

    It is run by tsx, which works whether the project compiles with tsc, a bundler or not at all.
    """
    root = project_root(["tsconfig.json", "package.json"]) or Path()
    folders = (root / name for name in ("src", "source", "lib"))
    sources = next((folder for folder in folders if folder.is_dir()), root)
    adapter = require_ending(out or sources / "adapter.ts", ".ts", ".mts", ".cts")
    return Layout(
        adapter=adapter,
        run=["npx", "--yes", "tsx", argument(adapter)],
        notes=["npx fetches tsx, which runs TypeScript, unless your project already has it."],
    )


def _package_type(folder: Path) -> object:
    """Return the "type" in the nearest package.json, looking upwards as Node does."""
    for parent in (folder.resolve(), *folder.resolve().parents):
        path = parent / "package.json"
        if path.is_file():
            try:
                package = json.loads(read_source(path))
            except ValueError as error:
                raise BadInput(f"{path}: is not valid JSON: {error}") from None
            return package.get("type") if isinstance(package, dict) else None
    return None
