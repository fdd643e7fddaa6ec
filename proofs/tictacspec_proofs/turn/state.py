"""Any position of Tic Tac Turn or Qubic, as the plain statement of the rules sees it."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from tictacspec_proofs.boards.geometry import CUBE, ROTATIONS, on_cube
from tictacspec_proofs.boards.steps import PLAYING, Result
from tictacspec_proofs.symbolic.terms import Value, flag, number
from tictacspec_proofs.symbolic.values import Choice, one_of, same

TURN, QUBIC = "tic-tac-turn", "qubic"

SETTINGS: dict[str, tuple[int | str, ...]] = {
    "players": (2, 3, 4),
    "simultaneous": ("turn-order", "draw"),
    "take_back": ("allowed", "forbidden"),
    "ending": ("24-rotations", "last-peg", "never"),
}
REASONS = ("line", "simultaneous", "24-rotations", "last-peg")
MOVES = (*CUBE.names, *ROTATIONS)
ANY_HOLE = number("hole", 6)
ANY_HOLES_NAME = Choice([(at == ANY_HOLE, name) for at, name in enumerate(CUBE.names)])


class Setup(NamedTuple):
    players: int
    simultaneous: Value
    take_back: Value
    ending: Value
    pegs: int = 16
    rotates: bool = True

    @property
    def game(self) -> str:
        return TURN if self.rotates else QUBIC

    @property
    def settings(self) -> dict[str, Value]:
        return dict(zip(SETTINGS, self, strict=False)) if self.rotates else {}


_DEFAULTS = Setup._make([*(values[0] for values in SETTINGS.values()), 16, True])
QUBIC_SETUP = _DEFAULTS._replace(ending="last-peg", pegs=32, rotates=False)


class State(NamedTuple):
    setup: Setup
    pegs: tuple[Value, ...]
    hand: tuple[Value, ...]
    to_move: Value
    in_a_row: Value  # rotations, counted up to 25
    last_level: Value  # 0 unless the move just before was a rotation
    last_clockwise: Value
    result: Result

    @property
    def goes_on(self) -> Value:
        return same(self.result.reason, None)

    def __str__(self) -> str:
        last = f"{self.last_level}{'cw' if self.last_clockwise else 'ccw'}"
        setup = ", ".join(f"{name}={value}" for name, value in self.setup._asdict().items())
        return (
            f"{on_cube(*self.pegs)}\n{self.result}; player {self.to_move} to move; "
            f"trays {self.hand}; rotations in a row {self.in_a_row}, "
            f"the last {last if self.last_level else 'none'}\n{setup}"
        )


def setups(game: str) -> list[Setup]:
    """Return each setting of the game's options."""
    if game == QUBIC:
        return [QUBIC_SETUP]
    return [Setup._make([*values, 16, True]) for values in product(*SETTINGS.values())]


@cache
def any_setups(game: str) -> list[Setup]:
    """Return a set-up for each number of players, which stands for every reading at once."""
    if game == QUBIC:
        return [QUBIC_SETUP]
    readings = [one_of(name, values) for name, values in SETTINGS.items() if name != "players"]
    return [Setup._make([players, *readings, 16, True]) for players in (2, 3, 4)]


def with_variables(setup: Setup, mover: Value, whole: Callable[[str, int], Value]) -> State:
    """Return any game that goes on. `whole` makes an unknown number from a name and a width."""
    # Named from the mover on, so that what is shown of the mover's pegs is shown only once.
    seats = [
        (at + 1 - (mover if type(mover) is int else 1)) % setup.players
        for at in range(setup.players)
    ]
    pegs = tuple(whole(f"pegs {seat}", 64) for seat in seats)
    hand = tuple(whole(f"tray {player + 1}", 6) for player in range(setup.players))
    in_a_row, level = whole("rotations in a row", 5), whole("last level", 3)
    return State(setup, pegs, hand, mover, in_a_row, level, flag("last clockwise"), PLAYING)


ANY_RESULT = Result(number("winner", 3), one_of("reason", REASONS))


def live(*games: str) -> Iterator[State]:
    """Yield a state for each number of players and each mover. They cover every game in play."""
    for setup in (each for game in games or (TURN, QUBIC) for each in any_setups(game)):
        for mover in range(1, setup.players + 1):
            yield with_variables(setup, mover, number)


def finished(*games: str) -> Iterator[State]:
    """Yield such states that cover every game that is won or drawn."""
    return (state._replace(result=ANY_RESULT) for state in live(*games))


def every(*games: str) -> list[State]:
    return [*live(*games), *finished(*games)]


def with_other_readings(setup: Setup) -> Setup:
    """Return the same game for as many players, under readings that have unknowns of their own."""
    readings = {x: one_of(f"other {x}", SETTINGS[x]) for x in SETTINGS if x != "players"}
    return setup._replace(**readings) if setup.rotates else setup


def others() -> Iterator[State]:
    """Yield states that cover every position again, with unknowns of their own."""
    for setup in map(with_other_readings, (*any_setups(TURN), QUBIC_SETUP)):
        state = with_variables(
            setup, number("other mover", 3), lambda x, n: number(f"other {x}", n)
        )
        state = state._replace(last_clockwise=flag("other last clockwise"))
        yield state
        yield state._replace(result=Result(number("other winner", 3), one_of("other why", REASONS)))
