# An adapter for `tictacspec conform`. Only the part marked YOUR ENGINE is yours to fill in.

from __future__ import annotations

import json
import sys
import traceback
from typing import Any

# ---- YOUR ENGINE: from here ----
import engine

NAME = "example"
GAMES = {"tic-tac-turn": {"options": {"players": [2, 3, 4]}, "refuses": "all"}}

NAMES = {(z, y, x): f"{z + 1}{'abcd'[x]}{y + 1}" for z, y, x in engine.HOLES}


def new_game(game: str, options: dict[str, Any]) -> engine.Game:
    return engine.Game(options["players"])


def play(state: engine.Game, move: str) -> engine.Game:
    level = int(move[0]) - 1
    if move.endswith("cw"):
        played = state.rotate(level, clockwise=move[1:] == "cw")
    else:
        played = state.place((level, int(move[2]) - 1, "abcd".index(move[1])))
    if not played:
        raise Refused
    return state


def observe(state: engine.Game) -> dict[str, Any]:
    owners = {hole: str(seat) for seat, pegs in enumerate(state.pegs, 1) for hole in pegs}
    board = "".join(owners.get(hole, ".") for hole in engine.HOLES)
    legal = [NAMES[hole] for hole in state.open_holes()]
    legal += [f"{level + 1}{way}" for level in state.open_levels() for way in ("cw", "ccw")]
    if state.winner is None:
        return {"board": board, "legal": legal, "status": "playing", "to_move": state.turn + 1}
    return {"board": board, "legal": legal, "status": "won", "winner": state.winner + 1}


def on_undo(state: engine.Game) -> engine.Game:
    state.undo()
    return state


# ---- YOUR ENGINE: to here ----


EXTRAS = ("undo", "copy", "save", "reset", "think", "judge")
ON = {word: globals()[f"on_{word}"] for word in EXTRAS if f"on_{word}" in globals()}


class Refused(Exception):
    """The move is illegal. The protocol's reason, such as "occupied", may be the argument."""


def snapshot(state: Any) -> dict[str, Any]:
    """Lists are copied, as the engine may go on to change its own."""
    seen = observe(state)
    return {key: value[:] if isinstance(value, list) else value for key, value in seen.items()}


def play_through(request: dict[str, Any]) -> list[dict[str, Any]]:
    state = original = new_game(request["game"], request["options"])
    steps = [snapshot(state)]
    for move in request["moves"]:
        more: dict[str, Any] = {}
        if move == "copy":
            original, state = state, ON["copy"](state)
        elif move == "back":
            state = original
        elif move == "think":
            more = {"choice": ON["think"](state)}
        elif move in ("undo", "save", "reset"):
            state = ON[move](state)
        else:
            try:
                state = play(state, move)
            except Refused as refusal:
                more = {"refused": True, "reason": str(refusal) or None}
        steps.append(snapshot(state) | more)
    return steps


def handle(request: dict[str, Any]) -> dict[str, Any]:
    kind = request.get("type")
    if kind == "hello":
        games = {name: {"can": ["play", *ON], **offer} for name, offer in GAMES.items()}
        return {"protocol": 1, "name": NAME, "games": games}
    if kind == "play":
        return {"id": request["id"], "steps": play_through(request)}
    if kind == "judge" and "judge" in ON:
        winners = [ON["judge"](request["game"], board) for board in request["boards"]]
        return {"id": request["id"], "winners": winners}
    return {"id": request.get("id"), "error": "unknown request type"}


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        try:
            reply = json.dumps(handle(request))
        except Exception as error:
            traceback.print_exc()
            reply = json.dumps({"id": request.get("id"), "error": repr(error)})
        print(reply, flush=True)


if __name__ == "__main__":
    main()
