"""The `TestCase` of a machine, which runs it and reports a failure as a short game."""

import unittest
from collections.abc import Callable

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from tictacspec.testing.comparison import Violation
from tictacspec.testing.failure import EngineFailed, Failure
from tictacspec.testing.hypothesis_internals import mark_as_hypothesis_test

# It returns the same failure in a short game, or None if the game alone doesn't show it.
Shorten = Callable[[Failure], Failure | None]

_RULES_IN_AN_EXAMPLE = 10
_NEEDS_THE_STEPS = (
    "These moves alone don't fail on a new engine. So the failure also depends on an earlier game, "
    "or on one of your own rules. These are the steps that Hypothesis took:"
)
_NOT_REPEATABLE = (
    "The engine didn't behave the same way twice. "
    "Check that start() leaves nothing over from an earlier game."
)


def make_test_case(
    machine: type[RuleBasedStateMachine],
    examples: int,
    before_a_run: Callable[[], None],
    shorten: Shorten,
) -> type[unittest.TestCase]:
    """Return a test case like the one that Hypothesis makes, with a `settings` attribute."""
    default_settings = settings(
        max_examples=examples,
        stateful_step_count=_RULES_IN_AN_EXAMPLE,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        phases=[phase for phase in settings().phases if phase is not Phase.explain],
    )

    class MachineTestCase(unittest.TestCase):
        settings = default_settings

        def runTest(self) -> None:
            __tracebackhide__ = True  # pytest shows the report, and not this code
            before_a_run()
            if failed := _run(machine, self.settings, shorten):
                # The traceback of the user's code is worth showing, but not that of our checks.
                error = failed.failure.error
                cause = None if isinstance(error, Violation) else error
                raise AssertionError(str(failed)) from cause

    mark_as_hypothesis_test(MachineTestCase.runTest)
    MachineTestCase.__name__ = f"{machine.__name__}.TestCase"
    MachineTestCase.__qualname__ = f"{machine.__qualname__}.TestCase"
    return MachineTestCase


def _run(
    machine: type[RuleBasedStateMachine], chosen: settings, shorten: Shorten
) -> EngineFailed | None:
    """Run a machine, and return its failure in the shortest game that still shows it."""
    # Settings that a user writes from scratch bring back limits that whole games would exceed.
    chosen = settings(
        chosen, deadline=None, suppress_health_check=list(HealthCheck), report_multiple_bugs=False
    )
    try:
        run_state_machine_as_test(machine, settings=chosen)
    except Flaky as flaky:
        flaky.add_note(_NOT_REPEATABLE)
        raise
    except EngineFailed as failed:
        failure, steps = failed.failure, getattr(failed, "__notes__", [])
    else:
        return None
    report = EngineFailed(failure, [_NEEDS_THE_STEPS, "\n".join(steps)])

    # A subclass may call `note` or `event`, which work only inside a test of Hypothesis's.
    @settings(chosen, max_examples=1, phases=[Phase.generate], database=None)
    @given(st.none())
    def replay_and_shorten(_: None) -> None:
        nonlocal report
        if shortest := shorten(failure):
            report = EngineFailed(shortest)

    replay_and_shorten()
    return report
