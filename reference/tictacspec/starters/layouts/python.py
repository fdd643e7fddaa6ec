"""A Python adapter runs in the project's own virtual environment, if there is one."""

from pathlib import Path

from tictacspec.starters.layouts.layout import Layout, argument, explicit, relative


def layout(out: Path | None, windows: bool) -> Layout:
    adapter = out or Path("tools/adapter.py" if _is_built_from_modules() else "adapter.py")
    has_source_folder = any(Path().glob("src/*.py")) or any(Path().glob("src/*/*.py"))
    engine_folder = Path("src") if has_source_folder else Path()
    is_beside_engine = adapter.resolve().parent == engine_folder.resolve()
    import_path = "" if is_beside_engine else relative(engine_folder, adapter.parent).as_posix()
    return Layout(
        adapter=adapter,
        run=[_interpreter(windows), argument(adapter)],
        template_values={"import_path": import_path},
    )


def _is_built_from_modules() -> bool:
    """Say whether a build may look for the project's code among the modules in this folder.

    One more module there would then be shipped, or would make setuptools refuse to choose.
    """
    has_build = any(Path(name).is_file() for name in ("pyproject.toml", "setup.py", "setup.cfg"))
    return has_build and any(path.name != "setup.py" for path in Path().glob("*.py"))


def _interpreter(windows: bool) -> str:
    for folder in (".venv", "venv"):
        path = Path(folder, "Scripts/python.exe" if windows else "bin/python")
        if path.is_file():
            return explicit(path)
    return "python" if windows else "python3"
