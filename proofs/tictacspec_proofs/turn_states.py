"""Any position of Tic Tac Turn or Qubic, and what the reference's `play` makes of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from attrs import astuple

from tictacspec.games.turn.model import Options, Rotation
from tictacspec.games.turn.rules import Position
from tictacspec_proofs.geometry import CUBE, ROTATIONS, apart, on_cube
from tictacspec_proofs.logic import all_of, any_of, implies, no, one_of, same
from tictacspec_proofs.paths import Run, explore
from tictacspec_proofs.prover import Goal, Prover
from tictacspec_proofs.terms import Value, flag, number

SETTINGS: dict[str, tuple[int | str, ...]] = {
    "players": (2, 3, 4),
    "simultaneous": ("turn-order", "draw"),
    "take_back": ("allowed", "forbidden"),
    "ending": ("24-rotations", "last-peg", "never"),
}
MOVES = (*CUBE.names, *ROTATIONS)


class Setup(NamedTuple):
    players: int
    simultaneous: Value
    take_back: Value
    ending: Value
    pegs: Value
    rotates: Value


class State(NamedTuple):
    """A position as flat values, which two paths can merge."""

    setup: Setup
    pegs: tuple[Value, ...]
    hand: tuple[Value, ...]
    to_move: Value
    in_a_row: Value
    last_level: Value  # 0 unless the move just before was a rotation
    last_clockwise: Value
    result: Value  # None while the game goes on
    judged: tuple[Value, ...]  # the pegs whose lines an outcome shows

    @classmethod
    def of(cls, position: Position) -> "State":
        last, result, judged = position.last_rotation, None, position.pegs
        if position.outcome:
            winner, reason, _, judged = astuple(position.outcome, recurse=False)
            result = ended(winner, reason)
        return cls(
            Setup(*astuple(position.options, recurse=False)),
            position.pegs,
            position.hand,
            position.to_move,
            position.rotations_in_a_row,
            last.level if last else 0,
            last.clockwise if last else False,
            result,
            judged,
        )

    def position(self) -> Position:
        last = Rotation(self.last_level, self.last_clockwise) if self.last_level else None
        options = Options(*self.setup)
        return Position(options, self.pegs, self.hand, self.to_move, self.in_a_row, last, None)

    @property
    def goes_on(self) -> Value:
        return same(self.result, None)

    @property
    def sound(self) -> Value:
        """The invariant of a game that goes on."""
        ending = self.setup.ending
        return all_of(
            [
                apart(self.pegs),
                no(any_of(map(CUBE.has_line, self.pegs))),
                *(all_of([pegs >= 0, pegs < 2**64]) for pegs in self.pegs),
                *(all_of([held >= 0, held <= 32]) for held in self.hand),
                any_of(self.last_level == level for level in (0, 2, 3, 4)),
                all_of([self.to_move >= 1, self.to_move <= self.setup.players, self.in_a_row >= 0]),
                implies(ending == "24-rotations", self.in_a_row < 24),
                implies(ending == "last-peg", any_of(self.hand)),
            ]
        )

    def __str__(self) -> str:
        last = f"{self.last_level}{'cw' if self.last_clockwise else 'ccw'}"
        setup = ", ".join(f"{name}={value}" for name, value in self.setup._asdict().items())
        return (
            f"{on_cube(*self.pegs)}\n{self.result or 'playing'}; player {self.to_move} to move; "
            f"trays {self.hand}; rotations in a row {self.in_a_row}, "
            f"the last {last if self.last_level else 'none'}\n{setup}"
        )


def ended(winner: int | None, reason: str) -> str:
    return f"drawn ({reason})" if winner is None else f"player {winner} wins ({reason})"


@cache
def any_state(players: int, mover: int) -> State:
    """Every board, tray and reading at once. With 32 pegs and no rotation, it is Qubic too."""
    readings = [one_of(name, values) for name, values in SETTINGS.items() if name != "players"]
    pegs = tuple(number(f"pegs {player + 1}", 64) for player in range(players))
    return State(
        Setup._make([players, *readings, number("tray size", 6), flag("rotates")]),
        pegs,
        tuple(number(f"tray {player + 1}", 6) for player in range(players)),
        mover,
        number("rotations in a row", 32),
        number("last level", 3),
        flag("last clockwise"),
        None,
        pegs,
    )


def play(state: State, move: str) -> State:
    return State.of(state.position().play(move))


@cache
def _played(players: int, mover: int, move: str) -> Run:
    return explore(play, any_state(players, mover), move)


def played(goal: Goal, state: State, move: str) -> Run:
    """The reference's step from `any_state`, which several theorems share."""
    return goal.sound(_played(state.setup.players, state.to_move, move))


def seatings() -> Iterator[State]:
    """`any_state` for each number of players and each player to move."""
    return (any_state(players, mover) for players in (2, 3, 4) for mover in range(1, players + 1))


@contextmanager
def live(prover: Prover, state: State, *premises: Value) -> Iterator[Goal]:
    with prover.given(state.sound, *premises, about=state) as goal:
        yield goal


def steps(goal: Goal, state: State) -> Iterator[tuple[str, State, Value]]:
    """Each move that can be accepted, the state after it, and when it is."""
    for move in MOVES:
        run = played(goal, state, move)
        if run.ever_returns:
            yield move, run.value, run.accepted
