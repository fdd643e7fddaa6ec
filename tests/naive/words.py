"""Undo, copies, saves, reset, thinking, keys and `judge` for any naive engine.

The zoo patches this file by its text, so keep one plain statement for each.
"""

import copy

from tests.naive import cube, toe

WORDS = ("undo", "copy", "back", "save", "reset", "think")
MISS = {"direction": "cw", "travel": 270, "deflected_at": None, "lands": "miss", "displaced": {}}


def fields(engine):
    return {name: copy.copy(value) for name, value in vars(engine).items()}


class Player:
    def __init__(self, kind, options):
        self.kind, self.options = kind, options
        self.engine = kind(options)
        self.history = []

    def do(self, move):
        """Every reason to refuse the move, or none once it is made."""
        if move in WORDS:
            return getattr(self, move)() or []
        before = fields(self.engine)
        reasons = self.engine.play(move)
        if not reasons:
            self.history.append(before)
        return reasons

    def undo(self):
        earlier = self.history.pop() if self.history else fields(self.engine)
        vars(self.engine).update(earlier)

    def copy(self):
        self.original, self.engine = self.engine, self.kind(self.options)
        copied = fields(self.original)
        vars(self.engine).update(copied)
        self.history = []

    def back(self):
        self.engine, self.history = self.original, []

    def save(self):
        saved = fields(self.engine)
        self.engine, self.history = self.kind(self.options), []
        vars(self.engine).update(saved)

    def reset(self):
        fresh = fields(self.kind(self.options))
        vars(self.engine).update(fresh)
        self.history = []

    def think(self):
        self.choice = self.engine.optional_keys().get("legal", [MISS])[-1]

    def key(self):
        seen = self.engine.observe()
        return f"{seen['board']} {seen.get('to_move')}"

    def winner(self, board):
        lines = cube.LINES if len(board) == 64 else toe.ROWS
        owners = [board[a] for a, *rest in lines if all(board[it] == board[a] for it in rest)]
        return next((int(owner) for owner in owners if owner != "."), None)
