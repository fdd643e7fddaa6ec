"""A list of known failures in a file, as a team would write and check it."""

from tests.conformance.engines import two_players_and_default_readings
from tests.zoo.judging import THINNEST, StoreInMemory
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.known.file import KnownFile, load
from tictacspec.conformance.listing import updated_list
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.runner import run


class List:
    def __init__(self, path):
        self.path = path

    def write(self, handler, accept=False, seed=None, cases=20, **flags):
        """Do what --write-known-failures does, and return the report."""
        old = load(self.path, to_rewrite=True) if self.path.exists() else KnownFile()
        report, new = updated_list(self._runner(handler, seed, cases, flags), old, accept)
        if new:
            self.path.write_text(new.to_text())
        report.list_path = self.path.name
        return report

    def check(self, handler, seed=None, cases=None, diagnose=False, **flags):
        """Do what --known-failures does. Red or green must come out with no diagnosis at all."""
        report = self._runner(handler, seed, cases, flags)(
            load(self.path).snapshot, diagnose=diagnose
        )
        report.list_path = self.path.name
        return report

    @property
    def entries(self):
        """The lines that start with a game."""
        return [line for line in self.path.read_text().splitlines() if line[0] in "qt"]

    def _runner(self, handler, seed, cases, flags):
        def run_against(known, diagnose):
            launch = Launch(two_players_and_default_readings(handler), command=["./adapter"])
            plan = known.plan(Plan(**flags), seed, cases)
            return run(launch, plan, known, store=StoreInMemory(THINNEST), diagnose=diagnose)

        return run_against
