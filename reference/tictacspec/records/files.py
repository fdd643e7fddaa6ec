"""Records as people type and save them, in JSON or as text. [notation.record]"""

import re
from pathlib import Path

from tictacspec.games.core import Game
from tictacspec.records.decode import BadInput, decode, read_bytes
from tictacspec.records.json_form import from_json
from tictacspec.records.record import Record
from tictacspec.records.text_form import from_text, names_a_game

__all__ = ["from_text", "load_record", "read_record"]

_GAP = "[ \t\xa0\u200b]"
_JSON_START = re.compile(
    f'\\A[ \t\n]*\\[[ \t\n]*[\\[{{]|^{_GAP}*\\{{{_GAP}*(?:["\u201c}}]|$)', re.M
)


def load_record(path: Path, game: Game | None = None) -> Record:
    """Read a record from a file. If `game` is given, the file needn't name it."""
    try:
        return read_record(read_bytes(path), game)
    except BadInput as error:
        raise error.within(path) from None


def read_record(data: bytes, game: Game | None = None) -> Record:
    text = decode(data)
    found = _JSON_START.search(text)
    if not found or names_a_game(titles := text[: found.start()]):
        return from_text(text, game)
    return from_json(titles, text[found.start() :], game)
