"""Finding out which reading of a ruling an engine follows."""

from collections.abc import Callable

from attrs import evolve, frozen

from tictacspec.conformance.cases.family import spread
from tictacspec.conformance.playout import Playout, Terms
from tictacspec.conformance.suites import Suite
from tictacspec.conformance.symptoms import first_mismatch
from tictacspec.games.core import Option, Value
from tictacspec.wire.records import Json, Move

Ask = Callable[[Playout], list[Json] | None]


@frozen
class Detection:
    fitting: tuple[Value, ...]  # the readings that no probe ruled out
    clouded: bool  # some other fault got in a probe's way


def detect(
    suite: Suite, terms: Terms, ruling: Option, demanded: Value | None, ask: Ask
) -> Detection:
    """Rule out readings, sending only moves that the terms permit under all that are left."""
    options = spread(terms, 0)
    # Judge every move that was sent, whether or not it may be sent under the reading in hand.
    lenient = evolve(terms, refuses="all", unprobed=frozenset())
    fitting, clouded = list(ruling.values), False
    asked: set[tuple[Move, ...]] = set()

    def under(reading: Value, moves: list[Move]) -> Playout:
        return Playout(lenient, {**options, ruling.name: reading}, moves)

    def probes() -> list[list[Move]]:
        playouts = []
        for _, script in suite.probes[ruling.name](len(terms.game.start(options).hand)):
            for reading in fitting:
                playouts.append(under(reading, []))
                script(playouts[-1])
        return [playout.moves for playout in playouts]

    def sendable(moves: list[Move]) -> list[Move]:
        playouts = [under(reading, moves) for reading in ([demanded] if demanded else fitting)]
        barred = [
            n for it in playouts for n, step in enumerate(it.steps) if not terms.permits(step)
        ]
        return moves[: min(barred) - 1] if barred else moves

    # Ruling out one reading can allow a longer probe, so go round once for each.
    for moves in probes() * len(ruling.values):
        moves = sendable(moves)
        if not fitting or tuple(moves) in asked:
            continue
        asked.add(tuple(moves))
        replies = ask(under(fitting[0], moves))
        if replies is None:
            clouded = True
            continue
        # `legal` would give away a reading that the engine has said not to probe.
        replies = [{key: seen[key] for key in seen if key != "legal"} for seen in replies]
        for reading in list(fitting):
            if mismatch := first_mismatch(under(reading, moves), replies):
                if any(it.rule == ruling.rule and it.fits(mismatch) for it in suite.suspects):
                    fitting.remove(reading)
                else:
                    clouded = True
    return Detection(tuple(fitting), clouded)
