"""Cases on single shots of tictactactic: fouls, displacements and refusals."""

from itertools import permutations, product

from tictacspec.conformance.vectors.family import Family, Scripts, in_turn, playing, script
from tictacspec.conformance.vectors.tactic.balls import FIVE, FOULS, FOUR, arrange, run_out, shoot
from tictacspec.games.tactic.model import GRID, MAX_TRAVEL, Direction, Shot

_TRAVELS = (0, 1, 90, 179, 180, 181, 359, 360, 361, 450, 539, 540, 541, 720, MAX_TRAVEL)
_DEFLECTIONS = (0, 1, 179, 180, 181, 360, 450)
_THREE_BALLS = script(shoot, "a1", "b2", "c2")


def _landings(_players: int) -> Scripts:
    yield "none", playing()
    for indent in GRID.names:
        other = GRID.names[GRID.names.index(indent) - 1]
        yield indent, script(shoot, indent, indent, f"{other} ccw", indent, "miss")
        yield f"{indent}-ccw", script(shoot, f"{indent} ccw", "off ccw", other)


def _flights(_players: int) -> Scripts:
    for travel in _TRAVELS:
        for deflected in dict.fromkeys((None, *_DEFLECTIONS, travel)):
            if (deflected or 0) <= travel:
                ways: dict[str, Direction] = {"a1": "cw", "b1": "cw", "c2": "ccw", "a3": "ccw"}
                shots = [
                    Shot(lands, direction=direction, travel=travel, deflected_at=deflected)
                    for lands, direction in ways.items()
                ]
                name = f"{travel}" if deflected is None else f"{travel}-deflected-{deflected}"
                yield name, playing(*shots, Shot("c3"))
    yield "deflector-moved", script(shoot, *(f"{at} deflected=2{at[1]}0" for at in GRID.names[:6]))


def _displacements(_players: int) -> Scripts:
    for source, target in product(GRID.names, (*GRID.names, "out")):
        if source != target:
            spare = next(indent for indent in GRID.names if indent not in (source, target))
            knock = f"{source}>{target}"
            yield f"{source}-{target}-other", script(shoot, source, f"{source} {knock}")
            own = script(shoot, source, "miss", f"{spare} {knock}", source)
            yield f"{source}-{target}-own", own


def _chains(_players: int) -> Scripts:
    for name, knocks in {
        "swap": "a1>b2 b2>a1",
        "swap-of-one-colour": "a1>c2 c2>a1",
        "chain": "a1>b2 b2>c3",
        "long-chain": "a1>b2 b2>c2 c2>c3",
        "cycle": "a1>b2 b2>c2 c2>a1",
        "chain-then-out": "a1>b2 b2>out",
        "two-apart": "a1>a2 b2>c3",
        "all-out": "a1>out b2>out c2>out",
        "all-move": "a1>a2 b2>b3 c2>c1",
    }.items():
        for order, step in (("", 1), ("-backwards", -1)):
            shot = " ".join(["b1", *knocks.split()[::step]])
            yield name + order, in_turn(_THREE_BALLS, script(shoot, shot, "a3"))
    ring = ("a1", "b1", "c1", "c2", "c3", "b3", "a3", "a2")
    eight = script(arrange, {1: FIVE[:4], 2: (*FOUR[:1], *FOUR[2:], "c3")})
    knocks = " ".join(f"{ring[n - 2]}>{ring[n]}" for n in range(8))
    yield "eight-go-round", in_turn(eight, script(shoot, f"b2 {knocks}"))


def _spent_balls(_players: int) -> Scripts:
    """Each way for a ball to leave play, then this round and the next."""
    shots = {name: foul.format("c1") for name, foul in FOULS.items()}
    shots |= {"own-out": "c1 b2>out", "other-out": "c1 a1>out", "moved": "c1 a1>a2"}
    for name, shot in shots.items():
        spend = in_turn(_THREE_BALLS, script(shoot, shot))
        yield name, in_turn(spend, run_out)
        yield f"{name}-then-replayed", in_turn(spend, run_out, run_out)
        yield f"{name}-then-won", in_turn(spend, script(arrange, {1: ["c3", "b3", "a3"]}), run_out)


def _foul_displacements(_players: int) -> Scripts:
    for (name, foul), (effect, lands, knocks) in product(
        FOULS.items(),
        (
            ("moves", "c1", "a1>a3"),
            ("moves-own", "c1", "b2>a3"),
            ("knocks-out", "c1", "a1>out"),
            ("knocks-own-out", "c1", "b2>out"),
            ("takes-the-place", "a1", "a1>a3"),
            ("swaps", "c1", "a1>b2 b2>a1"),
        ),
    ):
        shot = script(shoot, f"{foul.format(lands)} {knocks}")
        yield f"{name}-{effect}", in_turn(_THREE_BALLS, shot, run_out)


def _refusals(_players: int) -> Scripts:
    for (name, foul), (fault, lands, knocks) in product(
        {"fair": "{}", **FOULS}.items(),
        (
            ("lands-on-own", "b2", ""),
            ("lands-on-other", "a1", ""),
            ("lands-on-one-that-stays", "a1", "c2>out"),
            ("lands-on-a-displaced", "c1", "a1>c1"),
            ("onto-own", "c1", "a1>b2"),
            ("onto-other", "c1", "a1>c2"),
            ("two-into-one", "c1", "a1>a3 b2>a3"),
            ("two-into-a-vacated", "c1", "a1>c2 b2>c2 c2>out"),
            ("from-empty", "c1", "b3>a3"),
            ("out-from-empty", "c1", "b3>out"),
            ("from-where-it-lands", "c1", "c1>a3"),
            ("from-empty-second", "c1", "a1>out b3>a3"),
            ("twice-over", "c1", "a1>b1 b1>a3"),
        ),
    ):
        shot = script(shoot, f"{foul.format(lands)} {knocks}")
        rest = run_out if name in ("fair", "short") else script(shoot, "c3", "b3")
        yield f"{name}-{fault}", in_turn(_THREE_BALLS, shot, rest)


def transpositions(_players: int) -> Scripts:
    """Balls that land in any order, or are knocked to where others land."""
    for first, second, third in permutations(GRID.names[:5], 3):
        yield first + second + third, script(shoot, first, second, third)
    for source, target in permutations(GRID.names, 2):
        yield f"{source}-to-{target}", script(shoot, source, f"{source} ccw {source}>{target}")
        yield f"{target}-then-{source}", script(shoot, target, source, source, "miss")


_FOULS = ("tactic.foul.no-indent", "tactic.foul.short", "tactic.foul.halfway")
_DISPLACING = ("tactic.displace.lands", "tactic.displace.out")

FAMILIES = (
    Family(
        "landings",
        "Every indent is taken, in either direction, then refused.",
        _landings,
        (
            *("tactic.setup.first", "tactic.shot.turns", "tactic.shot.lands"),
            *("tactic.shot.direction", "tactic.shot.impossible", "tactic.foul.no-indent"),
            *("protocol.board", "protocol.observation"),
        ),
    ),
    Family(
        "flights",
        "Both sides of every limit on travel and the deflector.",
        _flights,
        (
            *(*_FOULS, "tactic.shot.direction", "tactic.deflector.optional"),
            *("tactic.deflector.anew", "tactic.deflector.early"),
        ),
        thorough=True,
    ),
    Family(
        "displacements",
        "A ball of each colour goes from anywhere to anywhere.",
        _displacements,
        _DISPLACING,
    ),
    Family(
        "chains",
        "Chains, swaps and cycles, listed in either order.",
        _chains,
        ("tactic.displace.chains",),
        thorough=True,
    ),
    Family(
        "spent-balls",
        "A ball leaves play in each way, and the round runs to its last shot.",
        _spent_balls,
        ("tactic.setup.balls", *_FOULS, "tactic.deflector.early", "tactic.displace.out"),
        "tactic.setup.balls",
        thorough=True,
    ),
    Family(
        "foul-displacements",
        "Each kind of foul moves balls.",
        _foul_displacements,
        ("tactic.foul.displacement",),
    ),
    Family(
        "refusals",
        "Each impossible shot, fair and foul, followed by more play.",
        _refusals,
        ("tactic.shot.impossible", "tactic.shot.refused"),
        thorough=True,
    ),
)
WALK = in_turn(_THREE_BALLS, script(shoot, "a1", "c1 a1>out b2>a3", "b1 travel=90"), run_out)
