"""The defaults of a run. The command line reads them without loading the kit."""

SEED = 0
CASES = 200  # generated, for each game
TIMEOUT = 10.0  # seconds
STARTUP_TIMEOUT = 60.0
