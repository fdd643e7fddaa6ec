"""Mistakes in the classics, as patches to tests/naive/cube.py and tests/naive/toe.py."""

from tests.zoo.fault import table

BOARD = '"".join(self.cells)'
OVER = 'if self.status != "playing":'
FULL = "EMPTY not in self.cells"
ALL_LINES = "return lines"
ROWS = "ROWS = ACROSS + DOWN + DIAGONALS"
HAS_ROW = "if self.has_row(mark):"

QUBIC = {
    "qubic.setup": {
        "16 pegs each": {"PEGS = 32": "PEGS = 16"},
        "player 2 starts": {"self.to_move = 1": "self.to_move = 2"},
    },
    "qubic.draw": {
        "a full board plays on": {FULL: "False"},
        "63 pegs draw": {FULL: "self.cells.count(EMPTY) == 1"},
        "the game is drawn once every line is blocked": {
            FULL: 'all({"1", "2"} <= {self.cells[hole] for hole in line} for line in LINES)'
        },
    },
    "qubic.line-first": {
        "the 64th peg draws despite a line": {"if owners:": "if owners and not self.is_drawn():"},
    },
    "turn.place.any-hole": {
        "pegs fall to the lowest empty level": {
            "if move in HOLES:\n            self.place": (
                'while move[0] != "1" and self.cells[HOLES[move] - 16] == EMPTY:\n'
                '    move = f"{int(move[0]) - 1}{move[1:]}"\n'
                "if move in HOLES:\n"
                "    self.place"
            )
        },
    },
    "turn.place.occupied": {
        "a peg may replace the opponent's": {
            "self.cells[HOLES[move]] != EMPTY": "self.cells[HOLES[move]] == str(self.to_move)"
        },
    },
    "turn.move.refused": {
        "a refused peg counts towards a full board": {
            "self.winner = None": "self.winner = None\nself.tries = 0",
            "if reasons:": "self.tries += 1\nif reasons:",
            FULL: "self.tries == 64",
        },
    },
    "turn.win.four": {
        "an index that steps by 15 wraps round an edge": {
            "LINES_THROUGH = ": (
                "LINES += [list(range(start, start + 46, 15)) for start in (2, 6, 10, 14)]\n"
                "LINES_THROUGH = "
            )
        },
        "any four indices in a row win": {
            "LINES_THROUGH = ": (
                "LINES += [list(range(start, start + 4)) for start in range(61)]\nLINES_THROUGH = "
            )
        },
        "a column runs on into the next level": {
            "LINES_THROUGH = ": (
                "LINES += [list(range(start, start + 16, 4)) for start in range(52)]\n"
                "LINES_THROUGH = "
            )
        },
        "the winner is read after the turn has passed": {
            "self.winner = player": "self.winner = self.after(player)"
        },
    },
    "turn.line.level": {
        "a diagonal is seen only from the outer holes": {
            "if hole in line]": (
                "if hole in line and not (line[1] - line[0] in (3, 5) and hole in line[1:3])]"
            )
        },
    },
    "turn.line.upright": {
        "the upright line at d4 is missing": {
            ALL_LINES: "lines.remove([(i, 3, 3) for i in SIDE])\nreturn lines"
        },
    },
    "turn.line.slant": {
        "lines slant only to the right": {"lines.append([(i, 3 - i, row) for i in SIDE])": "pass"},
    },
    "turn.line.slant-both-ways": {
        "lines slant only down a column": {
            "lines.append([(i, column, 3 - i) for i in SIDE])": "pass"
        },
    },
    "turn.line.corner": {
        "two of the four corner lines are missing": {ALL_LINES: "return lines[:74]"},
    },
    "turn.end.game-over": {
        "moves are taken after a win": {OVER: 'if self.status == "drawn":'},
    },
    "protocol.board": {
        "the board is sent mirrored left to right": {
            BOARD: '"".join(self.cells[hole ^ 3] for hole in range(64))'
        },
        "levels and columns are sent transposed": {
            BOARD: '"".join(self.cells[index(x, z, y)] for z in SIDE for y in SIDE for x in SIDE)'
        },
    },
    "protocol.stands-alone": {
        "a new game clears only 63 holes": {
            "PEGS = 16": "PEGS = 16\ncells = [EMPTY] * 64",
            "self.cells = [EMPTY] * 64": "self.cells[:63] = [EMPTY] * 63",
        },
    },
}

TOE = {
    "toe.setup": {
        "player 2 starts": {"self.to_move = 1": "self.to_move = 2"},
    },
    "toe.move": {
        "the first indent is taken for no move": {
            "if self.cells[INDENTS[move]] != EMPTY:": (
                "if not INDENTS[move] or self.cells[INDENTS[move]] != EMPTY:"
            )
        },
    },
    "toe.occupied": {
        "a ball may replace the mover's own": {
            "[INDENTS[move]] != EMPTY": "[INDENTS[move]] == str(3 - self.to_move)"
        },
        "player 1's balls may be replaced": {"[INDENTS[move]] != EMPTY": '[INDENTS[move]] == "2"'},
    },
    "toe.refused": {
        # The win is shown rightly, and the board then changes at a refused move.
        "asking for the result clears a won board": {
            'seen["winner"] = self.winner': 'seen["winner"] = self.winner\nself.cells = [EMPTY] * 9'
        },
        "a refused move forfeits the turn": {
            "if reasons:": "if reasons:\n    self.to_move = 3 - self.to_move"
        },
        "a refused move counts towards a full board": {
            "self.winner = None": "self.winner = None\nself.tries = 0",
            "if reasons:": "self.tries += 1\nif reasons:",
            FULL: "self.tries >= 9",
        },
    },
    "toe.win": {
        "the rising diagonal is missing": {ROWS: "ROWS = ACROSS + DOWN + DIAGONALS[:1]"},
        "a row wraps round the edge": {ROWS: ROWS + " + [(4, 5, 6)]"},
        "rows aren't looked for before the sixth move": {
            HAS_ROW: "if self.cells.count(EMPTY) < 4 and self.has_row(mark):"
        },
        "an edge ball is never checked for a row": {
            HAS_ROW: "if INDENTS[move] % 2 == 0 and self.has_row(mark):"
        },
    },
    "toe.draw": {
        "a full board plays on": {FULL: "False"},
        "the game is drawn once every row is blocked": {
            FULL: 'all({"1", "2"} <= {self.cells[i] for i in row} for row in ROWS)'
        },
    },
    "toe.row-first": {
        "the ninth ball draws despite a row": {
            HAS_ROW: "if EMPTY in self.cells and self.has_row(mark):"
        },
    },
    "toe.game-over": {
        "moves are taken after the end": {OVER: "if False:"},
        "moves are taken after player 2 has won": {OVER: "if self.winner == 1:"},
    },
    "protocol.board": {
        "row 1 is sent last": {BOARD: '"".join(self.cells[6:] + self.cells[3:6] + self.cells[:3])'},
    },
    "protocol.stands-alone": {
        "the loser of the last game starts": {
            "class TicTacToe:": "class TicTacToe:\n    starter = 1",
            "self.to_move = 1": "self.to_move = TicTacToe.starter",
            "self.winner = self.to_move": (
                "self.winner = self.to_move\nTicTacToe.starter = 3 - self.winner"
            ),
        },
        "every game shares one board": {
            "class TicTacToe:": "class TicTacToe:\n    cells = [EMPTY] * 9",
            "self.cells = [EMPTY] * 9": "pass",
        },
    },
}

FAULTS = table("qubic", QUBIC) + table("tic-tac-toe", TOE)
