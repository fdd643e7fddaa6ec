"""The reference as an adapter. [protocol.lines] [protocol.stands-alone]"""

import codecs
import json
from typing import BinaryIO

from tictacspec import __version__
from tictacspec.games import GAMES
from tictacspec.games.errors import one_of, quoted
from tictacspec.protocol.observations import observe
from tictacspec.records.reading import MAX_BYTES, BadInput, parse_json
from tictacspec.records.record import Json, record_from_json

PROTOCOL = 1
MAX_PLAY_MOVES = 2_000

_LONGEST_LINE = len(codecs.BOM_UTF8) + MAX_BYTES + len(b"\r\n")


def to_line(message: Json) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    while line := requests.readline(_LONGEST_LINE):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = requests.readline(2**16)
        if line.isspace() and len(line) <= MAX_BYTES:
            continue
        try:
            reply = handle(parse_json(line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")))
        except BadInput as error:
            reply = {"id": None, "error": f"the request {error}"}
        replies.write(to_line(reply))
        replies.flush()


def handle(request: object) -> Json:
    """[protocol.error]"""
    if not isinstance(request, dict):
        return {"id": None, "error": "a request is a JSON object"}
    kind, request_id = request.get("type"), request.get("id")
    try:
        if kind == "hello":
            return _hello(request)
        if kind == "play":
            return _play(request)
        raise BadInput(one_of("request type", kind, ("hello", "play")))
    except BadInput as error:
        return {"id": request_id if type(request_id) in (int, str) else None, "error": str(error)}


def _hello(request: Json) -> Json:
    """[protocol.hello]"""
    protocol = request.get("protocol")
    if type(protocol) is not int or protocol != PROTOCOL:
        raise BadInput(f"this is protocol {PROTOCOL}, not {quoted(protocol)}")
    games = {
        name: {"options": {key: list(option.values) for key, option in game.options.items()}}
        if game.options
        else {}
        for name, game in GAMES.items()
    }
    return {"protocol": PROTOCOL, "name": "tictacspec", "version": __version__, "games": games}


def _play(request: Json) -> Json:
    """[protocol.play]"""
    if type(request.get("id")) is not int:
        raise BadInput(f"id is an integer, not {quoted(request.get('id'))}")
    record = record_from_json(request, MAX_PLAY_MOVES)
    return {"id": request["id"], "steps": list(observe(record.game, record.steps()))}
