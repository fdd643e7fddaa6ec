"""Shrinking a game that an engine fails, with only the moves that the engine may be sent."""

from collections.abc import Callable

from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.games.core import Move
from tictacspec.playtest import shrink as shrinker
from tictacspec.records.record import Record

# It tries a game on the engine. If that fails in the same way, it returns how many moves it took.
Test = Callable[[Playout], int | None]


def shrink(suite: Suite, failing: Playout, test: Test) -> None:
    """Try smaller and smaller games. The last that fails the test is the smallest found."""
    capabilities = failing.capabilities

    def moves_to_the_failure(record: Record) -> list[Move] | None:
        playout = Playout(capabilities, record.options, record.moves)
        length = test(playout)
        return None if length is None else playout.moves[:length]

    # Under another reading the game could fail for another cause, so only the set-up may change.
    options = suite.game.options
    set_up = {name: capabilities.choices[name] for name in options if not options[name].is_ruling}
    shrinker.shrink(failing.record, moves_to_the_failure, set_up)
