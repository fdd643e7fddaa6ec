"""A C++ adapter is compiled with the engine's files, apart from the project's own build."""

from pathlib import Path

from tictacspec.starters.layouts.layout import (
    ADD_SOURCES,
    Layout,
    argument,
    executable,
    project_root,
    require_ending,
)

_PROJECT_FILES = ("CMakeLists.txt", "Makefile", "meson.build")


def layout(out: Path | None, windows: bool) -> Layout:
    """In a project, the adapter is empty unless a macro is set, as builds often take every file."""
    root = project_root(_PROJECT_FILES, out)
    adapter = require_ending(out or Path("adapter.cpp"), ".cpp", ".cc", ".cxx")
    flags = ["-std=c++17", "-O1"]
    if root:
        flags.append("-DTICTACSPEC_ADAPTER")
        for folder in (root / "include", root / "src"):
            if folder.is_dir():
                flags += ["-I", argument(folder)]
    program = executable(adapter, windows)
    return Layout(
        adapter=adapter,
        build=["g++", *flags, "-o", program, argument(adapter)],
        run=[program],
        template_values={"left_out_of_build": root is not None},
        notes=[ADD_SOURCES],
    )
