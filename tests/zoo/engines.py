"""The zoo: naive engines with one plausible mistake each."""

import inspect

from tests.naive.adapter import ENGINES, make_handler
from tests.zoo import classics, tactic_rounds, tactic_shots, turn_endings, turn_moves

FAULTS = [
    *turn_moves.FAULTS,
    *turn_endings.FAULTS,
    *tactic_shots.FAULTS,
    *tactic_rounds.FAULTS,
    *classics.FAULTS,
]


def broken_engine(fault):
    """A class from a fresh copy of the patched module, so that no leaked state is shared."""
    sound = ENGINES[fault.game]
    source = fault.apply(inspect.getsource(inspect.getmodule(sound)))
    namespace = {}
    exec(compile(source, f"<{fault.name}>", "exec"), namespace)
    return namespace[sound.__name__]


def broken_handler(fault, **arguments):
    """`make_handler(**arguments)` with the fault in its game. The other games stay sound."""
    return make_handler(engines={fault.game: broken_engine(fault)}, **arguments)
