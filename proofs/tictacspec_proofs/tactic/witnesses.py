"""Each open question arises. Z3 finds a position, and the reference plays a game that reaches it.

Where the spec has its own example, that is put to the same checks.
"""

from attrs import evolve

from tictacspec.records.record import Record
from tictacspec_proofs.boards.games import (
    example,
    example_ids,
    in_turn,
    lines_of_each,
    record,
    steps_of,
)
from tictacspec_proofs.boards.geometry import GRID, as_set, on_grid
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, count, no, number
from tictacspec_proofs.tactic import effects
from tictacspec_proofs.tactic.induction import INDUCTION
from tictacspec_proofs.tactic.invariant import holds, wherever
from tictacspec_proofs.tactic.state import any_shot, any_state

SUBJECT = Subject("witnesses", "Witnesses in tictactactic")

THREE = example_ids("three-rows-with-one-diagonal", "three-rows-with-the-other-diagonal")
FIVE = example_ids("five-rows-win-two-balls", "five-rows-win-the-game")
BOTH = example_ids("rows-for-both-go-to-the-shooter", "rows-for-both-are-replayed")


@SUBJECT.by("witness", "tactic.row.extra", examples=THREE, uses=INDUCTION)
def a_plain_shot_can_make_three_rows(prover: Prover) -> None:
    """A shot that displaces nothing can make three rows, and no more. The shooter's balls then
    form one of exactly two patterns: all but two opposite corners."""
    patterns = [as_set({*range(9)} - corners) for corners in ({2, 6}, {0, 8})]
    for state in map(any_state, (1, 2)):
        shot = any_shot(0)
        with wherever(prover, state, effects.possible(state, shot), shot=shot) as goal:
            own = effects.at_rest(state, shot).balls[state.to_move - 1]
            known = any_of(own == pattern for pattern in patterns)
            goal.holds("three rows form one of the two patterns", known, _rows(own) >= 3)
    for pattern, example_id in zip(patterns, THREE, strict=True):
        for game in (_shot_game(prover, 0, _at_rest(0)[0] == pattern), example(example_id)):
            judged = _ends_a_round(prover, game, rows=[3, 0], score=(2, 0))
            black = as_set(at for at, ball in enumerate(judged) if ball == "1")
            prover.equal("the pattern", on_grid(black), on_grid(pattern))


@SUBJECT.by("witness", "tactic.row.extra", "tactic.displace.lands", examples=FIVE)
def displacing_can_make_five_rows(prover: Prover) -> None:
    """A shot that displaces balls can make five rows, and seven balls can make no more. Under
    per-row, that wins the game in one round."""
    balls = number("balls", 9)
    with prover.given(GRID.size(balls) <= 7, about=on_grid(balls)) as goal:
        goal.holds("there are at most five rows", _rows(balls) <= 5)
    found = _shot_game(prover, 2, _rows(_at_rest(2)[0]) == 5)
    for reading, won, example_id in zip(("two", "per-row"), (2, 5), FIVE, strict=True):
        for game in (evolve(found, options={"extra_rows": reading}), example(example_id)):
            _ends_a_round(prover, game, rows=[5, 0], score=(won, 0))


@SUBJECT.by("witness", "tactic.row.both", examples=BOTH)
def one_shot_can_make_rows_for_both(prover: Prover) -> None:
    """One shot can make a row of each colour."""
    found = _shot_game(prover, 1, *(_rows(balls) == 1 for balls in _at_rest(1)))
    for reading, won, example_id in zip(("shooter", "replay"), (1, 0), BOTH, strict=True):
        for game in (evolve(found, options={"both_rows": reading}), example(example_id)):
            _ends_a_round(prover, game, rows=[1, 1], score=(won, 0))


@SUBJECT.by("witness", "tactic.game.five")
def a_game_can_have_nine_won_rounds(prover: Prover) -> None:
    """A game can have nine won rounds, of one ball each."""
    game = record("tictactactic", ["a1", "miss", "b1", "miss", "c1"] * 9)
    steps = steps_of(prover, game)
    end = steps[-1].position
    found = sum(bool(step.last_board) for step in steps), end.score, bool(end.outcome)
    prover.equal("the rounds, the score and whether it is over", found, (9, (5, 4), True), end)


def _rows(balls: Value) -> Value:
    return count(*GRID.held(balls))


def _at_rest(displaced: int) -> tuple[Value, Value]:
    """The balls after any shot of Black's, by the spec."""
    return effects.at_rest(any_state(1), any_shot(displaced)).balls


def _shot_game(prover: Prover, displaced: int, *wanted: Value) -> Record:
    """A first round that ends with a fair shot of Black's."""
    state, shot = any_state(1), any_shot(displaced)
    fair = all_of(
        [shot.travel == 270, no(shot.deflected), shot.lands != "miss", shot.lands != "off"]
    )
    reachable = all_of([holds(state), no(GRID.full(state.balls)), GRID.size(state.balls[1]) <= 6])
    balls, last = prover.find(
        (state.balls, shot), reachable, fair, effects.possible(state, shot), *wanted
    )
    return record("tictactactic", [*in_turn(GRID, balls), str(last)])


def _ends_a_round(prover: Prover, game: Record, rows: list[int], score: tuple[int, int]) -> str:
    """The board that the last shot left."""
    *earlier, last = steps_of(prover, game)
    judged = last.last_board or "." * 9
    shown = game.game.grid.draw(judged)
    prover.equal("no round ends earlier", not any(step.last_board for step in earlier), True, shown)
    prover.equal("the rows of each colour", lines_of_each(GRID, judged, 2), rows, shown)
    prover.equal("the score", last.position.score, score, shown)
    return judged
