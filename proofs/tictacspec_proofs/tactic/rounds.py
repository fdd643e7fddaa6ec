"""What follows from the invariant of tictactactic."""

from collections.abc import Iterator
from contextlib import contextmanager

from tictacspec import new_game
from tictacspec_proofs.boards.geometry import GRID, on_grid
from tictacspec_proofs.checking.prover import Goal, Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, no, number
from tictacspec_proofs.symbolic.values import either, same
from tictacspec_proofs.tactic import effects, invariant
from tictacspec_proofs.tactic.induction import INDUCTION
from tictacspec_proofs.tactic.invariant import wherever
from tictacspec_proofs.tactic.state import AT_REST, TACTIC, State, every, live, setups, shots

SUBJECT = Subject("rounds", "What follows in tictactactic", uses=INDUCTION)

BALLS = number("balls", 9)


@SUBJECT.by("corollary", "tactic.setup.balls", "tactic.displace.out", "tactic.round.balls-won")
def balls_are_conserved(prover: Prover) -> None:
    """Each colour's seven balls are always on the board, in hand, out, or won by the opponent. No
    indent holds two, and the turn goes to a player with a ball if there is one. These are clauses
    of the invariant."""


@SUBJECT.by("solver", "tactic.row.at-once", "tactic.round.solo", "tactic.round.out-of-balls")
def no_live_position_holds_a_row(prover: Prover) -> None:
    """While the game goes on there is no row, nobody has won five balls, and the player to move
    has a ball."""
    for state in live():
        with wherever(prover, state) as goal:
            goal.holds("there is no row", no(any_of(map(GRID.has_line, state.balls))))
            goal.holds("nobody has won five balls", all_of(won < 5 for won in state.score))
            goal.holds("the player to move has a ball", state.hand[state.to_move - 1] > 0)


@SUBJECT.by("solver", "tactic.round.replay", "tactic.round.full", "tactic.round.out-of-balls")
def a_tie_restores_the_opening(prover: Prover) -> None:
    """A tie restores the round's opening position: an empty board, the same score and the same
    hands. The same player starts, unless `replay_starter` says the other. Nothing within a round
    changes its starter or score."""
    setup, starter, score = AT_REST.setup, AT_REST.starter, AT_REST.score
    again = either(setup.replay_starter == "other", 3 - starter, starter)
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            opening = effects.new_round(setup, again, score)
            goal.equal("the position after a tie", after, opening, effects.tied(AT_REST))
            within = no(effects.ends_round(AT_REST))
            goal.equal("starter and score", (after.starter, after.score), (starter, score), within)


@SUBJECT.by("solver", "tactic.setup.balls", "tactic.round.out-of-balls")
def a_round_has_at_most_fourteen_shots(prover: Prover) -> None:
    """The hands hold at most 14 balls, each accepted shot spends one, none comes back within the
    round, and the round is over when they are empty."""
    for state, shot in shots(live()):
        with wherever(prover, state, shot=shot) as goal:
            held = sum(state.hand)
            goal.holds("the hands hold from 1 to 14", all_of([held >= 1, held <= 14]))
            goal.equal("the balls in hand", sum(effects.at_rest(state, shot).hand), held - 1)
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            goal.equal("the hands", after.hand, AT_REST.hand, no(effects.ends_round(AT_REST)))


@SUBJECT.by("solver", "tactic.game.five", "tactic.row.wins")
def a_game_has_at_most_nine_won_rounds(prover: Prover) -> None:
    """Neither score ever falls, and each won round raises the winner's. While the game goes on, the
    two scores total at most 8."""
    for shooter in (1, 2):
        with _settling(prover, shooter) as (goal, after):
            pairs = zip(after.score, AT_REST.score, strict=True)
            won = any_of(effects.wins_round(AT_REST, shooter, player) for player in (1, 2))
            goal.holds("no score falls", all_of(now >= before for now, before in pairs))
            goal.holds("a won round scores", sum(after.score) > sum(AT_REST.score), won)
            goal.holds("the scores total at most 8", sum(after.score) <= 8, after.goes_on)


@SUBJECT.by("enumeration", "tactic.round.replay", "tactic.round.out-of-balls")
def replays_can_go_on_for_ever(prover: Prover) -> None:
    """Under every setting, misses alone lead from the opening back to it. That takes
    exactly 14 if the same player starts a replay, and 28 if the other does."""
    for setup in setups():
        position = opening = new_game(TACTIC, **setup._asdict())
        needed = 14 if setup.replay_starter == "same" else 28
        for misses in range(1, needed + 1):
            position = position.play("miss")
            what, restored = f"whether {misses} misses restore the opening", misses == needed
            prover.equal(what, same(position, opening), restored, position)


@SUBJECT.by("solver", "tactic.game.five", "tactic.round.balls-won")
def two_balls_make_no_row(prover: Prover) -> None:
    """The game ends exactly when a player has lost five balls or more to the opponent. That leaves
    two at most, which are too few for a row, and so explains the target of five."""
    with prover.given(GRID.size(BALLS) <= 2, about=on_grid(BALLS)) as goal:
        goal.holds("there is no row", no(GRID.has_line(BALLS)))
    for state in every():
        with wherever(prover, state) as goal:
            owned = zip(map(GRID.size, state.balls), state.hand, state.out, strict=True)
            enough = all_of(sum(parts) > 2 for parts in owned)
            goal.equal("whether the game goes on", state.goes_on, enough)


@contextmanager
def _settling(prover: Prover, shooter: int) -> Iterator[tuple[Goal, State]]:
    about: Value = AT_REST, f"player {shooter} shot"
    with prover.given(invariant.at_rest(AT_REST), about=about) as goal:
        yield goal, effects.settled(AT_REST, shooter)
