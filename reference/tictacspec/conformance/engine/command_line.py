"""A command as one line of text, and as its words."""

import re
import shlex
import sys
from collections.abc import Sequence

# PowerShell cuts a word such as -Da.b in two.
_PLAIN = re.compile(r"(?!-\w.*[.:])[\w.:/=+-]+")
# What sh, cmd or PowerShell takes for its own even between double quotes.
_SPECIAL = re.compile(r'["$`%!\n]|\\\\|\\$')


def join_command(words: Sequence[str]) -> str:
    """A line that sh, cmd and PowerShell read alike, where there is one."""
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    if sys.platform != "win32" and _SPECIAL.search(word):
        return shlex.quote(word)
    # A Windows program halves the backslashes before a quote.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '\\"')
    return f'"{escaped}"'


def split_command(text: str) -> list[str]:
    """On Windows, backslashes and apostrophes are parts of paths. Raises `ValueError`."""
    reader = shlex.shlex(text, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":
        reader.escape, reader.quotes = "", '"'
    return list(reader)
