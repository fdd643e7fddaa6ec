"""What a report says about a fault, and about the readings that an engine follows."""

import sys

import pytest

from tests.conformance.engines import changing, named, patched, quickly, statuses, with_lines
from tests.naive.adapter import SET_UP, defaults, make_handler
from tests.naive.cube import Qubic
from tests.naive.dish import Tictactactic
from tests.zoo.engines import FAULTS, broken_handler
from tests.zoo.judging import THINNER, judged, last_set_up_and_all_readings
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.report.as_text import report_text
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.games import GAMES
from tictacspec.records.files import from_text
from tictacspec.records.record import Record

DEFAULT_READINGS = {name: it for name, it in defaults("tic-tac-turn").items() if name not in SET_UP}

TURN = ["tic-tac-turn"]


@pytest.mark.parametrize(
    ("game", "change", "rule"),
    [
        ("tic-tac-toe", lambda it: it.update(legal=it["legal"] or ["a1"]), "toe.game-over"),
        ("tic-tac-toe", lambda it: it.update(legal=it["legal"][:8]), "toe.move"),
        ("tic-tac-toe", lambda it: it.update(legal=it["legal"] * 2), "protocol.observation"),
        ("tic-tac-toe", lambda it: it.update(reason="occupied"), "protocol.observation"),
        ("tic-tac-toe", lambda it: it.pop("refused", it.pop("reason", 0)), "toe.occupied"),
        ("tic-tac-turn", lambda it: it["legal"].append("1cw"), "turn.rotate.base-fixed"),
        ("tictactactic", lambda it: it.update(hand=[7, 7]), "tactic.setup.balls"),
        ("tictactactic", lambda it: it.update(last_board="." * 9), "protocol.observation"),
    ],
)
def test_an_optional_key_is_compared_wherever_it_is_sent(game, change, rule):
    report = quickly(changing(change, game, all_keys=True), only_rules=[rule])
    assert (report.passed, statuses(report)[rule] in ("failed", "blocked")) == (False, True)


def test_what_the_protocol_does_not_compare_is_not_compared():
    def after_the_end(step):
        if step["status"] != "playing":
            step.update(board="1" * 9, hand=[9, 9], to_move=-1)

    assert quickly(changing(after_the_end, "tictactactic")).conforms


def test_a_long_game_is_shrunk_to_the_seven_moves_that_matter():
    record = from_text(
        "game: tic-tac-turn\nplayers: 3\n"
        "1a1 1b1 1c2  2a4 1cw 3b2 4c3  2cw 1d4 1b3  3c1 4cw 2d2  3a1 2b4 3d3  1c4 1a3 4cw  4a1"
    )
    launch = Launch(patched("tic-tac-turn", with_lines("tic-tac-turn", ["1a1 2a1 3a1 4a1"])))
    [failure] = run(launch, Plan(records=[record])).failures
    assert failure.rule == "turn.line.upright"
    # A record fixes the number of players, and three of them need ten moves.
    assert len(failure.record.moves) == 10
    failure = quickly(launch.target, games=TURN, only_rules=["turn.line.upright"]).failures[0]
    assert (len(failure.record.moves), failure.mismatch.step) == (7, 7)


def test_two_faults_give_two_failures():
    class TwoFaults(Qubic):
        def observe(self):
            seen = super().observe()
            if seen["status"] == "drawn" or seen["board"][0::21] == "1111":
                return {"board": seen["board"], "status": "playing", "to_move": 1}
            return seen

    report = quickly(
        make_handler(games=["qubic"], engines={"qubic": TwoFaults}),
        only_rules=["qubic.draw", "turn.line.corner"],
    )
    assert sorted(named(report)) == ["qubic.draw", "turn.line.corner"]


@pytest.mark.parametrize("limit", [20, 100])
def test_where_no_reading_fits_the_default_judges(limit):
    handle = patched("tic-tac-turn", {"== 24": f"== {limit}"}, listed=False)
    data = report_data(quickly(handle, only_rules=["turn.end.draw"]))
    readings = DEFAULT_READINGS | {"ending": None}
    assert data["rulings"] == {"tic-tac-turn": readings}
    [failure] = data["failures"]
    assert (failure["rule"], failure["options"]["ending"]) == ("turn.end.draw", "24-rotations")
    assert failure["detail"].startswith("No reading of ending fits")
    assert failure["detail"].count("this game goes wrong") == 3


def test_readings_are_detected_in_spite_of_another_fault():
    others = {"ending": "last-peg", "simultaneous": "draw", "take_back": "forbidden"}
    readings = DEFAULT_READINGS | others
    fault = next(it for it in FAULTS if (it.game, it.rule) == (*TURN, "turn.line.corner"))
    handle = broken_handler(fault, listed=False, fixed=readings)
    report = quickly(handle, only_rules=[fault.rule])
    assert (report.games["tic-tac-turn"].run.readings, named(report)) == (readings, [fault.rule])


@pytest.mark.parametrize(
    ("plan", "rules"),
    [
        ({}, []),
        ({"rulings": {"ending": "never"}}, []),
        ({"rulings": {"ending": "last-peg"}}, ["turn.end.draw"]),
        ({"strict": True}, ["turn.end.draw"]),
        ({"strict": True, "rulings": {"ending": "never"}}, []),
    ],
)
def test_a_flag_demands_a_reading(plan, rules):
    engine = make_handler(games=TURN, listed=False, fixed={"ending": "never"})
    report = quickly(engine, only_rules=["turn.end.draw"], **plan)
    assert (named(report), report.games["tic-tac-turn"].run.readings["ending"]) == (rules, "never")


@pytest.mark.parametrize(("strict", "sent"), [(False, False), (True, True)])
def test_an_engine_that_refuses_nothing_gets_a_take_back_only_on_demand(strict, sent):
    handle, games = make_handler(listed=False, refuses="none"), []

    def listening(request):
        games.append(" ".join(request.get("moves", ())))
        return handle(request)

    assert quickly(listening, games=TURN, strict=strict, only_rules=["turn.rotate"]).conforms
    assert any("2cw 2ccw" in game or "3ccw 3cw" in game for game in games) == sent


def test_a_record_is_judged_by_the_readings_that_it_names_or_else_by_the_engines():
    launch = Launch(make_handler(listed=False, fixed={"take_back": "forbidden"}))
    for options, conforms in (({}, True), ({"take_back": "allowed"}, False)):
        record = Record(GAMES["tic-tac-turn"], options, ("2cw", "2ccw"))
        assert run(launch, Plan(records=[record])).conforms == conforms


def test_all_that_went_untested_is_reported():
    def two_players_only(request):
        reply = make_handler(games=TURN, listed=False, refuses="in-play")(request)
        if request["type"] == "hello":
            reply["games"]["tic-tac-turn"]["options"] = {}
        return reply

    report = quickly(two_players_only)
    assert {
        "tic-tac-turn: players=3",
        "tic-tac-turn: players=4",
        "tic-tac-turn: rule turn.end.game-over",
    } <= set(report_data(report)["untested"])
    assert "players=3" in report_text(report)


def test_a_wrong_reply_to_a_probe_counts():
    handle = make_handler(games=TURN, listed=False)

    def wrong_at_first(request):
        reply = handle(request)
        if request.get("id") == 1:
            reply["steps"][0]["to_move"] = 2
        return reply

    assert named(quickly(wrong_at_first)) == ["protocol.stands-alone"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_same_case_twice_goes_to_the_same_adapter(jobs):
    code = (
        "import json, sys; from tests.naive.adapter import make_handler\n"
        "handle, last = make_handler(), None\n"
        "for request in map(json.loads, sys.stdin):\n"
        "    reply, moves = handle(request), request.get('moves')\n"
        "    if moves and moves == last: reply['steps'][0]['to_move'] = 2\n"
        "    last = moves; print(json.dumps(reply), flush=True)"
    )
    report = run(Launch([sys.executable, "-c", code], jobs=jobs), Plan(["tic-tac-toe"], cases=0))
    assert named(report) == ["protocol.stands-alone"]


def test_one_record_cannot_show_that_a_known_failure_has_gone():
    record = from_text("game: tic-tac-toe\na1 a2 b1 b2 c1")
    known = Snapshot(replies={"tic-tac-toe/after-the-end/won-by-1": "crash"})
    report = run(Launch(make_handler()), Plan(records=[record]), known)
    assert (report.passed, report_data(report)["unexpected_passes"]) == (True, [])


def test_a_flag_may_not_contradict_the_record():
    record = from_text("game: tic-tac-turn\ntake_back: allowed")
    with pytest.raises(ValueError, match="take_back=allowed, and --ruling demands forbidden"):
        Plan(records=[record], rulings={"take_back": "forbidden"})


def test_a_record_fails_on_a_rule_that_it_does_not_show():
    def drawn_too_soon(step):
        if step["board"].count(".") == 7:
            step["status"] = "drawn"

    report = run(
        Launch(changing(drawn_too_soon)), Plan(records=[from_text("game: tic-tac-toe\na1 b1")])
    )
    assert named(report) == ["toe.draw"]


def test_what_one_ending_leaves_in_a_hidden_count_is_found():
    class Overshooting(Tictactactic):
        latest = None

        def __init__(self, options):
            super().__init__(options)
            if Overshooting.latest and Overshooting.latest.score[1] == 7:
                self.hand[1] -= 1
            Overshooting.latest = self

    handle = make_handler(games=["tictactactic"], engines={"tictactactic": Overshooting})
    assert named(
        judged(
            last_set_up_and_all_readings(handle),
            only_rules=["protocol.stands-alone"],
            shortened=THINNER,
        )
    ) == ["protocol.stands-alone"]
