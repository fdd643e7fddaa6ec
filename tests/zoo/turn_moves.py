"""Mistakes in setting up and moving in Tic Tac Turn, as patches to tests/naive/cube.py."""

from tests.zoo.fault import table

BOARD = '"".join(self.cells)'
REFUSE = "if reasons:"
PASS_TURN = "self.to_move = self.after(self.to_move)"
OCCUPIED = "self.cells[HOLES[move]] != EMPTY"
NO_PEGS = "self.trays[self.to_move] == 0"
SPEND = "self.trays[self.to_move] -= 1"
RESET = "self.rotations_in_a_row, self.last_rotation = 0, None"
COUNT = "self.rotations_in_a_row += 1"
REMEMBER = "self.last_rotation = ROTATIONS[move]"
CARRY = "self.cells[target] = before[source]"
TAKES_BACK = "level == last_level and direction != last_direction"

FAULTS = table(
    "tic-tac-turn",
    {
        "turn.setup.players": {
            "the last player starts a game of four": {
                "self.to_move = 1": "self.to_move = 4 if self.players == 4 else 1"
            },
        },
        "turn.setup.grid": {
            "pegs keep the names that their holes had before a turn": {
                "self.place(HOLES[move])": (
                    "move = self.renamed.get(move, move)\nself.place(HOLES[move])"
                ),
                "self.winner = None": (
                    "self.winner = None\nself.renamed = {name: name for name in HOLES}"
                ),
                COUNT: COUNT
                + (
                    "\n"
                    "names = list(HOLES)\n"
                    "for name, now in self.renamed.items():\n"
                    "    self.renamed[name] = names[TABLES[move].get(HOLES[now], HOLES[now])]"
                ),
            },
        },
        "turn.setup.pegs": {
            "15 pegs each": {"PEGS = 16": "PEGS = 15"},
            "17 pegs each": {"PEGS = 16": "PEGS = 17"},
            "the 64 pegs are shared out": {"self.PEGS)": "64 // self.players)"},
            "a rotation spends a peg": {
                COUNT: COUNT + "\nself.trays[self.to_move] = max(0, self.trays[self.to_move] - 1)"
            },
            "player 3 is a peg short": {
                "self.to_move = 1": "self.to_move = 1\nif self.players > 2:\n    self.trays[3] -= 1"
            },
            "a peg comes from the next player's tray": {
                SPEND: "self.trays[self.after(self.to_move)] -= 1"
            },
        },
        "turn.move.one-each": {
            "a rotation is a free move": {PASS_TURN: "if move in HOLES:\n    " + PASS_TURN},
            "player 4 never gets a turn": {
                PASS_TURN: "self.to_move = self.to_move % min(self.players, 3) + 1"
            },
            "the turn goes round backwards": {
                PASS_TURN: "self.to_move = (self.to_move - 2) % self.players + 1"
            },
        },
        "turn.place.any-hole": {
            "a peg needs one under it": {
                OCCUPIED: OCCUPIED
                + " or (HOLES[move] > 15 and self.cells[HOLES[move] - 16] == EMPTY)"
            },
            "the last hole is out of range": {OCCUPIED: "HOLES[move] >= 63 or " + OCCUPIED},
        },
        "turn.place.occupied": {
            "a peg may replace another": {OCCUPIED: "False"},
            "a peg may replace the mover's own": {
                OCCUPIED: "self.cells[HOLES[move]] not in (EMPTY, str(self.to_move))"
            },
            "player 4's pegs don't fill a hole": {OCCUPIED: 'self.cells[HOLES[move]] in "123"'},
            "the set of taken holes doesn't turn with the level": {
                "self.winner = None": "self.winner = None\nself.taken = set()",
                SPEND: SPEND + "\nself.taken.add(hole)",
                OCCUPIED: "HOLES[move] in self.taken",
            },
        },
        "turn.place.empty-tray": {
            "an empty tray still gives pegs": {NO_PEGS: "False"},
            "a player with no pegs is skipped": {
                PASS_TURN: (
                    f"{PASS_TURN}\nwhile any(self.trays.values()) and {NO_PEGS}:\n    {PASS_TURN}"
                )
            },
            "a player with no pegs can't rotate": {
                "if level == 0:": f"if level == 0 or {NO_PEGS}:"
            },
        },
        "turn.rotate.quarter": {
            "clockwise is as seen from below": {'direction == "cw"': 'direction == "ccw"'},
            "both directions turn clockwise": {"return row, 3 - column": "return 3 - row, column"},
            "anticlockwise is a reflection": {"return row, 3 - column": "return row, column"},
            "the inner four holes don't turn": {
                'if direction == "cw":': (
                    "if column in (1, 2) and row in (1, 2):\n"
                    "    return column, row\n"
                    'if direction == "cw":'
                )
            },
            "the level is turned in place, over itself": {
                "before = list(self.cells)": "before = self.cells"
            },
            "two entries of the table for 3ccw are swapped": {
                "LINES = [[": 'TABLES["3ccw"].update({39: 34, 43: 33})\nLINES = [['
            },
            "one entry of the table for 4cw is missing": {
                "LINES = [[": 'del TABLES["4cw"][57]\nLINES = [['
            },
            "player 4's pegs are lost in a rotation": {
                CARRY: 'self.cells[target] = before[source] if before[source] in "123" else EMPTY'
            },
            "the top level is fixed too": {"if level == 0:": "if level in (0, 3):"},
        },
        "turn.rotate.base-fixed": {
            "the base turns": {"if level == 0:": "if level < 0:"},
            "the base turns anticlockwise": {"if level == 0:": 'if move == "1cw":'},
        },
        "turn.rotate.one-level": {
            "the levels above turn too": {
                "TABLES[move].items()": (
                    "[pair for level in range(int(move[0]), 5) "
                    'for pair in TABLES[f"{level}{move[1:]}"].items()]'
                )
            },
        },
        "turn.rotate.no-change": {
            "an empty level can't be turned": {
                "if level == 0:": (
                    "if level == 0 or all(self.cells[hole] == EMPTY for hole in TABLES[move]):"
                )
            },
            "a symmetrical level with pegs can't be turned": {
                "if level == 0:": (
                    "pairs = [(self.cells[a], self.cells[b]) for a, b in TABLES[move].items()]\n"
                    "if level == 0 or (all(a == b for a, b in pairs) "
                    "and set(pairs) != {(EMPTY, EMPTY)}):"
                )
            },
            "a rotation that changes nothing isn't counted": {
                COUNT: "self.rotations_in_a_row += before != self.cells"
            },
        },
        "turn.rotate.take-back": {
            "the ban is never enforced": {TAKES_BACK: "False"},
            "the ban covers both directions": {TAKES_BACK: "level == last_level"},
            "the ban covers every level": {TAKES_BACK: "direction != last_direction"},
            "only a clockwise turn can't be taken back": {
                TAKES_BACK: 'level == last_level and (last_direction, direction) == ("cw", "ccw")'
            },
            "placing doesn't lift the ban": {RESET: "self.rotations_in_a_row = 0"},
            "a turn that moved no peg may be taken back": {
                REMEMBER: REMEMBER + " if before != self.cells else None"
            },
        },
        "turn.move.refused": {
            "a refused move forfeits the turn": {REFUSE: f"{REFUSE}\n    {PASS_TURN}"},
            "a peg refused for a taken hole is spent": {
                REFUSE: f'if reasons == ["occupied"]:\n    {SPEND}\n{REFUSE}'
            },
            "a refused move lifts the ban": {REFUSE: REFUSE + "\n    self.last_rotation = None"},
            "a refused peg restarts the count": {
                REFUSE: f"if reasons and move in HOLES:\n    self.rotations_in_a_row = 0\n{REFUSE}"
            },
            "a refused rotation is counted": {
                REFUSE: f"if reasons and move in ROTATIONS:\n    {COUNT}\n{REFUSE}",
                "== 24": ">= 24",
            },
        },
        "protocol.board": {
            "the levels are sent top first": {
                BOARD: '"".join(self.cells[hole ^ 48] for hole in range(64))'
            },
            "rows and columns are sent transposed": {
                BOARD: (
                    '"".join(self.cells[index(z, y, x)] for z in SIDE for y in SIDE for x in SIDE)'
                )
            },
        },
        "protocol.stands-alone": {
            "the count of rotations outlives the game": {
                "PEGS = 16": "PEGS = 16\nspun = 0",
                "self.rotations_in_a_row = 0": "self.rotations_in_a_row = TicTacTurn.spun % 24",
                PASS_TURN: PASS_TURN + "\nTicTacTurn.spun = self.rotations_in_a_row",
            },
            "the ban outlives the game": {
                "PEGS = 16": "PEGS = 16\nlast = None",
                "self.last_rotation = None": "self.last_rotation = TicTacTurn.last",
                PASS_TURN: PASS_TURN + "\nTicTacTurn.last = self.last_rotation",
            },
            "the first game's options are kept": {
                "PEGS = 16": "PEGS = 16\nkept = None",
                "self.options = options": (
                    "self.options = TicTacTurn.kept = TicTacTurn.kept or options"
                ),
            },
        },
    },
)
