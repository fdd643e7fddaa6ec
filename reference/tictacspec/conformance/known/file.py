"""The file that holds a list of known failures, with its comments."""

from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

from attrs import evolve, frozen

from tictacspec.conformance.known.entries import Entry, ListedCase, plain_words, read_entry
from tictacspec.games.errors import quoted
from tictacspec.records.decode import BadInput, decode, read_bytes

_FORMAT = 3
_TITLE = "# Known failures for tictacspec. Comments are kept when the file is written again."
_OLD_TITLE = "# Known failures for tictacspec: a game and a rule id on each line."


@frozen
class Line:
    entry: Entry
    comments_above: tuple[str, ...] = ()
    comment_beside: str = ""


@frozen
class KnownFile:
    lines: tuple[Line, ...] = ()
    comments_at_top: tuple[str, ...] = ()
    comments_at_end: tuple[str, ...] = ()

    @property
    def entries(self) -> list[Entry]:
        return list(dict.fromkeys(line.entry for line in self.lines))

    def with_entries(self, entries: Iterable[Entry]) -> "KnownFile":
        """Return a sorted file of these entries. A line that goes leaves its comments behind."""
        lines = [Line(entry) for entry in sorted(set(entries), key=str)]
        indexes = {_subject(line.entry): index for index, line in enumerate(lines)}
        orphans = list[str]()
        for old in self.lines:
            above, beside = old.comments_above, old.comment_beside
            index = indexes.get(_subject(old.entry))
            if index is None or lines[index].comment_beside:
                above, beside = (*above, *([f"{beside} (on {old.entry})"] if beside else [])), ""
            if index is None and above:
                index = _neighbour(lines, old.entry)
            if index is None:
                orphans += above
            else:
                new = lines[index]
                lines[index] = Line(
                    new.entry, new.comments_above + above, new.comment_beside or beside
                )
        return evolve(self, lines=tuple(lines), comments_at_end=(*orphans, *self.comments_at_end))

    def to_text(self) -> str:
        text = [_TITLE if line == _OLD_TITLE else line for line in self.comments_at_top or [_TITLE]]
        text.append(f"format: {_FORMAT}")
        for line in self.lines:
            text += [*line.comments_above, f"{line.entry}  {line.comment_beside}".rstrip()]
        return "\n".join([*text, *self.comments_at_end]) + "\n"


def _subject(entry: Entry) -> object:
    """A case keeps its comments when its steps change."""
    return (entry.game, entry.what.name) if isinstance(entry.what, ListedCase) else entry


def _neighbour(lines: list[Line], gone: Entry) -> int | None:
    """Return the index of the line of the same game that stands where an entry stood."""
    index = bisect_left(lines, str(gone), key=lambda line: str(line.entry))
    nearby = (at for at in (index, index - 1) if 0 <= at < len(lines))
    return next((at for at in nearby if lines[at].entry.game == gone.game), None)


def load(path: Path) -> KnownFile:
    try:
        return _read(decode(read_bytes(path)))
    except BadInput as error:
        raise error.within(path) from None


def _read(text: str) -> KnownFile:
    top: tuple[str, ...] | None = None
    lines, comments = [], list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        content, mark, rest = line.partition("#")
        words, comment = plain_words(content), (mark + rest).rstrip()
        is_format = words[:1] == ["format"]
        if is_format and words[1:] not in (["1"], ["2"], ["3"]):
            raise BadInput(f"this kit reads formats 1 to 3, not {quoted(line.strip())}", number)
        if comment and (is_format or not words):
            comments.append(comment)
        if words and top is None:
            top, comments = tuple(comments), []
        if words and not is_format:
            try:
                lines.append(Line(read_entry(content), tuple(comments), comment))
            except BadInput as error:
                raise BadInput(str(error), number) from None
            comments = []
    if top is None:
        return KnownFile(comments_at_top=tuple(comments))
    return KnownFile(tuple(lines), top, tuple(comments))
