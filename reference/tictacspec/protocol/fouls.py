"""Shots for an engine that is told whether each is a foul. [protocol.fouls]"""

from collections.abc import Iterable

from tictacspec.games.core import Game, Move, Settings
from tictacspec.games.tactic import rules
from tictacspec.games.tactic.model import Shot
from tictacspec.records.record import move_to_json

# Such an engine never sees degrees or the deflector, so it can't be tested on these.
JUDGING_RULES = frozenset(
    {
        "tactic.foul.short",
        "tactic.foul.halfway",
        "tactic.deflector.optional",
        "tactic.deflector.anew",
        "tactic.deflector.early",
    }
)
# What is left for it to do with a shot that one of those decides.
TOLD_RULE = "tactic.shot.lands"


def with_fouls(game: Game, options: Settings, moves: Iterable[Move]) -> list[object]:
    """Return moves as JSON data, in which each shot also says whether it is a foul."""
    opening = game.opening(**options)
    data: list[object] = []
    for move in moves:
        if isinstance(move, Shot) and isinstance(opening, rules.Position):
            data.append(move.to_dict() | {"foul": rules.foul(move, opening.agreed) is not None})
        else:
            data.append(move_to_json(game, move))
    return data
