"""The kit runs once, for the rules whose tests were chosen, and each test reports its part."""

import json
import shutil
import signal
import sqlite3
import tempfile
from collections.abc import Generator, Iterator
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
        self._has_paths = any(word in config.invocation_params.args for word in arguments)
        config.args = [word for word in arguments if word not in self._ids]
        yield
        config.args = arguments

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, Any, None]:
        # Naming test files leaves out an engine of the ini file, but not one of a flag.
        if self._ids or self._settings.is_by_flag or not self._has_paths:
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


class Conformance(pytest.Collector):
    settings: Settings
    ids: list[str]  # from the command line

    def collect(self) -> list[pytest.Item]:
        try:
            found = [RuleTest.from_parent(self, name=name) for name in self._names()]
        except ValueError as error:
            raise self.CollectError(f"tictacspec: {quoted_log(str(error))}") from None
        for wanted in self.ids:
            if not any(_is_within(test.nodeid, wanted) for test in found):
                advice = hint(wanted, [test.nodeid for test in found])
                raise self.CollectError(f"tictacspec: {quoted(wanted)} is no test; {advice}")
        ids = self.ids or [_ROOT]
        return [test for test in found if any(_is_within(test.nodeid, wanted) for wanted in ids)]

    def _names(self) -> Iterator[str]:
        self._launch, path = self.settings.launch(), self.settings.list_path()
        self._known = load(path).snapshot if path else None
        self._plan = self.settings.plan(self._known or Snapshot())
        engine = self._guarded(self._greet)
        self._rules = set[str]()
        for suite in self._plan.suites(engine):
            for rule in (*rules_of(suite, engine.games[suite.game.name].can), PROTOCOL):
                self._rules.add(f"{suite.game.name}::{rule}")
                yield f"{suite.game.name}::{rule}"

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
        with closing(sqlite3.connect(Path(folder) / "run", _DAY, isolation_level=None)) as shared:
            shared.execute("BEGIN EXCLUSIVE")
            shared.execute("CREATE TABLE IF NOT EXISTS run (results)")
            row = shared.execute("SELECT results FROM run").fetchone()
            results: dict[str, Any] = json.loads(row[0]) if row else self._run()
            shared.execute("INSERT INTO run VALUES (?)", [json.dumps(results)])
            shared.execute("COMMIT")
        return results

    def _run(self) -> dict[str, Any]:
        chosen = [item.name for item in self.session.items if isinstance(item, RuleTest)]
        games, rules = (
            dict.fromkeys(column) for column in zip(*(n.split("::") for n in chosen), strict=True)
        )
        is_whole = all(test in chosen for test in self._rules if test.split("::")[0] in games)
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


class RuleTest(pytest.Item):
    """A blocked rule is an error in the set-up, as it is in JUnit."""

    parent: Conformance

    def setup(self) -> None:
        results = self.parent.results
        self._test = Test(**results.get(self.name, asdict(Test("untested", "no key is sent"))))
        self.user_properties += [
            (_NOTE, note) for note in results.get(self.name.split("::")[0], ()) if note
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
        return self.config.rootpath, 0, self.name


def _is_within(test_id: str, wanted: str) -> bool:
    return f"{test_id}::".startswith(f"{wanted.rstrip(':')}::")
