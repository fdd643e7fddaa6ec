"""The games that a user gives with `--case` or `--moves`, as requests."""

import zlib
from collections import Counter
from collections.abc import Iterator

from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import WORD_RULES, GameRun
from tictacspec.conformance.vectors.batches import for_judge
from tictacspec.conformance.vectors.family import spread
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import JUDGE, KEY, OBSERVATION, STANDS_ALONE
from tictacspec.conformance.vectors.vector import PositionNumbers, build_vector

RECORD = "record"  # the name of their family


def record_requests(run: GameRun, plan: Plan) -> Iterator[Request]:
    """Yield a request for each record. It tests every rule that it meets, to its end."""
    capabilities, suite = run.capabilities, run.suite
    is_for_judge = "judge" in capabilities.can and plan.names(JUDGE)
    if is_for_judge or "play" not in capabilities.can:
        capabilities = for_judge(capabilities)
    position_numbers: PositionNumbers = {}
    for record in plan.records:
        playout = Playout(capabilities, {**spread(capabilities, 0), **record.options}, record.moves)
        if left_out := Counter(record.moves) - Counter(playout.moves):
            why = '"can" or "refuses" in the hello rules out'
            run.untested.append(f"these moves, which {why}: {', '.join(map(str, left_out))}")
        if capabilities.judged:
            rules = [JUDGE, *(rule for rule in playout.rules() if rule in suite.line_rules)]
        else:
            rules = [rule for rule in playout.rules() if rule in suite.rules or rule in WORD_RULES]
            rules += [OBSERVATION, "protocol.board", KEY]
        case_id = f"{run.name}/{RECORD}/{zlib.crc32(record.to_text().encode()):08x}"
        tests = dict.fromkeys(
            [*filter(capabilities.can_test, rules), STANDS_ALONE], len(playout.moves)
        )
        yield Request.of(playout, build_vector(case_id, playout, tests, position_numbers))
