"""Where an adapter belongs in the user's project, and the commands that build and run it there.

Each language has a function that looks at the current folder and returns a `Layout`. It takes the
file that the user asked for, if any, and whether the commands are for Windows. It writes nothing.
"""

from collections.abc import Callable
from pathlib import Path

from tictacspec.starters.layouts import cpp, csharp, go, java, node, python, rust
from tictacspec.starters.layouts.layout import Layout

__all__ = ["LAYOUTS", "Layout", "other_language_here"]

LAYOUTS: dict[str, Callable[[Path | None, bool], Layout]] = {
    "python": python.layout,
    "javascript": node.javascript_layout,
    "typescript": node.typescript_layout,
    "java": java.layout,
    "cpp": cpp.layout,
    "rust": rust.layout,
    "go": go.layout,
    "csharp": csharp.layout,
}

# TypeScript comes before JavaScript, because its projects have a package.json too.
_PROJECT_FILES = {
    "rust": rust.PROJECT_FILES,
    "go": go.PROJECT_FILES,
    "java": java.PROJECT_FILES,
    "csharp": csharp.PROJECT_FILES,
    "typescript": ("tsconfig.json",),
    "javascript": ("package.json",),
    "cpp": ("CMakeLists.txt",),
}


def other_language_here() -> str | None:
    """Return the language of the project in the current folder, if it has one besides Python."""
    for language, patterns in _PROJECT_FILES.items():
        if any(any(Path().glob(pattern)) for pattern in patterns):
            return language
    return None
