"""Mistakes in lines and endings in Tic Tac Turn, as patches to tests/naive/cube.py."""

from tests.zoo.fault import table

ALL_LINES = "return lines"
AFTER_PLACING = "self.owners(LINES_THROUGH[HOLES[move]])"
AFTER_TURNING = "self.owners(LINES)"
SEVERAL = "len(set(owners)) > 1"
FIRST_IN_TURN = "self.winner = player"
LAST_PEG = "sum(self.trays.values()) == 0"
ROTATIONS = "self.rotations_in_a_row == 24"
OVER = 'if self.status != "playing":'

FAULTS = table(
    "tic-tac-turn",
    {
        "turn.win.four": {
            "a row wraps into the next": {
                ALL_LINES: "return [*lines, [(1, 2, 1), (1, 3, 1), (1, 0, 2), (1, 1, 2)]]"
            },
            "a broken diagonal wins": {
                ALL_LINES: "return lines + [[(z, (i + 1) % 4, i) for i in SIDE] for z in SIDE]"
            },
            "a line bends at its last hole": {
                ALL_LINES: "return [*lines, [(0, 1, 2), (1, 1, 2), (2, 1, 2), (3, 2, 2)]]"
            },
            "the fourth peg may be anyone's": {
                "== cells[c] == cells[d]": "== cells[c] and cells[d] != EMPTY"
            },
            "player 4's lines are overlooked": {"cells[a] != EMPTY and": 'cells[a] in "123" and'},
            "a line is seen only from its ends": {
                "if hole in line]": "if hole in (line[0], line[3])]"
            },
            "lines are judged before the peg lands": {
                "self.place(HOLES[move])": "owners = self.owners(LINES)\nself.place(HOLES[move])",
                "owners = " + AFTER_PLACING: "pass",
            },
            "two lines by one peg count as a tie": {SEVERAL: "len(owners) > 1"},
        },
        "turn.line.level": {
            "the levels have one diagonal": {
                "lines.append([(level, 3 - i, i) for i in SIDE])": "pass"
            },
            "the top level has no lines": {"for level in SIDE:": "for level in range(3):"},
            "column c of level 3 is missing": {
                ALL_LINES: "lines.remove([(2, 2, i) for i in SIDE])\nreturn lines"
            },
        },
        "turn.line.through-levels": {
            "only lines in one level count": {ALL_LINES: "return lines[:40]"},
        },
        "turn.line.upright": {
            "column d has no upright lines": {
                "[[(i, column, row) for i in SIDE] for column in SIDE]": (
                    "[[(i, column, row) for i in SIDE] for column in range(3)]"
                )
            },
            "one upright line is not listed under one of its holes": {
                "class TicTacTurn:": "LINES_THROUGH[41].remove([9, 25, 41, 57])\nclass TicTacTurn:"
            },
        },
        "turn.line.slant": {
            "lines slant only to the right": {
                "lines.append([(i, 3 - i, row) for i in SIDE])": "pass"
            },
            "the slant along row 3 is missing": {
                ALL_LINES: "lines.remove([(i, i, 2) for i in SIDE])\nreturn lines"
            },
        },
        "turn.line.slant-both-ways": {
            "no line slants along a column": {
                "for column in SIDE:\n        lines": "for column in ():\n    lines"
            },
            "only the outer columns have falling slants": {
                "lines.append([(i, column, 3 - i) for i in SIDE])": (
                    "if column in (0, 3):\n    lines.append([(i, column, 3 - i) for i in SIDE])"
                )
            },
        },
        "turn.line.corner": {
            "one corner line is listed twice, another never": {
                "(i, 3 - i, 3 - i)": "(3 - i, 3 - i, 3 - i)"
            },
        },
        "turn.win.by-rotation": {
            "no line is looked for after a rotation": {AFTER_TURNING: "[]"},
            "only upright lines are looked for after a rotation": {
                AFTER_TURNING: "self.owners([line for line in LINES if line[1] - line[0] == 16])"
            },
            "corner lines aren't looked for after a rotation": {
                AFTER_TURNING: "self.owners(LINES[:72])"
            },
            "no line is looked for after 2ccw": {
                AFTER_TURNING: 'self.owners(LINES) if move != "2ccw" else []'
            },
        },
        "turn.win.for-another": {
            "only the mover's lines are looked for": {"if owners:": "if self.to_move in owners:"},
            "the mover wins with anyone's line": {
                FIRST_IN_TURN: "self.winner = player if len(set(owners)) > 1 else self.to_move"
            },
            "only the mover and the next player can win": {
                "if owners:": "if self.to_move in owners or self.after(self.to_move) in owners:"
            },
        },
        "turn.win.simultaneous": {
            "the lowest seat wins a tie": {FIRST_IN_TURN: "self.winner = min(owners)"},
            "the mover comes last in a tie": {
                "player = self.to_move": "player = self.after(self.to_move)"
            },
            "a tie without the mover goes to the lowest seat": {
                FIRST_IN_TURN: "self.winner = player if player == self.to_move else min(owners)"
            },
            "the player with more lines wins a tie": {
                FIRST_IN_TURN: "self.winner = max([player, *owners], key=owners.count)"
            },
            "a tie is drawn only if the mover is in it": {
                SEVERAL: SEVERAL + " and self.to_move in owners"
            },
            "a tie of three isn't drawn": {SEVERAL: "len(set(owners)) == 2"},
        },
        "turn.end.draw": {
            "23 rotations draw": {"== 24": "== 23"},
            "25 rotations draw": {"== 24": "== 25"},
            "12 rotations each draw": {"== 24": "== 12 * self.players"},
            "placing doesn't restart the count": {
                "self.rotations_in_a_row, self.last_rotation = 0, None": "self.last_rotation = None"
            },
            "a take-back takes one off the count": {
                "self.rotations_in_a_row += 1": (
                    "self.rotations_in_a_row += -1 if self.takes_back(*ROTATIONS[move]) else 1"
                )
            },
            "a full board draws under 24-rotations": {
                ROTATIONS: ROTATIONS + " or EMPTY not in self.cells"
            },
            "the first empty tray draws": {LAST_PEG: "0 in self.trays.values()"},
            "last-peg waits for a full board": {LAST_PEG: "EMPTY not in self.cells"},
            "last-peg looks at two trays only": {LAST_PEG: "self.trays[1] + self.trays[2] == 0"},
            "rotations draw under last-peg too": {LAST_PEG: f"{LAST_PEG} or {ROTATIONS}"},
            "empty trays draw under never": {"return False  # never": "return " + LAST_PEG},
            "never gives up after 100 rotations": {
                "return False  # never": "return self.rotations_in_a_row == 100"
            },
        },
        "turn.end.line-first": {
            "the 24th rotation draws despite a line": {
                "if owners:": "if owners and not (move in ROTATIONS and self.is_drawn()):"
            },
            "the last peg draws despite a line": {
                "if owners:": "if owners and not (move in HOLES and self.is_drawn()):"
            },
        },
        "turn.end.game-over": {
            "play goes on after a draw": {OVER: 'if self.status == "won":'},
            "a level can be turned after the end": {
                OVER: 'if self.status != "playing" and move in HOLES:'
            },
            "a peg can be placed after the end": {
                OVER: 'if self.status != "playing" and move in ROTATIONS:'
            },
        },
    },
)
