"""Adds the downloads, and the files that pages link to, to a site that is already built.

`make site` runs it as `python -m docs.tictacspec_site.downloads site`. It is a step of its own
because it is slow, and because a Markdown extension can't add files to a site.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from . import files, vectors
from .sources import ROOT

PAGE = "engines/install.html"

_DOWNLOADS = re.compile(r"<!-- downloads -->.*?<!-- /downloads -->", re.S)
_PACKAGE_SOURCES = ("reference", "proofs", "spec")
_PACKAGE_FILES = ("pyproject.toml", "README.md", "LICENSE")
# The examples in JavaScript use the play page's engine.
_EXAMPLES_ALSO_NEED = "docs/play/engine.js"
_LEFTOVERS = shutil.ignore_patterns("*.egg-info", "__pycache__", ".*", "node_modules")


def add_downloads(site: Path, games: Sequence[str] = ()) -> None:
    """Write the files to `site/downloads`, and list them on the page about getting the kit.

    The vectors are those of `games`, or of every game if none is named.
    """
    page = site / PAGE
    text = page.read_text("utf-8")
    if not _DOWNLOADS.search(text):
        raise ValueError(f"{page} has no place for the downloads; build the site again")
    folder = site / "downloads"
    folder.mkdir(exist_ok=True)
    descriptions = {
        build_wheel(folder): "The kit, for pip",
        _examples(folder): "The tutorial's engine, example adapters and tests, and a CI job",
        _vectors(folder, games): "All the test vectors, as files of JSON lines",
        _schemas(folder): "The JSON Schemas of requests, replies, records, vectors and reports",
    }
    listing = "".join(_list_item(path, words) for path, words in descriptions.items())
    page.write_text(_DOWNLOADS.sub(lambda _: f"<ul>{listing}</ul>", text), "utf-8")
    files.publish(site)


def build_wheel(folder: Path) -> Path:
    """Build from a copy, as setuptools would pack what an earlier build left in the checkout."""
    with TemporaryDirectory() as temporary:
        copy = Path(temporary)
        for name in _PACKAGE_SOURCES:
            shutil.copytree(ROOT / name, copy / name, ignore=_LEFTOVERS)
        for name in _PACKAGE_FILES:
            shutil.copy(ROOT / name, copy)
        _run_module("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", copy / "dist", copy)
        [wheel] = copy.glob("dist/*.whl")
        return Path(shutil.copy(wheel, folder))


def _vectors(folder: Path, games: Sequence[str]) -> Path:
    with _archive(folder / "tictacspec-vectors.zip") as top:
        flags = [f"--game={game}" for game in games]
        _run_module("tictacspec", "vectors", "--out", top / "vectors", *flags)
        vectors.add_samples(folder.parent, top / "vectors")
    return folder / "tictacspec-vectors.zip"


def _examples(folder: Path) -> Path:
    with _archive(folder / "tictacspec-examples.zip") as top:
        shutil.copytree(ROOT / "examples", top / "examples", ignore=_LEFTOVERS)
        (top / _EXAMPLES_ALSO_NEED).parent.mkdir(parents=True)
        shutil.copy(ROOT / _EXAMPLES_ALSO_NEED, top / _EXAMPLES_ALSO_NEED)
    return folder / "tictacspec-examples.zip"


def _schemas(folder: Path) -> Path:
    with _archive(folder / "tictacspec-schemas.zip") as top:
        shutil.copytree(ROOT / "spec/schemas", top / "spec/schemas", ignore=_LEFTOVERS)
    return folder / "tictacspec-schemas.zip"


@contextmanager
def _archive(path: Path) -> Iterator[Path]:
    """Yield a folder `tictacspec` to fill, and then write the whole of it to a zip file."""
    with TemporaryDirectory() as temporary:
        top = Path(temporary, "tictacspec")
        top.mkdir()
        shutil.copy(ROOT / "LICENSE", top)
        yield top
        shutil.make_archive(str(path.with_suffix("")), "zip", temporary, top.name)


def _list_item(path: Path, description: str) -> str:
    kilobytes = path.stat().st_size / 1000
    size = f"{kilobytes / 1000:.1f} MB" if kilobytes >= 1000 else f"{kilobytes:.0f} kB"
    link = f'<a href="../downloads/{path.name}" download>{path.name}</a>'
    return f"<li>{link} ({size})<br>{description}</li>"


def _run_module(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *arguments], check=True)


if __name__ == "__main__":
    add_downloads(Path(sys.argv[1]))
