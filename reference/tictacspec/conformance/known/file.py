"""The file that holds a list of known failures, with its comments."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from attrs import Factory, frozen

from tictacspec.conformance.known import older_formats
from tictacspec.conformance.known.lines import (
    Key,
    Line,
    lines_of,
    plain_words,
    read_line,
    snapshot_of,
)
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.games.errors import InvalidOption, quoted
from tictacspec.records.decode import BadInput, decode, read_bytes

_FORMAT = 4
_GENERATED = "#| "
_TITLE = "Known failures for tictacspec. It writes the #| comments, and keeps all others."
_CONFLICT_MARKER = re.compile(r"([<|=>])\1{6,}( .*)?")
_WRITE_AGAIN = "run --write-known-failures, which settles it"
# Sorted with the keys of the lines, these come first and last.
_TOP, _END = Key("", ""), Key("~", "")


@frozen
class Comment:
    """One of the user's comments.

    Attributes:
        key: The key of the line that it belongs to.
        inline_on: The text of that line, if the comment is at the end of it and not above it.
    """

    text: str
    key: Key
    inline_on: str = ""


@frozen
class KnownFile:
    """A list with its comments.

    Attributes:
        summary: What is wrong, in sentences that each start with the name of a game.
        old_entries: The lines that only an older format has.
        is_blank: It has nothing but comments, so it says nothing about any engine.
    """

    snapshot: Snapshot = Factory(Snapshot)
    summary: Sequence[str] = ()
    comments: Sequence[Comment] = ()
    old_entries: Sequence[Line] = ()
    is_blank: bool = True

    def to_text(self) -> str:
        """Return the sorted file. A line that has gone leaves its comments where it stood."""
        lines = {line.key: line.text for line in lines_of(self.snapshot)}
        comments = defaultdict(list)
        for comment in self.comments:
            comments[comment.key].append(comment)
        text = [_GENERATED + sentence for sentence in (_TITLE, *self.summary)]
        text += [*(comment.text for comment in comments.pop(_TOP, ())), f"format: {_FORMAT}"]
        for key in sorted({*lines, *comments}):
            text += _with_comments(lines.get(key), comments[key])
        return "\n".join(text) + "\n"


def _with_comments(line: str | None, comments: list[Comment]) -> list[str]:
    if line and comments and comments[-1].inline_on:
        line, comments = f"{line}  {comments[-1].text}", comments[:-1]
    above = [
        f"{comment.text} (on {comment.inline_on})" if comment.inline_on else comment.text
        for comment in comments
    ]
    return [*above, line] if line else above


def load(path: Path, to_rewrite: bool = False) -> KnownFile:
    """Read a list. Only one that is to be rewritten may be outdated, or hold a merge conflict."""
    try:
        known = _read(decode(read_bytes(path)), to_rewrite)
        if known.old_entries and not to_rewrite:
            raise BadInput(older_formats.HOW_TO_UPGRADE)
    except BadInput as error:
        raise error.within(path) from None
    return known


def _read(text: str, to_rewrite: bool) -> KnownFile:
    reader = _Reader(to_rewrite)
    for number, line in enumerate(text.split("\n"), 1):
        try:
            reader.read(line.rstrip())
        except (BadInput, InvalidOption) as error:
            raise BadInput(str(error), number) from None
    return reader.finish()


class _Reader:
    """It takes a file line by line."""

    def __init__(self, to_rewrite: bool) -> None:
        self._to_rewrite = to_rewrite
        self._version = 1
        self._is_blank = True
        self._lines: dict[tuple[str, ...], Line] = {}
        self._old_entries: list[Line] = []
        self._summary: list[str] = []
        self._comments: list[Comment] = []
        self._waiting: list[str] = []  # the comments above the next line

    def read(self, text: str) -> None:
        content, mark, rest = text.partition("#")
        comment, words = mark + rest, plain_words(content)
        if _CONFLICT_MARKER.fullmatch(text):
            if not self._to_rewrite:
                raise BadInput(f"this is a merge conflict: {_WRITE_AGAIN}")
        elif text.startswith(_GENERATED):
            self._summary.append(text.removeprefix(_GENERATED))
        elif not words:
            self._waiting.append(comment)
        elif words[0] == "format":
            self._version = _read_version(words, content)
            self._waiting.append(comment)
            self._attach_comments(_TOP)
        else:
            line = self._read_entry(content)
            self._attach_comments(_TOP if self._is_blank else line.key)
            if comment:
                self._comments.append(Comment(comment, line.key, line.text))
        self._is_blank &= not words

    def finish(self) -> KnownFile:
        self._attach_comments(_TOP if self._is_blank else _END)
        summary = [sentence for sentence in dict.fromkeys(self._summary) if sentence != _TITLE]
        snapshot = snapshot_of(self._lines.values())
        return KnownFile(snapshot, summary, self._comments, self._old_entries, self._is_blank)

    def _read_entry(self, content: str) -> Line:
        if self._version < _FORMAT and (line := older_formats.read_old_entry(content)):
            self._old_entries.append(line)
            return line
        line = read_line(content)
        earlier = self._lines.get(line.key, line)
        if earlier != line and not self._to_rewrite:
            cause = f"this contradicts {quoted(earlier.text)}"
            raise BadInput(f"{cause}: delete one, or {_WRITE_AGAIN}")
        self._lines[line.key] = line
        return line

    def _attach_comments(self, key: Key) -> None:
        kept = [text for text in self._waiting if text and text not in older_formats.TITLES]
        self._comments += [Comment(text, key) for text in kept]
        self._waiting = []


def _read_version(words: list[str], content: str) -> int:
    if words[1:] not in [[str(version)] for version in range(1, _FORMAT + 1)]:
        raise BadInput(f"this kit reads formats 1 to {_FORMAT}, not {quoted(content.strip())}")
    return int(words[1])
