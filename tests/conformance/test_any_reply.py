"""No JSON value in any key of a reply ends in a traceback, whichever reports are written."""

import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.budget import SCALE
from tests.naive.adapter import make_handler
from tests.zoo.engines import EVERYTHING
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.known.file import KnownFile
from tictacspec.conformance.listing import updated_list
from tictacspec.conformance.report import as_html, as_json, as_junit, as_text
from tictacspec.conformance.rerun import from_word
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.protocol.replies import Observation
from tictacspec.records.decode import BadInput

SURROGATE = "\ud800"
PLAIN = st.one_of(
    st.sampled_from([None, True, 0, -1, 1.5, 1e30, 10**30, -(10**30), 10**4000, "", SURROGATE]),
    st.sampled_from(["a1", "won", "1" * 9, "9" * 9, "a" * 3000, f"a1{SURROGATE}", "\x1b[2J\0"]),
    st.integers(),
    st.floats(),
    st.text(st.characters(exclude_categories=())),
)
SHOT_KEYS = ["direction", "travel", "deflected_at", "lands", "displaced", SURROGATE]
VALUES = st.one_of(
    PLAIN,
    st.lists(PLAIN, max_size=3),
    st.dictionaries(st.sampled_from(SHOT_KEYS), PLAIN | st.dictionaries(st.text(), PLAIN)),
)
OF_A_STEP = [*Observation.__struct_fields__, SURROGATE]
OF_A_REPLY = ["id", "error", "steps", "winners", "protocol", "name", "version", "games"]
OF_A_GAME = ["options", "refuses", "can"]
PLANS = [
    Plan(records=[from_word("tic-tac-toe/a1/a1/think/a2/b1/b2/c1")]),
    Plan(records=[from_word("tictactactic/a1/a1/think/a2/b1/b2/c1")]),
    Plan(records=[from_word("tic-tac-toe/a1")], only_rules=["protocol.judge"]),
]


@given(st.sampled_from(PLANS), st.sampled_from(OF_A_STEP + OF_A_REPLY + OF_A_GAME), VALUES)
@example(PLANS[0], "to_move", 10**30)
@example(PLANS[1], "score", [10**30, 0])
@example(PLANS[0], "reason", SURROGATE)
@example(PLANS[0], "status", SURROGATE)
@example(PLANS[0], "key", SURROGATE)
@example(PLANS[0], "legal", [SURROGATE])
@example(PLANS[0], "name", SURROGATE)
@example(PLANS[1], "choice", {"lands": SURROGATE})
@example(PLANS[2], "winners", [None, 10**30])
@settings(max_examples=60 * SCALE)
def test_no_value_ends_in_a_traceback(plan, key, value):
    sound = make_handler(all_keys=True, can=EVERYTHING)

    def handle(request):
        reply = sound(request)
        if key in OF_A_STEP:
            holders = reply.get("steps", [])[1:]
        elif key in OF_A_GAME:
            holders = reply.get("games", {}).values()
        else:
            holders = [reply] if key in reply or (key == "error" and "id" in reply) else []
        for holder in [reply] if key == "version" else holders:
            holder[key] = value
        return reply

    trace = []
    launch = Launch(handle, trace=trace.append)
    try:
        report, known = updated_list(
            lambda known, diagnose: run(launch, plan, known, diagnose=diagnose),
            KnownFile(),
            accepts_new=True,
        )
    except BadInput:
        assert key in OF_A_REPLY + OF_A_GAME  # which spoil hello
        return
    report.known = None  # so that each failure is shown in full
    texts = [as_text.report_text(report), as_html.render(report), as_junit.render(report)]
    assert "".join([*texts, *trace, known.to_text() if known else ""]).encode()
    assert json.loads(as_json.render(report))["conforms"] == report.conforms
