"""The reference and the play page read every record alike, and as spec/records.json says."""

import json
import random
from functools import cache

import pytest

from tests.records.readers import BOTH, by_page, by_reference
from tests.tools import ROOT, needs_node
from tictacspec.games import GAMES

CORPUS = json.loads((ROOT / "spec/records.json").read_text("utf-8"))
FILES = [case["text"].encode() for case in CORPUS]
LEFT_OUT = {"options": {}, "start": None, "result": None, "skipped": []}


@cache
def corpus_by(reader):
    return reader(FILES)


def played(found):
    """What was read and where it leads, without what an engine is free to show its own way."""
    if "error" in found:
        # JSON's syntax is left to each language's parser, and not all of them give a line.
        return None if "is not JSON" in found["error"] else found["line"]
    void = (
        GAMES[found["reading"]["game"]].void_at_end if found["end"]["status"] != "playing" else ()
    )
    end = {key: it for key, it in found["end"].items() if key not in (*void, "refused", "reason")}
    return found["reading"], found["result_is_false"], end


@pytest.mark.parametrize("reader", BOTH)
@pytest.mark.parametrize("number", range(len(CORPUS)), ids=[case["about"] for case in CORPUS])
def test_a_record_is_read_as_the_corpus_says(reader, number):
    """[notation.record]"""
    case, found = CORPUS[number], corpus_by(reader)[number]
    if error := case.get("error"):
        assert error["names"] in found["error"]
        assert found["line"] == error.get("line", found["line"])
        return
    assert found.get("reading", found) == LEFT_OUT | case["reading"]
    assert {key: found["end"].get(key) for key in case["end"]} == case["end"]
    assert found["result_is_false"] == case.get("result_is_false", False)
    assert found["refused"] == case.get("refused", [])


@pytest.mark.parametrize("reader", BOTH)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\r"),
        ("utf-32", "\n"),
        ("cp1252", "\n"),
    ],
)
def test_the_encoding_and_line_ends_change_nothing(reader, encoding, newline):
    files, expected = [], []
    for case, found in zip(CORPUS, corpus_by(reader), strict=True):
        text = case["text"].replace("\n", newline)
        if text.encode(encoding, "replace").count(b"?") == text.encode(encoding, "ignore").count(
            b"?"
        ):
            files.append(text.encode(encoding))
            expected.append(played(found))
    assert len(files) > 100
    assert list(map(played, reader(files))) == expected


@pytest.mark.parametrize("writer", BOTH)
@pytest.mark.parametrize("reader", BOTH)
def test_what_one_writes_either_reads(writer, reader):
    records = [found for found in corpus_by(writer) if "reading" in found]
    for before, after in zip(
        records, reader([it["rewritten"].encode() for it in records]), strict=True
    ):
        assert played(after)[1:] == played(before)[1:]
        for key in ("game", "start", "result"):
            assert after["reading"][key] == before["reading"][key]


def slips(count, seed):
    """Records of the corpus with a character or a line dropped, added or changed."""
    chance = random.Random(seed)
    lines = [line for case in CORPUS for line in case["text"].split("\n")]
    readable = [case["text"] for case in CORPUS if "reading" in case]
    signs = [
        *'1234.abc:=,;"{}[]#->/ \n\t',
        *"\u200b\u2013\u00a0\u2028\uff11\x85É½İ",
        "null",
        "\U0001f3b2",
    ]
    for _ in range(count):
        text = chance.choice(readable)
        for _ in range(chance.randint(1, 2)):
            if chance.random() < 0.5:
                at = chance.randrange(len(text) + 1)
                text = text[:at] + chance.choice(["", *signs]) + text[at + chance.randint(0, 2) :]
            else:
                own = text.split("\n")
                at = chance.randrange(len(own) + 1)
                own[at : at + chance.randint(0, 1)] = [chance.choice(lines)]
                text = "\n".join(own)
        yield text.encode()


@needs_node
@pytest.mark.parametrize("count", [1_000, pytest.param(200_000, marks=pytest.mark.soak)])
def test_the_readers_agree_on_records_with_slips(count):
    files = list(slips(count, seed=count))
    found = by_reference(files)
    assert count / 10 < sum("reading" in it for it in found) < count * 0.9
    pairs = zip(files, map(played, found), map(played, by_page(files)), strict=True)
    assert [(data, ours, page) for data, ours, page in pairs if ours != page] == []


@pytest.mark.parametrize("reader", BOTH)
def test_a_long_list_is_skipped_under_an_unknown_key_and_refused_as_a_board(reader):
    record = {"game": "qubic", "moves": ["1a1"]}
    files = [json.dumps(record | {key: ["."] * 1000}).encode() for key in ("clock", "board")]
    skipped, refused = reader(files)
    assert skipped["reading"]["skipped"] == ['"clock"']
    assert "more than 64 places" in refused["error"]


@pytest.mark.parametrize("reader", BOTH)
def test_both_readers_keep_to_the_limits(reader):
    game = b"game: tic-tac-turn\n"
    nested = b'{"game":"qubic","moves":[],"x":%b}'
    within_and_past = {
        "8 MiB": [(game + b"#").ljust(8 * 2**20 + more, b"x") for more in (0, 1)],
        "100": [nested % (b"[" * depth + b"]" * depth) for depth in (99, 100)],
        "250,000": [nested % (b"[" + b"[]," * count + b"0]") for count in (249_997, 249_998)],
        "1,000": [b"title\n" * count + game for count in (1_000, 1_001)],
        "100,000": [game, game + b"1cw " * 100_001],
    }
    found = iter(reader([data for pair in within_and_past.values() for data in pair]))
    for limit in within_and_past:
        assert "reading" in next(found)
        assert f"limit of {limit}" in next(found)["error"]
