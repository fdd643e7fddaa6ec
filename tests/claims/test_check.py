"""`claims.check` proves true claims, refutes false ones with a game, and otherwise says why not."""

import _thread
import functools
import math
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
import z3

import tictacspec
from tictacspec import InvalidOption, claims
from tictacspec.games import game_named
from tictacspec.records.files import read_record
from tictacspec_proofs.claims import games
from tictacspec_proofs.interpreter import Interpreter
from tictacspec_proofs.symbolic.solver import smtlib, solve
from tictacspec_proofs.symbolic.terms import number

QUBIC_LINES = tictacspec.lines("qubic")
# Player 1 holds the first five, and player 2 the others. Chance never brings that about.
RARE_HOLES = ["1a1", "1b3", "2c2", "3d1", "4a4", "1d2", "2a3", "3b4", "4c1", "4d3"]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


@pytest.fixture
def few_games(monkeypatch):
    """Try fewer games before answering `unknown`, to save time."""
    monkeypatch.setattr("tictacspec_proofs.claims.moves._GAMES_IN_ALL", 25)


def last_move_of(record):
    """Play a record through the public API, and return the claim's arguments for its last move."""
    after = tictacspec.new_game(record["game"], **record["options"])
    for move in record["moves"]:
        before, after = after, after.play(move)
    return before, tictacspec.Shot(**move) if isinstance(move, dict) else move, after


def assert_refuted(result, claim):
    assert result.status == "refuted", result
    assert not result
    assert not claim(*last_move_of(result.record))


# True claims


def turns_alternate(before, move, after):
    return after.outcome is not None or after.to_move != before.to_move


def the_move_was_listed(before, move, after):
    return move in before.legal_moves()


def the_winner_has_a_line(before, move, after):
    winner = after.outcome and after.outcome.winner
    return not winner or any(all(after.owner(x) == winner for x in line) for line in QUBIC_LINES)


def one_hole_is_filled(before, move, after):
    return after.board.count(".") == before.board.count(".") - 1


def trays_never_fill(before, move, after):
    return all(new <= old for new, old in zip(after.hand, before.hand, strict=True))


def the_bottom_level_never_turns(before, move, after):
    return not move.endswith("cw") or after.board[:16] == before.board[:16]


def only_one_player_scores(before, move, after):
    return after.score[0] == before.score[0] or after.score[1] == before.score[1]


def a_miss_never_scores(before, move, after):
    return move.lands != "miss" or after.score == before.score


def only_the_mover_wins(before, move, after):
    return after.outcome is None or after.outcome.winner in (None, before.to_move)


@pytest.mark.parametrize(
    ("game", "claim"),
    [
        ("tic-tac-toe", only_the_mover_wins),
        ("qubic", only_the_mover_wins),
        ("qubic", turns_alternate),
        slow("tic-tac-turn", trays_never_fill),
        ("tictactactic", only_one_player_scores),
        slow("qubic", one_hole_is_filled),
        slow("tic-tac-turn", the_move_was_listed),
        slow("tic-tac-turn", the_bottom_level_never_turns),
    ],
)
def test_a_true_claim_is_proved(game, claim):
    result = claims.check(game, claim, seconds=600)
    assert (result.status, result.record, bool(result)) == ("proved", None, True), result
    assert str(result).startswith(f"proved: {claim.__name__} holds for every accepted move")


def test_only_the_options_given_are_fixed():
    def two_or_three_play(before, move, after):
        return len(before.hand) < 4

    result = claims.check("tic-tac-turn", two_or_three_play, players=3)
    assert result.status == "proved"
    assert "under players=3 and all values of the other options" in str(result)
    result = claims.check("tic-tac-turn", two_or_three_play, ending="never")
    assert_refuted(result, two_or_three_play)
    assert result.record["options"] == {"players": 4, "ending": "never"}


# False claims


def somebody_wins(before, move, after):
    return after.outcome is None or after.outcome.winner is not None


@pytest.mark.parametrize(
    ("game", "claim"),
    [
        ("tic-tac-toe", somebody_wins),
        ("qubic", lambda before, move, after: after.outcome is None),
        ("tic-tac-turn", only_the_mover_wins),
        ("tictactactic", a_miss_never_scores),
    ],
)
def test_a_false_claim_is_refuted_by_a_game(game, claim):
    result = claims.check(game, claim)
    assert_refuted(result, claim)
    assert "returns False for the last move of this game" in str(result)
    assert result.record["game"] == game


def is_rare(position):
    return [position.owner(hole) for hole in RARE_HOLES] == [1] * 5 + [2] * 5


def never_rare(before, move, after):
    return not is_rare(after)


def never_turned_into_rare(before, move, after):
    return not (move == "3ccw" and is_rare(after))


def never_one_exact_shot(before, move, after):
    return (move.lands, move.travel, before.score) != ("b2", 12345, (2, 1))


@pytest.mark.parametrize(
    ("game", "claim"),
    [
        ("qubic", never_rare),
        slow("tic-tac-turn", never_turned_into_rare),
        slow("tictactactic", never_one_exact_shot),
    ],
)
def test_the_solver_refutes_what_trial_games_miss(game, claim):
    trials = islice(games.steered_games(game_named(game), {}), 20)
    assert not any(games.breach_in(record, claim, math.inf) for record in trials)
    assert_refuted(claims.check(game, claim, seconds=600), claim)


def test_a_counterexample_is_short_and_plain_and_shows_the_board_that_was_judged():
    result = claims.check("tictactactic", a_miss_never_scores)
    moves = result.record["moves"]
    # Three balls make the row. The opponent's miss can be the sixth shot, and no earlier one.
    assert (len(moves), result.record["options"]) == (6, {})
    assert {(x["travel"], x["direction"], x["deflected_at"]) for x in moves} == {(270, "cw", None)}
    assert [len(move["displaced"]) for move in moves] == [0] * 5 + [1]
    board = str(result).partition("It ended the round, with this board:\n")[2].splitlines()[1:4]
    assert "".join(row[3:] for row in board).count("1") == 3


def test_a_shot_that_the_solver_found_is_made_plain():
    def no_late_miss_at_two_one(before, move, after):
        return (move.lands, before.score, before.hand) != ("miss", (2, 1), (1, 1))

    result = claims.check("tictactactic", no_late_miss_at_two_one)
    assert_refuted(result, no_late_miss_at_two_one)
    assert {move["travel"] for move in result.record["moves"]} == {270}


def test_python_overrules_an_interpreter_that_is_wrong(monkeypatch, few_games):
    monkeypatch.setattr(Interpreter, "_builtin_abs", lambda self, value: 0)
    result = claims.check("qubic", lambda before, move, after: not (is_rare(after) and abs(1)))
    assert result.status == "refuted" or "Python disagrees" in str(result), result


@pytest.mark.soak
def test_a_claim_that_raises_is_refuted():
    def divides(before, move, after):
        return 1 // (not is_rare(after))

    result = claims.check("qubic", divides, seconds=600)
    assert "raises ZeroDivisionError" in str(result)
    assert is_rare(last_move_of(result.record)[2])


class Verdict:
    def __init__(self, is_true):
        self.is_true = is_true

    def __bool__(self):
        return self.is_true


@functools.cache
def cached(before, move, after):
    return not is_rare(after)


def by_an_object(before, move, after):
    return Verdict(not is_rare(after))


def by_a_shared_row(before, move, after):
    row = []
    rows = [row] * before.to_move
    if is_rare(after):
        row.append(move)
    return not rows[0]


def by_a_growing_list(before, move, after):
    seen = [1]
    seen.extend(len(seen) for _ in range(2))
    return seen != [1, 1, 2] or not is_rare(after)


def by_late_binding(before, move, after):
    verdict = True
    verdicts = (verdict for _ in range(1))
    verdict = not is_rare(after)
    return all(verdicts)


def by_finally(before, move, after):
    try:
        return True
    finally:
        if is_rare(after):
            return False  # noqa: B012


def by_a_swallowed_obstacle(before, move, after):
    try:
        return not is_rare(after) or hash(1) == 2
    except Exception:
        return True


class Place:
    def __init__(self, is_odd):
        self.is_odd = is_odd

    def __repr__(self):
        return ("here",)[self.is_odd]


def by_a_message_that_raises(before, move, after):
    try:
        before.play(Place(is_rare(after)))
    except tictacspec.MalformedMove:
        return True


def by_an_assert(before, move, after):
    assert not is_rare(after)
    return True


@pytest.mark.parametrize(
    "claim",
    [
        cached,
        slow(by_an_object),
        slow(by_a_shared_row),
        slow(by_a_growing_list),
        slow(by_late_binding),
        by_finally,
        by_a_swallowed_obstacle,
        by_a_message_that_raises,
        by_an_assert,
        eval("lambda before, move, after: not is_rare(after)"),
    ],
)
def test_a_false_claim_in_awkward_python_is_never_proved(claim, few_games):
    assert claims.check("qubic", claim, seconds=600).status in ("refuted", "unknown")


@pytest.mark.soak
def test_a_changed_global_is_seen_by_the_next_call(monkeypatch):
    assert claims.check("qubic", the_winner_has_a_line, seconds=600).status == "proved"
    monkeypatch.setitem(globals(), "QUBIC_LINES", QUBIC_LINES[1:])
    assert_refuted(claims.check("qubic", the_winner_has_a_line, seconds=600), the_winner_has_a_line)


# No answer


def hashes(before, move, after):
    return hash(move) is not None


def rolls_a_die(before, move, after):
    return random.randint(1, 6) < 7


@pytest.mark.parametrize("claim", [hashes, rolls_a_die])
def test_unknown_names_the_line(claim, few_games):
    result = claims.check("qubic", claim)
    assert (result.status, result.record, bool(result)) == ("unknown", None, False)
    assert f"{claim.__name__} held in 25 games" in str(result)
    assert f"at {__file__}:{claim.__code__.co_firstlineno + 1}. " in str(result)


def test_tic_tac_toe_takes_any_code():
    assert claims.check("tic-tac-toe", hashes).status == "proved"


def test_running_out_of_time_proves_nothing():
    def spins_where_no_game_goes(before, move, after):
        if is_rare(after):
            for _ in range(10**12):
                pass
        return True

    result = claims.check("qubic", spins_where_no_game_goes, seconds=0.5)
    assert result.status == "unknown"
    assert "ran out of time" in str(result)


def test_a_slow_claim_is_not_tried_on_every_move_after_the_time_is_up():
    calls = []

    def sleeps(before, move, after):
        calls.append(time.sleep(0.02))
        return True

    for game in ("tic-tac-toe", "qubic"):
        calls.clear()
        assert claims.check(game, sleeps, seconds=0.05).status == "unknown"
        assert len(calls) <= 5


# Mistakes


@pytest.mark.parametrize(
    ("args", "keywords", "error", "message"),
    [
        (("chess", hashes), {}, InvalidOption, "'chess' is no game"),
        (("qubic", hashes), {"players": 2}, InvalidOption, "players"),
        (("tic-tac-turn", hashes), {"players": 5}, InvalidOption, "5"),
        (("qubic", is_rare), {}, TypeError, r"'is_rare' must be a function of \(before, move, "),
        (("qubic", True), {}, TypeError, "must be a function"),
        (("qubic", lambda *args: (x for x in args)), {}, TypeError, r"use all\(\) or any\(\)"),
        *(
            (("qubic", hashes), {"seconds": seconds}, ValueError, "seconds is a number above 0")
            for seconds in (0, -1, "5", None, True, float("nan"))
        ),
    ],
)
def test_a_mistake_is_named(args, keywords, error, message):
    with pytest.raises(error, match=message):
        claims.check(*args, **keywords)


@pytest.mark.parametrize(
    ("game", "claim", "error", "moves"),
    [
        ("tictactactic", lambda before, move, after: after.scores, AttributeError, 1),
        ("tic-tac-toe", lambda before, move, after: not after.outcome or won, NameError, 5),  # noqa: F821
        ("qubic", lambda before, move, after: after.board(), TypeError, 1),
    ],
)
def test_a_typo_is_let_through_with_the_game_that_led_to_it(game, claim, error, moves):
    with pytest.raises(error) as caught:
        claims.check(game, claim)
    (note,) = caught.value.__notes__
    assert len(read_record(note.partition("this game:\n")[2].encode()).moves) == moves


def test_several_threads_may_check_at_once():
    def check(hole):
        return claims.check_lines("qubic", lambda pegs: pegs >> hole & 1).pegs

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(check, range(8))) == [1 << hole for hole in range(8)]


def test_ctrl_c_stops_the_solver_and_leaves_it_working(monkeypatch):
    def has_large_factors(pegs):  # the solver would need hours to rule that out
        return (pegs >> 32) * (pegs & 0xFFFFFFFF) == 2**61 - 1

    def interrupted(solver, check=z3.Solver.check):
        threading.Timer(0.2, _thread.interrupt_main).start()
        answers.append(check(solver))

    answers = []
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(z3.Solver, "check", interrupted)
        solve(smtlib(has_large_factors(number("pegs", 64))), seconds=3600)
    assert answers == [z3.unknown]
    assert claims.check_lines("qubic", lambda pegs: pegs & 1).pegs == 1


def test_there_may_be_no_time_limit():
    assert claims.check("qubic", turns_alternate, seconds=float("inf")).status == "proved"


@pytest.mark.parametrize("args", [["-c", "import tictacspec"], ["-m", "tictacspec", "--help"]])
def test_the_solver_is_loaded_only_for_those_who_use_it(args):
    command = [sys.executable, "-X", "importtime", *args]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "tictacspec" in modules
    assert not modules & {"z3", "tictacspec_proofs"}
