"""tictactactic, in every position that can arise and under every reading."""

from tictacspec_proofs.boards import lines, shown
from tictacspec_proofs.boards.geometry import GRID
from tictacspec_proofs.boards.stand_ins import BOARD, HELD, NAMES
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.logic import any_of, either, no
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.tactic import effects, invariant, reference, rounds, shots
from tictacspec_proofs.tactic.invariant import wherever
from tictacspec_proofs.tactic.joining import JOINING
from tictacspec_proofs.tactic.state import AT_REST, TACTIC, State, every, finished

SUBJECT = Subject(
    TACTIC, "tictactactic", uses=(*JOINING, shots.a_position_shows_its_state), are_headlines=True
)
_GIVING_A_SHOT = (shots.the_limits_of_a_shot_are_kept, shots.a_shot_as_text_is_that_shot)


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
    The shots listed are the plain ones among those accepted."""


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
    Displaced balls go where the shot says, unless a foul is undone. Then a row wins the round and
    its prize, a tie is replayed, or the turn passes if your opponent has a ball. Five balls win
    the game. Nothing else changes. `play`, `explain` and the protocol's observation all show
    this."""


@SUBJECT.by(
    "solver",
    "tactic.setup.balls",
    "tactic.displace.out",
    "tactic.round.balls-won",
    stand_ins=[BOARD],
)
def balls_are_conserved(prover: Prover) -> None:
    """Your balls on the board, in your hand, out of this round and won by your opponent always add
    up to seven."""
    for state in every():
        with wherever(prover, state) as goal:
            seen = goal.call(reference.shows, state)
            for at, balls in enumerate(seen.board.pieces):
                total = GRID.size(balls) + seen.hand[at] + state.out[at] + seen.score[1 - at]
                goal.equal(f"player {at + 1}'s balls", total, 7)


@SUBJECT.by(
    "solver",
    "tactic.row.eight",
    "tactic.row.at-rest",
    "tactic.row.at-once",
    uses=[lines.the_grid_has_eight, rounds.no_live_position_holds_a_row],
    stand_ins=[HELD, NAMES],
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
    shown.require_plain_listing_of_lines(prover)
    for state in finished():
        with wherever(prover, state) as goal:
            goal.holds("the outcome lists the rows", goal.call(_rows_listed, state))


@SUBJECT.by("corollary", "tactic.round.replay", uses=[rounds.a_tie_restores_the_opening])
def a_replay_restores_the_round(prover: Prover) -> None:
    """After a tie the board is empty, and the score and the hands are as the round began. The same
    player starts, or under `replay_starter` `other` their opponent."""


@SUBJECT.by(
    "corollary",
    "tactic.game.over",
    uses=[shots.a_refusal_has_its_ground, shots.the_listed_shots_are_the_plain_ones],
)
def nothing_follows_the_end(prover: Prover) -> None:
    """Once either player has won five balls or more, no shot is listed. Every shot is refused as
    game-over, and changes nothing."""


def _rows_listed(state: State) -> Value:
    return shown.lines_listed(reference.position_of(state).outcome, GRID, state.judged)
