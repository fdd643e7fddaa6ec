"""Tic Tac Turn."""

from tictacspec.conformance.vectors.cube import altered, lines
from tictacspec.conformance.vectors.cube.checks import EXCEPTIONS, LINE_GROUPS, SPECIAL_CASES
from tictacspec.conformance.vectors.refusals import refusals_throughout
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.conformance.vectors.turn import checks, endings, hidden, moves, numbers, rotations
from tictacspec.games import turn
from tictacspec.playtest.holes import UPPER_ROTATIONS

_WALKS = (*endings.WALKS, lines.WON, *rotations.WALKS)

SUITE = Suite(
    turn.GAME,
    rule_prefixes=("turn.",),
    families=(
        *lines.FAMILIES,
        *rotations.FAMILIES,
        *endings.FAMILIES,
        lines.covers("tic-tac-turn"),
        endings.LONGEST_GAMES,
        refusals_throughout(_WALKS, "turn.move.refused"),
    ),
    checks=checks.CHECKS,
    style=moves.pegs_and_rotations,
    walks=_WALKS,
    ways_to_play_on=hidden.WAYS_TO_PLAY_ON,
    think_on_one_board=hidden.think_on_one_board,
    key_games=(rotations.transpositions,),
    line_groups=LINE_GROUPS,
    lines_rule="turn.win.four",
    alter=altered.alter,
    scripted_probes={
        "simultaneous": rotations.simultaneous_probes,
        "ending": endings.ending_probes,
    },
    audit=endings.AUDIT,
    detours=moves.detours,
    lookalikes=checks.LOOKALIKES,
    special_cases=SPECIAL_CASES,
    exceptions=EXCEPTIONS,
    numbers=numbers.NUMBERS,
    rotations=UPPER_ROTATIONS,
    rotation_rule=checks.rotation_rule,
    circumstances=checks.circumstances,
)
