"""Checking a claim about moves. It is refuted only by a game that the reference has played."""

import textwrap
import time
from contextlib import suppress
from itertools import islice

from attrs import evolve

from tictacspec.games.core import Game, Settings
from tictacspec.records.record import Record
from tictacspec_proofs.claims import games
from tictacspec_proofs.claims.asking import OUT_OF_TIME, Asker, Followed, share_of
from tictacspec_proofs.claims.games import Breach, Claim
from tictacspec_proofs.claims.result import Result, fault_of, name_of
from tictacspec_proofs.claims.situations import Situation, situations
from tictacspec_proofs.interpreter import OutOfTime, Unfollowed
from tictacspec_proofs.symbolic.solver import Undecided
from tictacspec_proofs.symbolic.terms import Value

_GAMES_FIRST, _GAMES_IN_ALL = 20, 1000
_SECONDS_FOR_A_TRY = 2  # at a question that there is another way to settle
_NO_GAME = "the solver found a position that breaks it, but no game that reaches that position"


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
        breach = breach or _by_solver(game, claim, options, share_of(deadline, 0.8))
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
            return _refuted(Breach(Record(game, {}, moves), before, after, fault), claim)
        if time.monotonic() > deadline:
            return Result("unknown", "the time ran out before every move had been tried.")
    return _proved(game, claim, {})


def _by_solver(game: Game, claim: Claim, options: Settings, deadline: float) -> Breach | None:
    """Return a breach, or None if there is none in any position."""
    asker, reason, needs_facts = Asker(deadline), None, False
    try:
        for situation in situations(game.name, options):
            followed = asker.follow(
                _holds, claim, situation.before, situation.move, situation.after
            )
            if followed.unfollowed and followed.unfollowed[0].when is True:
                raise followed.unfollowed[0].exception
            if not needs_facts:
                with suppress(Undecided):
                    question = situation.premise, followed.may_fail
                    if not asker.model_of(*question, most_seconds=_SECONDS_FOR_A_TRY):
                        continue
            needs_facts = True
            premises = [situation.premise, situation.more_facts()]
            model = asker.model_of(*premises, followed.may_fail)
            if not model:
                continue
            if breach := _breach_reached(asker, situation, premises, followed, claim):
                return breach
            if obstacle := followed.obstacle(model):
                raise _Unsettled(obstacle)
            reason = _NO_GAME
    except OutOfTime:
        raise _Unsettled(reason or OUT_OF_TIME) from None
    except Unfollowed as obstacle:
        raise _Unsettled(f"the solver can't follow {obstacle}") from None
    if reason:
        raise _Unsettled(reason)
    return None


def _holds(claim: Claim, before: Value, move: Value, after: Value) -> bool:
    return bool(claim(before, move, after))


def _breach_reached(
    asker: Asker, situation: Situation, premises: list[Value], followed: Followed, claim: Claim
) -> Breach | None:
    """Look for a position that breaks the claim and for a game that reaches it, and play that."""
    search = situation.search
    for preference in search.preferences:
        with suppress(Undecided):
            conditions = *premises, followed.fails, preference
            model = asker.model_of(*conditions, most_seconds=_SECONDS_FOR_A_TRY)
            if model and (record := search.game(model.read(search.state))):
                whole = evolve(record, moves=(*record.moves, model.read(situation.move)))
                if breach := games.breach_in(whole, claim, asker.deadline):
                    return breach
    return None


def _proved(game: Game, claim: Claim, options: Settings) -> Result:
    text = f"{name_of(claim)} holds for every accepted move in every position of {game.name}"
    if options:
        text += ", under " + ", ".join(f"{name}={value}" for name, value in options.items())
    if len(options) < len(game.options):
        text += " and all values of the other options" if options else ", under all options"
    return Result("proved", f"{text}.")


def _refuted(breach: Breach, claim: Claim) -> Result:
    parts = [
        (
            f"{name_of(claim)} {breach.fault} for the last move of this game:",
            breach.record.to_text(),
        ),
        ("Before that move:", str(breach.before)),
        ("After it:", str(breach.after)),
    ]
    paragraphs = [f"{heading}\n{textwrap.indent(text.rstrip(), '  ')}" for heading, text in parts]
    return Result("refuted", "\n".join(paragraphs), record=breach.record.to_json())
