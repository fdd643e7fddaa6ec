"""Finding out which reading of each ruling an engine follows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

from attrs import Factory, define, evolve

from tictacspec.conformance.engine.client import Reply
from tictacspec.conformance.run.compare import compare
from tictacspec.conformance.run.question import Question
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.suites.family import first_playout, spread
from tictacspec.conformance.suites.playout import Playout
from tictacspec.games.core import Move, Option, Value
from tictacspec.records.record import Record

Moves = tuple[Move, ...]
Ask = Callable[[Playout], tuple[Question, Reply]]


def detect_readings(
    run: GameRun,
    demands: Mapping[str, Value],
    records: Sequence[Record],
    ask: Ask,
    keep: Callable[[Question, Reply], None],
) -> None:
    """Narrow the run's terms to the engine's readings; for records, those that they need."""
    probing = _Probing(run, demands, ask)
    for name in run.suite.probes:
        ruling = run.terms.game.options[name]
        is_needed = not records or any(probing.needs(record, ruling) for record in records)
        if name not in run.terms.listed and is_needed:
            probing.detect(ruling)
    # The probes are judged like any case, under the readings found.
    for moves, (question, reply) in probing.answers.items():
        question.playout = first_playout(run.terms, moves)
        if isinstance(reply, list) and not question.playout.left_out:
            keep(question, reply)


@define
class _Probing:
    run: GameRun
    demands: Mapping[str, Value]
    ask: Ask
    answers: dict[Moves, tuple[Question, Reply]] = Factory(dict)

    def needs(self, record: Record, ruling: Option) -> bool:
        terms = self.run.terms
        steps = first_playout(terms, record.moves).steps
        # A ruling can show in `legal` alone, so look one move past each position too.
        ahead = (terms.game.explain(it.position, move) for it in steps for move in terms.game.moves)
        is_met = any(ruling.rule in step.rules for step in chain(steps, ahead))
        return is_met and ruling.name not in self.demands

    def detect(self, ruling: Option) -> None:
        run, name = self.run, ruling.name
        fitting, is_unclear = self._rule_out(ruling)
        if len(fitting) <= 1:
            run.readings[name] = next(iter(fitting), None)
        elif is_unclear:
            run.untested.append(f"{name}, as other faults hid its reading")
        else:
            run.untested.append(f"{name}, as probing it takes an illegal move")
            if name not in self.demands:
                run.terms = evolve(run.terms, unprobed=run.terms.unprobed | {ruling.rule})
        reading = self.demands.get(name) or (fitting or ruling.values)[0]
        run.terms = evolve(run.terms, choices={**run.terms.choices, name: (reading,)})

    def _rule_out(self, ruling: Option) -> tuple[list[Value], bool]:
        """The readings that no probe rules out, and whether another fault got in a probe's way."""
        fitting, is_unclear = list(ruling.values), False
        against: list[str] = []
        probes, judged = list(self._probes(ruling)), set[Moves]()
        # Ruling out one reading can allow more of a probe to be sent, so cut them anew each time.
        while fitting:
            sendable = (self._sendable(ruling, fitting, probe) for probe in probes)
            if (moves := next((it for it in sendable if it not in judged), None)) is None:
                break
            judged.add(moves)
            _, reply = self.answers[moves] = self.ask(self._under(ruling, fitting[0], moves))
            if not isinstance(reply, list):
                is_unclear = True
                continue
            # `legal` would give away a reading that the engine has said not to probe.
            reply = [{key: seen[key] for key in seen if key != "legal"} for seen in reply]
            for reading in list(fitting):
                found = compare(self.run.suite, self._under(ruling, reading, moves), reply)
                if steps := [it.step for it in found if ruling.rule in it.rules]:
                    fitting.remove(reading)
                    shown = "; ".join(map(str, moves[: steps[0]]))
                    against.append(f"Under {reading}, this game goes wrong: {shown}")
                else:
                    is_unclear |= bool(found)
        if not fitting and ruling.name not in self.demands:
            note = f"No reading of {ruling.name} fits the engine, so the default judges it."
            self.run.misfits[ruling.rule] = "\n".join([note, *against])
        return fitting, is_unclear

    def _probes(self, ruling: Option) -> Iterator[Moves]:
        players = self._under(ruling, ruling.values[0], ()).players
        for _, script in self.run.suite.probes[ruling.name](players):
            for reading in ruling.values:
                script(playout := self._under(ruling, reading, ()))
                yield tuple(playout.moves)

    def _under(self, ruling: Option, reading: Value, moves: Moves) -> Playout:
        """Every move, whether or not it may be sent under this reading."""
        lenient = evolve(self.run.terms, refuses="all", unprobed=frozenset())
        return Playout(lenient, {**spread(lenient, 0), ruling.name: reading}, moves)

    def _sendable(self, ruling: Option, fitting: list[Value], moves: Moves) -> Moves:
        """As many of the moves as the terms permit under every reading that the engine may have."""
        for reading in [self.demands[ruling.name]] if ruling.name in self.demands else fitting:
            steps = self._under(ruling, reading, moves).steps[1:]
            barred = (at for at, step in enumerate(steps) if not self.run.terms.permits(step))
            moves = moves[: next(barred, None)]
        return moves
