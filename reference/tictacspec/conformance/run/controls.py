"""Telling whether a word, or a refused move, made a game go wrong: by playing it without them."""

from collections.abc import Callable

from attrs import evolve

from tictacspec.conformance.engine.client import Reply
from tictacspec.conformance.run.compare import Difference, Keys, compare, only_cause
from tictacspec.conformance.suites.playout import Playout
from tictacspec.conformance.suites.suite import Suite
from tictacspec.conformance.suites.words import without_words
from tictacspec.records.session import WORDS, is_word


def controlled(
    suite: Suite, playout: Playout, wrong: Difference, ask: Callable[[Playout], Reply]
) -> Difference:
    """The difference, with only the causes that the plainer game leaves open."""
    played = list(zip(playout.moves[: wrong.step], playout.steps[1:], strict=False))
    words = [WORDS[move] for move, _ in played if is_word(move)]
    refusals = [step.rules[-1] for _, step in played[:-1] if step.refusals]
    if words and wrong.keys != ("choice",):
        rule, control = f"protocol.{words[-1]}", without_words(playout, wrong.step)
    elif refusals and refusals[0] in wrong.rules and not playout.terms.judged:
        accepted = [move for move, step in played[:-1] if not step.refusals]
        rule, control = refusals[0], Playout(playout.terms, playout.options, accepted)
        control.play(played[-1][0])
    else:
        return wrong
    keys = Keys() if "key" in wrong.keys else None
    # A key may depend on the way to a position, so both ways are played without the word.
    others = [] if wrong.other_step is None else [without_words(playout, wrong.other_step)]
    same = []
    for game in [*others, control]:
        if not isinstance(reply := ask(game), list):
            return wrong
        plain = compare(suite, game, reply, keys)
        same += [it for it in plain if it.derails or {*it.keys} & {*wrong.keys}]
    return evolve(wrong, causes=same[-1].causes if same else only_cause(rule))
