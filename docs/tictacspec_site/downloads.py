"""Adds the downloads and the repository's address to a site that is already built.

`make site` runs it as `python -m docs.tictacspec_site.downloads site`. It is a step of its own
because it is slow, and because a Markdown extension can't add files to a site.
"""

import html
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from .address import pinned_address
from .sources import ROOT

PAGE = "engines/install.html"

_ADDRESS_PLACEHOLDER = "REPOSITORY@COMMIT"
_WHEEL_PLACEHOLDER = "tictacspec-VERSION-py3-none-any.whl"
_DOWNLOADS = re.compile(r"<!-- downloads -->.*?<!-- /downloads -->", re.S)
_WITHOUT_ADDRESS = re.compile(r"<!-- without address -->.*?<!-- /without address -->", re.S)
_PACKAGE_SOURCES = ("reference", "proofs", "spec")
_PACKAGE_FILES = ("pyproject.toml", "README.md", "LICENSE")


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
    schemas = _archive(folder / "tictacspec-schemas.zip", ROOT, ROOT.glob("spec/schemas/*.json"))
    wheel = build_wheel(folder)
    descriptions = {
        wheel: "The kit, for pip",
        _vectors(folder, games): "The fixed cases, as one file of JSON lines for each game",
        schemas: "The JSON Schemas of requests, replies, records, vectors and reports",
        _examples(folder): "The tutorial's engine, and example adapters",
    }
    listing = "".join(_list_item(path, words) for path, words in descriptions.items())
    text = text.replace(_WHEEL_PLACEHOLDER, wheel.name)
    page.write_text(_DOWNLOADS.sub(lambda _: f"<ul>{listing}</ul>", text), "utf-8")


def add_address(site: Path, address: str) -> None:
    """Put the real address into the install commands of the engine authors' pages."""
    for page in site.glob("engines/*.html"):
        text = _WITHOUT_ADDRESS.sub("", page.read_text("utf-8"))
        page.write_text(text.replace(_ADDRESS_PLACEHOLDER, html.escape(address)), "utf-8")


def build_wheel(folder: Path) -> Path:
    """Build from a copy, as setuptools would pack what an earlier build left in the checkout."""
    with TemporaryDirectory() as temporary:
        copy = Path(temporary)
        leftovers = shutil.ignore_patterns("*.egg-info", "__pycache__")
        for name in _PACKAGE_SOURCES:
            shutil.copytree(ROOT / name, copy / name, ignore=leftovers)
        for name in _PACKAGE_FILES:
            shutil.copy(ROOT / name, copy)
        _run_module("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", copy / "dist", copy)
        [wheel] = copy.glob("dist/*.whl")
        return Path(shutil.copy(wheel, folder))


def _vectors(folder: Path, games: Sequence[str]) -> Path:
    with TemporaryDirectory() as temporary:
        vectors = Path(temporary, "vectors")
        flags = [f"--game={game}" for game in games]
        _run_module("tictacspec", "vectors", "--out", vectors, *flags)
        return _archive(folder / "tictacspec-vectors.zip", vectors.parent, vectors.iterdir())


def _examples(folder: Path) -> Path:
    files = [*ROOT.glob("examples/*.yml"), *ROOT.glob("examples/*/*.py")]
    return _archive(folder / "tictacspec-examples.zip", ROOT, files)


def _archive(path: Path, top: Path, files: Iterable[Path]) -> Path:
    """Write a zip file that unpacks to a folder `tictacspec`, laid out as `top` is."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.write(ROOT / "LICENSE", "tictacspec/LICENSE")
        for file in sorted(files):
            archive.write(file, Path("tictacspec", file.relative_to(top)))
    return path


def _list_item(path: Path, description: str) -> str:
    kilobytes = path.stat().st_size / 1000
    size = f"{kilobytes / 1000:.1f} MB" if kilobytes >= 1000 else f"{kilobytes:.0f} kB"
    link = f'<a href="../downloads/{path.name}" download>{path.name}</a>'
    return f"<li>{link} ({size})<br>{description}</li>"


def _run_module(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *arguments], check=True)


def main(site: Path) -> None:
    add_downloads(site)
    if address := pinned_address(ROOT):
        add_address(site, address)
    else:
        print("This checkout has no public address, so the site offers only its downloads.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
