"""Links to files of the repository that aren't pages.

A Markdown extension can't add files to a site. So a page gets a link without an address, and the
step that adds the downloads copies the file and fills the address in.
"""

import html
import posixpath
import re
import shutil
from pathlib import Path

from .sources import ROOT

_UNFILLED = re.compile(r'<a data-file="([^"]+)">')


def link(path: Path, words: str) -> str:
    """Return a link to a file of the repository, for `publish` to fill in."""
    return f'<a data-file="{html.escape(path.relative_to(ROOT).as_posix())}">{words}</a>'


def publish(site: Path) -> None:
    """Copy each file that a page links to into `site/files`, and give the links their addresses."""
    for page in site.rglob("*.html"):
        text = page.read_text("utf-8")
        for name in set(_UNFILLED.findall(text)):
            copy = site / "files" / name.removeprefix(".")  # hosts leave out hidden folders
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy)
            address = posixpath.relpath(copy.as_posix(), page.parent.as_posix())
            text = text.replace(f'<a data-file="{name}">', f'<a href="{address}">')
        page.write_text(text, "utf-8")
