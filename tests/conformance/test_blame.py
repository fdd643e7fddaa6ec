"""A rule fails only if a game shows that it is the cause. The others are blocked."""

import random

import pytest

from tests.conformance.engines import (
    NEVER_CLEARED,
    NO_DRAW,
    SEVEN_BALLS,
    TOE,
    changing,
    failed,
    findings,
    named,
    patched,
    quickly,
    rerun,
    statuses,
    text,
    with_lines,
)
from tests.naive.adapter import make_handler
from tests.naive.words import Player
from tests.zoo.engines import EVERYTHING
from tests.zoo.judging import judged
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.rerun import from_word

TRANSPOSED = {
    '"".join(self.cells)': '"".join(self.cells[at] for at in (0, 3, 6, 1, 4, 7, 2, 5, 8))'
}


def test_seven_balls_in_every_round_fails_one_rule_and_blocks_others_by_it():
    report = quickly(patched("tictactactic", SEVEN_BALLS))
    assert failed(report) == named(report) == ["tactic.round.balls-won"]
    assert [(own["kind"], own["rule"]) for own in findings(report)] == [
        ("full-hands", "tactic.round.balls-won")
    ]
    halfway = report_data(report)["rules"]["tictactactic"]["tactic.foul.halfway"]
    assert (halfway["status"], halfway["blocked_by"]) == ("blocked", ["tactic.round.balls-won"])
    assert ("rules can't be checked" in text(report), "foul.halfway" in text(report)) == (
        True,
        False,
    )


def test_one_fault_in_the_list_of_moves_hides_no_other():
    def two_faults(step):
        step["legal"] = [move for move in step["legal"] if "cw" not in move]
        if step["status"] != "playing":
            step["legal"] = ["4d4"]

    report = quickly(
        changing(two_faults, "tic-tac-turn", all_keys=True),
        only_rules=["turn.end.game-over", "protocol.observation"],
    )
    assert (failed(report), len(report.failures)) == (["protocol.observation"], 2)
    assert ("leaves out 2cw" in text(report), "lists 4d4" in text(report)) == (True, True)


def test_a_line_that_wins_for_the_opponent_fails_its_own_rule():
    line = "[self.cells[HOLES[hole]] for hole in ('1a4', '2a3', '3a2', '4a1')]"
    is_own = f"{line} == [str(player)] * 4"
    patch = {"self.winner = player": f"self.winner = 3 - player if {is_own} else player"}
    assert failed(quickly(patched("qubic", patch), only_rules=["turn.line"])) == [
        "turn.line.slant-both-ways"
    ]


def test_a_step_that_two_faults_spoil_together_fails_no_third_rule():
    """The missing row, made by the ninth ball, ends in neither a win nor a draw."""
    report = quickly(patched(TOE, with_lines(TOE, ["a1 b1 c1"]), NO_DRAW))
    assert (failed(report), statuses(report)["toe.row-first"]) == (
        ["toe.win", "toe.draw"],
        "blocked",
    )


def test_a_last_board_that_is_out_of_date_fails_no_rule_of_the_game():
    stale = {"def replay(self):\n        self.last_board = self.board()": "def replay(self):"}
    assert failed(
        quickly(
            patched("tictactactic", stale, all_keys=True),
            only_rules=["tactic.round.replay", "tactic.round.full", "protocol.observation"],
        )
    ) == ["protocol.observation"]


def test_a_wrong_list_of_moves_fails_no_rule_that_the_engine_keeps():
    everywhere = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]
    report = quickly(changing(lambda step: step.update(legal=everywhere), all_keys=True))
    assert (failed(report), len(report.failures)) == (["protocol.observation"], 1)
    assert [statuses(report)[rule] for rule in ("toe.occupied", "toe.game-over")] == ["blocked"] * 2


def test_a_rule_fails_if_the_engine_also_plays_what_it_wrongly_lists():
    report = quickly(patched(TOE, {'return ["occupied"]': "return []"}, all_keys=True))
    assert failed(report) == ["toe.occupied"]


def test_a_board_that_is_never_cleared_fails_no_rule_of_the_set_up():
    engine = patched(TOE, NEVER_CLEARED, TRANSPOSED)
    report = quickly(engine)
    assert failed(report) == ["protocol.stands-alone"]
    assert [rerun(engine, own).passed for own in report_data(report)["failures"]] == [False] * len(
        report.failures
    )


class UndoKeepsTheTurn(Player):
    def undo(self):
        to_move = self.engine.to_move
        super().undo()
        self.engine.to_move = to_move

    def think(self):
        super().think()
        self.do(self.choice)
        self.undo()


class ThinksOnlyIfNobodyWins(Player):
    def think(self):
        super().think()
        if self.engine.cells[4:6] == ["1", "1"]:
            self.choice = None


def test_think_is_not_blamed_for_what_it_calls():
    undoing = make_handler(games=[TOE], can=EVERYTHING, player=UndoKeepsTheTurn)
    false_win = with_lines(TOE, false=["b2 c2 a3"])
    winning = patched(TOE, false_win, can=["play", "think"])
    reports = [quickly(engine) for engine in (undoing, winning)]
    assert [named(report) for report in reports] == [["protocol.undo"], ["toe.win"]]
    assert [statuses(report)["protocol.think"] for report in reports] == ["blocked"] * 2


def test_think_fails_where_nothing_else_does():
    engine = make_handler(games=[TOE], can=["play", "think"], player=ThinksOnlyIfNobodyWins)
    assert failed(quickly(engine)) == ["protocol.think"]


def test_where_two_rules_look_alike_neither_fails():
    def first_two_swapped(step):
        step["board"] = step["board"][1::-1] + step["board"][2:]

    report = quickly(changing(first_two_swapped))
    [failure] = report_data(report)["failures"]
    assert (report.passed, failed(report)) == (False, [])
    assert (failure["rule"], failure["other_rules"]) == ("toe.move", ["protocol.board"])
    assert "FAIL tic-tac-toe: toe.move or protocol.board" in text(report)


def test_a_rerun_line_names_only_the_options_that_matter():
    engine = patched("tictactactic", {"if travel == 180 and": "if False and"})
    [failure] = report_data(judged(engine, cases=0, only_rules=["tactic.foul.halfway"]))["failures"]
    assert "--moves=tictactactic/halfway=more-than/a1+travel=180 " in failure["rerun"]
    assert not rerun(engine, failure).passed


@pytest.mark.parametrize("seed", range(3))
def test_an_engine_that_tosses_a_coin_is_said_to_vary(seed):
    handle, coin = make_handler(games=[TOE]), random.Random(seed)

    def tossing(request):
        reply = handle(request)
        if "steps" in reply:
            reply["steps"][0]["to_move"] = coin.choice((1, 2))
        return reply

    report = quickly(tossing)
    [finding], [failure] = findings(report), report_data(report)["failures"]
    assert (finding["kind"], failed(report)) == ("varies", ["protocol.stands-alone"])
    assert ("replies vary" in finding["text"], "--moves" in failure["rerun"]) == (True, False)


def test_a_fault_that_needs_many_games_before_it_gets_the_whole_run_as_its_rerun_line():
    tiring = {
        "class TicTacToe:": "class TicTacToe:\n    games = 0",
        "self.to_move = 1": "TicTacToe.games += 1\nself.to_move = 1 + (TicTacToe.games > 1500)",
    }
    report = quickly(patched(TOE, tiring), shortened=())
    [failure] = report_data(report)["failures"]
    assert failure["rerun"] == "tictacspec conform --cases=20 --"
    assert failed(report) == ["protocol.stands-alone"]


@pytest.mark.parametrize(
    ("rule", "patch"),
    [
        ("tactic.displace.lands", {"= lifted[source]": "= self.to_move"}),
        (
            "tactic.displace.out",
            {'if target != "out":': 'target = target.replace("out", source)\nif True:'},
        ),
    ],
)
def test_a_wrong_knock_is_shown_by_a_fair_shot_and_its_rerun_blames_the_same_rule(rule, patch):
    engine = patched("tictactactic", patch)
    report = quickly(engine, only_rules=[rule])
    [failure] = report_data(report)["failures"]
    assert (failure["rule"], failed(rerun(engine, failure))) == (rule, [rule])
    assert "foul_displacement" not in failure["rerun"]


def test_an_error_in_only_the_longest_game_blocks_a_rule_and_gives_the_length():
    sound = make_handler(games=["tictactactic"])

    def overflowing(request):
        assert len(request.get("moves", ())) <= 600
        return sound(request)

    report = quickly(overflowing, cases=0)
    assert ("blocked" in statuses(report).values(), failed(report)) == (True, [])
    [failure] = report_data(report)["failures"]
    length = len(failure["moves"])
    assert length > 600
    assert f"Length: {length} moves" in text(report)


def test_a_move_of_a_record_that_the_engine_cannot_be_sent_is_named():
    report = judged(make_handler(games=[TOE]), records=[from_word(f"{TOE}/a1/undo")])
    assert "in the hello rules out: undo" in text(report)
