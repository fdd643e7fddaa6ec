"""Finding out which readings the engine in a machine follows, with the kit's detector."""

from collections.abc import Callable

from attrs import frozen

from tictacspec.conformance.changes.rules import ChangedRules
from tictacspec.conformance.run.readings import Detector
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.vectors.playout import Capabilities
from tictacspec.conformance.vectors.suites import SUITES
from tictacspec.games.core import Move, Settings
from tictacspec.protocol.replies import Observation
from tictacspec.records.record import Record

# It plays a game on the engine, and returns an observation of the opening and of each move.
Probe = Callable[[Record], list[Observation]]


@frozen
class Readings:
    """This is what the probes showed of the rulings that a machine's `options` don't list.

    Attributes:
        capabilities: The values to play under, and the moves that may be sent.
        found: The reading of each ruling that just one reading fits.
        suspect_games: The probes, if one of them showed a fault. They are to be played with checks.
    """

    capabilities: Capabilities
    found: Settings
    suspect_games: tuple[tuple[Move, ...], ...]


def detect_readings(capabilities: Capabilities, probe: Probe) -> Readings:
    """Detect each ruling that isn't listed. Until then, `capabilities` has its default."""
    suite = SUITES[capabilities.game.name]

    def ask(request: Request) -> list[Observation]:
        return probe(request.playout.record)

    # A probe that goes wrong raises an error at once, so there are none to be told of.
    detector = Detector(ChangedRules(suite), capabilities, ask, on_error=lambda *_: None)
    detections = {
        name: detector.detect(suite.game.options[name])
        for name in suite.probes
        if name not in capabilities.listed
    }
    found = {name: own.fitting[0] for name, own in detections.items() if len(own.fitting) == 1}
    is_sound = all(own.fitting and not own.is_unclear for own in detections.values())
    return Readings(detector.capabilities, found, () if is_sound else tuple(detector.answers))
