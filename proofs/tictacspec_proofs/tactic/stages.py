"""The stages of a shot, one at a time, and the stand-ins that keep them apart in a whole shot."""

from functools import partial

from attrs import astuple

from tictacspec import Outcome
from tictacspec.games.tactic import judging, model, rules, shooting
from tictacspec_proofs.boards.source import the_rule_code_can_be_followed
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import StandIn, Subject
from tictacspec_proofs.symbolic.logic import all_of, no, same
from tictacspec_proofs.symbolic.merging import merged
from tictacspec_proofs.symbolic.paths import explore
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.tactic import counting, effects, invariant
from tictacspec_proofs.tactic.invariant import wherever
from tictacspec_proofs.tactic.reference import position_of, shot_of, state_of
from tictacspec_proofs.tactic.stand_ins import TABLES
from tictacspec_proofs.tactic.state import (
    AT_REST,
    Flight,
    State,
    any_flight,
    any_state,
    live,
    shots,
)

SUBJECT = Subject("shots", "The stages of a shot", uses=(the_rule_code_can_be_followed,))

_CLASSES = (rules.Position, model.Options, shooting.Round, model.Shot, judging.Verdict, Outcome)


@SUBJECT.by(
    "solver",
    "tactic.foul.no-indent",
    "tactic.foul.short",
    "tactic.foul.halfway",
    "tactic.deflector.early",
    "tactic.deflector.optional",
    stand_ins=[TABLES],
)
def a_foul_has_its_rule(prover: Prover) -> None:
    """A shot is a foul exactly when it reaches no indent, travels less than 180°, hits the
    deflector before 180°, or travels exactly 180° under more-than."""
    for state, flight in shots(live()):
        with wherever(prover, state, flight=flight) as goal:
            goal.equal("the foul", goal.call(_foul, state, flight), effects.fault(state, flight))


@SUBJECT.by(
    "solver",
    "tactic.shot.lands",
    "tactic.shot.turns",
    "tactic.round.solo",
    "tactic.displace.lands",
    "tactic.displace.out",
    "tactic.displace.chains",
    "tactic.foul.displacement",
    stand_ins=[TABLES],
)
def the_balls_rest_where_the_rules_say(prover: Prover) -> None:
    """For every possible shot, with up to nine balls displaced: they keep their colours and go
    where it says, unless a foul is undone; the ball shot lands or is out; the shooter has one
    fewer; and the turn passes if the opponent has a ball."""
    for state, flight in shots(live()):
        room, possible = no(effects.crowded(state, flight)), effects.possible(state, flight)
        run = explore(_shoot, state, flight)
        with wherever(prover, state, possible, flight=flight) as goal:
            goal.holds("the shot is followed to its end", goal.result(run) is not None)
        with wherever(prover, state, room, flight=flight, spare=possible) as goal:
            goal.equal("the balls at rest", run.value, effects.at_rest(state, flight))


@SUBJECT.by("solver", "tactic.displace.out", uses=[the_balls_rest_where_the_rules_say])
def no_ball_is_lost(prover: Prover) -> None:
    """Once a possible shot is at rest, each ball has an indent to itself, and each colour's seven
    are on the board, in hand, out or won."""
    counting.check_the_balls_at_rest(prover)


@SUBJECT.by(
    "solver",
    "tactic.row.wins",
    "tactic.row.at-rest",
    "tactic.row.at-once",
    "tactic.row.opponent",
    "tactic.row.both",
    "tactic.row.double",
    "tactic.row.extra",
    "tactic.round.balls-won",
    "tactic.round.next-starter",
    "tactic.round.full",
    "tactic.round.full-early",
    "tactic.round.out-of-balls",
    "tactic.game.five",
)
def settling_does_what_the_rules_say(prover: Prover) -> None:
    """From any board at rest, under every reading: the round goes on, is replayed or is won just as
    the rules say, with their prize, their next starter, and the game's end at five balls."""
    for shooter in (1, 2):
        with prover.given(
            invariant.at_rest(AT_REST), about=(AT_REST, f"player {shooter} shot")
        ) as goal:
            goal.equal(
                "what follows", goal.call(_settle, shooter), effects.settled(AT_REST, shooter)
            )


def _foul(state: State, flight: Flight) -> str | None:
    return shooting.foul(shot_of(flight), position_of(state).options)


def _shoot(state: State, flight: Flight) -> State:
    shot, before = shot_of(flight), position_of(state)
    is_foul = bool(effects.fault(state, flight))
    rest = shooting.shoot(before.round, shot, is_foul, before.options)
    return state._replace(balls=rest.balls, hand=rest.hand, out=rest.out, to_move=rest.to_move)


def _settle(shooter: int) -> State:
    before, rest = position_of(AT_REST._replace(to_move=shooter)), position_of(AT_REST).round
    return state_of(rules.settle(before, rest, judging.judge(rest, shooter, before.options)))


def _shot_to_rest(round_: Value, shot: Value, is_foul: Value, options: Value) -> shooting.Round:
    state, flight = any_state(round_.to_move), any_flight(len(shot.displaced))
    before = position_of(state)
    given = (round_, shot, options), (before.round, shot_of(flight), before.options)
    as_in_the_lemma = [
        same(*(tuple(astuple(x, recurse=False) for x in each) for each in given)),
        is_foul == no(same(effects.fault(state, flight), None)),
        effects.possible(state, flight),
    ]
    if not all_of(as_in_the_lemma):
        raise ValueError("shoot is given a shot that must be refused, or the wrong arguments")
    return position_of(AT_REST).round


SHOOT = StandIn(
    "shoot",
    "It checks its arguments, and returns any round at rest in which no ball is lost.",
    ((rules, "shoot"),),
    lambda _: _shot_to_rest,
    no_ball_is_lost,
)
OTHER_STAGES = StandIn(
    "foul, judge and settle",
    "The functions themselves, each followed once for the same arguments, with its paths merged.",
    tuple((rules, name) for name in ("foul", "judge", "settle")),
    partial(merged, classes=_CLASSES, apart=lambda x: type(x) is judging.Verdict and x.winner),
    the_rule_code_can_be_followed,
)
