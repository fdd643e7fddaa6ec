"""The games that tell the readings of each ruling apart, derived from the spec's examples."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import product

from tictacspec.conformance.vectors.family import Scripts, script, setups
from tictacspec.conformance.vectors.playout import Capabilities, Playout, Script
from tictacspec.games.core import Game, Move, Option
from tictacspec.records import spec_text
from tictacspec.records.record import Record

Probes = Callable[[int], Scripts]  # given the number of players


def probes_of(
    game: Game, idle_move: Move | None, scripted: Mapping[str, Probes]
) -> dict[str, Probes]:
    """Return each ruling's probes, in an order in which they depend only on earlier rulings."""
    probes = dict(scripted)
    while len(probes) < len(game.rulings):
        ruling, scripts = _next_ruling(game, idle_move, known=set(probes))
        probes[ruling.name] = partial(_named, scripts)
    return probes


def _named(scripts: dict[str, Script], _players: int) -> Scripts:
    return iter(scripts.items())


def _next_ruling(
    game: Game, idle_move: Move | None, known: set[str]
) -> tuple[Option, dict[str, Script]]:
    """Pick the next ruling to detect, with examples that depend only on it and on known ones.

    A ruling's own examples are best. Only if none of those will do are the others tried.
    """
    waiting = [ruling for ruling in game.rulings if ruling.name not in known]
    for only_its_own, ruling in product((True, False), waiting):
        scripts = {}
        for example in spec_text.examples().values():
            if (example.rule == ruling.rule or not only_its_own) and example.record.game is game:
                steps = script(_follow, _played(example.record), idle_move)
                if _rulings_met(game, steps, ruling) - known == {ruling.name}:
                    scripts[example.id] = steps
        if scripts:
            return ruling, scripts
    raise AssertionError(f"{waiting[0].name} needs an example that meets fewer other rulings")


def _played(record: Record) -> Playout:
    game = record.game
    return Playout(Capabilities.unlimited(game), game.with_defaults(record.options), record.moves)


def _rulings_met(game: Game, steps: Script, ruling: Option) -> set[str]:
    """Return the rulings that a script meets under any set-up, and any reading of this one."""
    capabilities, met = Capabilities.unlimited(game), set[str]()
    for (set_up, _), reading in product(setups(capabilities), ruling.values):
        playout = Playout(capabilities, game.with_defaults({**set_up, ruling.name: reading}))
        steps(playout)
        met.update(playout.rulings())
    return met


def _follow(playout: Playout, example: Playout, idle_move: Move | None) -> None:
    """Play an example under other options.

    Those may give the turn to another player. If the game has a move that does nothing, use it to
    let each player make their own moves, and to end each round where the example does.
    """
    if idle_move is None:
        playout.play(*example.moves)
        return
    for move, before, after in zip(example.moves, example.steps, example.steps[1:], strict=False):
        if move != idle_move:
            if playout.position.to_move != before.position.to_move:
                playout.play(idle_move)
            playout.play(move)
        if after.last_board:
            _finish_the_round(playout, idle_move)


def _finish_the_round(playout: Playout, idle_move: Move) -> None:
    for _ in range(sum(playout.position.hand)):
        if not playout.steps[-1].last_board:
            playout.play(idle_move)
