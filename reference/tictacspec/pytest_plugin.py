"""The pytest plugin's options. It does nothing, and loads no more, until an engine is named.

Every run of pytest loads this module, so it keeps to what even old versions of pytest have.
"""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest

__all__: list[str] = []

# Each is the flag --tictacspec-NAME and the ini key tictacspec_NAME.
SETTINGS = {
    "command": "the command that starts an adapter",
    "engine": "an in-process engine, as module:function from a request to its reply",
    "games": "only these games, parted by spaces",
    "rulings": "readings to demand, as NAME=VALUE parted by spaces; 'strict' demands the defaults",
    "known_failures": "a known-failures file",
    "seed": "the seed of the generated cases",
    "cases": "generated cases a game",
    "timeout": "seconds for a reply",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tictacspec", "conformance to tictacspec, a test for each rule")
    for name, text in SETTINGS.items():
        group.addoption(f"--tictacspec-{name.replace('_', '-')}", metavar=name.upper(), help=text)
        parser.addini(f"tictacspec_{name}", text)


def pytest_configure(config: pytest.Config) -> None:
    if any(_is_set(config, f"tictacspec_{name}") for name in ("command", "engine")):
        from tictacspec.conformance.pytest.plugin import Plugin

        config.pluginmanager.register(Plugin(config), "tictacspec-run")


def _is_set(config: pytest.Config, key: str) -> bool:
    try:
        with warnings.catch_warnings(action="error"):
            return bool(config.getoption(key) or config.getini(key))
    except Exception:  # a TOML list, to which each version of pytest objects in its own way
        return True
