"""Where a page's source is, and what its links become on the site."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from .sources import ROOT

# For a code host, above a heading that has the same id on the site.
ANCHOR = re.compile(r'^<a id="[^"]+"></a>\n(?=#)', re.M)
_TITLE = re.compile(r"^# .+", re.M)
# Code comes first, so that nothing in it is taken for a link.
_LINK = re.compile(
    r"^(`{3,}).*?^\1$|`[^`]*`|\[(?P<words>[^\[\]]*)\]\((?P<path>[\w./-]+)(?P<anchor>#[^)\s]*)?\)",
    re.M | re.S,
)


def sources() -> Iterator[Path]:
    yield from sorted(ROOT.glob("docs/**/*.md"))
    yield from sorted(ROOT.glob("spec/*.md"))


def source_of(text: str) -> Path | None:
    """An extension isn't told which page it has, so the page is known by its title."""
    title = _TITLE.search(text)
    for path in sources():
        other = _TITLE.search(path.read_text("utf-8"))
        if title and other and title[0] == other[0]:
            return path
    return None


def on_the_site(path: Path) -> PurePosixPath | None:
    """Its place in docs/. Each page of spec/ is included by its namesake in docs/spec/."""
    if path.parent == ROOT / "spec" and path.suffix == ".md":
        return PurePosixPath("spec", path.name)
    if path.is_relative_to(ROOT / "docs") and not path.is_dir():
        return PurePosixPath(path.relative_to(ROOT / "docs").as_posix())
    return None


def with_site_links(text: str, source: Path) -> str:
    """Links are written for a clone. One to a file that the site lacks keeps only its words."""
    here = on_the_site(source)
    assert here

    def repointed(link: re.Match[str]) -> str:
        target = (source.parent / link["path"]).resolve() if link["path"] else None
        if not (target and target.exists()):
            return link[0]  # code, or a broken link, which the site builder reports
        if not (there := on_the_site(target)):
            return link["words"]
        return f"[{link['words']}]({posixpath.relpath(there, here.parent)}{link['anchor'] or ''})"

    return _LINK.sub(repointed, text)
