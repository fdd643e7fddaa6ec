"""What the user asked for, and what that comes to for one engine."""

from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from tictacspec.conformance import defaults
from tictacspec.conformance.vectors.playout import Capabilities
from tictacspec.conformance.vectors.suite import KEY, OBSERVATION, STANDS_ALONE, Suite
from tictacspec.conformance.vectors.suites import SUITES
from tictacspec.conformance.vectors.vector import Vector
from tictacspec.games import GAMES, game_named
from tictacspec.games.core import Game, Value
from tictacspec.games.errors import InvalidOption, hint, one_of, quoted
from tictacspec.protocol.hello import CAPABILITIES, Engine, Offer
from tictacspec.records.decode import BadInput
from tictacspec.records.record import Record


def rules_of(suite: Suite, can: frozenset[str] = frozenset(CAPABILITIES)) -> list[str]:
    """Return the game's rules, and then those of the protocol that apply to an engine."""
    of_play = [OBSERVATION, "protocol.board", KEY] if "play" in can else []
    offered = [f"protocol.{word}" for word in CAPABILITIES if word in can and word != "play"]
    return [*suite.rules, *of_play, STANDS_ALONE, *offered]


@frozen
class Plan:
    """The flags of a run that choose its cases.

    Attributes:
        games: If it is empty, the run takes every game that the engine offers.
        records: If there are any, they alone are sent. They are all of one game.
        only_rules: Ids of rules, or their first parts. So are `skip_rules`.
    """

    games: Sequence[str] = ()
    seed: int = defaults.SEED
    cases: int = defaults.CASES
    records: Sequence[Record] = ()
    rulings: Mapping[str, Value] = Factory(dict)
    strict: bool = False
    only_rules: Sequence[str] = ()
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
        for record in self.records:
            for name, value in record.options.items():
                if self.rulings.get(name, value) != value:
                    demand = f"--ruling demands {self.rulings[name]}"
                    raise InvalidOption(f"the record has {name}={value}, and {demand}")

    @property
    def is_narrowed(self) -> bool:
        """Say whether some cases of the chosen games are left out."""
        return bool(self.records or self.only_rules or self.skip_rules)

    def wants(self, rule: str) -> bool:
        return (not self.only_rules or self.names(rule)) and not self.skips(rule)

    def names(self, rule: str) -> bool:
        return _matches(rule, self.only_rules)

    def skips(self, rule: str) -> bool:
        return _matches(rule, self.skip_rules)

    def chooses(self, vector: Vector) -> bool:
        """Say whether the filters let a case be sent. `--rule` can't leave out a record."""
        if self.skip_rules and any(map(self.skips, {*vector.tests}.union(*vector.rules_by_step()))):
            return False
        # Any case may show what an earlier one left behind.
        tests = [*vector.tests, STANDS_ALONE]
        return not self.only_rules or bool(self.records) or any(map(self.names, tests))

    def suites(self, engine: Engine) -> list[Suite]:
        """Return the suites to run. Raises `BadInput` if a game is missing, or none is left."""
        asked = [record.game.name for record in self.records[:1]] or self.games
        if self.games and asked[0] not in self.games:
            raise BadInput(f"no case to run: the record is of {asked[0]}, which --game leaves out")
        if missing := [name for name in asked if name not in engine.games]:
            offered = ", ".join(engine.games)
            raise BadInput(f"the engine doesn't offer {' or '.join(missing)}; it offers {offered}")
        names = [name for name in SUITES if name in (asked or engine.games)]
        suites = []
        for name in names:
            suite = SUITES[name]
            rules = rules_of(suite, engine.games[name].can) if self.only_rules else suite.rules
            if any(map(self.wants, rules)):
                suites.append(suite)
        if not suites:
            raise BadInput(f"no case to run: the filters leave no rule of {', '.join(names)}")
        return suites

    def demands(self, game: Game, offer: Offer) -> dict[str, Value]:
        """Return the options that are fixed by a flag or by the last record."""
        demands = {}
        for name, option in game.options.items():
            is_strict = self.strict and option.is_ruling and name not in offer.options
            if is_strict or (self.records and not option.is_ruling):
                demands[name] = option.values[0]
            if name in self.rulings:
                demands[name] = self.rulings[name]
        return demands | dict(self.records[-1].options if self.records else {})

    def capabilities(self, game: Game, offer: Offer) -> Capabilities:
        """Return what may be sent before any reading is detected.

        An unlisted ruling has its default for now.
        """
        choices = {
            name: offer.options.get(name, option.values[:1])
            for name, option in game.options.items()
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
        listed, is_told = frozenset(offer.options), offer.is_told_fouls
        return Capabilities(game, choices, listed, offer.refuses, offer.can, is_told_fouls=is_told)

    def untested(self, capabilities: Capabilities, offer: Offer) -> list[str]:
        """Return the options and the sorts of move that a run of this engine leaves out."""
        if self.records:
            return []
        notes = []
        for name, option in capabilities.game.options.items():
            values = offer.options.get(name, ()) if option.is_ruling else option.values
            chosen = capabilities.choices[name]
            notes += [f"{name}={value}" for value in values if value not in chosen]
        barred = {"none": "illegal moves", "in-play": "moves after the end"}
        if offer.refuses in barred and "play" in offer.can:
            notes.append(f'{barred[offer.refuses]}, as hello has "refuses": "{offer.refuses}"')
        return notes


def _matches(rule: str, patterns: Sequence[str]) -> bool:
    return any(f"{rule}.".startswith(f"{pattern.rstrip('.*')}.") for pattern in patterns)


def read_rulings(demands: Sequence[str]) -> dict[str, Value]:
    """Read flags of the form `NAME=VALUE`, and return the reading demanded of each ruling."""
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
