"""Cases for tic-tac-toe, which is small enough to visit every final position."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations
from typing import cast

from attrs import evolve

from tictacspec.conformance.vectors.checks import (
    ANYTHING,
    Check,
    Lookalike,
    MismatchKind,
    deciding,
    lingering,
)
from tictacspec.conformance.vectors.family import Family, Scripts, playing
from tictacspec.conformance.vectors.generated import any_place
from tictacspec.conformance.vectors.placing import TO_THE_END
from tictacspec.conformance.vectors.refusals import refusals_throughout
from tictacspec.conformance.vectors.suite import Altered, Sends, Suite
from tictacspec.conformance.vectors.tactic.checks import row_groups
from tictacspec.games import tic_tac_toe
from tictacspec.games.core import Game, Outcome, Step
from tictacspec.games.places import Grid
from tictacspec.games.tactic.model import GRID


def _indents(_players: int) -> Scripts:
    yield "none", playing()
    for number, indent in enumerate(GRID.names):
        other, third = GRID.names[number - 1], GRID.names[number - 2]
        yield f"{indent}-by-1", playing(indent, indent, other, indent, third)
        yield f"{indent}-by-2", playing(other, indent, indent, third, indent)


@cache
def _endings() -> list[tuple[str, ...]]:
    """A game for each final position and, if it is short, each move that can end it."""
    seen = set()

    def games(position: tic_tac_toe.Position, moves: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        if position.outcome:
            yield moves
        elif position not in seen:
            seen.add(position)
            for move in position.legal_moves():
                yield from games(position.play(move), (*moves, move))

    return list({_ending(moves): moves for moves in games(tic_tac_toe.opening(), ())}.values())


def _ending(moves: tuple[str, ...]) -> tuple[object, ...]:
    return frozenset(moves[::2]), frozenset(moves[1::2]), moves[-1] if len(moves) < 7 else None


def _games(_players: int) -> Scripts:
    for moves in _endings():
        too_late = next((indent for indent in GRID.names if indent not in moves), moves[0])
        yield "".join(moves), playing(*moves, too_late)


_ENDINGS = {
    "won-by-1": ("a1", "a2", "b1", "b2", "c1"),
    "won-by-2": ("a2", "a1", "b2", "b1", "a3", "c1"),
    "drawn": ("b2", "a1", "c1", "a3", "a2", "c2", "b1", "b3", "c3"),
}


def _after_the_end(_players: int) -> Scripts:
    for name, moves in _ENDINGS.items():
        yield name, playing(*moves, *GRID.names)


def _threes(_players: int) -> Scripts:
    for three in combinations(GRID.names, 3):
        if GRID.named(three) not in GRID.lines:
            first, second = [indent for indent in GRID.names if indent not in three][:2]
            yield "-".join(three), playing(three[0], first, three[1], second, three[2])


def _transpositions(_players: int) -> Scripts:
    for number, moves in enumerate(permutations(GRID.names, 4)):
        if number % 23 == 0 or {*moves} <= {"a1", "b2", "c2", "b3"}:
            yield "".join(moves), playing(*moves, moves[0])


def _alter(game: Game, grid: Grid, _sends: Sends) -> Game:
    def explain(before: tic_tac_toe.Position, move: str) -> Step:
        step = game.explain(before, move)
        if step.refusals:
            return step
        after = cast(tic_tac_toe.Position, step.position)
        balls = after.black if before.to_move == 1 else after.white
        outcome: Outcome | None
        if lines := grid.completed_lines(balls):
            outcome = Outcome(before.to_move, "line", tuple(line.names for line in lines))
        else:
            outcome = tic_tac_toe.draw(after.occupied)
        if outcome == after.outcome:
            return step
        return Altered.of(step, position=evolve(after, outcome=outcome))

    return evolve(game, grid=grid, explain=explain)


_WIN = ("toe.win",)
_WALKS = (
    playing(*_ENDINGS["won-by-1"], "c2"),
    playing("a1", "b2", "b2", "c1", "b1", "c3", "b3"),
    playing(*_ENDINGS["drawn"]),
)

SUITE = Suite(
    tic_tac_toe.GAME,
    rule_prefixes=("toe.",),
    families=(
        Family(
            "indents",
            "Every indent is taken by each player, then refused.",
            _indents,
            (
                *("toe.setup", "toe.move", "toe.occupied", "toe.refused"),
                *("protocol.board", "protocol.observation"),
            ),
        ),
        Family(
            "games",
            "Every final position, every row at each indent, then a move too many.",
            _games,
            ("toe.win", "toe.draw", "toe.row-first"),
            for_judge=_WIN,
        ),
        Family(
            "after-the-end",
            "Every indent is refused once either player has won, and after a draw.",
            _after_the_end,
            ("toe.game-over",),
        ),
        Family(
            "threes",
            "Every three that is no row is held by one player, in a game that goes on.",
            _threes,
            _WIN,
            "toe.win",
            for_judge=_WIN,
            covers=True,
        ),
        refusals_throughout(_WALKS, "toe.refused"),
    ),
    checks=(
        Check("protocol.observation", MismatchKind.OTHER),
        deciding("toe.setup", ANYTHING),
        deciding("toe.move", MismatchKind.BOARD | MismatchKind.DENIED | MismatchKind.TURN),
        deciding("toe.occupied", MismatchKind.ALLOWED),
        Check("toe.win", MismatchKind.MISSED_WIN | MismatchKind.FALSE_WIN | MismatchKind.WINNER),
        Check("toe.draw", MismatchKind.TIE),
        deciding("toe.draw", MismatchKind.FALSE_WIN),
        deciding("toe.row-first", MismatchKind.MISSED_WIN),
        deciding("toe.game-over", MismatchKind.ALLOWED),
        deciding("toe.refused", MismatchKind.TRACE),
        lingering("toe.refused", ANYTHING),
    ),
    style=any_place(GRID.names),
    walks=_WALKS,
    ways_to_play_on=(TO_THE_END,),
    key_games=(_transpositions,),
    line_groups=row_groups("toe.win"),
    lines_rule="toe.win",
    alter=_alter,
    lookalikes=(Lookalike("protocol.board", ("toe.move",), MismatchKind.BOARD),),
    is_small=True,
)
