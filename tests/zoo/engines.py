"""The zoo: naive engines with one plausible mistake each."""

import inspect

from tests.naive.adapter import ENGINES, make_handler
from tests.naive.words import Player
from tests.zoo import classics, tactic_rounds, tactic_shots, turn_endings, turn_moves, words

FAULTS = [
    *turn_moves.FAULTS,
    *turn_endings.FAULTS,
    *tactic_shots.FAULTS,
    *tactic_rounds.FAULTS,
    *classics.FAULTS,
]
WORD_FAULTS = words.FAULTS
EVERYTHING = ["play", "undo", "copy", "save", "reset", "think", "judge"]


def patched(sound, *faults):
    """A class from a fresh copy of the patched module, so that no leaked state is shared."""
    source = inspect.getsource(inspect.getmodule(sound))
    for fault in faults:
        source = fault.apply(source)
    namespace = {}
    exec(compile(source, "<patched>", "exec"), namespace)
    return namespace[sound.__name__]


def broken_handler(*faults, **arguments):
    """An adapter for the faults' game that forgets everything at hello, as a new process would."""
    game, handlers = faults[0].game, []
    in_words = [fault for fault in faults if fault in WORD_FAULTS]
    in_rules = [fault for fault in faults if fault not in WORD_FAULTS]
    arguments = {"games": [game], "can": EVERYTHING if in_words else None} | arguments

    def handle(request):
        if request["type"] == "hello":
            engines = {game: patched(ENGINES[game], *in_rules)}
            player = patched(Player, *in_words)
            handlers[:] = [make_handler(engines=engines, player=player, **arguments)]
        return handlers[0](request)

    return handle
