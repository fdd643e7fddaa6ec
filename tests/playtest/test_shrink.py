"""The shrinker finds the shortest and plainest game, where that is known from the rules."""

from random import Random

import pytest

from tictacspec import Shot
from tictacspec.games import GAMES
from tictacspec.playtest.shrink import shrink
from tictacspec.playtest.steering.whole_games import whole_game
from tictacspec.records.record import Record
from tictacspec.records.session import Session, is_word


def up_to(is_wanted):
    """Return a test that fails a game at its first wanted move."""

    def test(record):
        session = Session(record.game, record.opening())
        for move in record.moves:
            if not (is_word(move) and session.objection(move)):
                session.play(move)
                if is_wanted(move, session.steps[-1]):
                    return session.moves
        return None

    return test


def shrunk(game, test, options=None, choices=None):
    """Shrink the first steered game that fails the test."""
    game, options, random = GAMES[game], options or {}, Random(0)
    while True:
        session = Session(game, game.start(options))
        for move in whole_game(session, random, illegal=True):
            session.play(move)
        if moves := test(Record(game, options, tuple(session.moves))):
            return shrink(Record(game, options, tuple(moves)), test, choices or {})


@pytest.mark.parametrize(
    ("game", "rule", "shortest"),
    [
        ("tic-tac-toe", "toe.win", 5),
        ("qubic", "turn.line.corner", 7),
        ("tic-tac-turn", "turn.win.four", 7),
        ("tic-tac-turn", "turn.rotate.take-back", 2),
        ("tictactactic", "tactic.displace.out", 2),
        ("tictactactic", "tactic.row.wins", 5),
    ],
)
def test_a_game_is_cut_to_the_fewest_moves(game, rule, shortest):
    assert len(shrunk(game, up_to(lambda _, step: rule in step.rules)).moves) == shortest


def test_a_shot_keeps_only_the_parts_that_matter():
    first, last = shrunk(
        "tictactactic", up_to(lambda shot, step: "tactic.displace.out" in step.rules)
    ).moves
    assert first == Shot(first.lands)
    assert last == Shot(last.lands, displaced={first.lands: "out"})


def test_degrees_that_matter_become_round():
    failing = Record(GAMES["tictactactic"], {}, (Shot("a1", travel=9_631, deflected_at=4_000),))
    test = up_to(lambda shot, _: shot.travel > 400)
    assert shrink(failing, test, {}).moves == (Shot("a1", travel=720),)


def test_only_an_option_with_choices_changes():
    test = up_to(lambda _, step: step.position.outcome)
    options = {"players": 4, "ending": "never"}
    record = shrunk("tic-tac-turn", test, options, choices={"players": [3, 4]})
    assert (record.options, len(record.moves)) == ({"players": 3, "ending": "never"}, 10)


def test_only_the_words_that_matter_stay():
    moves = "a1 undo b2 copy c3 back think a3 save b1 undo"
    failing = Record(GAMES["tic-tac-toe"], {}, tuple(moves.split()))
    test = up_to(lambda move, step: move == "undo" and "1" in step.position.board)
    assert list(map(is_word, shrink(failing, test, {}).moves)) == [False, False, True]
