"""Mistakes in the code round an engine's rules, as patches to tests/naive/words.py."""

from tests.zoo.fault import table

UNDO = "earlier = self.history.pop() if self.history else fields(self.engine)"
COPY = "copied = fields(self.original)"
SAVE = "saved = fields(self.engine)"
RESET = "fresh = fields(self.kind(self.options))"
THINK = 'self.choice = self.engine.optional_keys().get("legal", [MISS])[-1]'
KEY = """return f"{seen['board']} {seen.get('to_move')}\""""
LINES = "lines = cube.LINES if len(board) == 64 else toe.ROWS"
TRYING_FOR_A_WIN = f"""{THINK}
for move in self.engine.optional_keys()["legal"]:
    trial = copy.deepcopy(self.engine)
    trial.play(move)
    if trial.status == "won":
        self.engine.cells = trial.cells"""


def without(statement, *names):
    variable = statement.split()[0]
    return {statement: statement + "".join(f"\ndel {variable}[{name!r}]" for name in names)}


def hidden(names):
    """Each word forgets each of these fields."""
    words = {"undo": UNDO, "copy": COPY, "save": SAVE, "reset": RESET}
    return {
        f"protocol.{word}": {f"{word} leaves out {name}": without(line, name) for name in names}
        for word, line in words.items()
    }


def sharing(name):
    return {COPY: f"{COPY}\ncopied[{name!r}] = self.original.{name}"}


FAULTS = [
    *table("tic-tac-turn", hidden(["trays", "rotations_in_a_row", "last_rotation"])),
    *table("tictactactic", hidden(["hand", "starter", "score"])),
    *table(
        "tic-tac-turn",
        {
            "protocol.copy": {"the copy shares its trays": sharing("trays")},
            "protocol.think": {
                "thinking counts as a rotation": {
                    THINK: THINK + "\nself.engine.rotations_in_a_row += 1"
                },
                "the choice may be a take-back": {
                    THINK: 'self.choice = "2ccw" if self.engine.last_rotation else "2cw"'
                },
            },
            "protocol.key": {
                "the key is that of the last placement": {
                    KEY: "if not self.engine.last_rotation:\n"
                    "    self.engine.hashed = seen['board']\n"
                    + KEY.replace("seen['board']", "self.engine.hashed")
                },
                "the key lacks the player to move": {KEY: 'return seen["board"]'},
                "a rotation changes the key twice": {
                    KEY: 'return f"{seen} {self.engine.last_rotation}"'
                },
            },
        },
    ),
    *table(
        "tictactactic",
        {
            "protocol.key": {
                "the key lacks the player to move": {
                    KEY: "return f\"{seen['board']} {self.engine.hand} {self.engine.score}\""
                },
            },
        },
    ),
    *table(
        "qubic",
        {
            "protocol.copy": {"the copy shares its board": sharing("cells")},
            "protocol.think": {"thinking leaves a winning peg": {THINK: TRYING_FOR_A_WIN}},
            "protocol.key": {"the key is 60 holes": {KEY: 'return seen["board"][:60]'}},
            "protocol.judge": {"judge lacks the last line": {LINES: "lines = cube.LINES[:-1]"}},
        },
    ),
    *table(
        "tic-tac-toe",
        {
            "protocol.undo": {
                "the result outlives the undo": without(UNDO, "status", "winner"),
                "a refused move is taken back": {"if not reasons:": "if True:"},
            },
            "protocol.reset": {"reset keeps the turn": without(RESET, "to_move")},
            "protocol.save": {"a saved game is never over": without(SAVE, "status", "winner")},
            "protocol.think": {
                "thinking plays the move": {THINK: THINK + "\nself.engine.play(self.choice)"},
                "the choice is always the middle": {THINK: 'self.choice = "b2"'},
            },
            "protocol.key": {
                "the key holds the order of the moves": {KEY: "return str(self.history)"},
            },
        },
    ),
]
