"""The induction: from one shot to every position that can arise."""

from tictacspec_proofs.boards.steps import Result
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.terms import Value, any_of, signed
from tictacspec_proofs.symbolic.values import can_take, one_of
from tictacspec_proofs.tactic import effects, invariant, shots
from tictacspec_proofs.tactic.state import AT_REST, TACTIC, every, setups, with_variables

SUBJECT = Subject(TACTIC, "The invariant of tictactactic")


@SUBJECT.by("enumeration", "tactic.setup.balls", uses=[shots.the_opening_is_empty])
def the_invariant_holds_at_the_opening(prover: Prover) -> None:
    """Under every setting, the opening meets the invariant."""
    for opening in map(effects.opening, setups()):
        for clause, holds in invariant.clauses(opening).items():
            prover.equal(clause, holds, True, opening)


@SUBJECT.by(
    "solver",
    "tactic.setup.balls",
    "tactic.displace.out",
    "tactic.round.balls-won",
    uses=[
        shots.no_ball_is_lost,
        shots.a_refusal_has_its_ground,
        shots.a_whole_shot_does_what_the_rules_say,
    ],
)
def every_move_keeps_the_invariant(prover: Prover) -> None:
    """Every shot keeps this true: each ball has an indent to itself; each colour's seven balls are
    on the board, in hand, out or won; and either the round isn't over and the player to move has a
    ball, or one player has just won a fifth ball, or more, with a row."""
    for shooter in (1, 2):
        about = (AT_REST, f"player {shooter} shot")
        with prover.given(invariant.at_rest(AT_REST), about=about) as goal:
            for clause, holds in invariant.clauses(effects.settled(AT_REST, shooter)).items():
                goal.holds(f"afterwards {clause}", holds)


@SUBJECT.by("solver")
def the_invariant_implies_the_premises(prover: Prover) -> None:
    """The lemmas treat each player to move as a case, and hold each number in a fixed number of
    bits. Every position that meets the invariant, finished or not, is among those they cover, and
    so is every board at rest after a shot."""

    def wide(name: str, bits: int) -> Value:
        return signed(f"wide {name}", bits + 8)

    rest = with_variables(wide("to move", 2), wide)
    state = rest._replace(
        result=Result(wide("winner", 2), one_of("wide reason", (None, "five-balls", "another"))),
        judged=(wide("judged 1", 9), wide("judged 2", 9)),
    )
    with prover.given(invariant.holds(state), about=state) as goal:
        goal.holds("the lemmas cover this position", any_of(can_take(x, state) for x in every()))
    with prover.given(invariant.at_rest(rest), about=rest) as goal:
        goal.holds("the lemmas cover this board at rest", can_take(AT_REST, rest))


INDUCTION = tuple(SUBJECT.theorems)
