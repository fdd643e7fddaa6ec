"""Tic Tac Turn."""

from tictacspec.conformance.suites.cube import altered, lines
from tictacspec.conformance.suites.cube.checks import LINE_GROUPS, SUMMARIES
from tictacspec.conformance.suites.cube.pegs import UPPER_ROTATIONS
from tictacspec.conformance.suites.suite import Suite
from tictacspec.conformance.suites.turn import checks, endings, moves, numbers, rotations
from tictacspec.games import turn

SUITE = Suite(
    turn.GAME,
    families=(
        *lines.FAMILIES,
        *rotations.FAMILIES,
        *endings.FAMILIES,
        lines.covers("tic-tac-turn"),
    ),
    checks=checks.CHECKS,
    style=moves.pegs_and_rotations,
    walks=(*endings.WALKS, lines.WON, *rotations.WALKS),
    transpositions=rotations.transpositions,
    line_groups=LINE_GROUPS,
    lines_rule="turn.win.four",
    alter=altered.alter,
    probes={
        "take_back": rotations.take_back_probes,
        "simultaneous": rotations.simultaneous_probes,
        "ending": endings.ending_probes,
    },
    audit=endings.AUDIT,
    detours=moves.detours,
    simpler=moves.fewer_rotations,
    summaries=SUMMARIES,
    numbers=numbers.NUMBERS,
    rotations=UPPER_ROTATIONS,
    rotation_rule="turn.rotate.quarter",
    circumstances=checks.circumstances,
)
