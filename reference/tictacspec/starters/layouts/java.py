"""A Java adapter joins the engine's package, and is built by Maven, Gradle or javac."""

import re
from pathlib import Path

from attrs import evolve

from tictacspec.records.decode import BadInput
from tictacspec.starters.layouts.layout import (
    Layout,
    argument,
    explicit,
    project_root,
    read_source,
    relative,
    require_ending,
    source_files,
)

PROJECT_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle*")

_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;", re.M)
_DEPENDENCY = re.compile(r"<dependency>.*?</dependency>", re.S)


def layout(out: Path | None, windows: bool) -> Layout:
    if out:
        require_ending(out, ".java")
    root = project_root(PROJECT_FILES, out)
    if root is None:
        return _with_javac(out)
    sources = root / "src/main/java"
    if not sources.is_dir():
        if out is None and any(root.glob("*/src/main/java")):
            raise BadInput("this project has modules; run init in the folder of your engine's one")
        return _with_javac(out)
    adapter = out or (_first_package_folder(sources) or sources) / "Adapter.java"
    if not adapter.resolve().is_relative_to(sources.resolve()):
        return _with_javac(out)
    is_maven = (root / "pom.xml").exists()
    build, folders = _maven(root) if is_maven else _gradle(root, windows)
    class_path = (";" if windows else ":").join(map(argument, folders))
    notes = [] if is_maven else ["If your engine uses libraries, add their jar files to -cp."]
    return evolve(_in_package(adapter, sources, build, class_path), notes=notes)


def _maven(root: Path) -> tuple[list[str], list[Path]]:
    """Return the command that compiles the project, and the class path that runs it."""
    build = ["mvn", "-q", *([] if root == Path() else ["-f", argument(root)]), "compile"]
    dependencies = _DEPENDENCY.findall(read_source(root / "pom.xml"))
    if all("<scope>test</scope>" in dependency for dependency in dependencies):
        return build, [root / "target/classes"]
    class_path = [root / "target/classes", root / "target/dependency/*"]
    return [*build, "dependency:copy-dependencies"], class_path


def _gradle(root: Path, windows: bool) -> tuple[list[str], list[Path]]:
    """Return the command that compiles the project, and the class path that runs it."""
    wrapper = "gradlew.bat" if windows else "gradlew"
    wrapper_folder = project_root([wrapper])
    gradle = explicit(wrapper_folder / wrapper) if wrapper_folder else "gradle"
    build = [gradle, "-q", *([] if root == Path() else ["-p", argument(root)]), "classes"]
    return build, [root / "build/classes/java/main", root / "build/resources/main"]


def _with_javac(out: Path | None) -> Layout:
    folder = out.parent if out else Path()
    sources = _sources_above(folder)
    if sources is None and out is None:
        for candidate in (Path("src/main/java"), Path("src"), Path()):
            if package_folder := _first_package_folder(candidate):
                sources, folder = candidate, package_folder
                break
    adapter = out or folder / "Adapter.java"
    class_path = argument(sources or folder)
    build = ["javac", "-cp", class_path, argument(adapter)]
    return _in_package(adapter, sources or folder, build, class_path)


def _in_package(adapter: Path, sources: Path, build: list[str], class_path: str) -> Layout:
    """In a package, the class is named after its file, so that --out can avoid a name in use."""
    package = relative(adapter.parent, sources).parts
    name = adapter.stem if package and adapter.stem.isidentifier() else "Adapter"
    return Layout(
        adapter=adapter,
        build=build,
        run=["java", "-cp", class_path, ".".join([*package, name])],
        template_values={"package": ".".join(package), "class_name": name},
    )


def _package_of(path: Path) -> tuple[str, ...]:
    declared = _PACKAGE.search(read_source(path))
    return tuple(declared[1].split(".")) if declared else ()


def _first_package_folder(sources: Path) -> Path | None:
    """Return the shallowest folder with a class whose package says that `sources` is the top."""
    for path in source_files(sources, "*.java"):
        is_class = path.stem.isidentifier()  # module-info.java is not one
        if is_class and _package_of(path) == relative(path.parent, sources).parts:
            return path.parent
    return None


def _sources_above(folder: Path) -> Path | None:
    """If this folder is a package, return the top of the tree that it is in."""
    for path in sorted(folder.glob("*.java")):
        package = _package_of(path)
        if package and folder.resolve().parts[-len(package) :] == package:
            return relative(folder.resolve().parents[len(package) - 1])
    return None
