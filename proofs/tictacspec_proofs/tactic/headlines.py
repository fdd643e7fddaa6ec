"""tictactactic, in every position that can arise and under every reading."""

from tictacspec.games import GAMES
from tictacspec_proofs.boards import lines
from tictacspec_proofs.boards.geometry import GRID
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import any_of, no
from tictacspec_proofs.symbolic.values import either
from tictacspec_proofs.tactic import effects, invariant, rounds, shots
from tictacspec_proofs.tactic.induction import INDUCTION
from tictacspec_proofs.tactic.state import AT_REST, TACTIC

SUBJECT = Subject(
    TACTIC, "tictactactic", uses=(*INDUCTION, shots.a_position_shows_its_state), are_headlines=True
)
_GIVING_A_SHOT = (shots.the_limits_of_a_shot_are_kept, shots.every_form_of_a_shot_is_played_alike)


@SUBJECT.by(
    "corollary",
    "tactic.shot.impossible",
    "tactic.shot.refused",
    uses=[
        *_GIVING_A_SHOT,
        shots.a_refusal_has_its_ground,
        shots.the_listed_shots_are_the_plain_ones,
    ],
)
def the_legal_shots_are_exactly_these(prover: Prover) -> None:
    """While the game goes on, every shot is accepted unless it displaces a ball from an empty
    indent or leaves two balls in one. Such a shot is refused with its reason, and changes nothing.
    `legal_moves` lists one accepted shot for each possible landing."""


@SUBJECT.by(
    "corollary",
    "tactic.shot.lands",
    "tactic.shot.turns",
    "tactic.displace.lands",
    "tactic.foul.displacement",
    "tactic.row.wins",
    "tactic.round.next-starter",
    "tactic.game.five",
    uses=[*_GIVING_A_SHOT, shots.a_whole_shot_does_what_the_rules_say],
)
def a_shot_does_exactly_this(prover: Prover) -> None:
    """A shot spends one of your balls, which stays in its indent unless the shot is a foul.
    Displaced balls go where the shot says, unless it is a foul and `foul_displacement=restored`.
    Then a row wins the round and its prize, a tie is replayed, or the turn passes if your opponent
    has a ball. Five balls win the game.
    Nothing else changes. `play` and `explain` both do this."""


@SUBJECT.by("corollary", "tactic.setup.balls", "tactic.displace.out", "tactic.round.balls-won")
def balls_are_conserved(prover: Prover) -> None:
    """Your balls on the board, in your hand, out of this round and won by your opponent always add
    up to seven."""


@SUBJECT.by(
    "solver",
    "tactic.row.eight",
    "tactic.row.at-rest",
    "tactic.row.at-once",
    uses=[lines.the_grid_has_eight, rounds.no_live_position_holds_a_row],
)
def rows_are_detected_exactly(prover: Prover) -> None:
    """A round ends as soon as three balls of one colour are at rest on a straight line, and nobody
    scores without such a row. The game's outcome lists all the rows that the winner last made."""
    for shooter in (1, 2):
        with prover.given(invariant.at_rest(AT_REST), about=AT_REST) as goal:
            after, rows = effects.settled(AT_REST, shooter), [*map(GRID.has_line, AT_REST.balls)]
            goal.equal("the board after a row", after.balls, (0, 0), any_of(rows))
            for at, row in enumerate(rows):
                goal.equal("a score without a row", after.score[at], AT_REST.score[at], no(row))
            last = either(after.goes_on, AT_REST.balls, after.judged)
            goal.equal("the board that an outcome keeps", last, AT_REST.balls)


@SUBJECT.by("corollary", "tactic.round.replay", uses=[rounds.a_tie_restores_the_opening])
def a_replay_restores_the_round(prover: Prover) -> None:
    """After a tie the board is empty, and the score and the hands are as the round began. The same
    player starts, or their opponent if `replay_starter=other`."""


@SUBJECT.by(
    "corollary",
    "tactic.game.over",
    uses=[shots.a_refusal_has_its_ground, shots.the_listed_shots_are_the_plain_ones],
)
def nothing_follows_the_end(prover: Prover) -> None:
    """Once either player has won five balls or more, no shot is listed. Every shot is refused as
    game-over, and changes nothing."""


@SUBJECT.by("solver", *(option.rule for option in GAMES[TACTIC].rulings))
def a_reading_matters_only_where_it_is_named(prover: Prover) -> None:
    """If `explain` doesn't name a ruling at a step, then under each reading of that ruling the step
    has the same result. So a game that never names a ruling goes the same way under all its
    readings. The one exception is who would have started another round, once the game is over."""
    shots.check_that_only_named_readings_matter(prover)
