"""Running the kit on an engine of the zoo."""

import gc
from unittest.mock import patch

from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.conformance.suites.family import Family

_build_cases = Family.cases
_built = {}


def _cases_built_once(family, terms):
    """Most engines here offer the same terms, and building the cases is a third of a run."""
    key = family.name, repr(terms.choices), terms.game, terms.refuses, terms.listed, terms.can
    if key not in _built:
        _built[key] = list(_build_cases(family, terms))
        gc.freeze()
    return iter(_built[key])


def judged(handler, known=None, **plan):
    with patch.object(Family, "cases", _cases_built_once):
        return run(Launch(handler), Plan(**plan), known)


def two_players_and_default_readings(handler):
    """A run of a fifth of the size."""

    def handle(request):
        reply = handler(request)
        for offer in reply.get("games", {}).values():
            offer["options"] = {name: it[:1] for name, it in offer.get("options", {}).items()}
        return reply

    return handle
