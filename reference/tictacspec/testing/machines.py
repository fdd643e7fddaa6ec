"""The machine of each game: the plans that it follows, and its own invariants."""

from typing import ClassVar

from hypothesis.stateful import invariant, rule

from tictacspec.games import GAMES
from tictacspec.games.tactic.model import Shot
from tictacspec.playtest.steering import placing, rotating, rounds
from tictacspec.protocol.fouls import with_fouls
from tictacspec.testing import invariants
from tictacspec.testing.attributes import check_choice
from tictacspec.testing.base import Machine


class _PlacingMachine(Machine):
    """The rules for any game in which the players take turns to place a piece."""

    @rule()
    def play_at_random(self) -> None:
        self._follow(placing.play_at_random)

    @rule()
    def build_lines(self) -> None:
        self._follow(placing.build_a_line, times=5)

    @rule()
    def build_near_lines(self) -> None:
        self._follow(placing.build_a_near_line, times=2)

    @rule()
    def fill_a_new_board(self) -> None:
        self._start_any_game()
        self._follow(placing.place_every_piece)


class TicTacToeMachine(_PlacingMachine):
    """Tests an engine for tic-tac-toe."""

    _tested_game = GAMES["tic-tac-toe"]
    _examples = 50

    @invariant()
    def balls_are_conserved(self) -> None:
        invariants.pieces_are_conserved(self._latest)


class QubicMachine(_PlacingMachine):
    """Tests an engine for Qubic."""

    _tested_game = GAMES["qubic"]

    @invariant()
    def pegs_are_conserved(self) -> None:
        invariants.pieces_are_conserved(self._latest)


class TicTacTurnMachine(_PlacingMachine):
    """Tests an engine for Tic Tac Turn."""

    _tested_game = GAMES["tic-tac-turn"]

    @rule()
    def turn_and_turn_back(self) -> None:
        self._follow(rotating.turn_and_turn_back, times=3)

    @rule()
    def keep_turning(self) -> None:
        self._follow(rotating.keep_turning)

    @rule()
    def empty_the_trays(self) -> None:
        self._follow(rotating.empty_the_trays)

    @rule()
    def turn_a_symmetrical_level(self) -> None:
        self._follow(rotating.turn_a_symmetrical_level)

    @rule()
    def turn_into_lines(self) -> None:
        self._follow(rotating.turn_into_lines, times=3)

    @invariant()
    def pegs_are_conserved(self) -> None:
        invariants.pieces_are_conserved(self._latest)

    @invariant()
    def a_rotation_moves_one_level(self) -> None:
        invariants.a_rotation_moves_one_level(self._latest)


class TictactacticMachine(Machine):
    """Tests an engine for tictactactic."""

    fouls: ClassVar[str] = "judged"

    _tested_game = GAMES["tictactactic"]
    _examples = 150

    def __init__(self) -> None:
        super().__init__()
        check_choice("fouls", type(self).fouls, ("judged", "told"))

    def _as_sent(self, move: Shot) -> object:
        if type(self).fouls == "judged":
            return move.to_dict()
        [told] = with_fouls(self._tested_game, self._options, [move])
        return told

    @rule()
    def shoot_at_random(self) -> None:
        self._follow(rounds.shoot_at_random, times=3)

    @rule()
    def make_rows(self) -> None:
        self._follow(rounds.make_rows)

    @rule()
    def make_many_rows_in_a_new_game(self) -> None:
        self._start_any_game()
        self._follow(rounds.make_many_rows)

    @rule()
    def knock_into_rows(self) -> None:
        self._follow(rounds.knock_into_rows, times=2)

    @rule()
    def fill_the_board(self) -> None:
        self._follow(rounds.fill_the_board)

    @rule()
    def run_out_of_balls(self) -> None:
        self._follow(rounds.run_out_of_balls)

    @rule()
    def finish_the_match(self) -> None:
        self._follow(rounds.finish_the_match)

    @invariant()
    def balls_are_conserved(self) -> None:
        invariants.balls_are_conserved(self._latest)

    @invariant()
    def a_tie_replays_the_round(self) -> None:
        invariants.a_tie_replays_the_round(self._tested_game, self._latest)
