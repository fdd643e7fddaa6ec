"""Bytes to text and to JSON, and the limits of spec/notation.md."""

import io
import json
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.budget import SCALE
from tests.records.values import JSON, spliced
from tictacspec.records.decode import BadInput, decode, inert, one_line, parse_json, read_bytes

MIB_8 = 8 * 1024 * 1024


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_text_as_editors_save_it(encoding, mark, newline):
    text = "game: é\n\nb2→c3 200°\n"
    assert decode((mark + text.replace("\n", newline)).encode(encoding)) == text


@pytest.mark.parametrize("title", ["thé é", "é", "Zoë’s game", "Müller", "½-½", "Ça va, São João"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_short_record_with_accents(encoding, title):
    data = f"game: qubic\r\n3c2 # {title}\r\n".encode(encoding)
    assert decode(data) == f"game: qubic\n3c2 # {title}\n"


def test_a_file_that_notepad_began_may_go_on_in_windows_1252():
    assert decode("game: qubic\n".encode("utf-8-sig") + b"1a1 # th\xe9\n").endswith("# thé\n")


def test_an_accent_at_the_end_of_a_long_file():
    text = "1a1 " * 100_000 + "# thé\n"
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-32"])
def test_the_end_mark_of_dos_is_dropped(encoding):
    assert decode("game: qubic\r\n\x1a".encode(encoding)) == "game: qubic\n"


@pytest.mark.parametrize("text", ["b2→c3 200°", '{\xa0"game":\u200b1}', "é" * 50, "\x1b[2J a1", ""])
def test_utf_8_is_read_as_such_however_little_it_looks_like_prose(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "data",
    ["game".encode("utf-16")[:-1], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"\xff" * 100],
    ids=["UTF-16 cut short", "a picture"],
)
def test_what_is_in_no_known_encoding_is_refused(data):
    with pytest.raises(BadInput, match="not a text file in UTF-8, UTF-16"):
        decode(data)


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        (b"", "is not JSON", 1),
        (b'{\n"a":\n}', "is not JSON: Expecting value at column 1", 3),
        (b'{"a": 1} x', "is not JSON: Extra data at column 10", 1),
        (b'"\xff"', "is not UTF-8 at byte 1", None),
        (b"[NaN]", "it holds NaN", None),
        (b"-Infinity", "it holds -Infinity", None),
        (b"9" * 5000, "too many digits", None),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_json_gets_its_cause_and_line(data, cause, line):
    with pytest.raises(BadInput, match=cause) as caught:
        parse_json(data)
    assert caught.value.line == line


def test_a_whole_number_may_be_written_with_a_point():
    assert repr(parse_json(b"[1.0, 2e2, 1.5]")) == "[1, 200, 1.5]"


@pytest.mark.parametrize("read", [decode, parse_json])
def test_the_limit_on_size(read):
    assert read(b"1".ljust(MIB_8))
    with pytest.raises(BadInput, match="longer than the limit of 8 MiB"):
        read(b"1".ljust(MIB_8 + 1))


@pytest.mark.parametrize(("opening", "closing"), [(b"[", b"]"), (b'{"a":', b"}"), (b'["]",', b"]")])
def test_the_limit_on_nesting(opening, closing):
    assert parse_json(opening * 100 + b'"["' + closing * 100)
    for depth in (101, 200_000):
        with pytest.raises(BadInput, match="deeper than the limit of 100"):
            parse_json(opening * depth + b"0" + closing * depth)


def test_the_limit_on_arrays_and_objects():
    assert len(parse_json(b"[" + b"{}," * 249_999 + b"0]")) == 250_000
    with pytest.raises(BadInput, match="limit of 250,000 arrays and objects"):
        parse_json(b"[" + b"{}," * 250_000 + b"0]")


@given(st.lists(st.text('[]{}"\\a', max_size=6), max_size=6))
def test_brackets_in_strings_are_no_nesting(strings):
    deepest = b"[" * 99 + json.dumps(strings).encode() + b"]" * 99
    assert parse_json(deepest) == json.loads(deepest)
    with pytest.raises(BadInput, match="deeper"):
        parse_json(json.dumps([*strings, json.loads(deepest)]).encode())


def test_very_many_strings_neither_add_nesting_nor_hide_it():
    assert len(parse_json(b"[" + b'["["],"[",' * 150_000 + b"0]")) == 300_001
    with pytest.raises(BadInput, match="deeper"):
        parse_json(b"[" + b'["]"],"]",' * 150_000 + b"[" * 40_000)


def test_endless_input_is_read_only_to_just_past_the_limit(monkeypatch):
    stdin = io.TextIOWrapper(io.BytesIO(b" " * (2 * MIB_8)))
    monkeypatch.setattr("sys.stdin", stdin)
    assert len(read_bytes(Path("-"))) == stdin.buffer.tell() == MIB_8 + 1


def test_a_long_file_is_read_only_to_just_past_the_limit(tmp_path):
    (tmp_path / "long").write_bytes(b" " * (MIB_8 + 100))
    assert len(read_bytes(tmp_path / "long")) == MIB_8 + 1


@settings(max_examples=30 * SCALE)
@given(st.binary() | JSON.flatmap(lambda value: spliced(json.dumps(value).encode())))
def test_any_bytes_give_a_result_or_bad_input(data):
    with suppress(BadInput):
        assert not {"\r", "\0"} & set(decode(data))
    with suppress(BadInput):
        assert parse_json(data) == json.loads(data)


def test_inert_text_shows_its_controls():
    assert inert("é\x1b[2J\r\u202e\ud800\n\t") == "é\\x1b[2J\\r\\u202e\\ud800\n\t"


@given(st.text(st.characters()))
def test_inert_text_is_fit_for_xml(text):
    assert ElementTree.fromstring(f"<a>.{escape(inert(text))}</a>").text == f".{inert(text)}"


def test_one_line_escapes_every_line_break_and_control():
    assert one_line("é\n\t\r\x85\u2028\x1b") == "é\\n\\t\\r\\x85\\u2028\\x1b"
    assert len(one_line("".join(map(chr, range(0x3000)))).splitlines()) == 1
