"""Checking a claim about moves. It is refuted only by a game that the reference has played."""

import textwrap
import time
from contextlib import suppress
from functools import partial
from itertools import islice

from attrs import evolve

from tictacspec.games.core import Game, Settings, Step, caption
from tictacspec.records.record import Record
from tictacspec_proofs.claims import games
from tictacspec_proofs.claims.asking import Asker, Followed, share_of
from tictacspec_proofs.claims.games import Breach, Claim
from tictacspec_proofs.claims.result import Result, fault_of, name_of
from tictacspec_proofs.claims.situations import Situation, situations
from tictacspec_proofs.interpreter import OutOfTime, Side, Unfollowed
from tictacspec_proofs.symbolic.solver import Model, Undecided
from tictacspec_proofs.symbolic.terms import Value

_GAMES_FIRST, _GAMES_IN_ALL = 20, 1000
_SECONDS_FOR_A_TRY = 2  # at a question that there is another way to settle
_NO_GAME = (
    "the solver found a position that breaks it, but no game that reaches that position",
    "If no game can, have the claim return True for such a position",
)
_DISAGREES = "Python disagrees with the solver's proof", "Have it depend only on its arguments"


class _Unsettled(Exception):
    """The solver neither proved the claim nor found a game that breaks it."""


def check(game: Game, claim: Claim, options: Settings, deadline: float) -> Result:
    if game.name == "tic-tac-toe":
        return _by_enumeration(game, claim, deadline)
    sample, played = games.steered_games(game, options), 0

    def on_games(up_to: int, until: float) -> Breach | None:
        nonlocal played
        with suppress(OutOfTime):
            for record in islice(sample, up_to - played):
                if found := games.breach_in(record, claim, until):
                    return found
                played += 1
        return None

    try:
        breach = on_games(_GAMES_FIRST, share_of(deadline, 0.1))
        asker = Asker(claim, share_of(deadline, 0.8))
        breach = (
            breach or _by_solver(asker, game, claim, options) or on_games(_GAMES_FIRST, deadline)
        )
        if not breach and played < _GAMES_FIRST:
            raise _Unsettled(asker.out_of_time())
    except _Unsettled as reason:
        breach = on_games(_GAMES_IN_ALL, share_of(deadline, 0.8))
        if not breach:
            tried = f"{name_of(claim)} held in {played:,} games, but isn't proved"
            return Result("unknown", f"{tried}: {reason}.")
    if breach:
        return _refuted(games.shortened(breach, claim, options, deadline), claim)
    return _proved(game, claim, options)


def _by_enumeration(game: Game, claim: Claim, deadline: float) -> Result:
    for moves, before, after in games.every_move(game):
        if fault := fault_of(claim, (before, moves[-1], after), bool):
            return _refuted(Breach(Record(game, {}, moves), before, Step(after, ()), fault), claim)
        if time.monotonic() > deadline:
            return Result("unknown", f"{Asker(claim, deadline).out_of_time()}.")
    return _proved(game, claim, {})


def _by_solver(asker: Asker, game: Game, claim: Claim, options: Settings) -> Breach | None:
    """Return a breach, or None if there is none in any position."""
    reason, needs_facts, taken = None, False, set[Side]()
    try:
        for situation in situations(game.name, options):
            followed = asker.follow(
                partial(_holds, claim), situation.before, situation.move, situation.after
            )
            if (lost := followed.run.unfollowed) and lost[0].when is True:
                raise lost[0].exception
            premises = [situation.premise]
            needs_facts = needs_facts or not _is_quickly_proved(asker, situation, followed)
            if needs_facts:
                premises.append(situation.more_facts())
                if model := asker.model_of(*premises, followed.may_fail):
                    if breach := _breach_reached(asker, situation, premises, followed.fails, claim):
                        return breach
                    if obstacle := followed.obstacle(model):
                        raise _Unsettled(obstacle)
                    reason = asker.about(*_NO_GAME)
                    continue
            for model in asker.inputs_for_branches(followed, taken, *premises):
                before, move = model.read((situation.before, situation.move))
                if fault_of(claim, (before, move, before.play(move)), bool):
                    if breach := _breach_at(asker, situation, model, claim):
                        return breach
                    raise _Unsettled(asker.about(*_DISAGREES))
    except OutOfTime:
        raise _Unsettled(reason or asker.out_of_time()) from None
    except Unfollowed as obstacle:
        raise _Unsettled(f"the prover can't follow {obstacle}") from None
    if reason:
        raise _Unsettled(reason)
    return None


def _is_quickly_proved(asker: Asker, situation: Situation, followed: Followed) -> bool:
    with suppress(Undecided):
        question = situation.premise, followed.may_fail
        return not asker.model_of(*question, most_seconds=_SECONDS_FOR_A_TRY)
    return False


def _holds(claim: Claim, before: Value, move: Value, after: Value) -> bool:
    return bool(claim(before, move, after))


def _breach_reached(
    asker: Asker, situation: Situation, premises: list[Value], fails: Value, claim: Claim
) -> Breach | None:
    """Look for a position that breaks the claim and for a game that reaches it, and play that."""
    for preference in situation.search.preferences:
        with suppress(Undecided):
            model = asker.model_of(*premises, fails, preference, most_seconds=_SECONDS_FOR_A_TRY)
            if model and (breach := _breach_at(asker, situation, model, claim)):
                return breach
    return None


def _breach_at(asker: Asker, situation: Situation, model: Model, claim: Claim) -> Breach | None:
    """Play a game that reaches the model's position, if one is found, and then its move."""
    record = situation.search.game(model.read(situation.search.state))
    if record is None:
        return None
    whole = evolve(record, moves=(*record.moves, model.read(situation.move)))
    return games.breach_in(whole, claim, asker.deadline)


def _proved(game: Game, claim: Claim, options: Settings) -> Result:
    text = f"{name_of(claim)} holds for every accepted move in every position of {game.name}"
    if options:
        text += ", under " + ", ".join(f"{name}={value}" for name, value in options.items())
    if len(options) < len(game.options):
        text += " and all values of the other options" if options else ", under all options"
    return Result("proved", f"{text}.")


def _refuted(breach: Breach, claim: Claim) -> Result:
    name, step = name_of(claim), breach.step
    game = _indented(breach.record.to_text())
    breach.fault.raise_if_a_mistake(f"{name} raised this for the last move of this game:\n{game}")
    lines = [f"{name} {breach.fault.text} for the last move of this game:", game]
    lines += ["Before that move:", _indented(str(breach.before))]
    if step.last_board:
        after = f"{breach.record.game.grid.draw(step.last_board)}\n{caption(step.position)}"
        lines += ["It ended the round, with this board:", _indented(after)]
    else:
        lines += ["After it:", _indented(str(step.position))]
    return Result("refuted", "\n".join(lines), record=breach.record.to_json())


def _indented(text: str) -> str:
    return textwrap.indent(text.rstrip(), "  ")
