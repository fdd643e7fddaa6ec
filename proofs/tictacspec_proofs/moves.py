"""The whole effect of a move of Tic Tac Turn or Qubic, stated from the spec."""

from itertools import product
from unittest.mock import patch

from attrs import evolve

from tictacspec import Outcome, new_game
from tictacspec.games.turn import GAME, cube, rules
from tictacspec_proofs.geometry import (
    CUBE,
    ROTATIONS,
    UPPER_ROTATIONS,
    as_set,
    carried,
    on_cube,
    quarter_turn,
)
from tictacspec_proofs.logic import all_of, any_of, first, no
from tictacspec_proofs.paths import explore
from tictacspec_proofs.prover import Prover
from tictacspec_proofs.terms import Value, bit, count
from tictacspec_proofs.theorem import Subject
from tictacspec_proofs.turn_states import (
    MOVES,
    SETTINGS,
    Setup,
    State,
    any_state,
    ended,
    live,
    played,
    seatings,
)

SUBJECT = Subject("moves", "A move of Tic Tac Turn")

REFUSALS = (
    "occupied [turn.place.occupied]",
    "no-pegs [turn.place.empty-tray]",
    "fixed-level [turn.rotate.base-fixed]",
    "take-back [turn.rotate.take-back]",
)


@SUBJECT.by("enumeration", "turn.setup.players", "turn.setup.pegs", "qubic.setup")
def the_opening_is_empty(prover: Prover) -> None:
    """Under each of the 36 settings, and in Qubic, the game opens with an empty board, player 1
    to move and 16 pegs in each tray (32 in Qubic). These are all the settings there are."""
    prover.equal("the options", {name: o.values for name, o in GAME.options.items()}, SETTINGS)
    games: list[tuple[str, Value, Setup]] = [
        ("tic-tac-turn", dict(zip(SETTINGS, values, strict=True)), Setup._make([*values, 16, True]))
        for values in product(*SETTINGS.values())
    ]
    games.append(("qubic", {}, Setup(2, "turn-order", "allowed", "last-peg", 32, False)))
    for name, settings, setup in games:
        opening: Value = new_game(name, **settings)
        empty, hand = (0,) * setup.players, (setup.pegs,) * setup.players
        expected = State(setup, empty, hand, 1, 0, 0, False, None, empty)
        prover.equal("the opening", State.of(opening), expected)
        prover.equal("the invariant holds at the opening", expected.sound, True, expected)
        shown = (opening.game, opening.board, opening.score)
        prover.equal("what the opening shows", shown, (name, "." * 64, ()), expected)


@SUBJECT.by("solver", *(refusal.split()[1].strip("[]") for refusal in REFUSALS))
def a_refusal_has_its_ground(prover: Prover) -> None:
    """While the game goes on, a move is refused exactly when its hole is taken, the tray is empty,
    it turns the base or it is a forbidden take-back, and each ground that applies is named."""
    for state in seatings():
        with live(prover, state) as goal:
            for move in MOVES:
                grounds = _grounds(state, move)
                goal.equal(f"the grounds against {move}", goal.call(_listed, state, move), grounds)
                no_move = all_of([move in ROTATIONS, no(state.setup.rotates)])
                expected = first((no_move, "malformed"), *zip(grounds, REFUSALS, strict=True), None)
                goal.equal(f"the refusal of {move}", played(goal, state, move).refusal, expected)
            for text in ("5a1", None):
                run = goal.sound(explore(_play, state, text))
                goal.equal(f"the refusal of {text}", run.refusal, "malformed")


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
    passes the turn. A line wins; failing that, the last peg draws under last-peg. Nothing else
    changes."""
    for state in seatings():
        with live(prover, state) as goal:
            for hole, move in enumerate(CUBE.names):
                run = played(goal, state, move)
                goal.equal(
                    f"the position after {move}", run.value, _placed(state, hole), run.accepted
                )


@SUBJECT.by(
    "solver",
    "turn.rotate.quarter",
    "turn.rotate.no-change",
    "turn.move.one-each",
    "turn.win.by-rotation",
    "turn.win.for-another",
    "turn.win.simultaneous",
    "turn.end.draw",
    "turn.end.line-first",
)
def turning_does_what_the_rules_say(prover: Prover) -> None:
    """A rotation carries every colour's pegs, counts itself and passes the turn. One owner of
    lines wins, and several are settled by the ruling; failing that, the 24th in a row draws under
    24-rotations. Nothing else changes."""
    for state in seatings():
        with live(prover, state) as goal:
            for move, rotation in UPPER_ROTATIONS.items():
                run, expected = played(goal, state, move), _turned(state, *rotation)
                goal.equal(f"the position after {move}", run.value, expected, run.accepted)


@SUBJECT.by("solver", "turn.end.game-over")
def nothing_follows_the_end(prover: Prover) -> None:
    """Once the game is won or drawn, no move is listed and every move is refused as game-over."""
    for players, winner in product((2, 3, 4), (1, None)):
        state = any_state(players, mover=players)
        with prover.given(state.setup.rotates, about=state) as goal:
            goal.equal("the moves after the end", goal.call(_moves_after, state, winner), 0)
            for move in MOVES:
                run = goal.sound(explore(_play_after, state, winner, move))
                expected = "game-over [turn.end.game-over]"
                goal.equal(f"the refusal of {move} after the end", run.refusal, expected)


@SUBJECT.by("enumeration", "turn.place.any-hole")
def empty_holes_are_listed(prover: Prover) -> None:
    """The list of empty holes is put together from the board's eight bytes. For all 256 values of
    each byte, with the other seven empty and with them full, it names exactly the empty holes, in
    order."""
    for at, byte, rest in product(range(0, 64, 8), range(256), (0, as_set(range(64)))):
        taken = rest & ~(255 << at) | byte << at
        expected = [name for hole, name in enumerate(CUBE.names) if not taken >> hole & 1]
        prover.equal("the empty holes", cube.empty_holes(taken), expected, on_cube(taken))


@SUBJECT.by("solver", "turn.move.one-each", "turn.place.empty-tray", "turn.rotate.take-back")
def the_listed_moves_are_the_accepted_ones(prover: Prover) -> None:
    """Given a true list of empty holes, legal_moves lists each move that play accepts once, and no
    other."""
    for state in seatings():
        with live(prover, state) as goal:
            taken, turns = goal.call(_legal, state)
            listed = [*map(no, CUBE.places(taken)), *turns]
            for move, times in zip(MOVES, listed, strict=True):
                goal.equal(f"the listing of {move}", times, played(goal, state, move).accepted)


def _grounds(state: State, move: str) -> tuple[Value, ...]:
    """Whether each of `REFUSALS` applies."""
    if move in CUBE.names:
        taken = any_of(bit(pegs, CUBE.names.index(move)) for pegs in state.pegs)
        return taken, state.hand[state.to_move - 1] == 0, False, False
    level, clockwise = ROTATIONS[move]
    undoes = all_of([state.last_level == level, state.last_clockwise != clockwise])
    return False, False, level == 1, all_of([undoes, state.setup.take_back == "forbidden"])


def _placed(state: State, hole: int) -> State:
    mover = state.to_move
    pegs = tuple(own | 1 << hole if n == mover else own for n, own in enumerate(state.pegs, 1))
    hand = tuple(held - 1 if n == mover else held for n, held in enumerate(state.hand, 1))
    last_peg = all_of([state.setup.ending == "last-peg", *(held == 0 for held in hand)])
    result = first(
        (CUBE.has_line(pegs[mover - 1]), ended(mover, "line")),
        (last_peg, ended(None, "last-peg")),
        None,
    )
    return State(state.setup, pegs, hand, _in_turn(state)[1], 0, 0, False, result, pegs)


def _turned(state: State, level: int, clockwise: bool) -> State:
    setup, in_a_row = state.setup, state.in_a_row + 1
    pegs = tuple(carried(own, quarter_turn(level, clockwise)) for own in state.pegs)
    owns = {player: CUBE.has_line(pegs[player - 1]) for player in _in_turn(state)}
    several = count(*owns.values()) > 1
    result = first(
        (all_of([several, setup.simultaneous == "draw"]), ended(None, "simultaneous")),
        *((all_of([several, has]), ended(player, "simultaneous")) for player, has in owns.items()),
        *((has, ended(player, "line")) for player, has in owns.items()),
        (all_of([setup.ending == "24-rotations", in_a_row == 24]), ended(None, "24-rotations")),
        None,
    )
    to_move = _in_turn(state)[1]
    return State(setup, pegs, state.hand, to_move, in_a_row, level, clockwise, result, pegs)


def _in_turn(state: State) -> list[int]:
    """The players, from the mover on."""
    return [*range(state.to_move, state.setup.players + 1), *range(1, state.to_move)]


def _listed(state: State, move: str) -> tuple[int, ...]:
    named = [f"{each.reason} [{each.rule}]" for each in rules.refusals(state.position(), move)]
    if unknown := set(named) - set(REFUSALS):
        raise ValueError(f"{move} is refused as {unknown.pop()}")
    return tuple(map(named.count, REFUSALS))


def _play(state: State, move: Value) -> None:
    state.position().play(move)


def _over(state: State, winner: int | None) -> rules.Position:
    return evolve(state.position(), outcome=Outcome(winner, "line", cube.SHAPE, state.pegs))


def _play_after(state: State, winner: int | None, move: str) -> None:
    _over(state, winner).play(move)


def _moves_after(state: State, winner: int | None) -> int:
    return len(_over(state, winner).legal_moves())


def _legal(state: State) -> tuple[Value, tuple[int, ...]]:
    """The holes that are left out, and how often each rotation is listed."""
    # A real list of holes would take 2^64 paths, so the set that it is made from stands in for it.
    with patch.object(cube, "empty_holes", lambda taken: [(taken,)]):
        moves: list[Value] = state.position().legal_moves()
    (taken,) = [move[0] for move in moves if move not in [*ROTATIONS]] or [-1]
    return taken, tuple(map(moves.count, ROTATIONS))
