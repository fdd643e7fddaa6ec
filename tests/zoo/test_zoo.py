"""With default flags and only the required keys, every broken engine is caught and blamed."""

import pytest

from tests.zoo.engines import FAULTS
from tests.zoo.judging import failures, restartable
from tictacspec.conformance.adapters import Launch
from tictacspec.conformance.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.conformance.suites import SUITES

# These break another rule as well, or look just like a fault of another rule from outside.
OTHERWISE_BLAMED = {
    # A tray that is too full shows as a peg placed from an empty one, unless `hand` is sent.
    "tic-tac-turn: 17 pegs each": ["turn.place.empty-tray"],
    "tic-tac-turn: the 64 pegs are shared out": ["turn.place.empty-tray"],
    "tic-tac-turn: a peg comes from the next player's tray": [
        "turn.setup.pegs",
        "turn.place.empty-tray",
    ],
    # A peg goes into the wrong hole.
    "tic-tac-turn: pegs keep the names that their holes had before a turn": ["turn.place.any-hole"],
    # Empty holes are refused, and full ones are not.
    "tic-tac-turn: the set of taken holes doesn't turn with the level": [
        "turn.place.any-hole",
        "turn.place.occupied",
    ],
    # The fourth ball may be one that goes out.
    "tictactactic: only the first three displacements are read": [
        "tactic.displace.out",
        "tactic.displace.chains",
    ],
    # Under `stands`, the balls that a foul moved can make a row.
    "tictactactic: rows aren't judged after a foul": ["tactic.foul.displacement"],
    # At the first wrong step, a late win looks like none.
    "tictactactic: rows are judged only when the balls run out": ["tactic.row.wins"],
    # The board first changes at the refused move after the win.
    "tic-tac-toe: asking for the result clears a won board": ["toe.refused"],
}
NEEDING_NO_READING = ("turn.rotate.one-level", "turn.line.corner", "tactic.round.solo")


def name(fault):
    return fault.name


@pytest.mark.parametrize("fault", FAULTS, ids=name)
def test_a_fault_is_caught_and_blamed(fault):
    found = failures(fault)
    assert [failure.rule for failure in found] == OTHERWISE_BLAMED.get(fault.name, [fault.rule])


@pytest.mark.parametrize(
    "fault", [it for it in FAULTS if it.rule in NEEDING_NO_READING][::2], ids=name
)
def test_with_its_rulings_unlisted_a_fault_is_caught_too(fault):
    launch = Launch(restartable(fault, listed=False))
    assert fault.rule in [it.rule for it in run(launch, Plan([fault.game], cases=0)).failures]


@pytest.mark.parametrize("fault", [it for it in FAULTS if it.rule == "turn.setup.pegs"], ids=name)
def test_with_hand_a_wrong_tray_is_blamed_at_once(fault):
    [failure] = failures(fault, all_keys=True)
    assert (failure.rule, failure.step <= 1) == (fault.rule, True)


def test_the_zoo_breaks_every_rule():
    rules = {rule for suite in SUITES.values() for rule in suite.rules}
    assert {fault.rule for fault in FAULTS} == rules | {"protocol.board", "protocol.stands-alone"}
    assert OTHERWISE_BLAMED.keys() <= set(map(name, FAULTS))
