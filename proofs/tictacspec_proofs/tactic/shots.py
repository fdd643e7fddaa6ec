"""The reference's shots are those of `effects`, in every position that meets the invariant."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations, product

from tictacspec import MalformedMove, Shot, new_game
from tictacspec.games import GAMES
from tictacspec_proofs.boards import steps
from tictacspec_proofs.boards.games import without_defaults
from tictacspec_proofs.boards.geometry import GRID, on_grid
from tictacspec_proofs.boards.steps import FORMATTING, INTERPRETER, Tried
from tictacspec_proofs.checking.prover import Goal, Prover
from tictacspec_proofs.checking.theorem import Subject
from tictacspec_proofs.interpreter import UNKNOWN_TEXT, Interpreter
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, implies, no, number
from tictacspec_proofs.symbolic.values import AnyInteger, Collection, either, merge, one_of, same
from tictacspec_proofs.tactic import counting, effects, invariant
from tictacspec_proofs.tactic.invariant import wherever
from tictacspec_proofs.tactic.reference import making, parts_of_shot, position_of
from tictacspec_proofs.tactic.state import (
    LANDINGS,
    SETTINGS,
    TACTIC,
    AnyShot,
    State,
    any_shot,
    every,
    live,
    others,
    setups,
    shots,
    with_other_readings,
)

SUBJECT = Subject("shots", "A shot of tictactactic")

_FOULS = ("tactic.foul.no-indent", "tactic.foul.short", "tactic.deflector.early")
_NO_NAMES = ("d1", "A1", "", None, 0)
_NO_NUMBERS = (True, 200.0, "200")


@SUBJECT.by("enumeration", "tactic.setup.balls", "tactic.setup.first")
def the_opening_is_empty(prover: Prover) -> None:
    """Under every setting the game opens with an empty board, no score, seven balls in
    each hand and the chosen player to shoot. These are all the settings there are, and the first
    value of each is its default."""
    options = {name: option.values for name, option in GAMES[TACTIC].options.items()}
    prover.equal("the options", options, SETTINGS)
    for setup in setups():
        expected = position_of(effects.opening(setup))
        for settings in (setup._asdict(), without_defaults(setup._asdict(), SETTINGS)):
            prover.equal("the opening", new_game(TACTIC, **settings), expected, settings)


@SUBJECT.by("solver", "notation.shot")
def the_limits_of_a_shot_are_kept(prover: Prover) -> None:
    """`Shot` keeps the parts of a well-formed shot as they are given, with the displacements as
    pairs or as a mapping. It raises `MalformedMove` for any other shot. The proof covers up to ten
    displacements, every whole number of degrees, and a few kinds of wrong name or type. Parts that
    are left out describe a fair shot."""
    prover.equal("the defaults", _fields(Shot("b2")), ("b2", "cw", 270, None, ()))
    names = (*LANDINGS, "out", *_NO_NAMES)
    lands, direction = one_of("any lands", names), one_of("any way", ("cw", "ccw", *_NO_NAMES))
    travel, travel_is_whole, degrees = _any_degrees("any travel")
    hit, hit_is_whole, hit_degrees = _any_degrees("any deflection")
    in_range = all_of([travel_is_whole, degrees >= 0, degrees <= 36_000])
    hit_in_range = all_of([hit_is_whole, hit_degrees >= 0, hit_degrees <= degrees])
    flight = [_among(lands, LANDINGS), _among(direction, ("cw", "ccw")), in_range]
    flight.append(any_of([same(hit, None), hit_in_range]))
    pairs = tuple((one_of(f"any from {n}", names), one_of(f"any to {n}", names)) for n in range(10))
    for displaced in (pairs[:length] for length in range(11)):
        is_mapping = all_of(no(same(a[0], b[0])) for a, b in combinations(displaced, 2))
        well_formed = all_of([*flight, is_mapping, *(_is_displacement(*x) for x in displaced)])
        parts = lands, direction, travel, hit, displaced
        mapping = Collection(dict, [(True, pair) for pair in displaced])
        for given, premise in ((displaced, True), (mapping, is_mapping)):
            keywords = {"direction": direction, "travel": travel, "deflected_at": hit}
            run = INTERPRETER.follow(Shot, lands, displaced=given, **keywords)
            with prover.given(
                premise, about=("The parts:", Collection(list, [(True, x) for x in parts]))
            ) as goal:
                goal.equal(
                    "whether it is refused", goal.raises(run, MalformedMove), no(well_formed)
                )
                if len(displaced) <= 9 and run.value is not None:
                    goal.equal("the parts kept", _fields(run.value), parts, well_formed)


@SUBJECT.by("solver", "notation.shot")
def every_form_of_a_shot_is_played_alike(prover: Prover) -> None:
    """`play` and `explain` treat a shot the same whether it is a `Shot`, a dictionary as in the
    protocol, the name of a landing alone, or any other text that has been read as that shot."""
    length, longest = number("displacements", 4), any_shot(9)
    pairs = [(at < length, pair) for at, pair in enumerate(longest.displaced)]
    well_formed = all_of(implies(length >= n, any_shot(n).well_formed) for n in range(10))
    shot = longest._replace(displaced=Collection(tuple, pairs))  # type: ignore[arg-type]
    parts = parts_of_shot(shot) | {"displaced": Collection(dict, pairs)}
    as_data = Collection(dict, [(True, pair) for pair in parts.items()])
    plain = AnyShot(longest.lands)
    reading = Interpreter({**FORMATTING, GAMES[TACTIC].notation.read: making(shot).value})
    # Unknown text comes last. It is the likeliest to be unproved, and would hide a counterexample.
    for meant, given, interpreter in (
        (plain, plain.lands, INTERPRETER),
        (shot, as_data, INTERPRETER),
        (shot, UNKNOWN_TEXT, reading),
    ):
        for state in every():
            with wherever(prover, state, well_formed, also=("The shot:", meant)) as goal:
                expected = steps.tried(goal, position_of(state), goal.result(making(meant)))
                found = steps.tried(goal, position_of(state), given, interpreter)
                for name, one, other in zip(Tried._fields, found, expected, strict=True):
                    goal.equal(f"what is {name} for this form of the shot", one, other)


@SUBJECT.by(
    "solver",
    "tactic.shot.impossible",
    "tactic.shot.refused",
    "tactic.game.over",
    "tactic.displace.chains",
    uses=[the_limits_of_a_shot_are_kept],
)
def a_refusal_has_its_ground(prover: Prover) -> None:
    """A shot is refused exactly when the game is over, it displaces a ball from an empty indent or
    it leaves two balls in one. `play` raises the first reason that applies. `explain` lists them
    all, and leaves the position as it was."""
    for state, shot in shots(every()):
        with _trying(prover, state, shot, needs_form=True) as (goal, step):
            steps.claim_refusals(goal, step, position_of(state), effects.refusals(state, shot))


@SUBJECT.by(
    "solver",
    *_FOULS,
    "tactic.foul.halfway",
    "tactic.deflector.optional",
    uses=[a_refusal_has_its_ground],
)
def a_foul_has_its_rule(prover: Prover) -> None:
    """A shot is a foul exactly when it reaches no indent, travels less than 180°, hits a deflector
    before 180°, or travels exactly 180° under `more-than`. `explain` names the first of these."""
    for state, shot in shots(live()):
        with _trying(prover, state, shot) as (goal, step):
            foul, possible = effects.foul_rule(state, shot), same(step.raised, None)
            for rule in _FOULS:
                goal.equal(f"whether {rule} is named", step.names(rule), foul == rule, possible)
            is_fair = step.names("tactic.shot.lands")
            goal.equal("whether the shot is called fair", is_fair, same(foul, None), possible)
            is_named = implies(foul == "tactic.foul.halfway", step.names("tactic.foul.halfway"))
            goal.holds("a foul at half way is named", is_named, possible)


@SUBJECT.by(
    "solver",
    *_FOULS,
    *("tactic.foul.halfway", "tactic.foul.displacement", "tactic.deflector.anew"),
    *("tactic.shot.lands", "tactic.shot.turns"),
    *("tactic.displace.lands", "tactic.displace.out", "tactic.displace.chains"),
    *("tactic.row.wins", "tactic.row.at-rest", "tactic.row.at-once", "tactic.row.opponent"),
    *("tactic.row.both", "tactic.row.double", "tactic.row.extra"),
    *("tactic.round.balls-won", "tactic.round.next-starter", "tactic.round.solo"),
    *("tactic.round.full", "tactic.round.full-early", "tactic.round.out-of-balls"),
    *("tactic.round.replay", "tactic.game.five", "tactic.game.past-five"),
    uses=[a_refusal_has_its_ground],
)
def a_whole_shot_does_what_the_rules_say(prover: Prover) -> None:
    """For every possible shot, with up to nine balls displaced, the balls come to rest as the rules
    say. The round then goes on, is replayed or is won, with the right prize and the right starter,
    and five balls end the game. `explain` gives the board at rest just when the round has ended."""
    for state, shot in shots(live()):
        rest = effects.at_rest(state, shot)
        expected = position_of(effects.settled(rest, state.to_move))
        last_board = either(effects.ends_round(rest), steps.text_of_board(GRID, rest.balls), None)
        with _trying(prover, state, shot) as (goal, step):
            possible = same(step.raised, None)
            steps.claim_position(goal, "the result of `play`", step.played, expected, possible)
            steps.claim_position(
                goal, "the result of `explain`", step.explained, expected, possible
            )
            goal.equal("the last board", step.last_board, last_board, possible)


@SUBJECT.by("solver", "tactic.displace.out", uses=[a_whole_shot_does_what_the_rules_say])
def no_ball_is_lost(prover: Prover) -> None:
    """Once a possible shot is at rest, each ball has an indent to itself, and each colour's seven
    are on the board, in hand, out or won."""
    counting.check_the_balls_at_rest(prover)


@SUBJECT.by(
    "solver",
    "tactic.shot.direction",
    uses=[a_refusal_has_its_ground, a_whole_shot_does_what_the_rules_say],
)
def direction_never_matters(prover: Prover) -> None:
    """While the game goes on, a shot is refused for the same reasons, and has the same effect,
    whichever way it went round."""
    for state, shot in shots(live()):
        with wherever(prover, state, shot=shot) as goal:
            ways = [shot._replace(direction=way) for way in ("ccw", "cw")]
            reasons = [steps.applying(effects.refusals(state, way)) for way in ways]
            goal.equal("the refusals of ccw", *reasons)
            goal.equal("the effect of ccw", *(effects.after(state, way) for way in ways))


@SUBJECT.by("solver", "tactic.shot.impossible", "tactic.game.over")
def the_listed_shots_are_the_plain_ones(prover: Prover) -> None:
    """While the game goes on, `legal_moves` lists a fair shot into each empty indent, a miss and a
    shot off the board, so the shooter always has a shot. After the end it lists none."""
    for state in every():
        with wherever(prover, state) as goal:
            legal = [(effects.possible(state, AnyShot(lands)), Shot(lands)) for lands in LANDINGS]
            steps.claim_legal_moves(goal, position_of(state), legal)


@SUBJECT.by("solver", "protocol.board")
def a_position_shows_its_state(prover: Prover) -> None:
    """A position's `game`, `board`, `owner`, `to_move`, `hand` and `score` show the state that the
    other lemmas speak of."""
    for state in every():
        with wherever(prover, state) as goal:
            steps.claim_what_is_shown(goal, position_of(state), GRID, TACTIC, state, state.balls)


@SUBJECT.by("solver", "tactic.round.next-starter")
def equality_is_exact(prover: Prover) -> None:
    """Two positions are `==` exactly when they have the same options, board, hands, score, player
    to move, starter and result. Two finished games must also have been won by the same rows."""
    for state, other in product(every(), others()):
        also = ("The other position:", other)
        with wherever(prover, state, invariant.holds(other), also=also) as goal:
            expected = same(*(_what_matters(each) for each in (state, other)))
            steps.claim_equality(goal, position_of(state), position_of(other), expected)


def check_that_only_named_readings_matter(prover: Prover) -> None:
    """Try each shot again under other readings, which agree on the rulings that it names."""
    for state, shot in shots(live()):
        twin = state._replace(setup=with_other_readings(state.setup))
        rest = effects.at_rest(state, shot)
        twins_rest = rest._replace(setup=twin.setup)
        with _trying(prover, state, shot, also=("The other readings:", twin.setup)) as (goal, step):
            agree = steps.readings_agree_where_named(TACTIC, step, state.setup, twin.setup)
            when = all_of([agree, same(step.raised, None)])
            goal.equal("the balls at rest", effects.at_rest(twin, shot), twins_rest, when)
            twins, own = (_what_follows(each, state.to_move) for each in (twins_rest, rest))
            for what in own:
                goal.equal(f"{what} under the other readings", twins[what], own[what], when)
    for state, shot in shots(every()):
        twin = state._replace(setup=with_other_readings(state.setup))
        with wherever(prover, state, shot=shot, also=("The other readings:", twin.setup)) as goal:
            reasons = [steps.applying(effects.refusals(each, shot)) for each in (twin, state)]
            goal.equal("the refusals", *reasons)


@contextmanager
def _trying(
    prover: Prover, state: State, shot: AnyShot, also: Value = "", needs_form: bool = False
) -> Iterator[tuple[Goal, Tried]]:
    """Give a shot to the reference. Unless the claims need it, the solver isn't told at first
    that the shot is well-formed, as that only slows it."""
    spare = True if needs_form else shot.well_formed
    with wherever(prover, state, shot=shot, spare=spare, also=also) as goal:
        yield goal, steps.tried(goal, position_of(state), making(shot).value)


def _what_matters(state: State) -> tuple[Value, ...]:
    rows = GRID.held(either(state.result.winner == 1, *state.judged))
    return (
        state.setup,
        state.balls,
        state.hand,
        state.score,
        state.to_move,
        state.starter,
        state.result,
        tuple(rows),
    )


def _what_follows(rest: State, shooter: int) -> dict[str, Value]:
    """Return whether the round ends, and all of the next state that means anything."""
    state = effects.settled(rest, shooter)
    return {
        "whether the round ends": effects.ends_round(rest),
        "the score": state.score,
        "the result": state.result,
        "the board": on_grid(*state.balls),
        "the hands": state.hand,
        "the balls that are out": state.out,
        "the board that won the game": on_grid(*state.judged),
        "who shoots and who started": either(state.goes_on, (state.to_move, state.starter), (0, 0)),
    }


def _fields(shot: Value) -> tuple[Value, ...]:
    return shot.lands, shot.direction, shot.travel, shot.deflected_at, shot.displaced


def _any_degrees(name: str) -> tuple[Value, Value, Value]:
    """Return any integer or a value of another type, whether it is the first, and its stand-in."""
    kind, whole = one_of(f"type of {name}", ("whole", None, *_NO_NUMBERS)), AnyInteger(name)
    cases = [(when, whole if case == "whole" else case) for when, case in kind.cases]
    return merge(cases), kind == "whole", whole.stand_in


def _among(name: Value, names: tuple[str, ...]) -> Value:
    return any_of(same(name, each) for each in names)


def _is_displacement(source: Value, target: Value) -> Value:
    is_named = all_of([_among(source, GRID.names), _among(target, (*GRID.names, "out"))])
    return all_of([is_named, no(same(source, target))])
