"""The verdict on each rule. `tests/zoo` holds it to the same over every broken engine."""

import pytest

from tests.conformance.engines import (
    SEVEN_BALLS,
    changing,
    named,
    patched,
    quickly,
    statuses,
    text,
    with_lines,
)
from tests.naive.adapter import make_handler
from tests.zoo.views import verdicts
from tictacspec.conformance.report import as_html
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.run import suspects
from tictacspec.conformance.run.mismatch import Suspect
from tictacspec.records.decode import BadInput

TURN = "tic-tac-turn"
TWO_SLANTS = with_lines("qubic", ["1a1 2b1 3c1 4d1", "1b1 2b2 3b3 4b4"])
COLUMNS = [f"1{it}1 2{it}2 3{it}3 4{it}4" for it in "abcd"]


def test_each_broken_line_rule_fails_and_innocent_rules_pass():
    found = verdicts(quickly(patched("qubic", TWO_SLANTS)))
    assert {rule: status for rule, status in found.items() if status != "passed"} == {
        "turn.line.slant": "failed",
        "turn.line.slant-both-ways": "failed",
        "turn.line.through-levels": "blocked",
        "turn.win.four": "blocked",
    }


@pytest.mark.parametrize(
    ("plan", "passed"),
    [
        ({"only_rules": ["turn.line.slant-both-ways"]}, False),
        ({"only_rules": ["turn.win.by-rotation"]}, False),
        ({"only_rules": ["turn.place", "turn.rotate.quarter", "turn.line.slant"]}, True),
        ({"skip_rules": ["turn.line.slant-both-ways"]}, True),
        ({"skip_rules": ["turn.line.upright"]}, False),
    ],
)
def test_a_filter_selects_and_does_not_excuse(plan, passed):
    report = quickly(patched(TURN, with_lines(TURN, COLUMNS)), **plan)
    assert report.passed == passed
    assert ("conforms" in text(report), report_data(report)["complete"]) == (False, False)


def test_a_skipped_rule_excuses_no_wrong_reply_and_the_report_points_to_the_list():
    engine = patched("tictactactic", SEVEN_BALLS)
    report = quickly(engine, skip_rules=["tactic.round.solo"])
    assert (report.passed, "list it with --write-known-failures" in text(report)) == (False, True)


@pytest.mark.parametrize("rule", ["toe.setup", "tactic.setup.balls"])
def test_a_filter_that_leaves_a_game_no_case_is_an_error(rule):
    with pytest.raises(BadInput, match=r"leaves out every case of .* --write-known-failures"):
        quickly(make_handler(games=["tictactactic", "tic-tac-toe"]), skip_rules=[rule])


def test_a_wrong_reply_is_red_whichever_rule_is_to_blame():
    def wrong_at_the_start(step):
        if step["board"] == "." * 9:
            step["legal"] = step["legal"] * 2

    report = quickly(changing(wrong_at_the_start, all_keys=True), only_rules=["toe.draw"])
    assert (report.passed, verdicts(report)) == (False, {"toe.draw": "blocked"})


@pytest.mark.parametrize("plan", [{}, {"skip_rules": ["tactic.displace"]}])
def test_no_exit_status_depends_on_the_ranked_tables(monkeypatch, plan):
    monkeypatch.setattr(suspects, "_suspects", lambda *_: (Suspect(0, "tactic.displace.out"),))
    readings = {"halfway": "at-least", "next_starter": "loser", "final_score": "five"}
    assert quickly(
        make_handler(games=["tictactactic"], listed=False, fixed=readings), **plan
    ).passed
    assert not quickly(patched("tictactactic", SEVEN_BALLS), **plan).passed


def test_a_rule_whose_cases_go_wrong_earlier_is_blocked_and_the_cases_are_counted():
    report = quickly(patched(TURN, {'if direction == "cw":': 'if direction != "cw":'}))
    found, data = verdicts(report), report_data(report)
    rules = ("turn.rotate.quarter", "turn.win.by-rotation", "turn.place.any-hole")
    assert [found[rule] for rule in rules] == ["failed", "blocked", "passed"]
    assert found["turn.rotate.one-level"] != "failed"
    # Each of the 16 holes of a level, under each of the six rotations, at the least.
    assert data["failed_cases"] >= data["rules"][TURN]["turn.rotate.quarter"]["failed"] >= 96
    assert f"{data['failed_cases']:,} of {data['cases']:,} cases failed" in text(report)


def test_a_fault_that_only_a_generated_game_shows_fails_a_rule():
    def only_generated(handle):
        fixed = set()

        def listen(request):
            fixed.add(tuple(request.get("moves", ())))
            return sound(request)

        quickly(listen, cases=0)
        return lambda it: (sound if tuple(it.get("moves", ())) in fixed else handle)(it)

    def second_move_is_free(step):
        if step["board"].count(".") == 62:
            step["to_move"] = 2

    sound = make_handler(games=["qubic"])
    handler = only_generated(changing(second_move_is_free, "qubic"))
    report = quickly(handler)
    assert (report.passed, statuses(report)["turn.move.one-each"]) == (False, "failed")
    assert quickly(handler, only_rules=["turn.move.one-each"]).passed  # it sends no such game


def test_an_untested_rule_says_why():
    report = quickly(make_handler(games=["qubic"], refuses="in-play"))
    rule = report_data(report)["rules"]["qubic"]["turn.end.game-over"]
    assert (report.conforms, rule["status"]) == (True, "untested")
    assert '"refuses": "in-play"' in rule["reason"]


def test_a_wrong_optional_key_does_not_hide_the_rest():
    def two_faults(step):
        step["legal"] = step["legal"] * 2
        if step["status"] == "drawn":
            step.update(status="won", winner=1)

    found = statuses(quickly(changing(two_faults, all_keys=True)))
    rules = ("protocol.observation", "toe.draw", "toe.move")
    assert [found[rule] for rule in rules] == ["failed", "failed", "passed"]


def test_a_crash_in_one_family_blocks_its_rules_and_no_others():
    crash = {"return EMPTY not in self.cells": "assert EMPTY in self.cells"}
    report = quickly(patched("qubic", crash, TWO_SLANTS))
    found, rules = verdicts(report), ("qubic.draw", "turn.line.slant", "turn.line.level")
    assert [found[rule] for rule in rules] == ["blocked", "failed", "passed"]
    assert "the rest of full-boards, after 20 restarts" in text(report)


@pytest.mark.parametrize("plan", [{"skip_rules": ["toe.move"]}, {"only_rules": ["toe.win"]}])
def test_a_filter_cannot_hide_a_fault_that_spoils_every_case(plan):
    report = quickly(changing(lambda step: step.update(to_move=7)), **plan)
    assert (report.passed, named(report)) == (False, ["toe.setup"])


def test_a_key_that_is_null_is_no_key():
    report = quickly(changing(lambda step: step.update(key=None, legal=None)))
    assert (report.conforms, "protocol.key" in statuses(report)) == (True, False)
    assert "Your adapter doesn't send `legal` or `key`, so they weren't checked." in text(report)


def test_the_report_leads_with_the_status_and_names_no_other_game():
    def no_draw(step):
        if step["status"] == "drawn":
            step.update(status="playing", to_move=2, legal=["a1"])

    said = text(quickly(changing(no_draw, all_keys=True)))
    assert 'status: expected "drawn", got "playing"' in said
    assert "legal:" not in said.partition("status:")[0]
    assert "qubic" not in said


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: it.update(to_move=0), "to_move: expected 1, got 0"),
        (
            lambda it: it["legal"].append("a1") if it["board"][0] == "1" else 0,
            "lists a1, which can't",
        ),
        (lambda it: it.update(legal=it["legal"][1:]), "legal: leaves out a1 "),
        (lambda it: it["legal"].append("x\n::error::x"), r'lists "x\n::error::x", which'),
    ],
)
def test_a_failure_says_what_differs(change, words):
    said = text(quickly(changing(change, all_keys=True)))
    assert (words in said, "differ" in said) == (True, False)


def test_the_last_line_leads_with_what_went_wrong():
    sound = make_handler(games=["qubic"])
    report = quickly(lambda it: {"id": it["id"], "error": "no"} if "id" in it else sound(it))
    assert text(report).endswith("does not conform: the adapter raised an error in all 3 cases.")


def swap_the_players(step):
    step["board"] = step["board"].translate(str.maketrans("12", "21"))
    step.update({key: 3 - step[key] for key in ("to_move", "winner") if step.get(key)})


@pytest.mark.parametrize(
    ("game", "change"),
    [
        ("tic-tac-toe", swap_the_players),
        ("tic-tac-toe", lambda it: it.update(winner=it.get("winner") and 3 - it["winner"])),
        ("tictactactic", lambda it: it.update(score=it["score"][::-1])),
    ],
)
def test_swapped_players_get_a_hint(game, change):
    rule = "toe.win" if game == "tic-tac-toe" else "tactic.row.double"
    assert "The players look swapped" in text(quickly(changing(change, game), only_rules=[rule]))


def test_the_html_report_shows_code_as_code_and_keeps_a_command_on_one_line():
    page = as_html.render(quickly(changing(lambda step: step.update(to_move=0))))
    assert ("`" in page, "<code>to_move</code> is 1 or 2" in page) == (False, True)
    assert '<pre class="command">tictacspec conform --moves=tic-tac-toe --</pre>' in page
