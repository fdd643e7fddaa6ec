"""Finding out which reading of each ruling an engine follows.

A *probe* is a short game whose steps differ between the readings of one ruling.
"""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import Factory, define, evolve

from tictacspec.conformance.changes.rules import ChangedRules
from tictacspec.conformance.engine.channel import AdapterError
from tictacspec.conformance.engine.client import Reply
from tictacspec.conformance.run.mismatch import OPTIONAL_KEYS
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.vectors.family import first_playout, spread
from tictacspec.conformance.vectors.playout import Capabilities, Playout
from tictacspec.conformance.vectors.vector import Expected
from tictacspec.games.core import Game, Move, Option, Value
from tictacspec.playtest.compare import wrong_keys
from tictacspec.protocol.replies import Observation
from tictacspec.records.record import Record

PROBES = "probes"  # the name of their family

Moves = tuple[Move, ...]


@define
class Detection:
    """What the probes of one ruling showed.

    Attributes:
        fitting: The readings that no probe ruled out.
        is_unclear: Another fault got in the way of a probe.
        evidence: For each other reading, a sentence with the game that ruled it out.
    """

    fitting: list[Value]
    is_unclear: bool = False
    evidence: list[str] = Factory(list)


def detect_readings(
    run: GameRun,
    rules: ChangedRules,
    demands: Mapping[str, Value],
    records: Sequence[Record],
    ask: Callable[[Request], Reply],
    keep: Callable[[Request, Reply], None],
) -> None:
    """Probe each ruling that `hello` doesn't list, and set the run to judge by what is found.

    A demanded reading is kept, whatever is found. A run of records probes only the rulings that
    their games depend on.
    """
    game, in_hello = run.suite.game, run.capabilities.listed
    if all(ruling.name in in_hello for ruling in game.rulings):
        return
    rulings = [game.options[name] for name in run.suite.probes if name not in in_hello]
    rulings = [ruling for ruling in rulings if run.capabilities.can_test(ruling.rule)]
    # Start from the defaults, so that an engine gets the same probes with or without a demand.
    defaults = {} if records else {ruling.name: ruling.values[0] for ruling in rulings}
    detector = Detector(rules, run.capabilities.narrowed(defaults), ask, keep)
    for ruling in rulings:
        if records and (ruling.name in demands or ruling.rule not in _rules_met(run, records)):
            continue
        detection = detector.detect(ruling)
        if len(detection.fitting) <= 1:
            run.readings[ruling.name] = next(iter(detection.fitting), None)
        if ruling.name not in demands:
            _follow(run, ruling, detection)
    # The probes are judged like any other case, under the readings that were found.
    for moves, (case_id, reply) in detector.answers.items():
        playout = first_playout(run.capabilities, moves)
        request = Request.of(playout.prefix(playout.left_out[0]) if playout.left_out else playout)
        request.vector.id = case_id
        keep(request, reply[: len(request.vector.steps)])


def _follow(run: GameRun, ruling: Option, detection: Detection) -> None:
    """Judge the engine by the reading that was found, or say why none was."""
    run.capabilities = _after(run.capabilities, ruling, detection)
    if not detection.fitting:
        note = f"No reading of {ruling.name} fits the engine, so the default judges it."
        run.misfits[ruling.rule] = "\n".join([note, *detection.evidence])
    elif len(detection.fitting) > 1:
        why = "other faults hid its reading"
        if not detection.is_unclear:
            why = "probing it takes an illegal move"
        run.untested.append(f"{ruling.name}, as {why}")


def _after(capabilities: Capabilities, ruling: Option, detection: Detection) -> Capabilities:
    """Return what may be sent once a ruling has been probed."""
    if len(detection.fitting) > 1 and not detection.is_unclear:
        capabilities = evolve(capabilities, unprobed=capabilities.unprobed | {ruling.rule})
    return capabilities.narrowed({ruling.name: (detection.fitting or ruling.values)[0]})


def _rules_met(run: GameRun, records: Sequence[Record]) -> set[str]:
    """Return the rules that these games depend on, under the readings found so far."""
    game = run.suite.game
    steps = [
        step for record in records for step in first_playout(run.capabilities, record.moves).steps
    ]
    if "legal" in game.keys:  # a ruling can show in that alone, so look one move ahead too
        positions = {step.position for step in steps}
        steps += [game.explain(position, move) for position in positions for move in game.moves]
    return {rule for step in steps for rule in step.rules}


@define
class Detector:
    """It probes one ruling after another, each under the readings found before it.

    Attributes:
        rules: The game that the engine is taken to play, apart from its readings.
        on_error: It is told of each probe that gets no valid reply.
        answers: For the moves of each other probe, an id and the reply.
    """

    rules: ChangedRules
    capabilities: Capabilities
    ask: Callable[[Request], Reply]
    on_error: Callable[[Request, AdapterError], None]
    answers: dict[Moves, tuple[str, list[Observation]]] = Factory(dict)

    def detect(self, ruling: Option) -> Detection:
        detection = Detection(list(ruling.values))
        probes, sent = list(self._probes(ruling)), set[Moves]()
        # Ruling out one reading can allow more of a probe to be sent, so cut them anew each time.
        while detection.fitting:
            sendable = (self._sendable(ruling, detection.fitting, probe) for probe in probes)
            moves = next((moves for moves in sendable if moves not in sent), None)
            if moves is None:
                break
            sent.add(moves)
            reply = self._send(ruling, moves)
            if reply is None:
                detection.is_unclear = True
            else:
                self._rule_out(ruling, moves, reply, detection)
        if len(detection.fitting) > 1 and sent.issuperset(probes):
            detection.is_unclear = True  # under changed rules, a whole probe may show nothing
        self.capabilities = _after(self.capabilities, ruling, detection)
        return detection

    def _rule_out(
        self, ruling: Option, moves: Moves, reply: list[Observation], detection: Detection
    ) -> None:
        """Rule out each reading under which the reply is wrong just where the readings differ."""
        following = {
            reading: self.rules.vector(self._under(ruling, reading, moves)).steps
            for reading in ruling.values
        }
        may_draw = any(steps[-1].status == "drawn" for steps in following.values())
        for at, actual in enumerate(reply):
            expected = {reading: steps[at] for reading, steps in following.items()}
            for reading, own in expected.items():
                wrong = set(wrong_keys(own, actual)) - OPTIONAL_KEYS
                if not wrong:
                    continue
                del following[reading]
                if reading not in detection.fitting:
                    continue
                is_disputed = any(_differ(own, other, wrong) for other in expected.values())
                # Where a reading draws the game, a draw at another step is about the ruling too.
                if is_disputed or (may_draw and actual.status == "drawn"):
                    detection.fitting.remove(reading)
                    shown = "; ".join(map(str, moves[:at]))
                    detection.evidence.append(f"Under {reading}, this game goes wrong: {shown}")
                else:
                    detection.is_unclear = True

    def _send(self, ruling: Option, moves: Moves) -> list[Observation] | None:
        game = self.capabilities.game
        request = Request.of(first_playout(self._lenient(game), moves))
        request.vector.id = (
            f"{game.name}/{PROBES}/{ruling.name}-{zlib.crc32(request.vector.moves):08x}"
        )
        reply = self.ask(request)
        if isinstance(reply, AdapterError):
            self.on_error(request, reply)
            return None
        self.answers[moves] = request.vector.id, reply
        return reply

    def _probes(self, ruling: Option) -> Iterator[Moves]:
        players = self._under(ruling, ruling.values[0], ()).players
        for _, script in self.rules.suite.probes[ruling.name](players):
            for reading in ruling.values:
                script(playout := self._under(ruling, reading, ()))
                yield tuple(playout.moves)

    def _under(self, ruling: Option, reading: Value, moves: Moves) -> Playout:
        """Play every move under this reading, whether or not it may be sent."""
        lenient = self._lenient(self.rules.game)
        return Playout(lenient, {**spread(lenient, 0), ruling.name: reading}, moves)

    def _lenient(self, game: Game) -> Capabilities:
        return evolve(self.capabilities, game=game, refuses="all", unprobed=frozenset())

    def _sendable(self, ruling: Option, fitting: list[Value], moves: Moves) -> Moves:
        """Return as many of the moves as may be sent under every reading that is still possible."""
        for reading in fitting:
            steps = self._under(ruling, reading, moves).steps[1:]
            barred = (at for at, step in enumerate(steps) if not self.capabilities.permits(step))
            moves = moves[: next(barred, None)]
        return moves


def _differ(one: Expected, other: Expected, keys: set[str]) -> bool:
    return any(getattr(one, key) != getattr(other, key) for key in keys)
