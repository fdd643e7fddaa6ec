"""Finding out which reading of each ruling an engine follows."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import msgspec
from attrs import Factory, define, evolve

from tictacspec.conformance.engine.channel import AdapterError
from tictacspec.conformance.engine.client import Reply
from tictacspec.conformance.run.compare import compare
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.vectors.family import first_playout, spread
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.games.core import Move, Option, Value
from tictacspec.protocol.replies import Observation
from tictacspec.records.record import Record

PROBES = "probes"  # the name of their family

Moves = tuple[Move, ...]


def detect_readings(
    run: GameRun,
    demands: Mapping[str, Value],
    records: Sequence[Record],
    ask: Callable[[Request], Reply],
    keep: Callable[[Request, Reply], None],
) -> None:
    """Narrow the run's capabilities to the engine's readings; for records, to those they need."""
    detector = _Detector(run, demands, ask, keep)
    for name in run.suite.probes:
        ruling = run.suite.game.options[name]
        if name in run.capabilities.listed:
            continue
        if not records or (name not in demands and ruling.rule in _rules_met(run, records)):
            detector.detect(ruling)
    # The probes are judged like any other case, under the readings that were found.
    for moves, (case_id, reply) in detector.answers.items():
        playout = first_playout(run.capabilities, moves)
        if not playout.left_out:
            request = Request.of(playout)
            request.vector.id = case_id
            keep(request, reply)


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
class _Detector:
    run: GameRun
    demands: Mapping[str, Value]
    ask: Callable[[Request], Reply]
    keep: Callable[[Request, Reply], None]
    answers: dict[Moves, tuple[str, list[Observation]]] = Factory(dict)

    def detect(self, ruling: Option) -> None:
        run, name = self.run, ruling.name
        fitting, is_unclear = self._rule_out(ruling)
        unprobed = run.capabilities.unprobed
        if len(fitting) <= 1:
            run.readings[name] = next(iter(fitting), None)
        elif is_unclear:
            run.untested.append(f"{name}, as other faults hid its reading")
        else:
            run.untested.append(f"{name}, as probing it takes an illegal move")
            if name not in self.demands:
                unprobed |= {ruling.rule}
        reading = self.demands.get(name) or (fitting or ruling.values)[0]
        choices = {**run.capabilities.choices, name: (reading,)}
        run.capabilities = evolve(run.capabilities, choices=choices, unprobed=unprobed)

    def _rule_out(self, ruling: Option) -> tuple[list[Value], bool]:
        """Return the readings that no probe rules out, and whether another fault got in the way."""
        fitting, is_unclear = list(ruling.values), False
        evidence: list[str] = []
        probes, sent = list(self._probes(ruling)), set[Moves]()
        # Ruling out one reading can allow more of a probe to be sent, so cut them anew each time.
        while fitting:
            sendable = (self._sendable(ruling, fitting, probe) for probe in probes)
            moves = next((moves for moves in sendable if moves not in sent), None)
            if moves is None:
                break
            sent.add(moves)
            reply = self._send(ruling, fitting[0], moves, len(sent))
            if reply is None:
                is_unclear = True
                continue
            for reading in list(fitting):
                request = Request.of(self._under(ruling, reading, moves))
                mismatches = compare(self.run.suite, request, reply)
                steps = [mismatch.step for mismatch in mismatches if ruling.rule in mismatch.rules]
                if steps:
                    fitting.remove(reading)
                    shown = "; ".join(map(str, moves[: steps[0]]))
                    evidence.append(f"Under {reading}, this game goes wrong: {shown}")
                else:
                    is_unclear |= bool(mismatches)
        if not fitting and ruling.name not in self.demands:
            note = f"No reading of {ruling.name} fits the engine, so the default judges it."
            self.run.misfits[ruling.rule] = "\n".join([note, *evidence])
        return fitting, is_unclear

    def _send(
        self, ruling: Option, reading: Value, moves: Moves, number: int
    ) -> list[Observation] | None:
        request = Request.of(self._under(ruling, reading, moves))
        request.vector.id = f"{self.run.name}/{PROBES}/{ruling.name}-{number}"
        reply = self.ask(request)
        if isinstance(reply, AdapterError):
            self.keep(request, reply)
            return None
        self.answers[moves] = request.vector.id, reply
        # `legal` would give away a reading that the engine has said not to probe.
        return [msgspec.structs.replace(step, legal=None) for step in reply]

    def _probes(self, ruling: Option) -> Iterator[Moves]:
        players = self._under(ruling, ruling.values[0], ()).players
        for _, script in self.run.suite.probes[ruling.name](players):
            for reading in ruling.values:
                script(playout := self._under(ruling, reading, ()))
                yield tuple(playout.moves)

    def _under(self, ruling: Option, reading: Value, moves: Moves) -> Playout:
        """Play every move under this reading, whether or not it may be sent."""
        lenient = evolve(self.run.capabilities, refuses="all", unprobed=frozenset())
        return Playout(lenient, {**spread(lenient, 0), ruling.name: reading}, moves)

    def _sendable(self, ruling: Option, fitting: list[Value], moves: Moves) -> Moves:
        """Return as many of the moves as may be sent under every reading that is still possible."""
        permits = self.run.capabilities.permits
        for reading in [self.demands[ruling.name]] if ruling.name in self.demands else fitting:
            steps = self._under(ruling, reading, moves).steps[1:]
            barred = (at for at, step in enumerate(steps) if not permits(step))
            moves = moves[: next(barred, None)]
        return moves
