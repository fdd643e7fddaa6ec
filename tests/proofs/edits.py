"""Harmful edits, each with theorems whose own check it must fail, whatever becomes of their lemmas.

`python -m tests.proofs.edits NAME` prints what those theorems say about an edit.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.proofs import judge
from tests.proofs.judge import Change, in_the_kit, in_the_proofs, in_the_rules


class Edit(NamedTuple):
    change: Change
    breaks: tuple[str, ...]
    status: str = "refuted"

    def verdicts(self, folder):
        judge.copy_code(folder, self.change)
        return judge.verdicts(folder, self.breaks)


def edit(file, old, new, *breaks, status="refuted"):
    """Break the rule code."""
    return Edit(in_the_rules(file, old, new), breaks, status)


def weaken(file, old, new, *breaks):
    """Take cases out of the kit."""
    return Edit(in_the_kit(file, old, new), breaks)


def misstate(file, old, new, *breaks):
    """Break the plain statement of the rules, for theorems that run none of the reference."""
    return Edit(in_the_proofs(file, old, new), breaks)


_WHOLE_SHOT = "shots.a-whole-shot-does-what-the-rules-say"

# Between them, these fail every theorem that has a check of its own. CI runs a sample.
EDITS = {
    # Places and lines
    "two levels swap their places in the order": edit(
        "turn/model.py",
        "HOLES = LEVELS[1] + LEVELS[2]",
        "HOLES = LEVELS[2] + LEVELS[1]",
        "lines.names-are-coordinates",
    ),
    "a set of places fills any line that it touches": edit(
        "places.py",
        "if bits & line._bits == line._bits]",
        "if bits & line._bits]",
        "lines.a-line-is-held-when-it-is-filled",
        "classics.tic-tac-toe-follows-its-rules",
        "witnesses.one-rotation-gives-lines-to-everyone",
        "witnesses.a-full-board-can-defy-every-turning",
        "witnesses.qubic-can-be-drawn",
        "witnesses.the-last-peg-of-qubic-can-win",
        "witnesses.an-empty-tray-can-hand-over-the-game",
        "witnesses.a-plain-shot-can-make-three-rows",
        "witnesses.displacing-can-make-five-rows",
        "witnesses.one-shot-can-make-rows-for-both",
        "witnesses.a-game-can-have-nine-won-rounds",
    ),
    "a line from corner to corner is missing": edit(
        "turn/model.py",
        "    *lines_along(HOLES, level=+1, row=-1, column=-1),\n",
        "",
        "lines.the-cube-has-seventy-six",
        "moves.placing-does-what-the-rules-say",
    ),
    "a diagonal is no row": edit(
        "tactic/model.py",
        "    *lines_along(INDENTS, row=+1, column=-1),\n",
        "",
        "lines.the-grid-has-eight",
    ),
    "a board is written with the players numbered from 2": edit(
        "places.py",
        "own._bits, str(number)",
        "own._bits, str(number + 1)",
        "moves.a-position-shows-its-state",
        "shots.a-position-shows-its-state",
    ),
    # Tic Tac Turn and Qubic
    "a tray holds fifteen pegs": edit(
        "turn/rules.py", "PEGS = 16", "PEGS = 15", "moves.the-opening-is-empty"
    ),
    "level 2 is fixed as well": edit(
        "turn/rules.py",
        "return rotation.level == 1",
        "return rotation.level <= 2",
        "moves.a-refusal-has-its-ground",
        "moves.the-listed-moves-are-the-accepted-ones",
        "witnesses.a-game-can-last-791-moves",
    ),
    "a peg is accepted after a draw": edit(
        "turn/rules.py",
        "return position.outcome is not None",
        "return position.outcome is not None and position.outcome.winner is not None",
        "moves.nothing-follows-the-end",
    ),
    "a peg in 4d4 gives no position": edit(
        "turn/rules.py",
        "    return make_move(position, move)\n",
        "    if move != HOLES[-1]:\n        return make_move(position, move)\n",
        "moves.placing-does-what-the-rules-say",
    ),
    "explain crashes on a simultaneous draw": edit(
        "turn/explain.py",
        "    if len(owners) > 1:\n",
        "    if len(owners) > 1 and owners.index(after.outcome.winner) >= 0:\n",
        "moves.turning-does-what-the-rules-say",
    ),
    "explain doesn't name the ruling on a take-back that it allows": edit(
        "turn/explain.py",
        "if rules.is_take_back(before, rotation):",
        "if rules.is_forbidden_take_back(before, rotation):",
        "tic-tac-turn.a-reading-matters-only-where-it-is-named",
    ),
    "equal positions may have other bans": edit(
        "turn/model.py",
        "self.to_move, result, in_a_row, last_rotation",
        "self.to_move, result, in_a_row",
        "moves.equality-is-exact",
    ),
    "the legal moves are kept in a global": edit(
        "turn/rules.py",
        "def legal_moves(position: Position) -> list[str]:\n",
        "_KEPT = {}\n"
        "def legal_moves(position):\n"
        "    _KEPT[position.to_move] = _legal_moves(position)\n"
        "    return _KEPT[position.to_move]\n"
        "def _legal_moves(position):\n",
        "moves.the-listed-moves-are-the-accepted-ones",
        status="unproved",
    ),
    "a rule function is cached": edit(
        "turn/rules.py",
        "def has_empty_tray(",
        "from functools import cache\n@cache\ndef has_empty_tray(",
        "moves.the-listed-moves-are-the-accepted-ones",
        status="unproved",
    ),
    "every finished game hands out the same empty list": edit(
        "turn/rules.py",
        "def legal_moves(position: Position) -> list[str]:\n",
        "NO_MOVES = []\n"
        "def legal_moves(position):\n"
        "    if is_over(position):\n"
        "        return NO_MOVES\n",
        "moves.nothing-follows-the-end",
    ),
    # tictactactic
    "a player has eight balls": edit(
        "tactic/rules.py",
        "BALLS = 7",
        "BALLS = 8",
        "shots.the-opening-is-empty",
        "rounds.replays-can-go-on-for-ever",
    ),
    "a shot keeps only three displacements": edit(
        "tactic/model.py",
        "for source, target in pairs])",
        "for source, target in pairs])[:3]",
        "shots.the-limits-of-a-shot-are-kept",
    ),
    "a short shot drops its displacements": edit(
        "tactic/rules.py",
        "def spend_ball(",
        "_shoot = shoot\n"
        "def shoot(round_, shot, options):\n"
        "    if falls_short(shot):\n"
        "        shot = Shot(shot.lands, travel=shot.travel)\n"
        "    return _shoot(round_, shot, options)\n"
        "def spend_ball(",
        _WHOLE_SHOT,
    ),
    "a fast path for a plain landing forgets that the game is over": edit(
        "tactic/rules.py",
        "        return play(self, as_shot(move))\n",
        "        if isinstance(move, str) and move in INDENT_NAMED and not self.owner(move):\n"
        "            at_rest = shoot(self.round, PLAIN_SHOTS[move], self.agreed)\n"
        "            return settle(self, at_rest, count_rows(at_rest))\n"
        "        return play(self, as_shot(move))\n",
        "shots.every-form-of-a-shot-is-played-alike",
    ),
    "play goes on once a score has passed five": edit(
        "tactic/rules.py",
        "return position.outcome is not None",
        "return BALLS_TO_WIN in position.score",
        "shots.the-listed-shots-are-the-plain-ones",
    ),
    "two displaced balls may share an indent": edit(
        "tactic/rules.py",
        "            taken = taken.adding(INDENT_NAMED[name])\n",
        "",
        "shots.a-refusal-has-its-ground",
    ),
    "a prize may be more than the opponent's balls": edit(
        "tactic/rules.py", "min(row_count, opponents_balls)", "row_count", _WHOLE_SHOT
    ),
    "degrees are checked in their lowest 64 bits": edit(
        "tactic/model.py",
        "0 <= value <= most",
        "0 <= value % 2**64 <= most",
        "shots.the-limits-of-a-shot-are-kept",
        status="unproved",
    ),
    "degrees may be as many as 2**70": edit(
        "tactic/model.py",
        "0 <= value <= most",
        "(0 <= value <= most or value == 2**70)",
        "shots.the-limits-of-a-shot-are-kept",
        status="unproved",
    ),
    "half way is 181 degrees": edit(
        "tactic/rules.py", "HALF_WAY = 180", "HALF_WAY = 181", "shots.a-foul-has-its-rule"
    ),
    "explain doesn't name the ruling on a score past five": edit(
        "tactic/explain.py",
        '["tactic.game.five", "tactic.game.past-five"]',
        '["tactic.game.five"]',
        "tictactactic.a-reading-matters-only-where-it-is-named",
    ),
    "equal positions may have other starters": edit(
        "tactic/model.py",
        "    starter: int  #",
        "    starter: int = field(eq=False)  #",
        "shots.equality-is-exact",
    ),
    # Tic-tac-toe
    "equal positions may have other white balls": edit(
        "tic_tac_toe.py",
        "    white: Places\n",
        "    import attrs\n    white: Places = attrs.field(eq=False)\n    del attrs\n",
        "classics.equality-is-exact",
    ),
    "tic-tac-toe opens with a white ball": edit(
        "tic_tac_toe.py",
        "white=NOWHERE",
        "white=NOWHERE.adding(INDENTS[0])",
        "tic-tac-toe.the-invariant-holds-at-the-opening",
    ),
    "a refusal crashes unless it has two reasons": edit(
        "tic_tac_toe.py",
        "IllegalMove(reasons[0])",
        "IllegalMove(reasons[1])",
        "classics.tic-tac-toe-follows-its-rules",
    ),
    "tic-tac-toe caches its moves": edit(
        "tic_tac_toe.py",
        "def make_move(",
        "from functools import cache\n@cache\ndef make_move(",
        "classics.a-move-depends-on-the-position-alone",
        status="unproved",
    ),
    # The kit
    "the cases lose a covering game": weaken(
        "cube/lines.py",
        "enumerate(boards if",
        "enumerate(boards[:-1] if",
        "kit.a-wrong-table-of-lines-fails-a-case",
    ),
    "the cases turn no peg of the base": weaken(
        "turn/rotations.py",
        "product(GRID.names, UPPER",
        "product(GRID.names[16:], UPPER",
        "kit.a-wrong-rotation-fails-a-case",
    ),
    # The plain statement of Tic Tac Turn and Qubic
    "stated: each piece is carried to the place before the right one": misstate(
        "boards/geometry.py",
        "    return from_bits([bit(pieces, at) for at in sources])",
        "    return from_bits([bit(pieces, at + 1) for at in sources])",
        "rotations.each-way-undoes-the-other",
        "rotations.four-turns-are-none",
        "rotations.three-turns-are-one-back",
        "rotations.levels-commute",
        "rotations.pegs-are-kept-and-never-collide",
        "rotations.lines-within-a-level-are-kept",
        "rotations.three-levels-one-way-are-the-base-the-other",
        "symmetry.the-grid-can-be-turned-and-mirrored",
    ),
    "stated: swapping the middles moves nothing": misstate(
        "turn/symmetry.py",
        "OUTER = (0, 2, 1, 3)",
        "OUTER = (0, 1, 2, 3)",
        "symmetry.sixteen-keep-the-rotations",
        "symmetry.there-are-nine-opening-placements",
    ),
    "stated: a tray opens a peg short": misstate(
        "turn/effects.py",
        "(setup.pegs,) *",
        "(setup.pegs - 1,) *",
        "tic-tac-turn.the-invariant-holds-at-the-opening",
        "qubic.the-invariant-holds-at-the-opening",
        "pegs.the-rotation-limit-ends-every-game",
    ),
    "stated: a peg doesn't clear the count of rotations": misstate(
        "turn/effects.py",
        "in_a_row=0)",
        "in_a_row=1)",
        "tic-tac-turn.every-move-keeps-the-invariant",
        "qubic.every-move-keeps-the-invariant",
    ),
    "stated: a tray has four bits": misstate(
        "turn/state.py",
        '}", 6)',
        '}", 4)',
        "tic-tac-turn.the-invariant-implies-the-premises",
        "qubic.the-invariant-implies-the-premises",
    ),
    "stated: a line ends nothing": misstate(
        "turn/effects.py",
        "(any_of(owns.values()), ",
        "(False, ",
        "pegs.no-live-position-holds-a-line",
        "tic-tac-turn.lines-are-detected-exactly",
        "qubic.lines-are-detected-exactly",
    ),
    "stated: level 2 is fixed": misstate(
        "turn/effects.py",
        ": level == 1",
        ": level <= 2",
        "pegs.the-mover-always-has-a-move",
        "pegs.other-endings-allow-endless-play",
        "symmetry.play-commutes-with-them",
    ),
    "stated: the last peg stays in the tray": misstate(
        "turn/effects.py", "- 1] == 0", "- 1] <= 1", "pegs.qubic-lasts-until-the-board-is-full"
    ),
    # The plain statement of tictactactic
    "stated: a round opens a ball short": misstate(
        "tactic/effects.py",
        "(7 - score[1], ",
        "(6 - score[1], ",
        "tictactactic.the-invariant-holds-at-the-opening",
        "tictactactic.every-move-keeps-the-invariant",
        "symmetry.the-colours-can-be-swapped",
    ),
    "stated: four balls may have won the game": misstate(
        "tactic/invariant.py",
        "state.score[winner - 1] >= 5",
        "state.score[winner - 1] >= 4",
        "rounds.two-balls-make-no-row",
    ),
    "stated: a ball that is knocked out isn't counted": misstate(
        "tactic/effects.py", 'target == "out"', 'target == "off"', "shots.no-ball-is-lost"
    ),
    "stated: a hand has two bits": misstate(
        "tactic/state.py",
        'pair("hand", 3)',
        'pair("hand", 2)',
        "tictactactic.the-invariant-implies-the-premises",
    ),
    "stated: a shot spends no ball": misstate(
        "tactic/effects.py",
        "hand - int(shoots)",
        "hand",
        "rounds.a-round-has-at-most-fourteen-shots",
    ),
    "stated: an anticlockwise shot is never short": misstate(
        "tactic/effects.py",
        "(shot.travel < 180, ",
        '(all_of([shot.travel < 180, shot.direction == "cw"]), ',
        "shots.direction-never-matters",
    ),
    "stated: a row doesn't end the round": misstate(
        "tactic/effects.py",
        "[tied(rest), *map(GRID.has_line, rest.balls)]",
        "[tied(rest)]",
        "rounds.no-live-position-holds-a-row",
        "rounds.a-tie-restores-the-opening",
    ),
    "stated: a round can be won without a row": misstate(
        "tactic/effects.py",
        "all_of([own, any_of([no(others), has_priority])])",
        "any_of([no(others), has_priority])",
        "tictactactic.rows-are-detected-exactly",
    ),
    "stated: the target is six": misstate(
        "tactic/effects.py", "total >= 5", "total >= 6", "rounds.a-game-has-at-most-nine-won-rounds"
    ),
    # The plain statement of tic-tac-toe
    "stated: tic-tac-toe goes on after a row": misstate(
        "classics/toe.py",
        "if result(board) != PLAYING else",
        "if False else",
        "tic-tac-toe.every-move-keeps-the-invariant",
    ),
    "stated: any row may be old": misstate(
        "classics/toe.py",
        "any(not _owners(each) for each in earlier)",
        "True",
        "tic-tac-toe.the-invariant-implies-the-premises",
    ),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or EDITS:
        with TemporaryDirectory() as folder:
            print(f"# {name}\n")
            for theorem, verdict in EDITS[name].verdicts(Path(folder)).items():
                heading = f"{verdict['status']}  {theorem}  ({verdict['seconds']:.1f} s of CPU)"
                print(f"{heading}\n{verdict['failure']}\n", flush=True)
