"""Splitting a text record into lines, and a header into its name and its value."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from tictacspec.records.spelling import plain

_HEADER = re.compile("([a-z][a-z_ -]{0,40}?) ?([:=]) ?(.*)")
# Such as [Result "1-0"], as in the files of chess programs.
_TAG = re.compile(
    r'[ \t]*\[ *([A-Za-z][A-Za-z0-9_ -]{0,40}?) *["“]((?:[^"”\\]|\\.){0,255})["”] *\]'
)
_FENCE = re.compile("```[a-z]*")


class Line(NamedTuple):
    """A line that has content, or one tag of a line."""

    number: int
    typed: str
    text: str  # plain, and without its comment
    name: str = ""  # the rest are empty unless it has the form of a header
    sign: str = ""
    value: str = ""
    is_tag: bool = False

    @property
    def listed(self) -> str:
        """This is the part that may be moves, which people sometimes put after `moves:`."""
        return self.value if self.name == "moves" else self.text


def lines_of(text: str) -> Iterator[Line]:
    """Yield each tag, and each other line that has content.

    They come one at a time, so that too many moves are refused without reading the rest.
    """
    for number, typed in enumerate(io.StringIO(text), 1):
        if typed == "\n":
            continue
        after_tags = 0
        while tag := _TAG.match(typed, after_tags):
            name, value = plain(tag[1]), plain(tag[2])
            yield Line(number, tag[0].strip(), f"{name} {value}", name, ":", value, is_tag=True)
            after_tags = tag.end()
        rest = typed[after_tags:]
        if content := plain(rest).partition("#")[0].strip():
            if header := _HEADER.fullmatch(content):
                name, sign, value = header.groups()
                yield Line(number, rest.strip(), content, name, sign, value)
            elif not _FENCE.fullmatch(content):
                yield Line(number, rest.strip(), content)
