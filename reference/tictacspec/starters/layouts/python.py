"""A Python adapter runs in the project's own virtual environment, if there is one."""

from pathlib import Path

from tictacspec.starters.layouts.layout import Layout, argument, explicit, read_toml, relative


def layout(out: Path | None, windows: bool) -> Layout:
    adapter = out or Path("tools/adapter.py" if _must_have_one_module() else "adapter.py")
    has_source_folder = any(Path().glob("src/*.py")) or any(Path().glob("src/*/*.py"))
    engine_folder = Path("src") if has_source_folder else Path()
    is_beside_engine = adapter.resolve().parent == engine_folder.resolve()
    import_path = "" if is_beside_engine else relative(engine_folder, adapter.parent).as_posix()
    return Layout(
        adapter=adapter,
        run=[_interpreter(windows), argument(adapter)],
        template_values={"import_path": import_path},
    )


def _must_have_one_module() -> bool:
    """Say whether setuptools would refuse to build the project with a second top-level module.

    It does so when it has to find the project's code by itself, and finds no package.
    """
    if not Path("pyproject.toml").is_file():
        return False
    settings = read_toml(Path("pyproject.toml"))
    backend = settings.get("build-system", {}).get("build-backend", "setuptools")
    finds_code_itself = backend.startswith("setuptools") and "project" in settings
    has_package = Path("src").is_dir() or any(
        path.parent.name not in ("test", "tests") for path in Path().glob("*/__init__.py")
    )
    return finds_code_itself and not has_package and any(Path().glob("*.py"))


def _interpreter(windows: bool) -> str:
    for folder in (".venv", "venv"):
        path = Path(folder, "Scripts/python.exe" if windows else "bin/python")
        if path.is_file():
            return explicit(path)
    return "python" if windows else "python3"
