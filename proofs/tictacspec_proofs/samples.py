"""A check on the proofs themselves: plain games, with nothing symbolic and nothing swapped."""

from collections.abc import Callable
from random import Random
from types import ModuleType

from tictacspec import new_game
from tictacspec_proofs.boards import shown
from tictacspec_proofs.boards.games import text_of
from tictacspec_proofs.boards.geometry import CUBE, GRID, ROTATIONS, Board, union
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.tactic import effects as tactic_effects
from tictacspec_proofs.tactic import reference as tactic_reference
from tictacspec_proofs.tactic import state as tactic
from tictacspec_proofs.turn import effects as turn_effects
from tictacspec_proofs.turn import reference as turn_reference
from tictacspec_proofs.turn import state as turn

SUBJECT = Subject("samples", "Plain games")

_MOST_MOVES = 80


@SUBJECT.by("sample")
def plain_games_of_pegs_agree(prover: Prover) -> None:
    """In twelve seeded games of Tic Tac Turn and two of Qubic, the reference on plain values does
    and shows what the theorems say, and an earlier position still does so after the game."""
    chance = Random(1)
    for setup in [*chance.sample(turn.setups(turn.TURN), 12), *[turn.QUBIC_SETUP] * 2]:
        odds = chance.choice([0.1, 0.4, 0.97]) if setup.rotates else 0.05

        def choose(_: Value, odds: float = odds) -> tuple[str, Value]:
            move = chance.choice([*ROTATIONS] if chance.random() < odds else CUBE.names)
            return move, move

        game = _Game(prover, turn_effects, turn_reference, CUBE)
        game.play(setup.game, setup.settings, setup, choose, turn.MOVES)


@SUBJECT.by("sample")
def plain_games_of_shots_agree(prover: Prover) -> None:
    """The same holds in ten seeded games of tictactactic, with shots given as values and as
    text."""
    chance = Random(1)

    def choose(state: tactic.State) -> tuple[tactic.Flight, Value]:
        held = [name for at, name in enumerate(GRID.names) if union(state.balls) >> at & 1]
        sources = chance.sample(held, min(len(held), chance.choice([0, 0, 0, 1, 2])))
        moved = [
            (x, chance.choice([to for to in (*GRID.names, "out") if to != x])) for x in sources
        ]
        free = [name for name in tactic.LANDINGS if name not in held]
        flight = tactic.Flight(
            chance.choice(
                [free[0], free[-3], chance.choice(tactic.LANDINGS)] if free[2:] else free
            ),
            chance.choice(["cw", "ccw"]),
            chance.choice([180, 181, 270, 270, 270, 720]),
            chance.random() < 0.2,
            chance.choice([179, 180]),
            tuple(moved),
        )
        return flight, str(flight) if chance.random() < 0.5 else tactic_reference.plain_shot_of(
            flight
        )

    for setup in chance.sample(tactic.setups(), 10):
        game = _Game(prover, tactic_effects, tactic_reference, GRID)
        game.play(
            tactic.TACTIC, setup._asdict(), setup, choose, [*map(tactic.Flight, tactic.LANDINGS)]
        )


class _Game:
    def __init__(self, prover: Prover, effects: ModuleType, reference: ModuleType, board: Board):
        self._prover, self._effects, self._reference, self._board = (
            prover,
            effects,
            reference,
            board,
        )

    def play(
        self, name: str, settings: Value, setup: Value, choose: Callable[..., Value], plain: Value
    ) -> None:
        position, state = new_game(name, **settings), self._effects.opening(setup)
        seen, moves = [], list[str]()
        while len(moves) < _MOST_MOVES:
            move, given = choose(state)
            moves.append(str(move))
            about = state, text_of(name, settings, moves)
            legal = tuple(not any(self._effects.grounds(state, x).values()) for x in plain)
            seen.append((position, state, legal, about))
            self._check(*seen[-1])
            grounds = shown.listing(self._effects.grounds(state, move))
            step = shown.tried(position, given, self._reference.state_of, self._board)
            after = state if grounds else self._effects.after(state, move)
            self._prover.equal("the grounds against the last move", step.grounds, grounds, about)
            self._prover.equal("the position after the last move", step.after, after, about)
            self._prover.equal("explain agrees with play", step.explain_agrees, True, about)
            if not state.goes_on:
                break
            position, state = position if grounds else position.play(given), after
        for each in seen:
            self._check(*each)

    def _check(self, position: Value, state: Value, legal: Value, about: Value) -> None:
        found, equal = shown.shown(position, self._board, len(state.hand)), self._prover.equal
        equal("what the position shows", found, state.shown, about)
        equal("the types of what it shows", repr(found[2:]), repr(state.shown[2:]), about)
        twin = self._reference.position_of(state)
        equal(
            "it is equal to its twin", (position, hash(position)) == (twin, hash(twin)), True, about
        )
        moves = position.legal_moves()
        equal("the legal moves", self._reference.times_listed(moves), legal, about)
        moves.clear()  # which must spoil no later list
        if position.outcome:
            listed = shown.lines_listed(position.outcome, self._board, state.judged)
            equal("the outcome lists the lines", listed, True, about)
