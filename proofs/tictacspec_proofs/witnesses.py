"""Each open question arises. Z3 finds a position, and the reference plays a game that reaches it.

The spec's own example of each is put to the same checks.
"""

from itertools import product

from attrs import evolve

from tictacspec import Position
from tictacspec.records.record import Record
from tictacspec_proofs import tactic_effects as spec
from tictacspec_proofs.geometry import CUBE, GRID, apart, as_set, carried, on_grid, quarter_turn
from tictacspec_proofs.logic import all_of, any_of, no
from tictacspec_proofs.prover import Prover
from tictacspec_proofs.tactic_states import any_flight, any_state, run, shoot
from tictacspec_proofs.terms import Value, bit, count, number
from tictacspec_proofs.theorem import Subject
from tictacspec_proofs.witness_games import (
    example,
    example_ids,
    in_turn,
    lines_of_each,
    record,
    steps_of,
)

SUBJECT = Subject("witnesses", "Witnesses")

PEGS = tuple(number(f"pegs {player}", 64) for player in (1, 2, 3, 4))
TURNINGS = [
    ["2cw"] * second + ["3cw"] * third + ["4cw"] * top
    for second, third, top in product(range(4), repeat=3)
]

SEVERAL = example_ids("lines-for-two-players", "lines-for-three-players", "lines-for-four-players")
BLOCKED = example_ids("a-full-board-that-no-turning-wins")
DRAWN = example_ids("a-drawn-game-of-qubic")
LAST_PEG = example_ids("the-64th-peg-makes-the-first-line")
THREE = example_ids("three-rows-with-one-diagonal", "three-rows-with-the-other-diagonal")
FIVE = example_ids("five-rows-win-two-balls", "five-rows-win-the-game")
BOTH = example_ids("rows-for-both-go-to-the-shooter", "rows-for-both-are-replayed")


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


@SUBJECT.by("witness", "tactic.row.extra", examples=THREE)
def a_plain_shot_can_make_three_rows(prover: Prover) -> None:
    """A shot that displaces nothing can make three rows, and no more. The shooter's balls then
    form one of exactly two patterns: all but two opposite corners."""
    patterns = [as_set({*range(9)} - corners) for corners in ({2, 6}, {0, 8})]
    for state, flight in product(map(any_state, (1, 2)), [any_flight(0)]):
        with prover.given(state.sound, spec.possible(state, flight), about=(state, flight)) as goal:
            own = run(goal, shoot, state, flight).value.balls[state.to_move - 1]
            known = any_of(own == pattern for pattern in patterns)
            goal.holds("three rows form one of the two patterns", known, _rows(own) >= 3)
    for pattern, example_id in zip(patterns, THREE, strict=True):
        for game in (_shot_game(prover, 0, _at_rest(0)[0] == pattern), example(example_id)):
            judged = _ends_a_round(prover, game, rows=[3, 0], score=(2, 0))
            black = as_set(at for at, ball in enumerate(judged) if ball == "1")
            prover.equal("the pattern", on_grid(black), on_grid(pattern))


@SUBJECT.by("witness", "tactic.row.extra", "tactic.displace.lands", examples=FIVE)
def displacing_can_make_five_rows(prover: Prover) -> None:
    """A shot that displaces balls can make five rows, and seven balls can make no more. Under
    per-row, that wins the game in one round."""
    balls = number("balls", 9)
    with prover.given(GRID.size(balls) <= 7, about=on_grid(balls)) as goal:
        goal.holds("there are at most five rows", _rows(balls) <= 5)
    found = _shot_game(prover, 2, _rows(_at_rest(2)[0]) == 5)
    for reading, won, example_id in zip(("two", "per-row"), (2, 5), FIVE, strict=True):
        for game in (evolve(found, options={"extra_rows": reading}), example(example_id)):
            _ends_a_round(prover, game, rows=[5, 0], score=(won, 0))


@SUBJECT.by("witness", "tactic.row.both", examples=BOTH)
def one_shot_can_make_rows_for_both(prover: Prover) -> None:
    """One shot can make a row of each colour."""
    found = _shot_game(prover, 1, *(_rows(balls) == 1 for balls in _at_rest(1)))
    for reading, won, example_id in zip(("shooter", "replay"), (1, 0), BOTH, strict=True):
        for game in (evolve(found, options={"both_rows": reading}), example(example_id)):
            _ends_a_round(prover, game, rows=[1, 1], score=(won, 0))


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


def _rows(balls: Value) -> Value:
    return count(*GRID.held(balls))


def _at_rest(displaced: int) -> tuple[Value, Value]:
    """The balls after any shot of Black's, by the spec."""
    state, flight = any_state(1), any_flight(displaced)
    return spec.at_rest(state, flight, [spec.knocks(balls, flight) for balls in state.balls]).balls


def _shot_game(prover: Prover, displaced: int, *wanted: Value) -> Record:
    """A first round that ends with a fair shot of Black's."""
    state, flight = any_state(1), any_flight(displaced)
    fair = all_of(
        [flight.travel == 270, no(flight.deflected), flight.lands != "miss", flight.lands != "off"]
    )
    reachable = all_of([state.sound, no(state.full), GRID.size(state.balls[1]) <= 6])
    balls, last = prover.find(
        (state.balls, flight), reachable, fair, spec.possible(state, flight), *wanted
    )
    return record("tictactactic", [*in_turn(GRID, balls), last.shot()])


def _ends_a_round(prover: Prover, game: Record, rows: list[int], score: tuple[int, int]) -> str:
    """The board that the last shot left."""
    *earlier, last = steps_of(prover, game)
    judged = last.last_board or "." * 9
    shown = game.game.shape.draw(judged)
    prover.equal("no round ends earlier", not any(step.last_board for step in earlier), True, shown)
    prover.equal("the rows of each colour", lines_of_each(GRID, judged, 2), rows, shown)
    prover.equal("the score", last.position.score, score, shown)
    return judged
