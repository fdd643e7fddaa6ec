"""The file that holds a list of known failures, with its comments."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from attrs import Factory, frozen

from tictacspec.conformance.known import older_formats
from tictacspec.conformance.known.lines import Line, lines_of, plain_words, read_line, snapshot_of
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.games.errors import InvalidOption, quoted
from tictacspec.records.decode import BadInput, decode, read_bytes

_FORMAT = 4
_GENERATED = "#| "
_TITLE = "Known failures for tictacspec. It writes the #| comments, and keeps all others."
_CONFLICT_MARKER = re.compile(r"([<|=>])\1{6,}( .*)?")
_WRITE_AGAIN = "run --write-known-failures, which settles it"
# Sorted with the subjects of the lines, these come first and last.
_TOP, _END = (), ("~",)


@frozen
class Comment:
    text: str
    subject: tuple[str, ...]  # that of the line that it stands above or beside
    beside: str = ""  # the text of that line, if it stands beside it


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
        lines = {line.subject: line.text for line in lines_of(self.snapshot)}
        comments = defaultdict(list)
        for comment in self.comments:
            comments[comment.subject].append(comment)
        text = [_GENERATED + sentence for sentence in (_TITLE, *self.summary)]
        text += [*(comment.text for comment in comments.pop(_TOP, ())), f"format: {_FORMAT}"]
        for subject in sorted({*lines, *comments}):
            text += _with_comments(lines.get(subject), comments[subject])
        return "\n".join(text) + "\n"


def _with_comments(line: str | None, comments: list[Comment]) -> list[str]:
    if line and comments and comments[-1].beside:
        line, comments = f"{line}  {comments[-1].text}", comments[:-1]
    above = [
        f"{comment.text} (on {comment.beside})" if comment.beside else comment.text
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
    lines: dict[tuple[str, ...], Line] = {}
    summary, comments, old_entries = list[str](), list[Comment](), list[Line]()
    above: list[str] = []  # the comments that wait for the next line
    version, is_blank = 1, True
    for number, whole in enumerate(text.split("\n"), 1):
        content, mark, rest = whole.partition("#")
        comment, words = (mark + rest).rstrip(), plain_words(content)
        try:
            if _CONFLICT_MARKER.fullmatch(whole.rstrip()):
                if not to_rewrite:
                    raise BadInput(f"this is a merge conflict: {_WRITE_AGAIN}")
            elif whole.startswith(_GENERATED):
                summary.append(comment.removeprefix(_GENERATED))
            elif not words:
                if comment and comment not in older_formats.TITLES:
                    above.append(comment)
            elif words[0] == "format":
                version = _read_version(words, content)
                comments += [Comment(own, _TOP) for own in (*above, comment) if own]
                above, is_blank = [], False
            else:
                if version < _FORMAT and (line := older_formats.read_old_entry(content)):
                    old_entries.append(line)
                else:
                    line = read_line(content)
                    _add(lines, line, to_rewrite)
                comments += [Comment(own, _TOP if is_blank else line.subject) for own in above]
                comments += [Comment(comment, line.subject, line.text)] if comment else []
                above, is_blank = [], False
        except (BadInput, InvalidOption) as error:
            raise BadInput(str(error), number) from None
    comments += [Comment(own, _TOP if is_blank else _END) for own in above]
    summary = [sentence for sentence in dict.fromkeys(summary) if sentence != _TITLE]
    return KnownFile(snapshot_of(lines.values()), summary, comments, old_entries, is_blank)


def _read_version(words: list[str], content: str) -> int:
    if words[1:] not in [[str(version)] for version in range(1, _FORMAT + 1)]:
        raise BadInput(f"this kit reads formats 1 to {_FORMAT}, not {quoted(content.strip())}")
    return int(words[1])


def _add(lines: dict[tuple[str, ...], Line], line: Line, to_rewrite: bool) -> None:
    earlier = lines.get(line.subject, line)
    if earlier != line and not to_rewrite:
        raise BadInput(f"this contradicts {quoted(earlier.text)}: delete one, or {_WRITE_AGAIN}")
    lines[line.subject] = line
