"""Ways to put plainer moves in a game. `steps` are the opening and then the result of each move."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from tictacspec.games.core import Game, Move, Step
from tictacspec.games.tactic.model import DEFAULT_TRAVEL, Shot
from tictacspec.playtest.holes import UPPER_ROTATIONS, carried

Moves = list[Move]

_WHOLE_LAPS = (360, 720)  # degrees


def plainer_moves(game: Game, moves: Moves, steps: Sequence[Step]) -> Iterator[Moves]:
    """Yield the game with some of its moves made plainer. The boldest change comes first."""
    if game.name == "tictactactic":
        return _with_plainer_shots(game, moves, steps)
    return _with_fewer_rotations(game, moves, steps)


def _with_fewer_rotations(game: Game, moves: Moves, steps: Sequence[Step]) -> Iterator[Moves]:
    """Put pegs straight where a rotation would take them, and spend its turn on a spare peg."""
    holes, boards = game.grid.names, {step.position.board for step in steps}
    spare = [hole for at, hole in enumerate(holes) if all(board[at] == "." for board in boards)]
    for at, rotation in enumerate(moves):
        if rotation in UPPER_ROTATIONS and spare:
            earlier = [carried(move, rotation) if move in holes else move for move in moves[:at]]
            yield [*earlier, spare[0], *moves[at + 1 :]]


def _with_plainer_shots(game: Game, moves: Moves, steps: Sequence[Step]) -> Iterator[Moves]:
    yield [_without_degrees(move, step) for move, step in zip(moves, steps[1:], strict=True)]
    for at, shot in enumerate(moves):
        if isinstance(shot, Shot):
            empty = [name for name in game.grid.names if steps[at].position.owner(name) is None]
            for plainer in _plainer_shots(shot, _is_fair(steps[at + 1]), empty):
                yield [*moves[:at], plainer, *moves[at + 1 :]]
            yield from _landed_there_at_once(moves, at)


def _is_fair(step: Step) -> bool:
    return "tactic.shot.lands" in step.rules


def _without_degrees(move: Move, step: Step) -> Move:
    """Return a shot that has the same effect, and that is a miss if it was a foul."""
    if not isinstance(move, Shot):
        return move
    is_foul = not _is_fair(step) and not step.refusals
    return Shot("miss" if is_foul else move.lands, displaced=move.displaced)


def _plainer_shots(shot: Shot, is_fair: bool, empty_indents: list[str]) -> Iterator[Shot]:
    yield Shot("miss")
    yield Shot(shot.lands, displaced=shot.displaced)
    # A fair shot that knocks a ball is plainer than a foul that does, which meets one more rule.
    if not is_fair and shot.displaced:
        targets = [target for _, target in shot.displaced]
        for indent in empty_indents:
            if indent not in targets:
                yield Shot(indent, displaced=shot.displaced)
        yield Shot("miss", displaced=shot.displaced)
    for knock in shot.displaced:
        yield evolve(shot, displaced=[other for other in shot.displaced if other != knock])
    yield evolve(shot, direction="cw")
    yield evolve(shot, deflected_at=None)
    for degrees in _rounder(shot.deflected_at or 0):
        yield evolve(shot, deflected_at=degrees)
    yield evolve(shot, travel=max(DEFAULT_TRAVEL, shot.deflected_at or 0))
    for degrees in _rounder(shot.travel):
        yield evolve(shot, travel=max(degrees, shot.deflected_at or 0))


def _rounder(degrees: int) -> list[int]:
    return [fewer for fewer in (DEFAULT_TRAVEL, *_WHOLE_LAPS) if fewer < degrees]


def _landed_there_at_once(moves: Moves, at: int) -> Iterator[Moves]:
    """Drop one displacement of a shot, and have the ball that it moved land where it ends up."""
    shot = moves[at]
    landings = {move.lands: when for when, move in enumerate(moves[:at]) if isinstance(move, Shot)}
    for source, target in shot.displaced:
        if source in landings:
            changed, when = list(moves), landings[source]
            changed[when] = evolve(moves[when], lands="miss" if target == "out" else target)
            rest = [knock for knock in shot.displaced if knock[0] != source]
            changed[at] = evolve(shot, displaced=rest)
            yield changed
