"""The naive engines behind the protocol, as a function from a request to its reply."""

from tests.naive import cube, dish
from tests.naive.cube import Qubic, TicTacTurn
from tests.naive.dish import Tictactactic
from tests.naive.toe import TicTacToe
from tests.naive.words import WORDS, Player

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


def play_with_words(player, moves, can, all_keys):
    steps = [observe(player.engine, all_keys=all_keys) | {"key": player.key()}]
    for move in moves:
        if move in WORDS:
            assert {"back": "copy"}.get(move, move) in can, f"hello didn't list {move}"
        reasons = player.do(move)
        steps.append(observe(player.engine, reasons, all_keys=all_keys) | {"key": player.key()})
        if move == "think":
            steps[-1]["choice"] = player.choice
    return steps


def check_sendable(game, options, moves, refuses):
    """Asks a sound engine, since a broken one may be wrong about what is legal."""
    referee = Player(ENGINES[game], options)
    for number, move in enumerate(moves, 1):
        reasons = referee.do(move)
        if "game-over" in reasons or (reasons and refuses == "none"):
            raise AssertionError(f"refuses is {refuses!r}, but move {number} is {reasons[0]}")


def make_handler(
    *,
    listed=True,
    fixed=None,
    refuses="all",
    all_keys=False,
    games=None,
    engines=None,
    can=None,
    player=Player,
):
    """Build an in-process adapter. It raises AssertionError on what no runner may send.

    Args:
        listed: Whether hello lists the rulings as well as the set-up options.
        fixed: The readings to play, by option, where a request names none.
        refuses: The level that hello declares.
        all_keys: Whether observations hold the optional keys too.
        games: The names of the games that hello offers, if not all four.
        engines: Classes to use instead of the sound ones, by game.
        can: What hello lists. With it, observations hold `key` too.
        player: The class that does the words, if not the sound one.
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
        if can:
            return play_with_words(player(classes[game], options), moves, can, all_keys)
        engine = classes[game](options)
        steps = [observe(engine, all_keys=all_keys)]
        steps += [observe(engine, engine.play(move), all_keys=all_keys) for move in moves]
        return steps

    def handle(request):
        if request["type"] == "hello":
            entries = {game: {"options": offered[game], "refuses": refuses} for game in offered}
            entries = {game: it | ({"can": can} if can else {}) for game, it in entries.items()}
            return {"protocol": 1, "name": "naive", "games": entries}
        assert request["type"] in (can or ["play"]), "hello didn't list that"
        if request["type"] == "judge":
            judge = player(classes[request["game"]], defaults(request["game"])).winner
            return {"id": request["id"], "winners": [judge(it) for it in request["boards"]]}
        steps = play(request["game"], request["options"], request["moves"])
        return {"id": request["id"], "steps": steps}

    return handle
