"""Cases on the long game of Tic Tac Turn: trays that run out, and the count of rotations."""

from collections.abc import Mapping, Sequence

from tictacspec.conformance.vectors.cube.pegs import arrange, idle, level_of, upright
from tictacspec.conformance.vectors.family import Family, Scripts, in_turn, playing, script
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.playtest.holes import before, carried

# How two colours share a level: with no line, or with one that x completes at the last.
_NO_LINE = "xxyy yyxx xxyy yyxx".replace(" ", "")
_ONE_LINE = "yxyx xyyy yyxy xxxx".replace(" ", "")

_PEG_ON_EACH_LEVEL = playing("1a1", "2a1", "3b1", "4b2")
_AFTERWARDS = playing("1d4", "2cw", "1cw", "1a1")


def rotate(playout: Playout, count: int, turns: Sequence[str] = ("2cw", "3ccw", "4cw")) -> None:
    """So many rotations, none a take-back; fewer if the game ends."""
    for number in range(count):
        if not playout.position.outcome:
            playout.play(turns[number % len(turns)])


def _tray(seat: int, winner: int | None) -> list[str]:
    """Seats 1 and 2 keep to levels 1 and 3, the others to 2 and 4: no rotation lines them up."""
    low, high = "13" if seat <= 2 else "24"
    mark = "xy"[seat % 2]
    holes = [hole for hole, owner in zip(level_of(low), _NO_LINE, strict=True) if owner == mark]
    pattern = _NO_LINE
    if winner and (winner <= 2) == (seat <= 2):
        pattern, mark = _ONE_LINE, "x" if seat == winner else "y"
    return holes + [h for h, owner in zip(level_of(high), pattern, strict=True) if owner == mark]


def empty_trays(
    playout: Playout,
    delays: Mapping[int, int] | None = None,
    winner: int | None = None,
    refused: Sequence[str] = (),
) -> None:
    """Place every peg. A delayed seat rotates first; `refused` is tried in the second round."""
    seats = range(1, playout.players + 1)
    delays = delays or {}
    moves = {seat: ["4cw"] * delays.get(seat, 0) + _tray(seat, winner) for seat in seats}
    for round_ in range(max(map(len, moves.values()))):
        for seat in seats:
            if playout.position.outcome or not any(moves.values()):
                return
            if round_ == 1:
                playout.play(*refused)
            if moves[seat]:
                playout.play(moves[seat].pop(0))
            else:
                try_placing(playout)
                playout.play("2cw")


def try_placing(playout: Playout) -> None:
    playout.play(playout.game.grid.names[playout.position.board.rfind(".")])


def _refuse_then_take_back(playout: Playout, rotations: int) -> None:
    rotate(playout, rotations, ["3cw"])
    try_placing(playout)
    playout.play("3ccw", "2cw")


def _trays(players: int) -> Scripts:
    seats = range(1, players + 1)
    go_on = in_turn(try_placing, script(rotate, 2), try_placing, _AFTERWARDS)
    yield "all-emptied", in_turn(empty_trays, go_on)
    yield "then-rotations", in_turn(empty_trays, script(rotate, 26))
    yield (
        "then-refusals-among-rotations",
        in_turn(empty_trays, script(rotate, 12), try_placing, script(rotate, 14, ["3ccw"])),
    )
    for refused in ("1c1", "1cw"):
        yield f"after-refused-{refused}", in_turn(script(empty_trays, refused=[refused]), go_on)
    for seat in seats:
        others = {other: 1 for other in seats if other != seat}
        yield f"emptied-first-by-{seat}", in_turn(script(empty_trays, others), go_on)
        last = script(empty_trays, {seat: 3})
        yield f"count-restarted-by-the-last-peg-of-{seat}", in_turn(last, script(rotate, 25))
        yield f"ban-kept-after-{seat}", in_turn(empty_trays, script(_refuse_then_take_back, seat))
        yield f"emptied-last-by-{seat}", in_turn(script(empty_trays, {seat: 2}), go_on)


def _counts(players: int) -> Scripts:
    yield "empty-board", in_turn(script(rotate, 25), _AFTERWARDS)
    yield "restarted-by-the-first-peg", in_turn(script(rotate, 23), idle, script(rotate, 25))
    yield "longest", _longest_game
    yield "130-in-a-row", in_turn(_PEG_ON_EACH_LEVEL, script(rotate, 130), _AFTERWARDS)
    for turn in ("2cw", "3ccw", "4cw"):
        yield f"all-{turn}", in_turn(_PEG_ON_EACH_LEVEL, script(rotate, 25, [turn]))
    for seat in range(1, players + 1):
        yield f"restarted-by-{seat}", in_turn(script(_restart_the_count, seat), script(rotate, 25))
    yield (
        "to-and-fro",
        in_turn(
            _PEG_ON_EACH_LEVEL, script(rotate, 50, ["2cw", "2ccw"]), script(rotate, 2, ["3cw"])
        ),
    )
    for refused in ("1a1", "1cw", "4ccw"):
        for count in (12, 23):
            steps = script(rotate, count, ["4cw"]), playing(refused), script(rotate, 26 - count)
            yield f"{refused}-after-{count}", in_turn(_PEG_ON_EACH_LEVEL, *steps)


def _longest_game(playout: Playout) -> None:
    """Past any small counter or cap on moves: 20 rotations between rounds of pegs, then more."""
    trays = [_tray(seat, None) for seat in range(1, playout.players + 1)]
    for _ in range(16):
        rotate(playout, 20, ["2cw"] * 4 + ["3ccw"] * 4)
        for _ in trays:
            playout.play(trays[playout.position.to_move - 1].pop(0))
    rotate(playout, 1_050 - len(playout.moves))


def _longest_games(_players: int) -> Scripts:
    yield "23-rotations-to-each-peg", _put_off_the_draw


def _put_off_the_draw(playout: Playout) -> None:
    """Play the longest game that `24-rotations` allows: 791, 1,174 or 1,557 moves."""
    trays = {seat: _tray(seat, None) for seat in range(1, playout.players + 1)}
    while any(trays.values()) and not playout.position.outcome:
        to_move = playout.position.to_move
        placer = {count: (to_move + count - 1) % playout.players + 1 for count in range(24)}
        count = max(count for count, seat in placer.items() if trays[seat])
        for _ in range(count):
            playout.play("4cw")
            trays = {seat: [carried(hole, "4cw") for hole in own] for seat, own in trays.items()}
        playout.play(trays[placer[count]].pop(0))
    rotate(playout, 24, ["4cw"])


def _restart_the_count(playout: Playout, seat: int) -> None:
    arrange(playout, {1: ["2a1", "3b1"], 2: ["4b2"]}, (seat - 24) % playout.players + 1)
    rotate(playout, 23)
    idle(playout)


def _last_moments(players: int) -> Scripts:
    for mover in range(1, players + 1):
        other = mover % players + 1
        own, others = {mover: upright("a1")}, {other: upright("b2")}
        for name, lines in {"own": own, "another": others, "both": own | others}.items():
            yield f"{name}-by-{mover}", script(_line_by_the_24th, lines, mover)
        yield f"placed-by-{mover}", script(_line_after_the_23rd, mover)
        yield f"last-peg-by-{mover}", script(empty_trays, {mover: 1}, winner=mover)
        yield f"empty-tray-of-{mover}", script(_line_with_no_pegs_left, mover)


def _line_by_the_24th(playout: Playout, lines: Mapping[int, list[str]], mover: int) -> None:
    """23 turns of level 2 and one of level 4 bring the pegs into line."""
    pegs = {seat: before("4cw", before("2ccw", holes)) for seat, holes in lines.items()}
    arrange(playout, pegs, mover % playout.players + 1, avoid=level_of("2cw") + level_of("4cw"))
    playout.play(*["2cw"] * 23, "4cw")


def _line_after_the_23rd(playout: Playout, mover: int) -> None:
    pegs = {mover: ["1a1", "1b1", "1c1"]}
    arrange(playout, pegs, mover % playout.players + 1, avoid=["1d1", *level_of("4cw")])
    playout.play(*["4cw"] * 23, "1d1")


def _line_with_no_pegs_left(playout: Playout, mover: int) -> None:
    """The mover places all 16 pegs while the others turn level 2, then wins by a rotation."""
    holes = ["1a1", "3a1", "4a4", "1b1", "1c2", "1d2", "1a3", "1b3", "1d4", "3b1", "3c2", "3d2"]
    holes += ["3a3", "3b3", "3d4", "2a1"]
    for move in [*holes, "4cw"]:
        for _ in range((mover - playout.position.to_move) % playout.players):
            playout.play("2cw")
        # The last peg goes in where the others' rotations will carry it to 2a1.
        playout.play(("2a4", "2d4", "2d1")[playout.players - 2] if move == "2a1" else move)


def ending_probes(_players: int) -> Scripts:
    yield "rotations", in_turn(_PEG_ON_EACH_LEVEL, script(rotate, 130))
    yield "last-peg", in_turn(empty_trays, script(rotate, 26))


# The count of rotations, then the trays: a wrong start to either shows.
AUDIT = in_turn(script(rotate, 12, ["4cw"]), empty_trays, try_placing)
WALKS = (
    in_turn(empty_trays, try_placing, script(rotate, 2)),
    script(rotate, 25),
    in_turn(_PEG_ON_EACH_LEVEL, script(rotate, 25)),
)

FAMILIES = (
    Family(
        "trays",
        "Trays run out, together and one by one, and play goes on or ends.",
        _trays,
        ("turn.setup.pegs", "turn.place.empty-tray", "turn.end.draw", "turn.move.refused"),
        "turn.setup.pegs",
    ),
    Family(
        "rotation-counts",
        "Both sides of the 24th rotation, with pegs and refusals among them.",
        _counts,
        ("turn.end.draw", "turn.move.refused"),
        "turn.end.draw",
    ),
    Family(
        "last-moments",
        "A line is made when a draw is due, or with an empty tray.",
        _last_moments,
        ("turn.end.line-first",),
        thorough=True,
    ),
)
LONGEST_GAMES = Family(
    "longest-games",
    "Each peg is put off for as many rotations as can be played without a draw.",
    _longest_games,
    ("turn.end.draw",),
    "turn.end.draw",
)
