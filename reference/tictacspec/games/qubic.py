"""Qubic: Tic Tac Turn for two, with a peg for every hole and nothing to turn."""

from functools import partial

from attrs import evolve

from tictacspec.games.core import Game, Notation, Step
from tictacspec.games.starting import by_placing
from tictacspec.games.turn import cube, explain, model, rules

# [qubic.setup] [qubic.draw] With 32 pegs each, the last peg is the one that fills the board.
OPTIONS = model.Options(players=2, ending="last-peg", pegs=32, rotates=False)

_OWN_RULES = {  # [qubic.line-first]
    "turn.setup.pegs": "qubic.setup",
    "turn.end.draw": "qubic.draw",
    "turn.end.line-first": "qubic.line-first",
}


def _explain(before: rules.Position, move: str) -> Step:
    step = explain.explain(before, move)
    if _OWN_RULES.keys().isdisjoint(step.rules):
        return step
    return evolve(step, rules=tuple(_OWN_RULES.get(rule, rule) for rule in step.rules))


GAME = Game(
    name="qubic",
    shape=cube.SHAPE,
    opening=lambda: rules.opening(OPTIONS),
    opening_rules=("qubic.setup", "turn.setup.grid"),
    notation=Notation.of_names(lambda text: model.read_move(text, rotates=False)),
    explain=_explain,
    resume=partial(by_placing, turns="turn.move.one-each", end="turn.end.game-over"),
    keys=frozenset({"legal"}),
    moves=cube.NAMES,
)
