"""The naive engines behind the protocol, as a function from a request to its reply."""

from tests.naive import cube, dish
from tests.naive.cube import Qubic, TicTacTurn
from tests.naive.dish import Tictactactic
from tests.naive.toe import TicTacToe

ENGINES = {
    "tic-tac-turn": TicTacTurn,
    "tictactactic": Tictactactic,
    "qubic": Qubic,
    "tic-tac-toe": TicTacToe,
}
OPTIONS = {
    "tic-tac-turn": cube.OPTIONS,
    "tictactactic": dish.OPTIONS,
    "qubic": {},
    "tic-tac-toe": {},
}
SET_UP = ("players", "first")


def defaults(game):
    return {name: values[0] for name, values in OPTIONS[game].items()}


def observe(engine, reasons=(), *, all_keys=False):
    seen = engine.observe()
    if reasons:
        seen["refused"] = True
    if all_keys:
        seen.update(engine.optional_keys())
        if reasons:
            seen["reason"] = reasons[0]
    return seen


def check_sendable(game, options, moves, refuses):
    """Asks a sound engine, since a broken one may be wrong about what is legal."""
    referee = ENGINES[game](options)
    for number, move in enumerate(moves, 1):
        reasons = referee.play(move)
        if "game-over" in reasons or (reasons and refuses == "none"):
            raise AssertionError(f"refuses is {refuses!r}, but move {number} is {reasons[0]}")


def make_handler(
    *, listed=True, fixed=None, refuses="all", all_keys=False, games=None, engines=None
):
    """Build an in-process adapter. It raises AssertionError on what no runner may send.

    Args:
        listed: Whether hello lists the rulings as well as the set-up options.
        fixed: The readings to play, by option, where a request names none.
        refuses: The level that hello declares.
        all_keys: Whether observations hold the optional keys too.
        games: The names of the games that hello offers, if not all four.
        engines: Classes to use instead of the sound ones, by game.
    """
    classes = ENGINES | (engines or {})
    offered = {
        game: {name: values for name, values in OPTIONS[game].items() if listed or name in SET_UP}
        for game in games or ENGINES
    }

    def play(game, chosen, moves):
        assert chosen.keys() <= offered[game].keys(), f"an option of {chosen} is not listed"
        options = defaults(game) | (fixed or {}) | chosen
        if refuses != "all":
            check_sendable(game, options, moves, refuses)
        engine = classes[game](options)
        steps = [observe(engine, all_keys=all_keys)]
        steps += [observe(engine, engine.play(move), all_keys=all_keys) for move in moves]
        return steps

    def handle(request):
        if request["type"] == "hello":
            entries = {game: {"options": offered[game], "refuses": refuses} for game in offered}
            return {"protocol": 1, "name": "naive", "games": entries}
        if request["type"] == "play":
            steps = play(request["game"], request["options"], request["moves"])
            return {"id": request["id"], "steps": steps}
        return {"id": request.get("id"), "error": f"unknown request type {request['type']!r}"}

    return handle
