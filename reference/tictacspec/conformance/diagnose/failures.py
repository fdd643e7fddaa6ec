"""Putting a wrong step into the form that a report shows."""

from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.diagnose.hints import hint
from tictacspec.conformance.run.mismatch import Mismatch
from tictacspec.conformance.run.results import Result
from tictacspec.records.record import Record


def mismatch_failure(
    rule: str, case: Result, result: Result, mismatch: Mismatch, results: list[Result]
) -> Failure:
    """Describe a mismatch of `result`, which was shrunk from `case`."""
    request, reply = result.unpack()
    playout = request.playout.prefix(mismatch.step)
    expected, actual = request.vector.steps[mismatch.step].to_json(), reply[mismatch.step].to_json()
    detail, earlier = hint(playout, mismatch, reply[mismatch.step]), None
    if playout.capabilities.judged:
        expected, actual = {"winner": None} | expected, {"winner": None} | actual
    if "legal" in mismatch.keys:
        expected["legal"] = list(playout.position.legal_moves())
    else:
        expected.pop("legal", None)
        actual.pop("legal", None)
    if mismatch.other_step is not None:
        detail, earlier = _clash_of_keys(result, mismatch, mismatch.other_step)
    return Failure(
        "mismatch",
        playout.record,
        case.vector.id,
        rule,
        list(dict.fromkeys(results)),
        mismatch=mismatch,
        expected=expected,
        actual=actual,
        detail=detail,
        earlier=earlier,
        judged=playout.capabilities.judged,
    )


def has_several_keys(result: Result, mismatch: Mismatch) -> bool:
    """Tell the two faults of keys apart: one position has several, or several positions one."""
    own = result.unpack()[0].vector
    other = (mismatch.other_game or own).steps[mismatch.other_step or 0]
    return other.position == own.steps[mismatch.step].position


def about_keys(result: Result, mismatch: Mismatch) -> str:
    if has_several_keys(result, mismatch):
        return "The same position had another key"
    return "A different position had the same key"


def _clash_of_keys(result: Result, mismatch: Mismatch, step: int) -> tuple[str, Record | None]:
    what = about_keys(result, mismatch)
    if not mismatch.other_game:
        return f"{what} after move {step}.", None
    earlier = mismatch.other_game.replay(result.capabilities).prefix(step)
    return f"{what} at the end of the earlier game.", earlier.record
