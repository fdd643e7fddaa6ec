# An adapter for `tictacspec conform`. Only the part marked YOUR ENGINE is yours to fill in.

from __future__ import annotations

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
        mask = state.observe(state.agent_selection)["action_mask"]
        legal = [square for square, is_open in zip(SQUARES, mask, strict=True) if is_open]
        return {"board": board, "status": "playing", "to_move": to_move, "legal": legal}
    rewards = [state.rewards[agent] for agent in state.possible_agents]
    if 1 in rewards:
        return {"board": board, "status": "won", "winner": rewards.index(1) + 1}
    return {"board": board, "status": "drawn"}


def on_reset(state: Any) -> Any:
    state.reset()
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
