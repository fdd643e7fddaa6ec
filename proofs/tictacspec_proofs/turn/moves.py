"""The reference's moves are those of `effects`, in every position that meets the invariant."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from tictacspec import new_game
from tictacspec.games import GAMES
from tictacspec_proofs.boards import steps
from tictacspec_proofs.boards.games import without_defaults
from tictacspec_proofs.boards.geometry import CUBE, ROTATIONS, UPPER_ROTATIONS
from tictacspec_proofs.boards.steps import Tried
from tictacspec_proofs.checking.prover import Goal, Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, implies, no
from tictacspec_proofs.symbolic.values import same
from tictacspec_proofs.turn import effects, invariant
from tictacspec_proofs.turn.invariant import wherever
from tictacspec_proofs.turn.reference import position_of
from tictacspec_proofs.turn.state import (
    ANY_HOLE,
    ANY_HOLES_NAME,
    MOVES,
    QUBIC,
    SETTINGS,
    TURN,
    State,
    every,
    finished,
    live,
    others,
    setups,
    with_other_readings,
)

SUBJECT = Subject("moves", "A move of Tic Tac Turn or Qubic")


@SUBJECT.by("enumeration", "turn.setup.players", "turn.setup.pegs", "qubic.setup")
def the_opening_is_empty(prover: Prover) -> None:
    """Under every setting, and in Qubic, the game opens with an empty board, player 1 to move and
    16 pegs in each tray (32 in Qubic). The game has no setting that the proofs leave out, and the
    first value of each option is its default."""
    for game, options, moves in ((TURN, SETTINGS, MOVES), (QUBIC, {}, CUBE.names)):
        found = {name: option.values for name, option in GAMES[game].options.items()}
        prover.equal("the options", found, options)
        prover.equal("the moves", GAMES[game].moves, moves)
        for setup in setups(game):
            expected = position_of(effects.opening(setup))
            for settings in (setup.settings, without_defaults(setup.settings, options)):
                prover.equal("the opening", new_game(game, **settings), expected, settings)


@SUBJECT.by(
    "solver",
    "turn.place.occupied",
    "turn.place.empty-tray",
    "turn.rotate.base-fixed",
    "turn.rotate.take-back",
    "turn.move.refused",
)
def a_refusal_has_its_ground(prover: Prover) -> None:
    """While the game goes on, a move is refused exactly when its hole is taken, the tray is empty,
    it turns the base or it is a forbidden take-back. `play` raises the first reason that applies.
    `explain` lists them all, and leaves the position as it was. In Qubic a rotation is no move."""
    for state in live():
        _check_the_refusals(prover, state)


@SUBJECT.by(
    "solver",
    "turn.place.any-hole",
    "turn.setup.pegs",
    "turn.move.one-each",
    "turn.win.four",
    "turn.end.draw",
    "turn.end.line-first",
    "qubic.draw",
    "qubic.line-first",
)
def placing_does_what_the_rules_say(prover: Prover) -> None:
    """Placing moves one peg from the mover's tray to the hole, clears the count of rotations and
    passes the turn. A line wins; failing that, the last peg draws under `last-peg`. Nothing else
    changes."""
    for state in live():
        _check_the_effect(prover, state, ANY_HOLES_NAME)


@SUBJECT.by(
    "solver",
    "turn.rotate.quarter",
    "turn.rotate.one-level",
    "turn.rotate.no-change",
    "turn.move.one-each",
    "turn.win.by-rotation",
    "turn.win.for-another",
    "turn.win.simultaneous",
    "turn.end.draw",
    "turn.end.line-first",
)
def turning_does_what_the_rules_say(prover: Prover) -> None:
    """A rotation moves all the pegs of its level, adds one to the count of rotations in a row, and
    passes the turn. If one player has a line, they win, and if several do, `simultaneous` decides.
    Failing that, the 24th rotation in a row draws under `24-rotations`. Nothing else changes."""
    for state, move in product(live(TURN), UPPER_ROTATIONS):
        _check_the_effect(prover, state, move)


@SUBJECT.by("solver", "turn.end.game-over", "turn.move.refused")
def nothing_follows_the_end(prover: Prover) -> None:
    """Once the game is won or drawn, by anyone and for any reason, no move is listed, and every
    move is refused as `game-over` and changes nothing."""
    for state in finished():
        with wherever(prover, state) as goal:
            steps.claim_legal_moves(goal, position_of(state), [])
        _check_the_refusals(prover, state)


@SUBJECT.by(
    "solver",
    "turn.move.one-each",
    "turn.place.empty-tray",
    "turn.rotate.take-back",
    uses=[a_refusal_has_its_ground],
)
def the_listed_moves_are_the_accepted_ones(prover: Prover) -> None:
    """While the game goes on, `legal_moves` lists each move that `play` accepts once, and no
    other."""
    for state in live():
        moves = MOVES if state.setup.rotates else CUBE.names
        with wherever(prover, state) as goal:
            legal = [(effects.legal(state, move), move) for move in moves]
            steps.claim_legal_moves(goal, position_of(state), legal)


@SUBJECT.by("solver", "protocol.board")
def a_position_shows_its_state(prover: Prover) -> None:
    """A position's `game`, `board`, `owner`, `to_move`, `hand` and `score` show the state that the
    other lemmas speak of."""
    for state in every():
        with wherever(prover, state) as goal:
            position = position_of(state)
            steps.claim_what_is_shown(goal, position, CUBE, state.setup.game, state, state.pegs)


@SUBJECT.by("solver", "turn.end.draw", "turn.rotate.take-back")
def equality_is_exact(prover: Prover) -> None:
    """Two positions are `==` exactly when they have the same options, board, trays, player to move
    and result. While the game goes on they must also have the same count of rotations under
    `24-rotations`, and the same last rotation where take-backs are forbidden."""
    for state, other in product(every(), others()):
        same_count = implies(state.setup.ending == "24-rotations", state.in_a_row == other.in_a_row)
        same_last = same(*((x.last_level, x.last_clockwise) for x in (state, other)))
        same_ban = implies(state.setup.take_back == "forbidden", same_last)
        same_seen = same(*((x.setup, x.pegs, x.hand, x.to_move, x.result) for x in (state, other)))
        expected = all_of([same_seen, implies(state.goes_on, all_of([same_count, same_ban]))])
        also = ("The other position:", other)
        with wherever(prover, state, invariant.holds_but_for_counts(other), also=also) as goal:
            steps.claim_equality(goal, position_of(state), position_of(other), expected)


def check_that_only_named_readings_matter(prover: Prover) -> None:
    """Try each move again under other readings, which agree on the rulings that it names."""
    for state in every(TURN):
        twin = state._replace(setup=with_other_readings(state.setup))
        can_arise = invariant.holds_but_for_counts(twin)
        for move in _every_move(state):
            also = ("The move:", move, "The other readings:", twin.setup)
            with wherever(prover, state, can_arise, also=also) as goal:
                step = steps.tried(goal, position_of(state), move)
                agree = steps.readings_agree_where_named(TURN, step, state.setup, twin.setup)
                refusal = steps.first_reason(_reasons(twin, move))
                goal.equal("the refusal under other readings", refusal, step.raised, agree)
                after = _after(twin, move)._replace(setup=state.setup)
                is_same = implies(same(refusal, None), same(after, _after(state, move)))
                goal.holds("the result is the same under other readings", is_same, agree)


def _every_move(state: State) -> list[Value]:
    """Return the well-formed moves. The first stands for any of the 64 holes."""
    return [ANY_HOLES_NAME, *(ROTATIONS if state.setup.rotates else ())]


def _reasons(state: State, move: Value) -> dict[str, Value]:
    if move is ANY_HOLES_NAME:
        return effects.refusals_of_a_peg(state, ANY_HOLE)
    return effects.refusals(state, move)


def _after(state: State, move: Value) -> State:
    return effects.placed(state, ANY_HOLE) if move is ANY_HOLES_NAME else effects.after(state, move)


@contextmanager
def _trying(prover: Prover, state: State, move: Value) -> Iterator[tuple[Goal, Tried]]:
    with wherever(prover, state, also=("The move:", move)) as goal:
        yield goal, steps.tried(goal, position_of(state), move)


def _check_the_refusals(prover: Prover, state: State) -> None:
    for move in _every_move(state):
        with _trying(prover, state, move) as (goal, step):
            steps.claim_refusals(goal, step, position_of(state), _reasons(state, move))
    if not state.setup.rotates:
        with wherever(prover, state) as goal:
            steps.claim_malformed(goal, position_of(state), ROTATIONS)


def _check_the_effect(prover: Prover, state: State, move: Value) -> None:
    expected, is_legal = (
        position_of(_after(state, move)),
        no(any_of(_reasons(state, move).values())),
    )
    with _trying(prover, state, move) as (goal, step):
        steps.claim_position(goal, "the result of `play`", step.played, expected, is_legal)
        steps.claim_position(goal, "the result of `explain`", step.explained, expected, is_legal)
        goal.equal("the last board", step.last_board, None)
