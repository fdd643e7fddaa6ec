"""A game in which an engine failed, and the words that report it."""

from collections.abc import Collection, Iterator, Sequence
from textwrap import indent

from attrs import frozen

from tictacspec.games.core import Settings
from tictacspec.records import spec_text
from tictacspec.records.record import Record
from tictacspec.testing.comparison import Violation


@frozen
class Failure:
    """What went wrong at the end of a game."""

    check: str  # the name of the invariant that failed, or of the engine's method that raised
    is_invariant: bool
    error: Exception
    record: Record
    listed: Collection[str]  # the options that the machine lists
    detected: Settings  # the readings of the other rulings, where they were found

    @property
    def rules(self) -> tuple[str, ...]:
        """The rules that the failed check is about, or else those that decide the last move."""
        *earlier, last = self.record.steps()
        rules = [*self.error.rules] if isinstance(self.error, Violation) else [*last.rules]
        # An earlier undo or refusal may have done harm that shows only later.
        for step in earlier:
            if step.refusals or step.rules == ("protocol.undo",):
                rules.append(step.rules[-1])
        return tuple(dict.fromkeys(rules))

    def is_like(self, other: "Failure") -> bool:
        return self.check == other.check and type(self.error) is type(other.error)


class EngineFailed(AssertionError):
    """The engine failed a machine. The report is written only if the message is asked for."""

    def __init__(self, failure: Failure, remarks: Sequence[str] = ()) -> None:
        super().__init__()
        self.failure = failure
        self._remarks = remarks

    def __str__(self) -> str:
        return "\n\n".join(_paragraphs(self.failure, self._remarks))


def _paragraphs(failure: Failure, remarks: Sequence[str]) -> Iterator[str]:
    moves, error = failure.record.moves, failure.error
    when = f"at move {len(moves)}, {moves[-1]}" if moves else "at the opening"
    what = f"{failure.check} fails" if failure.is_invariant else f"{failure.check}() went wrong"
    problem = str(error) if isinstance(error, Violation) else f"{type(error).__name__}: {error}"
    yield f"{what} {when}:\n{indent(problem, '  ')}"

    titles = spec_text.rules()
    if rules := failure.rules:
        listed = "\n".join(f"  {rule}: {titles[rule].title}" for rule in rules)
        yield f"The rules that apply:\n{listed}"
    if moves:
        yield from _boards(failure.record)
    yield from _unlisted_readings(failure)
    yield from remarks
    yield record_paragraph(failure.record)


def _boards(record: Record) -> Iterator[str]:
    """Draw the reference's position on each side of the last move."""
    *_, before, after = record.steps()
    yield f"Before that move:\n{indent(str(before.position), '  ')}"
    if after.last_board:
        board = record.game.grid.draw(after.last_board)
        yield f"By the rules, it ends the round on this board:\n{indent(board, '  ')}"
    if after.position != before.position:
        yield f"After it, by the rules:\n{indent(str(after.position), '  ')}"


def _unlisted_readings(failure: Failure) -> Iterator[str]:
    """Name the reading of each unlisted ruling that applies, or that isn't at its default."""
    rules = failure.rules
    for ruling in failure.record.game.rulings:
        name, default = ruling.name, ruling.values[0]
        reading = failure.detected.get(name)
        if name in failure.listed or (ruling.rule not in rules and reading in (None, default)):
            continue
        if reading is None:
            yield (
                f"No one reading of {name} fits your engine, so the machine played the default, "
                f"{default!r}. To test another, list it in `options`."
            )
        else:
            yield (
                f"The machine detected that your engine follows {name}={reading!r}. "
                "To test another reading, list it in `options`."
            )


def record_paragraph(record: Record) -> str:
    return f"The game, for `tictacspec replay`:\n\n{record.to_text().rstrip()}"
