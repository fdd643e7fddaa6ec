"""A known-failures file, with its comments."""

from collections.abc import Iterable
from pathlib import Path

from attrs import frozen

from tictacspec.conformance.known.entries import Cases, Entry, read_entry
from tictacspec.games.errors import quoted
from tictacspec.records.decode import BadInput, decode, read_bytes

_TITLE = "# Known failures for tictacspec. Comments are kept when the file is written again."
_OLD_TITLE = "# Known failures for tictacspec: a game and a rule id on each line."
_PLAIN = str.maketrans('\t,;":', "     ")


@frozen
class Line:
    entry: Entry
    above: tuple[str, ...] = ()  # comments
    beside: str = ""


@frozen
class KnownFile:
    lines: tuple[Line, ...] = ()
    top: tuple[str, ...] = ()
    bottom: tuple[str, ...] = ()

    @property
    def entries(self) -> list[Entry]:
        return list(dict.fromkeys(line.entry for line in self.lines))

    def with_entries(self, entries: Iterable[Entry]) -> "KnownFile":
        """Sorted. The comments of a line that goes pass to the next line of its game."""
        new = {entry: Line(entry) for entry in sorted(entries, key=str)}
        bottom = list[str]()
        for line in self.lines:
            heirs = [it for it in new if _topic(it) == _topic(line.entry)]
            heir = line.entry if line.entry in new else next(iter(heirs), None)
            if heir and not new[heir].beside:
                new[heir] = Line(heir, new[heir].above + line.above, line.beside)
                continue
            comments = (*line.above, *[f"{line.beside} (on {line.entry})"] * bool(line.beside))
            own = [it for it in new if it.game == line.entry.game]
            if heir := next(
                (it for it in own if str(it) >= str(line.entry)), next(iter(own), None)
            ):
                new[heir] = Line(heir, new[heir].above + comments, new[heir].beside)
            else:
                bottom += comments
        return KnownFile(tuple(new.values()), self.top, (*bottom, *self.bottom))

    def to_text(self) -> str:
        lines = [_TITLE if line == _OLD_TITLE else line for line in self.top or [_TITLE]]
        lines.append("format: 2")
        for line in self.lines:
            lines += [*line.above, f"{line.entry}  {line.beside}".rstrip()]
        return "\n".join([*lines, *self.bottom]) + "\n"


def _topic(entry: Entry) -> object:
    return (entry.game, entry.what.family, entry.what.how) if type(entry.what) is Cases else entry


def load(path: Path) -> KnownFile:
    try:
        return _read(decode(read_bytes(path)))
    except BadInput as error:
        raise error.within(path) from None


def _read(text: str) -> KnownFile:
    top: tuple[str, ...] | None = None
    lines, comments = [], list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        content, mark, comment = line.partition("#")
        words = content.translate(_PLAIN).lower().split()
        if words[:1] == ["format"] and words[1:] not in (["1"], ["2"]):
            raise BadInput(f"this kit reads formats 1 and 2, not {quoted(line.strip())}", number)
        if not words or words[0] == "format":
            comments += [(mark + comment).rstrip()] * bool(mark)
        if words and top is None:
            top, comments = tuple(comments), []
        if words and words[0] != "format":
            try:
                lines.append(Line(read_entry(words), tuple(comments), (mark + comment).rstrip()))
            except BadInput as error:
                raise BadInput(str(error), number) from None
            comments = []
    if top is None:
        return KnownFile(top=tuple(comments))
    return KnownFile(tuple(lines), top, tuple(comments))
