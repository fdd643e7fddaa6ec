"""tictactactic, from the text of the specification alone.

The zoo patches this file by its text, so keep one plain statement for each rule.
"""

INDENTS = [column + row for row in "123" for column in "abc"]
ACROSS = [[column + row for column in "abc"] for row in "123"]
DOWN = [[column + row for row in "123"] for column in "abc"]
DIAGONALS = [["a1", "b2", "c3"], ["c1", "b2", "a3"]]
ROWS = ACROSS + DOWN + DIAGONALS
OPTIONS = {
    "first": [1, 2],
    "halfway": ["more-than", "at-least"],
    "foul_displacement": ["stands", "restored"],
    "both_rows": ["shooter", "replay"],
    "extra_rows": ["two", "per-row"],
    "next_starter": ["alternate", "loser", "winner", "same"],
    "full_board": ["replay", "play-on"],
    "replay_starter": ["same", "other"],
    "final_score": ["actual", "five"],
}


def other(player):
    return 3 - player


class Tictactactic:
    def __init__(self, options):
        self.options = options
        self.score = {1: 0, 2: 0}
        self.winner = None
        self.last_board = None
        self.start_round(options["first"])

    def start_round(self, starter):
        self.starter = starter
        self.to_move = starter
        self.balls = {}
        self.hand = {player: 7 - self.score[other(player)] for player in (1, 2)}

    def play(self, shot):
        """Settle the shot, or return every reason to refuse it."""
        reasons = self.objections(shot)
        if reasons:
            return reasons
        shooter = self.to_move
        foul = self.is_foul(shot)
        self.hand[shooter] -= 1
        if not (foul and self.options["foul_displacement"] == "restored"):
            self.displace(shot["displaced"])
        if not foul:
            self.balls[shot["lands"]] = shooter
        self.judge(shooter)
        return []

    def objections(self, shot):
        if self.winner is not None:
            return ["game-over"]
        reasons = []
        displaced = shot["displaced"]
        if any(source not in self.balls for source in displaced):
            reasons.append("no-ball")
        at_rest = [indent for indent in self.balls if indent not in displaced]
        at_rest += [target for target in displaced.values() if target != "out"]
        if shot["lands"] in INDENTS:
            at_rest.append(shot["lands"])
        if len(set(at_rest)) < len(at_rest):
            reasons.append("occupied")
        return reasons

    def is_foul(self, shot):
        travel, deflected_at = shot["travel"], shot["deflected_at"]
        if shot["lands"] in ("miss", "off"):
            return True
        if travel < 180:
            return True
        if travel == 180 and self.options["halfway"] == "more-than":
            return True
        return deflected_at is not None and deflected_at < 180

    def displace(self, displaced):
        lifted = {source: self.balls.pop(source) for source in displaced}
        for source, target in displaced.items():
            if target != "out":
                self.balls[target] = lifted[source]

    def count_rows(self):
        rows = {1: 0, 2: 0}
        owner = self.balls.get
        for a, b, c in ROWS:
            if owner(a) and owner(a) == owner(b) == owner(c):
                rows[owner(a)] += 1
        return rows

    def judge(self, shooter):
        rows = self.count_rows()
        opponent = other(shooter)
        if rows[shooter] and rows[opponent] and self.options["both_rows"] == "replay":
            self.replay()  # both colours
        elif rows[shooter]:
            self.win_round(shooter, rows[shooter])
        elif rows[opponent]:
            self.win_round(opponent, rows[opponent])
        elif len(self.balls) == 9 and self.options["full_board"] == "replay":
            self.replay()  # a full board
        elif self.hand[1] == 0 and self.hand[2] == 0:
            self.replay()  # out of balls
        elif self.hand[opponent] > 0:
            self.to_move = opponent

    def replay(self):
        self.last_board = self.board()
        if self.options["replay_starter"] == "other":
            self.starter = other(self.starter)
        self.start_round(self.starter)

    def win_round(self, player, rows):
        self.last_board = self.board()
        self.score[player] += self.prize(player, rows)
        if self.score[player] >= 5:
            self.winner = player
            if self.options["final_score"] == "five":
                self.score[player] = 5
        self.start_round(self.next_starter(player))

    def prize(self, player, rows):
        if rows <= 2:
            return rows
        if self.options["extra_rows"] == "two":
            return 2
        return min(rows, 7 - self.score[player])

    def next_starter(self, round_winner):
        if self.options["next_starter"] == "winner":
            return round_winner
        if self.options["next_starter"] == "loser":
            return other(round_winner)
        if self.options["next_starter"] == "same":
            return self.options["first"]
        return other(self.starter)

    def board(self):
        return "".join([".12"[self.balls.get(indent, 0)] for indent in INDENTS])

    def observe(self):
        seen = {"board": self.board(), "score": [self.score[1], self.score[2]]}
        if self.winner is None:
            seen.update(status="playing", to_move=self.to_move)
        else:
            seen.update(status="won", winner=self.winner)
        return seen

    def optional_keys(self):
        keys = {"hand": [self.hand[1], self.hand[2]]}
        if self.last_board is not None:
            keys["last_board"] = self.last_board
        return keys
