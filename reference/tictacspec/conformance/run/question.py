"""A game as a request to an engine, and the reading of its reply."""

from tictacspec.conformance.run.compare import expected_steps
from tictacspec.conformance.suites.playout import Playout
from tictacspec.protocol.judge import Judge
from tictacspec.protocol.play import Play, required_keys
from tictacspec.records.record import Json, Record


class Question:
    """With `is_quick`, a reply that is plainly right is read as no steps at all."""

    def __init__(self, playout: Playout, is_quick: bool = False) -> None:
        self.playout = playout
        self.line = b""  # of the reply
        self.keys_sent: set[str] = set()
        game, terms = playout.game, playout.terms
        self._expected = expected_steps(playout) if is_quick or terms.judged else []
        self._is_quick = is_quick and not terms.judged
        self._request: Judge | Play
        if terms.judged:
            self._request = Judge(game, tuple(seen["board"] for seen in self._expected))
        else:
            named = {name: it for name, it in playout.options.items() if name in terms.listed}
            self._request = Play(Record(game, named, tuple(playout.moves)))

    def to_json(self) -> Json:
        return self._request.to_json()

    def read(self, reply: Json, line: bytes) -> list[Json]:
        self.line = line
        try:
            if self._is_quick and self._is_plainly_right(reply["steps"], line):
                self.keys_sent.update(reply["steps"][0], reply["steps"][-1])
                return []
        except (AttributeError, KeyError, TypeError, ValueError):
            pass  # the careful reading will say what is wrong with its form
        steps = self._request.read(reply)
        self.keys_sent.update(*steps)
        return [] if self.playout.terms.judged and steps == self._expected else steps

    def _is_plainly_right(self, steps: list[Json], line: bytes) -> bool:
        """Values that equal the expected ones need no check of their form."""
        required, refusals, denials = required_keys(self.playout.game), 0, 0
        for step, expected, actual in zip(self.playout.steps, self._expected, steps, strict=True):
            if "legal" in actual:
                legal, listed = step.position.legal_moves(), actual["legal"]
                is_same = listed == legal or (
                    type(listed) is list and sorted(listed) == sorted(legal)
                )
                expected["legal"] = listed if is_same else legal
            if not actual.items() <= expected.items():
                actual = {key: it for key, it in actual.items() if it is not None}
                if actual.get("refused") is False:
                    denials += not actual.pop("refused")
                if type(actual.get("key")) is str:
                    expected["key"] = actual["key"]
                if expected["status"] != "playing":
                    expected["to_move"] = actual.get("to_move")
                if not actual.items() <= expected.items():
                    return False
            if not actual.keys() >= required[expected["status"]]:
                return False
            if step.refusals:
                refusals += 1
                if actual["refused"] is not True:
                    return False
        # Python takes true for 1 and false for 0, so there must be none but those of `refused`.
        return line.count(b"true") == refusals and line.count(b"false") == denials
