"""A vector as a request to an engine, and the reading of its reply."""

from functools import cached_property

import msgspec

from tictacspec.conformance.vectors.playout import Capabilities, Playout
from tictacspec.conformance.vectors.vector import Vector, build_vector
from tictacspec.protocol.replies import Observation, read_judge, read_play
from tictacspec.records.record import Json


class Request:
    def __init__(self, capabilities: Capabilities, vector: Vector) -> None:
        self.capabilities = capabilities
        self.vector = vector

    @classmethod
    def of(cls, playout: Playout, vector: Vector | None = None) -> "Request":
        """Make a request for a game that is no stored case."""
        request = cls(playout.capabilities, vector or build_vector("", playout, {}))
        request.playout = playout
        return request

    @cached_property
    def playout(self) -> Playout:
        """Return the reference's game. That is slow, and a right reply seldom needs it."""
        return self.vector.replay(self.capabilities)

    def to_line(self, request_id: int) -> bytes:
        capabilities, vector = self.capabilities, self.vector
        kind = "judge" if capabilities.judged else "play"
        message: Json = {"type": kind, "id": request_id, "game": capabilities.game.name}
        if capabilities.judged:
            message["boards"] = [step.board for step in vector.steps]
        else:
            options = vector.options.items()
            message["options"] = {
                key: value for key, value in options if key in capabilities.listed
            }
            message["moves"] = msgspec.Raw(vector.moves)
        return msgspec.json.encode(message) + b"\n"

    def read(self, line: bytes, request_id: int) -> list[Observation]:
        """Return the reply's observations. For `judge`, each is a board and its winner."""
        game, steps = self.capabilities.game, self.vector.steps
        if not self.capabilities.judged:
            return read_play(line, request_id, game, len(steps))
        winners = read_judge(line, request_id, game, len(steps))
        return [
            Observation(board=step.board, winner=winner)
            for step, winner in zip(steps, winners, strict=True)
        ]
