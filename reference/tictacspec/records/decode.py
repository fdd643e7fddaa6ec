"""Bytes from outside, turned into text or JSON within the spec's limits."""

import codecs
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NoReturn

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 100
MAX_CONTAINERS = 250_000  # 8 MiB of empty arrays would take hundreds of megabytes to hold

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_NOT_TEXT = "is not a text file in UTF-8, UTF-16, UTF-32 or Windows-1252"
_SLICE = 2**16
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class BadInput(ValueError):
    """Input that can't be read. The message names the cause, and `line` the place if known."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def within(self, path: Path) -> "BadInput":
        return BadInput(f"{path}:{self.line}: {self}" if self.line else f"{path}: {self}")


def inert(text: str) -> str:
    """Escape whatever in others' text a terminal would obey or XML would reject."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """Escape as `inert` does, and tabs and line breaks too, so that text can't fake a line."""
    return inert(text).replace("\n", "\\n").replace("\t", "\\t")


def read_bytes(path: Path) -> bytes:
    """Read a file, or standard input for `-`, no further than is needed to refuse it."""
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"can't be read: {error.strerror}") from None


def decode(data: bytes) -> str:
    """Return the text of a file as an editor saved it, with every line ending in LF."""
    import chardet  # not above, as most commands read no file

    _check_size(data)
    data = data.removeprefix(codecs.BOM_UTF8)  # another editor may have added to the file since
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
    try:
        # chardet names no encoding for a short text with a control character, such as Ctrl-Z.
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise BadInput(_NOT_TEXT) from None
    if "\0" in text:
        raise BadInput(_NOT_TEXT)
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(
    data: bytes, make_object: Callable[[list[tuple[str, Any]]], Any] | None = None
) -> Any:
    _check_size(data)
    _check_nesting(data)
    try:
        return _decoder(make_object).decode(data.decode())
    except UnicodeDecodeError as error:
        raise BadInput(f"is not UTF-8 at byte {error.start}") from None
    except json.JSONDecodeError as error:
        cause = f"is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        raise BadInput(cause, error.lineno) from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput("holds a number with too many digits") from None


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput(f"is longer than the limit of {MAX_BYTES // 2**20} MiB")


def _check_nesting(data: bytes) -> None:
    if data.count(b"[") + data.count(b"{") <= MAX_DEPTH:
        return
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    skeleton = data.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(_outside_strings(skeleton))
    if max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)), default=0) > MAX_DEPTH:
        raise BadInput(f"is nested deeper than the limit of {MAX_DEPTH}")
    if len(brackets) > 2 * MAX_CONTAINERS:
        raise BadInput(f"holds more than the limit of {MAX_CONTAINERS:,} arrays and objects")


def _outside_strings(skeleton: bytes) -> Iterator[bytes]:
    # A slice at a time, as millions of parts would take hundreds of megabytes.
    quotes = 0
    for at in range(0, len(skeleton), _SLICE):
        parts = skeleton[at : at + _SLICE].split(b'"')
        yield b"".join(parts[quotes % 2 :: 2])
        quotes += len(parts) - 1


def _no_constant(name: str) -> NoReturn:
    raise BadInput(f"is not JSON: it holds {name}")


def _number(text: str) -> int | float:
    # Some languages can only write 1 as 1.0, and JSON Schema takes the two as equal.
    value = float(text)
    return int(value) if value.is_integer() else value


@cache
def _decoder(make_object: Callable[[list[tuple[str, Any]]], Any] | None) -> json.JSONDecoder:
    return json.JSONDecoder(
        parse_constant=_no_constant, parse_float=_number, object_pairs_hook=make_object
    )
