"""The words among the moves, keys and `judge`. `tests/zoo` has more broken engines for them."""

import pytest

from tests.conformance.engines import findings, named, patched, quickly, statuses, text, with_lines
from tests.naive.adapter import make_handler
from tests.zoo.engines import EVERYTHING, WORD_FAULTS, broken_handler
from tictacspec.conformance.report.as_json import report_data
from tictacspec.games import GAMES
from tictacspec.protocol.serving import handle

FAULTS = {fault.name: fault for fault in WORD_FAULTS}


@pytest.mark.parametrize(
    ("name", "word", "moves"),
    [
        ("tic-tac-toe: the result outlives the undo", "undo", 6),
        ("qubic: the copy shares its board", "copy", 3),
        ("tic-tac-toe: reset keeps the turn", "reset", 2),
        ("tic-tac-toe: thinking plays the move", "think", 1),
        ("tic-tac-turn: save leaves out rotations_in_a_row", "save", 25),
    ],
)
def test_a_broken_word_is_reported_as_that_in_the_fewest_moves(name, word, moves):
    report = quickly(broken_handler(FAULTS[name], can=["play", word]))
    [failure], [finding] = report.failures, findings(report)
    assert (failure.rule, finding["kind"]) == (f"protocol.{word}", word)
    assert (len(failure.record.moves), word in failure.record.moves) == (moves, True)
    assert [rule for rule, it in statuses(report).items() if it != "passed"] == [failure.rule]


def test_a_broken_rule_is_not_put_down_to_a_word():
    game = "tic-tac-toe"
    report = quickly(patched(game, with_lines(game, ["a1 b1 c1"]), can=EVERYTHING[:-1]))
    assert (named(report), statuses(report)["protocol.undo"]) == (["toe.win"], "blocked")


def test_one_position_with_two_keys_is_shown_as_two_games():
    fault = FAULTS["tic-tac-turn: a rotation changes the key twice"]
    report = quickly(broken_handler(fault), only_rules=["protocol.key"])
    assert (named(report), "one position has several keys" in text(report)) == ([fault.rule], True)


def test_a_list_that_a_rotation_does_not_refresh_is_caught():
    stale = {
        "self.rotate(move)": "self.stale = self.legal_moves()\nself.rotate(move)",
        "self.place(HOLES[move])": "self.stale = None\nself.place(HOLES[move])",
        "PEGS = 16": "PEGS = 16\nstale = None",
        '()), "legal": self.legal_moves()': '()), "legal": self.stale or self.legal_moves()',
    }
    report = quickly(
        patched("tic-tac-turn", stale, all_keys=True), only_rules=["turn.rotate.quarter"]
    )
    assert "The engine's list is the one from before this move." in text(report)


@pytest.mark.parametrize("can", [["play"], ["play", "think"], ["play", "copy"], ["judge"]])
def test_nothing_is_sent_that_is_not_listed_and_the_rest_is_said_to_be_unseen(can):
    handler, thoughts = make_handler(games=["qubic"], can=can), []

    def listening(request):
        thoughts.extend(move for move in request.get("moves", ()) if move == "think")
        return handler(request)  # which raises on what hello didn't list

    report = quickly(listening)
    unseen = (
        ["play"] if can == ["judge"] else ["legal", *(it for it in EVERYTHING if it not in can)]
    )
    assert (report.conforms, report_data(report)["unseen"]) == (True, {"qubic": unseen})
    assert (0 < len(thoughts) <= 12) == ("think" in can)


def test_with_judge_alone_only_the_lines_pass():
    found = statuses(quickly(make_handler(games=["tic-tac-toe"], can=["judge"])))
    passed = [rule for rule, status in found.items() if status == "passed"]
    assert passed == ["toe.win", "protocol.stands-alone", "protocol.judge"]


@pytest.mark.parametrize("game", GAMES)
def test_serve_offers_them_all(game):
    assert handle({"type": "hello", "protocol": 1})["games"][game]["can"] == EVERYTHING
    report = quickly(
        handle, games=[game], only_rules=[f"protocol.{it}" for it in ("key", *EVERYTHING[1:])]
    )
    assert (report.conforms, [*statuses(report).values()]) == (True, ["passed"] * 7)
