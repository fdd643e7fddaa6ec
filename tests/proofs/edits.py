"""Edits that break the reference, each with theorems that it must make fail."""

from typing import NamedTuple


class Edit(NamedTuple):
    file: str  # in tictacspec/games
    old: str
    new: str
    breaks: tuple[str, ...]


def edit(file, old, new, *breaks):
    return Edit(file, old, new, breaks)


EDITS = {
    "a board's text shows the wrong player": edit(
        "shape.py",
        "enumerate(pieces, 1)",
        "enumerate(pieces, 2)",
        "lines.names-are-coordinates",
    ),
    "the full check takes any part of a line": edit(
        "shape.py",
        "if bits & line == line]",
        "if bits & line != 0]",
        "lines.a-line-is-held-when-it-is-filled",
    ),
    "a mask loses a slanting line": edit(
        "turn/cube.py",
        "(17, 0x1111)",
        "(17, 0x0111)",
        "lines.the-cube-has-seventy-six",
        "lines.the-shortcut-after-a-peg-misses-nothing",
        "moves.placing-does-what-the-rules-say",
        "pegs.no-live-position-holds-a-line",
        "symmetry.sixteen-keep-the-rotations",
    ),
    "a shift makes three in a row enough": edit(
        "turn/cube.py",
        "pairs >> 2 * step",
        "pairs >> step",
        "lines.the-shortcut-after-a-rotation-misses-nothing",
        "witnesses.a-full-board-can-defy-every-turning",
    ),
    "a mask drops a peg from a turning level": edit(
        "turn/cube.py",
        "(x & 0x0033) << 2",
        "(x & 0x0032) << 2",
        "rotations.a-turn-is-the-coordinate-formula",
        "rotations.each-way-undoes-the-other",
        "rotations.four-turns-are-none",
        "rotations.three-turns-are-one-back",
        "rotations.levels-commute",
        "rotations.pegs-are-kept-and-never-collide",
        "rotations.lines-within-a-level-are-kept",
        "rotations.three-levels-one-way-are-the-base-the-other",
        "symmetry.there-are-nine-opening-placements",
    ),
    "the list of empty holes repeats a byte": edit(
        "turn/cube.py", "*_G[g]", "*_G[h]", "moves.empty-holes-are-listed"
    ),
    "a tray holds fifteen": edit(
        "turn/model.py", "pegs: int = 16", "pegs: int = 15", "moves.the-opening-is-empty"
    ),
    "placing spends two pegs": edit(
        "turn/rules.py",
        "trays[mover - 1] -= 1",
        "trays[mover - 1] -= 2",
        "pegs.pegs-are-conserved",
        "pegs.qubic-lasts-until-the-board-is-full",
    ),
    "level 2 is fixed as well": edit(
        "turn/rules.py",
        "if rotation.level == 1:",
        "if rotation.level <= 2:",
        "moves.a-refusal-has-its-ground",
        "moves.the-listed-moves-are-the-accepted-ones",
        "pegs.the-mover-always-has-a-move",
    ),
    "one hole is never occupied": edit(
        "turn/rules.py",
        "if sum(position.pegs) >> hole & 1:",
        "if hole and sum(position.pegs) >> hole & 1:",
        "symmetry.play-commutes-with-them",
    ),
    "the rotation limit is 25": edit(
        "turn/rules.py",
        "ROTATION_LIMIT = 24",
        "ROTATION_LIMIT = 25",
        "moves.turning-does-what-the-rules-say",
        "pegs.the-rotation-limit-ends-every-game",
    ),
    "the rotation limit holds under every ending": edit(
        "turn/rules.py",
        'options.ending == "24-rotations" and ',
        "",
        "pegs.other-endings-allow-endless-play",
    ),
    "moves are listed after the end": edit(
        "turn/rules.py",
        "    if position.outcome:\n        return []",
        "    if position.outcome:\n        return [*UPPER_ROTATIONS]",
        "moves.nothing-follows-the-end",
    ),
    "the mover is passed over among several winners": edit(
        "turn/rules.py",
        "owner >= position.to_move",
        "owner > position.to_move",
        "witnesses.one-rotation-gives-lines-to-everyone",
    ),
    "a win crashes when the mover comes last": edit(
        "turn/rules.py",
        " or owners\n",
        "\n",
        "moves.turning-does-what-the-rules-say",
    ),
    "the last peg draws when one tray is empty": edit(
        "turn/rules.py",
        "not any(hand)",
        "not all(hand)",
        "witnesses.qubic-can-be-drawn",
        "witnesses.the-last-peg-of-qubic-can-win",
    ),
    "a listed row bends": edit("tactic/grid.py", "0o124)", "0o122)", "lines.the-grid-has-eight"),
    "two balls make a column": edit(
        "tactic/grid.py",
        "balls >> 3 & balls >> 6",
        "balls >> 3",
        "lines.rows-are-counted-exactly",
        "rounds.two-balls-make-no-row",
        "classics.tic-tac-toe-follows-its-rules",
    ),
    "a shot may travel a degree too far": edit(
        "tactic/model.py",
        "MAX_TRAVEL = 36_000",
        "MAX_TRAVEL = 36_001",
        "shots.the-limits-of-a-shot-are-kept",
    ),
    "half way is 181 degrees": edit(
        "tactic/shooting.py", "HALFWAY = 180", "HALFWAY = 181", "shots.a-foul-has-its-rule"
    ),
    "an anticlockwise shot is never short": edit(
        "tactic/shooting.py",
        "if shot.travel < HALFWAY:",
        'if shot.travel < HALFWAY and shot.direction == "cw":',
        "shots.direction-never-matters",
    ),
    "two displaced balls may share an indent": edit(
        "tactic/shooting.py",
        "arriving |= INDENTS",
        "arriving = INDENTS",
        "shots.a-refusal-has-its-ground",
    ),
    "the ninth displaced ball stays put": edit(
        "tactic/shooting.py",
        "for source, target in displaced:",
        "for source, target in displaced[:8]:",
        "shots.the-balls-rest-where-the-rules-say",
    ),
    "a foul ball vanishes": edit(
        "tactic/shooting.py",
        "out = plus(out, shooter, 1)",
        "out = plus(out, shooter, 0)",
        "rounds.balls-are-conserved",
    ),
    "a shot spends no ball": edit(
        "tactic/shooting.py",
        "plus(round_.hand, shooter, -1)",
        "plus(round_.hand, shooter, 0)",
        "rounds.a-round-has-at-most-fourteen-shots",
        "rounds.replays-can-go-on-for-ever",
    ),
    "the opponent's row is ignored": edit(
        "tactic/judging.py",
        "    if other_rows:  #",
        "    if other_rows > 1:  #",
        "rounds.no-live-position-holds-a-row",
    ),
    "rows for both are never replayed": edit(
        "tactic/judging.py",
        'options.both_rows == "replay"',
        'options.both_rows == "never"',
        "witnesses.one-shot-can-make-rows-for-both",
    ),
    "a player has eight balls": edit(
        "tactic/rules.py", "BALLS = 7", "BALLS = 8", "shots.the-opening-is-empty"
    ),
    "the target is six": edit(
        "tactic/rules.py",
        "TARGET = 5",
        "TARGET = 6",
        "shots.settling-does-what-the-rules-say",
        "rounds.a-game-has-at-most-nine-won-rounds",
    ),
    "the other player starts a replay": edit(
        "tactic/rules.py",
        "new_round(starter, score), starter, score, None)",
        "new_round(3 - starter, score), starter, score, None)",
        "rounds.a-tie-restores-the-opening",
    ),
    "the top prize is three balls": edit(
        "tactic/rules.py",
        "min(rows, 2 if",
        "min(rows, 3 if",
        "witnesses.a-plain-shot-can-make-three-rows",
        "witnesses.displacing-can-make-five-rows",
    ),
    "refused shots are listed": edit(
        "tactic/rules.py",
        "if not refusals(self, shot)",
        "if not against(self.round, shot)",
        "shots.the-listed-shots-are-the-plain-ones",
    ),
}
