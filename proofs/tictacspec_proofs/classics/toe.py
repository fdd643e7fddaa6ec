"""Tic-tac-toe is small enough to check position by position."""

from collections import Counter
from functools import cache
from itertools import product
from traceback import extract_tb

from tictacspec import Outcome, new_game
from tictacspec.games import GAMES
from tictacspec.games.tic_tac_toe import Position
from tictacspec_proofs.boards import steps
from tictacspec_proofs.boards.geometry import GRID, on_grid
from tictacspec_proofs.boards.steps import PLAYING, Result, Tried
from tictacspec_proofs.checking.prover import Prover, Refuted
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, bit, no, number
from tictacspec_proofs.symbolic.values import either, first, same

TOE = "tic-tac-toe"
LEMMAS = Subject("classics", "Tic-tac-toe, position by position")
INVARIANT = Subject(TOE, "The invariant of tic-tac-toe")

_EMPTY = "." * 9
_GAME_OVER, _OCCUPIED = "game-over [toe.game-over]", "occupied [toe.occupied]"


def result(board: str) -> Result:
    if owners := _owners(board):
        return Result(min(owners), "line")
    return PLAYING if "." in board else Result(0, "full-board")


def mover(board: str) -> int:
    return 2 - board.count(".") % 2


def refusals(board: str, place: int) -> list[str]:
    over = [_GAME_OVER] if result(board) != PLAYING else []
    return over + ([_OCCUPIED] if board[place] != "." else [])


def after(board: str, place: int) -> str:
    return f"{board[:place]}{mover(board)}{board[place + 1 :]}"


def invariant(board: str) -> bool:
    """Return whether the players have moved in turn, and any row was made by the last ball."""
    last = 3 - mover(board)
    earlier = (f"{board[:at]}.{board[at + 1 :]}" for at in range(9) if board[at] == str(last))
    in_turn = board.count("1") - board.count("2") == mover(board) - 1
    return in_turn and (board == _EMPTY or any(not _owners(each) for each in earlier))


@LEMMAS.by(
    "enumeration",
    "toe.setup",
    "toe.move",
    "toe.occupied",
    "toe.refused",
    "toe.win",
    "toe.draw",
    "toe.row-first",
    "toe.game-over",
)
def tic_tac_toe_follows_its_rules(prover: Prover) -> None:
    """Every move in each of the 5,478 positions is played or refused as the rules say, by `play`
    and `explain` alike. That gives the published 255,168 games: 131,184 won by player 1, 77,904 by
    player 2 and 46,080 drawn."""
    results: dict[str, Counter[int]] = {}

    def games(board: str) -> Counter[int]:
        if board not in results:
            _check_the_position(prover, board)
            results[board] = Counter([] if result(board) == PLAYING else [result(board).winner])
            for place in range(9):
                if not refusals(board, place):
                    results[board] += games(after(board, place))
        return results[board]

    prover.equal("the opening", new_game(TOE), position_of(_EMPTY))
    prover.equal("the results", dict(games(_EMPTY)), {1: 131_184, 2: 77_904, 0: 46_080})
    prover.equal("the number of positions", len(results), 5_478)


@LEMMAS.by("solver", "toe.move", "toe.occupied", "toe.game-over")
def a_move_depends_on_the_position_alone(prover: Prover) -> None:
    """Followed on all boards at once, `play`, `explain` and `legal_moves` do what the rules of
    tic-tac-toe say. So they keep nothing between calls, and trying each position once is enough."""
    black, white = pieces = number("black", 9), number("white", 9)
    has_row = [GRID.has_line(own) for own in pieces]
    is_over, is_blacks_turn = (
        any_of([*has_row, GRID.full(pieces)]),
        GRID.size(black) == GRID.size(white),
    )
    in_turn = any_of([is_blacks_turn, GRID.size(black) == GRID.size(white) + 1])
    premises, before = (GRID.holds_all(pieces), in_turn, no(all_of(has_row))), _any_position(pieces)
    legal = []
    for place, move in enumerate(GRID.names):
        reasons = {_GAME_OVER: is_over, _OCCUPIED: bit(black | white, place)}
        is_legal, ball = no(any_of(reasons.values())), 1 << place
        legal.append((is_legal, move))
        expected = _any_position(
            either(is_blacks_turn, (black | ball, white), (black, white | ball))
        )
        with prover.given(*premises, about=(on_grid(*pieces), move)) as goal:
            step = steps.tried(goal, before, move)
            steps.claim_refusals(goal, step, before, reasons)
            steps.claim_position(goal, "the result of `play`", step.played, expected, is_legal)
            steps.claim_position(
                goal, "the result of `explain`", step.explained, expected, is_legal
            )
    with prover.given(*premises, about=on_grid(*pieces)) as goal:
        steps.claim_legal_moves(goal, before, legal)


@LEMMAS.by("solver", "toe.move")
def equality_is_exact(prover: Prover) -> None:
    """Two positions of tic-tac-toe are `==` exactly when they have the same board."""
    boards = [(number(f"{x} black", 9), number(f"{x} white", 9)) for x in ("one", "other")]
    with prover.given(
        *map(GRID.holds_all, boards), about=tuple(on_grid(*x) for x in boards)
    ) as goal:
        one, other = map(_any_position, boards)
        steps.claim_equality(goal, one, other, same(*boards))


@INVARIANT.by("enumeration", "toe.setup")
def the_invariant_holds_at_the_opening(prover: Prover) -> None:
    """The empty board meets the invariant."""
    prover.equal("the opening meets the invariant", invariant(new_game(TOE).board), True)


@INVARIANT.by("enumeration", "toe.move", uses=[tic_tac_toe_follows_its_rules])
def every_move_keeps_the_invariant(prover: Prover) -> None:
    """Every move keeps this true: the players have moved in turn, and any row was made by the last
    ball."""
    for board, place in product(_meeting_the_invariant(), range(9)):
        if not refusals(board, place):
            prover.equal(
                "the move keeps the invariant", invariant(after(board, place)), True, board
            )


@INVARIANT.by("enumeration", uses=[tic_tac_toe_follows_its_rules])
def the_invariant_implies_the_premises(prover: Prover) -> None:
    """Of the 3^9 boards, just 5,478 meet the invariant: no more than were reached and checked."""
    prover.equal("the number of boards", len(_meeting_the_invariant()), 5_478)


SUBJECT = Subject(
    TOE,
    "Tic-tac-toe",
    (*INVARIANT.theorems, a_move_depends_on_the_position_alone),
    are_headlines=True,
)


@SUBJECT.by("corollary", "toe.occupied", "toe.refused")
def the_legal_moves_are_exactly_these(prover: Prover) -> None:
    """While the game goes on, you may play into any empty indent. Exactly these moves are listed
    and accepted. Any other is refused, and changes nothing."""


@SUBJECT.by("corollary", "toe.move", "toe.draw", "toe.row-first")
def a_move_does_exactly_this(prover: Prover) -> None:
    """A move puts one of your balls in its indent, and passes the turn. If you then have a row,
    you win; if not, the game is drawn just when the board is full. `play` and `explain` both
    do this."""


@SUBJECT.by("corollary", "toe.win")
def rows_are_detected_exactly(prover: Prover) -> None:
    """A player has won exactly when three of their balls lie on a straight line, and the outcome
    lists all such lines."""


@SUBJECT.by("corollary", "toe.game-over")
def nothing_follows_the_end(prover: Prover) -> None:
    """Once either player has won, or the game is drawn, no move is listed. Every move is refused
    as game-over, and changes nothing."""


@cache
def _owners(board: str) -> set[int]:
    return {int(board[a]) for a, b, c in GRID.lines if board[a] == board[b] == board[c] != "."}


@cache
def _meeting_the_invariant() -> list[str]:
    return [*filter(invariant, map("".join, product(".12", repeat=9)))]


@cache
def position_of(board: str) -> Position:
    """Make the reference's position for a board, with its own constructors."""
    pieces = [GRID.pieces_on(board, player) for player in (1, 2)]
    winner, reason = result(board)
    held = zip(GRID.lines, GRID.held(pieces[winner - 1] if winner else 0), strict=True)
    # The reference lists the rows across, then those down, then the diagonals.
    rows = sorted(
        (line for line, is_held in held if is_held), key=lambda x: (1, 3, 4, 2).index(x[1] - x[0])
    )
    outcome = reason and Outcome(winner or None, reason, tuple(map(GRID.names_of, rows)))
    black, white = (
        GAMES[TOE].grid.named(x for x, mark in zip(GRID.names, board, strict=True) if mark == digit)
        for digit in "12"
    )
    return Position(black, white, mover(board), outcome)


def _any_position(pieces: tuple[Value, Value]) -> Value:
    """Make the same for a symbolic board."""
    black, white = (steps.places_of(TOE, GRID, own) for own in pieces)
    wins = ((GRID.has_line(own), Result(player, "line")) for player, own in enumerate(pieces, 1))
    ending = first(*wins, (GRID.full(pieces), Result(0, "full-board")), PLAYING)
    to_move = either(GRID.size(pieces[0]) == GRID.size(pieces[1]), 1, 2)
    return steps.build(Position, black, white, to_move, steps.outcome_of(ending, GRID, pieces))


def _tried(position: Position, move: str) -> Tried:
    try:
        return steps.tried_plainly(position, move)
    except Exception as error:  # a crash in a position that can arise is a counterexample
        frame = extract_tb(error.__traceback__)[-1]
        fault = f"It raises {type(error).__name__}, at {frame.filename}:{frame.lineno}."
        raise Refuted(f"{position}\nThe move:\n{move}\n{fault}") from None


def _check_the_position(prover: Prover, board: str) -> None:
    position = position_of(board)
    owners = [None if mark == "." else int(mark) for mark in board]
    hand = tuple(7 - board.count(player) for player in "12")
    found = position.game, position.board, [*map(position.owner, GRID.names)], position.hand
    prover.equal(
        "what the position shows", (*found, position.score), (TOE, board, owners, hand, ())
    )
    legal = [move for place, move in enumerate(GRID.names) if not refusals(board, place)]
    prover.equal("the legal moves", position.legal_moves(), legal, position)
    for place, move in enumerate(GRID.names):
        reasons, step = refusals(board, place), _tried(position, move)
        following = position if reasons else position_of(after(board, place))
        raised = reasons[0] if reasons else None
        expected = Tried(raised, following, following, tuple(reasons), None, step.rules)
        prover.equal(f"what {move} gives", step, expected, position)
