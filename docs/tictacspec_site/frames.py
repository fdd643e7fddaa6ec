"""The pictures that tell a record's moves, and their captions. The reference supplies both."""

from collections.abc import Collection, Iterator

from attrs import frozen

from tictacspec import Position, Shot, Step
from tictacspec.diagrams import board_svg, move_svg
from tictacspec.games.core import Game, Move, dashed
from tictacspec.records.files import from_text
from tictacspec.records.record import Record

# A record this short also shows each rotation, and each shot that is more than a plain one.
_FEW_MOVES = 5


@frozen
class Frame:
    svg: str
    caption: str
    refused: bool = False


def telling_frames(text: str) -> list[Frame]:
    """The steps with an `expect` comment, and the last one."""
    record, claims = from_text(text), dict(_claims(text))
    steps = list(record.steps())
    numbers = {*claims, len(record.moves)}
    if len(record.moves) <= _FEW_MOVES:
        plain = (*record.game.grid.names, "miss", "off")
        numbers |= {at for at, move in enumerate(record.moves, 1) if str(move) not in plain}
    return [
        frame
        for number in sorted(numbers)
        for frame in step_frames(record, steps, number, claims.get(number, ()))
    ]


def step_frames(
    record: Record, steps: list[Step], number: int, claimed: Collection[str] = ()
) -> Iterator[Frame]:
    """One picture; or before and after, for a move that shifts pieces."""
    game, step = record.game, steps[number]
    state = _state(game, steps[max(0, number - 1)].position, step, claimed)
    if number == 0:
        yield Frame(board_svg(game, step.position.board), f"At the start. {state}")
        return

    before, move = steps[number - 1].position, record.moves[number - 1]
    mover, named = before.to_move, f"Move {number} ({move})"
    if step.refusals:
        caption = f"{named} is refused: {step.refusals[0].why}. {state}"
        svg = move_svg(game, before.board, move, mover, lines=_lines(game, before.board))
        yield Frame(svg, caption, refused=True)
        return

    board = step.last_board or step.position.board
    played = f"{named}: {_deed(game, before, move, step)}."
    if _shifts_pieces(game, move):
        yield Frame(move_svg(game, before.board, move, mover, label=f"Before {move}"), played)
        after = board_svg(game, board, lines=_lines(game, board), label=f"After {move}")
        yield Frame(after, f"The result. {state}")
    else:
        svg = move_svg(game, board, move, mover, lines=_lines(game, board), label=f"After {move}")
        yield Frame(svg, f"{played} {state}")


def _claims(text: str) -> Iterator[tuple[int, list[str]]]:
    """For each `expect` comment, how many moves come before it and the names of its claims."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if claims := line.partition("# expect ")[2].split():
            moves = from_text("\n".join(lines[:number])).moves
            yield len(moves), [claim.partition("=")[0] for claim in claims]


def _shifts_pieces(game: Game, move: Move) -> bool:
    return bool(move.displaced) if isinstance(move, Shot) else move not in game.grid.names


def _lines(game: Game, board: str) -> list[tuple[str, ...]]:
    owned = [game.grid.pieces(board, player) for player in (1, 2, 3, 4)]
    return [line.names for pieces in owned for line in game.grid.completed_lines(pieces)]


def _player(game: Game, number: int) -> str:
    colours = ("Blue", "Orange", "Green", "Purple") if game.grid.levels > 1 else ("Black", "White")
    return colours[number - 1]


def _numbered(game: Game, number: int) -> str:
    """The spec names the players by colour only in the game that keeps a score."""
    name = _player(game, number)
    return name if "score" in game.keys else f"{name} (player\N{NO-BREAK SPACE}{number})"


def _deed(game: Game, before: Position, move: Move, step: Step) -> str:
    mover = _player(game, before.to_move)
    if isinstance(move, Shot):
        verdict = "fair shot" if "tactic.shot.lands" in step.rules else "foul"
        return f"a {verdict} by {mover}"
    if move in game.grid.names:
        return f"placed by {mover}"
    way = "anticlockwise" if move.endswith("ccw") else "clockwise"
    return f"{mover} turns level {move[0]} {way}"


def _state(game: Game, before: Position, step: Step, claimed: Collection[str]) -> str:
    position, said = step.position, []
    if position.outcome:
        winner = position.outcome.winner
        said.append(f"{_numbered(game, winner)} has won" if winner else "The game is drawn")
    elif step.last_board:
        said.append(_end_of_round(game, before, position))
    else:
        said.append(f"{_numbered(game, position.to_move)} to play")
    if position.score and (step.last_board or position.outcome or "score" in claimed):
        said.append(f"Score {_tally(position.score)}")
    if "hand" in claimed:
        said.append(f"In hand {_tally(position.hand)}")
    return " ".join(f"{sentence}." for sentence in said)


def _end_of_round(game: Game, before: Position, after: Position) -> str:
    starter = _player(game, after.to_move)
    if after.score == before.score:
        return f"Nobody wins the round, and {starter} starts its replay"
    winner = _player(game, 1 if after.score[0] > before.score[0] else 2)
    return f"{winner} wins the round, and {starter} starts the next"


def _tally(counts: tuple[int, ...]) -> str:
    return dashed(counts).replace("-", "\N{WORD JOINER}–\N{WORD JOINER}")
