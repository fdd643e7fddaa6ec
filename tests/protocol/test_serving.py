"""The reference as an adapter: one reply for each request, whatever it is."""

import codecs
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.naive.adapter import OPTIONS
from tests.records.values import JSON, RECORDS, slipped
from tictacspec.protocol.serving import serve

MIB_8 = 8 * 1024 * 1024
HELLO = b'{"type":"hello","protocol":1}'
PLAY = {"type": "play", "id": 5, "game": "tic-tac-toe", "options": {}, "moves": []}


def replies_to(data):
    replies = io.BytesIO()
    serve(io.BytesIO(data), replies)
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def reply_to(request):
    """The one reply to a request, having seen that the next is served too."""
    line = request if isinstance(request, bytes) else json.dumps(request).encode()
    reply, following = replies_to(line + b"\n" + HELLO + b"\n")
    assert following["name"] == "tictacspec"
    return reply


def test_hello_lists_every_game_and_option():
    reply = reply_to(HELLO)
    assert reply["protocol"] == 1
    assert {game: entry.get("options", {}) for game, entry in reply["games"].items()} == OPTIONS


def test_lines_may_be_blank_marked_or_unfinished():
    replies = replies_to(codecs.BOM_UTF8 + HELLO + b"\r\n\n \r\n" + HELLO)
    assert [reply["protocol"] for reply in replies] == [1, 1]
    assert replies_to(b"") == []


def test_each_reply_is_flushed_before_the_next_request_is_read():
    sent = io.BytesIO()
    lines_sent = []

    class Requests(io.BytesIO):
        def readline(self, limit):
            lines_sent.append(sent.getvalue().count(b"\n"))
            return super().readline(limit)

    replies = io.BufferedWriter(sent)
    serve(Requests((HELLO + b"\n") * 2), replies)
    assert lines_sent == [0, 1, 2]


@pytest.mark.parametrize(
    ("request_", "echoed", "cause"),
    [
        (b"hello", None, "the request is not JSON"),
        (b'{"id":"\xff"}', None, "the request is not UTF-8"),
        (b"[" * 101, None, "nested deeper"),
        ([], None, "a request is a JSON object"),
        ({"id": 5}, 5, "None is no request type"),
        ({"type": "hello", "protocol": 2}, None, "this is protocol 1, not 2"),
        ({"type": "hello", "protocol": True}, None, "this is protocol 1, not True"),
        (PLAY | {"id": "5"}, "5", "id is an integer"),
        (PLAY | {"id": True}, None, "id is an integer"),
        (PLAY | {"game": "go"}, 5, "'go' is no game"),
        (PLAY | {"options": {"first": 2}}, 5, "'first' is no option"),
        (PLAY | {"moves": ["a1", "A2"]}, 5, "move 2: 'A2' is no move"),
    ],
    ids=lambda value: repr(value)[-25:],
)
def test_a_bad_request_gets_an_error(request_, echoed, cause):
    reply = reply_to(request_)
    assert reply.keys() == {"id", "error"}
    assert reply["id"] == echoed
    assert cause in reply["error"]


def test_the_limit_on_moves():
    assert len(reply_to(PLAY | {"moves": ["a1"] * 2_000})["steps"]) == 2_001
    assert "limit of 2,000" in reply_to(PLAY | {"moves": ["a1"] * 2_001})["error"]


@pytest.mark.parametrize(("start", "end"), [(b"", b""), (codecs.BOM_UTF8, b"\r")])
def test_the_limit_on_a_line(start, end):
    assert "games" in reply_to(start + HELLO.rjust(MIB_8) + end)
    for line in (HELLO.ljust(MIB_8 + 1), HELLO.ljust(MIB_8 + 999), HELLO.rjust(2 * MIB_8)):
        assert "limit of 8 MiB" in reply_to(start + line + end)["error"]


@given(st.binary().map(lambda data: data.replace(b"\n", b"")).filter(bytes.strip))
def test_any_line_gets_an_error(line):
    assert reply_to(line)["error"]


@settings(max_examples=200)
@given(JSON | RECORDS.flatmap(lambda record: slipped(PLAY | record)))
def test_any_json_gets_steps_or_an_error(request_):
    reply = reply_to(request_)
    assert "error" in reply or len(reply["steps"]) == len(request_["moves"]) + 1
