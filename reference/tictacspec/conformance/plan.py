"""What the user asked for, and the terms that it comes to for an engine."""

from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from tictacspec.conformance import defaults
from tictacspec.conformance.hello import Offer
from tictacspec.conformance.playout import Terms
from tictacspec.conformance.suites import SUITES, Suite
from tictacspec.games import GAMES, game_named
from tictacspec.games.core import Game, Value
from tictacspec.games.errors import InvalidOption, hint, one_of, quoted
from tictacspec.records.reading import BadInput
from tictacspec.records.record import Record


@frozen
class Plan:
    games: Sequence[str] = ()  # empty for all that the engine plays
    seed: int = defaults.SEED
    cases: int = defaults.CASES
    record: Record | None = None  # play this alone
    rulings: Mapping[str, Value] = Factory(dict)
    strict: bool = False
    only_rules: Sequence[str] = ()  # ids, or their first words
    skip_rules: Sequence[str] = ()

    def __attrs_post_init__(self) -> None:
        for name in self.games:
            game_named(name)
        rules = [rule for suite in SUITES.values() for rule in suite.rules]
        for pattern in (*self.only_rules, *self.skip_rules):
            if not any(_matches(rule, [pattern]) for rule in rules):
                raise InvalidOption(
                    f"{quoted(pattern)} is no rule of a game; {hint(pattern, rules)}"
                )
        for name, value in self.record.options.items() if self.record else ():
            if self.rulings.get(name, value) != value:
                demand = f"--ruling demands {self.rulings[name]}"
                raise InvalidOption(f"the record has {name}={value}, and {demand}")

    def wants(self, rule: str) -> bool:
        chosen = not self.only_rules or _matches(rule, self.only_rules)
        return chosen and not self.skips(rule)

    def skips(self, rule: str) -> bool:
        return _matches(rule, self.skip_rules)

    def rules(self, suite: Suite) -> list[str]:
        return [rule for rule in suite.rules if self.wants(rule)]

    def demands(self, game: Game, offer: Offer) -> dict[str, Value]:
        """The options that are fixed by a flag or by the record."""
        unlisted = [it for it in game.rulings if self.strict and it.name not in offer.options]
        demands = {ruling.name: ruling.values[0] for ruling in unlisted}
        demands |= {name: value for name, value in self.rulings.items() if name in game.options}
        if self.record:
            setup = {n: it.values[0] for n, it in game.options.items() if not it.is_ruling}
            demands |= setup | dict(self.record.options)
        return demands

    def terms(self, game: Game, offer: Offer) -> Terms:
        """The terms before any reading is detected: an unlisted ruling has its default."""
        choices = {
            name: offer.options.get(name, it.values[:1]) for name, it in game.options.items()
        }
        for name, value in self.demands(game, offer).items():
            can_be_set = name in offer.options or not game.options[name].is_ruling
            if can_be_set and value not in choices[name]:
                offered = ", ".join(map(str, choices[name]))
                raise BadInput(
                    f"no case to run: {name}={value} is asked for, and in {game.name} "
                    f"the engine offers only {offered}"
                )
            choices[name] = (value,)
        return Terms(game, choices, frozenset(offer.options), offer.refuses)

    def untested(self, terms: Terms, offer: Offer) -> list[str]:
        """What a whole run under these terms leaves out."""
        if self.record:
            return []
        notes = []
        for name, option in terms.game.options.items():
            values = offer.options.get(name, ()) if option.is_ruling else option.values
            notes += [f"{name}={value}" for value in values if value not in terms.choices[name]]
        barred = {"none": "illegal moves", "in-play": "moves after the end"}
        if terms.refuses in barred:
            notes.append(f"{barred[terms.refuses]}, as refuses is {terms.refuses}")
        return notes


def _matches(rule: str, patterns: Sequence[str]) -> bool:
    return any(f"{rule}.".startswith(f"{pattern.rstrip('.*')}.") for pattern in patterns)


def read_rulings(demands: Sequence[str]) -> dict[str, Value]:
    """From `NAME=VALUE` to the reading that is demanded of each ruling."""
    known = {ruling.name: ruling for game in GAMES.values() for ruling in game.rulings}
    readings: dict[str, Value] = {}
    for demand in demands:
        name, equals, text = (part.strip() for part in demand.partition("="))
        if not equals:
            raise InvalidOption(f"{quoted(demand)} names no reading: write NAME=VALUE")
        if name not in known:
            raise InvalidOption(one_of("ruling", name, known))
        if readings.setdefault(name, known[name].check(text)) != text:
            raise InvalidOption(f"two readings of {name} are demanded")
    return readings
