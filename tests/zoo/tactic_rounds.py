"""Mistakes in rows, rounds and the score in tictactactic, as patches to tests/naive/dish.py."""

from tests.zoo.fault import table

ROWS = "ROWS = ACROSS + DOWN + DIAGONALS"
JUDGE = "self.judge(shooter)"
COUNT = "rows = self.count_rows()"
SHOOTER_WINS = "self.win_round(shooter, rows[shooter])"
OPPONENT_WINS = "self.win_round(opponent, rows[opponent])"
FULL = "len(self.balls) == 9"
NO_BALLS = "self.hand[1] == 0 and self.hand[2] == 0"
REPLAY = "self.start_round(self.starter)"
NEXT_ROUND = "self.start_round(self.next_starter(player))"
HAND = "7 - self.score[other(player)]"
PER_ROW = "min(rows, 7 - self.score[player])"
ALTERNATE = "return other(self.starter)"
FIVE = "self.score[player] >= 5"

FAULTS = table(
    "tictactactic",
    {
        "tactic.row.wins": {
            "White's rows are overlooked": {"if owner(a) and": "if owner(a) == 1 and"},
            "the ball goes to the round's loser": {
                "self.score[player] +=": "self.score[other(player)] +="
            },
        },
        "tactic.row.eight": {
            "diagonals are no rows": {ROWS: "ROWS = ACROSS + DOWN"},
            "column c is no row": {ROWS: "ROWS = ACROSS + DOWN[:2] + DIAGONALS"},
            "a row wraps round the edge": {ROWS: ROWS + ' + [["c1", "a2", "b2"]]'},
            "a broken diagonal is a row": {ROWS: ROWS + ' + [["b1", "c2", "a3"]]'},
        },
        "tactic.row.at-rest": {
            "only rows through the shot ball are seen": {
                JUDGE: 'self.landed = shot["lands"]\n' + JUDGE,
                "for a, b, c in ROWS:": (
                    "for a, b, c in [row for row in ROWS if self.landed in row]:"
                ),
            },
            "a foul ball makes a row before it is lifted": {
                "if not foul:": (
                    'if foul and shot["lands"] in INDENTS and shot["lands"] not in self.balls:\n'
                    '    self.balls[shot["lands"]] = shooter\n'
                    "    if not self.count_rows()[shooter]:\n"
                    '        del self.balls[shot["lands"]]\n'
                    "if not foul:"
                )
            },
            "rows aren't judged after a foul": {
                JUDGE: "self.foul = foul\n" + JUDGE,
                COUNT: "rows = {1: 0, 2: 0} if self.foul else self.count_rows()",
            },
        },
        "tactic.row.at-once": {
            "rows are judged only when the balls run out": {
                COUNT: "rows = {1: 0, 2: 0} if any(self.hand.values()) else self.count_rows()"
            },
        },
        "tactic.row.opponent": {
            "the opponent's row waits for their shot": {"elif rows[opponent]:": "elif False:"},
            "the shooter wins with the opponent's row": {
                OPPONENT_WINS: "self.win_round(shooter, rows[opponent])"
            },
            "a double made for the opponent wins one ball": {
                OPPONENT_WINS: "self.win_round(opponent, 1)"
            },
        },
        "tactic.row.both": {
            "Black wins when both have rows": {
                "elif rows[shooter]:": "elif rows[shooter] and not (opponent == 1 and rows[1]):"
            },
            "rows of both colours make a double": {
                SHOOTER_WINS: "self.win_round(shooter, rows[1] + rows[2])"
            },
            "both score when both have rows": {
                "self.replay()  # both colours": (
                    "self.score = {player: min(4, won + 1) for player, won in self.score.items()}\n"
                    "self.replay()"
                )
            },
        },
        "tactic.row.double": {
            "a double wins one ball": {
                "if rows <= 2:": "if rows == 2:\n    return 1\nif rows <= 2:"
            },
            "the two diagonals count as one row": {
                COUNT: COUNT
                + '\nif self.board()[::2] in ("11111", "22222"):\n    rows[self.balls["b2"]] -= 1'
            },
        },
        "tactic.row.extra": {
            "three rows win one ball": {"return 2": "return 1"},
            "per-row stops at three": {PER_ROW: "min(rows, 3, 7 - self.score[player])"},
            "per-row wins more balls than there are": {PER_ROW: "rows"},
            "per-row is capped by the loser's hand": {
                PER_ROW: "max(2, min(rows, self.hand[other(player)]))"
            },
        },
        "tactic.round.balls-won": {
            "every round starts with seven each": {HAND: "7"},
            "the winner shoots the balls won": {HAND: HAND + " + self.score[player]"},
            "the winner is the one left short": {HAND: "7 - self.score[player]"},
            "a double costs the loser one ball": {
                "self.winner = None": "self.winner = None\nself.rounds = {1: 0, 2: 0}",
                HAND: "7 - self.rounds[other(player)]",
                NEXT_ROUND: "self.rounds[player] += 1\n" + NEXT_ROUND,
            },
            "a ball lost is won back first": {
                "if " + FIVE: (
                    "if self.score[other(player)]:\n"
                    "    self.score[other(player)] -= 1\n"
                    "    self.score[player] -= 1\n"
                    "if "
                )
                + FIVE
            },
        },
        "tactic.round.next-starter": {
            "alternate follows the last shot": {ALTERNATE: "return other(self.to_move)"},
            "alternate never gets back to the first starter": {
                ALTERNATE: 'return other(self.options["first"])'
            },
            "alternate goes by the parity of the score": {
                ALTERNATE: (
                    'return (self.options["first"] + self.score[1] + self.score[2] + 1) % 2 + 1'
                )
            },
            "same means Black": {'return self.options["first"]': "return 1"},
            "same means whoever started the last replay": {
                'return self.options["first"]': "return self.starter"
            },
            "winner means the last shooter": {"return round_winner": "return self.to_move"},
            "loser means whoever is behind": {
                "return other(round_winner)": (
                    "return min(other(round_winner), round_winner, key=self.score.get)"
                )
            },
        },
        "tactic.round.solo": {
            "the first empty hand ends the round": {NO_BALLS: "self.hand[opponent] == 0"},
            "the turn passes to an empty hand": {
                "elif self.hand[opponent] > 0:": "else:",
                NO_BALLS: "self.hand[1] <= 0 and self.hand[2] <= 0",
            },
            "only Black shoots on alone": {
                NO_BALLS: "self.hand[1] == 0 and (self.hand[2] == 0 or opponent == 1)"
            },
        },
        "tactic.round.full": {
            "a full board is replayed despite a row": {
                COUNT: f"rows = {{1: 0, 2: 0}} if {FULL} else self.count_rows()"
            },
            "eight balls fill the board": {FULL: "len(self.balls) == 8"},
            "nine fair shots fill the board": {
                "self.balls = {}": "self.balls = {}\nself.landed = 0",
                "if not foul:": "if not foul:\n    self.landed += 1",
                FULL: "self.landed == 9",
            },
        },
        "tactic.round.full-early": {
            "play-on is ignored": {' and self.options["full_board"] == "replay"': ""},
            "play-on stops at the first empty hand": {
                'self.options["full_board"] == "replay"': (
                    '(self.options["full_board"] == "replay" or 0 in self.hand.values())'
                )
            },
        },
        "tactic.round.out-of-balls": {
            "the last ball can't make a row": {
                COUNT: f"rows = {{1: 0, 2: 0}} if {NO_BALLS} else self.count_rows()"
            },
            "more balls on the board win a spent round": {
                "self.replay()  # out of balls": (
                    "lead = sum(1 if owner == 1 else -1 for owner in self.balls.values())\n"
                    "self.win_round(1 if lead > 0 else 2, 1) if lead else self.replay()"
                )
            },
        },
        "tactic.round.replay": {
            "replay_starter is ignored": {'self.options["replay_starter"] == "other"': "False"},
            "other means whoever didn't shoot last": {
                "self.starter = other(self.starter)": "self.starter = other(self.to_move)"
            },
            "the game's first starter starts a replay": {
                REPLAY: 'self.start_round(self.options["first"])'
            },
            "a replay deals seven each": {REPLAY: REPLAY + "\nself.hand = {1: 7, 2: 7}"},
            "a replay counts as a round for alternating": {
                REPLAY: REPLAY + "\nself.replayed = not self.replayed",
                "self.winner = None": "self.winner = None\nself.replayed = False",
                ALTERNATE: (
                    "replayed, self.replayed = self.replayed, False\n"
                    "return self.starter if replayed else other(self.starter)"
                ),
            },
            "a replay wipes the score": {REPLAY: "self.score = {1: 0, 2: 0}\n" + REPLAY},
            "the third replay in a game changes the starter": {
                REPLAY: (
                    "self.replays += 1\n"
                    "self.start_round(other(self.starter) if self.replays == 3 else self.starter)"
                ),
                "self.winner = None": "self.winner = None\nself.replays = 0",
            },
        },
        "tactic.game.five": {
            "four balls win": {">= 5": ">= 4"},
            "six balls are needed": {">= 5": "> 5"},
            "only exactly five balls win": {">= 5": "== 5"},
            "five balls between them end the game": {FIVE: "self.score[1] + self.score[2] >= 5"},
            "a lead of two is needed": {
                FIVE: FIVE + " and self.score[player] > self.score[other(player)] + 1"
            },
            "the last shooter wins the game": {
                "self.winner = player": "self.winner = self.to_move"
            },
        },
        "tactic.game.past-five": {
            "final_score is ignored": {'self.options["final_score"] == "five"': "False"},
            "only Black's score stops at five": {
                'self.options["final_score"] == "five"': (
                    'self.options["final_score"] == "five" and player == 1'
                )
            },
        },
        "tactic.game.over": {
            "shots are taken after the end": {"if self.winner is not None:": "if False:"},
            "shots are taken after White has won": {
                "if self.winner is not None:": "if self.winner == 1:"
            },
        },
        "protocol.board": {
            "the board is sent column by column": {
                "for indent in INDENTS])": "for indent in sorted(INDENTS)])"
            },
        },
        "protocol.stands-alone": {
            "the score outlives an unfinished game": {
                "class Tictactactic:": "class Tictactactic:\n    score = {1: 0, 2: 0}",
                "self.score = {1: 0, 2: 0}": (
                    "if max(self.score.values()) >= 5:\n    self.score.update({1: 0, 2: 0})"
                ),
            },
        },
    },
)
