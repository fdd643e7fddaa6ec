"""tictactactic under every option, with impossible shots mixed in."""

from attrs import evolve

from tests.games.lockstep import Lockstep, run
from tests.naive.dish import INDENTS, OPTIONS, ROWS, other
from tictacspec import Shot
from tictacspec.testing import TictactacticMachine


def rows_of(board, player):
    return [row for row in ROWS if all(board[INDENTS.index(at)] == str(player) for at in row)]


class TacticMachine(Lockstep, TictactacticMachine):
    game = "tictactactic"
    options = OPTIONS

    def start(self, options):
        super().start(options)
        self.round_opening = self.position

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
            if opening.agreed.replay_starter == "other":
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
    goals = {
        *("occupied", "no-ball", "game-over"),
        *("tie: out of balls", "tie: a full board", "tie: both rows"),
        *("a single", "a double", "three or more", "the opponent's row", "the shooter's row first"),
        *("shooting alone", "playing on a full board"),
        *("won by 1", "won by 2", "five balls", "over five"),
    }
    assert run(TacticMachine, goals) == goals
