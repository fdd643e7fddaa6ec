"""Telling a broken key from a broken word, where two keys clash in a game that has words."""

from attrs import evolve

from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.diagnose.failures import about_keys
from tictacspec.conformance.diagnose.rerun import confirmed_rerun
from tictacspec.conformance.diagnose.witnesses import Witness
from tictacspec.conformance.run.execute import Sender
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.vectors.suite import KEY
from tictacspec.conformance.vectors.words import without_words


def keys_without_words(sender: Sender, run: GameRun, failure: Failure, witness: Witness) -> Failure:
    """Reach the two positions again without any word. If their keys still clash, blame the key."""
    mismatch = witness.mismatch
    if mismatch.other_step is None or mismatch.other_game:
        return failure
    playout = witness.result.playout()
    games = [without_words(playout, step) for step in (mismatch.other_step, mismatch.step)]
    if not playout.has_words or not (rerun := confirmed_rerun(sender, run, games)):
        return failure
    return evolve(
        failure,
        earlier=games[0].record,
        record=games[1].record,
        mismatch=evolve(mismatch, step=len(games[1].moves)),
        detail=f"{about_keys(witness.result, mismatch)} at the end of the earlier game.",
        rule=KEY,
        other_rules=(),
        rerun=rerun,
    )
