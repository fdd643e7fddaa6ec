"""Records as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.budget import SCALE
from tests.records.values import RECORDS, spliced
from tictacspec import Shot
from tictacspec.records.decode import BadInput
from tictacspec.records.files import from_text, load_record, read_record
from tictacspec.records.record import record_from_json

TURN = "game: tic-tac-turn\n"
TACTIC = "game: tictactactic\n"
HEADERS = TURN + "players: 3\ntake_back: forbidden\n"


@pytest.mark.parametrize(
    "text",
    [
        HEADERS + "1a1 2cw 4d4",
        HEADERS + "1a1,2cw;\t4d4,\n",
        HEADERS + "\n\n1a1\n \n2cw\n\n4d4\n\n",
        HEADERS + "1. 1a1 2) 2cw\n3.4d4",
        HEADERS + "1a1 # 1b1, game: qubic\n# players: 2\n2cw 4d4#end",
        HEADERS + '"1a1","2cw","4d4",,',
        HEADERS + "1a1\u00a02cw\u200b \uff14\uff44\uff14",
        (HEADERS + "1a1 2cw 4d4").upper(),
        (HEADERS + "1a1\n2cw\n4d4\n").replace("\n", "\r\n"),
        (HEADERS + "1a1\n2cw\n4d4\n").replace("\n", "\r"),
        "Friday’s game, 2nd try\nDate: 3 May\n[draft]\n1.\n" + HEADERS + "1a1 2cw 4d4",
        "Players: 3\nGame\u00a0: Tic Tac Turn\nTake back :forbidden\nplayers: 3\n1a1 2cw 4d4",
        "game:\ttic–tac–turn\nplayers:,3\ntake-back: forbidden\n1a1 2cw 4d4",
    ],
    ids=range(13),
)
def test_one_record_typed_in_many_ways(text):
    assert read_record(text.encode()).to_json() == {
        "game": "tic-tac-turn",
        "options": {"players": 3, "take_back": "forbidden"},
        "moves": ["1a1", "2cw", "4d4"],
    }


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_every_promised_encoding(encoding):
    text = f"Zoë’s game\r\n{TACTIC}b2 travel=200°\r\n"
    assert read_record(text.encode(encoding)).moves == (Shot("b2", travel=200),)


@pytest.mark.parametrize(
    ("text", "shot"),
    [
        ("b2", Shot("b2", direction="cw", travel=270, deflected_at=None, displaced={})),
        ("12. MISS", Shot("miss")),
        ("1)\n2) off cw", Shot("off")),
        ("travel=0, ccw; b2", Shot("b2", direction="ccw", travel=0)),
        ("b2 deflected=90", Shot("b2", travel=270, deflected_at=90)),
        ("b2 deflected=400°", Shot("b2", travel=400, deflected_at=400)),
        ("b2\ttravel = 36000 ° deflected_at=0º", Shot("b2", travel=36_000, deflected_at=0)),
        ("a1>out b2", Shot("b2", displaced={"a1": "out"})),
        ("b2 b2 → c3 A1->Out c3 > a1", Shot("b2", displaced={"b2": "c3", "a1": "out", "c3": "a1"})),
    ],
)
def test_a_shot_as_text(text, shot):
    assert from_text(TACTIC + text).moves == (shot,)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no line names the game"),
        ("1a1 1b1\n", 1, "no line names the game"),
        ("title\ngame: qubik", 2, "did you mean 'qubic'?"),
        ("title\n1a1\n" + TURN, 2, "a move comes before the game is named"),
        (TURN + "\n" + TURN, 3, "a second 'game:' line"),
        (TURN + "player: 3", 2, "did you mean 'players'?"),
        ("players: 5\n" + TURN, 1, "5 is no value of players"),
        (TURN + "players: 3\nplayers: 4", 3, "players is set twice, to 3 and 4"),
        (TURN + "1a1\nplayers: 3", 3, "players is set after the first move"),
        (TURN + "# note\r\n\r\n1a1\r1b1 5a1", 5, "'5a1' is no move"),
        (TURN + "1a1\x0c\u2028\n\x1b[2J", 3, "'\\x1b[2j' is no move"),
        (TURN + "The final\n1a1 5a1", 2, "'the' is no move"),
        ("game: tic-tac-toe\nd1", 2, "write an indent from a1 to c3"),
        (TACTIC + "a1\nb1 c1", 3, "write one shot a line"),
        (TACTIC + "b2" + " a1>b1" * 100, 2, "too long for a shot"),
        (TACTIC + "ccw b2>c3", 2, "doesn't say where it lands"),
        (TACTIC + "b2 travel=2.5", 2, "'travel=2.5' is no part of a shot"),
        (TACTIC + "b2 travel=36001", 2, "from 0 to 36000"),
        (TACTIC + "b2 travel=100 deflected=101", 2, "from 0 to the travel"),
        (TACTIC + "b2 a1>a1", 2, "another indent or out"),
        (TACTIC + "b2 a1>b1 a1>c1", 2, "only once"),
    ],
)
def test_a_bad_record_gets_its_line_and_cause(text, line, cause):
    with pytest.raises(BadInput) as caught:
        read_record(text.encode())
    assert caught.value.line == line
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("header", "ending"),
    [
        ("players: five", "players. The choices are 2, 3, 4"),
        ("players: 5", "players. The choices are 2, 3, 4"),
        ("take_back: no", "take_back. The choices are allowed, forbidden"),
        ("take_back: forbiden", "did you mean 'forbidden'? The choices are allowed, forbidden"),
    ],
)
def test_a_wrong_value_gets_a_guess_only_if_it_is_a_slip(header, ending):
    with pytest.raises(BadInput) as caught:
        from_text(TURN + header)
    assert str(caught.value).endswith(ending)


@pytest.mark.parametrize(
    ("header", "move", "line"),
    [(TURN, "2cw ", 2), pytest.param(TACTIC, "miss\n", 100_002, marks=pytest.mark.soak)],
)
def test_the_limit_on_moves(header, move, line):
    assert len(from_text(header + move * 100_000).moves) == 100_000
    with pytest.raises(BadInput, match="limit of 100,000") as caught:
        from_text(header + move * 100_000 + "not-even-read")
    assert caught.value.line == line


def test_a_long_run_of_accents_is_just_a_title():
    # Unicode normalisation would take minutes over this.
    assert from_text("a" + "\u0301\u0316" * 200_000 + "\n" + TURN + "1a1").moves == ("1a1",)


def test_a_file_is_loaded_and_an_error_names_it(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(TURN + "1a1")
    assert load_record(path).moves == ("1a1",)
    path.write_text(TURN + "1a1\n1a5")
    for bad, message in [
        (path, ":3: '1a5' is no move"),
        (tmp_path / "absent", ": can't be read: No such file"),
        (tmp_path, ": can't be read: Is a directory"),
    ]:
        with pytest.raises(BadInput) as caught:
            load_record(bad)
        assert str(caught.value).startswith(f"{bad}{message}")


WORDS = [TURN, TACTIC, "players", "b2", "1a1", "travel", "out", "270", *'\n :=>.#{["°²']


@settings(max_examples=100 * SCALE)
@given(
    st.binary()
    | st.lists(st.sampled_from(WORDS)).map(lambda words: "".join(words).encode())
    | RECORDS.flatmap(lambda data: spliced(record_from_json(data).to_text().encode()))
)
def test_any_bytes_give_a_record_or_bad_input(data):
    try:
        record = read_record(data)
    except BadInput as error:
        message = str(error)
    else:
        assert from_text(record.to_text()) == record
        return
    assert message.isprintable()


@pytest.mark.parametrize("form", ["Club night\n\n{}", "// mine\n{}\n", "```json\n{}\n```\n"])
def test_json_may_have_a_title_too(form):
    assert read_record(form.format('{"game": "qubic",\n"moves": ["1a1"]}').encode()).moves == (
        "1a1",
    )
    with pytest.raises(BadInput) as error:
        read_record(form.format('{"game": "qubic",\n"moves": [1a1]}').encode())
    assert error.value.line == form.partition("{")[0].count("\n") + 2
