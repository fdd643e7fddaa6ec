"""Records as people type and save them, in JSON or as text. [notation.record]"""

import re
from pathlib import Path

from tictacspec.records.json_form import from_json
from tictacspec.records.reading import BadInput, decode, read_bytes
from tictacspec.records.record import Record
from tictacspec.records.text_form import from_text, names_a_game

__all__ = ["from_text", "load_record", "read_record"]

_GAP = "[ \t\xa0\u200b]"
_JSON_START = re.compile(
    f'\\A[ \t\n]*\\[[ \t\n]*[\\[{{]|^{_GAP}*\\{{{_GAP}*(?:["\u201c}}]|$)', re.M
)


def load_record(path: Path) -> Record:
    try:
        return read_record(read_bytes(path))
    except BadInput as error:
        raise error.within(path) from None


def read_record(data: bytes) -> Record:
    text = decode(data)
    found = _JSON_START.search(text)
    if not found or names_a_game(titles := text[: found.start()]):
        return from_text(text)
    return from_json(titles, text[found.start() :])
