"""Running the reference on symbolic positions, and comparing what it does with what is expected.

The proofs reach the rules only through the classes of a game's values and the public API. So
the rule code can be rearranged freely, and all of it that `play` or `explain` runs is followed.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

import tictacspec
from tictacspec import IllegalMove, MalformedMove, Outcome, explain
from tictacspec.games import GAMES
from tictacspec.games.errors import quoted
from tictacspec.games.places import Places
from tictacspec_proofs.boards.geometry import Board
from tictacspec_proofs.checking.prover import Goal, Unproved
from tictacspec_proofs.interpreter import UNKNOWN_TEXT, Interpreter
from tictacspec_proofs.symbolic.terms import (
    Value,
    all_of,
    any_of,
    bit,
    bits_of,
    from_bits,
    implies,
    no,
)
from tictacspec_proofs.symbolic.values import (
    Choice,
    Collection,
    alternatives,
    either,
    first,
    items_of,
    merge,
    same,
    tally,
    type_of,
    with_parts,
)

# Formatting is outside the proofs, and this function only quotes a value for an error's message.
FORMATTING: dict[Callable[..., Any], Value] = {quoted: UNKNOWN_TEXT}

# All theorems share one, so a call that several of them make is followed only once.
INTERPRETER = Interpreter(FORMATTING)


class Result(NamedTuple):
    winner: Value  # 0 for nobody
    reason: Value  # None while the game goes on

    def __str__(self) -> str:
        who = f"player {self.winner} wins" if self.winner else "drawn"
        return f"{who} ({self.reason})" if self.reason else "playing"


PLAYING = Result(0, None)


# From the plain statement of the rules to the reference's values


def build(maker: Callable[..., Any], *args: Value, **keywords: Value) -> Value:
    """Make one of the reference's values with its own constructor, which must accept the parts."""
    run = INTERPRETER.follow(maker, *args, **keywords)
    if run.errors:
        error = run.errors[0]
        raise Unproved(f"The proof can't make a position: {error.exception!r}, at {error.place}.")
    return run.value


def never_negative(count: Value) -> Value:
    """Return a count that a validator accepts. It is negative only after a move that is refused."""
    return from_bits(bits_of(count)[:-1])


def places_of(game: str, board: Board, pieces: Value) -> Value:
    """Return a set of pieces as the reference's `Places`."""
    places = map(GAMES[game].grid.place, board.names)
    return build(Places.of, Collection(tuple, zip(board.places(pieces), places, strict=True)))


def outcome_of(result: Result, board: Board, pieces: Sequence[Value]) -> Value:
    """Return the outcome, which lists the winner's lines, or in a draw everyone's."""
    if result.reason is None:
        return None
    lines = [
        (
            all_of([is_held, any_of([result.winner == 0, result.winner == player])]),
            board.names_of(line),
        )
        for player, own in enumerate(pieces, 1)
        for line, is_held in zip(board.lines, board.held(own), strict=True)
    ]
    winner = either(result.winner == 0, None, result.winner)
    outcome = build(Outcome, winner, result.reason, Collection(tuple, lines))
    return either(same(result.reason, None), None, outcome)


def owner_of(pieces: Sequence[Value], place: int) -> Value:
    return first(*((bit(own, place), player) for player, own in enumerate(pieces, 1)), None)


def text_of_board(board: Board, pieces: Sequence[Value]) -> Value:
    """Return the board as the protocol writes it."""
    marks = [
        first(*((bit(own, place), str(player)) for player, own in enumerate(pieces, 1)), ".")
        for place in range(len(board.names))
    ]
    return Collection(str, [(True, mark) for mark in marks])


def first_reason(reasons: Mapping[str, Value]) -> Value:
    return first(*((applies, reason) for reason, applies in reasons.items()), None)


def applying(reasons: Mapping[str, Value]) -> Value:
    """Return a tuple of those reasons that apply."""
    return Collection(tuple, [(applies, reason) for reason, applies in reasons.items()])


# What the reference does. The interpreter runs the first three functions too.


def _play(position: tictacspec.Position, move: Any) -> Any:
    return position.play(move)


def _named(reason: str, rule: str) -> str:
    return f"{reason} [{rule}]"


def _explain(position: tictacspec.Position, move: Any) -> tuple[Any, ...]:
    step = explain(position, move)
    refusals = tuple([_named(refusal.reason, refusal.rule) for refusal in step.refusals])
    return step.position, refusals, step.last_board, step.rules


class Tried(NamedTuple):
    """This is what `play` and `explain` do with one move."""

    raised: Value  # the reason that `play` raises, or None
    played: Value  # the position that `play` returns; the one before if it refuses
    explained: Value  # the position that `explain` gives
    refusals: Value
    last_board: Value
    rules: Value

    def names(self, rule: str) -> Value:
        """Return whether `explain` names a rule."""
        return any_of(all_of([when, same(each, rule)]) for when, each in items_of(self.rules))


def tried(
    goal: Goal, position: Value, move: Value, interpreter: Interpreter = INTERPRETER
) -> Tried:
    """Give a move to `play` and `explain`, and claim that they raise nothing but a refusal."""
    run = interpreter.follow(_play, position, move)
    is_refused = goal.raises(run, IllegalMove)
    refusals = [
        (when, build(_named, error.reason, error.rule))
        for when, error, _ in run.raised
        if isinstance(error, IllegalMove)
    ]
    played = either(is_refused, position, run.value)
    explained = goal.result(interpreter.follow(_explain, position, move))
    return Tried(first(*refusals, None), played, *explained)


def tried_plainly(position: tictacspec.Position, move: Any) -> Tried:
    try:
        raised, played = None, position.play(move)
    except IllegalMove as error:
        raised, played = _named(error.reason, error.rule), position
    return Tried(raised, played, *_explain(position, move))


def call(goal: Goal, function: Callable[..., Any], *args: Value) -> Value:
    """Follow a call, and claim that it raises nothing."""
    return goal.result(INTERPRETER.follow(function, *args))


# Claims about it


def claim_refusals(goal: Goal, step: Tried, before: Value, reasons: Mapping[str, Value]) -> None:
    """Claim that a move is refused for just these reasons, and then changes nothing."""
    is_refused = any_of(reasons.values())
    goal.equal("the refusal that `play` raises", step.raised, first_reason(reasons))
    goal.equal("the refusals that `explain` lists", step.refusals, applying(reasons))
    if is_refused is not False:
        claim_position(goal, "the position after a refusal", step.explained, before, is_refused)
        goal.equal("the last board after a refusal", step.last_board, None, is_refused)


def claim_position(goal: Goal, what: str, found: Value, expected: Value, when: Value) -> None:
    """Claim that two positions agree in every field, apart from the order of their lines."""
    goal.equal(what, _without_lines(found), _without_lines(expected), when)
    is_right = same_items(_lines(found), _lines(expected))
    goal.equal(f"the lines listed in {what}", _lines(found), _lines(expected), when, is_right)


def same_items(a: Value, b: Value) -> Value:
    """Return whether two collections of plain items have the same type and items, in any order."""
    kinds = [merge((when, type_of(case)) for when, case in alternatives(each)) for each in (a, b)]
    a_counts, b_counts = tally(a), tally(b)
    counts = (a_counts.get(item, 0) == b_counts.get(item, 0) for item in a_counts | b_counts)
    return all_of([same(*kinds), *counts])


# The result of a move may be a choice with a case that is no position, such as the None of a
# function that runs off its end. Such a case is kept as it is, for Z3 to say whether it can arise.


def _lines(position: Value) -> Value:
    if type(position) is Choice:
        return merge((when, _lines(case)) for when, case in position.cases)
    if not hasattr(position, "outcome"):
        return ()
    return merge(
        (when, each.lines if each else ()) for when, each in alternatives(position.outcome)
    )


def _without_lines(position: Value) -> Value:
    if type(position) is Choice:
        return merge((when, _without_lines(case)) for when, case in position.cases)
    if not hasattr(position, "outcome"):
        return position
    cases = alternatives(position.outcome)
    outcome = merge((when, each and _replacing(each, lines=())) for when, each in cases)
    return _replacing(position, outcome=outcome)


def _replacing(record: Value, **changes: Value) -> Value:
    names = [field.name for field in attrs.fields(type(record))]
    return with_parts(record, [changes.get(name, getattr(record, name)) for name in names])


def claim_malformed(goal: Goal, position: Value, moves: Iterable[object]) -> None:
    """Claim that `play` and `explain` raise `MalformedMove` for each of these."""
    for move in moves:
        for function in (_play, _explain):
            run = INTERPRETER.follow(function, position, move)
            goal.holds(f"{move!r} is malformed", goal.raises(run, MalformedMove))


def _shown(position: tictacspec.Position, names: tuple[str, ...]) -> tuple[Any, ...]:
    owners = tuple([position.owner(name) for name in names])
    return position.game, position.board, owners, position.to_move, position.hand, position.score


def claim_what_is_shown(
    goal: Goal, position: Value, board: Board, game: str, state: Value, pieces: Sequence[Value]
) -> None:
    """Claim that a position's properties show its state. `outcome` is simply a field."""
    owners = tuple(owner_of(pieces, place) for place in range(len(board.names)))
    score = getattr(state, "score", ())
    expected = game, text_of_board(board, pieces), owners, state.to_move, state.hand, score
    names = ("game", "board", "owner", "to_move", "hand", "score")
    found = call(goal, _shown, position, board.names)
    for name, one, other in zip(names, found, expected, strict=True):
        goal.equal(f"what `{name}` gives", one, other)


def _legal_moves(position: tictacspec.Position) -> Sequence[Any]:
    return position.legal_moves()


def claim_legal_moves(goal: Goal, position: Value, moves: Iterable[tuple[Value, Any]]) -> None:
    """Claim that `legal_moves` lists each move just once if it is legal, and nothing else."""
    found, expected = call(goal, _legal_moves, position), Collection(list, moves)
    # A list that the reference kept could be changed by one caller, and spoil it for the next.
    is_new = any_of(when for when, case in alternatives(found) if INTERPRETER.is_made(case))
    goal.holds("`legal_moves` makes a new list", is_new)
    goal.equal("the legal moves", found, expected, True, same_items(found, expected))


def _comparisons(a: tictacspec.Position, b: tictacspec.Position) -> tuple[bool, bool]:
    return a == b, a != b


def claim_equality(goal: Goal, a: Value, b: Value, expected: Value) -> None:
    goal.equal("what `==` and `!=` give", call(goal, _comparisons, a, b), (expected, no(expected)))


def readings_agree_where_named(game: str, step: Tried, setup: Value, other: Value) -> Value:
    """Return whether two set-ups have the same reading of each ruling that a step names."""
    return all_of(
        implies(step.names(each.rule), same(getattr(setup, each.name), getattr(other, each.name)))
        for each in GAMES[game].rulings
    )
