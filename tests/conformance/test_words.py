"""The words among the moves, keys and `judge`. `tests/zoo` has more broken engines for them."""

import time
from itertools import count, pairwise, product

import pytest

from tests.conformance.engines import findings, named, patched, quickly, statuses, text, with_lines
from tests.naive.adapter import make_handler
from tests.naive.words import Player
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
    rules = [f"protocol.{word}", "toe", "turn.place", "turn.rotate.take-back"]
    report = quickly(broken_handler(FAULTS[name], can=["play", word]), only_rules=rules)
    [failure], [finding] = report.failures, findings(report)
    assert (failure.rule, finding["kind"]) == (f"protocol.{word}", word)
    assert (len(failure.record.moves), word in failure.record.moves) == (moves, True)
    assert [rule for rule, it in statuses(report).items() if it != "passed"] == [failure.rule]


def test_a_broken_rule_is_not_put_down_to_a_word():
    game = "tic-tac-toe"
    report = quickly(patched(game, with_lines(game, ["a1 b1 c1"]), can=EVERYTHING[:-1]))
    assert (named(report), statuses(report)["protocol.undo"]) == (["toe.win"], "blocked")


class SavesItsMoves(Player):
    """It saves a game as its list of moves, and an undo leaves that list as it is."""

    def do(self, move):
        reasons = super().do(move)
        if move not in ("undo", "save") and not reasons:
            self.moves = [*getattr(self, "moves", ()), move]
        return reasons

    def save(self):
        self.engine, self.history = self.kind(self.options), []
        for move in getattr(self, "moves", ()):
            self.engine.play(move)


def test_a_save_that_brings_back_an_undone_peg_is_caught():
    engine = make_handler(games=["qubic"], can=["play", "undo", "save"], player=SavesItsMoves)
    [failure] = quickly(engine, only_rules=["protocol.undo", "protocol.save"]).failures
    assert (failure.record.moves[1:], failure.name) == (
        ("undo", "save"),
        "protocol.save or protocol.undo",
    )


def requests_to(game, can, **plan):
    handler, games = make_handler(games=[game], can=can), []
    report = quickly(
        lambda request: games.append(request.get("moves", [])) or handler(request), **plan
    )
    assert report.passed
    return report, games


@pytest.mark.parametrize("game", GAMES)
def test_every_order_of_two_words_that_the_protocol_allows_is_sent(game):
    words = ("undo", "copy", "back", "save", "reset", "think")
    rules = [f"protocol.{word}" for word in words if word != "back"]
    _, games = requests_to(game, EVERYTHING, only_rules=rules, cases=0)
    named = ([move if move in words else "" for move in moves] for moves in games)
    sent = {pair for moves in named for pair in pairwise(moves) if all(pair)}
    forbidden = {(word, "undo") for word in ("copy", "back", "save", "reset")}
    forbidden |= {("copy", "copy"), ("copy", "reset"), ("back", "back"), ("reset", "back")}
    assert sent == set(product(words, repeat=2)) - forbidden


def test_a_skipped_word_is_never_sent():
    _, games = requests_to(
        "tic-tac-toe", EVERYTHING, skip_rules=["protocol.undo", "protocol.think"]
    )
    assert {move for moves in games for move in moves if len(move) > 2} == {
        *("copy", "back", "save", "reset")
    }


def test_think_is_tried_in_all_4520_live_positions_of_tic_tac_toe():
    """There are 5,478 positions, of which 958 are final."""
    _, games = requests_to(
        "tic-tac-toe", ["play", "think"], only_rules=["protocol.think"], shortened=()
    )
    before = (moves[:-1] for moves in games if moves[-1:] == ["think"])
    assert len({(frozenset(moves[::2]), frozenset(moves[1::2])) for moves in before}) == 5478 - 958


def test_no_clock_changes_the_cases_of_think(monkeypatch):
    def sent():
        return requests_to("qubic", ["play", "think"], only_rules=["protocol.think"], shortened=())

    at_full_speed, minutes = sent()[1], count(step=60)
    for clock in ("monotonic", "perf_counter", "time"):
        monkeypatch.setattr(time, clock, lambda: next(minutes))
    assert (sent()[1], len(at_full_speed) > 300) == (at_full_speed, True)


@pytest.mark.parametrize("game", ["tic-tac-turn", "tictactactic"])
def test_a_key_that_lacks_the_player_to_move_is_caught_without_any_word(game):
    engine = broken_handler(FAULTS[f"{game}: the key lacks the player to move"], can=["play"])
    report = quickly(engine, shortened=(), only_rules=["protocol.key"])
    assert (named(report), "positions share a key" in text(report)) == (["protocol.key"], True)


def test_one_position_with_two_keys_is_shown_as_two_games():
    fault = FAULTS["tic-tac-turn: a rotation changes the key twice"]
    report = quickly(broken_handler(fault), shortened=(), only_rules=["protocol.key"])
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

    report = quickly(listening, shortened=["covers", "judge-covers", "near-lines"])
    unseen = (
        ["play"] if can == ["judge"] else ["legal", *(it for it in EVERYTHING if it not in can)]
    )
    assert (report.conforms, report_data(report)["unseen"]) == (True, {"qubic": unseen})
    assert (len(thoughts) >= 300) == ("think" in can)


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
