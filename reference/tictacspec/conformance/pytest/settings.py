"""The plugin's flags and ini keys, turned into what a run needs."""

import math
import os
import tomllib
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import pytest

from tictacspec.conformance import defaults
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.engine.command_line import split_command
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.conformance.run.plan import Plan, read_rulings
from tictacspec.games.errors import quoted
from tictacspec.protocol.serving import load_handler
from tictacspec.records.decode import BadInput

Number = TypeVar("Number", int, float)


class Settings:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self.is_by_flag = bool(self._flag("command") or self._flag("engine"))

    def launch(self) -> Launch:
        timeout = self._number("timeout", defaults.TIMEOUT, above=0)
        # An engine named by a flag replaces that of the ini file.
        read = self._flag if self.is_by_flag else self._ini
        command, engine = read("command"), read("engine")
        if command and engine:
            raise BadInput("name a command or an engine, not both")
        if command:
            words = split_command(command) if isinstance(command, str) else [*map(str, command)]
            if not words:
                raise BadInput("the command is blank")
            return Launch(self._from_here(words, self._folder("command")), timeout)
        name = self._from_folder(self._folder("engine"), str(engine).strip())
        served = ["tictacspec", "serve", f"--engine={name}"]
        return Launch(load_handler(name), timeout, command=served)

    def plan(self, known: Snapshot) -> Plan:
        rulings = self._words("rulings")
        flags = Plan(
            games=self._words("games"),
            rulings=read_rulings([ruling for ruling in rulings if ruling != "strict"]),
            strict="strict" in rulings,
        )
        seed, cases = self._number("seed", known.seed), self._number("cases", known.cases, above=-1)
        return known.plan(flags, seed, cases)

    def list_path(self) -> Path | None:
        name = self._value("known_failures")
        return self._folder("known_failures") / str(name) if name else None

    def _flag(self, name: str) -> Any:
        return self._config.getoption(f"tictacspec_{name}")

    def _ini(self, name: str) -> Any:
        try:
            with warnings.catch_warnings(action="error"):
                return self._config.getini(f"tictacspec_{name}")
        except (TypeError, Warning, pytest.UsageError):
            # pytest 9 wants one type for each key, and these take several.
            tables = tomllib.loads(Path(str(self._config.inipath)).read_text("utf-8"))
            table = tables.get("pytest") or tables["tool"]["pytest"]
            return table.get("ini_options", table)[f"tictacspec_{name}"]

    def _value(self, name: str) -> Any:
        return self._flag(name) or self._ini(name)

    def _words(self, name: str) -> list[str]:
        value = self._value(name)
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        return text.replace(",", " ").split()

    def _number(self, name: str, default: Number, above: float = -math.inf) -> Number:
        text = str(self._value(name)).strip()
        with suppress(ValueError):
            if above < (value := type(default)(text or default)) < math.inf:
                return value
        raise BadInput(f"{name} can't be {quoted(text)}: give a number such as {default:g}")

    def _folder(self, name: str) -> Path:
        """What a setting's paths are relative to."""
        config = self._config
        is_ini = config.inipath and not self._flag(name)
        return config.inipath.parent if config.inipath and is_ini else config.invocation_params.dir

    def _from_folder(self, folder: Path, path: str) -> str:
        """The same path from where pytest was started, as the rerun line needs it."""
        if folder == self._config.invocation_params.dir:
            return path
        return Path(os.path.normpath(folder / path)).as_posix()

    def _from_here(self, words: Sequence[str], folder: Path) -> list[str]:
        return [
            self._from_folder(folder, word) if (folder / word).exists() else word for word in words
        ]
