"""A conformance run as pytest items: the kit runs once, and each rule reports its part."""

import math
import pkgutil
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pytest

from tictacspec.conformance import defaults, known
from tictacspec.conformance.adapters import Launch, Pool
from tictacspec.conformance.channels import Handler
from tictacspec.conformance.plan import Plan, read_rulings
from tictacspec.conformance.reports import checks
from tictacspec.conformance.results import Report
from tictacspec.conformance.runner import chosen_suites, greet, run
from tictacspec.games.errors import quoted
from tictacspec.records.reading import BadInput, inert

Number = TypeVar("Number", int, float)


class Conformance(pytest.Collector):
    def __init__(self, *, settings: Mapping[str, str], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._settings = settings

    def collect(self) -> Iterator[pytest.Item]:
        try:
            self._configure()
            pool = Pool(self._launch)
            try:
                suites = chosen_suites(greet(pool), self._plan)
            finally:
                pool.close()
        except ValueError as error:
            raise self.CollectError(f"tictacspec: {inert(str(error))}") from None
        for suite in suites:
            for rule in (*suite.rules, checks.PROTOCOL):
                game = suite.game.name
                yield RuleTest.from_parent(self, name=f"{game}::{rule}", game=game, rule=rule)

    def _configure(self) -> None:
        settings = self._settings
        rulings = settings["rulings"].split()
        self._launch = Launch(self._target(), self._number("timeout", defaults.TIMEOUT, above=0))
        self._plan = Plan(
            games=settings["games"].split(),
            seed=self._number("seed", defaults.SEED),
            cases=self._number("cases", defaults.CASES, above=-1),
            rulings=read_rulings([ruling for ruling in rulings if ruling != "strict"]),
            strict="strict" in rulings,
        )
        path = settings["known_failures"]
        self._known = known.entries(known.load(Path(path))) if path else []

    def _number(self, name: str, default: Number, above: float = -math.inf) -> Number:
        text = self._settings[name].strip()
        with suppress(ValueError):
            if above < (value := type(default)(text or default)) < math.inf:
                return value
        raise BadInput(f"{name} can't be {quoted(text)}: give a number such as {default:g}")

    def _target(self) -> Sequence[str] | Handler:
        command, name = self._settings["command"], self._settings["engine"]
        if command and name:
            raise BadInput("name a command or an engine, not both")
        if command.strip():
            return shlex.split(command)
        sys.path.insert(0, str(self.config.invocation_params.dir))
        try:
            handler: Handler = pkgutil.resolve_name(name)
        except (ImportError, AttributeError) as error:
            cause = f"the engine {quoted(name)} can't be loaded as module:function: {error}"
            raise BadInput(cause) from None
        if not callable(handler):
            raise BadInput(f"the engine {quoted(name)} is no function: write module:function")
        return handler

    @cached_property
    def result(self) -> Report | BadInput:
        try:
            report = run(self._launch, self._plan)
        except BadInput as error:
            return error
        known.apply(report, self._known)
        return report


class RuleTest(pytest.Item):
    parent: Conformance

    def __init__(self, *, game: str, rule: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._game, self._rule = game, rule

    def runtest(self) -> None:
        report = self.parent.result
        if isinstance(report, BadInput):
            pytest.fail(inert(str(report)), pytrace=False)
        check = checks.check(report, self._game, self._rule)
        if check.status == "failed":
            pytest.fail(check.text, pytrace=False)
        if check.status == "known":
            pytest.xfail("a known failure")
        if check.status == "untested":
            pytest.skip(check.message)
        if check.message:
            self.warn(pytest.PytestWarning(f"{self.name}: {check.message}"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
