"""An adapter for `tictacspec conform`. Only the part marked YOUR ENGINE is yours to fill in."""

import json
import sys
import traceback
from typing import Any

# ---- YOUR ENGINE: from here ----
import pyspiel

NAME = "OpenSpiel tic_tac_toe"
GAMES = {"tic-tac-toe": {"refuses": "all"}}

TIC_TAC_TOE = pyspiel.load_game("tic_tac_toe")
INDENTS = [column + row for row in "123" for column in "abc"]


def new_game(game: str, options: dict[str, Any]) -> Any:
    return TIC_TAC_TOE.new_initial_state()


def play(state: Any, move: str) -> Any:
    try:
        state.apply_action(INDENTS.index(move))
    except pyspiel.SpielError:
        raise Refused from None
    return state


def observe(state: Any) -> dict[str, Any]:
    board = str(state).replace("\n", "").replace("x", "1").replace("o", "2")
    seen = {"board": board, "legal": [INDENTS[action] for action in state.legal_actions()]}
    if not state.is_terminal():
        return {**seen, "status": "playing", "to_move": state.current_player() + 1}
    if 1 in state.returns():
        return {**seen, "status": "won", "winner": state.returns().index(1) + 1}
    return {**seen, "status": "drawn"}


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
