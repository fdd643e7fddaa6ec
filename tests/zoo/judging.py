"""Running the kit on an engine of the zoo, with default flags."""

import gc
from functools import cache
from unittest.mock import patch

from tests.zoo.engines import broken_handler
from tictacspec.conformance.adapters import Launch
from tictacspec.conformance.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.conformance.trial import Trial

_build_cases = Trial._cases


@cache
def _shelf(_game):
    return []


def _cases_built_once(trial):
    """Every engine here offers the same terms, and building the cases is a third of a run."""
    shelf = _shelf(trial._game.name)
    if not shelf:
        shelf.extend(_build_cases(trial))
        gc.freeze()
    return iter(shelf)


def restartable(fault, **arguments):
    """A handler that forgets everything at hello, as a new process would."""
    handlers = []

    def handle(request):
        if request["type"] == "hello":
            handlers[:] = [broken_handler(fault, **arguments)]
        return handlers[0](request)

    return handle


def failures(fault, all_keys=False):
    with patch.object(Trial, "_cases", _cases_built_once):
        launch = Launch(restartable(fault, all_keys=all_keys))
        return run(launch, Plan(games=[fault.game])).failures
