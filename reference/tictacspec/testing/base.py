"""What the machines of all four games share: playing an engine beside the reference."""

import inspect
import unittest
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import Any, ClassVar

from hypothesis import currently_in_test_context, note
from hypothesis import strategies as st
from hypothesis.errors import HypothesisException, UnsatisfiedAssumption
from hypothesis.stateful import (
    INVARIANT_MARKER,
    RuleBasedStateMachine,
    initialize,
    invariant,
)

from tictacspec.games.core import Game, Move, Position, Settings, Step, Value
from tictacspec.games.errors import InvalidOption, one_of, quoted
from tictacspec.playtest.steering import Plan, detours, follow
from tictacspec.protocol.observations import observe
from tictacspec.records.record import Json, Record
from tictacspec.records.session import Session
from tictacspec.testing import invariants
from tictacspec.testing.comparison import Comparison, read_observation
from tictacspec.testing.failure import EngineFailed, Failure, record_paragraph
from tictacspec.testing.running import make_test_case

_REFUSES = ("all", "in-play", "none")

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
    underscore. Don't reuse `options`, `refuses` or `reference`.
    """

    options: ClassVar[Mapping[str, Sequence[int | str]]] = {}
    refuses: ClassVar[str] = "all"

    _tested_game: ClassVar[Game]
    _examples: ClassVar[int] = 120  # few enough for a run to take seconds

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        cls.TestCase = make_test_case(cls)  # type: ignore[assignment]

    def __init__(self) -> None:
        super().__init__()
        self._option_values = _checked_options(self._tested_game, type(self).options)
        if self.refuses not in _REFUSES:
            raise InvalidOption(one_of("value of refuses", self.refuses, _REFUSES))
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
        return self._playthrough.position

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

    # Playing.

    @initialize(seed=st.binary(min_size=8, max_size=8))
    def start_the_first_game(self, seed: bytes) -> None:
        # Drawing each move from Hypothesis would be slower, and would favour the first places.
        self._random = Random(seed)
        self._start_any_game()

    def _start_any_game(self) -> None:
        values = self._option_values
        self._start_game({name: self._random.choice(values[name]) for name in values})

    def _start_game(self, options: Settings) -> None:
        game = self._tested_game
        self._playthrough, self._options = Session(game, game.start(options)), options
        self._step = Step(self.reference, game.opening_rules)
        self._has_started = True
        with self._reporting("start"):
            self.start(game.with_defaults(options))
        self._compare(None, self.reference, accepted=True, before={})

    def _follow(self, plan: Plan, times: int = 1) -> None:
        """Play a plan with detours between its moves, in a new game if this one is over."""
        random = self._random
        for _ in range(times):
            if self.reference.outcome:
                self._start_any_game()
            chance_of_detour = random.choice([0, 0.05, 0.3])
            for move in follow(plan, self._playthrough, random):
                self._send(move)
                if self.reference.outcome or random.random() < chance_of_detour:
                    self._take_a_detour()

    def _take_a_detour(self) -> None:
        choices: list[Plan] = [detours.illegal_move]
        if hasattr(self, "undo"):
            choices += [detours.illegal_move, detours.move_and_undo, detours.undo_and_redo]
        for _ in range(self._random.choice([1, 1, 2])):
            for move in self._random.choice(choices)(self._playthrough, self._random):
                self._send(move)

    def _may_send(self, move: Move) -> bool:
        if move == "undo":
            return bool(self._playthrough.accepted)
        if self.refuses == "none":
            return not self._playthrough.try_move(move).refusals
        return self.refuses == "all" or not self.reference.outcome

    def _send(self, move: Move) -> None:
        if not self._may_send(move):
            return
        position_before, accepted = self.reference, True
        self._playthrough.play(move)
        self._step = self._playthrough.steps[-1]
        if move == "undo":
            with self._reporting("undo"):
                self.undo()  # type: ignore[attr-defined]
        else:
            with self._reporting("play"):
                answer = self.play(self._tested_game.notation.to_data(move))
            accepted = answer is None or bool(answer)
        self._compare(move, position_before, accepted, before=self._latest.after)

    # Checking.

    def _compare(
        self, move: Move | None, position_before: Position, accepted: bool, before: Json
    ) -> None:
        """Observe the engine, and check every invariant."""
        with self._reporting("observe"):
            seen = read_observation(self._tested_game, self.observe(), len(self.reference.hand))
        expected = next(
            observe(
                self._tested_game,
                [Step(self.reference, (), last_board=self._playthrough.latest_board)],
                "legal" in seen,
            )
        )
        expected.get("legal", []).sort()
        self._latest: Comparison = Comparison(
            move, position_before, self._step, expected, accepted, before, seen
        )
        is_initializing = self._has_initialize_rules_left()
        for name, declared in _invariants_of(type(self)):
            if is_initializing and not (declared.check_during_init or name in _OWN_INVARIANTS):
                continue
            try:
                if all(precondition(self) for precondition in declared.preconditions):
                    declared.function(self)
            except HypothesisException:
                raise
            except Exception as error:
                raise self._failed(name, error, is_invariant=True) from error

    def _has_initialize_rules_left(self) -> bool:
        """Say whether a subclass has yet to set up what its own invariants may need."""
        names = [rule.function.__name__ for rule in self._initialize_rules_to_run]
        return any(name != "start_the_first_game" for name in names)

    def check_invariants(self, *arguments: Any, **keywords: Any) -> None:
        """Look at the engine again after each rule, since a subclass's rule may have touched it."""
        if not self._has_started:
            super().check_invariants(*arguments, **keywords)
            return
        self._step = Step(self.reference, ())
        self._compare(None, self.reference, accepted=True, before=self._latest.after)

    @contextmanager
    def _reporting(self, method: str) -> Iterator[None]:
        """Report an error in one of the subclass's methods together with the game."""
        try:
            yield
        except (HypothesisException, unittest.SkipTest):
            raise
        except Exception as error:
            raise self._failed(method, error, is_invariant=False) from error

    def _failed(self, check: str, error: Exception, *, is_invariant: bool) -> EngineFailed:
        self._has_failed = True
        return EngineFailed(
            Failure(
                check,
                is_invariant,
                error,
                Record(self._tested_game, self._options, tuple(self._playthrough.moves)),
            )
        )

    def teardown(self) -> None:
        # If a subclass's own rule has failed, Hypothesis shows this note under its steps.
        if self._has_started and not self._has_failed and currently_in_test_context():
            note(
                record_paragraph(
                    Record(self._tested_game, self._options, tuple(self._playthrough.moves))
                )
            )

    @classmethod
    def _replay(cls, record: Record) -> Failure | None:
        """Play a record on a new machine, and return how it fails, if it does."""
        machine = cls()
        try:
            machine._start_game(record.options)
            for move in record.moves:
                machine._send(move)
        except EngineFailed as failed:
            return failed.failure
        except UnsatisfiedAssumption:
            return None
        finally:
            machine.teardown()
        return None


def _checked_options(game: Game, options: object) -> dict[str, list[Value]]:
    """Return the values to try for each option. Raises `InvalidOption`."""
    if not isinstance(options, Mapping):
        raise InvalidOption(f"options is {quoted(options)}: give a dictionary of lists")
    checked = {}
    for name, values in options.items():
        option = game.option(name)
        if isinstance(values, str) or not isinstance(values, Sequence) or not values:
            example = list(option.values[:1])
            raise InvalidOption(
                f"{name} is {quoted(values)}: list one value or more, such as {example}"
            )
        checked[name] = [option.check(value) for value in values]
    return checked


@cache
def _invariants_of(machine: type) -> list[tuple[str, Any]]:
    """Return a machine's invariants by name, in the order in which to check them."""
    declared = {
        name: getattr(member, INVARIANT_MARKER)
        for name, member in inspect.getmembers(machine)
        if hasattr(member, INVARIANT_MARKER)
    }
    first = {name: declared[name] for name in _OWN_INVARIANTS if name in declared}
    return list((first | declared).items())
