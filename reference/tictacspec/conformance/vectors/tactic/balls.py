"""Ways to bring about a position in tictactactic, whoever's turn it is."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations

from attrs import evolve

from tictacspec.conformance.vectors.playout import Playout
from tictacspec.games.tactic.model import GRID, PLAIN_SHOTS, Shot, opponent
from tictacspec.games.tactic.notation import read_shot

Indents = tuple[str, ...]

ROWS = [row.names for row in GRID.lines]
MISS = PLAIN_SHOTS["miss"]
# Five indents and four, with no row in either.
FIVE, FOUR = ("a1", "c1", "a2", "b3", "c3"), ("b1", "b2", "c2", "a3")
# One way to foul by each rule, given an indent to land in.
FOULS = {
    "miss": "miss",
    "off": "off",
    "short": "{} travel=179",
    "halfway": "{} travel=180",
    "deflected": "{} deflected=179",
}


def count_rows(indents: Sequence[str]) -> int:
    return len(GRID.completed_lines(GRID.named(indents)))


def subsets(size: int) -> Iterator[Indents]:
    return combinations(GRID.names, size)


@cache
def pattern(rows: int) -> Indents:
    """The fewest balls that make so many rows."""
    return next(own for size in range(8) for own in subsets(size) if count_rows(own) == rows)


def shoot(playout: Playout, *shots: str) -> None:
    playout.play(*map(read_shot, shots))


def arrange(playout: Playout, balls: Mapping[int, Sequence[str]], then: int | None = None) -> None:
    """Land each player's balls, and go on until `then` is to shoot. Spare shots miss."""
    waiting = {player: list(indents) for player, indents in balls.items()}
    for _ in range(sum(playout.position.hand)):
        player = playout.position.to_move
        if waiting.get(player):
            playout.play(PLAIN_SHOTS[waiting[player].pop(0)])
        elif any(waiting.values()) or then not in (None, player):
            playout.play(MISS)
        else:
            return


def end_with(
    playout: Playout, shooter: int, own: Indents, other: Indents = (), foul: str = "{}"
) -> None:
    """Set up a board with no row, from which one shot leaves the balls in these indents."""
    own_before, other_before, shot = _one_shot_from(own, other, lands=foul == "{}")
    arrange(playout, {shooter: own_before, opponent(shooter): other_before}, shooter)
    playout.play(evolve(read_shot(foul.format(shot.lands)), displaced=shot.displaced))


@cache
def _one_shot_from(own: Indents, other: Indents, lands: bool) -> tuple[Indents, Indents, Shot]:
    """The board with no row, and the shot, that get there with the fewest displacements."""
    free = [indent for indent in GRID.names if indent not in own + other]
    ways = []
    for landing in own if lands and own else free[:1] or ["miss"]:
        rest = tuple(indent for indent in own if indent != landing)
        for own_before in _without_a_row(len(rest)):
            for other_before in _without_a_row(len(other)):
                if set(own_before).isdisjoint(other_before):
                    moved = len({*own_before} - {*rest}) + len({*other_before} - {*other})
                    ways.append((moved, own_before, other_before, landing, rest))
    _, own_before, other_before, landing, rest = min(ways)
    displaced = _moves(own_before, rest) + _moves(other_before, other)
    return own_before, other_before, Shot(landing, displaced=displaced)


@cache
def _without_a_row(size: int) -> list[Indents]:
    return [balls for balls in subsets(size) if not count_rows(balls)]


def _moves(before: Indents, after: Indents) -> list[tuple[str, str]]:
    sources = [indent for indent in before if indent not in after]
    return list(zip(sources, [indent for indent in after if indent not in before], strict=True))


def win(playout: Playout, player: int, rows: int = 1) -> None:
    end_with(playout, player, pattern(rows))


def fill(playout: Playout) -> None:
    """Fill the board with no row."""
    hand, player = playout.position.hand, playout.position.to_move
    richer = player if hand[player - 1] >= len(FIVE) else opponent(player)
    arrange(playout, {richer: FIVE, opponent(richer): FOUR})


def run_out(playout: Playout) -> None:
    """Miss until the round ends. A wrong count of balls shows as a board cleared out of turn."""
    if not playout.position.board.strip("."):
        playout.play(PLAIN_SHOTS["b2"])
    for _ in range(sum(playout.position.hand)):
        playout.play(MISS)


def finish_round(playout: Playout) -> None:
    if not playout.steps[-1].last_board:
        run_out(playout)
