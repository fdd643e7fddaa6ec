"""tictactactic."""

from tictacspec.conformance.vectors.refusals import refusals_throughout
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.conformance.vectors.tactic import altered, balls, checks, moves, rounds, rows, shots
from tictacspec.games import tactic

_WALKS = (shots.WALK, *rounds.WALKS)

SUITE = Suite(
    tactic.GAME,
    rule_prefixes=("tactic.",),
    families=(
        *shots.FAMILIES,
        *rows.FAMILIES,
        *rounds.FAMILIES,
        refusals_throughout(_WALKS, "tactic.shot.refused"),
    ),
    checks=checks.CHECKS,
    style=moves.shots,
    walks=_WALKS,
    ways_to_play_on=(rounds.PLAY_ON,),
    key_games=(shots.transpositions, rounds.same_scores),
    line_groups=checks.row_groups("tactic.row.eight"),
    lines_rule="tactic.row.eight",
    alter=altered.alter,
    audit=rounds.AUDIT,
    detours=moves.detours,
    lookalikes=checks.LOOKALIKES,
    house_rules=altered.HOUSE_RULES,
    numbers=altered.NUMBERS,
    idle_move=balls.MISS,
    circumstances=checks.circumstances,
)
