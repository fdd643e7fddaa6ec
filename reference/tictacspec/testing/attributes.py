"""Checking the class attributes with which a machine describes its engine."""

from collections.abc import Mapping, Sequence

from tictacspec.conformance.vectors.playout import Capabilities
from tictacspec.games.core import Game
from tictacspec.games.errors import InvalidOption, one_of, quoted


def capabilities_of(game: Game, options: object, refuses: str) -> Capabilities:
    """Return what the engine may be asked. An option that isn't listed has its default."""
    check_choice("refuses", refuses, ("all", "in-play", "none"))
    if not isinstance(options, Mapping):
        raise InvalidOption(f"options is {quoted(options)}: give a dictionary of lists")
    choices = {name: option.values[:1] for name, option in game.options.items()}
    for name, values in options.items():
        option = game.option(name)
        if isinstance(values, str) or not isinstance(values, Sequence) or not values:
            example = list(option.values[:1])
            raise InvalidOption(
                f"{name} is {quoted(values)}: list one value or more, such as {example}"
            )
        choices[name] = tuple(option.check(value) for value in values)
    return Capabilities(game, choices, listed=frozenset(options), refuses=refuses)


def check_choice(attribute: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InvalidOption(one_of(f"value of {attribute}", value, choices))
