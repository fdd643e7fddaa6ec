"""How much the long tests do, and from which seed.

TICTACSPEC_SOAK=100 TICTACSPEC_SEED=$RANDOM pytest tests/games/test_*_machine.py
"""

import os

SCALE = int(os.environ.get("TICTACSPEC_SOAK") or 1)
SEED = int(os.environ.get("TICTACSPEC_SEED") or 0)


def sample(cases, every):
    """Return all the cases, or just one in so many under `make SAMPLE=1`, which CI uses."""
    return list(cases)[:: every if os.environ.get("TICTACSPEC_SAMPLE") else 1]
