"""A C# adapter is a .NET project that refers to the engine's, or else a file for the compiler."""

import re
from pathlib import Path

from tictacspec.starters.layouts.layout import (
    ADD_SOURCES,
    Layout,
    argument,
    explicit,
    project_root,
    read_source,
    relative,
    require_ending,
    source_files,
)
from tictacspec.starters.rendering import render

PROJECT_FILES = ("*.csproj", "*.sln", "*.slnx")

_FRAMEWORK = re.compile(r"<TargetFrameworks?>[^<]*?\b(net\d+\.\d+[\w.-]*)")
_NEWEST_FRAMEWORK = "net$(NETCoreAppMaximumVersion)"


def layout(out: Path | None, windows: bool) -> Layout:
    if out:
        require_ending(out, ".cs")
    root = project_root(PROJECT_FILES, out)
    engine = _engine_project(root) if root else None
    if root is None or engine is None:
        return _without_dotnet(out or Path("Adapter.cs"), windows)

    adapter = out or root / "Adapter/Adapter.cs"
    # `dotnet build` refuses a folder with two projects, so the adapter's gets one to itself.
    is_taken = any(any(adapter.parent.glob(pattern)) for pattern in (*PROJECT_FILES, "*.cs"))
    folder = adapter.with_suffix("") if is_taken and not adapter.exists() else adapter.parent
    project = folder / f"{adapter.stem}.csproj"
    framework = _FRAMEWORK.search(read_source(engine))
    project_text = render(
        "csproj.jinja",
        framework=framework[1] if framework else _NEWEST_FRAMEWORK,
        source=relative(adapter, folder).as_posix(),
        engine=relative(engine, folder).as_posix(),
    )
    return Layout(
        adapter=adapter,
        build=["dotnet", "build", argument(project)],
        run=["dotnet", "run", "--no-build", "--project", argument(project)],
        template_values={"left_out_of_build": True},
        other_files={project: project_text},
        notes=[
            f"The adapter sees the public classes of {engine.as_posix()}. For the others, add this",
            f'to that file: <ItemGroup><InternalsVisibleTo Include="{project.stem}" /></ItemGroup>',
        ],
    )


def _engine_project(root: Path) -> Path | None:
    """Return the project that most likely holds the engine: a library if any, and not tests.

    A project in the format from before .NET Core, which names no SDK, doesn't count.
    """
    paths = sorted(root.glob("*.csproj")) or source_files(root, "*.csproj")
    texts = {path: read_source(path) for path in paths}
    projects = [path for path, text in texts.items() if "Sdk" in text and "Test.Sdk" not in text]
    libraries = [path for path in projects if "Exe</OutputType>" not in texts[path]]
    return next(iter(libraries or projects), None)


def _without_dotnet(adapter: Path, windows: bool) -> Layout:
    program = explicit(adapter.with_suffix(".exe"))
    compiler = ["csc", f"-out:{program}"] if windows else ["mcs"]
    return Layout(
        adapter=adapter,
        build=[*compiler, argument(adapter)],
        run=[program] if windows else ["mono", program],
        template_values={"left_out_of_build": False},
        notes=[ADD_SOURCES],
    )
