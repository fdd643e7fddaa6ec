"""The reference as an adapter. [protocol.lines] [protocol.stands-alone]"""

import codecs
import json
import pkgutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from tictacspec.games.errors import one_of, quoted
from tictacspec.protocol.hello import Hello
from tictacspec.protocol.judge import Judge
from tictacspec.protocol.play import Play
from tictacspec.records.decode import MAX_BYTES, BadInput, parse_json
from tictacspec.records.record import Json

Handler = Callable[[Json], Json]

_REQUESTS: dict[str, type[Hello | Play | Judge]] = {"hello": Hello, "play": Play, "judge": Judge}
_LONGEST_LINE = len(codecs.BOM_UTF8) + MAX_BYTES + len(b"\r\n")
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def to_line(message: Json) -> bytes:
    return _ENCODER.encode(message).encode() + b"\n"


def load_handler(name: str) -> Handler:
    """From `module:function`, perhaps after the folder that holds the module and a slash."""
    folder, _, short_name = name.replace("\\", "/").rpartition("/")
    sys.path.insert(0, str(Path(folder).absolute()))
    try:
        handler: Handler = pkgutil.resolve_name(short_name)
    except Exception as error:  # it runs someone else's module
        cause = f"{type(error).__name__}: {error}"
        raise BadInput(f"the engine {quoted(short_name)} can't be loaded: {cause}") from None
    if not callable(handler):
        raise BadInput(f"the engine {quoted(short_name)} is no function: write module:function")
    return handler


def serve(requests: BinaryIO, replies: BinaryIO, engine: Handler | None = None) -> None:
    while line := requests.readline(_LONGEST_LINE):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = requests.readline(2**16)
        if line.isspace() and len(line) <= MAX_BYTES:
            continue
        try:
            reply = (engine or handle)(
                parse_json(line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n"))
            )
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
        if not isinstance(kind, str) or kind not in _REQUESTS:
            raise BadInput(one_of("request type", kind, _REQUESTS))
        if kind == "hello":
            return Hello.from_json(request).answer()
        if type(request_id) is not int:
            raise BadInput(f"id is an integer, not {quoted(request_id)}")
        return {"id": request_id, **_REQUESTS[kind].from_json(request).answer()}
    except BadInput as error:
        return {"id": request_id if type(request_id) in (int, str) else None, "error": str(error)}
