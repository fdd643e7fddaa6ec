"""The reference's moves are those of `effects`, in every position that meets the invariant."""

from collections.abc import Iterator

from tictacspec import new_game
from tictacspec.games import GAMES
from tictacspec.games.turn import cube
from tictacspec_proofs.boards import shown
from tictacspec_proofs.boards.games import without_defaults
from tictacspec_proofs.boards.geometry import CUBE, UPPER_ROTATIONS, carried, quarter_turn
from tictacspec_proofs.boards.stand_ins import BOARD
from tictacspec_proofs.checking.prover import Goal, Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.logic import all_of, any_of, first, implies, no, same
from tictacspec_proofs.symbolic.paths import explore
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.turn import effects, reference
from tictacspec_proofs.turn.invariant import wherever
from tictacspec_proofs.turn.reference import TO_TRY, tried
from tictacspec_proofs.turn.stand_ins import EMPTY_HOLES
from tictacspec_proofs.turn.state import (
    ANY_RESULT,
    MOVES,
    QUBIC,
    SETTINGS,
    TURN,
    State,
    another,
    every,
    finished,
    live,
    setups,
)

SUBJECT = Subject("moves", "A move of Tic Tac Turn or Qubic")

_NO_MOVES = ("5a1", "1e1", "1a5", "0cw", "5ccw", "2", "", "1A1", " 2cw", None, 0)


@SUBJECT.by("enumeration", "turn.setup.players", "turn.setup.pegs", "qubic.setup")
def the_opening_is_empty(prover: Prover) -> None:
    """Under each of the 36 settings, and in Qubic, the game opens with an empty board, player 1
    to move and 16 pegs in each tray (32 in Qubic). These are all the settings there are, and the
    first value of each is its default."""
    shown.require_fields(prover, reference.FIELDS)
    for game, options, moves in ((TURN, SETTINGS, MOVES), (QUBIC, {}, CUBE.names)):
        found = {name: option.values for name, option in GAMES[game].options.items()}
        prover.equal("the options", found, options)
        prover.equal("the moves", GAMES[game].moves, moves)
        for setup in setups(game):
            for settings in (setup.settings, without_defaults(setup.settings, options)):
                opening = reference.state_of(new_game(game, **settings))
                prover.equal("the opening", opening, effects.opening(setup))


@SUBJECT.by(
    "solver",
    "turn.place.occupied",
    "turn.place.empty-tray",
    "turn.rotate.base-fixed",
    "turn.rotate.take-back",
    "turn.move.refused",
    stand_ins=TO_TRY,
)
def a_refusal_has_its_ground(prover: Prover) -> None:
    """While the game goes on, a move is refused exactly when its hole is taken, the tray is empty,
    it turns the base or it is a forbidden take-back. `play` raises the first ground that applies.
    `explain` names each, and leaves the position as it was."""
    for state in live():
        with wherever(prover, state) as goal:
            _refusals(goal, state)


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
    stand_ins=TO_TRY,
)
def placing_does_what_the_rules_say(prover: Prover) -> None:
    """Placing moves one peg from the mover's tray to the hole, clears the count of rotations and
    passes the turn. A line wins; failing that, the last peg draws under last-peg. Nothing else
    changes."""
    for state in live():
        with wherever(prover, state) as goal:
            for move in CUBE.names:
                _effect(goal, state, move)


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
    stand_ins=TO_TRY,
)
def turning_does_what_the_rules_say(prover: Prover) -> None:
    """A rotation carries every colour's pegs, counts itself and passes the turn. One owner of
    lines wins, and several are settled by the ruling; failing that, the 24th in a row draws under
    24-rotations. Nothing else changes."""
    for state in live(TURN):
        hints = [prover.hint(each) for pegs in state.pegs for each in _turned_alike(pegs)]
        with wherever(prover, state, *hints) as goal:
            for move in UPPER_ROTATIONS:
                _effect(goal, state, move)


@SUBJECT.by("solver", "turn.end.game-over", "turn.move.refused", stand_ins=[*TO_TRY, EMPTY_HOLES])
def nothing_follows_the_end(prover: Prover) -> None:
    """Once the game is won or drawn, by anyone and for any reason, no move is listed, and every
    move is refused as game-over and changes nothing."""
    for state in finished():
        with wherever(prover, state) as goal:
            for move, times in zip(MOVES, goal.call(reference.listed, state), strict=True):
                goal.equal(f"how often {move} is listed", times, 0)
            _refusals(goal, state)


@SUBJECT.by(
    "solver",
    "turn.move.one-each",
    "turn.place.empty-tray",
    "turn.rotate.take-back",
    uses=[a_refusal_has_its_ground],
    stand_ins=[EMPTY_HOLES],
)
def the_listed_moves_are_the_accepted_ones(prover: Prover) -> None:
    """While the game goes on, `legal_moves` lists each move that `play` accepts once, and no
    other."""
    for state in live():
        with wherever(prover, state) as goal:
            for move, times in zip(MOVES, goal.call(reference.listed, state), strict=True):
                goal.equal(f"how often {move} is listed", times, effects.legal(state, move))


@SUBJECT.by("solver", "protocol.observation", stand_ins=[BOARD, EMPTY_HOLES])
def a_position_shows_its_state(prover: Prover) -> None:
    """`game`, `board`, `to_move`, `hand`, `score` and `outcome` show what the other lemmas speak
    of, and the protocol's observation shows the same, after a refusal too."""
    for state in every():
        with wherever(prover, state) as goal:
            goal.equal("what the position shows", goal.call(reference.shows, state), state.shown)
            for key, wrong in goal.call(_observed, state):
                goal.holds(f"the observation has the right {key}", no(wrong))


@SUBJECT.by("solver", "turn.end.draw", "turn.rotate.take-back")
def equality_is_exact(prover: Prover) -> None:
    """A game that goes on is `==` to another position exactly when that goes on too, with the same
    options, board, trays and player to move, the same count of rotations under 24-rotations, and
    the same last rotation where take-backs are forbidden."""
    for state in live():
        for other in (another(state), another(state)._replace(result=ANY_RESULT)):
            setup = state.setup
            counts = implies(setup.ending == "24-rotations", state.in_a_row == other.in_a_row)
            last, others = (
                (x.last_level, all_of([x.last_level, x.last_clockwise])) for x in (state, other)
            )
            bans = implies(setup.take_back == "forbidden", same(last, others))
            expected = all_of([other.goes_on, same(state[:4], other[:4]), counts, bans])
            with wherever(prover, state, also=other) as goal:
                goal.equal("whether they are equal", goal.call(_equal, state, other), expected)


def _equal(state: State, other: State) -> bool:
    return bool(reference.position_of(state) == reference.position_of(other))


def _refusals(goal: Goal, state: State) -> None:
    for move in (*MOVES, *_NO_MOVES):
        grounds = effects.grounds(state, move) if move in MOVES else {shown.MALFORMED: True}
        refusal = first(*((applies, name) for name, applies in grounds.items()), None)
        step = tried(goal, state, move)
        goal.equal(f"the refusal of {move}", step.refusal, refusal)
        goal.equal(f"the grounds against {move}", step.grounds, shown.listing(grounds))
        goal.holds(f"explain agrees with play on {move}", step.explain_agrees)
        goal.equal(f"whether {move} has a last board", step.last_board[0], False)


def _effect(goal: Goal, state: State, move: str) -> None:
    found, expected = tried(goal, state, move).after, effects.after(state, move)
    goal.equal(f"the position after {move}", found, expected, effects.legal(state, move))


def _turned_alike(pegs: Value) -> Iterator[Value]:
    """For each rotation, that the reference and the spec find a new line of one colour alike."""
    for rotation in UPPER_ROTATIONS.values():
        run = explore(lambda turn: cube.has_line_through_levels(cube.turned(pegs, *turn)), rotation)
        if run.ever_returns:
            expected = CUBE.has_line(carried(pegs, quarter_turn(*rotation)))
            yield any_of([CUBE.has_line(pegs), same(run.value, expected)])


def _observed(state: State) -> Value:
    steps = shown.any_steps(reference.position_of(state))
    return shown.wrongly_observed(state.setup.game, steps, reference.times_listed)
