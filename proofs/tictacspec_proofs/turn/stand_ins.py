"""What takes the place of part of Tic Tac Turn's code, and the lemma that it needs."""

from collections.abc import Sequence
from itertools import product

from tictacspec.games.turn import cube, explain
from tictacspec_proofs.boards.geometry import CUBE, as_set, on_cube
from tictacspec_proofs.boards.shown import UNNAMED
from tictacspec_proofs.boards.source import has_form, the_rule_code_can_be_followed
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import StandIn, Subject
from tictacspec_proofs.symbolic.merging import merged
from tictacspec_proofs.symbolic.opaque import Opaque, Unfollowed
from tictacspec_proofs.symbolic.terms import Value

SUBJECT = Subject("moves", "The list of empty holes", uses=(the_rule_code_can_be_followed,))


@SUBJECT.by("enumeration", "turn.place.any-hole")
def empty_holes_are_listed(prover: Prover) -> None:
    """On all 2^64 boards, the list of empty holes names exactly those, in order. Its code joins
    eight parts that each depend on one byte of the board, so it is enough to try all 256 values of
    each byte, with the other seven empty and with them full."""
    for at, byte, rest in product(range(0, 64, 8), range(256), (0, as_set(range(64)))):
        taken = rest & ~(255 << at) | byte << at
        expected = [name for hole, name in enumerate(CUBE.names) if not taken >> hole & 1]
        prover.equal("the empty holes", cube.empty_holes(taken), expected, on_cube(taken))
    form = r"[a-h, ()]+ = taken\.to_bytes\(8, 'little'\)\nreturn \[(\*_[A-H]\[[a-h]\](, )?){8}\]"
    prover.require(
        has_form(cube.empty_holes, form),
        "empty_holes is no longer a plain function that joins a part for each byte.",
    )


class EmptyHoles(Opaque):
    """The names of the holes that aren't taken. More moves can be added, and nothing else done."""

    def __init__(self, taken: Value, more: Sequence[str] = ()) -> None:
        if not CUBE.holds_all([taken]):
            raise Unfollowed("the empty holes of pegs that are off the board")
        self.taken, self.more = taken, [*more]

    def __add__(self, more: Sequence[str]) -> "EmptyHoles":
        return EmptyHoles(self.taken, [*self.more, *more])


EMPTY_HOLES = StandIn(
    "cube.empty_holes",
    "A real list would take 2^64 paths, so the set of taken holes stands for it.",
    ((cube, "empty_holes"),),
    lambda _: EmptyHoles,
    empty_holes_are_listed,
)
HAS_LINE_AT = StandIn(
    "cube.has_line_at",
    "The function itself, followed once for the same arguments, with its paths merged.",
    ((cube, "has_line_at"),),
    merged,
    the_rule_code_can_be_followed,
)
RULE_IDS = StandIn(
    "rule_ids of Tic Tac Turn",
    "It isn't run: which rules `explain` names is only tested. Any use of its result is an error.",
    ((explain, "rule_ids"),),
    lambda _: lambda *_: UNNAMED,
    the_rule_code_can_be_followed,
)
