"""An adapter for `tictacspec conform`. Only the part marked YOUR ENGINE is yours to fill in."""

import json
import sys
import traceback
from typing import Any

# ---- YOUR ENGINE: from here ----
from pettingzoo.classic.tictactoe.tictactoe import raw_env

NAME = "PettingZoo tictactoe"
GAMES = {"tic-tac-toe": {"refuses": "none"}}

# PettingZoo numbers its squares down the columns.
SQUARES = [column + row for column in "abc" for row in "123"]
INDENTS = [column + row for row in "123" for column in "abc"]


def new_game(game: str, options: dict[str, Any]) -> Any:
    env = raw_env()
    env.reset()
    return env


def play(state: Any, move: str) -> Any:
    state.step(SQUARES.index(move))
    return state


def observe(state: Any) -> dict[str, Any]:
    board = "".join(".12"[state.board.squares[SQUARES.index(indent)]] for indent in INDENTS)
    if not all(state.terminations.values()):
        to_move = state.possible_agents.index(state.agent_selection) + 1
        return {"board": board, "status": "playing", "to_move": to_move}
    rewards = [state.rewards[agent] for agent in state.possible_agents]
    if 1 in rewards:
        return {"board": board, "status": "won", "winner": rewards.index(1) + 1}
    return {"board": board, "status": "drawn"}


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
