"""Each word is tested after every kind of move, and `think` on one board in every state."""

import zlib

import pytest

from tests.conformance.engines import TOE, findings, named, quickly, text, with_lines
from tests.naive.adapter import make_handler
from tests.naive.toe import TicTacToe
from tests.naive.words import Player
from tests.zoo import engines
from tests.zoo.fault import Fault
from tests.zoo.judging import judged

TURN, TACTIC = "tic-tac-turn", "tictactactic"
TOP = "a1 b1 c1"
DEFAULTS = {"simultaneous": "turn-order", "ending": "24-rotations", "take_back": "forbidden"}


class LosesABall(Player):
    """After a shot that both scores and knocks a ball out, `word` loses a ball from a hand."""

    word, is_due = None, False

    def do(self, move):
        score = dict(self.engine.score)
        reasons = super().do(move)
        if move == self.word and self.is_due:
            self.engine.hand[2] -= 1
        is_knock_out = isinstance(move, dict) and "out" in move["displaced"].values()
        self.is_due = is_knock_out and self.engine.score != score
        return reasons


@pytest.mark.parametrize("word", ["undo", "copy", "save"])
def test_a_word_that_goes_wrong_only_where_two_rules_meet_is_caught(word):
    player = type("Faulty", (LosesABall,), {"word": word})
    engine = make_handler(games=[TACTIC], can=["play", word], player=player)
    report = quickly(engine, only_rules=[f"protocol.{word}"], shortened=["displacements"])
    assert named(report) == [f"protocol.{word}"]


class KeepsItsChoices(Player):
    """It chooses a rotation on one board in thirty, and remembers each choice by the board."""

    def think(self):
        board, legal = self.engine.observe()["board"], self.engine.optional_keys()["legal"]
        digest = zlib.crc32(board.encode())
        self.choices = getattr(self, "choices", {})
        self.choice = self.choices.setdefault(board, legal[0 if digest % 30 else -1 - digest % 4])


def test_a_choice_that_is_kept_by_the_board_alone_is_caught():
    engine = make_handler(games=[TURN], can=["play", "think"], player=KeepsItsChoices)
    report = judged(engine, only_rules=["protocol.think"], rulings=DEFAULTS, shortened=["kinds"])
    [failure] = report.failures
    assert (failure.rule, failure.record.moves.count("think")) == ("protocol.think", 2)


class CountsEveryRotation(Player):
    def do(self, move):
        reasons = super().do(move)
        if not reasons and move.endswith("cw"):
            self.engine.total = getattr(self.engine, "total", 0) + 1
        return reasons

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.engine.total = 0

    def key(self):
        return f"{super().key()} {self.engine.total}"


@pytest.mark.parametrize("plan", [{}, {"only_rules": ["protocol.undo", "protocol.copy"]}])
def test_a_broken_key_is_not_put_down_to_a_word(plan):
    engine = make_handler(games=[TURN], can=["play", "undo", "copy"], player=CountsEveryRotation)
    report = quickly(engine, cases=0, **plan)
    [failure] = report.failures
    assert (failure.name, [it["kind"] for it in findings(report)]) == ("protocol.key", ["key"])
    assert not {"undo", "copy"} & {*failure.earlier.moves, *failure.record.moves}
    assert "The same position had another key" in text(report)


class UndoKeepsTheKey(Player):
    salt = 0

    def undo(self):
        super().undo()
        self.salt += 1

    def key(self):
        return f"{super().key()} {self.salt}"


def test_a_word_that_spoils_the_key_is_blamed():
    engine = make_handler(games=["tic-tac-toe"], can=["play", "undo"], player=UndoKeepsTheKey)
    assert [failure.name for failure in quickly(engine).failures] == ["protocol.undo"]


class UndoKeepsTheWinner(Player):
    def undo(self):
        status, winner = self.engine.status, self.engine.winner
        super().undo()
        self.engine.status, self.engine.winner = status, winner


def test_a_broken_undo_hides_no_missing_row_and_is_not_hidden_by_it():
    without_a_row = {TOE: engines.patched(TicTacToe, Fault(TOE, "", "", with_lines(TOE, [TOP])))}
    engine = make_handler(
        games=[TOE], engines=without_a_row, can=["play", "undo"], player=UndoKeepsTheWinner
    )
    report = quickly(engine)
    assert named(report) == ["toe.win", "protocol.undo"]
    assert [finding["kind"] for finding in findings(report)] == ["missing-line", "undo"]
