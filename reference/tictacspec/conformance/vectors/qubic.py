"""Qubic."""

from tictacspec.conformance.vectors.checks import ANYTHING, Check, MismatchKind, deciding
from tictacspec.conformance.vectors.cube import altered, checks, lines
from tictacspec.conformance.vectors.generated import any_place
from tictacspec.conformance.vectors.placing import TO_THE_END
from tictacspec.conformance.vectors.refusals import refusals_throughout
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.games import qubic

_WALKS = (lines.WON, lines.DRAWN)

SUITE = Suite(
    qubic.GAME,
    rule_prefixes=(
        *("qubic.", "turn.setup.grid", "turn.move.", "turn.place.any-hole", "turn.place.occupied"),
        *("turn.line.", "turn.win.four", "turn.end.game-over"),
    ),
    families=(
        *lines.FAMILIES,
        lines.FULL_BOARDS,
        lines.covers("qubic"),
        refusals_throughout(_WALKS, "turn.move.refused"),
    ),
    checks=(
        deciding("qubic.setup", ANYTHING, "turn.setup.grid"),
        *checks.PLACING,
        Check("qubic.setup", MismatchKind.DENIED, start=32),
        Check("qubic.draw", MismatchKind.TIE),
        deciding("qubic.draw", MismatchKind.FALSE_WIN),
        deciding("qubic.line-first", MismatchKind.MISSED_WIN),
        *checks.REFUSING,
    ),
    style=any_place(qubic.GAME.moves),
    walks=_WALKS,
    ways_to_play_on=(TO_THE_END,),
    key_games=(lines.transpositions,),
    line_groups=checks.LINE_GROUPS,
    lines_rule="turn.win.four",
    alter=altered.alter,
    lookalikes=checks.LOOKALIKES,
    special_cases=checks.SPECIAL_CASES,
    exceptions=checks.EXCEPTIONS,
)
