"""An adapter for `tictacspec conform`. Only the part marked YOUR ENGINE is yours to fill in."""

import json
import sys
import traceback
from typing import Any

# ---- YOUR ENGINE: from here ----
import engine

NAME = "example"
GAMES = {"tic-tac-turn": {"options": {"players": [2, 3, 4]}, "refuses": "all"}}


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
    if state.winner is None:
        return {"board": board, "status": "playing", "to_move": state.turn + 1}
    return {"board": board, "status": "won", "winner": state.winner + 1}


# ---- YOUR ENGINE: to here ----


class Refused(Exception):
    """The move is illegal. The protocol's reason, such as "occupied", may be the argument."""


def snapshot(state: Any) -> dict[str, Any]:
    """Lists are copied, as the engine may go on to change its own."""
    return {key: it[:] if isinstance(it, list) else it for key, it in observe(state).items()}


def handle(request: dict[str, Any]) -> dict[str, Any]:
    if request.get("type") == "hello":
        return {"protocol": 1, "name": NAME, "games": GAMES}
    if request.get("type") != "play":
        return {"id": request.get("id"), "error": "unknown request type"}
    state = new_game(request["game"], request["options"])
    steps = [snapshot(state)]
    for move in request["moves"]:
        try:
            state = play(state, move)
            steps.append(snapshot(state))
        except Refused as refusal:
            steps.append({**snapshot(state), "refused": True, "reason": str(refusal) or None})
    return {"id": request["id"], "steps": steps}


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        try:
            reply = handle(request)
        except Exception as error:
            traceback.print_exc()
            reply = {"id": request.get("id"), "error": repr(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
