"""The drawings say what is on the board, and put it in the right place."""

from cmath import phase
from itertools import pairwise
from math import degrees, remainder
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tictacspec import Shot
from tictacspec.diagrams import board_svg, move_svg
from tictacspec.games import GAMES

TURN, TACTIC = GAMES["tic-tac-turn"], GAMES["tictactactic"]
BLUE, ORANGE, GREEN, PURPLE = "#2563eb", "#ea580c", "#16a34a", "#9333ea"
BLACK, RED, GOLD, PATH, TEAL = "#1c1917", "#e11d48", "#eab308", "#1d4ed8", "#0f766e"


def board(game, **pieces):
    owners = {place: name[1] for name, places in pieces.items() for place in places.split()}
    return "".join(owners.get(place, ".") for place in game.grid.names)


def find(svg, tag, **attributes):
    elements = fromstring(svg).findall(f".//{{*}}{tag}")
    return [element for element in elements if attributes.items() <= element.attrib.items()]


def points(element):
    return [complex(*map(float, pair.split(","))) for pair in element.get("points").split()]


def centre(circle):
    return complex(float(circle.get("cx")), float(circle.get("cy")))


def spot(game, place):
    """Where player 1's piece is drawn."""
    svg = board_svg(game, board(game, p1=place))
    (piece,) = find(svg, "circle", fill=BLUE) + find(svg, "circle", fill=BLACK)
    return centre(piece)


def path_of(shot, shooter=1):
    (path,) = find(move_svg(TACTIC, "." * 9, shot, shooter), "polyline", stroke=PATH)
    return points(path)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_drawing_stands_alone(game):
    root = fromstring(board_svg(game, board(game)))
    assert (root.get("role"), root.get("aria-label")) == ("img", "The board is empty.")
    assert not [element for element in root.iter() if {"id", "class", "href"} & {*element.attrib}]


def test_the_text_alternative_lists_everything_shown():
    pieces, row = board(TACTIC, p1="a1 b1 c1", p2="b3"), ["a1", "b1", "c1"]
    svg = board_svg(TACTIC, pieces, marked={"c1"}, lines=iter([row]), label="Won")
    assert fromstring(svg).get("aria-label") == (
        "Won. Player 1 (black balls): a1, b1, c1. Player 2 (white balls): b3. "
        "A line through a1, b1, c1. Ringed: c1."
    )


def test_a_label_stays_text():
    label = '"><script>alert(1)</script>&'
    svg = board_svg(TURN, board(TURN), label=label)
    assert "<script" not in svg
    assert fromstring(svg).get("aria-label").startswith(label)


def test_players_differ_by_shape():
    svg = board_svg(TURN, board(TURN, p1="1a1", p2="2a1", p3="3a1", p4="4a1"))
    square, triangle, diamond = (
        points(*find(svg, "polygon", fill=colour)) for colour in (ORANGE, GREEN, PURPLE)
    )
    assert len(find(svg, "circle", fill=BLUE)) == 1
    assert len(triangle) == 3
    assert [len({corner.real for corner in shape}) for shape in (square, diamond)] == [2, 3]


def test_columns_run_right_rows_run_down_and_levels_run_up():
    assert spot(TACTIC, "a1").real < spot(TACTIC, "b1").real
    assert spot(TACTIC, "a1").imag < spot(TACTIC, "a2").imag
    assert spot(TURN, "1a1").real < spot(TURN, "1b1").real
    assert spot(TURN, "2a4").imag < spot(TURN, "1a1").imag < spot(TURN, "1a2").imag


@pytest.mark.parametrize("game", [TURN, TACTIC], ids=lambda game: game.name)
def test_every_line_is_straight_and_joins_its_pieces(game):
    for line in (line.names for line in game.grid.lines):
        (drawn,) = find(board_svg(game, board(game), lines=[line]), "polyline", stroke=GOLD)
        assert points(drawn) == [spot(game, place) for place in line]
        assert len({end - start for start, end in pairwise(points(drawn))}) == 1


def test_a_placed_peg_is_ringed():
    (ring,) = find(move_svg(TURN, board(TURN), "3c2", 1), "circle", stroke=RED)
    assert centre(ring) == spot(TURN, "3c2")


@pytest.mark.parametrize(("move", "sense"), [("3cw", 1), ("3ccw", -1)])
def test_a_rotation_s_arrows_go_its_way_round_its_level(move, sense):
    middle = (spot(TURN, "3a1") + spot(TURN, "3d4")) / 2
    one, other = map(points, find(move_svg(TURN, board(TURN), move, 1), "polyline", stroke=RED))
    assert (one[0] + other[0]) / 2 == pytest.approx(middle, abs=0.2)
    # With y downwards, a growing angle is clockwise.
    assert all(sense * phase((arc[-1] - middle) / (arc[0] - middle)) > 0 for arc in (one, other))


@pytest.mark.parametrize("shooter", [1, 2])
@pytest.mark.parametrize(("direction", "sense"), [("cw", 1), ("ccw", -1)])
@pytest.mark.parametrize("travel", [90, 181, 720])
def test_a_path_goes_as_far_round_as_the_shot(shooter, direction, sense, travel):
    path = path_of(Shot("miss", direction=direction, travel=travel), shooter)
    swept = sum(degrees(phase(end / start)) for start, end in pairwise(path))
    assert (path[0].imag > 0) == (shooter == 1)
    assert travel <= sense * swept < travel + 20


def test_the_deflector_stands_where_it_was_hit():
    svg = move_svg(TACTIC, "." * 9, Shot("b2", deflected_at=225), 1)
    wedge = sum(points(*find(svg, "polygon", fill=TEAL)))
    assert remainder(degrees(phase(wedge / 1j)) - 225, 360) == pytest.approx(0, abs=1)


@pytest.mark.parametrize(
    ("shot", "red_deflectors", "is_crossed_out"),
    [
        (Shot("b2", deflected_at=180), 0, False),
        (Shot("b2", travel=180), 0, False),
        (Shot("b2", deflected_at=179), 1, True),
        (Shot("b2", travel=179), 0, True),
    ],
)
def test_a_foul_does_not_look_like_a_fair_shot(shot, red_deflectors, is_crossed_out):
    svg = move_svg(TACTIC, "." * 9, shot, 1)
    middles = [sum(points(arm)) / 2 for arm in find(svg, "polyline", stroke=RED)]
    assert middles == [spot(TACTIC, "b2")] * 2 * is_crossed_out
    assert len(find(svg, "polygon", fill=RED)) == red_deflectors


def test_a_displacement_points_from_its_indent_to_the_new_one():
    svg = move_svg(TACTIC, board(TACTIC, p1="a1"), Shot("b2", displaced={"a1": "c3"}), 2)
    knock = points(*find(svg, "polyline", stroke=RED))
    assert knock[0] == spot(TACTIC, "a1")
    assert abs(knock[-1] - spot(TACTIC, "c3")) < 16


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from([*TACTIC.grid.names, "miss", "off"]), st.integers(0, 36_000), st.data())
def test_any_shot_stays_in_the_picture(lands, travel, data):
    hit = data.draw(st.none() | st.integers(0, travel))
    path = path_of(Shot(lands, travel=travel, deflected_at=hit))
    assert max(map(abs, path)) < 113
    assert len(path) < 220


def test_a_piece_of_no_player_shows_as_a_question_mark():
    svg = board_svg(TACTIC, "3<.......")
    assert [text.text for text in find(svg, "text", fill=RED)] == ["?", "?"]
    assert fromstring(svg).get("aria-label") == "Unknown pieces: a1, b1."


@pytest.mark.parametrize(
    ("pieces", "keywords", "message"),
    [
        ("....", {}, "has 9 places, not 4"),
        ("." * 9, {"marked": ["d4"]}, "'d4' is no place of tictactactic"),
        ("." * 9, {"lines": [["a1", "1a1"]]}, "'1a1' is no place"),
    ],
)
def test_bad_input_is_named(pieces, keywords, message):
    with pytest.raises(ValueError, match=message):
        board_svg(TACTIC, pieces, **keywords)
