"""An adapter that misbehaves on request: unruly.py HOW [WHEN [FOLDER]].

It plays tic-tac-toe, and misbehaves in every game that has the move WHEN, or else in all.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.naive.adapter import make_handler

HOW, WHEN, FOLDER = [*sys.argv[1:], "", ""][:3]
HOSTILE = "<script>alert(1)</script> ]]> \x1b[2J \x00 [bold]x[/nope] \ud800"


def write(data, descriptor=1):
    while data:
        data = data[os.write(descriptor, data) :]


def flood(data, descriptor=1):
    while True:
        write(data, descriptor)


def line(reply):
    return json.dumps(reply).encode() + b"\n"


def first_step(reply, **changes):
    write(line({**reply, "steps": [reply["steps"][0] | changes, *reply["steps"][1:]]}))


def leave_a_child():
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
    with (Path(FOLDER) / "pids").open("a") as file:
        file.write(f"{child.pid} {os.getpid()} ")


def hang():
    time.sleep(300)


MISDEEDS = {
    "exit": lambda reply: sys.exit(3),
    "exit-quietly": lambda reply: sys.exit(0),
    "exit-after-replying": lambda reply: (write(line(reply)), sys.exit(0)),
    "exit-leaving-a-child": lambda reply: (leave_a_child(), sys.exit(3)),
    "kill": lambda reply: os.kill(os.getpid(), 9),
    "close-output": lambda reply: (os.close(1), hang()),
    "close-input": lambda reply: (os.close(0), write(line(reply)), hang()),
    "hang": lambda reply: hang(),
    "hang-with-a-child": lambda reply: (leave_a_child(), hang()),
    "flood-output": lambda reply: flood(b"thinking\n" * 9999),
    "flood-log": lambda reply: flood(b"last words " * 9999, 2),
    "endless-log-line": lambda reply: flood(b"x" * 99999),
    "endless-reply": lambda reply: (write(b'{"id":"'), flood(b"x" * 99999)),
    "no-newline": lambda reply: (write(line(reply)[:-1]), hang()),
    "not-utf-8": lambda reply: write(b'{"id":1,"x":"\xff"}\n'),
    "not-json": lambda reply: write(b"{'id': 1}\n"),
    "deep": lambda reply: write(b'{"x":' + b"[" * 10**6 + b"]" * 10**6 + b"}\n"),
    "wide": lambda reply: write(b'{"x":[' + b"[[]]," * 1_600_000 + b"0]}\n"),
    "wrong-id": lambda reply: write(line({**reply, "id": reply["id"] + 1})),
    "twice": lambda reply: write(line(reply) * 2),
    "step-missing": lambda reply: write(line({**reply, "steps": reply["steps"][1:]})),
    "true-for-1": lambda reply: first_step(reply, to_move=True),
    "board-as-list": lambda reply: first_step(reply, board=["."] * 9),
    "no-to-move": lambda reply: first_step(reply, to_move=None),
    "error": lambda reply: write(line({"id": reply["id"], "error": HOSTILE})),
    # The rest are odd but allowed.
    "chatty": lambda reply: write(b"\xff\xfe junk\n\n [1]\n" + line(reply)),
    "windows": lambda reply: write(b"\xef\xbb\xbf" + line(reply)[:-1] + b"\r\n"),
    "in-pieces": lambda reply: [write(bytes([byte])) for byte in b"x\n\xef\xbb\xbf" + line(reply)],
    "long": lambda reply: write(line({**reply, "padding": "[" * 7_900_000})),
    "nulls": lambda reply: first_step(reply, winner=None, refused=False, to_move=1.0, mood="fine"),
    "lingers": lambda reply: write(line(reply)),
}


def main():
    handle = make_handler(games=["tic-tac-toe", "qubic"])
    if HOW == "lingers":
        leave_a_child()
    for request in map(json.loads, sys.stdin):
        reply = handle(request)
        if request["type"] == "hello":
            write(line({**reply, "name": HOSTILE}))
        elif WHEN and WHEN not in request["moves"]:
            write(line(reply))
        else:
            write(f"last words {HOSTILE}\n".encode(errors="replace"), 2)
            MISDEEDS[HOW](reply)
    if HOW == "lingers":
        hang()


if __name__ == "__main__":
    main()
