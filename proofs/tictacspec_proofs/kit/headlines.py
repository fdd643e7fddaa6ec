"""Two kinds of fault that the fixed cases can't miss."""

from functools import cache
from itertools import combinations

from tictacspec_proofs.boards.geometry import (
    CUBE,
    GRID,
    UPPER_ROTATIONS,
    Board,
    Drawing,
    as_set,
    quarter_turn,
)
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.kit.cases import engines, only_places, openings

SUBJECT = Subject("kit", "The conformance kit", are_headlines=True)

# For each game, its board and the families of cases that are enough.
_LINE_CASES = {
    "tic-tac-turn": (CUBE, ("lines", "covers")),
    "tictactactic": (GRID, ("rows", "near-rows")),
    "qubic": (CUBE, ("lines", "covers")),
    "tic-tac-toe": (GRID, ("games", "threes")),
}


@SUBJECT.by("enumeration", "turn.win.four", "tactic.row.eight", "toe.win")
def a_wrong_table_of_lines_fails_a_case(prover: Prover) -> None:
    """In all four games, an engine whose only fault is its table of lines fails a fixed case,
    whatever is missing or added. There are 635,300 sets of four holes, and 76 sets of three
    indents, that aren't lines. For each, some case has one player fill it and not win. For each
    line, some case is won by that line alone."""
    # If the table has a false line, the engine sees a win too many in the first kind of case. If it
    # has none but lacks a line, it plays the second kind rightly until it misses the win.
    for game, (board, families) in _LINE_CASES.items():
        for terms in engines(game):
            quiet, winning = set(), set()
            for moves in openings(terms, families):
                placed = [each for each in moves if only_places(each.move, board.names)]
                if placed and placed[-1].wins:
                    last = placed.pop()
                    winning.add(board.pieces_on(last.after, last.mover))
                for last in placed[-1:]:
                    quiet |= {board.pieces_on(last.after, player) for player in (1, 2)}
            about = f"{game}, with {dict(terms.choices)} and refuses={terms.refuses}"
            if missed := _never_held(board, frozenset(quiet)):
                held = about, Drawing(board, (missed,))
                prover.equal("some case holds these places, and goes on", False, True, held)
            held_lines = ([x for x in map(as_set, board.lines) if own & x == x] for own in winning)
            alone = {lines[0] for lines in held_lines if len(lines) == 1}
            for line in map(as_set, board.lines):
                won = about, Drawing(board, (line,))
                prover.equal("some case is won by this line alone", line in alone, True, won)


@SUBJECT.by("enumeration", "turn.rotate.quarter", "turn.rotate.one-level")
def a_wrong_rotation_fails_a_case(prover: Prover) -> None:
    """An engine of Tic Tac Turn fails a fixed case if its only fault is that rotations rearrange
    the 64 holes wrongly, in any way at all. For each rotation, the cases in which it is the
    game's first show where every hole goes."""
    for terms in engines("tic-tac-turn"):
        firsts = [moves[-1] for moves in openings(terms, ("rotations",)) if moves]
        for name, rotation in UPPER_ROTATIONS.items():
            turns = [each for each in firsts if each.move == name]
            # What each hole holds in each of those cases, before the rotation and after it.
            before = [[each.before[hole] for each in turns] for hole in range(64)]
            after = [[each.after[hole] for each in turns] for hole in range(64)]
            for hole, to in enumerate(quarter_turn(*rotation)):
                fitting = [CUBE.names[at] for at in range(64) if after[at] == before[hole]]
                what = f"where the cases let {name} send the peg from {CUBE.names[hole]}"
                prover.equal(what, fitting, [CUBE.names[to]])


@cache
def _never_held(board: Board, sets: frozenset[int]) -> int:
    """Some places, as many as a line has, that are no line and lie within none of the sets."""
    size, lines = len(board.names), set(board.lines)
    # For each place, a bit for each set that has it.
    within = [as_set(n for n, own in enumerate(sets) if own >> at & 1) for at in range(size)]
    for places in combinations(range(size), board.side - 1):
        together = -1
        for place in places:
            together &= within[place]
        for last in range(places[-1] + 1, size):
            if not together & within[last] and (*places, last) not in lines:
                return as_set((*places, last))
    return 0
