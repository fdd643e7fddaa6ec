"""One step of each kind that the cases hold, found from their vectors.

An engine's undo, copy and save have a branch for each kind of move, and go wrong where two kinds
meet. So a step's kind is the set of rules that decides it, with who wins by it and whose pieces it
adds or removes.
"""

import zlib
from collections.abc import Iterable, Iterator
from itertools import combinations

from attrs import frozen

from tictacspec.conformance.vectors.playout import Capabilities, Playout
from tictacspec.conformance.vectors.vector import Expected, Vector

Kind = tuple[object, ...]


@frozen
class Sample:
    """A game whose last step is of some kind.

    Attributes:
        name: A short text that stands for the kind, in the ids of cases.
    """

    name: str
    playout: Playout


def samples(
    capabilities: Capabilities, fixed: Iterable[Vector], generated: Iterable[Vector]
) -> list[Sample]:
    """Return the shortest game to each kind of step in the fixed cases.

    Generated games have too many kinds, so they add only a step for each further pair of rules.
    """
    shortest: dict[Kind, tuple[int, Vector]] = {}
    pairs_met = set[Kind]()
    for vector in fixed:
        for kind, rules, at in _kinds(capabilities, vector):
            if kind not in shortest:
                pairs_met.update(combinations(rules, 2))
            _keep_shorter(shortest, kind, at, vector)
    for vector in generated:
        for rules, at in _first_steps(vector).items():
            for pair in set(combinations(rules, 2)) - pairs_met:
                _keep_shorter(shortest, pair, at, vector)

    by_game: dict[tuple[str, int], Sample] = {}
    for kind, (at, vector) in sorted(shortest.items(), key=lambda item: repr(item[0])):
        if (vector.id, at) not in by_game:
            name = f"{zlib.crc32(repr(kind).encode()):08x}"
            by_game[vector.id, at] = Sample(name, vector.replay(capabilities).prefix(at))
    return list(by_game.values())


def _keep_shorter(
    shortest: dict[Kind, tuple[int, Vector]], kind: Kind, at: int, vector: Vector
) -> None:
    if kind not in shortest or at < shortest[kind][0]:
        shortest[kind] = at, vector


def _first_steps(vector: Vector) -> dict[tuple[str, ...], int]:
    """Return the first move that each set of rules decides."""
    first: dict[tuple[str, ...], int] = {}
    for at, rules in enumerate(vector.rules_by_step()[1:], 1):
        first.setdefault(rules, at)
    return first


def _kinds(
    capabilities: Capabilities, vector: Vector
) -> Iterator[tuple[Kind, tuple[str, ...], int]]:
    """Yield the kinds of each step, with its rules and its number.

    A step that a ruling decides is also of a kind for the reading that it is played under.
    """
    rulings = {ruling.rule: ruling.name for ruling in capabilities.game.rulings}
    for at, rules in enumerate(vector.rules_by_step()[1:], 1):
        before, after = vector.steps[at - 1], vector.steps[at]
        winner = _winner(before, after)
        yield (rules, winner, _pieces_gained(before, after)), rules, at
        for rule in rulings.keys() & rules:
            yield (rule, vector.options[rulings[rule]], winner), (), at


def _winner(before: Expected, after: Expected) -> int | None:
    if after.score != before.score and after.score and before.score:
        return 1 if after.score[0] > before.score[0] else 2
    return None if after.refused else after.winner


def _pieces_gained(before: Expected, after: Expected) -> tuple[int, ...]:
    """Return how many pieces each of two players gains on the board, where pieces can leave it."""
    if after.score is None or after.refused:
        return ()
    has_ended = after.last_board != before.last_board  # if so, `board` is the next round's
    old, new = before.board or "", (after.last_board if has_ended else after.board) or ""
    return tuple(new.count(player) - old.count(player) for player in "12")
