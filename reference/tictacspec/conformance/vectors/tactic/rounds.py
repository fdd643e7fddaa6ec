"""Cases on rounds and whole games of tictactactic."""

from itertools import product

from tictacspec.conformance.vectors.family import Family, Scripts, in_turn, playing, script
from tictacspec.conformance.vectors.playout import Playout, Script
from tictacspec.conformance.vectors.suite import PlayOn
from tictacspec.conformance.vectors.tactic.balls import (
    FIVE,
    FOULS,
    FOUR,
    MISS,
    ROWS,
    arrange,
    end_with,
    fill,
    finish_round,
    pattern,
    run_out,
    shoot,
    win,
)
from tictacspec.games.tactic.model import opponent

# The ways for a round to go, by the letter that stands for each in a case's id.
_ROUNDS: dict[str, Script] = {
    "1": script(win, 1),
    "2": script(win, 2),
    "D": script(win, 1, 2),
    "d": script(win, 2, 2),
    "G": script(end_with, 2, (), ROWS[0]),  # given to player 1
    "g": script(end_with, 1, (), ROWS[0]),
    "B": script(end_with, 2, ROWS[0], ROWS[1]),  # rows of both colours
    "F": in_turn(fill, finish_round),
    "O": run_out,
}
_AFTERWARDS = script(shoot, "miss", "b2", "b2", "c1 a3>out", "a1 travel=90")


def _playing(rounds: str) -> Script:
    return in_turn(*(_ROUNDS[letter] for letter in rounds))


def _rounds(_players: int) -> Scripts:
    pairs = map("".join, product("12BFO", repeat=2))
    longer = ("112", "221", "121", "1O1", "1O2", "2O1", "1F2", "1B1", "G1", "g1", "D2", "OO2")
    for rounds in (*_ROUNDS, *pairs, *longer):
        yield rounds, in_turn(_playing(rounds), run_out)


def same_scores(_players: int) -> Scripts:
    """Reach one score by different rounds, which may leave a different player to shoot."""
    for rounds in ("O", "D", "11", "12", "21", "1O"):
        yield f"after-{rounds}", in_turn(_playing(rounds), playing(MISS))


def _solo(_players: int) -> Scripts:
    for rounds in ("111", "222", "DD", "dd", "Dd", "DDdd", "DDd2"):
        yield rounds, in_turn(_playing(rounds), run_out, playing(MISS))
    for rounds, player in (("DD", 1), ("dd", 2)):
        alone = in_turn(_playing(rounds), script(_until_alone, player))
        yield f"{rounds}-then-a-row", in_turn(alone, script(shoot, "a1", "b1", "c1"))
        shots = "b2", "b2", "a1 travel=90", "c1 b2>out", "miss", "miss"
        yield f"{rounds}-then-fouls", in_turn(alone, script(shoot, *shots))
    for rounds, player in (("D", 1), ("d", 2)):
        yield f"{rounds}-then-full", in_turn(_playing(rounds + "F"), run_out)
        given = script(end_with, player, (), ROWS[0])
        yield f"{rounds * 2}-then-given", in_turn(_playing(rounds * 2), given)


def _until_alone(playout: Playout, player: int) -> None:
    for _ in range(sum(playout.position.hand)):
        if playout.position.hand[opponent(player) - 1]:
            playout.play(MISS)


def _last_balls(_players: int) -> Scripts:
    yield "row", script(_on_the_last_ball, ("a1", "b1"), (), "c1")
    yield "double", script(_on_the_last_ball, ("b1", "c1", "a2", "a3"), (), "a1")
    yield "given", script(_on_the_last_ball, (), ("a1", "b1", "c2"), "b3 c2>c1")
    yield "both", script(_on_the_last_ball, ("a2", "b2"), ("a1", "b1", "c2"), "c2 c2>c1")
    yield "foul-row", script(_on_the_last_ball, ("a1", "b1", "c2"), (), "miss c2>c1")
    yield "full", script(_on_the_last_ball, FIVE[:4], FOUR, "c3")
    yield "fair", script(_on_the_last_ball, (), (), "c3")
    yield "refused", script(_on_the_last_ball, ("c3",), (), "c3", "b2")


def _on_the_last_ball(
    playout: Playout, own: tuple[str, ...], other: tuple[str, ...], *shots: str
) -> None:
    starter = playout.position.to_move
    arrange(playout, {opponent(starter): own, starter: other})
    playout.play(*[MISS] * (sum(playout.position.hand) - 1))
    shoot(playout, *shots)


def _full_boards(_players: int) -> Scripts:
    eight = script(arrange, {1: FIVE[:4], 2: FOUR}, 1)
    for name, foul in FOULS.items():
        yield f"ninth-is-a-{name}-foul", in_turn(eight, script(shoot, foul.format("c3")), run_out)
    yield "ninth-knocks-one-out", in_turn(eight, script(shoot, "c3 a1>out", "miss", "a1"))
    yield "ninth-by-a-knock", in_turn(eight, script(shoot, "b3 b3>c3"))
    own, other = ("a1", "b2", "c1", "b3", "c3"), ("b1", "a2", "c2", "a3")
    yield "ninth-makes-a-row", script(arrange, {1: own, 2: other})
    yield "ninth-makes-a-double", script(end_with, 2, pattern(2), ("b2", "c2", "b3", "c3"))
    yield "ninth-gives-a-row", script(end_with, 1, ("a2", "b2", "c3", "a3"), (*ROWS[0], "c2", "b3"))
    for name, shots in {
        "miss": ["miss"],
        "lands": ["a1", "miss"],
        "knocks-out": ["miss a1>out", "a1"],
        "replaces": ["a1 a1>out", "c3 c3>out"],
        "swaps": ["miss a2>b2 b2>a2"],
    }.items():
        yield f"then-{name}", in_turn(fill, script(shoot, *shots), finish_round)


def _games(_players: int) -> Scripts:
    scores = ("11111", "22222", "121212121", "121212122", "DDD", "ddd", "DD1", "2dd", "1D2D")
    for rounds in (*scores, "DDG", "ddg", "ddB2", "DDO1", "DDddO2"):
        yield rounds, in_turn(_playing(rounds), _AFTERWARDS)
    yield "twelve-replays", _playing("O" * 12 + "1")
    yield "over-a-thousand-shots", _playing("O" * 75)


def _prizes(_players: int) -> Scripts:
    for rounds, rows in product(("1", "D", "D1", "DD", "2", "d", "d2", "dd"), (3, 4, 5)):
        player = 1 if rounds[0] in "1D" else 2
        yield f"{rounds}-then-{rows}-rows", in_turn(_playing(rounds), script(win, player, rows))
    for rows in (3, 4):
        yield f"{rows}-rows", in_turn(script(win, 2, rows), run_out)
    yield "behind-then-3-rows", in_turn(_playing("2DD"), script(win, 1, 3))


def _final_scores(_players: int) -> Scripts:
    for rounds in ("DDD", "ddd", "1D1D", "2d2Dd"):
        yield rounds, in_turn(_playing(rounds), playing(MISS))
    for rounds, player, rows in (("DD", 1, 3), ("d2", 2, 3), ("d", 2, 4)):
        yield f"{rounds}-then-{rows}-rows", in_turn(_playing(rounds), script(win, player, rows))


def _show_hands_and_starter(playout: Playout) -> None:
    """Use up every ball, win the replay, and use up every ball of the round after it."""
    if playout.position.outcome:
        playout.play(MISS)
    for letter in "O1O":
        if not playout.position.outcome:
            _ROUNDS[letter](playout)


PLAY_ON = PlayOn("hands", _show_hands_and_starter)
# Each hand, after losing one ball or more, and after a replay.
HAND_PROBES = tuple(_playing(rounds) for rounds in ("1OO", "2OO", "DO", "d1O", "1122O"))
# Both hands, who starts, and the score.
AUDIT = _playing("O1O")
WALKS = (_playing("1O2"), in_turn(_playing("dDDD"), script(shoot, "miss")), _playing("F"))

FAMILIES = (
    Family(
        "rounds",
        "Rounds end in every way and order, and the next runs to its last shot.",
        _rounds,
        (
            *("tactic.round.balls-won", "tactic.round.next-starter"),
            *("tactic.round.out-of-balls", "tactic.round.replay"),
        ),
        "tactic.round.balls-won",
    ),
    Family("solo", "One player shoots on alone.", _solo, ("tactic.round.solo",)),
    Family(
        "last-balls",
        "The round's last ball decides it.",
        _last_balls,
        ("tactic.round.out-of-balls", "tactic.row.wins"),
        thorough=True,
    ),
    Family(
        "full-boards",
        "The ninth indent is filled, or nearly, and play goes on.",
        _full_boards,
        ("tactic.round.full", "tactic.round.full-early"),
        "tactic.round.full",
    ),
    Family(
        "games",
        "Whole games, and shots after the end.",
        _games,
        ("tactic.game.five", "tactic.game.over"),
    ),
    Family("prizes", "Three to five rows at every score.", _prizes, ("tactic.row.extra",)),
    Family(
        "final-scores",
        "The last round wins more balls than are needed.",
        _final_scores,
        ("tactic.game.past-five",),
    ),
)
