"""What became of each case."""

import pickle
import zlib
from collections.abc import Sequence

import msgspec
from attrs import Factory, define, frozen

from tictacspec.conformance.engine.channel import AdapterError
from tictacspec.conformance.run.mismatch import GAME, WINNER, Mismatch
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.vectors.playout import Capabilities, Playout
from tictacspec.conformance.vectors.suite import OBSERVATION, STANDS_ALONE, Suite
from tictacspec.conformance.vectors.vector import Vector
from tictacspec.games.core import Value
from tictacspec.protocol.hello import Offer
from tictacspec.protocol.replies import Observation
from tictacspec.records.session import WORDS

WORD_RULES = frozenset(f"protocol.{word}" for word in WORDS.values())


@frozen(eq=False)
class Result:
    """One case, and how the engine did in it.

    Attributes:
        vector: The case without its steps, which would fill the memory.
        length: The number of its steps.
        exchange: The whole vector and the reply, packed. Only a reply that is right, and fits
            the findings, has none.
        fits_findings: The reply is right in the game with the exact findings that are listed.
        varies: The engine gave another reply when it was asked again.
    """

    capabilities: Capabilities
    vector: Vector
    length: int
    seconds: float = 0
    mismatches: tuple[Mismatch, ...] = ()
    exchange: bytes = b""
    error: AdapterError | None = None
    was_sent: bool = True
    varies: bool = False
    fits_findings: bool = False

    @property
    def is_right(self) -> bool:
        return self.was_sent and not self.mismatches and not self.error

    @property
    def derailment(self) -> Mismatch | None:
        """Return the mismatch at which the game went astray, if it did."""
        return self.mismatches[-1] if self.mismatches and self.mismatches[-1].derails else None

    def doubted_rules(self) -> set[str]:
        """Return the rules that this case keeps from passing.

        They are those that it should have tested and couldn't, and those that could be to blame.
        """
        tests = self.vector.tests
        if self.error and not tests:
            return {OBSERVATION}  # so that a red run never has every rule passed
        if not self.mismatches:
            return set() if self.is_right else set(tests)
        if self.varies:
            return {*tests, STANDS_ALONE}
        doubted = set()
        if astray := self.derailment:
            doubted = {rule for rule, at in tests.items() if at >= astray.step} - {STANDS_ALONE}
        for mismatch in self.mismatches:
            doubted |= mismatch.rules.intersection(tests)
            if mismatch.aspect not in (GAME, WINNER, "key", "choice"):
                doubted.add(OBSERVATION)  # it says that every optional key must be right
            # After a word, the rules of the game are left to the cases that have no words.
            if mismatch.suspects[0].rule in WORD_RULES:
                doubted |= mismatch.rules & WORD_RULES
            else:
                doubted |= {suspect.rule for suspect in mismatch.suspects if not suspect.is_earlier}
        return doubted

    def playout(self) -> Playout:
        return self.vector.replay(self.capabilities)

    def unpack(self) -> tuple[Request, list[Observation]]:
        """Return the request and the engine's reply. Of a right reply, only the required keys."""
        if self.exchange:
            vector, reply = pickle.loads(zlib.decompress(self.exchange))
            return Request(self.capabilities, vector), reply
        request = Request.of(self.playout())
        is_board_void = "board" in self.capabilities.game.void_at_end
        reply = [
            Observation(
                status=step.status,
                board=None if is_board_void and step.status == "won" else step.board,
                to_move=step.to_move,
                winner=step.winner,
                refused=step.refused,
                score=step.score,
            )
            for step in request.vector.steps
        ]
        return request, reply


def result_of(
    request: Request,
    reply: Sequence[Observation] | AdapterError | None,
    mismatches: Sequence[Mismatch] = (),
    seconds: float = 0,
    fits_findings: bool = False,
) -> Result:
    """Make a result that keeps no more than is needed. With no reply, the case wasn't sent."""
    vector, exchange = request.vector, b""
    if isinstance(reply, Sequence) and (mismatches or not fits_findings):
        # Unlike other formats, pickle holds any number and any text that a reply may have.
        exchange = zlib.compress(pickle.dumps((vector, reply)), 1)
    return Result(
        request.capabilities,
        msgspec.structs.replace(vector, steps=[]),
        len(vector.steps),
        seconds,
        tuple(mismatches),
        exchange,
        reply if isinstance(reply, AdapterError) else None,
        was_sent=reply is not None,
        fits_findings=fits_findings,
    )


def steady_part(reply: Sequence[Observation]) -> list[Observation]:
    """Return a reply without what may vary in a sound engine: keys, choices and an order."""
    return [
        msgspec.structs.replace(
            step,
            key=None,
            choice=None,
            legal=step.legal and sorted(step.legal),
            refused=step.refused or None,
        )
        for step in reply
    ]


@define
class GameRun:
    """All that was sent in one game, and what came back.

    Attributes:
        rules: Those that were asked for.
        untested: What the run left out, each with the reason.
        keys_sent: The optional keys that the engine was seen to send.
        readings: The readings that were detected; None where none fits.
        misfits: For the rule of each ruling that no reading fits, the games that show it.
        is_finished: Every case that was meant to be sent has been.
    """

    suite: Suite
    offer: Offer
    capabilities: Capabilities
    rules: list[str]
    untested: list[str]
    results: list[Result] = Factory(list)
    steps: int = 0
    keys_sent: set[str] = Factory(set)
    readings: dict[str, Value | None] = Factory(dict)
    misfits: dict[str, str] = Factory(dict)
    is_finished: bool = False

    @property
    def name(self) -> str:
        return self.suite.game.name

    @property
    def wrong(self) -> list[Result]:
        return [result for result in self.results if not result.is_right]

    @property
    def answered(self) -> list[Result]:
        return [result for result in self.results if result.was_sent and not result.error]
