"""Cases for `undo`, `copy`, `save`, `reset` and `think`, made by putting them into a game's walks.

A walk goes on until its hidden state shows, so what a word loses shows too.
"""

from collections.abc import Callable, Iterator
from itertools import chain, zip_longest

from tictacspec.conformance.suites.family import Case, spread, variants
from tictacspec.conformance.suites.playout import Playout, Terms
from tictacspec.conformance.suites.suite import Suite
from tictacspec.games.core import Move
from tictacspec.records.session import is_word

Games = Iterator[tuple[str, list[Move]]]

_MOST_THINKS = 20
_NEAR = (1, 2)  # moves before a win: the mover can take it, or must block it
_RESETS_A_WALK = 6


def cases(suite: Suite, terms: Terms, word: str) -> Iterator[Case]:
    tests = (f"protocol.{word}",)
    walks = (
        [
            Case(f"{word}/{number}-{name}", Playout(terms, walk.options, moves), tests)
            for name, moves in _GAMES[word](suite, walk)
        ]
        for number, script in enumerate(suite.walks)
        for walk in variants(terms, script, spread(terms, number))
    )
    return iter(_few(list(walks))) if word == "think" else chain.from_iterable(walks)


def _few(walks: list[list[Case]]) -> list[Case]:
    """Thinking is slow, so take a case for each walk, and for each kind of position."""
    kinds = {_kind_of_position(it.playout): it for walk in walks for it in walk}
    near = [kinds.pop(moves) for moves in _NEAR if moves in kinds]
    chosen = [*near, *(walk[0] for walk in walks if walk), *reversed(kinds.values())]
    return list({id(it): it for it in chosen}.values())[:_MOST_THINKS]


def _kind_of_position(playout: Playout) -> int | tuple[str, ...]:
    """Where the engine thinks: the moves to go, if a win is near; else the rules that led there."""
    at = playout.moves.index("think")
    near = (moves for moves in _NEAR if _is_win(playout, at + 1 + moves))
    return next(near, playout.steps[at].rules)


def _is_win(playout: Playout, at: int) -> bool:
    """The step wins the game, or a round."""
    if at >= len(playout.steps):
        return False
    before, after = playout.steps[at - 1].position, playout.steps[at].position
    has_won = not before.outcome and bool(after.outcome and after.outcome.winner)
    return has_won or after.score != before.score


def _side_games(suite: Suite, walk: Playout) -> Iterator[tuple[str, list[list[Move]]]]:
    """Ways to leave a walk: for each of its positions, moves to play from there and then drop."""
    moves, points = walk.moves, range(len(walk.moves))
    yield "next", [moves[at : at + 1] for at in points]
    yield "next-three", [moves[at : at + 3] for at in points]
    yield "all", [moves]
    legal = (walk.steps[at].position.legal_moves() for at in points)
    detours = ([*suite.detours(walk, at), *it[:1]] for at, it in enumerate(legal))
    for number, column in enumerate(zip_longest(*detours)):
        yield f"detour-{number}", [[move] if move else [] for move in column]


def _woven(walk: Playout, inserted: list[list[Move]]) -> list[Move]:
    pairs = zip_longest(inserted, ([move] for move in walk.moves), fillvalue=list[Move]())
    return [move for before, own in pairs for move in before + own]


def _undos(suite: Suite, walk: Playout) -> Games:
    def undone(at: int, moves: list[Move]) -> list[Move]:
        position, accepted = walk.steps[at].position, 0
        for move in moves:
            step = walk.game.explain(position, move)
            if not walk.terms.permits(step):
                return []
            position, accepted = step.position, accepted + (not step.refusals)
        return moves + ["undo"] * accepted

    for name, sides in _side_games(suite, walk):
        yield name, _woven(walk, [undone(at, moves) for at, moves in enumerate(sides)])


def _copies(suite: Suite, walk: Playout) -> Games:
    for name, sides in _side_games(suite, walk):
        yield name, _woven(walk, [["copy", *moves, "back"] for moves in sides])


def _saves(_suite: Suite, walk: Playout) -> Games:
    yield "every-move", _woven(walk, [["save"]] * len(walk.steps))
    for at in _turning_points(walk):
        yield f"after-{at}", [*walk.moves[:at], "save", *walk.moves[at:]]


def _resets(_suite: Suite, walk: Playout) -> Games:
    for at in _turning_points(walk)[-_RESETS_A_WALK:]:
        yield f"after-{at}", [*walk.moves[:at], "reset", *walk.moves]


def _thinks(_suite: Suite, walk: Playout) -> Games:
    wins = [at for at in range(max(_NEAR), len(walk.steps)) if _is_win(walk, at)]
    for at in sorted({*_turning_points(walk), *(at - it for at in wins for it in _NEAR)}):
        if not walk.steps[at].position.outcome:
            yield f"after-{at}", [*walk.moves[:at], "think", *walk.moves[at:]]


def _turning_points(walk: Playout) -> list[int]:
    """The last step of each kind, by the rules that decided it."""
    last = {step.rules: at for at, step in enumerate(walk.steps) if at and not step.refusals}
    return sorted(last.values())


_GAMES: dict[str, Callable[[Suite, Playout], Games]] = {
    "undo": _undos,
    "copy": _copies,
    "save": _saves,
    "reset": _resets,
    "think": _thinks,
}
CAPABILITIES = tuple(_GAMES)


def without_words(playout: Playout, step: int) -> Playout:
    """The plain game that leads to a step's position, with the refusals on its way."""
    lines: list[list[tuple[Move, bool]]] = [[]]  # the original's moves, and a copy's
    for move, after in zip(playout.moves[:step], playout.steps[1:], strict=False):
        if not is_word(move):
            lines[-1].append((move, bool(after.refusals)))
        elif move == "undo":
            while lines[-1].pop()[1]:
                pass
        elif move == "copy":
            lines.append([])
        elif move == "back":
            lines.pop()
        elif move == "reset":
            lines = [[]]
    return Playout(playout.terms, playout.options, [move for move, _ in chain(*lines)])
