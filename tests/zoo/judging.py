"""Running the kit on an engine of the zoo."""

import gc
from itertools import islice

from tests.naive.adapter import SET_UP
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.conformance.vectors.store import Store

# Long families, of which a quick run sends only the first cases. Few faults need them all.
THIN = ("covers", "judge-covers", "think", "kinds")
THINNER = (
    *THIN,
    *("near-lines", "bent-lines", "mixed-lines", "moved-lines", "displacements", "keys"),
    *("judge-lines", "judge-mixed-lines", "judge-games"),
)
FIRST_CASES = 40
# This also leaves out most of the 958 games of tic-tac-toe, but keeps the 16 that are drawn.
THINNEST = (*THINNER, "games")

_loaded = {}


class StoreInMemory(Store):
    """Most engines here are sent the same vectors, so each family is loaded only once."""

    def __init__(self, shortened):
        self._shortened = shortened

    def vectors(self, recipe, build):
        family, part = recipe.split()[:2]
        if family == "games" and family in self._shortened and "tic-tac-toe" in recipe:
            games = enumerate(StoreInMemory(()).vectors(recipe, build))
            return (game for at, game in games if at % 16 == 0 or "toe.draw" in game.tests)
        count = FIRST_CASES if family in self._shortened or part in self._shortened else None
        if family == "generated" and part == "-1" and "kinds" in self._shortened:
            count = FIRST_CASES  # the games from which further kinds of step are drawn
        if count:
            recipe += f" first {count}"
        if part == "kinds":  # these are derived from the other families
            recipe += f" {self._shortened}"
        if recipe not in _loaded:
            stored = Store.in_user_cache().vectors(recipe, lambda: islice(build(), count))
            _loaded[recipe] = list(stored)
            gc.freeze()
        return iter(_loaded[recipe])


def judged(handler, known=None, shortened=(), **plan):
    return run(Launch(handler), Plan(**plan), known, store=StoreInMemory(shortened))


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
