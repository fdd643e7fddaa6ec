"""The commands that a report tells its reader to run."""

from tictacspec.conformance import defaults
from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.engine.command_line import join_command
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.conformance.report.report import Report
from tictacspec.conformance.rerun import to_word
from tictacspec.conformance.vectors.suite import JUDGE


def rerun(report: Report, failure: Failure) -> str:
    """Return a command that has been seen to fail: a short one, or else that of the run itself."""
    if not failure.rerun:
        return _command(report, _flags_of_the_run(report, Snapshot()))
    flags = [f"--moves={to_word(record)}" for record in failure.rerun]
    if failure.judged:
        flags.append(f"--rule={JUDGE}")
    if failure.is_under_findings:
        flags.append(f"--known-failures={report.list_path}")
    return _command(report, flags)


def write_list(report: Report, *more_flags: str) -> str:
    """Return the command that records this run in its list of known failures."""
    flags = _flags_of_the_run(report, report.known or Snapshot())
    return _command(report, [*flags, f"--write-known-failures={report.list_path}", *more_flags])


def _flags_of_the_run(report: Report, set_up: Snapshot) -> list[str]:
    """Return the flags that choose the run's cases, apart from those that `set_up` implies."""
    plan = report.plan
    flags = [f"--game={game}" for game in plan.games]
    flags += [f"--moves={to_word(record)}" for record in plan.records]
    flags += [f"--rule={rule}" for rule in plan.only_rules]
    flags += [f"--skip-rule={rule}" for rule in plan.skip_rules]
    for name, reading in plan.rulings.items():
        flags += [f"--ruling={name}={reading}"] if set_up.readings.get(name) != reading else []
    flags += ["--strict"] if plan.strict else []
    flags += _unless_default("seed", plan.seed, set_up.seed)
    flags += _unless_default("cases", plan.cases, set_up.cases)
    return flags + _unless_default("jobs", report.launch.jobs, 1)


def _command(report: Report, flags: list[str]) -> str:
    launch = report.launch
    timeouts = _unless_default("timeout", launch.timeout, defaults.TIMEOUT)
    timeouts += _unless_default("startup-timeout", launch.startup_timeout, defaults.STARTUP_TIMEOUT)
    command = launch.command if callable(launch.target) else launch.target
    return join_command(["tictacspec", "conform", *flags, *timeouts, "--", *command])


def _unless_default(flag: str, value: float, default: float) -> list[str]:
    return [] if value == default else [f"--{flag}={str(value).removesuffix('.0')}"]
