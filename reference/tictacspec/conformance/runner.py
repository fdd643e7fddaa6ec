"""A whole run: greet the adapter, then try it in each game."""

from tictacspec.conformance.adapters import Launch, Pool
from tictacspec.conformance.channels import Fault, Interrupted
from tictacspec.conformance.faults import Patience
from tictacspec.conformance.hello import Engine
from tictacspec.conformance.plan import Plan
from tictacspec.conformance.results import Report
from tictacspec.conformance.suites import SUITES, Suite
from tictacspec.conformance.trial import Progress, Trial
from tictacspec.records.reading import BadInput


def run(launch: Launch, plan: Plan, tell: Progress = lambda *_: None) -> Report:
    """Raises `BadInput` if nothing can be judged."""
    report = Report(launch, plan)
    pool, patience = Pool(launch), Patience()
    try:
        engine = report.engine = greet(pool)
        suites = chosen_suites(engine, plan)
        trials = [
            Trial(it, engine.games[it.game.name], plan, pool, patience, tell) for it in suites
        ]
        for name, suite in SUITES.items():
            if suite not in suites:
                why = "not asked for" if name in engine.games else "not offered by the engine"
                report.skipped.append(f"{name}: {why}")
        for suite, trial in zip(suites, trials, strict=True):
            if patience.can_restart:
                report.games[suite.game.name] = trial.result
                trial.run()
            else:
                report.skipped.append(f"{suite.game.name}: the adapter could not be restarted")
    except Interrupted:
        report.skipped.append("the rest of the run, which was cut short")
    finally:
        pool.close()
    report.partial = launch.stop.is_set()
    shown = any(game.upheld[rule] for game in report.games.values() for rule in game.rules)
    if not (shown or report.partial or report.failures):
        raise BadInput("no case to run: none that the engine can be sent shows a rule asked for")
    return report


def greet(pool: Pool) -> Engine:
    try:
        return pool.first.greet()
    except Fault as fault:
        raise BadInput(f"no good hello: {fault}") from None


def chosen_suites(engine: Engine, plan: Plan) -> list[Suite]:
    asked = [plan.record.game.name] if plan.record else plan.games
    if plan.record and plan.games and asked[0] not in plan.games:
        raise BadInput(f"no case to run: the record is of {asked[0]}, which --game leaves out")
    names = [name for name in SUITES if name in engine.games and (not asked or name in asked)]
    if not names:
        played = ", ".join(engine.games)
        raise BadInput(f"no case to run: the engine plays {played}, and not {', '.join(asked)}")
    suites = [SUITES[name] for name in names if plan.rules(SUITES[name])]
    if not suites:
        raise BadInput(f"no case to run: the filters leave no rule of {', '.join(names)}")
    return suites
