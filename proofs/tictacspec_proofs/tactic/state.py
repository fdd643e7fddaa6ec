"""Any position and any shot of tictactactic, as the plain statement of the rules sees them."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from tictacspec_proofs.boards.geometry import GRID, on_grid
from tictacspec_proofs.boards.steps import PLAYING, Result
from tictacspec_proofs.symbolic.terms import Value, all_of, flag, number
from tictacspec_proofs.symbolic.values import one_of, same

TACTIC = "tictactactic"

SETTINGS: dict[str, tuple[int | str, ...]] = {
    "first": (1, 2),
    "halfway": ("more-than", "at-least"),
    "foul_displacement": ("stands", "restored"),
    "both_rows": ("shooter", "replay"),
    "extra_rows": ("two", "per-row"),
    "next_starter": ("alternate", "loser", "winner", "same"),
    "full_board": ("replay", "play-on"),
    "replay_starter": ("same", "other"),
    "final_score": ("actual", "five"),
}
RULINGS = tuple(name for name in SETTINGS if name != "first")
LANDINGS = (*GRID.names, "miss", "off")

Pair = tuple[Value, Value]


class Setup(NamedTuple):
    first: Value
    halfway: Value
    foul_displacement: Value
    both_rows: Value
    extra_rows: Value
    next_starter: Value
    full_board: Value
    replay_starter: Value
    final_score: Value


class State(NamedTuple):
    setup: Setup
    balls: Pair
    hand: Pair
    out: Pair
    to_move: Value
    starter: Value
    score: Pair
    result: Result = PLAYING
    judged: Pair = (0, 0)  # the balls whose rows an outcome lists

    @property
    def goes_on(self) -> Value:
        return same(self.result.reason, None)

    def __str__(self) -> str:
        setup = ", ".join(f"{name}={value}" for name, value in self.setup._asdict().items())
        judged = f"\nThe last round ended with\n{on_grid(*self.judged)}" if any(self.judged) else ""
        return (
            f"{on_grid(*self.balls)}\n{self.result}; player {self.to_move} to move; "
            f"in hand {self.hand}; out {self.out}; score {self.score}; "
            f"player {self.starter} started\n{setup}{judged}"
        )


class AnyShot(NamedTuple):
    """This is a shot whose parts may be symbolic."""

    lands: Value
    direction: Value = "cw"
    travel: Value = 270
    deflected: Value = False
    deflected_at: Value = 0
    displaced: tuple[Pair, ...] = ()

    @property
    def well_formed(self) -> Value:
        """This says whether the shot is within the limits of the notation. [notation.shot]"""
        return all_of(
            [
                self.travel <= 36_000,
                self.deflected_at <= self.travel,
                *(source != target for source, target in self.displaced),
                *(a[0] != b[0] for a, b in combinations(self.displaced, 2)),
            ]
        )

    def __str__(self) -> str:
        parts = [self.lands, self.direction, f"travel={self.travel}"]
        parts += [f"deflected={self.deflected_at}"] if self.deflected else []
        return " ".join(parts + [f"{source}>{target}" for source, target in self.displaced])


def setups() -> list[Setup]:
    return [Setup._make(values) for values in product(*SETTINGS.values())]


_READINGS = [one_of(name, SETTINGS[name]) for name in RULINGS]


def with_variables(to_move: Value, whole: Callable[[str, int], Value]) -> State:
    """Return any game that goes on. `whole` makes an unknown number from a name and a width."""

    def pair(part: str, bits: int) -> Pair:
        return whole(f"{part} 1", bits), whole(f"{part} 2", bits)

    setup = Setup._make([whole("first", 2), *_READINGS])
    round_ = pair("balls", 9), pair("hand", 3), pair("out", 3)
    return State(setup, *round_, to_move, whole("starter", 2), pair("score", 3))


@cache
def any_state(to_move: int) -> State:
    """Return a state that stands for every board, hand, score and reading at once."""
    return with_variables(to_move, number)


def live() -> list[State]:
    return [any_state(1), any_state(2)]


def finished() -> list[State]:
    result = Result(number("winner", 2), "five-balls")
    judged = number("judged 1", 9), number("judged 2", 9)
    return [state._replace(result=result, judged=judged) for state in live()]


def with_other_readings(setup: Setup) -> Setup:
    """Return the same set-up under readings that have unknowns of their own."""
    return setup._replace(**{name: one_of(f"other {name}", SETTINGS[name]) for name in RULINGS})


def others() -> list[State]:
    """Return states that cover every position again, with unknowns of their own."""
    state = with_variables(number("other to move", 2), lambda x, bits: number(f"other {x}", bits))
    state = state._replace(setup=with_other_readings(state.setup))
    result = Result(number("other winner", 2), "five-balls")
    judged = number("other judged 1", 9), number("other judged 2", 9)
    return [state, state._replace(result=result, judged=judged)]


def every() -> list[State]:
    return live() + finished()


# The balls once a shot has stopped, before they are judged.
_RESTING = with_variables(number("next to move", 2), lambda x, bits: number(f"resting {x}", bits))
AT_REST = any_state(1)._replace(
    balls=_RESTING.balls, hand=_RESTING.hand, out=_RESTING.out, to_move=_RESTING.to_move
)

_SHOT = AnyShot(
    one_of("lands", LANDINGS),
    one_of("direction", ("cw", "ccw")),
    number("travel", 16),
    flag("deflected"),
    number("deflected at", 16),
    tuple(
        (one_of(f"source {n}", GRID.names), one_of(f"target {n}", (*GRID.names, "out")))
        for n in range(9)
    ),
)


def any_shot(displaced: int) -> AnyShot:
    """Return a shot that stands for every one that displaces so many balls."""
    return _SHOT._replace(displaced=_SHOT.displaced[:displaced])


def shots(states: list[State]) -> Iterator[tuple[State, AnyShot]]:
    """Pair each state with every shot. A shot names an indent once, so displaces at most nine."""
    return product(states, map(any_shot, range(10)))
