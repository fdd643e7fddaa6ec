"""What each block shows in a clone or on a code host. `make pins` writes it into the pages."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from . import api, figures, pages, theorems
from .blocks import BLOCK
from .frames import Frame
from .sources import ROOT

PICTURES = ROOT / "docs/pictures"
_HEADING_WITH_ID = re.compile(r"^#+ .* \{#([^}]+)\}$", re.M)
_LANGUAGES = {".yml": "yaml", ".py": "python", ".js": "javascript"}
# As an image, a drawing can't take its colours from the page.
_PAPER = '<rect x="-999" y="-999" width="1998" height="1998" fill="#fff"/>'


def files() -> dict[Path, str]:
    """Return every page with its blocks filled in, and the pictures that they show."""
    found: dict[Path, str] = {}
    for path in pages.sources():
        page = _Page(path)
        found[path] = _with_anchors(BLOCK.sub(page.filled, path.read_text("utf-8")))
        found |= page.pictures
    return found


def _with_anchors(text: str) -> str:
    """A code host makes no anchor of a heading's `{#id}`."""
    return _HEADING_WITH_ID.sub(r'<a id="\1"></a>\n\g<0>', pages.ANCHOR.sub("", text))


class _Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.pictures: dict[Path, str] = {}

    def filled(self, block: re.Match[str]) -> str:
        writers: dict[str, Callable[[str], Iterable[str]]] = {
            "api": api.reference,
            "file": _file,
            "lines": _lines,
            "pictures": lambda records: self._table(figures.picture_frames(records)),
            "round-board": lambda _: self._table([figures.round_board_frame()]),
            "schemas": lambda _: self._schemas(),
            "theorems": theorems.as_text,
        }
        write = writers.get(block["name"])
        if not write or block["plain"] is None:
            return block[0]
        return "\n\n".join([block["opening"], *write(block["given"].strip()), "<!-- /site -->"])

    def _link(self, target: Path) -> str:
        return posixpath.relpath(target.as_posix(), self.path.parent.as_posix())

    def _table(self, frames: list[Frame]) -> Iterator[str]:
        rows = [map(self._image, frames), [":-:"] * len(frames), [one.caption for one in frames]]
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def _image(self, frame: Frame) -> str:
        words = re.findall(r"[a-z0-9]+", frame.caption.lower())[:4]
        path = PICTURES / f"{'-'.join([self.path.stem, *words])}.svg"
        if path in self.pictures:
            raise ValueError(f"two captions in {self.path.name} start with {' '.join(words)!r}")
        self.pictures[path] = frame.svg.replace(">", f">{_PAPER}", 1) + "\n"
        alternative = frame.svg.split('aria-label="')[1].partition('"')[0]
        return f"![{alternative}]({self._link(path)})"

    def _schemas(self) -> Iterator[str]:
        paths = sorted(ROOT.glob("spec/schemas/*.json"))
        yield "\n".join(f"- [`{path.name}`]({self._link(path)})" for path in paths)


def _file(name: str) -> Iterator[str]:
    path = ROOT / name
    yield f"```{_LANGUAGES.get(path.suffix, path.suffix[1:])}\n{path.read_text('utf-8')}```"


def _lines(rule_id: str) -> Iterator[str]:
    names = [frame.caption for frame in figures.line_frames(rule_id)]
    rows = ["    ".join(names[at : at + 4]) for at in range(0, len(names), 4)]
    yield "\n".join(["```text", *rows, "```"])
