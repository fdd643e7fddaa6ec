"""Running the kit on an engine of the zoo."""

import gc
from itertools import islice
from unittest.mock import patch

from tests.naive.adapter import SET_UP
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.run import execute
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.conformance.suites.family import Family
from tictacspec.conformance.suites.playout import Terms

_built = {}


def _built_once(build):
    """Most engines here offer the same terms, and building the cases is a third of a run."""

    def cases(*arguments):
        if (key := tuple(map(_key, arguments))) not in _built:
            _built[key] = list(build(*arguments))
            gc.freeze()
        return iter(_built[key])

    return cases


def _key(it):
    if isinstance(it, Terms):
        return repr(it.choices), it.game, it.refuses, it.listed, it.can, it.unprobed, it.judged
    return it


def judged(handler, known=None, is_thin=False, **plan):
    """A thin run sends one in ten of the long games that cover the sets of four holes."""
    build = _built_once(Family.cases)

    def cases(family, terms):
        step = 10 if is_thin and family.name.endswith("covers") else 1
        return islice(build(family, terms), 0, None, step)

    with (
        patch.object(Family, "cases", cases),
        patch.object(Family, "size", lambda *_: 0),  # only the progress bar needs it
        patch.object(execute, "generated", _built_once(execute.generated)),
    ):
        return run(Launch(handler), Plan(**plan), known)


def _offering(choose, handler):
    def handle(request):
        reply = handler(request)
        for offer in reply.get("games", {}).values():
            options = offer.get("options", {}).items()
            offer["options"] = {name: choose(name, values) for name, values in options}
        return reply

    return handle


def two_players_and_default_readings(handler):
    """A run of a fifth of the size."""
    return _offering(lambda _, values: values[:1], handler)


def last_set_up_and_all_readings(handler):
    """Four players, or White to shoot first."""
    return _offering(lambda name, values: values[-1:] if name in SET_UP else values, handler)
