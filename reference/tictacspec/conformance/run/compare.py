"""The comparator: it finds where a reply differs from its vector."""

from collections.abc import Sequence

from attrs import evolve, frozen

from tictacspec.conformance.run import suspects
from tictacspec.conformance.run.mismatch import (
    LEGAL_EXTRA,
    LEGAL_MISSING,
    OPTIONAL_KEYS,
    Mismatch,
)
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.conformance.vectors.vector import Vector
from tictacspec.playtest.compare import wrong_keys
from tictacspec.protocol.judge import line_owners
from tictacspec.protocol.replies import Observation


def compare(
    suite: Suite, request: Request, reply: Sequence[Observation], keys: "SeenKeys | None" = None
) -> list[Mismatch]:
    """Return the first mismatch of each sort, up to the step at which the game goes astray.

    A wrong optional key leaves the engine in the right position, so the later steps still count.
    """
    if request.capabilities.judged:
        return _compare_winners(suite, request, reply)
    found: dict[object, Mismatch] = {}
    disputes = _Disputes(request)
    keys = keys or SeenKeys()
    thinks = _steps_after_think(request)
    for at, (expected, actual) in enumerate(zip(request.vector.steps, reply, strict=False)):
        wrong = wrong_keys(expected, actual, expected.reasons)
        if wrong and not OPTIONAL_KEYS.issuperset(wrong):
            was_hand_right = actual.hand is not None and "hand" not in found
            astray = suspects.of_step(suite, request, at, wrong, actual, was_hand_right)
            return [*_in_order([*found.values(), *disputes.mismatches(suite, reply)]), astray]
        if at in thinks and not _is_legal_choice(request, at, actual.choice):
            _note(found, suspects.of_step(suite, request, at, ["choice"], actual))
        for key in wrong:
            if key not in found:
                found[key] = suspects.of_step(suite, request, at, [key], actual)
        if actual.legal is not None and actual.legal != expected.legal:
            disputes.note(at, actual.legal)
        if actual.key is not None and expected.position is not None:
            clash = keys.clash(request.vector, at, actual.key)
            if clash:
                _note(found, suspects.of_key(request, at, clash.vector, clash.step))
    if not found and not disputes.first:
        return []
    return _in_order([*found.values(), *disputes.mismatches(suite, reply)])


def _note(found: dict[object, Mismatch], mismatch: Mismatch) -> None:
    """Keep the first mismatch of its key, and of a later one only the step."""
    first = found.setdefault(mismatch.aspect, mismatch)
    if first is not mismatch:
        found[mismatch.aspect] = evolve(first, later_steps=(*first.later_steps, mismatch.step))


def _in_order(mismatches: list[Mismatch]) -> list[Mismatch]:
    return sorted(mismatches, key=lambda mismatch: mismatch.step)


def _compare_winners(
    suite: Suite, request: Request, reply: Sequence[Observation]
) -> list[Mismatch]:
    """Each board of a `judge` stands alone, so one wrong winner hides no other."""
    found: dict[object, Mismatch] = {}
    for at, (expected, actual) in enumerate(zip(request.vector.steps, reply, strict=False)):
        if actual.winner == expected.winner:
            continue
        # With a changed table of lines, several players may have one.
        if actual.winner not in line_owners(request.capabilities.game.grid, expected.board or ""):
            mismatch = suspects.of_winner(suite, request, at, actual)
            found.setdefault(mismatch.kind, mismatch)
    return list(found.values())


def _steps_after_think(request: Request) -> set[int]:
    if not request.vector.has_think:
        return set()
    return {at for at, move in enumerate(request.playout.moves, 1) if move == "think"}


def _is_legal_choice(request: Request, at: int, choice: object) -> bool:
    if choice is None:
        return False
    game, position = request.playout.game, request.playout.steps[at].position
    refusals = game.explain(position, game.notation.from_data(choice)).refusals
    return not refusals or refusals[0].rule in request.capabilities.unprobed


class _Disputes:
    """The moves that are wrongly in `legal` or missing from it, in one reply.

    Every list is compared. Moves of one sort, such as taken places in a game that goes on, are
    wrong for the same reason. So suspects are sought only where each sort is first and last wrong.
    """

    def __init__(self, request: Request) -> None:
        self._request = request
        self.first: dict[object, tuple[int, str, str]] = {}  # a step, an aspect and a move
        self._last: dict[object, tuple[int, str, str]] = {}

    def note(self, at: int, listed: list[str]) -> None:
        request, expected = self._request, self._request.vector.steps[at]
        legal = expected.legal
        if legal is None:
            legal = list(request.playout.steps[at].position.legal_moves())
        listed_once = set(listed)
        if len(listed_once) < len(listed) and "repeated" not in self.first:
            repeated = next(move for move in listed if listed.count(move) > 1)
            self.first["repeated"] = at, LEGAL_EXTRA, repeated
        if not (disputed := listed_once.symmetric_difference(legal)):
            return
        pieces = dict(zip(request.capabilities.game.grid.names, expected.board or "", strict=True))
        for move in sorted(disputed):
            if not self._is_left_open(at, move):
                aspect = LEGAL_EXTRA if move in listed_once else LEGAL_MISSING
                sort = aspect, expected.status, pieces[move] == "." if move in pieces else move
                self._last[sort] = at, aspect, move
                self.first.setdefault(sort, self._last[sort])

    def mismatches(self, suite: Suite, reply: Sequence[Observation]) -> list[Mismatch]:
        found: dict[object, Mismatch] = {}
        for at, aspect, move in sorted({*self.first.values(), *self._last.values()}):
            listed = reply[at].legal or []
            mismatch = suspects.of_listed_move(suite, self._request, at, aspect, move, listed)
            found.setdefault((aspect, mismatch.suspects), mismatch)
        return list(found.values())

    def _is_left_open(self, at: int, move: str) -> bool:
        """Say whether the move depends on a reading that couldn't be found out."""
        game, unprobed = self._request.capabilities.game, self._request.capabilities.unprobed
        if not unprobed or move not in game.moves:
            return False
        step = game.explain(self._request.playout.steps[at].position, move)
        return not unprobed.isdisjoint(step.rules)


@frozen
class _Sighting:
    vector: Vector
    step: int
    key: str


class SeenKeys:
    """The keys that one process has given to positions. [protocol.key]"""

    def __init__(self) -> None:
        self._by_position: dict[int | None, _Sighting] = {}
        self._by_key: dict[object, _Sighting] = {}

    def clash(self, vector: Vector, at: int, key: str) -> _Sighting | None:
        """Note a step's key, and return an earlier step that it contradicts, if there is one."""
        here, expected = _Sighting(vector, at, key), vector.steps[at]
        first = self._by_position.setdefault(expected.position, here)
        if first.key != key:
            return first
        if expected.status != "playing":
            return None
        first = self._by_key.setdefault((key, *vector.options.values()), here)
        other = first.vector.steps[first.step]
        return None if (other.board, other.to_move) == (expected.board, expected.to_move) else first
