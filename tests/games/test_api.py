"""The public API, as someone at a prompt meets it."""

import pickle
from textwrap import dedent

import pytest

import tictacspec
from tictacspec import IllegalMove, InvalidOption, MalformedMove, Shot, explain, new_game
from tictacspec.records import spec_text

FIRST_MOVES = {"tic-tac-turn": "2cw", "qubic": "2b3", "tictactactic": "b2", "tic-tac-toe": "b2"}
each_game = pytest.mark.parametrize("game", FIRST_MOVES)


def after(game, moves, **options):
    position = new_game(game, **options)
    for move in moves.split():
        position = position.play(move)
    return position


def last_step(example):
    return [*spec_text.examples()[example].record.steps()][-1]


def test_every_public_name_is_documented():
    assert all(getattr(tictacspec, name).__doc__ for name in tictacspec.__all__)


@pytest.mark.parametrize(
    ("game", "hand", "score", "moves"),
    [
        ("tic-tac-turn", (16, 16), (), 64 + 6),
        ("qubic", (32, 32), (), 64),
        ("tictactactic", (7, 7), (0, 0), 9 + 2),
        ("tic-tac-toe", (7, 7), (), 9),
    ],
)
def test_the_opening(game, hand, score, moves):
    position = new_game(game)
    assert (position.game, position.to_move, position.outcome) == (game, 1, None)
    assert (position.hand, position.score, len(position.legal_moves())) == (hand, score, moves)
    assert set(position.board) == {"."}


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("tictacturn", {}, "'tictacturn' is no game; did you mean 'tic-tac-turn'?"),
        (None, {}, "None is no game"),
        ("x" * 1000, {}, "xxx... is no game"),
        ("tic-tac-turn", {"player": 3}, "no option of tic-tac-turn; did you mean 'players'?"),
        ("tic-tac-turn", {"players": 5}, "The choices are 2, 3, 4"),
        ("tic-tac-turn", {"players": "3"}, "'3' is no value of players; did you mean 3?"),
        ("tic-tac-turn", {"pegs": 32}, "'pegs' is no option"),
        ("tictactactic", {"first": True}, "True is no value of first"),
        ("qubic", {"players": 2}, "no option of qubic; there are none"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unknown_game_option_or_value(game, options, message):
    with pytest.raises(InvalidOption) as caught:
        new_game(game, **options)
    assert message in str(caught.value)


@each_game
@pytest.mark.parametrize("move", ["", "5a1", "d4", "0cw", None, 3, ["a1"]], ids=repr)
def test_a_malformed_move_is_not_an_illegal_one(game, move):
    with pytest.raises(MalformedMove):
        new_game(game).play(move)
    with pytest.raises(MalformedMove):
        explain(new_game(game), move)


def test_a_rotation_is_no_move_of_qubic():
    with pytest.raises(MalformedMove, match=r"write a hole from 1a1 to 4d4$"):
        new_game("qubic").play("2cw")


@pytest.mark.parametrize(
    ("game", "moves", "move", "rule", "reason"),
    [
        ("tic-tac-turn", "", "1cw", "turn.rotate.base-fixed", "fixed-level"),
        ("qubic", "1a1", "1a1", "turn.place.occupied", "occupied"),
        ("tictactactic", "", "a1 b2>c3", "tactic.shot.impossible", "no-ball"),
        ("tic-tac-toe", "a1 a2 b1 b2 c1", "c2", "toe.game-over", "game-over"),
    ],
)
def test_an_illegal_move_is_raised_by_play_and_reported_by_explain(game, moves, move, rule, reason):
    position = after(game, moves)
    with pytest.raises(IllegalMove) as caught:
        position.play(move)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.rule, error.reason) == (rule, reason)
        assert str(error).endswith(f" [{rule}]")
    step = explain(position, move)
    assert (step.position, step.rules[0]) == (position, rule)
    assert [(refusal.rule, refusal.reason) for refusal in step.refusals] == [(rule, reason)]


@each_game
def test_a_position_is_an_immutable_value(game):
    opening = new_game(game)
    position = opening.play(FIRST_MOVES[game])
    same = [after(game, FIRST_MOVES[game]), pickle.loads(pickle.dumps(position))]
    assert {opening, position, *same} == {new_game(game), position}
    assert opening != position
    for name in ("outcome", "to_move", "board", "hand", "anything"):
        with pytest.raises(AttributeError):
            setattr(position, name, None)


@each_game
def test_the_list_of_legal_moves_is_the_callers_own(game):
    new_game(game).legal_moves().clear()
    assert new_game(game).legal_moves()


def test_a_finished_game_survives_pickling():
    position = after("tic-tac-toe", "a1 a2 b1 b2 c1")
    assert {pickle.loads(pickle.dumps(position))} == {position}
    assert repr(position.outcome) == "Outcome(winner=1, reason='line', lines=(('a1', 'b1', 'c1'),))"


@pytest.mark.parametrize(
    ("example", "outcome"),
    [
        ("turn.win.four/the-fourth-peg-wins", "player 1 wins (line; 1a1 1b1 1c1 1d1)"),
        (
            "turn.win.simultaneous/the-mover-is-first",
            "player 1 wins (simultaneous; 1a1 2a1 3a1 4a1)",
        ),
        (
            "turn.win.simultaneous/nobody-is-first",
            "drawn (simultaneous; 1a1 2a1 3a1 4a1; 1d1 2d1 3d1 4d1)",
        ),
        ("turn.end.draw/the-24th-rotation-in-a-row", "drawn (24-rotations)"),
        ("turn.end.draw/the-last-peg", "drawn (last-peg)"),
        (
            "tactic.game.five/three-doubles-make-six",
            "player 1 wins (five-balls; a1 b1 c1; a1 a2 a3)",
        ),
        ("toe.draw/nine-balls-and-no-row", "drawn (full-board)"),
    ],
)
def test_an_outcome_has_its_reason_and_lines(example, outcome):
    assert str(last_step(example).position.outcome) == outcome


@pytest.mark.parametrize(
    "example",
    [it for it in spec_text.examples().values() if it.rule],
    ids=lambda example: example.id,
)
def test_explain_names_the_rule_that_an_example_shows(example):
    named = {rule for step in example.record.steps() for rule in step.rules}
    assert named <= spec_text.rules().keys()
    # No rule is named for a line that isn't there.
    assert example.rule in named or example.id.startswith(
        ("notation.", "turn.win.four/a-line-does")
    )


@pytest.mark.parametrize(
    ("landings", "last", "rule"),
    [
        ("b1 c1", "a1", None),
        ("b1 c1 a2 a3", "a1", "tactic.row.double"),
        ("b1 a2 c2 b3 a1 c3", "b2", "tactic.row.extra"),
    ],
)
def test_explain_tells_one_row_from_two_and_from_three(landings, last, rule):
    position = after("tictactactic", " ".join(f"{indent} miss" for indent in landings.split()))
    named = {"tactic.row.double", "tactic.row.extra"} & set(explain(position, last).rules)
    assert named == ({rule} if rule else set())


@pytest.mark.parametrize(
    ("moves", "looks_the_same"),
    [("2a1 1a1 2d1 1b1 2d4 1c2 2a4", True), ("2a1 2d1 2d4 2a4", False)],
    ids=["one colour in the corners", "two colours change corners"],
)
def test_explain_says_that_a_rotation_changes_nothing_only_if_the_colours_stay(
    moves, looks_the_same
):
    named = explain(after("tic-tac-turn", moves), "2cw").rules
    assert ("turn.rotate.no-change" in named) == looks_the_same


def test_printing_the_cube():
    assert str(after("tic-tac-turn", "1a1 2b3 4d4", players=3)) == (
        "  level 1        level 2        level 3        level 4\n"
        "  a  b  c  d     a  b  c  d     a  b  c  d     a  b  c  d\n"
        "1 1  .  .  .   1 .  .  .  .   1 .  .  .  .   1 .  .  .  .\n"
        "2 .  .  .  .   2 .  .  .  .   2 .  .  .  .   2 .  .  .  .\n"
        "3 .  .  .  .   3 .  2  .  .   3 .  .  .  .   3 .  .  .  .\n"
        "4 .  .  .  .   4 .  .  .  .   4 .  .  .  .   4 .  .  .  3\n"
        "player 1 to move"
    )


@pytest.mark.parametrize(
    ("game", "caption"),
    [
        ("tic-tac-toe", "player 2 to move"),
        ("tictactactic", "player 2 to move; score 0-0; in hand 5-6"),
    ],
)
def test_printing_the_indents(game, caption):
    board = """\
          a  b  c
        1 .  1  .
        2 .  .  1
        3 2  .  .
        """
    assert str(after(game, "b1 a3 c2")) == dedent(board) + caption


def test_a_shot_is_a_value_that_reads_as_it_is_typed():
    shot = Shot("b2", direction="ccw", travel=300, deflected_at=0, displaced={"b2": "c3"})
    same = Shot("b2", direction="ccw", travel=300, deflected_at=0, displaced=[["b2", "c3"]])
    assert {shot, same, pickle.loads(pickle.dumps(shot))} == {shot}
    assert repr(shot) == "<Shot b2 ccw travel=300 deflected=0 b2>c3>"
    position = after("tictactactic", "b2")
    assert position.play(shot) == position.play(str(shot))
    with pytest.raises(AttributeError):
        shot.travel = 10


@pytest.mark.parametrize("degrees", [0, 36_000])
def test_a_shot_may_be_at_its_limits(degrees):
    assert Shot("off", travel=degrees, deflected_at=degrees).deflected_at == degrees


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"lands": "d1"}, "a shot lands in"),
        ({"lands": "out"}, "a shot lands in"),
        ({"lands": ["a1"]}, "a shot lands in"),
        ({"direction": "left"}, "the direction is cw or ccw"),
        ({"travel": -1}, "travel is whole degrees"),
        ({"travel": 36_001}, "travel is whole degrees"),
        ({"travel": 200.5}, "travel is whole degrees"),
        ({"travel": True}, "travel is whole degrees"),
        ({"deflected_at": -1}, "the deflector is hit"),
        ({"travel": 200, "deflected_at": 201}, "from 0 to the travel, 200, not 201"),
        ({"displaced": {"out": "a1"}}, "a ball is displaced from an indent"),
        ({"displaced": {"a1": "a1"}}, "goes to another indent or out"),
        ({"displaced": {"a1": "off"}}, "goes to another indent or out"),
        ({"displaced": [("a1", "b1"), ("a1", "c1")]}, "only once"),
        ({"displaced": "a1>b1"}, "displaced is a mapping or pairs"),
        ({"displaced": None}, "displaced is a mapping or pairs"),
    ],
)
def test_a_shot_out_of_range(parts, message):
    with pytest.raises(MalformedMove, match=message):
        Shot(**{"lands": "b2"} | parts)


TIE, STARTER_WINS = "miss " * 14, "a1 miss b1 miss c1 "


@pytest.mark.parametrize(
    ("options", "shots", "starter"),
    [
        ({}, TIE, 1),
        ({"replay_starter": "other"}, TIE, 2),
        ({"replay_starter": "other"}, TIE + STARTER_WINS, 1),
        ({"next_starter": "same", "first": 2}, "miss " + STARTER_WINS, 2),
        ({"next_starter": "same", "replay_starter": "other"}, TIE + STARTER_WINS, 1),
        ({"next_starter": "same", "replay_starter": "other"}, TIE + "miss " + STARTER_WINS, 1),
    ],
)
def test_who_starts_after_a_round(options, shots, starter):
    position = after("tictactactic", shots, **options)
    assert (position.board, position.to_move) == ("." * 9, starter)
