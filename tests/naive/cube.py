"""Tic Tac Turn and Qubic, from the text of the specification alone.

The zoo patches this file by its text, so keep one plain statement for each rule.
"""

EMPTY = "."
SIDE = range(4)
OPTIONS = {
    "players": [2, 3, 4],
    "simultaneous": ["turn-order", "draw"],
    "take_back": ["allowed", "forbidden"],
    "ending": ["24-rotations", "last-peg", "never"],
}


def index(level, column, row):
    return 16 * level + 4 * row + column


def all_lines():
    """Each line as four (level, column, row), all counted from 0."""
    lines = []
    for level in SIDE:
        lines += [[(level, i, row) for i in SIDE] for row in SIDE]
        lines += [[(level, column, i) for i in SIDE] for column in SIDE]
        lines.append([(level, i, i) for i in SIDE])
        lines.append([(level, 3 - i, i) for i in SIDE])
    for row in SIDE:
        lines += [[(i, column, row) for i in SIDE] for column in SIDE]
        lines.append([(i, i, row) for i in SIDE])
        lines.append([(i, 3 - i, row) for i in SIDE])
    for column in SIDE:
        lines.append([(i, column, i) for i in SIDE])
        lines.append([(i, column, 3 - i) for i in SIDE])
    lines.append([(i, i, i) for i in SIDE])
    lines.append([(i, 3 - i, i) for i in SIDE])
    lines.append([(i, i, 3 - i) for i in SIDE])
    lines.append([(i, 3 - i, 3 - i) for i in SIDE])
    return lines


def destination(column, row, direction):
    if direction == "cw":
        return 3 - row, column
    return row, 3 - column


def rotation_table(level, direction):
    table = {}
    for column in SIDE:
        for row in SIDE:
            table[index(level, column, row)] = index(level, *destination(column, row, direction))
    return table


HOLES = {
    f"{level + 1}{'abcd'[column]}{row + 1}": index(level, column, row)
    for level in SIDE
    for row in SIDE
    for column in SIDE
}
ROTATIONS = {f"{level + 1}{way}": (level, way) for level in SIDE for way in ("cw", "ccw")}
TABLES = {name: rotation_table(*rotation) for name, rotation in ROTATIONS.items()}
LINES = [[index(*hole) for hole in line] for line in all_lines()]
LINES_THROUGH = [[line for line in LINES if hole in line] for hole in range(64)]


class TicTacTurn:
    PEGS = 16
    MOVES = (*HOLES, *ROTATIONS)

    def __init__(self, options):
        self.options = options
        self.players = options["players"]
        self.cells = [EMPTY] * 64
        self.trays = dict.fromkeys(range(1, self.players + 1), self.PEGS)
        self.to_move = 1
        self.status = "playing"
        self.winner = None
        self.rotations_in_a_row = 0
        self.last_rotation = None

    def play(self, move):
        """Make the move, or return every reason to refuse it."""
        reasons = self.objections(move)
        if reasons:
            return reasons
        if move in HOLES:
            self.place(HOLES[move])
            owners = self.owners(LINES_THROUGH[HOLES[move]])
        else:
            self.rotate(move)
            owners = self.owners(LINES)
        if owners:
            self.award(owners)
        elif self.is_drawn():
            self.status = "drawn"
        self.to_move = self.after(self.to_move)
        return []

    def objections(self, move):
        if self.status != "playing":
            return ["game-over"]
        reasons = []
        if move in HOLES:
            if self.cells[HOLES[move]] != EMPTY:
                reasons.append("occupied")
            if self.trays[self.to_move] == 0:
                reasons.append("no-pegs")
        else:
            level, direction = ROTATIONS[move]
            if level == 0:
                reasons.append("fixed-level")
            if self.options["take_back"] == "forbidden" and self.takes_back(level, direction):
                reasons.append("take-back")
        return reasons

    def takes_back(self, level, direction):
        if self.last_rotation is None:
            return False
        last_level, last_direction = self.last_rotation
        return level == last_level and direction != last_direction

    def place(self, hole):
        self.cells[hole] = str(self.to_move)
        self.trays[self.to_move] -= 1
        self.rotations_in_a_row, self.last_rotation = 0, None

    def rotate(self, move):
        before = list(self.cells)
        for source, target in TABLES[move].items():
            self.cells[target] = before[source]
        self.rotations_in_a_row += 1
        self.last_rotation = ROTATIONS[move]

    def owners(self, lines):
        """The owner of each complete line."""
        cells = self.cells
        return [
            int(cells[a])
            for a, b, c, d in lines
            if cells[a] != EMPTY and cells[a] == cells[b] == cells[c] == cells[d]
        ]

    def award(self, owners):
        if len(set(owners)) > 1 and self.options["simultaneous"] == "draw":
            self.status = "drawn"
            return
        player = self.to_move
        while player not in owners:
            player = self.after(player)
        self.status = "won"
        self.winner = player

    def is_drawn(self):
        if self.options["ending"] == "24-rotations":
            return self.rotations_in_a_row == 24
        if self.options["ending"] == "last-peg":
            return sum(self.trays.values()) == 0
        return False  # never

    def after(self, player):
        return player % self.players + 1

    def observe(self):
        seen = {"board": "".join(self.cells), "status": self.status}
        if self.status == "playing":
            seen["to_move"] = self.to_move
        if self.status == "won":
            seen["winner"] = self.winner
        return seen

    def legal_moves(self):
        return [move for move in self.MOVES if not self.objections(move)]

    def optional_keys(self):
        return {"hand": list(self.trays.values()), "legal": self.legal_moves()}


class Qubic(TicTacTurn):
    PEGS = 32
    MOVES = tuple(HOLES)

    def __init__(self, options):
        super().__init__({"players": 2})

    def is_drawn(self):
        return EMPTY not in self.cells

    def optional_keys(self):
        return {"legal": self.legal_moves()}
