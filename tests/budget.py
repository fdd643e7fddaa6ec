"""How long the state machines run, and from which seed.

TICTACSPEC_SOAK=100 TICTACSPEC_SEED=$RANDOM pytest tests/games/test_*_machine.py
"""

import os

SCALE = int(os.environ.get("TICTACSPEC_SOAK") or 1)
SEED = int(os.environ.get("TICTACSPEC_SEED") or 0)
