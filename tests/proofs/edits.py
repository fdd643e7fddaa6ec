"""Edits, each with theorems whose own check it must fail, whatever becomes of their lemmas."""

from typing import NamedTuple


class Edit(NamedTuple):
    file: str  # from the folder that holds both packages
    old: str
    new: str
    breaks: tuple[str, ...]
    status: str = "refuted"


def edit(file, old, new, *breaks, status="refuted"):
    return Edit(f"tictacspec/games/{file}", old, new, breaks, status)


def weaken(file, old, new, *breaks):
    return Edit(f"tictacspec/conformance/vectors/{file}", old, new, breaks)


def misstate(file, old, new, *breaks):
    """For a theorem about the plain statement of the rules, which runs none of the reference."""
    return Edit(f"tictacspec_proofs/{file}", old, new, breaks)


EDITS = {
    "a board's text shows the wrong player": edit(
        "shape.py",
        "enumerate(pieces, 1)",
        "enumerate(pieces, 2)",
        "lines.names-are-coordinates",
        "text.a-board-is-written-place-by-place",
    ),
    "the full check takes any part of a line": edit(
        "shape.py",
        "if bits & line == line]",
        "if bits & line != 0]",
        "lines.a-line-is-held-when-it-is-filled",
    ),
    "a shift makes three in a row enough": edit(
        "turn/cube.py",
        "pairs >> 2 * stride",
        "pairs >> stride",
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
    "level 2 is fixed as well": edit(
        "turn/rules.py",
        "if rotation.level == 1:",
        "if rotation.level <= 2:",
        "moves.a-refusal-has-its-ground",
    ),
    "the rotation limit is 25": edit(
        "turn/rules.py",
        "ROTATION_LIMIT = 24",
        "ROTATION_LIMIT = 25",
        "witnesses.a-game-can-last-791-moves",
        "moves.turning-does-what-the-rules-say",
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
    "a shot spends no ball": edit(
        "tactic/shooting.py",
        "plus(round_.hand, shooter, -1)",
        "plus(round_.hand, shooter, 0)",
        "rounds.replays-can-go-on-for-ever",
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
        "witnesses.a-game-can-have-nine-won-rounds",
        "shots.settling-does-what-the-rules-say",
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
    "a direction loses the slanting lines": edit(
        "turn/cube.py",
        "((1, 0, 1), (1, 0, -1))",
        "((1, 0, 1),)",
        "lines.the-cube-has-seventy-six",
        "lines.the-shortcut-after-a-peg-misses-nothing",
        "moves.placing-does-what-the-rules-say",
        "symmetry.sixteen-keep-the-rotations",
    ),
    "a peg is accepted after a draw": edit(
        "turn/rules.py",
        "[GAME_OVER] if position.outcome else []\n    if sum",
        "[GAME_OVER] if position.outcome and position.outcome.winner else []\n    if sum",
        "moves.nothing-follows-the-end",
    ),
    "moves are listed after player 2 has won": edit(
        "turn/rules.py",
        "        if self.outcome:\n",
        "        if self.outcome and self.outcome.winner != 2:\n",
        "moves.nothing-follows-the-end",
    ),
    "Qubic lists rotations": edit(
        "turn/rules.py",
        "if not self.options.rotates:",
        "if False:",
        "moves.the-listed-moves-are-the-accepted-ones",
    ),
    "play goes on once a score has passed five": edit(
        "tactic/rules.py",
        "[GAME_OVER] if position.outcome else",
        "[GAME_OVER] if position.outcome and max(position.score) == TARGET else",
        "shots.a-refusal-has-its-ground",
    ),
    "explain ignores that a foul is undone": edit(
        "tactic/explain.py",
        "    decision = rules.decide(before, shot)\n",
        "    from attrs import evolve\n"
        "    stands = evolve(before, options=evolve(before.options, foul_displacement='stands'))\n"
        "    decision = rules.decide(stands, shot)\n",
        "shots.a-refusal-has-its-ground",
    ),
    "explain gives a last board only for a win": edit(
        "tactic/explain.py",
        "stages.verdict.over else",
        "stages.verdict.winner else",
        "shots.a-whole-shot-does-what-the-rules-say",
    ),
    "the list of empty holes is cached": edit(
        "turn/cube.py",
        "def empty_holes(",
        "from functools import cache\n@cache\ndef empty_holes(",
        "moves.empty-holes-are-listed",
        "source.the-rule-code-can-be-followed",
        status="unproved",
    ),
    "a caller's list of moves is kept": edit(
        "turn/rules.py",
        "    def legal_moves(self) -> list[str]:\n",
        "    def legal_moves(self, kept={}):\n"
        "        return kept.setdefault(self, self.moves())\n"
        "    def moves(self):\n",
        "samples.plain-games-of-pegs-agree",
    ),
    "the score is a list": edit(
        "tactic/rules.py",
        "options.first, (0, 0), None)",
        "options.first, [0, 0], None)",
        "samples.plain-games-of-shots-agree",
    ),
    "the list of moves is cut short": edit(
        "turn/rules.py",
        "+= UPPER_ROTATIONS\n        return moves",
        "+= UPPER_ROTATIONS\n        return moves[:69]",
        "moves.the-listed-moves-are-the-accepted-ones",
        status="unproved",
    ),
    "a ban compares text": edit(
        "turn/rules.py",
        "last.level == rotation.level",
        "str(last)[0] == str(rotation)[0]",
        "moves.a-refusal-has-its-ground",
        status="unproved",
    ),
    "the indents are no plain table": edit(
        "tactic/shooting.py",
        "HALFWAY = 180",
        "HALFWAY = 180\nfrom collections import defaultdict\nINDENTS = defaultdict(int, INDENTS)",
        "shots.indents-are-looked-up-alike",
        status="unproved",
    ),
    "the constructor drops a ninth displacement": edit(
        "tactic/model.py",
        "for source, target in pairs)",
        "for source, target in pairs)[:8]",
        "shots.the-balls-rest-where-the-rules-say",
    ),
    "the hand is shown reversed": edit(
        "tactic/rules.py",
        "return self.round.hand",
        "return self.round.hand[::-1]",
        "shots.a-position-shows-its-state",
        "tictactactic.balls-are-conserved",
    ),
    "the board is shown with its colours reversed": edit(
        "turn/rules.py",
        "board(self.pegs)",
        "board(self.pegs[::-1])",
        "moves.a-position-shows-its-state",
        "tic-tac-turn.pegs-are-conserved",
        "qubic.pegs-are-conserved",
    ),
    "an outcome lists the lines of player 1": edit(
        "core.py",
        "[self.winner - 1]",
        "[0]",
        "tic-tac-turn.lines-are-detected-exactly",
        "qubic.lines-are-detected-exactly",
        "tictactactic.rows-are-detected-exactly",
    ),
    "a rotation never wins for another": edit(
        "turn/rules.py",
        "Outcome(owners[0], ",
        "Outcome(position.to_move, ",
        "witnesses.an-empty-tray-can-hand-over-the-game",
    ),
    "tic-tac-toe opens with a ball": edit(
        "tic_tac_toe.py",
        "Position(new_round(OPTIONS.first, (0, 0)), None)",
        "Position(Round((0, 1), (7, 7), (0, 0), 1), None)",
        "tic-tac-toe.the-invariant-holds-at-the-opening",
    ),
    "equal positions may have other bans": edit(
        "turn/rules.py",
        "outcome, count, ban",
        "outcome, count",
        "moves.equality-is-exact",
    ),
    "equal positions may have other starters": edit(
        "tactic/rules.py",
        "    starter: int  #",
        "    import attrs\n    starter: int = attrs.field(eq=False)\n    del attrs  #",
        "shots.equality-is-exact",
    ),
    "a deflection at 0 degrees is lost from text": edit(
        "tactic/notation.py",
        "    return Shot(**parts, ",
        '    parts["deflected_at"] = parts.get("deflected_at") or None\n    return Shot(**parts, ',
        "shots.a-shot-as-text-is-that-shot",
    ),
    "the count of rotations outgrows the bits that the proofs give it": edit(
        "turn/rules.py",
        "+ (position.rotations_in_a_row <= ROTATION_LIMIT)",
        "+ 1",
        "moves.turning-does-what-the-rules-say",
    ),
    "a shot's travel is cut to fifteen bits": edit(
        "tactic/shooting.py",
        "if shot.travel < HALFWAY:",
        "if shot.travel & 0x7FFF < HALFWAY:",
        "shots.a-foul-has-its-rule",
    ),
    "plain numbers take a shortcut": edit(
        "turn/cube.py",
        "    found = 0\n",
        "    if type(pegs) is int and pegs < 1 << 60:\n        return False\n    found = 0\n",
        "source.the-rule-code-can-be-followed",
        status="unproved",
    ),
    "naming the rules loses a ground": edit(
        "turn/explain.py",
        "    if decision.grounds:\n",
        "    grounds = decision.grounds\n    if grounds:\n        del grounds[1:]\n",
        "source.the-rule-code-can-be-followed",
        status="unproved",
    ),
    "the first round's last board sticks": Edit(
        "tictacspec/protocol/observations.py",
        "step.last_board or last_board",
        "last_board or step.last_board",
        ("shots.a-position-shows-its-state",),
    ),
    "the cases lose a covering game": weaken(
        "cube/lines.py",
        "enumerate(boards if",
        "enumerate(boards[:-1] if",
        "kit.a-wrong-table-of-lines-fails-a-case",
    ),
    "the cases lose a row": weaken(
        "tactic/rows.py",
        "product(ROWS, PLAYERS)",
        "product(ROWS[1:], PLAYERS)",
        "kit.a-wrong-table-of-lines-fails-a-case",
    ),
    "the cases turn no peg of the base": weaken(
        "turn/rotations.py",
        "product(cube.NAMES, UPPER",
        "product(cube.NAMES[16:], UPPER",
        "kit.a-wrong-rotation-fails-a-case",
    ),
    "stated: a digit past nine is a capital": misstate(
        "symbolic/text.py", 'ord("a")', 'ord("A")', "text.numerals-are-pythons"
    ),
    "stated: a tray opens a peg short": misstate(
        "turn/effects.py",
        "(setup.pegs,) *",
        "(setup.pegs - 1,) *",
        "tic-tac-turn.the-invariant-holds-at-the-opening",
        "qubic.the-invariant-holds-at-the-opening",
        "pegs.the-rotation-limit-ends-every-game",
    ),
    "stated: placing spends no peg": misstate(
        "turn/effects.py",
        "hand[mover] -= 1",
        "pass",
        "tic-tac-turn.every-move-keeps-the-invariant",
        "qubic.every-move-keeps-the-invariant",
    ),
    "stated: a tray has five bits": misstate(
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
    "stated: a round opens a ball short": misstate(
        "tactic/effects.py",
        "(7 - score[1], ",
        "(6 - score[1], ",
        "tictactactic.the-invariant-holds-at-the-opening",
        "tictactactic.every-move-keeps-the-invariant",
        "symmetry.the-colours-can-be-swapped",
    ),
    "stated: a hand has two bits": misstate(
        "tactic/state.py",
        'pair("hand", 3)',
        'pair("hand", 2)',
        "tictactactic.the-invariant-implies-the-premises",
    ),
    "stated: a shot spends no ball": misstate(
        "tactic/effects.py",
        "hand - shoots",
        "hand",
        "shots.no-ball-is-lost",
        "rounds.a-round-has-at-most-fourteen-shots",
    ),
    "stated: an anticlockwise shot is never short": misstate(
        "tactic/effects.py",
        "(flight.travel < 180, ",
        '(all_of([flight.travel < 180, flight.direction == "cw"]), ',
        "shots.direction-never-matters",
    ),
    "stated: a1 is a foul": misstate(
        "tactic/effects.py",
        'flight.lands == "off"',
        'flight.lands == "a1"',
        "symmetry.the-grid-can-be-turned-and-mirrored",
    ),
    "stated: a row doesn't end the round": misstate(
        "tactic/effects.py",
        "[tied(rest), *map(GRID.has_line, rest.balls)]",
        "[tied(rest)]",
        "rounds.no-live-position-holds-a-row",
        "rounds.a-tie-restores-the-opening",
    ),
    "stated: the target is six": misstate(
        "tactic/effects.py", "total >= 5", "total >= 6", "rounds.a-game-has-at-most-nine-won-rounds"
    ),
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
