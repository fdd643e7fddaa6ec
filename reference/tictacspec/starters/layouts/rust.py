"""A Rust adapter is another target of the Cargo crate, or else a file for rustc."""

from pathlib import Path
from typing import Any

from tictacspec.records.decode import BadInput
from tictacspec.starters.layouts.layout import (
    Layout,
    argument,
    executable,
    project_root,
    read_toml,
    relative,
    require_ending,
)

PROJECT_FILES = ("Cargo.toml",)


def layout(out: Path | None, windows: bool) -> Layout:
    if out:
        require_ending(out, ".rs")
    root = project_root(PROJECT_FILES, out)
    if root is None:
        return _without_cargo(out or Path("adapter.rs"), windows)
    manifest = read_toml(root / "Cargo.toml")
    if "package" not in manifest:
        raise BadInput(
            f"{root / 'Cargo.toml'}: is a workspace; run init in the folder of your engine's crate"
        )
    adapter = out or root / _default_folder(root, manifest) / "adapter.rs"
    target = _target(relative(adapter, root))
    if target is None:
        return _without_cargo(adapter, windows)
    return Layout(
        adapter=adapter,
        build=["cargo", "build", "-q", *target],
        run=["cargo", "run", "-q", *target],
        template_values=_way_to_engine(root, manifest, adapter),
    )


def _default_folder(root: Path, manifest: dict[str, Any]) -> str:
    """A crate that has a program gets an example, as a second program would break `cargo run`."""
    programs = [*root.glob("src/main.rs"), *root.glob("src/bin/*")]
    has_program = any(program.name != "adapter.rs" for program in programs)
    lists_programs = "bin" in manifest or manifest["package"].get("autobins") is False
    return "examples" if has_program or lists_programs else "src/bin"


def _target(path: Path) -> list[str] | None:
    """Return the flags that select the file at this path in a crate, if Cargo finds it there."""
    name = path.parent if path.name == "main.rs" else path.with_suffix("")
    flag = {"src/bin": "--bin", "examples": "--example"}.get(name.parent.as_posix())
    return [flag, name.name] if flag else None


def _way_to_engine(root: Path, manifest: dict[str, Any], adapter: Path) -> dict[str, str]:
    """The adapter uses the crate's library. Without one, it compiles the engine's module itself."""
    if "lib" in manifest or (root / "src/lib.rs").exists():
        name = manifest.get("lib", {}).get("name") or manifest["package"].get("name", "engine")
        return {"library": name.replace("-", "_")}
    return {"module_path": relative(root / "src/engine.rs", adapter.parent).as_posix()}


def _without_cargo(adapter: Path, windows: bool) -> Layout:
    program = executable(adapter, windows)
    flags = ["--edition", "2021", "--crate-name", "adapter", "-O"]
    return Layout(
        adapter=adapter, build=["rustc", *flags, "-o", program, argument(adapter)], run=[program]
    )
