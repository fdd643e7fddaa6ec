"""A correct engine passes under every combination of readings, listed or detected."""

from itertools import islice, product
from random import Random

import pytest
from allpairspy import AllPairs

from tests.naive.adapter import OPTIONS, SET_UP, make_handler
from tests.zoo.engines import EVERYTHING
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.conformance.vectors.store import Store
from tictacspec.games import GAMES
from tictacspec.games.core import Refusal
from tictacspec.games.turn import rules as turn_rules

WAYS = {
    "listed": [False, True],
    "refuses": ["all", "in-play", "none"],
    "all_keys": [False, True],
    "can": [None, EVERYTHING],
}


REFUSING_RULES = {it.rule for it in vars(turn_rules).values() if isinstance(it, Refusal)}
GAME_OVER = {"turn.end.game-over", "tactic.game.over", "toe.game-over"}
# The rules that only a refused move can show.
UNTESTED = {
    "all": set(),
    "in-play": GAME_OVER,
    "none": GAME_OVER
    | {"turn.place.occupied", "turn.rotate.base-fixed", "tactic.shot.impossible", "toe.occupied"}
    | {"turn.move.refused", "tactic.shot.refused", "toe.refused"},
}


class FirstCases(Store):
    """The quick form sends the spec's examples, and a few cases of each other family."""

    def vectors(self, recipe, build):
        return islice(build(), None if recipe.startswith("examples") else 6)


def combinations(choose):
    found = []
    for game, options in OPTIONS.items():
        axes = WAYS | {name: values for name, values in options.items() if name not in SET_UP}
        for values in choose(list(axes.values())):
            name = "-".join(str("words" if it is EVERYTHING else it) for it in [game, *values])
            found.append(pytest.param(game, dict(zip(axes, values, strict=True)), id=name))
    return found


def check(game, settings, is_quick=False):
    readings = {name: value for name, value in settings.items() if name not in WAYS}
    handle = make_handler(
        listed=settings["listed"],
        fixed=readings,
        refuses=settings["refuses"],
        all_keys=settings["all_keys"],
        can=settings["can"],
        games=[game],
    )

    def offering_these_readings(request):
        reply = handle(request)
        if request["type"] == "hello" and settings["listed"]:
            offer = reply["games"][game]
            offer["options"] = offer["options"] | {name: [it] for name, it in readings.items()}
        if request["type"] == "hello" and is_quick and game == "tic-tac-turn":
            players = Random(str(settings)).choice(OPTIONS[game]["players"])
            reply["games"][game]["options"]["players"] = [players]
        return reply

    plan, store = (Plan(cases=20), FirstCases(None)) if is_quick else (Plan(), Store(None))
    report = run(Launch(offering_these_readings), plan, store=store)
    assert report.conforms
    detectable = {} if settings["listed"] else dict(readings)
    # Only a refused move can show whether an engine forbids something.
    bans = {it.name: it.rule for it in GAMES[game].rulings if it.rule in REFUSING_RULES}
    for name in bans:
        if settings["refuses"] == "none" and detectable.pop(name, None):
            assert any(name in note for note in report.games[game].run.untested)
    assert report.games[game].run.readings == detectable
    rules = report.games[game].verdicts
    untested = {rule for rule, verdict in rules.items() if verdict.status != "passed"}
    expected = UNTESTED[settings["refuses"]] & rules.keys()
    assert expected <= untested
    assert is_quick or untested - set(bans.values()) == expected


@pytest.mark.parametrize(("game", "settings"), combinations(AllPairs))
def test_pairwise(game, settings):
    check(game, settings, is_quick=True)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("game", "settings"),
    combinations(lambda axes: product(*axes[:2], [True], [EVERYTHING], *axes[4:])),
)
def test_every_combination(game, settings):
    check(game, settings)
