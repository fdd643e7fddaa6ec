"""`make pins`: record what users may rely on. Names and ids are only ever added."""

import gzip
import inspect
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from hypothesis.stateful import INVARIANT_MARKER

import tictacspec
from tests.claims import manual
from tests.tools import ROOT
from tictacspec import claims, strategies, testing
from tictacspec.cli import app
from tictacspec.conformance.vectors.export import write_vectors
from tictacspec.games import GAMES
from tictacspec.pytest_plugin import SETTINGS
from tictacspec.records import spec_text
from tictacspec_proofs import THEOREMS

NAMES = Path(__file__).with_name("names.txt")
CASE_IDS = Path(__file__).with_name("case-ids.txt.gz")


def flags():
    """The command, the flag and its default."""
    group = typer.main.get_command(app)
    for name, command in {"tictacspec": group, **group.commands}.items():
        for parameter in command.params:
            for flag in parameter.opts:
                if flag.startswith("--"):
                    yield name, flag, parameter.default


def parameters(name, function):
    for index, it in enumerate(inspect.signature(function).parameters.values()):
        place = index if it.kind <= it.POSITIONAL_OR_KEYWORD else it.kind.description
        default = "" if it.default is it.empty else f"={it.default!r}"
        yield f"api {name}({place}: {it.name}{default})"


def api():
    for module in (tictacspec, strategies, claims):
        for short_name in module.__all__:
            name, it = f"{module.__name__}.{short_name}", getattr(module, short_name)
            yield f"api {name}"
            if inspect.isfunction(it) or it is tictacspec.Shot:
                yield from parameters(name, it)
            if inspect.isclass(it):
                yield from (f"api {name}.{member}" for member in vars(it) if member[0] != "_")
                yield from (f"api {name} is a {base.__name__}" for base in it.__bases__)


def machines():
    """The machines, and the members that a subclass defines or uses. Their rules may change."""
    members = (
        "TestCase",
        "make_move",
        "observe",
        "options",
        "play",
        "reference",
        "refuses",
        "start",
    )
    for short_name in testing.__all__:
        name, machine = f"tictacspec.testing.{short_name}", getattr(testing, short_name)
        yield f"api {name}"
        for member, value in inspect.getmembers(machine):
            if member in members or hasattr(value, INVARIANT_MARKER):
                yield f"api {name}.{member}"
            if member in members and inspect.isfunction(value):
                yield from parameters(f"{name}.{member}", value)


def names():
    found = {
        *api(),
        *machines(),
        *(f"flag {name} {flag} default={value}" for name, flag, value in flags()),
    }
    found |= {f"pytest {name}" for name in SETTINGS}
    found |= {f"rule {rule}" for rule in spec_text.rules()}
    found |= {f"theorem {theorem}" for theorem in THEOREMS}
    for game in GAMES.values():
        found.add(f"game {game.name}")
        for name, option in game.options.items():
            found |= {f"option {game.name} {name}={value}" for value in option.values}
            found.add(f"default {game.name} {name}={option.values[0]}")
    return found


def case_ids(folder):
    lines = (line for path in folder.glob("*.jsonl") for line in path.read_text().splitlines())
    return {json.loads(line)["id"] for line in lines}


def pinned(path):
    data = path.read_bytes() if path.exists() else b""
    return set((gzip.decompress(data) if path.suffix == ".gz" else data).decode().splitlines())


def add(path, lines):
    data = "".join(f"{line}\n" for line in sorted(pinned(path) | lines)).encode()
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        summary = write_vectors(Path(temporary))
        add(CASE_IDS, case_ids(Path(temporary)))
    add(NAMES, names())
    manual.PAGE.write_text(manual.page(), "utf-8", newline="\n")
    (ROOT / "spec/vectors/families.json").write_text(json.dumps(summary, indent=1) + "\n")
