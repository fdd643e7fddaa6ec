"""The pytest plugin's options. It does nothing, and loads no more, until an engine is named."""

from collections.abc import Generator

import pytest

__all__: list[str] = []

# Each is the flag --tictacspec-NAME and the ini key tictacspec_NAME.
SETTINGS = {
    "command": "the command that starts an adapter",
    "engine": "an in-process engine, as module:function from a request to its reply",
    "games": "only these games, parted by spaces",
    "rulings": "readings to demand, as NAME=VALUE parted by spaces; 'strict' demands the defaults",
    "known_failures": "a known-failures file, whose rules are expected to fail",
    "seed": "the seed of the generated cases",
    "cases": "generated cases a game",
    "timeout": "seconds for a reply",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tictacspec", "conformance to tictacspec, a test for each rule")
    for name, text in SETTINGS.items():
        group.addoption(f"--tictacspec-{name.replace('_', '-')}", metavar=name.upper(), help=text)
        parser.addini(f"tictacspec_{name}", text)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, pytest.Session) and report.passed:
        config = collector.config
        flags = {name: config.getoption(f"tictacspec_{name}") for name in SETTINGS}
        settings = {name: str(config.getini(f"tictacspec_{name}")) for name in SETTINGS}
        # An engine named by a flag replaces that of the ini file, which named test files leave out.
        if flags["command"] or flags["engine"] or config.args_source == config.ArgsSource.ARGS:
            settings.update(command="", engine="")
        settings.update({name: value for name, value in flags.items() if value})
        if settings["command"] or settings["engine"]:
            from tictacspec.conformance.pytest_items import Conformance

            report.result.append(
                Conformance.from_parent(
                    collector, name="tictacspec", nodeid="tictacspec", settings=settings
                )
            )
    return report
