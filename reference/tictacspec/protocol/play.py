"""The request `play`, as the reference answers it. [protocol.play]"""

from collections.abc import Iterator

from attrs import frozen

from tictacspec.games.core import Position, Step
from tictacspec.protocol.observations import observe
from tictacspec.records.decode import BadInput
from tictacspec.records.record import Json, Record, move_to_json, record_from_json
from tictacspec.records.session import MisplacedWord

MAX_PLAY_MOVES = 2_000


@frozen
class Play:
    record: Record

    @classmethod
    def from_json(cls, request: Json) -> "Play":
        return cls(record_from_json(request, MAX_PLAY_MOVES))

    def answer(self) -> Json:
        game, steps = self.record.game, list(self._steps())
        observations = list(observe(game, steps))
        for move, step, seen in zip((None, *self.record.moves), steps, observations, strict=True):
            seen["key"] = _key(step.position)
            if type(move) is str and move == "think":
                seen["choice"] = move_to_json(game, step.position.legal_moves()[0])
        return {"steps": observations}

    def _steps(self) -> Iterator[Step]:
        count = 0
        try:
            for step in self.record.steps():
                yield step
                count += 1
        except MisplacedWord as error:
            raise BadInput(f"move {count}: {error}") from None


def _key(position: Position) -> str:
    """[protocol.key]"""
    return f"{position.board}/{position.to_move}"
