"""Cases on the rows of tictactactic."""

from itertools import combinations, permutations, product

from tictacspec.conformance.vectors.family import Family, Scripts, in_turn, script
from tictacspec.conformance.vectors.tactic.balls import (
    FOULS,
    ROWS,
    arrange,
    count_rows,
    end_with,
    pattern,
    shoot,
    subsets,
)
from tictacspec.games.tactic.model import GRID, opponent

PLAYERS = (1, 2)


def _rows(_players: int) -> Scripts:
    for row, player in product(ROWS, PLAYERS):
        for last in row:
            name = f"{row[0]}-{row[2]}-at-{last}-of-{player}"
            two = [indent for indent in row if indent != last]
            yield name, script(arrange, {player: [*two, last]})
            source = next(at for at in GRID.names if at not in row and not count_rows([*two, at]))
            knock = script(shoot, f"{source} {source}>{last}")
            for shooter in PLAYERS:
                setup = script(arrange, {player: [*two, source]}, shooter)
                yield f"{name}-knocked-in-by-{shooter}", in_turn(setup, knock)


def _arrivals(_players: int) -> Scripts:
    for number, (row, moved) in enumerate(product(ROWS, (1, 2))):
        player, (landing, *rest) = number // 2 % 2 + 1, row
        sources = [indent for indent in GRID.names if indent not in row][:moved]
        knocks = [f"{source}>{target}" for source, target in zip(sources, rest, strict=False)]
        setup = script(arrange, {player: sources + rest[moved:]}, player)
        shot = script(shoot, " ".join([landing, *knocks]))
        yield f"{row[0]}-{row[2]}-by-{moved + 1}-balls", in_turn(setup, shot)


def _near_rows(_players: int) -> Scripts:
    for three, player in product(subsets(3), PLAYERS):
        if not count_rows(three):
            yield f"{'-'.join(three)}-of-{player}", script(arrange, {player: three})
    for row in ROWS:
        name = f"{row[0]}-{row[2]}"
        for odd in row:
            two = [indent for indent in row if indent != odd]
            yield f"{name}-mixed-at-{odd}", script(arrange, {1: two, 2: [odd]})
        setup = script(arrange, {1: row[:2]}, 1)
        spare = next(at for at in GRID.names if at not in row and not count_rows([*row[1:], at]))
        for target in ("out", spare):
            knock = script(shoot, f"{row[2]} {row[0]}>{target}")
            yield f"{name}-knocked-away-to-{target}", in_turn(setup, knock)
        for kind, foul in FOULS.items():
            yield f"{name}-by-a-{kind}-foul", in_turn(setup, script(shoot, foul.format(row[2])))


def _several_rows(_players: int) -> Scripts:
    unions = {tuple(sorted({*a, *b})) for a, b in combinations(ROWS, 2)}
    unions |= {own for size in (6, 7) for own in subsets(size) if count_rows(own) > 2}
    for number, own in enumerate(sorted(unions)):
        player = number % 2 + 1
        name = f"{'-'.join(own)}-of-{player}"
        yield name, script(end_with, player, own)
        # Seven balls always hold a row, so only the shooter can come to have seven.
        if len(own) < 7:
            yield f"{name}-by-the-opponent", script(end_with, opponent(player), (), own)


def _both_rows(_players: int) -> Scripts:
    for shooter, parallel in product(PLAYERS, (ROWS[:3], ROWS[3:6])):
        for own, other in list(permutations(parallel, 2))[shooter - 1 :: 2]:
            yield (
                f"{own[1]}-{other[1]}-{own[0]}-by-{shooter}",
                script(end_with, shooter, own, other),
            )
        one, two = parallel[0], parallel[1] + parallel[2]
        yield f"two-and-{one[1]}-by-{shooter}", script(end_with, shooter, two, one)
        yield f"{one[1]}-and-two-by-{shooter}", script(end_with, shooter, one, two)


def _foul_rows(_players: int) -> Scripts:
    for (kind, foul), (name, own, other) in product(
        FOULS.items(),
        (
            ("own", ROWS[0], ()),
            ("opponent", (), ROWS[0]),
            ("both", ROWS[0], ROWS[1]),
            ("double", pattern(2), ()),
        ),
    ):
        yield f"{kind}-{name}", script(end_with, 1, own, other, foul)


_EIGHT = ("tactic.row.eight",)

FAMILIES = (
    Family(
        "rows",
        "Every row is completed at each indent, by landing and by a knock.",
        _rows,
        (
            *("tactic.row.wins", "tactic.row.eight", "tactic.row.at-rest"),
            *("tactic.row.at-once", "tactic.row.opponent"),
        ),
        for_judge=_EIGHT,
    ),
    Family(
        "arrivals",
        "Two or three balls arrive in a row with one shot, and it still wins one ball.",
        _arrivals,
        ("tactic.row.wins",),
    ),
    Family(
        "near-rows",
        "Every three that is no row, and rows that are mixed, fouled or knocked away.",
        _near_rows,
        ("tactic.row.eight", "tactic.row.at-rest"),
        "tactic.row.eight",
        for_judge=_EIGHT,
        covers=True,
    ),
    Family(
        "several-rows",
        "Every way to have two rows or more.",
        _several_rows,
        ("tactic.row.double", "tactic.row.extra", "tactic.row.opponent"),
        for_judge=_EIGHT,
    ),
    Family("both-rows", "One shot makes rows of both colours.", _both_rows, ("tactic.row.both",)),
    Family(
        "foul-rows",
        "A foul knocks balls into rows.",
        _foul_rows,
        ("tactic.foul.displacement", "tactic.row.at-rest"),
    ),
)
