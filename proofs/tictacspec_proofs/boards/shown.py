"""What a position shows through the public API and the protocol, and what a move gives.

These functions only read. They work on symbolic positions and on plain ones.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from attrs import fields

import tictacspec
from tictacspec import IllegalMove, MalformedMove, Outcome, Refusal, Step
from tictacspec.games import GAMES
from tictacspec.protocol.observations import observe
from tictacspec_proofs.boards.geometry import Board, Drawing, as_set
from tictacspec_proofs.boards.source import has_form
from tictacspec_proofs.boards.stand_ins import BoardText, LineIfHeld, shape_of
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.symbolic.logic import Choice, all_of, either, no, same
from tictacspec_proofs.symbolic.opaque import Opaque
from tictacspec_proofs.symbolic.terms import Value

MALFORMED = "malformed"
UNNAMED: Any = Opaque()  # for the ids of a step's rules, which no theorem may read

# The optional keys of an observation. [protocol.observation]
_KEYS = {
    "tic-tac-turn": ("hand", "legal"),
    "qubic": ("legal",),
    "tictactactic": ("score", "hand"),
    "tic-tac-toe": ("legal",),
}
_EVERY_KEY = "board status to_move winner refused reason score hand legal last_board"


class Result(NamedTuple):
    winner: Value  # 0 for nobody
    reason: Value  # None while the game goes on

    def __str__(self) -> str:
        who = f"player {self.winner} wins" if self.winner else "drawn"
        return f"{who} ({self.reason})" if self.reason else "playing"


PLAYING = Result(0, None)


class Shown(NamedTuple):
    game: str
    board: Drawing
    to_move: Value
    hand: tuple[Value, ...]
    score: tuple[Value, ...]
    result: Result

    def __str__(self) -> str:
        counts = f"player {self.to_move} to move; hand {self.hand}; score {self.score}"
        return f"{self.board}\n{self.game}; {self.result}; {counts}"


class Tried(NamedTuple):
    """A move, given to both `play` and `explain`."""

    refusal: Value  # what `play` raises, or None
    grounds: Value  # what `explain` lists, as one string
    after: Value  # the state that `play` returns; the one before if it refuses
    explain_agrees: Value  # that `explain` gives that state too
    last_board: tuple[Value, ...]  # whether `explain` gives one, and the pieces on it


def result_of(outcome: Outcome | None) -> Result:
    if outcome is None:
        return PLAYING
    if type(outcome) is not Outcome or outcome.reason is None:
        raise TypeError("the outcome is no Outcome with a reason")
    winner = outcome.winner
    return Result(0 if winner is None else either(winner > 0, winner, -1), outcome.reason)


def judged_of(outcome: Any, board: Board) -> tuple[Value, ...]:
    """The pieces whose lines an outcome lists."""
    if outcome._shape is not shape_of(board):
        raise TypeError("the outcome has another game's board")
    return tuple(outcome._pieces)


def outcome_of(result: Result, board: Board, pieces: tuple[Value, ...]) -> Outcome | None:
    if result.reason is None:
        return None
    return Outcome(result.winner or None, result.reason, shape_of(board), pieces)


def drawing_of(text: Value, board: Board, players: int) -> Drawing:
    if type(text) is BoardText and text.drawing.board is board:
        return text.drawing
    digits = "1234"[:players]
    if type(text) is not str or len(text) != len(board.names) or set(text) - {".", *digits}:
        raise ValueError("the board's text is none of this game")
    pieces = (as_set(at for at, piece in enumerate(text) if piece == digit) for digit in digits)
    return Drawing(board, tuple(pieces))


def shown(position: Value, board: Board, players: int) -> Shown:
    drawing = drawing_of(position.board, board, players)
    result = result_of(position.outcome)
    return Shown(position.game, drawing, position.to_move, position.hand, position.score, result)


def tried(position: Value, move: Value, state_of: Callable[[Any], Value], board: Board) -> Tried:
    refusal = None
    try:
        after = state_of(position.play(move))
    except IllegalMove as error:
        after, refusal = state_of(position), f"{error.reason} [{error.rule}]"
    except MalformedMove:
        after, refusal = state_of(position), MALFORMED
    try:
        step = tictacspec.explain(position, move)
    except MalformedMove:
        return Tried(refusal, MALFORMED, after, True, (False, 0, 0))
    grounds = ", ".join(f"{each.reason} [{each.rule}]" for each in step.refusals)
    last_board: tuple[Value, ...] = (False, 0, 0)
    if step.last_board is not None:
        last_board = (True, *drawing_of(step.last_board, board, 2).pieces)
    return Tried(refusal, grounds, after, same(state_of(step.position), after), last_board)


def listing(grounds: dict[str, Value]) -> Value:
    """The grounds that apply, in order, as `Tried` has them."""
    cases: dict[Any, Value] = {}
    for chosen in product((True, False), repeat=len(grounds)):
        pairs = list(zip(grounds.items(), chosen, strict=True))
        when = all_of(applies if is_in else no(applies) for (_, applies), is_in in pairs)
        if when is not False:
            cases[", ".join(name for (name, _), is_in in pairs if is_in)] = when
    return Choice(cases) if len(cases) > 1 else cases.popitem()[0]


def lines_listed(outcome: Value, board: Board, pieces: tuple[Value, ...]) -> Value:
    """Whether `outcome.lines` has just the winner's lines, or in a draw everyone's."""
    owners = [
        own for n, own in enumerate(pieces, 1) if outcome.winner is None or outcome.winner == n
    ]
    names = [tuple(board.names[place] for place in line) for line in board.lines]
    expected = [pair for own in owners for pair in zip(names, board.held(own), strict=True)]
    found = outcome.lines
    if any(type(each) is LineIfHeld for each in found):
        return same(tuple((each.line, each.when) for each in found), tuple(expected))
    if any(type(held) is not bool for _, held in expected):
        return all_of([not found, *(no(held) for _, held in expected)])
    return sorted(found) == sorted(line for line, held in expected if held)


def require_plain_listing_of_lines(prover: Prover) -> None:
    """A line with a condition stands for a real one only in code that takes each line alone."""
    form = (
        r"owners = (?:(?!held).)*\n"
        r"return tuple\(\([\w.]+\(line\) for own in owners for line in [\w.]+\(own\)\)\)"
    )
    prover.require(
        has_form(vars(Outcome)["lines"].fget, form),
        "Outcome.lines no longer names each line in turn, so its stand-ins don't apply.",
    )


def wrongly_observed(name: str, steps: Sequence[Step], plain: Callable[[Any], Value]) -> Value:
    """For each key, whether an observation ever differs in it from what the public API shows.

    `plain` turns a list of legal moves into something that can be compared.
    """
    right, last_board = dict.fromkeys(_EVERY_KEY.split(), True), None
    for step, seen in zip(steps, observe(GAMES[name], steps), strict=True):
        last_board = step.last_board or last_board
        expected = _observation(name, step) | ({"last_board": last_board} if last_board else {})
        for key in right:
            agrees = (key in seen) == (key in expected)
            if agrees and key in seen:
                compared = plain if key == "legal" else _comparable
                agrees = same(compared(seen[key]), compared(expected[key]))
            right[key] = all_of([right[key], agrees])
    return tuple((key, no(agrees)) for key, agrees in right.items())


def any_steps(position: Value, has_rounds: bool = False) -> list[Step]:
    """The position after each kind of step: accepted, refused, and ending a round."""
    grounds = (Refusal("", "the first reason", ""), Refusal("", "the second", ""))
    steps = [Step(position, UNNAMED), Step(position, UNNAMED, grounds)]
    for board in ("111......", "222......") if has_rounds else ():
        steps += [Step(position, UNNAMED, (), board), *steps[:2]]
    return steps


def _observation(name: str, step: Step) -> dict[str, Value]:
    position, outcome = step.position, step.position.outcome
    seen: dict[str, Value] = {"board": position.board}
    if outcome is None:
        seen |= {"status": "playing", "to_move": position.to_move}
    elif outcome.winner is None:
        seen |= {"status": "drawn"}
    else:
        seen |= {"status": "won", "winner": outcome.winner}
    if step.refusals:
        seen |= {"refused": True, "reason": step.refusals[0].reason}
    for key in _KEYS[name]:
        seen[key] = position.legal_moves() if key == "legal" else [*getattr(position, key)]
    return seen


def _comparable(value: Value) -> Value:
    if type(value) is BoardText:
        return value.drawing
    return tuple(value) if type(value) is list else value


def require_fields(prover: Prover, classes: dict[type, str]) -> None:
    """A field that the proofs don't know could hold something that changes the game."""
    for kind, names in {**classes, Outcome: "winner reason _shape _pieces"}.items():
        found = " ".join(field.name for field in fields(kind))
        prover.require(found == names, f"{kind.__name__} has the fields {found}, not {names}.")
