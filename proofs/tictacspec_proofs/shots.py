"""The whole effect of a shot of tictactactic, stage by stage, stated from the spec."""

from unittest.mock import patch

from attrs import astuple, evolve

from tictacspec import MalformedMove, Outcome, Shot, new_game
from tictacspec.games.tactic import GAME, grid, rules, shooting
from tictacspec_proofs import tactic_effects as spec
from tictacspec_proofs.geometry import GRID, union
from tictacspec_proofs.logic import first, no
from tictacspec_proofs.prover import Prover
from tictacspec_proofs.tactic_states import (
    AT_REST,
    LANDINGS,
    SETTINGS,
    Flight,
    Setup,
    State,
    any_state,
    run,
    settings,
    settle,
    shoot,
    shots,
)
from tictacspec_proofs.terms import Value, flag
from tictacspec_proofs.theorem import Subject

SUBJECT = Subject("shots", "A shot of tictactactic")

REFUSALS = (
    "game-over [tactic.game.over]",
    "no-ball [tactic.shot.impossible]",
    "occupied [tactic.shot.impossible]",
)
OVER = flag("the game is over")


@SUBJECT.by("enumeration", "tactic.setup.balls", "tactic.setup.first")
def the_opening_is_empty(prover: Prover) -> None:
    """Under each of the 192 settings the game opens with an empty board, no score, seven balls in
    each hand and the chosen player to shoot. These are all the settings there are."""
    prover.equal("the options", {name: o.values for name, o in GAME.options.items()}, SETTINGS)
    for chosen in settings():
        opening: Value = new_game("tictactactic", **chosen)
        starter = chosen["first"]
        expected = State(Setup(**chosen), (0, 0), (7, 7), (0, 0), starter, starter, (0, 0))
        prover.equal("the opening", State.of(opening), expected)
        prover.equal("the invariant holds at the opening", expected.sound, True, expected)
        shown = (opening.game, opening.board, opening.hand, opening.to_move)
        prover.equal("what it shows", shown, ("tictactactic", "." * 9, (7, 7), starter), expected)


@SUBJECT.by("enumeration", "notation.shot")
def the_limits_of_a_shot_are_kept(prover: Prover) -> None:
    """On both sides of each limit, Shot accepts just what the theorems call well-formed. Parts
    that are left out describe a fair shot."""
    prover.equal("the defaults", astuple(Shot("b2")), ("b2", "cw", 270, None, ()))
    cases: list[tuple[Value, bool]] = [
        *(({"lands": lands}, lands != "d1") for lands in (*LANDINGS, "d1")),
        *(({"direction": way}, way != "up") for way in ("cw", "ccw", "up")),
        *(({"travel": n}, 0 <= n <= 36_000) for n in (-1, 0, 36_000, 36_001)),
        *(({"deflected_at": n}, 0 <= n <= 270) for n in (-1, 0, 270, 271)),
        *(({"displaced": {"a1": to}}, to in ("c3", "out")) for to in ("c3", "out", "a1", "off")),
        ({"displaced": {"out": "a1"}}, False),
        ({"displaced": [("a1", "b1"), ("a1", "c1")]}, False),
    ]
    for parts, well_formed in cases:
        prover.equal(f"whether {parts} is well-formed", _accepts(parts), well_formed)


@SUBJECT.by("solver", "tactic.shot.impossible", "tactic.game.over", "tactic.displace.chains")
def a_refusal_has_its_ground(prover: Prover) -> None:
    """A shot is refused exactly when the game is over, it displaces a ball from an empty indent or
    it leaves two balls in one, and each ground that applies is named. Any other shot is brought to
    rest and then settled, as the next theorems describe."""
    for state, flight in shots():
        with prover.given(state.sound, flight.well_formed, about=(state, flight)) as goal:
            grounds = (OVER, spec.no_ball(state, flight), spec.crowded(state, flight))
            goal.equal("the grounds", run(goal, _listed, state, flight).value, grounds)
            played = run(goal, _shoots_then_settles, state, flight)
            expected = first(*zip(grounds, REFUSALS, strict=True), None)
            goal.equal("the refusal", played.refusal, expected)
            goal.holds("play shoots and then settles", played.value, played.accepted)


@SUBJECT.by(
    "solver",
    "tactic.foul.no-indent",
    "tactic.foul.short",
    "tactic.foul.halfway",
    "tactic.deflector.early",
    "tactic.deflector.optional",
)
def a_foul_has_its_rule(prover: Prover) -> None:
    """A shot is a foul exactly when it reaches no indent, travels less than 180°, hits the
    deflector before 180°, or travels exactly 180° under more-than."""
    for state, flight in shots():
        with prover.given(state.sound, flight.well_formed, about=(state, flight)) as goal:
            goal.equal("the foul", run(goal, _foul, state, flight).value, spec.fault(state, flight))


@SUBJECT.by(
    "solver",
    "tactic.shot.lands",
    "tactic.shot.turns",
    "tactic.round.solo",
    "tactic.displace.lands",
    "tactic.displace.out",
    "tactic.displace.chains",
    "tactic.foul.displacement",
)
def the_balls_rest_where_the_rules_say(prover: Prover) -> None:
    """For every possible shot, with up to nine balls displaced: they keep their colours and go
    where it says, unless a foul is undone; the ball shot lands or is out; the shooter has one
    fewer; and the turn passes if the opponent has a ball."""
    for state, flight in shots():
        premises, possible = (
            (state.sound, no(spec.crowded(state, flight))),
            spec.possible(state, flight),
        )
        with prover.given(*premises, spare=possible, about=(state, flight)) as goal:
            found = run(goal, shoot, state, flight).value
            knocked = [spec.knocks(balls, flight) for balls in state.balls]
            goal.equal("the balls at rest", found, spec.at_rest(state, flight, knocked))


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
        with prover.given(AT_REST.at_rest, about=(AT_REST, f"player {shooter} shot")) as goal:
            goal.equal("what follows", goal.call(settle, shooter), spec.settled(AT_REST, shooter))


@SUBJECT.by("solver", "tactic.shot.direction")
def direction_never_matters(prover: Prover) -> None:
    """A shot is refused on the same grounds, and leaves the same balls at rest, whichever way it
    went round."""
    for state, flight in shots():
        with prover.given(state.sound, flight.well_formed, about=(state, flight)) as goal:
            for what, stage in (("the grounds", _listed), ("the balls at rest", shoot)):
                ways = [flight._replace(direction=way) for way in ("ccw", "cw")]
                goal.equal(f"{what} for ccw", *(run(goal, stage, state, way).value for way in ways))


@SUBJECT.by("solver", "tactic.shot.impossible", "tactic.game.over")
def the_listed_shots_are_the_plain_ones(prover: Prover) -> None:
    """While the game goes on, legal_moves lists a fair shot into each empty indent, a miss and a
    shot off the board, so the shooter always has a shot. After the end it lists none."""
    for state in map(any_state, (1, 2)):
        with prover.given(state.sound, about=state) as goal:
            free = (*map(no, GRID.places(union(state.balls))), True, True)
            expected = tuple(first((OVER, False), each) for each in free)
            goal.equal(f"the listing of {LANDINGS}", goal.call(_legal, state), expected)


def _accepts(parts: Value) -> bool:
    try:
        Shot(**{"lands": "b2", **parts})
    except MalformedMove:
        return False
    return True


def _maybe_over(state: State) -> rules.Position:
    outcome = Outcome(1, "five-balls", grid.SHAPE, (0, 0)) if OVER else None
    return evolve(state.position(), outcome=outcome)


def _listed(state: State, flight: Flight) -> tuple[int, ...]:
    grounds = rules.refusals(_maybe_over(state), flight.shot())
    return tuple(map([f"{each.reason} [{each.rule}]" for each in grounds].count, REFUSALS))


def _shoots_then_settles(state: State, flight: Flight) -> bool:
    """Whether `play` hands the right values from stage to stage. Stand-ins record them."""
    before, shot = _maybe_over(state), flight.shot()
    with patch.multiple(
        rules, shoot=lambda *args: [*map(id, args)], settle=lambda a, b: (id(a), b)
    ):
        handed: Value = before.play(shot)
    return bool(handed == (id(before), [id(before.round), id(shot), id(before.options)]))


def _foul(state: State, flight: Flight) -> str | None:
    return shooting.foul(flight.shot(), state.position().options)


def _legal(state: State) -> tuple[int, ...]:
    listed = _maybe_over(state).legal_moves()
    return tuple(listed.count(shot) for shot in _PLAIN)


_PLAIN = [Flight(lands, "cw", 270, False, 0, ()).shot() for lands in LANDINGS]
