"""Families of fixed cases, and how a script becomes a case under each reading that it meets."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Concatenate, ParamSpec

from attrs import evolve, frozen

from tictacspec.conformance.vectors.playout import Capabilities, Playout, Script
from tictacspec.games.core import Move, Settings
from tictacspec.records import spec_text

Scripts = Iterator[tuple[str, Script]]
Arguments = ParamSpec("Arguments")


# Ids are promised to last, so an option that is newer than these is named only off its default.
# To keep the number of cases down, it also varies only in the families that test its rule.
_FIRST_OPTIONS = (
    *("players", "simultaneous", "take_back", "ending", "first", "halfway"),
    *("foul_displacement", "both_rows", "extra_rows", "next_starter", "full_board"),
)


@frozen
class Case:
    name: str
    playout: Playout
    # The rules that it tests, at the steps that those rules decide.
    tests: tuple[str, ...] = ()
    aim: str | None = None  # one of them that it tests at every step, by its not applying

    @property
    def id(self) -> str:
        game = self.playout.game
        options = ",".join(
            f"{name}={value}"
            for name, value in self.playout.depends_on().items()
            if name in _FIRST_OPTIONS or value != game.options[name].values[0]
        )
        return f"{game.name}/{self.name}" + (f"@{options}" if options else "")


@frozen
class Family:
    name: str
    about: str
    scripts: Callable[[int], Iterable[tuple[str, Script]]]  # given the number of players
    tests: tuple[str, ...]
    aim: str | None = None
    # Repeat each case until every reading has had a go, though the steps don't depend on it.
    thorough: bool = False
    for_judge: tuple[str, ...] = ()  # the rules that its boards test, if they go to `judge` too
    covers: bool = False  # between them, its games hold every set of places that is no line

    def cases(self, capabilities: Capabilities) -> Iterator[Case]:
        choices, rulings = dict(capabilities.choices), capabilities.game.rulings
        for ruling in rulings:
            if ruling.name not in _FIRST_OPTIONS and ruling.rule not in self.tests:
                choices[ruling.name] = choices[ruling.name][:1]
        capabilities = evolve(capabilities, choices=choices)
        most = max((len(choices[ruling.name]) for ruling in rulings), default=1)
        for setup, players in setups(capabilities):
            for number, (name, steps) in enumerate(self.scripts(players)):
                seen: list[Settings] = []
                for turn in range(most if self.thorough else 1):
                    for playout in variants(
                        capabilities, steps, spread(capabilities, number, turn) | setup
                    ):
                        if playout.options not in seen:
                            seen.append(playout.options)
                            yield Case(f"{self.name}/{name}", playout, self.tests, self.aim)


def setups(capabilities: Capabilities) -> Iterator[tuple[dict[str, int | str], int]]:
    """Yield each way to set the game up, and its number of players."""
    names = [name for name, option in capabilities.game.options.items() if not option.is_ruling]
    for values in product(*(capabilities.choices[name] for name in names)):
        setup = dict(zip(names, values, strict=True))
        yield setup, len(capabilities.game.start(setup).hand)


def spread(capabilities: Capabilities, number: int, turn: int = 0) -> dict[str, int | str]:
    """Choose options that run through every combination with `number`. All change with `turn`."""
    options = {}
    for name, values in capabilities.choices.items():
        number, digit = divmod(number, len(values))
        options[name] = values[(digit + turn) % len(values)]
    return options


def first_playout(capabilities: Capabilities, moves: Iterable[Move] = ()) -> Playout:
    """Play the moves under the first value that the engine offers for each option."""
    return Playout(capabilities, spread(capabilities, 0), moves)


def variants(
    capabilities: Capabilities, steps: Script, options: Settings, settled: tuple[str, ...] = ()
) -> Iterator[Playout]:
    """Play the script, and again under each other reading of each ruling that it meets."""
    playout = Playout(capabilities, options)
    steps(playout)
    yield playout
    if max(map(len, capabilities.choices.values()), default=1) == 1:
        return
    for name in playout.rulings():
        if name not in settled:
            settled += (name,)
            for value in capabilities.choices[name]:
                if value != options[name]:
                    yield from variants(capabilities, steps, {**options, name: value}, settled)


def examples(capabilities: Capabilities) -> Iterator[Case]:
    """Yield the spec's examples, where the engine offers the options that they depend on."""
    for example in spec_text.examples().values():
        record = example.record
        if record.game is not capabilities.game:
            continue
        options = capabilities.game.with_defaults(record.options)
        needed = Playout(
            Capabilities.unlimited(capabilities.game), options, record.moves
        ).depends_on()
        if all(value in capabilities.choices[name] for name, value in needed.items()):
            playout = Playout(capabilities, spread(capabilities, 0) | needed, record.moves)
            tests = (example.rule,) if example.rule and example.page != "notation.md" else ()
            yield Case(f"examples/{example.id}", playout, tests, *tests)


def script(
    steps: Callable[Concatenate[Playout, Arguments], None],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Script:
    return lambda playout: steps(playout, *args, **kwargs)


def playing(*moves: Move) -> Script:
    return script(Playout.play, *moves)


def in_turn(*scripts: Script) -> Script:
    return partial(_run_all, scripts)


def _run_all(scripts: Iterable[Script], playout: Playout) -> None:
    for each in scripts:
        each(playout)
