"""tictactactic under every option, with impossible shots mixed in."""

from attrs import evolve
from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from tests.games.lockstep import Lockstep, run
from tests.naive.dish import INDENTS, ROWS, other
from tictacspec import Shot, strategies

GAME = "tictactactic"
SHOTS = strategies.moves(GAME).map(lambda parts: Shot(**parts))
PLAYERS = st.sampled_from([1, 2])
MISS = Shot("miss")

while_playing = precondition(lambda self: not self.position.outcome)


def rows_of(board, player):
    return [row for row in ROWS if all(board[INDENTS.index(at)] == str(player) for at in row)]


class TacticMachine(Lockstep):
    game = GAME

    @initialize(options=strategies.options(GAME))
    def set_up(self, options):
        self.start(options)
        self.round_opening = self.position

    @precondition(lambda self: self.position.outcome)
    @rule(shot=SHOTS, options=strategies.options(GAME))
    def shoot_too_late_and_start_again(self, shot, options):
        self.play(shot)
        self.set_up(options)

    @rule(shot=SHOTS)
    def try_any_shot(self, shot):
        self.play(shot)

    @while_playing
    @rule(
        first=st.lists(st.sampled_from(INDENTS), min_size=2, max_size=5),
        shot=SHOTS,
        places=st.permutations([*INDENTS, "out", "out"]),
        count=st.integers(0, 9),
    )
    def scatter_the_balls(self, first, shot, places, count):
        for indent in first:
            self.play(Shot(indent))
        taken = [at for at in reversed(places) if at in self.naive.balls]
        free = [at for at in places if at not in taken[count:] and at != shot.lands]
        displaced = {a: b for a, b in zip(taken[:count], free, strict=False) if a != b}
        self.play(evolve(shot, displaced=displaced))

    @while_playing
    @rule(player=PLAYERS, hub=st.sampled_from(INDENTS), count=st.integers(1, 3))
    def make_rows_through_one_indent(self, player, hub, count):
        rows = [row for row in ROWS if hub in row][:count]
        self.lay_out({player: [at for row in rows for at in row if at != hub] + [hub]})

    @while_playing
    @rule(player=PLAYERS, rows=st.permutations([row for row in ROWS if "b2" in row]))
    def make_three_rows(self, player, rows):
        self.lay_out({player: [at for row in rows[:3] for at in row if at != "b2"] + ["b2"]})

    @while_playing
    @rule(player=PLAYERS, rows=st.permutations(ROWS[:3]), own_row=st.booleans())
    def knock_the_opponent_into_a_row(self, player, rows, own_row):
        own, theirs, spare = rows
        self.lay_out({player: own[:2], other(player): [*theirs[:2], spare[2]]})
        if self.position.to_move != player:
            self.play(MISS)
        self.play(Shot(own[2] if own_row else "miss", displaced={spare[2]: theirs[2]}))

    @while_playing
    @rule(order=st.permutations(range(9)))
    def fill_the_board(self, order):
        self.finish_the_round()
        starter = self.position.to_move
        owner = {"x": starter, "o": other(starter)}
        wanted = {1: [], 2: []}
        for at in order:
            wanted[owner["xoxxoooxx"[at]]].append(INDENTS[at])
        self.lay_out(wanted)

    def finish_the_round(self):
        while self.position != self.round_opening:
            self.play(MISS)

    def lay_out(self, wanted):
        """In a fresh round, each player shoots into the indents that they want, or else misses."""
        self.finish_the_round()
        while any(wanted.values()):
            indents = wanted.get(self.position.to_move)
            self.play(Shot(indents.pop(0)) if indents else MISS)
            if self.position == self.round_opening:
                return

    def check_position(self):
        position = self.position
        for player in (1, 2):
            hand, out = position.hand[player - 1], position.round.player(player).out
            lost = position.score[other(player) - 1]
            assert min(hand, out, lost) >= 0
            assert hand + position.board.count(str(player)) + out + lost == 7, "balls are conserved"
            assert not rows_of(position.board, player), "no live position holds a row"
        assert bool(position.outcome) == (max(position.score) >= 5)
        assert position.outcome or position.hand[position.to_move - 1], "the shooter has a ball"
        plain = [Shot(lands) for lands in (*INDENTS, "miss", "off")]
        legal = [shot for shot in plain if shot.lands not in self.naive.balls]
        assert position.legal_moves() == ([] if position.outcome else legal)

    def check_accepted(self, before, step):
        after = step.position
        gains = [now - then for now, then in zip(after.score, before.score, strict=True)]
        assert min(gains) == 0, "scores never fall, and only one rises"
        if not before.hand[other(before.to_move) - 1]:
            self.reached["shooting alone"] += 1
        if step.last_board is None:
            assert not any(gains)
            if "." not in after.board:
                self.reached["playing on a full board"] += 1
        elif any(gains):
            self.check_win(before, step, winner=1 if gains[0] else 2, prize=max(gains))
            self.round_opening = after
        else:
            opening = self.round_opening
            if opening.options.replay_starter == "other":
                starter = other(opening.to_move)
                turned = evolve(opening.round, shooter=starter, starter=starter)
                self.round_opening = evolve(opening, round=turned)
            assert after == self.round_opening, "a tie restores the round's opening position"
            cause = "out of balls" if "." in step.last_board else "a full board"
            self.reached[f"tie: {'both rows' if rows_of(step.last_board, 1) else cause}"] += 1

    def check_win(self, before, step, winner, prize):
        rows = rows_of(step.last_board, winner)
        assert 1 <= prize <= len(rows)
        self.reached[["a single", "a double", "three or more"][min(prize, 3) - 1]] += 1
        if winner != before.to_move:
            self.reached["the opponent's row"] += 1
        if rows_of(step.last_board, other(winner)):
            self.reached["the shooter's row first"] += 1
        if outcome := step.position.outcome:
            assert sorted(map(sorted, outcome.lines)) == sorted(map(sorted, rows))
            self.reached[f"won by {outcome.winner}"] += 1
            self.reached["five balls" if max(step.position.score) == 5 else "over five"] += 1


def test_the_machine_keeps_every_invariant_and_gets_everywhere():
    reached = run(TacticMachine, examples=120, steps=16)
    assert reached.keys() == {
        *("occupied", "no-ball", "game-over"),
        *("tie: out of balls", "tie: a full board", "tie: both rows"),
        *("a single", "a double", "three or more", "the opponent's row", "the shooter's row first"),
        *("shooting alone", "playing on a full board"),
        *("won by 1", "won by 2", "five balls", "over five"),
    }
