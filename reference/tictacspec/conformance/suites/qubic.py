"""Qubic."""

from tictacspec.conformance.suites.checks import ANYTHING, Check, Wrong, deciding
from tictacspec.conformance.suites.cube import altered, checks, lines
from tictacspec.conformance.suites.generated import any_place
from tictacspec.conformance.suites.suite import Suite
from tictacspec.games import qubic

SUITE = Suite(
    qubic.GAME,
    families=(*lines.FAMILIES, lines.FULL_BOARDS, lines.covers("qubic")),
    checks=(
        deciding("qubic.setup", ANYTHING, "turn.setup.grid"),
        *checks.PLACING,
        Check("qubic.setup", Wrong.DENIED, start=32),
        Check("qubic.draw", Wrong.TIE),
        deciding("qubic.draw", Wrong.FALSE_WIN),
        deciding("qubic.line-first", Wrong.MISSED_WIN),
        *checks.REFUSING,
    ),
    style=any_place(qubic.GAME.moves),
    walks=(lines.WON, lines.DRAWN),
    transpositions=lines.transpositions,
    line_groups=checks.LINE_GROUPS,
    lines_rule="turn.win.four",
    alter=altered.alter,
    summaries=checks.SUMMARIES,
)
