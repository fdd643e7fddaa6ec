import json
import sys
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import Annotated

import typer

from tictacspec.games.core import Game, Position, Step, caption, dashed
from tictacspec.protocol.observations import observe
from tictacspec.records import spec_text
from tictacspec.records.decode import one_line
from tictacspec.records.files import load_record
from tictacspec.records.headers import read_game
from tictacspec.records.record import Json, Record
from tictacspec.records.results import contradiction
from tictacspec.records.session import is_word
from tictacspec.records.spelling import plain


def replay(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A record, as text or JSON; - for standard input."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help='Print {"steps":[...]} instead.')] = False,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="The game, if the file doesn't name it.")
    ] = None,
) -> None:
    """Referee a record, and show each step with the rules that decided it.

    The exit status is 1 if a move is illegal, or if the record states a false result.
    """
    record = load_record(file, None if game is None else read_game(plain(game)))
    findings: list[str] = []

    def steps() -> Iterator[Step]:
        for number, step in enumerate(record.steps()):
            if step.refusals:
                refusal, move = step.refusals[0], record.moves[number - 1]
                cause = f"{refusal.why} [{refusal.rule}]"
                findings.append(f"move {number}, {move}, is illegal: {cause}")
            yield step
        if wrong := contradiction(record.result or {}, step.position):
            findings.append(wrong)

    sys.stdout.writelines((_as_json if as_json else _as_text)(record, steps()))
    sys.stdout.flush()
    for note in (*record.skipped, *findings):
        print(one_line(f"{file}: {note}"), file=sys.stderr)
    raise typer.Exit(1 if findings else 0)


def _observations(record: Record, steps: Iterable[Step], legal: bool) -> Iterator[Json]:
    """Observe each step. The rules clear the board when tictactactic is won, but this keeps it."""
    for seen in observe(record.game, steps, legal):
        if seen["status"] != "playing" and "board" in record.game.void_at_end:
            seen["board"] = seen.get("last_board") or (record.start or seen)["board"]
        yield seen


def _as_json(record: Record, steps: Iterator[Step]) -> Iterator[str]:
    for number, seen in enumerate(_observations(record, steps, legal=True)):
        yield ("," if number else '{"steps":[') + "\n" + json.dumps(seen, separators=(",", ":"))
    yield "\n]}\n"


def _as_text(record: Record, steps: Iterator[Step]) -> Iterator[str]:
    game, (steps, to_observe) = record.game, tee(steps)
    boards = (seen["board"] for seen in _observations(record, to_observe, legal=False))
    position, board = next(steps).position, next(boards)
    options = [f"{name}={value}" for name, value in game.with_defaults(record.options).items()]
    yield " ".join([game.name, *options]) + "\n"
    if record.start:
        yield f"\nStart\n{game.grid.draw(board)}\n  {_state(game, position)}\n"
    for number, (move, step, after) in enumerate(zip(record.moves, steps, boards, strict=True), 1):
        mover = "" if position.outcome or is_word(move) else f"player {position.to_move}: "
        lines = _step(game, f"{number}. {mover}{move}", step, board, step.last_board or after)
        yield "\n" + "".join(f"{line}\n" for line in lines)
        position, board = step.position, after
    yield f"\nResult: {caption(position)}\n"


def _step(game: Game, heading: str, step: Step, board_before: str, board: str) -> Iterator[str]:
    position = step.position
    if step.refusals:
        yield f"{heading} is refused: {step.refusals[0].why}"
    else:
        yield heading
        places = zip(game.grid.names, board_before, board, strict=True)
        marked = [place for place, old, new in places if old != new]
        if position.outcome and position.outcome.lines:
            marked = [place for line in position.outcome.lines for place in line]
        yield game.grid.draw(board, marked)
    rules = spec_text.rules()
    yield from (f"  {rule:28} {rules[rule].title}" for rule in step.rules)
    state = _state(game, position)
    yield f"  new round: {state}" if step.last_board and not position.outcome else f"  {state}"


def _state(game: Game, position: Position) -> str:
    if "hand" in game.keys and not position.outcome:
        return f"{caption(position)}; in hand {dashed(position.hand)}"
    return caption(position)
