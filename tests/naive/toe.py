"""Tic-tac-toe, from the text of the specification alone.

The zoo patches this file by its text, so keep one plain statement for each rule.
"""

EMPTY = "."
INDENTS = {f"{'abc'[column]}{row + 1}": 3 * row + column for row in range(3) for column in range(3)}
ACROSS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
DOWN = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
ROWS = ACROSS + DOWN + DIAGONALS


class TicTacToe:
    def __init__(self, options):
        self.cells = [EMPTY] * 9
        self.to_move = 1
        self.status = "playing"
        self.winner = None

    def play(self, move):
        """Make the move, or return every reason to refuse it."""
        reasons = self.objections(move)
        if reasons:
            return reasons
        mark = str(self.to_move)
        self.cells[INDENTS[move]] = mark
        if self.has_row(mark):
            self.status = "won"
            self.winner = self.to_move
        elif EMPTY not in self.cells:
            self.status = "drawn"
        self.to_move = 3 - self.to_move
        return []

    def objections(self, move):
        if self.status != "playing":
            return ["game-over"]
        if self.cells[INDENTS[move]] != EMPTY:
            return ["occupied"]
        return []

    def has_row(self, mark):
        cells = self.cells
        return any(cells[a] == cells[b] == cells[c] == mark for a, b, c in ROWS)

    def observe(self):
        seen = {"board": "".join(self.cells), "status": self.status}
        if self.status == "playing":
            seen["to_move"] = self.to_move
        if self.status == "won":
            seen["winner"] = self.winner
        return seen

    def optional_keys(self):
        return {"legal": [move for move in INDENTS if not self.objections(move)]}
