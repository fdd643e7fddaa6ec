"""Cases for `undo`, `copy`, `save` and `reset`, made by putting those words into a game's walks.

A walk is a game that goes on until its hidden state shows, so whatever a word loses shows too.
"""

from collections.abc import Callable, Iterator
from itertools import product, zip_longest

from tictacspec.conformance.vectors.family import Case, spread, variants
from tictacspec.conformance.vectors.playout import Capabilities, Playout
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.games.core import Move
from tictacspec.playtest import shorter
from tictacspec.records.session import WORDS

PAIRS = "word-pairs"

NamedGames = Iterator[tuple[str, list[Move]]]

_RESETS_PER_WALK = 6


def cases(suite: Suite, capabilities: Capabilities, word: str) -> Iterator[Case]:
    """Yield the cases of one word."""
    for number, walk in walks(suite, capabilities):
        for name, moves in _GAMES[word](suite, walk):
            playout = Playout(capabilities, walk.options, moves)
            yield Case(f"{word}/{number}-{name}", playout, (f"protocol.{word}",))


def walks(suite: Suite, capabilities: Capabilities) -> Iterator[tuple[int, Playout]]:
    """Yield each walk with its number, once for each reading that it meets."""
    for number, script in enumerate(suite.walks):
        for walk in variants(capabilities, script, spread(capabilities, number)):
            yield number, walk


def pairs(suite: Suite, capabilities: Capabilities, with_think: bool = False) -> Iterator[Case]:
    """Yield every order of two words that the protocol allows, with and without a move between.

    Thinking is slow, so the pairs that have `think` in them belong to the family of `think`.
    """
    family = "think" if with_think else PAIRS
    offered = [word for word, listed_as in WORDS.items() if listed_as in capabilities.can]
    orders = [order for order in product(offered, repeat=2) if ("think" in order) == with_think]
    for number, script in enumerate(suite.walks):
        walk = Playout(capabilities, spread(capabilities, number))
        script(walk)
        for (first, second), gap in product(orders, (0, 1)):
            if playout := _with_pair(walk, first, gap, second):
                name = f"{number}-{first}-{'move-' * gap}{second}"
                rules = {f"protocol.{WORDS[first]}", f"protocol.{WORDS[second]}"}
                yield Case(f"{family}/{name}", playout, tuple(sorted(rules)))


def _with_pair(walk: Playout, first: str, gap: int, second: str) -> Playout | None:
    """Put two words into the walk, `gap` moves apart. Return None if the protocol forbids that."""
    accepted = [at for at, step in enumerate(walk.steps[1:]) if not step.refusals]
    start, end = accepted[len(accepted) // 2 - 1], accepted[len(accepted) // 2] + 1
    needs_copy = first == "back" or (second == "back" and first != "copy")
    # Two accepted moves come just before the words, so that each may be an undo.
    moves = [*walk.moves[:start], *["copy"] * needs_copy, *walk.moves[start:end], first]
    for next_word, count in (([second], gap), ([], len(walk.moves))):
        so_far = Playout(walk.capabilities, walk.options, moves)
        reached = len(without_words(so_far, len(so_far.moves)).moves)
        moves += [*walk.moves[reached : reached + count], *next_word]
    playout = Playout(walk.capabilities, walk.options, moves)
    return None if playout.left_out else playout


def _side_games(suite: Suite, walk: Playout) -> Iterator[tuple[str, list[list[Move]]]]:
    """Yield ways to leave a walk: for each of its positions, moves to play there and then drop."""
    moves, points = walk.moves, range(len(walk.moves))
    yield "next", [moves[at : at + 1] for at in points]
    yield "next-three", [moves[at : at + 3] for at in points]
    yield "all", [moves]
    detours = [
        [*suite.detours(walk, at), *walk.steps[at].position.legal_moves()[:1]] for at in points
    ]
    for number, column in enumerate(zip_longest(*detours)):
        yield f"detour-{number}", [[move] if move else [] for move in column]


def _with_insertions(walk: Playout, insertions: list[list[Move]]) -> list[Move]:
    """Return the walk's moves, with each insertion put before the move of the same index."""
    own_moves = ([move] for move in walk.moves)
    both = zip_longest(insertions, own_moves, fillvalue=list[Move]())
    return [move for inserted, own in both for move in inserted + own]


def _undos(suite: Suite, walk: Playout) -> NamedGames:
    def played_and_undone(at: int, moves: list[Move]) -> list[Move]:
        position, accepted = walk.steps[at].position, 0
        for move in moves:
            step = walk.game.explain(position, move)
            if not walk.capabilities.permits(step):
                return []
            position, accepted = step.position, accepted + (not step.refusals)
        return moves + ["undo"] * accepted

    for name, sides in _side_games(suite, walk):
        insertions = [played_and_undone(at, moves) for at, moves in enumerate(sides)]
        yield name, _with_insertions(walk, insertions)


def _copies(suite: Suite, walk: Playout) -> NamedGames:
    for name, sides in _side_games(suite, walk):
        yield name, _with_insertions(walk, [["copy", *moves, "back"] for moves in sides])


def _saves(_suite: Suite, walk: Playout) -> NamedGames:
    yield "every-move", _with_insertions(walk, [["save"]] * len(walk.steps))
    for at in turning_points(walk):
        yield f"after-{at}", [*walk.moves[:at], "save", *walk.moves[at:]]


def _resets(_suite: Suite, walk: Playout) -> NamedGames:
    for at in turning_points(walk)[-_RESETS_PER_WALK:]:
        yield f"after-{at}", [*walk.moves[:at], "reset", *walk.moves]


def turning_points(walk: Playout) -> list[int]:
    """Return the last step of each kind, where a kind is the rules that decided the step."""
    last = {step.rules: at for at, step in enumerate(walk.steps) if at and not step.refusals}
    return sorted(last.values())


_GAMES: dict[str, Callable[[Suite, Playout], NamedGames]] = {
    "undo": _undos,
    "copy": _copies,
    "save": _saves,
    "reset": _resets,
}
WITHOUT_THINK = tuple(_GAMES)


def without_words(playout: Playout, step: int) -> Playout:
    """Return the plain game that leads to a step's position, with the refusals on its way."""
    moves = shorter.without_words(playout.moves[:step], playout.steps)
    return Playout(playout.capabilities, playout.options, moves)
