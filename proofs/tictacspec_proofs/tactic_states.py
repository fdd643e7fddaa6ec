"""Any position and any shot of tictactactic, and what the reference makes of them."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple
from unittest.mock import patch

from attrs import astuple

from tictacspec import Shot
from tictacspec.games.tactic import rules, shooting
from tictacspec.games.tactic.model import Options
from tictacspec_proofs.geometry import GRID, apart, on_grid, union
from tictacspec_proofs.logic import Table, all_of, any_of, either, implies, no, one_of, same
from tictacspec_proofs.paths import Run, explore
from tictacspec_proofs.prover import Goal
from tictacspec_proofs.terms import Value, flag, number

SETTINGS: dict[str, tuple[int | str, ...]] = {
    "first": (1, 2),
    "halfway": ("more-than", "at-least"),
    "foul_displacement": ("stands", "restored"),
    "both_rows": ("shooter", "replay"),
    "extra_rows": ("two", "per-row"),
    "next_starter": ("alternate", "loser", "winner"),
    "full_board": ("replay", "play-on"),
}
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


class State(NamedTuple):
    """A position as flat values, which two paths can merge."""

    setup: Setup
    balls: Pair
    hand: Pair
    out: Pair
    to_move: Value
    starter: Value
    score: Pair
    result: Value = None  # None while the game goes on
    judged: Pair = (0, 0)  # the balls whose rows an outcome shows

    @classmethod
    def of(cls, position: rules.Position) -> "State":
        setup, round_ = Setup(*astuple(position.options, recurse=False)), position.round
        state = cls(setup, *_parts(round_), position.starter, position.score)
        if not position.outcome:
            return state
        winner, reason, _, judged = astuple(position.outcome, recurse=False)
        return state._replace(result=f"player {winner} wins ({reason})", judged=judged)

    def position(self) -> rules.Position:
        round_ = shooting.Round(self.balls, self.hand, self.out, self.to_move)
        return rules.Position(Options(*self.setup), round_, self.starter, self.score, None)

    @property
    def goes_on(self) -> Value:
        return same(self.result, None)

    @property
    def full(self) -> Value:
        return all_of(GRID.places(union(self.balls)))

    @property
    def accounted_for(self) -> Value:
        """Each colour's seven balls are on the board, in hand, out, or won by the opponent."""
        colours = zip(self.balls, self.hand, self.out, reversed(self.score), strict=True)
        return all_of(
            all_of([GRID.size(balls) + sum(rest) == 7, *(part >= 0 for part in rest)])
            for balls, *rest in colours
        )

    @property
    def at_rest(self) -> Value:
        """The invariant once a shot is at rest, before it is judged."""
        return all_of(
            [
                self.accounted_for,
                apart(self.balls),
                *(all_of([balls >= 0, balls < 2**9]) for balls in self.balls),
                *(won < 5 for won in self.score),
                *(any_of([player == 1, player == 2]) for player in (self.starter, self.to_move)),
                implies(any_of(self.hand), either(self.to_move == 1, *self.hand) > 0),
            ]
        )

    @property
    def sound(self) -> Value:
        """The invariant of a game that goes on."""
        return all_of(
            [
                self.at_rest,
                any_of(self.hand),
                no(any_of(map(GRID.has_line, self.balls))),
                implies(self.setup.full_board == "replay", no(self.full)),
            ]
        )

    def __str__(self) -> str:
        setup = ", ".join(f"{name}={value}" for name, value in self.setup._asdict().items())
        return (
            f"{on_grid(*self.balls)}\n{self.result or 'playing'}; player {self.to_move} to move; "
            f"in hand {self.hand}; out {self.out}; score {self.score}; "
            f"player {self.starter} started\n{setup}"
        )


class Flight(NamedTuple):
    """A shot whose parts may be symbolic."""

    lands: Value
    direction: Value
    travel: Value
    deflected: Value
    deflected_at: Value
    displaced: tuple[Pair, ...]

    def shot(self) -> Shot:
        # `Shot` refuses all but plain values, so `well_formed` stands in for its checks.
        shot = object.__new__(Shot)
        parts = self._asdict()
        if not parts.pop("deflected"):
            parts["deflected_at"] = None
        for name, value in parts.items():
            object.__setattr__(shot, name, value)
        return shot

    @property
    def well_formed(self) -> Value:
        """[notation.shot]"""
        return all_of(
            [
                self.travel <= 36_000,
                self.deflected_at <= self.travel,
                *(source != target for source, target in self.displaced),
                *(a[0] != b[0] for a, b in combinations(self.displaced, 2)),
            ]
        )

    def __str__(self) -> str:
        return f"the shot: {self.shot()}"


@cache
def any_state(to_move: int | None = None, name: str = "") -> State:
    """Every board, hand, score and reading at once. A name gives the round variables of its own."""

    def pair(part: str, bits: int) -> Pair:
        return number(f"{part} 1", bits), number(f"{part} 2", bits)

    return State(
        _SETUP,
        pair(f"{name}balls", 9),
        pair(f"{name}hand", 3),
        pair(f"{name}out", 3),
        to_move or number(f"{name}to move", 2),
        number("starter", 2),
        pair("score", 3),
    )


_SETUP = Setup._make(one_of(name, values) for name, values in SETTINGS.items())
AT_REST = any_state(name="resting ")


@cache
def any_flight(displaced: int) -> Flight:
    """Every shot that displaces so many balls."""
    return Flight(
        one_of("lands", LANDINGS),
        one_of("direction", ("cw", "ccw")),
        number("travel", 16),
        flag("deflected"),
        number("deflected at", 16),
        tuple(
            (one_of(f"source {n}", GRID.names), one_of(f"target {n}", (*GRID.names, "out")))
            for n in range(displaced)
        ),
    )


def shots() -> Iterator[tuple[State, Flight]]:
    """Either player's every shot. No shot can displace more than nine balls."""
    return product(map(any_state, (1, 2)), map(any_flight, range(10)))


def run(goal: Goal, function: Callable[..., Value], *args: Value) -> Run:
    """Explore a function that looks up the indents of a symbolic shot."""
    with patch.object(shooting, "INDENTS", Table(vars(shooting)["INDENTS"])):
        return goal.sound(explore(function, *args))


def shoot(state: State, flight: Flight) -> State:
    before = state.position()
    round_ = shooting.shoot(before.round, flight.shot(), before.options)
    return State(state.setup, *_parts(round_), state.starter, state.score)


def settle(shooter: int) -> State:
    """What follows once that player's shot has left the balls as in `AT_REST`."""
    return State.of(rules.settle(any_state(shooter).position(), AT_REST.position().round))


def opening_of_round(state: State, starter: Value, score: Pair) -> State:
    """[tactic.round.balls-won]"""
    return State(state.setup, (0, 0), (7 - score[1], 7 - score[0]), (0, 0), starter, starter, score)


def settings() -> Iterator[dict[str, int | str]]:
    return (dict(zip(SETTINGS, values, strict=True)) for values in product(*SETTINGS.values()))


def _parts(round_: shooting.Round) -> tuple[Pair, Pair, Pair, Value]:
    return round_.balls, round_.hand, round_.out, round_.to_move
