"""The reference's shots are those of `effects`, in every position that meets the invariant."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from attrs import astuple

from tictacspec import MalformedMove, Shot, new_game
from tictacspec.games import GAMES
from tictacspec.games.tactic import rules
from tictacspec_proofs.boards import shown
from tictacspec_proofs.boards.games import without_defaults
from tictacspec_proofs.boards.geometry import GRID
from tictacspec_proofs.boards.shown import Tried
from tictacspec_proofs.boards.source import the_rule_code_can_be_followed
from tictacspec_proofs.boards.stand_ins import BOARD
from tictacspec_proofs.checking.prover import Goal, Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.symbolic.logic import any_of, either, first, implies, no, same
from tictacspec_proofs.symbolic.paths import Run, explore
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.tactic import effects, invariant, reference, stages
from tictacspec_proofs.tactic.invariant import wherever
from tictacspec_proofs.tactic.reference import position_of, shot_of, state_of
from tictacspec_proofs.tactic.stand_ins import RULE_IDS, TABLES
from tictacspec_proofs.tactic.state import (
    AT_REST,
    LANDINGS,
    SETTINGS,
    TACTIC,
    Flight,
    State,
    another,
    every,
    live,
    setups,
    shots,
)

SUBJECT = Subject("shots", "A shot of tictactactic", uses=(the_rule_code_can_be_followed,))

_ODD = (True, 200.0, "A1", ["a1"])  # none is any part of a shot
_TO_TRY = (TABLES, stages.SHOOT, stages.OTHER_STAGES, RULE_IDS, BOARD)  # what `_trying` needs
_TRIED: dict[tuple[object, ...], Run] = {}


@SUBJECT.by("enumeration", "tactic.setup.balls", "tactic.setup.first")
def the_opening_is_empty(prover: Prover) -> None:
    """Under each of the 512 settings the game opens with an empty board, no score, seven balls in
    each hand and the chosen player to shoot. These are all the settings there are, and the first
    value of each is its default."""
    shown.require_fields(prover, reference.FIELDS)
    options = {name: option.values for name, option in GAMES[TACTIC].options.items()}
    prover.equal("the options", options, SETTINGS)
    prover.equal("the plain shots", reference.times_listed([*GAMES[TACTIC].moves]), (1,) * 11)
    for setup in setups():
        for settings in (setup._asdict(), without_defaults(setup._asdict(), SETTINGS)):
            prover.equal(
                "the opening", state_of(new_game(TACTIC, **settings)), effects.opening(setup)
            )


@SUBJECT.by("enumeration", "notation.shot")
def the_limits_of_a_shot_are_kept(prover: Prover) -> None:
    """On both sides of each limit, Shot accepts just what the theorems call well-formed. Parts
    that are left out describe a fair shot, and a mapping of displacements is kept as pairs."""
    pairs = tuple(zip(GRID.names, (*GRID.names[1:], "out"), strict=True))[::-1]
    prover.equal("the displacements", Shot("b2", displaced=dict(pairs)).displaced, pairs)
    prover.equal("the defaults", astuple(Shot("b2")), ("b2", "cw", 270, None, ()))
    cases: list[tuple[Value, bool]] = [
        *(({"lands": lands}, lands != "d1") for lands in (*LANDINGS, "d1")),
        *(({"direction": way}, way != "up") for way in ("cw", "ccw", "up")),
        *(({"travel": n}, 0 <= n <= 36_000) for n in (-1, 0, 36_000, 36_001)),
        *(({"deflected_at": n}, 0 <= n <= 270) for n in (-1, 0, 270, 271)),
        *(({"displaced": {"a1": to}}, to in ("c3", "out")) for to in ("c3", "out", "a1", "off")),
        ({"displaced": {"out": "a1"}}, False),
        *(({"displaced": [(x, "out"), ("b2", "out"), (x, "out")]}, False) for x in GRID.names),
        *(({part: odd}, False) for part in Flight._fields if part != "deflected" for odd in _ODD),
        *(({"displaced": [pair]}, False) for x in _ODD for pair in (("a1", x), (x, "a1"))),
    ]
    for parts, well_formed in cases:
        prover.equal(f"whether {parts} is well-formed", _accepts(parts), well_formed)


@SUBJECT.by("enumeration", "notation.shot")
def a_shot_as_text_is_that_shot(prover: Prover) -> None:
    """Text is read as the shot that it spells out: for every travel, every deflection and every
    single displacement, and for every combination of a landing, a direction, angles at the limits
    and a chain of up to nine. `play` and `explain` treat such text as they do the shot."""
    chain = tuple(zip(GRID.names, (*GRID.names[1:], "out"), strict=True))
    angles = [x for x in product((0, 179, 180, 181, 36_000), repeat=2) if x[1] <= x[0]]
    flights = [
        Flight(lands, way, travel, deflected, at, chain[:length])
        for lands, way, (travel, at) in product(LANDINGS, ("cw", "ccw"), angles)
        for deflected, length in product((False, True), (0, 1, 2, 9))
    ]
    position = new_game(TACTIC).play(Shot("a1")).play(Shot("b1"))
    for flight in flights:
        moves = str(flight), reference.plain_shot_of(flight)
        steps = (shown.tried(position, move, state_of, GRID) for move in moves)
        prover.equal(f"what the text {flight} does", next(steps), next(steps), position)
    flights += [Flight("b2", "cw", n, True, n) for n in range(36_001)]
    pairs = product(GRID.names, (*GRID.names, "out"))
    flights += [Flight("b2", displaced=(pair,)) for pair in pairs if pair[0] != pair[1]]
    for flight in flights:
        at = flight.deflected_at if flight.deflected else None
        found = astuple(rules.as_shot(str(flight)), recurse=False)
        prover.equal("the shot read", found, (*flight[:3], at, flight.displaced), flight)


@SUBJECT.by(
    "solver",
    "tactic.shot.impossible",
    "tactic.shot.refused",
    "tactic.game.over",
    "tactic.displace.chains",
    stand_ins=_TO_TRY,
)
def a_refusal_has_its_ground(prover: Prover) -> None:
    """A shot is refused exactly when the game is over, it displaces a ball from an empty indent or
    it leaves two balls in one. `play` raises the first ground that applies. `explain` names each,
    and leaves the position as it was."""
    for state, flight in shots(every()):
        with _trying(prover, state, flight) as (goal, step):
            grounds = effects.grounds(state, flight)
            refusal = first(*((applies, name) for name, applies in grounds.items()), None)
            goal.equal("the refusal", step.refusal, refusal)
            goal.equal("the grounds", step.grounds, shown.listing(grounds))
            goal.holds("explain agrees with play", step.explain_agrees)
            goal.equal("whether a round ends", step.last_board[0], False, any_of(grounds.values()))


@SUBJECT.by(
    "solver",
    *stages.a_foul_has_its_rule.rules,
    *stages.the_balls_rest_where_the_rules_say.rules,
    *stages.settling_does_what_the_rules_say.rules,
    "tactic.round.replay",
    "tactic.deflector.anew",
    stand_ins=_TO_TRY,
)
def a_whole_shot_does_what_the_rules_say(prover: Prover) -> None:
    """From start to finish, `play` brings a possible shot to rest and settles it as the lemmas on
    its stages say. `explain` gives the board at rest just when the round has ended."""
    for state, flight in shots(live()):
        with _trying(prover, state, flight) as (goal, step):
            possible, expected = (
                effects.possible(state, flight),
                effects.settled(AT_REST, state.to_move),
            )
            goal.equal("the position after the shot", step.after, expected, possible)
            judged = either(effects.ends_round(AT_REST), (True, *AT_REST.balls), (False, 0, 0))
            goal.equal(
                "whether the round ends, and with which balls", step.last_board, judged, possible
            )


@SUBJECT.by(
    "solver",
    "tactic.shot.direction",
    uses=[a_refusal_has_its_ground, a_whole_shot_does_what_the_rules_say],
)
def direction_never_matters(prover: Prover) -> None:
    """While the game goes on, a shot is refused on the same grounds, and has the same effect,
    whichever way it went round."""
    for state, flight in shots(live()):
        with wherever(prover, state, flight=flight) as goal:
            ways = [flight._replace(direction=way) for way in ("ccw", "cw")]
            goal.equal(
                "the grounds for ccw", *(shown.listing(effects.grounds(state, x)) for x in ways)
            )
            goal.equal("the effect of ccw", *(effects.after(state, way) for way in ways))


@SUBJECT.by("solver", "tactic.shot.impossible", "tactic.game.over")
def the_listed_shots_are_the_plain_ones(prover: Prover) -> None:
    """While the game goes on, `legal_moves` lists a fair shot into each empty indent, a miss and a
    shot off the board, so the shooter always has a shot. After the end it lists none."""
    for state in every():
        with wherever(prover, state) as goal:
            for lands, times in zip(LANDINGS, goal.call(reference.listed, state), strict=True):
                possible = effects.possible(state, Flight(lands))
                goal.equal(f"how often {lands} is listed", times, possible)


@SUBJECT.by("solver", "protocol.observation", stand_ins=[BOARD])
def a_position_shows_its_state(prover: Prover) -> None:
    """`game`, `board`, `to_move`, `hand`, `score` and `outcome` show what the other lemmas speak
    of. The protocol's observation shows the same, after a refusal too, and keeps the last board."""
    for state in every():
        with wherever(prover, state) as goal:
            goal.equal("what the position shows", goal.call(reference.shows, state), state.shown)
            for key, wrong in goal.call(_observed, state):
                goal.holds(f"the observation has the right {key}", no(wrong))


@SUBJECT.by("solver", "tactic.round.next-starter")
def equality_is_exact(prover: Prover) -> None:
    """A game that goes on is `==` to another position exactly when that goes on too, with the same
    options, board, hands, score, player to move and starter."""
    for state, other in product(live(), another()):
        with wherever(prover, state, invariant.holds(other)) as goal:
            equal = goal.call(lambda a, b: bool(position_of(a) == position_of(b)), state, other)
            alike = same(
                (state.setup, state.shown, state.starter), (other.setup, other.shown, other.starter)
            )
            goal.equal("whether they are equal", equal, alike)


@contextmanager
def _trying(prover: Prover, state: State, flight: Flight) -> Iterator[tuple[Goal, Tried]]:
    """`AT_REST` stands for what `shoot` returns. Which round it is matters to a counterexample."""
    key = state.to_move, state.goes_on, len(flight.displaced)
    if key not in _TRIED:
        _TRIED[key] = explore(
            lambda: shown.tried(position_of(state), shot_of(flight), state_of, GRID)
        )
    any_round, this_round = True, True
    if state.goes_on:
        any_round = invariant.at_rest(AT_REST)
        this_round = implies(
            effects.possible(state, flight), same(AT_REST, effects.at_rest(state, flight))
        )
    with wherever(
        prover, state, any_round, flight.well_formed, flight=flight, spare=this_round
    ) as goal:
        yield goal, goal.result(_TRIED[key])


def _accepts(parts: Value) -> bool:
    try:
        Shot(**{"lands": "b2", **parts})
    except MalformedMove:
        return False
    return True


def _observed(state: State) -> Value:
    steps = shown.any_steps(position_of(state), has_rounds=True)
    return shown.wrongly_observed(TACTIC, steps, reference.times_listed)
