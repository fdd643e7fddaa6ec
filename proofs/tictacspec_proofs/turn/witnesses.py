"""Each open question arises. Z3 finds a position, and the reference plays a game that reaches it.

Where the spec has its own example, that is put to the same checks.
"""

from itertools import product

from tictacspec import Position
from tictacspec.records.record import Record
from tictacspec_proofs.boards.games import (
    example,
    example_ids,
    in_turn,
    lines_of_each,
    record,
    steps_of,
)
from tictacspec_proofs.boards.geometry import (
    CUBE,
    UPPER_ROTATIONS,
    apart,
    as_set,
    carried,
    quarter_turn,
)
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, bit, count, no, number

SUBJECT = Subject("witnesses", "Witnesses in Tic Tac Turn and Qubic")

PEGS = tuple(number(f"pegs {player}", 64) for player in (1, 2, 3, 4))
TURNINGS = [
    ["2cw"] * second + ["3cw"] * third + ["4cw"] * top
    for second, third, top in product(range(4), repeat=3)
]

SEVERAL = example_ids("lines-for-two-players", "lines-for-three-players", "lines-for-four-players")
BLOCKED = example_ids("a-full-board-that-no-turning-wins")
DRAWN = example_ids("a-drawn-game-of-qubic")
LAST_PEG = example_ids("the-64th-peg-makes-the-first-line")
FORCED = example_ids("every-rotation-loses")
LONGEST = {2: 791, 3: 1174, 4: 1557}


@SUBJECT.by("witness", "turn.win.simultaneous", examples=SEVERAL)
def one_rotation_gives_lines_to_everyone(prover: Prover) -> None:
    """One rotation can give lines to two, three and four players."""
    for players, example_id in zip((2, 3, 4), SEVERAL, strict=True):
        turned = [carried(own, quarter_turn(4, clockwise=True)) for own in PEGS[:players]]
        pegs = prover.find(PEGS[:players], _quiet(players, 4), *map(CUBE.has_line, turned))
        found = record("tic-tac-turn", [*in_turn(CUBE, pegs), "4cw"], players=players)
        for game in (found, example(example_id)):
            end = steps_of(prover, game)[-1].position
            owners = sum(map(bool, lines_of_each(CUBE, end.board, players)))
            prover.equal("the number of players with lines", owners, players, end)
            prover.equal("the result", _result(end), (1, "simultaneous"), end)


@SUBJECT.by("witness", "turn.end.draw", "turn.place.empty-tray", examples=BLOCKED)
def a_full_board_can_defy_every_turning(prover: Prover) -> None:
    """Some full board of four players has no line in any of the 64 ways that its levels can be
    turned."""
    boards = list(PEGS)
    for level in (2, 3, 4):
        for at in range(3 * len(boards)):
            boards.append(carried(boards[at], quarter_turn(level, clockwise=True)))
    # Four of each colour in each level is more than is needed, but makes the search quick.
    even = [count(*CUBE.places(own)[at : at + 16]) == 4 for own in PEGS for at in (0, 16, 32, 48)]
    pegs = prover.find(PEGS, apart(PEGS), *even, no(any_of(map(CUBE.has_line, boards))))
    for game in (record("tic-tac-turn", in_turn(CUBE, pegs), players=4), example(*BLOCKED)):
        full = steps_of(prover, game)[64].position
        prover.equal("the board is full", "." not in full.board, True, full)
        for turning in TURNINGS:
            turned = full
            for move in turning:
                turned = turned.play(move)
                prover.equal("the result", _result(turned), None, turned)


@SUBJECT.by("witness", "qubic.draw", examples=DRAWN)
def qubic_can_be_drawn(prover: Prover) -> None:
    """Some full board of Qubic has no line."""
    pegs = prover.find(PEGS[:2], _quiet(2, 32))
    for game in (record("qubic", in_turn(CUBE, pegs)), example(*DRAWN)):
        _ends_with_the_last_peg(prover, game, (None, "last-peg"))


@SUBJECT.by("witness", "qubic.line-first", examples=LAST_PEG)
def the_last_peg_of_qubic_can_win(prover: Prover) -> None:
    """Some game of Qubic is won by its 64th peg."""
    first, second = PEGS[0], ~PEGS[0] & as_set(range(63))  # all but 4d4, the last to be played
    pegs = prover.find(
        (first, second | 1 << 63),
        CUBE.size(first) == 32,
        no(any_of([bit(first, 63), CUBE.has_line(first), CUBE.has_line(second)])),
        CUBE.has_line(second | 1 << 63),
    )
    for game in (record("qubic", in_turn(CUBE, pegs)), example(*LAST_PEG)):
        _ends_with_the_last_peg(prover, game, (2, "line"))


@SUBJECT.by("witness", "turn.place.empty-tray", "turn.win.for-another", examples=FORCED)
def an_empty_tray_can_hand_over_the_game(prover: Prover) -> None:
    """In some game of two players the mover has no pegs left, and each of the six rotations wins
    for the opponent."""
    own, other = (
        [CUBE.has_line(carried(pegs, quarter_turn(*turn))) for turn in UPPER_ROTATIONS.values()]
        for pegs in PEGS[:2]
    )
    pegs = prover.find(PEGS[:2], _quiet(2, 16), no(any_of(own)), *other)
    (shown,) = map(example, FORCED)
    for game in (record("tic-tac-turn", in_turn(CUBE, pegs)), shown):
        end = steps_of(prover, game)[32].position
        results = {move: _result(end.play(move)) for move in end.legal_moves()}
        prover.equal("the player to move", end.to_move, 1, end)
        prover.equal("the results", results, dict.fromkeys(UPPER_ROTATIONS, (2, "line")), end)


@SUBJECT.by("witness", "turn.end.draw")
def a_game_can_last_791_moves(prover: Prover) -> None:
    """Under 24-rotations, games of two, three and four players can last 791, 1,174 and 1,557
    moves."""
    full = steps_of(prover, example(*BLOCKED))[64].position.board
    for players, length in LONGEST.items():
        # Pegs from a board that no turning wins make no line. Level 2 turns as long as it may.
        holes = [hole for hole in range(64) if int(full[hole]) <= players]
        moves: list[str] = []
        for player in range(players, 0, -1):
            for hole in (hole for hole in holes if full[hole] == str(player)):
                moves += ["2cw"] * (23 - (len(moves) + 24 - player) % players)
                for _ in range(moves.count("2cw") % 4):
                    hole = quarter_turn(2, clockwise=True)[hole]
                moves.append(CUBE.names[hole])
        moves += ["2cw"] * 24
        end = steps_of(prover, record("tic-tac-turn", moves, players=players))[-1].position
        found = len(moves), _result(end)
        prover.equal("the moves and the result", found, (length, (None, "24-rotations")), end)


def _quiet(players: int, each: int) -> Value:
    """The players have so many pegs each on the board, and no line."""
    pegs = PEGS[:players]
    sizes = [CUBE.size(own) == each for own in pegs]
    return all_of([apart(pegs), *sizes, no(any_of(map(CUBE.has_line, pegs)))])


def _result(position: Position) -> tuple[int | None, str] | None:
    return (position.outcome.winner, position.outcome.reason) if position.outcome else None


def _ends_with_the_last_peg(prover: Prover, game: Record, result: tuple[int | None, str]) -> None:
    end = steps_of(prover, game)[-1].position
    prover.equal("the moves and the result", (len(game.moves), _result(end)), (64, result), end)
    shown = len(end.outcome.lines) if end.outcome else 0
    prover.equal("the number of lines", shown, sum(lines_of_each(CUBE, end.board, 2)), end)
