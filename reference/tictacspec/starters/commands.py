"""Each language's file, and the commands that build and run it."""

from pathlib import PurePath

from attrs import frozen


@frozen
class Toolchain:
    """In a command, {file} is the source, {program} is it without its ending, {folder} holds it."""

    file: str
    run: str
    build: str = ""
    windows_run: str = ""
    windows_build: str = ""
    endings: tuple[str, ...] = ()  # those that the compiler takes
    finds_sources: bool = False  # whether the compiler finds the engine's files by itself

    def commands(self, path: PurePath, *, windows: bool) -> tuple[list[str], list[str]]:
        """The words that build the file, if it needs building, and those that run it."""
        # Every shell on Windows passes a forward slash on as it is, and some drop a backslash.
        file, program = path.as_posix(), path.with_suffix("").as_posix()
        names = {
            "file": f"./{file}" if file.startswith("-") else file,
            "program": program if path.is_absolute() else f"./{program}",
            "folder": path.parent.as_posix(),
            "exe": ".exe" if windows else "",
        }
        build = (windows and self.windows_build) or self.build
        run = (windows and self.windows_run) or self.run
        return (
            [word.format_map(names) for word in build.split()],
            [word.format_map(names) for word in run.split()],
        )


_NATIVE = "{program}{exe}"

TOOLCHAINS = {
    "python": Toolchain("adapter.py", "python3 {file}", windows_run="python {file}"),
    "javascript": Toolchain("adapter.cjs", "node {file}"),
    "java": Toolchain(
        "Adapter.java",
        "java -cp {folder} Adapter",
        "javac -cp {folder} {file}",
        endings=(".java",),
        finds_sources=True,
    ),
    "cpp": Toolchain(
        "adapter.cpp",
        _NATIVE,
        f"g++ -std=c++17 -O1 -o {_NATIVE} {{file}}",
        endings=(".cpp", ".cc", ".cxx"),
    ),
    "rust": Toolchain(
        "adapter.rs",
        _NATIVE,
        f"rustc --edition 2021 --crate-name adapter -O -o {_NATIVE} {{file}}",
        endings=(".rs",),
        finds_sources=True,
    ),
    "go": Toolchain("adapter.go", _NATIVE, f"go build -o {_NATIVE} {{file}}", endings=(".go",)),
    "csharp": Toolchain(
        "Adapter.cs",
        "mono {program}.exe",
        "mcs {file}",
        windows_run=_NATIVE,
        windows_build="csc -out:{program}.exe {file}",
        endings=(".cs",),
    ),
}
