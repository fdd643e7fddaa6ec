"""How much the long tests do, and from which seed.

TICTACSPEC_SOAK=100 TICTACSPEC_SEED=$RANDOM pytest tests/games/test_*_machine.py
"""

import os
import zlib

SCALE = int(os.environ.get("TICTACSPEC_SOAK") or 1)
SEED = int(os.environ.get("TICTACSPEC_SEED") or 0)
SAMPLE = os.environ.get("TICTACSPEC_SAMPLE")


def sample(cases, every):
    """Return all the cases, or one in so many under `make SAMPLE=TEXT`.

    The text chooses which. CI gives the commit's hash, so that in time every case has its turn.
    """
    if not SAMPLE:
        return list(cases)
    return list(cases)[zlib.crc32(SAMPLE.encode()) % every :: every]
