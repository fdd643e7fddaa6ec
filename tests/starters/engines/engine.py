import os

BROKEN = os.environ.get("BROKEN")
NAMES = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]
LINES = ["012", "345", "678", "036", "147", "258", "048", "048" if BROKEN == "lines" else "246"]


class Engine:
    def __init__(self, first=1, played=""):
        self.first, self.played = first, played

    @staticmethod
    def find_line(board):
        rows = ["".join(board[int(at)] for at in line) for line in LINES]
        return 1 if "111" in rows else 2 if "222" in rows else None

    @staticmethod
    def load(saved):
        return Engine(1, saved)

    def player(self, turn):
        return (self.first - 1 + turn) % 2 + 1

    def board(self):
        turns = [self.played.find(at) for at in "012345678"]
        return "".join("." if turn < 0 else str(self.player(turn)) for turn in turns)

    def winner(self):
        return self.find_line(self.board())

    def status(self):
        return "won" if self.winner() else "drawn" if len(self.played) == 9 else "playing"

    def to_move(self):
        return self.player(len(self.played))

    def legal(self):
        free = [name for at, name in enumerate(NAMES) if str(at) not in self.played]
        return [] if self.winner() else free

    def play(self, move):
        if is_legal := move in self.legal():
            self.played += str(NAMES.index(move))
        return is_legal

    def hash(self):
        return self.board()

    def score(self):
        return [0, 1]

    def hand(self):
        return [7, 6]

    def last_board(self):
        return self.board()

    def undo(self):
        if BROKEN != "words":
            self.played = self.played[:-1]

    def reset(self):
        if BROKEN != "words":
            self.played = ""

    def save(self):
        return "" if BROKEN == "words" else self.played

    def copy(self):
        return Engine.load(self.save())

    def best_move(self):
        return "a1" if BROKEN == "words" else self.legal()[0]
