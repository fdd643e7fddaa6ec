"""The values that the rules are written in: places, sets of them, players and positions."""

import inspect
from importlib import import_module
from pkgutil import walk_packages

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.test_api import after
from tictacspec import MalformedMove, Shot, explain, games, new_game
from tictacspec.games.errors import hint
from tictacspec.games.places import NOWHERE, Places
from tictacspec.games.tactic import model as tactic
from tictacspec.games.turn import model as turn

some_holes = st.sets(st.sampled_from(turn.HOLES))


@given(some_holes, some_holes)
def test_places_behave_as_a_set_does(a, b):
    one, other = Places.of(a), Places.of(b)
    assert [set(one | other), set(one & other), set(one - other)] == [a | b, a & b, a - b]
    assert (len(one), bool(one), one <= other, one == other) == (len(a), bool(a), a <= b, a == b)
    assert {hole for hole in turn.HOLES if hole in one} == a


def test_a_place_and_a_set_show_their_names():
    assert repr(turn.GRID.place("2b3")) == "<Place 2b3>"
    assert repr(tactic.GRID.named(["c3", "a1"])) == "<Places a1 c3>"
    assert repr(NOWHERE) == "<Places none>"


@pytest.mark.parametrize(
    ("game", "moves", "shown"),
    [
        ("tic-tac-toe", "b1 a3", "<tic-tac-toe .1./.../2..; player 1 to move>"),
        ("tictactactic", "b2", "<tictactactic .../.1./...; player 2 to move; score 0-0>"),
        (
            "tic-tac-turn",
            "1a1 4d4",
            "<tic-tac-turn 1.../..../..../.... ..../..../..../.... "
            "..../..../..../.... ..../..../..../...2; player 1 to move>",
        ),
    ],
)
def test_a_positions_repr_shows_its_board(game, moves, shown):
    assert repr(after(game, moves)) == shown


@pytest.mark.parametrize(
    ("game", "first", "second", "empty"),
    [
        ("tic-tac-toe", "b1", "a3", "b2"),
        ("tictactactic", "b1", "a3", "b2"),
        ("qubic", "1b1", "4a3", "2b2"),
        ("tic-tac-turn", "1b1", "4a3", "2b2"),
    ],
)
def test_a_place_has_an_owner_or_none(game, first, second, empty):
    position = after(game, f"{first} {second}")
    assert [position.owner(place) for place in (first, second, empty)] == [1, 2, None]
    with pytest.raises(ValueError, match="'e9' is no place: write one from"):
        position.owner("e9")


def test_a_shot_may_be_given_as_the_protocol_writes_it():
    data = {"direction": "ccw", "travel": 200, "deflected_at": 190, "lands": "a1"}
    before = new_game("tictactactic").play("b2")
    shot = data | {"displaced": {"b2": "c3"}}
    assert before.play(shot).board == "2.......1"
    assert explain(before, shot) == explain(before, Shot(**shot))
    with pytest.raises(MalformedMove, match="the shot has no displaced"):
        before.play(data)


def test_no_count_can_be_negative():
    with pytest.raises(ValueError, match="tray"):
        turn.Player(NOWHERE, tray=-1)
    with pytest.raises(ValueError, match="hand"):
        tactic.Player(NOWHERE, hand=-1, out=0)
    with pytest.raises(ValueError, match="out"):
        tactic.Player(NOWHERE, hand=0, out=-1)


def test_every_class_of_the_rules_is_frozen():
    modules = [import_module(x.name) for x in walk_packages(games.__path__, f"{games.__name__}.")]
    classes = {
        cls
        for module in modules
        for _, cls in inspect.getmembers(module, inspect.isclass)
        if cls.__module__ == module.__name__ and not issubclass(cls, Exception)
    } - {games.core.Position, games.core.Printed}  # only interfaces
    assert turn.Player in classes
    for cls in classes:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(object.__new__(cls), attrs.fields(cls)[0].name, None)


def test_a_hint_names_a_choice_only_if_it_is_spelt_alike():
    assert hint("qubik", ["qubic", "tic-tac-toe"]) == "did you mean 'qubic'?"
    assert "did you mean" not in hint("chess", ["qubic", "tic-tac-toe"])


@given(st.text(".12", min_size=9, max_size=9))
def test_a_board_reads_back_as_it_was_written(board):
    assert tactic.GRID.board([tactic.GRID.pieces(board, player) for player in (1, 2)]) == board


@given(st.lists(some_holes, max_size=3))
def test_a_union_has_just_the_places_of_its_parts(parts):
    assert Places.union(map(Places.of, parts)) == Places.of(set().union(*parts))


def test_a_foul_ball_and_a_ball_that_is_knocked_out_are_counted_as_out():
    start = after("tictactactic", "b2").round
    end = after("tictactactic", "b2").play("miss b2>out").round
    assert [(round_.black.out, round_.white.out) for round_ in (start, end)] == [(0, 0), (1, 1)]


def test_a_marked_place_is_drawn_in_brackets():
    assert "2 . [1] ." in tactic.GRID.draw("....1....", ["b2"])


def test_an_error_names_the_bad_move_or_place_and_the_good_ones():
    for read in (new_game("tic-tac-toe").play, games.GAMES["tic-tac-toe"].notation.read):
        with pytest.raises(MalformedMove, match=r"'d4' is no move: .* from a1 to c3"):
            read("d4")
    with pytest.raises(ValueError, match=r"'d4' .* a1 to c3"):
        tactic.GRID.place("d4")


def test_a_number_too_long_to_print_is_a_malformed_move():
    with pytest.raises(MalformedMove, match="not a huge number"):
        Shot("a1", travel=10**5000)
