"""Families of fixed cases, and how a script becomes a case under each reading that it meets."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Concatenate, ParamSpec

from attrs import frozen

from tictacspec.conformance.playout import Playout, Script, Terms
from tictacspec.games.core import Move, Settings
from tictacspec.records import spec_text

Scripts = Iterator[tuple[str, Script]]
Arguments = ParamSpec("Arguments")


@frozen
class Case:
    name: str
    playout: Playout
    aim: str | None = None  # a rule that it tests, perhaps by that rule's not applying

    @property
    def id(self) -> str:
        options = ",".join(f"{name}={value}" for name, value in self.playout.depends_on().items())
        return f"{self.playout.game.name}/{self.name}" + (f"@{options}" if options else "")

    def rules(self) -> list[str]:
        shown = self.playout.rules()
        if self.aim and self.aim not in shown and not self.playout.left_out:
            return [self.aim, *shown]
        return shown


@frozen
class Family:
    name: str
    about: str
    scripts: Callable[[int], Iterable[tuple[str, Script]]]  # given the number of players
    aim: str | None = None
    # Repeat each case until every reading has had a go, though the steps don't depend on it.
    thorough: bool = False

    def cases(self, terms: Terms, repeat: bool = True) -> Iterator[Case]:
        game = terms.game
        setups = [name for name, option in game.options.items() if not option.is_ruling]
        most = max((len(terms.choices[ruling.name]) for ruling in game.rulings), default=1)
        for values in product(*(terms.choices[name] for name in setups)):
            setup = dict(zip(setups, values, strict=True))
            for number, (name, steps) in enumerate(self.scripts(len(game.start(setup).hand))):
                seen: list[Settings] = []
                for turn in range(most if self.thorough and repeat else 1):
                    for playout in _variants(terms, steps, spread(terms, number, turn) | setup):
                        if playout.options not in seen:
                            seen.append(playout.options)
                            yield Case(f"{self.name}/{name}", playout, self.aim)


def spread(terms: Terms, number: int, turn: int = 0) -> dict[str, int | str]:
    """Options that pass through every combination as `number` grows, and all change with `turn`."""
    options = {}
    for name, values in terms.choices.items():
        number, digit = divmod(number, len(values))
        options[name] = values[(digit + turn) % len(values)]
    return options


def _variants(
    terms: Terms, steps: Script, options: Settings, settled: tuple[str, ...] = ()
) -> Iterator[Playout]:
    """The script's playout, and again under each other reading of each ruling that it meets."""
    playout = Playout(terms, options)
    steps(playout)
    yield playout
    for name in playout.rulings():
        if name not in settled:
            settled += (name,)
            for value in terms.choices[name]:
                if value != options[name]:
                    yield from _variants(terms, steps, {**options, name: value}, settled)


def examples(terms: Terms) -> Iterator[Case]:
    """The spec's examples, where the engine offers the options that they depend on."""
    for example in spec_text.examples().values():
        record = example.record
        if record.game is not terms.game:
            continue
        options = terms.game.with_defaults(record.options)
        needed = Playout(Terms.unlimited(terms.game), options, record.moves).depends_on()
        if all(value in terms.choices[name] for name, value in needed.items()):
            playout = Playout(terms, spread(terms, 0) | needed, record.moves)
            aim = example.rule if example.page != "notation.md" else None
            yield Case(f"examples/{example.id}", playout, aim)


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
