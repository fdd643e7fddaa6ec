"""Tic-tac-toe is small enough to look at whole, with nothing symbolic and nothing swapped."""

from collections import Counter
from functools import cache
from itertools import product

from attrs import astuple

from tictacspec import new_game
from tictacspec_proofs.boards import shown
from tictacspec_proofs.boards.geometry import GRID
from tictacspec_proofs.boards.shown import PLAYING, Result, Shown
from tictacspec_proofs.boards.source import the_rule_code_can_be_followed
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value

TOE = "tic-tac-toe"
LEMMAS = Subject("classics", "Tic-tac-toe, position by position", (the_rule_code_can_be_followed,))
INVARIANT = Subject(TOE, "The invariant of tic-tac-toe")

_EMPTY = "." * 9
_NO_MOVES = ("d1", "a4", "miss", "off", "A1", "", None, 0, ["a1"])


def result(board: str) -> Result:
    if owners := _owners(board):
        return Result(min(owners), "line")
    return PLAYING if "." in board else Result(0, "full-board")


def mover(board: str) -> int:
    return 2 - board.count(".") % 2


def grounds(board: str, place: int) -> list[str]:
    over = ["game-over [toe.game-over]"] if result(board) != PLAYING else []
    return over + (["occupied [toe.occupied]"] if board[place] != "." else [])


def after(board: str, place: int) -> str:
    return f"{board[:place]}{mover(board)}{board[place + 1 :]}"


def invariant(board: str) -> bool:
    """The players have moved in turn, and any row was made by the last ball."""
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
    seen: dict[str, tuple[Value, Counter[int]]] = {}

    def games(position: Value, board: str) -> Counter[int]:
        if board not in seen:
            _check_what_it_shows(prover, position, board)
            found = Counter([] if result(board) == PLAYING else [result(board).winner])
            for place, move in enumerate(GRID.names):
                against = grounds(board, place)
                step = shown.tried(position, move, _parts, GRID)
                expected = (against[0] if against else None, ", ".join(against), True, False)
                gave = (step.refusal, step.grounds, step.explain_agrees, step.last_board[0])
                prover.equal(f"what {move} gives", gave, expected, position)
                if not against:
                    found += games(position.play(move), after(board, place))
            seen[board] = _parts(position), found
        prover.equal(
            "this position, reached another way", _parts(position), seen[board][0], position
        )
        return seen[board][1]

    opening = new_game(TOE)
    prover.equal("the results", dict(games(opening, _EMPTY)), {1: 131_184, 2: 77_904, 0: 46_080})
    prover.equal("the number of positions", len(seen), 5_478)
    for move in _NO_MOVES:
        step = shown.tried(opening, move, _parts, GRID)
        prover.equal(f"what {move!r} gives", (step.refusal, step.grounds), (shown.MALFORMED,) * 2)


@INVARIANT.by("enumeration", "toe.setup")
def the_invariant_holds_at_the_opening(prover: Prover) -> None:
    """The empty board meets the invariant."""
    prover.equal("the opening meets the invariant", invariant(new_game(TOE).board), True)


@INVARIANT.by("enumeration", "toe.move", uses=[tic_tac_toe_follows_its_rules])
def every_move_keeps_the_invariant(prover: Prover) -> None:
    """Every move keeps this true: the players have moved in turn, and any row was made by the last
    ball."""
    for board, place in product(_meeting_the_invariant(), range(9)):
        if not grounds(board, place):
            prover.equal(
                "the move keeps the invariant", invariant(after(board, place)), True, board
            )


@INVARIANT.by("enumeration", uses=[tic_tac_toe_follows_its_rules])
def the_invariant_implies_the_premises(prover: Prover) -> None:
    """Of the 3^9 boards, just 5,478 meet the invariant: no more than were reached and checked."""
    prover.equal("the number of boards", len(_meeting_the_invariant()), 5_478)


SUBJECT = Subject(TOE, "Tic-tac-toe", tuple(INVARIANT.theorems), are_headlines=True)


@SUBJECT.by("corollary", "toe.occupied", "toe.refused")
def the_legal_moves_are_exactly_these(prover: Prover) -> None:
    """While the game goes on, you may play into any empty indent. Exactly these moves are listed
    and accepted. Any other is refused, and changes nothing."""


@SUBJECT.by("corollary", "toe.move", "toe.draw", "toe.row-first")
def a_move_does_exactly_this(prover: Prover) -> None:
    """A move puts one of your balls in its indent, and passes the turn. If you then have a row,
    you win; if not, the game is drawn just when the board is full. `play`, `explain` and the
    protocol's observation all show this."""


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


def _parts(position: Value) -> Value:
    """All that a position holds, without relying on its own `==`."""
    round_, outcome, *more = astuple(position, recurse=False)
    judged = outcome and (shown.result_of(outcome), shown.judged_of(outcome, GRID))
    return astuple(round_, recurse=False), judged, *more


def _check_what_it_shows(prover: Prover, position: Value, board: str) -> None:
    drawing = shown.drawing_of(board, GRID, 2)
    hand = tuple(7 - board.count(player) for player in "12")
    expected = Shown(TOE, drawing, mover(board), hand, (), result(board))
    prover.equal("what the position shows", shown.shown(position, GRID, 2), expected)
    legal = [move for place, move in enumerate(GRID.names) if not grounds(board, place)]
    prover.equal("the legal moves", position.legal_moves(), legal, position)
    keys = shown.wrongly_observed(TOE, shown.any_steps(position), tuple)
    prover.equal("the observation's wrong keys", [key for key, x in keys if x], [], position)
    if position.outcome:
        listed = shown.lines_listed(position.outcome, GRID, drawing.pieces)
        prover.equal("the outcome lists the rows", listed, True, position)
