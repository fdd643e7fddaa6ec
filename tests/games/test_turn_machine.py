"""Tic Tac Turn under every option, with illegal moves mixed in."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from tests.games.lockstep import Lockstep, run
from tests.naive.cube import HOLES, LINES, LINES_THROUGH, ROTATIONS, TABLES
from tictacspec import strategies

GAME = "tic-tac-turn"
NAMES = list(HOLES)
UPPER_ROTATIONS = st.sampled_from([name for name in ROTATIONS if name[0] != "1"])
THROUGH_THE_LEVELS = [line for line in LINES if line[0] // 16 != line[3] // 16]

while_playing = precondition(lambda self: not self.position.outcome)


def opposite(rotation):
    return rotation[0] + ("cw" if rotation.endswith("ccw") else "ccw")


class TurnMachine(Lockstep):
    game = GAME

    @initialize(options=strategies.options(GAME))
    def set_up(self, options):
        self.start(options)

    @precondition(lambda self: self.position.outcome)
    @rule(move=strategies.moves(GAME), options=strategies.options(GAME))
    def move_too_late_and_start_again(self, move, options):
        self.play(move)
        self.start(options)

    @rule(moves=st.lists(strategies.moves(GAME) | st.sampled_from([*ROTATIONS]), min_size=1))
    def try_any_moves(self, moves):
        for move in moves:
            self.play(move)

    @while_playing
    @rule(rotation=UPPER_ROTATIONS, between=st.lists(strategies.moves(GAME), max_size=1))
    def turn_and_turn_back(self, rotation, between):
        for move in (rotation, *between, opposite(rotation)):
            self.play(move)

    @while_playing
    @rule(rotations=st.lists(UPPER_ROTATIONS, min_size=1, max_size=3), count=st.integers(22, 26))
    def keep_turning(self, rotations, count):
        for move in (rotations * count)[:count]:
            self.play(move)

    @while_playing
    @rule(start=st.integers(0, 63), stride=st.sampled_from([1, 7, 11, 27]), left=st.integers(0, 2))
    def empty_the_trays(self, start, stride, left):
        order = [(start + stride * step) % 64 for step in range(64)]
        for _ in range(sum(self.position.hand) - left):
            if not self.position.outcome:
                self.play(self.quiet_move(order))
        self.play(NAMES[start])

    @while_playing
    @rule(line=st.sampled_from(LINES).flatmap(st.permutations), seat=st.integers(0, 3))
    def build_a_line(self, line, seat):
        self.place_all({seat % self.options["players"] + 1: line})

    @while_playing
    @rule(
        rotation=UPPER_ROTATIONS,
        lines=st.lists(st.sampled_from(THROUGH_THE_LEVELS), min_size=4, max_size=4, unique_by=min),
        left_out=st.sets(st.integers(1, 4), max_size=2),
        wait=st.integers(0, 3),
    )
    def turn_into_lines(self, rotation, lines, left_out, wait):
        if min(self.position.hand) < 10:
            self.start(self.options)
        back = TABLES[opposite(rotation)]
        wanted = {
            player: [back.get(hole, hole) for hole in line]
            for player, line in enumerate(lines[: self.options["players"]], 1)
            if player not in left_out
        }
        self.place_all(wanted)
        for _ in range(wait):
            self.play(self.quiet_move(range(64)))
        self.play(rotation)

    def place_all(self, wanted):
        """Each player takes the holes that they want, and otherwise keeps out of the way."""
        spare = [hole for hole in range(64) if not any(hole in holes for holes in wanted.values())]
        for _ in range(4 * self.options["players"]):
            board = self.position.board
            holes = [hole for hole in wanted.get(self.position.to_move, ()) if board[hole] == "."]
            if not self.position.outcome:
                self.play(NAMES[holes[0]] if holes else self.quiet_move(spare))

    def quiet_move(self, holes):
        """The first of these holes that makes no line, or failing that any legal move."""
        board, mark = self.position.board, str(self.position.to_move)
        for hole in holes if self.position.hand[self.position.to_move - 1] else ():
            threats = ([board[at] for at in line].count(mark) for line in LINES_THROUGH[hole])
            if board[hole] == "." and max(threats) < 3:
                return NAMES[hole]
        return next(iter(self.position.legal_moves()), "2cw")

    def line_owners(self):
        board = self.position.board
        full = (board[a] for a, b, c, d in LINES if board[a] == board[b] == board[c] == board[d])
        return {int(mark) for mark in full if mark != "."}

    def check_position(self):
        position = self.position
        for player, tray in enumerate(position.hand, 1):
            assert tray >= 0
            assert tray + position.board.count(str(player)) == 16, "pegs are conserved"
        if not position.outcome:
            assert not self.line_owners(), "no live position holds a line"
            assert position.legal_moves(), "a live position has a move"

    def check_accepted(self, before, step):
        after = step.position
        if not before.hand[before.to_move - 1]:
            self.reached["a move with an empty tray"] += 1
        if outcome := after.outcome:
            owners = self.line_owners()
            assert outcome.winner in owners or outcome.winner is None
            assert (outcome.reason == "simultaneous") == (len(owners) > 1)
            assert bool(outcome.lines) == bool(owners)
            self.reached[f"{'won' if outcome.winner else 'drawn'}: {outcome.reason}"] += 1
            self.reached[f"an end for {self.options['players']}"] += 1
            if outcome.winner not in (None, before.to_move):
                self.reached["won by another's move"] += 1


def test_the_machine_keeps_every_invariant_and_gets_everywhere():
    reached = run(TurnMachine, examples=180, steps=14)
    assert reached.keys() == {
        *("occupied", "no-pegs", "fixed-level", "take-back", "game-over"),
        *("won: line", "won: simultaneous", "won by another's move"),
        *("drawn: simultaneous", "drawn: 24-rotations", "drawn: last-peg"),
        *("an end for 2", "an end for 3", "an end for 4"),
        "a move with an empty tray",
    }
