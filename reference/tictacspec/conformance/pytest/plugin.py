"""The kit runs once, for the rules whose tests were chosen, and each test reports its part."""

import json
import shutil
import signal
import sqlite3
import tempfile
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from attrs import asdict, evolve

from tictacspec.conformance.engine.client import Pool
from tictacspec.conformance.engine.signals import stopping_on_signals
from tictacspec.conformance.known.file import load
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.conformance.pytest.settings import Settings
from tictacspec.conformance.report.as_text import findings_text, quoted_log
from tictacspec.conformance.report.report import Report
from tictacspec.conformance.report.tests import PROTOCOL, Test, tests
from tictacspec.conformance.run.plan import rules_of
from tictacspec.conformance.runner import greet, run
from tictacspec.games.errors import hint, quoted
from tictacspec.records.decode import BadInput

_ROOT = "tictacspec"
_NOTE = "tictacspec-note"
_DAY = 86_400


class Plugin:
    def __init__(self, config: pytest.Config) -> None:
        self._config, self._settings = config, Settings(config)
        self._shared: str | None = None  # a folder for the workers of pytest-xdist
        self._notes: dict[str, None] = {}
        # `pytest --fixtures` leaves out `pytest_collection`, and has no use for these tests.
        self._is_wanted = False
        self._ids: list[str] = []

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        self._shared = self._shared or tempfile.mkdtemp(prefix="tictacspec-")
        node.workerinput[_ROOT] = self._shared

    def pytest_unconfigure(self) -> None:
        if self._shared:
            shutil.rmtree(self._shared, ignore_errors=True)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collection(self) -> Generator[None, Any, None]:
        """These tests have no file, so pytest would reject their ids."""
        config, arguments = self._config, self._config.args
        self._ids = [word for word in arguments if word.startswith(f"{_ROOT}::")]
        # Naming test files leaves out an engine of the ini file, but not one of a flag.
        self._is_wanted = bool(self._ids) or self._settings.is_by_flag or not _has_paths(config)
        config.args = [word for word in arguments if word not in self._ids]
        yield
        config.args = arguments

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, Any, None]:
        if self._is_wanted:
            parent = Conformance.from_parent(session, name=_ROOT, nodeid=_ROOT)
            parent.settings, parent.ids = self._settings, self._ids
            items += session.genitems(parent)
        yield

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._notes |= {str(text): None for name, text in report.user_properties if name == _NOTE}

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """Not warnings, which `-W error` would make failures."""
        if self._notes:
            terminalreporter.section(_ROOT)
            terminalreporter.write_line("\n".join(self._notes))


def _has_paths(config: pytest.Config) -> bool:
    """Say whether the user named what to test, rather than `testpaths` or `addopts`."""
    are_arguments = config.args_source is pytest.Config.ArgsSource.ARGS
    return are_arguments and not set(config.args) <= set(config.getini("addopts"))


class Conformance(pytest.Collector):
    """It holds the tests of one engine, by game, and runs the kit for them."""

    settings: Settings
    ids: list[str]  # from the command line

    def collect(self) -> list[pytest.Collector]:
        try:
            self._rules = self._rules_by_game()
        except ValueError as error:
            raise self.CollectError(f"tictacspec: {quoted_log(str(error))}") from None
        found = [f"{_ROOT}::{game}::{rule}" for game, own in self._rules.items() for rule in own]
        for wanted in self.ids:
            if not any(_is_within(test_id, wanted) for test_id in found):
                advice = hint(wanted, found)
                raise self.CollectError(f"tictacspec: {quoted(wanted)} is no test; {advice}")
        return [GameTests.from_parent(self, name=game) for game in self._rules]

    def wanted_rules(self, game: str) -> list[str]:
        """Return those rules of a game that the ids on the command line leave in."""
        ids = self.ids or [_ROOT]
        return [
            rule
            for rule in self._rules[game]
            if any(_is_within(f"{_ROOT}::{game}::{rule}", wanted) for wanted in ids)
        ]

    def _rules_by_game(self) -> dict[str, list[str]]:
        self._launch, path = self.settings.launch(), self.settings.list_path()
        self._known = load(path).snapshot if path else None
        self._plan = self.settings.plan(self._known or Snapshot())
        engine = self._guarded(self._greet)
        return {
            suite.game.name: [*rules_of(suite, engine.games[suite.game.name].can), PROTOCOL]
            for suite in self._plan.suites(engine)
        }

    def _greet(self) -> Any:
        with closing(Pool(self._launch)) as pool:
            return greet(pool)

    def _guarded(self, action: Any) -> Any:
        """End the adapter before a signal ends pytest."""
        if callable(self._launch.target):
            return action()
        # In a thread, as another plugin may be running an event loop in this one.
        with stopping_on_signals(self._launch.stop) as received, ThreadPoolExecutor(1) as thread:
            future = thread.submit(action)
            while not future.done():
                wait([future], 0.1)
        for number in received[:1]:
            signal.raise_signal(number)
        return future.result()

    @cached_property
    def results(self) -> dict[str, Any]:
        folder = getattr(self.config, "workerinput", {}).get(_ROOT)
        if not folder or not Path(folder).is_dir():
            return self._run()
        # The first worker runs the kit. SQLite's lock works everywhere, and ends with its process.
        path = Path(folder) / "run"
        with closing(sqlite3.connect(path, timeout=_DAY, isolation_level=None)) as shared:
            shared.execute("BEGIN EXCLUSIVE")
            shared.execute("CREATE TABLE IF NOT EXISTS run (results)")
            row = shared.execute("SELECT results FROM run").fetchone()
            results: dict[str, Any] = json.loads(row[0]) if row else self._run()
            shared.execute("INSERT INTO run VALUES (?)", [json.dumps(results)])
            shared.execute("COMMIT")
        return results

    def _run(self) -> dict[str, Any]:
        items = [item for item in self.session.items if isinstance(item, RuleTest)]
        chosen = [item.key for item in items]
        games = dict.fromkeys(item.parent.name for item in items)
        rules = dict.fromkeys(item.name for item in items)
        is_whole = len(set(chosen)) == sum(len(self._rules[game]) for game in games)
        plan = evolve(self._plan, games=[*games], only_rules=[] if is_whole else [*rules])
        try:
            report: Report = self._guarded(lambda: run(self._launch, plan, self._known))
        except BadInput as error:
            status = "untested" if str(error).startswith("no case to run: none") else "blocked"
            return dict.fromkeys(chosen, asdict(Test(status, quoted_log(str(error)))))
        report.list_path = self.settings.list_path()
        results: dict[str, Any] = {}
        for name, game in report.games.items():
            results |= {
                f"{name}::{rule}": asdict(test) for rule, test in tests(report, game).items()
            }
            results[name] = [findings_text(game)] if game.has_news else []
        return results


class GameTests(pytest.Collector):
    """It holds a test for each rule of one game."""

    parent: Conformance

    def collect(self) -> list[pytest.Item]:
        rules = self.parent.wanted_rules(self.name)
        return [RuleTest.from_parent(self, name=rule) for rule in rules]


class RuleTest(pytest.Item):
    """A blocked rule is an error in the set-up, as it is in JUnit."""

    parent: GameTests

    @property
    def key(self) -> str:
        """This is its id without the root, by which its result is kept."""
        return f"{self.parent.name}::{self.name}"

    def setup(self) -> None:
        results = self.parent.parent.results
        self._test = Test(**results.get(self.key, asdict(Test("untested", "no key is sent"))))
        self.user_properties += [
            (_NOTE, note) for note in results.get(self.parent.name, ()) if note
        ]
        if self._test.status == "blocked":
            self._fail()

    def runtest(self) -> None:
        if self._test.status == "failed":
            self._fail()
        if self._test.status == "known":
            pytest.xfail("a known failure")
        if self._test.status == "untested":
            pytest.skip(self._test.message)

    def _fail(self) -> None:
        pytest.fail(f"{self._test.message}\n\n{self._test.text}".strip(), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.config.rootpath, 0, self.key


def _is_within(test_id: str, wanted: str) -> bool:
    return f"{test_id}::".startswith(f"{wanted.rstrip(':')}::")
