"""Finding out which reading of each ruling an engine follows."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain

from attrs import Factory, define, evolve

from tictacspec.conformance.cases.family import spread
from tictacspec.conformance.playout import Playout, Terms
from tictacspec.conformance.results import GameResult
from tictacspec.conformance.suites import Suite
from tictacspec.conformance.symptoms import Mismatch, first_mismatch
from tictacspec.games.core import Move, Option, Value
from tictacspec.records.record import Json, Record

Moves = tuple[Move, ...]


@define
class Detective:
    """Narrows `terms` to the engine's readings, and notes each in `result`."""

    suite: Suite
    terms: Terms
    demands: Mapping[str, Value]
    result: GameResult
    ask: Callable[[Playout], list[Json] | None]
    # For the rule of each ruling that no reading fits, why not.
    misfits: dict[str | None, str] = Factory(dict)
    _answers: dict[Moves, list[Json] | None] = Factory(dict)

    def detect(self, record: Record | None) -> None:
        """Every ruling that hello doesn't list; for one record, only those that it needs."""
        for name in self.suite.probes:
            ruling = self.terms.game.options[name]
            if name not in self.terms.listed and (not record or self._needs(record, ruling)):
                self._settle(ruling, *self._rule_out(ruling))

    def answers(self) -> Iterator[tuple[Playout, list[Json]]]:
        """The probes under the readings found, so that no wrong reply goes unjudged."""
        for moves, replies in self._answers.items():
            playout = Playout(self.terms, spread(self.terms, 0), moves)
            if replies and not playout.left_out:
                yield playout, replies

    def _needs(self, record: Record, ruling: Option) -> bool:
        game = self.terms.game
        steps = Playout(self.terms, spread(self.terms, 0), record.moves).steps
        # A ruling can show in `legal` alone, so look one move past each position too.
        ahead = (game.explain(step.position, move) for step in steps for move in game.moves)
        is_met = any(ruling.rule in step.rules for step in chain(steps, ahead))
        return is_met and ruling.name not in self.demands

    def _settle(self, ruling: Option, fitting: list[Value], clouded: bool) -> None:
        name, terms = ruling.name, self.terms
        if len(fitting) <= 1:
            self.result.rulings[name] = next(iter(fitting), None)
        elif clouded:
            self.result.untested.append(f"{name}, as other faults hid its reading")
        else:
            self.result.untested.append(f"{name}, as probing it takes an illegal move")
            if name not in self.demands:
                terms = evolve(terms, unprobed=terms.unprobed | {ruling.rule})
        reading = self.demands.get(name) or (fitting or ruling.values)[0]
        self.terms = evolve(terms, choices={**terms.choices, name: (reading,)})

    def _rule_out(self, ruling: Option) -> tuple[list[Value], bool]:
        """The readings that no probe rules out, and whether another fault got in a probe's way."""
        fitting, clouded = list(ruling.values), False
        against: list[str] = []
        probes, judged = list(self._probes(ruling)), set[Moves]()
        # Ruling out one reading can allow more of a probe to be sent, so cut them anew each time.
        while fitting:
            sendable = (self._sendable(ruling, fitting, probe) for probe in probes)
            if (moves := next((it for it in sendable if it not in judged), None)) is None:
                break
            judged.add(moves)
            replies = self._answers[moves] = self.ask(self._under(ruling, fitting[0], moves))
            if replies is None:
                clouded = True
                continue
            # `legal` would give away a reading that the engine has said not to probe.
            replies = [{key: seen[key] for key in seen if key != "legal"} for seen in replies]
            for reading in list(fitting):
                wrong = first_mismatch(self._under(ruling, reading, moves), replies)
                if wrong and self._speaks_against(ruling, wrong):
                    fitting.remove(reading)
                    shown = "; ".join(map(str, wrong.moves))
                    against.append(f"Under {reading}, this game goes wrong: {shown}")
                else:
                    clouded |= wrong is not None
        if not fitting and ruling.name not in self.demands:
            note = f"No reading of {ruling.name} fits the engine, so the default judges it."
            self.misfits[ruling.rule] = "\n".join([note, *against])
        return fitting, clouded

    def _probes(self, ruling: Option) -> Iterator[Moves]:
        players = Playout(self.terms, spread(self.terms, 0)).players
        for _, script in self.suite.probes[ruling.name](players):
            for reading in ruling.values:
                script(playout := self._under(ruling, reading, ()))
                yield tuple(playout.moves)

    def _under(self, ruling: Option, reading: Value, moves: Moves) -> Playout:
        """Every move, whether or not it may be sent under this reading."""
        lenient = evolve(self.terms, refuses="all", unprobed=frozenset())
        return Playout(lenient, {**spread(self.terms, 0), ruling.name: reading}, moves)

    def _sendable(self, ruling: Option, fitting: list[Value], moves: Moves) -> Moves:
        """As many of the moves as the terms permit under every reading that the engine may have."""
        for reading in [self.demands[ruling.name]] if ruling.name in self.demands else fitting:
            steps = self._under(ruling, reading, moves).steps[1:]
            barred = (index for index, step in enumerate(steps) if not self.terms.permits(step))
            moves = moves[: next(barred, None)]
        return moves

    def _speaks_against(self, ruling: Option, mismatch: Mismatch) -> bool:
        return any(it.rule == ruling.rule and it.fits(mismatch) for it in self.suite.suspects)
