"""What the user asked for, and the terms that it comes to for an engine."""

from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from tictacspec.conformance import defaults
from tictacspec.conformance.suites import SUITES, words
from tictacspec.conformance.suites.playout import Terms
from tictacspec.conformance.suites.suite import Suite
from tictacspec.games import GAMES, game_named
from tictacspec.games.core import Game, Value
from tictacspec.games.errors import InvalidOption, hint, one_of, quoted
from tictacspec.protocol.hello import CAPABILITIES, Engine, Offer
from tictacspec.records.decode import BadInput
from tictacspec.records.record import Record

STANDS_ALONE, KEY, JUDGE = "protocol.stands-alone", "protocol.key", "protocol.judge"


def rules_of(suite: Suite, can: frozenset[str] = frozenset(CAPABILITIES)) -> list[str]:
    """The game's rules, then those of the protocol that apply to an engine."""
    own = suite.rules
    if "play" in can:
        own = [*own, *(rule for rule in suite.checks_of if rule not in own), KEY]
    offered = [f"protocol.{word}" for word in (*words.CAPABILITIES, "judge") if word in can]
    return [*own, STANDS_ALONE, *offered]


@frozen
class Plan:
    games: Sequence[str] = ()  # empty for all that the engine plays
    seed: int = defaults.SEED
    cases: int = defaults.CASES
    records: Sequence[Record] = ()  # play these alone; they are of one game, with the same options
    rulings: Mapping[str, Value] = Factory(dict)
    strict: bool = False
    only_rules: Sequence[str] = ()  # ids, or their first words
    skip_rules: Sequence[str] = ()

    def __attrs_post_init__(self) -> None:
        for name in self.games:
            game_named(name)
        rules = [rule for suite in SUITES.values() for rule in rules_of(suite)]
        for pattern in (*self.only_rules, *self.skip_rules):
            if not any(_matches(rule, [pattern]) for rule in rules):
                cause = f"{quoted(pattern)} is no rule that a run tests"
                raise InvalidOption(f"{cause}; {hint(pattern, rules)}")
        if len({record.game for record in self.records}) > 1:
            raise InvalidOption("the records are of different games")
        for name, value in (it for record in self.records for it in record.options.items()):
            if self.rulings.get(name, value) != value:
                demand = f"--ruling demands {self.rulings[name]}"
                raise InvalidOption(f"the record has {name}={value}, and {demand}")

    @property
    def is_whole(self) -> bool:
        """Every case of the chosen games is sent and judged."""
        return not (self.records or self.only_rules or self.skip_rules)

    def wants(self, rule: str) -> bool:
        return (not self.only_rules or self.names(rule)) and not self.skips(rule)

    def names(self, rule: str) -> bool:
        return _matches(rule, self.only_rules)

    def skips(self, rule: str) -> bool:
        return _matches(rule, self.skip_rules)

    def suites(self, engine: Engine) -> list[Suite]:
        asked = [record.game.name for record in self.records[:1]] or self.games
        if self.games and asked[0] not in self.games:
            raise BadInput(f"no case to run: the record is of {asked[0]}, which --game leaves out")
        names = [name for name in SUITES if name in engine.games and (not asked or name in asked)]
        if not names:
            played = ", ".join(engine.games)
            raise BadInput(f"no case to run: the engine plays {played}, and not {', '.join(asked)}")
        suites = []
        for suite in map(SUITES.__getitem__, names):
            rules = rules_of(suite, engine.games[suite.game.name].can)
            if any(map(self.wants, rules if self.only_rules else suite.rules)):
                suites.append(suite)
        if not suites:
            raise BadInput(f"no case to run: the filters leave no rule of {', '.join(names)}")
        return suites

    def demands(self, game: Game, offer: Offer) -> dict[str, Value]:
        """The options that are fixed by a flag or by the last record."""
        unlisted = [it for it in game.rulings if self.strict and it.name not in offer.options]
        demands = {ruling.name: ruling.values[0] for ruling in unlisted}
        demands |= {name: value for name, value in self.rulings.items() if name in game.options}
        if self.records:
            setup = {n: it.values[0] for n, it in game.options.items() if not it.is_ruling}
            demands |= setup | dict(self.records[-1].options)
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
        return Terms(game, choices, frozenset(offer.options), offer.refuses, offer.can)

    def untested(self, terms: Terms, offer: Offer) -> list[str]:
        """What a whole run under these terms leaves out."""
        if self.records:
            return []
        notes = []
        for name, option in terms.game.options.items():
            values = offer.options.get(name, ()) if option.is_ruling else option.values
            notes += [f"{name}={value}" for value in values if value not in terms.choices[name]]
        barred = {"none": "illegal moves", "in-play": "moves after the end"}
        if terms.refuses in barred and "play" in terms.can:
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
