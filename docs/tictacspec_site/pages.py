"""Where a page's source is, and what its links become on the site."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from . import files
from .sources import ROOT

# For a code host, above a heading that has the same id on the site.
ANCHOR = re.compile(r'^<a id="[^"]+"></a>\n(?=#)', re.M)
_TITLE = re.compile(r"^# .+", re.M)
# Code comes first, so that nothing in it is taken for a link.
_LINK = re.compile(
    r"^(`{3,}).*?^\1$|`(?P<code>[^`]*)`"
    r"|\[(?P<words>[^\[\]]*)\]\((?P<path>[\w./-]+)(?P<anchor>#[^)\s]*)?\)",
    re.M | re.S,
)
# A path into one of the project's own folders, and so not into .venv or a built site.
_OWN_PATH = re.compile(
    r"(\.ci|\.github|benchmarks|docs|examples|proofs|reference|spec|tests)(/\w[\w.-]*)+"
)
_CHANGELOG = ROOT / "CHANGELOG.md"
_NOT_PUBLISHED = (ROOT / "docs/tictacspec_site", ROOT / "docs/pictures")


def sources() -> Iterator[Path]:
    yield from sorted(ROOT.glob("docs/**/*.md"))
    yield from sorted(ROOT.glob("spec/*.md"))
    yield _CHANGELOG


def source_of(text: str) -> Path | None:
    """An extension isn't told which page it has, so the page is known by its title."""
    title = _TITLE.search(text)
    for path in sources():
        other = _TITLE.search(path.read_text("utf-8"))
        if title and other and title[0] == other[0]:
            return path
    return None


def on_the_site(path: Path) -> PurePosixPath | None:
    """Return its place in docs/. A page from outside docs/ is included by a stub in there."""
    if path == _CHANGELOG:
        return PurePosixPath("engines/changelog.md")
    if path.parent == ROOT / "spec" and path.suffix == ".md":
        return PurePosixPath("spec", path.name)
    if path.is_relative_to(ROOT / "docs") and not any(map(path.is_relative_to, _NOT_PUBLISHED)):
        return PurePosixPath(path.relative_to(ROOT / "docs").as_posix())
    return None


def file_named(code: str, source: Path) -> Path | None:
    """Return the project's file that this text names, from the root or from the page's folder."""
    from_the_page = (source.parent.relative_to(ROOT) / code).as_posix()
    paths = [ROOT / name for name in (code, from_the_page) if _OWN_PATH.fullmatch(name)]
    return next((path for path in paths if path.is_file()), None)


def with_site_links(text: str, source: Path) -> str:
    """Repoint the links, which are written for a clone, and link each file that is named.

    A link to a folder keeps only its words.
    """
    here = on_the_site(source)
    assert here

    def link_to(target: Path, words: str, anchor: str = "") -> str:
        if target.is_dir():
            return words
        if there := on_the_site(target):
            return f"[{words}]({posixpath.relpath(there, here.parent)}{anchor})"
        return files.link(target, words)

    def repointed(found: re.Match[str]) -> str:
        if found["code"] and (named := file_named(found["code"], source)):
            return link_to(named, found[0])
        if found["path"] and (target := (source.parent / found["path"]).resolve()).exists():
            return link_to(target, found["words"], found["anchor"] or "")
        return found[0]  # other code, or a broken link, which the site builder reports

    return _LINK.sub(repointed, text)
