"""What the machines of all four games share: playing an engine beside the reference."""

import unittest
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, ClassVar

from hypothesis import currently_in_test_context, note
from hypothesis import strategies as st
from hypothesis.errors import FailedHealthCheck, HypothesisException, UnsatisfiedAssumption
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant

from tictacspec.conformance.vectors.playout import Capabilities
from tictacspec.games.core import Game, Move, Position, Settings, Step
from tictacspec.games.errors import quoted
from tictacspec.games.observation import observation
from tictacspec.playtest.shrink import shrink
from tictacspec.playtest.steering import Plan, detours, follow
from tictacspec.protocol.replies import Observation
from tictacspec.records.record import Json, Record
from tictacspec.records.session import Session
from tictacspec.testing import invariants
from tictacspec.testing.attributes import capabilities_of
from tictacspec.testing.comparison import Comparison, read_observation
from tictacspec.testing.failure import EngineFailed, Failure, record_paragraph
from tictacspec.testing.hypothesis_internals import invariants_of
from tictacspec.testing.readings import Readings, detect_readings
from tictacspec.testing.running import make_test_case

_NO_FAULT_OF_THE_ENGINE = (HypothesisException, unittest.SkipTest)

# The first invariant to fail is the one that is reported, so the most specific come first.
# Those of a subclass come after these.
_OWN_INVARIANTS = (
    "nothing_follows_the_end",
    "a_refusal_changes_nothing",
    "a_rotation_moves_one_level",
    "a_tie_replays_the_round",
    "balls_are_conserved",
    "pegs_are_conserved",
    "agrees_with_the_reference",
)


class Machine(RuleBasedStateMachine):
    """Plays the same moves on an engine and on the reference, and checks after each one.

    A subclass keeps its engine on `self` under any name that it likes, such as `game` or
    `position`. That is why this class keeps its own state under names that start with an
    underscore. Don't reuse `refuses` or `reference`.
    """

    options: ClassVar[Mapping[str, Sequence[int | str]]] = {}
    refuses: ClassVar[str] = "all"

    _tested_game: ClassVar[Game]
    _examples: ClassVar[int] = 120  # few enough for a run to take seconds
    _readings: ClassVar[Readings | None]  # they are detected once in a run

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        cls._forget_the_readings()
        case = make_test_case(cls, cls._examples, cls._forget_the_readings, cls._shortest)
        cls.TestCase = case  # type: ignore[assignment]

    def __init__(self) -> None:
        super().__init__()
        declared = capabilities_of(self._tested_game, type(self).options, self.refuses)
        self._capabilities: Capabilities = declared
        if self._readings:
            self._capabilities = self._readings.capabilities
        # A subclass's invariants join these once its `@initialize` rules have run.
        self._checked = [name for name in _OWN_INVARIANTS if name in invariants_of(type(self))]
        self._has_started = self._has_failed = False

    # What a subclass defines. It may define `undo` too.

    def start(self, options: dict[str, Any]) -> None:
        """Begin a new game. `options` has a value for every option of the game."""
        raise NotImplementedError(f"{type(self).__name__} must define start(self, options)")

    def play(self, move: Any) -> bool | None:
        """Make a move, written as in the protocol. Return False if the engine refuses it."""
        raise NotImplementedError(f"{type(self).__name__} must define play(self, move)")

    def observe(self) -> Mapping[str, Any]:
        """Return the engine's position as an observation of the protocol."""
        raise NotImplementedError(f"{type(self).__name__} must define observe(self)")

    # What a subclass's own rules and invariants may use.

    @property
    def reference(self) -> Position:
        """The position that the engine should be in."""
        return self._session.position

    def make_move(self, move: Any) -> None:
        """Play a move on the engine and on the reference, and check every invariant.

        The move is text, a `Shot`, or a shot as the protocol writes it. An illegal move that
        `refuses` rules out is not played.
        """
        notation = self._tested_game.notation
        is_data = isinstance(move, dict)
        self._send(notation.from_data(move) if is_data else notation.read(str(move)))

    # The invariants of every game.

    @invariant()
    def nothing_follows_the_end(self) -> None:
        invariants.nothing_follows_the_end(self._tested_game, self._latest)

    @invariant()
    def a_refusal_changes_nothing(self) -> None:
        invariants.a_refusal_changes_nothing(self._tested_game, self._latest)

    @invariant()
    def agrees_with_the_reference(self) -> None:
        invariants.agrees_with_the_reference(self._tested_game, self._latest)

    # What Hypothesis calls.

    @initialize(seed=st.binary(min_size=8, max_size=8))
    def start_the_first_game(self, seed: bytes) -> None:
        # Drawing each move from Hypothesis would be slower, and would favour the first places.
        self._random = Random(seed)
        readings = self._readings or detect_readings(self._capabilities, self._probe)
        type(self)._readings, self._capabilities = readings, readings.capabilities
        for moves in readings.suspect_games:
            self._play_game({name: own[0] for name, own in self._choices.items()}, moves)
        self._start_any_game()

    @invariant()
    def _after_each_rule(self) -> None:
        """Look at the engine again, since a subclass's rule may have touched it.

        Hypothesis calls invariants in the order of their names, so this one comes first.
        """
        known = (*self._checked, "_after_each_rule")
        self._checked += [name for name in invariants_of(type(self)) if name not in known]
        self._check(None, self.reference, Step(self.reference, ()), True, self._latest.after)

    def teardown(self) -> None:
        # If a subclass's own rule has failed, Hypothesis shows this note under its steps.
        if self._has_started and not self._has_failed and currently_in_test_context():
            note(record_paragraph(self._record()))

    # Choosing games and moves.

    @property
    def _choices(self) -> Mapping[str, Sequence[int | str]]:
        return self._capabilities.choices

    def _start_any_game(self) -> None:
        self._play_game({name: self._random.choice(own) for name, own in self._choices.items()}, ())

    def _follow(self, plan: Plan, times: int = 1) -> None:
        """Play a plan with detours between its moves, in a new game if this one is over."""
        random = self._random
        for _ in range(times):
            if self.reference.outcome:
                self._start_any_game()
            chance_of_detour = random.choice([0, 0.05, 0.3])
            for move in follow(plan, self._session, random):
                self._send(move)
                if self.reference.outcome or random.random() < chance_of_detour:
                    self._take_a_detour()

    def _take_a_detour(self) -> None:
        choices: list[Plan] = [detours.illegal_move]
        if hasattr(self, "undo"):
            choices += [detours.illegal_move, detours.move_and_undo, detours.undo_and_redo]
        for _ in range(self._random.choice([1, 1, 2])):
            for move in self._random.choice(choices)(self._session, self._random):
                self._send(move)

    # Playing on both engines.

    def _start_both(self, options: Settings) -> None:
        game = self._tested_game
        self._session, self._options = Session(game, game.start(options)), options
        self._has_started = True
        with self._reporting("start"):
            self.start(game.with_defaults(options))

    def _play_on_both(self, move: Move, step: Step) -> bool:
        """Make a move or an undo, and return whether the engine accepted it."""
        self._session.add(move, step)
        if move == "undo":
            with self._reporting("undo"):
                self.undo()  # type: ignore[attr-defined]
            return True
        with self._reporting("play"):
            answer = self.play(self._as_sent(move))
        return answer is None or bool(answer)

    def _as_sent(self, move: Move) -> object:
        return self._tested_game.notation.to_data(move)

    def _look(self) -> Json:
        with self._reporting("observe"):
            return read_observation(self._tested_game, self.observe(), len(self.reference.hand))

    def _probe(self, record: Record) -> list[Observation]:
        """Play a game without checking it, and return all that the engine showed."""
        self._start_both(record.options)
        shown = [Observation(**self._look())]
        for move in record.moves:
            accepted = self._play_on_both(move, self._session.try_move(move))
            shown.append(Observation(**self._look(), refused=not accepted))
        return shown

    def _play_game(self, options: Settings, moves: Sequence[Move]) -> None:
        """Start a new game and play these moves, with every check."""
        self._start_both(options)
        self._check(None, self.reference, self._session.steps[0], True, before={})
        for move in moves:
            self._send(move)

    def _send(self, move: Move) -> None:
        """Play a move or an undo with every check, unless the engine may not be sent it."""
        if move == "undo" and self._session.objection(move):
            return
        position_before, step = self.reference, self._session.try_move(move)
        if self._capabilities.permits(step):
            accepted = self._play_on_both(move, step)
            self._check(move, position_before, step, accepted, self._latest.after)

    # Checking.

    def _check(
        self, move: Move | None, position_before: Position, step: Step, accepted: bool, before: Json
    ) -> None:
        """Observe the engine, and check every invariant."""
        seen = self._look()
        self._latest: Comparison = Comparison(
            move, position_before, step, self._expected(seen), accepted, before, seen
        )
        preconditions = invariants_of(type(self))
        for name in self._checked:
            try:
                applies = all(precondition(self) for precondition in preconditions[name])
                answer = getattr(self, name)() if applies else None
            except _NO_FAULT_OF_THE_ENGINE:
                raise
            except Exception as error:
                raise self._failed(name, error, is_invariant=True) from error
            if answer is not None:
                raise FailedHealthCheck(
                    f"The invariant {name} returned {quoted(answer)}, and Hypothesis ignores "
                    "what an invariant returns. Write `assert` in place of `return`."
                )

    def _expected(self, seen: Json) -> Json:
        """Return the right observation. It lists the legal moves if the engine's does."""
        game, position = self._tested_game, self.reference
        expected = observation(game, Step(position, ()), legal="legal" in seen)
        if self._session.latest_board:
            expected["last_board"] = self._session.latest_board
        if "legal" in seen:
            legal = set(expected["legal"])
            disputed = legal ^ set(game.moves).intersection(map(str, seen["legal"]))
            # Where a move depends on a reading that wasn't found, take the engine's word for it.
            expected["legal"] = sorted(legal ^ set(filter(self._is_left_open, disputed)))
        return expected

    def _is_left_open(self, move: Move) -> bool:
        """Say whether a move depends on a reading that couldn't be found out.

        The engine may then list it as legal or not.
        """
        return not self._capabilities.unprobed.isdisjoint(self._session.try_move(move).rules)

    # Reporting.

    @contextmanager
    def _reporting(self, method: str) -> Iterator[None]:
        """Report an error in one of the subclass's methods together with the game."""
        try:
            yield
        except _NO_FAULT_OF_THE_ENGINE:
            raise
        except Exception as error:
            raise self._failed(method, error, is_invariant=False) from error

    def _failed(self, check: str, error: Exception, *, is_invariant: bool) -> EngineFailed:
        self._has_failed = True
        listed, found = self._capabilities.listed, self._readings.found if self._readings else {}
        return EngineFailed(Failure(check, is_invariant, error, self._record(), listed, found))

    def _record(self) -> Record:
        """Return the game so far. It names an option that is listed, or isn't at its default."""
        game, listed = self._tested_game, self._capabilities.listed
        options = {
            name: value
            for name, value in self._options.items()
            if name in listed or value != game.options[name].values[0]
        }
        return Record(game, options, tuple(self._session.moves))

    @classmethod
    def _forget_the_readings(cls) -> None:
        cls._readings = None

    @classmethod
    def _shortest(cls, failure: Failure) -> Failure | None:
        """Return the same failure in a short game, or None if its moves alone don't show it."""
        shortest = failure

        def moves_to_the_failure(record: Record) -> Sequence[Move] | None:
            nonlocal shortest
            again = cls._replay(record, also_check=failure.check)
            if again is None or not again.is_like(failure):
                return None
            shortest = again
            return again.record.moves

        if moves_to_the_failure(failure.record) is None:
            return None
        shrink(shortest.record, moves_to_the_failure, cls.options)
        return shortest

    @classmethod
    def _replay(cls, record: Record, also_check: str = "") -> Failure | None:
        """Play a record on a new machine, and return how it fails, if it does.

        No `@initialize` rule runs here, so of a subclass's invariants only one is checked.
        """
        machine = cls()
        if also_check in invariants_of(cls) and also_check not in machine._checked:
            machine._checked.append(also_check)
        try:
            machine._play_game(record.options, record.moves)
        except EngineFailed as failed:
            return failed.failure
        except UnsatisfiedAssumption:
            return None
        finally:
            machine.teardown()
        return None
