"""A run states an engine's whole fault, and nothing that a reply contradicts."""

import random

import pytest

from tests.conformance.engines import (
    TOE,
    changing,
    findings,
    named,
    patched,
    quickly,
    statuses,
    text,
    with_lines,
)
from tests.naive import cube, dish, toe
from tests.naive.adapter import make_handler
from tests.naive.words import Player
from tests.tools import schema
from tests.zoo import engines
from tests.zoo.fault import Fault
from tests.zoo.judging import judged
from tictacspec.conformance.report import as_html
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.rerun import from_word
from tictacspec.conformance.vectors.suites import SUITES

HOLES = list(cube.HOLES)
CUBE_LINES = [" ".join(HOLES[at] for at in sorted(line)) for line in cube.LINES]
ROWS = [" ".join(it for it in dish.INDENTS if it in row) for row in dish.ROWS]
OWNERS = "owners = self.owners(LINES_THROUGH[HOLES[move]])"
SLANTS = "turn.line.slant-both-ways"
TURN, TACTIC = "tic-tac-turn", "tictactactic"


def wrong_table(game, seed, missing, false):
    draw, invented = random.Random(seed), set()
    places, lines = (HOLES, CUBE_LINES) if game in (TURN, "qubic") else (dish.INDENTS, ROWS)
    while len(invented) < false:
        chosen = draw.sample(places, len(lines[0].split()))
        invented |= {" ".join(it for it in places if it in chosen)} - {*lines}
    return sorted(draw.sample(lines, missing)), sorted(invented)


def table(report):
    kinds = ("missing-line", "false-line")
    return tuple(sorted(" ".join(it["holes"]) for it in findings(report, kind)) for kind in kinds)


def left(report):
    [diagnosis] = report_data(report)["diagnosis"].values()
    return diagnosis["left"], diagnosis["limit_reached"]


@pytest.mark.parametrize(
    ("game", "missing", "false", "can"),
    [
        ("qubic", 7, 9, None),
        *((game, 2, 3, can) for game in (TACTIC, TOE) for can in (None, ["judge"])),
        pytest.param("qubic", 7, 9, ["judge"], marks=pytest.mark.soak),
        pytest.param(TURN, 7, 9, None, marks=pytest.mark.soak),
        pytest.param(TURN, 7, 9, ["judge"], marks=pytest.mark.soak),
    ],
)
def test_a_wrong_table_of_lines_comes_out_exactly(game, missing, false, can):
    wrong = wrong_table(game, 1, missing, false)
    handler = patched(game, with_lines(game, *wrong)) if not can else judge_with(game, *wrong)
    report = quickly(handler, shortened=())
    assert (table(report), left(report)) == (wrong, (0, False))
    schema("report").validate(report_data(report))
    assert as_html.render(report).count("<svg") >= missing + false


def judge_with(game, missing, false):
    places, lines = (HOLES, CUBE_LINES) if game in (TURN, "qubic") else (dish.INDENTS, ROWS)
    lines = [[places.index(it) for it in line.split()] for line in {*lines, *false} - {*missing}]
    hello = make_handler(games=[game], can=["judge"])

    def winner(board):
        owners = {board[a] for a, *rest in lines if all(board[it] == board[a] for it in rest)}
        return min(map(int, owners - {"."}), default=None)

    def handle(request):
        if request["type"] == "hello":
            return hello(request)
        return {"id": request["id"], "winners": [*map(winner, request["boards"])]}

    return handle


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 40))]
)
def test_any_one_false_four_is_caught_with_no_generated_game(seed):
    wrong = wrong_table(TURN, seed, 0, 1)
    engine = patched(TURN, with_lines(TURN, *wrong))
    report = quickly(engine, shortened=(), cases=0, only_rules=["turn.win.four"])
    assert table(report) == wrong


def test_missing_lines_are_grouped_and_what_they_share_is_said():
    through = [line for line in CUBE_LINES if "4d4" in line]
    assert "Every missed line runs through 4d4." in text(
        quickly(patched("qubic", with_lines("qubic", through)), only_rules=["turn.line.corner"])
    )
    slants = [f"1{it}1 2{it}2 3{it}3 4{it}4" for it in "abcd"] + ["1a4 2a3 3a2 4a1"]
    said = text(quickly(patched("qubic", with_lines("qubic", slants)), only_rules=[SLANTS]))
    assert said.startswith("FINDINGS qubic 5 of the 8 lines that slant along a column don't win.")


def test_a_rotation_is_stated_for_just_the_holes_that_it_gets_wrong():
    tables = "TABLES = {name: rotation_table(*rotation) for name, rotation in ROTATIONS.items()}"
    swap = '\nTABLES["4cw"].update({HOLES["4a1"]: HOLES["4a4"], HOLES["4d4"]: HOLES["4d1"]})'
    engine = patched(TURN, {tables: tables + swap}, with_lines(TURN, CUBE_LINES[:1]))
    report = quickly(engine, only_rules=["turn.rotate.quarter", "turn.line.level"])
    [rotation] = findings(report, "rotation")
    assert (rotation["move"], rotation["sends"]) == ("4cw", {"4a1": "4a4", "4d4": "4d1"})
    assert (table(report), left(report)) == ((CUBE_LINES[:1], []), (0, False))


@pytest.mark.parametrize(
    ("game", "old", "new", "kind", "value"),
    [
        (TURN, "PEGS = 16", "PEGS = 21", "pegs", 21),
        (TURN, "== 24", "== 50", "rotations-to-draw", 50),
        (TACTIC, "{player: 7 -", "{player: 9 -", "balls", 9),
        (TACTIC, ">= 5", ">= 3", "balls-to-win", 3),
        (TACTIC, "def is_foul(self, shot):", "HALF", "halfway", 135),
    ],
)
def test_a_wrong_number_is_stated(game, old, new, kind, value):
    if new == "HALF":
        new = f'{old}\n    shot = shot | {{"travel": shot["travel"] + 45}}'
    [rule] = [number.rule for number in SUITES[game].numbers if number.kind == kind]
    report = quickly(patched(game, {old: new}), only_rules=[rule])
    assert [(it["kind"], it["actual"]) for it in findings(report)] == [(kind, value)]
    assert left(report) == (0, False)


@pytest.mark.parametrize(
    ("game", "order", "words"),
    [
        (
            "tic-tac-toe",
            [0, 3, 6, 1, 4, 7, 2, 5, 8],
            "transposed (rows and columns change places).",
        ),
        (TACTIC, [2, 1, 0, 5, 4, 3, 8, 7, 6], "mirrored (columns run backwards)."),
        ("qubic", [at ^ 48 for at in range(64)], "mirrored (levels run backwards)."),
    ],
)
def test_a_board_seen_another_way_is_recognised(game, order, words):
    def rearrange(step):
        step["board"] = "".join(step["board"][at] for at in order)

    report = quickly(changing(rearrange, game), only_rules=["protocol.board"])
    [finding] = findings(report)
    assert (finding["kind"], finding["text"].endswith(f"but {words}")) == ("board", True)
    assert (named(report), left(report)) == (["protocol.board"], (0, False))


@pytest.mark.parametrize(
    ("game", "patch", "when"),
    [
        (
            "qubic",
            {OWNERS: "owners = self.owners([it for it in LINES if HOLES[move] in it[::3]])"},
            "the last piece is not at an end of its line",
        ),
        (
            "qubic",
            {"if cells[a] != EMPTY and": 'if cells[a] == "1" and'},
            "the line isn't player 1's",
        ),
        (
            TURN,
            {"owners = self.owners(LINES)": 'owners = [] if "ccw" in move else self.owners(LINES)'},
            "a ccw makes the line",
        ),
    ],
)
def test_a_win_that_depends_on_something_is_said_to(game, patch, when):
    report = quickly(patched(game, patch), only_rules=["turn.line.upright", "turn.win.by-rotation"])
    assert [(it["kind"], it["when"]) for it in findings(report)] == [("condition", when)]


def test_a_draw_that_is_called_a_win_makes_no_false_lines():
    report = quickly(patched(TOE, {'self.status = "drawn"': 'self.status, self.winner = "won", 1'}))
    assert (named(report), findings(report)) == (["toe.draw"], [])


def test_rows_that_win_only_with_the_last_ball_are_not_said_to_be_missing():
    count = "rows = self.count_rows()"
    late = {count: f"{count}\nif any(self.hand.values()):\n    rows = {{1: 0, 2: 0}}"}
    report = quickly(patched(TACTIC, late), only_rules=["tactic.row.wins"])
    assert [own["kind"] for own in findings(report)] == ["condition"]


def test_a_line_that_wins_a_move_late_is_not_said_to_be_missing():
    late = {
        OWNERS: "owners = self.late\nself.late = self.owners(LINES)",
        "PEGS = 16": "PEGS = 16\nlate = []",
    }
    report = quickly(patched("qubic", late), only_rules=["turn.line.corner"])
    assert (report.passed, findings(report, "missing-line")) == (False, [])


def test_a_second_fault_is_left_over_and_keeps_its_own_failure():
    no_draw = {"return EMPTY not in self.cells": "return False"}
    report = quickly(
        patched("qubic", with_lines("qubic", CUBE_LINES[:1]), no_draw),
        only_rules=["turn.line.level", "qubic.draw"],
    )
    explained = {it["rule"]: it["explained"] for it in report_data(report)["failures"]}
    assert explained == {"turn.line.level": True, "qubic.draw": False}
    assert left(report)[0] >= 48  # the full boards
    failed = report.counts["failed"]
    assert f"explain {failed - left(report)[0]} of the {failed} failed cases" in text(report)


def test_a_row_that_counts_twice_is_said_to():
    judge, prize = "self.judge(shooter)", "def prize(self, player, rows):"
    patch = {
        judge: f'self.arrived = {{shot["lands"], *shot["displaced"].values()}}\n{judge}',
        prize: f"{prize}\n"
        "    own = [it for it in ROWS if all(self.balls.get(at) == player for at in it)]\n"
        "    rows = max(rows, *(len(self.arrived & {*it}) for it in own))",
    }
    report = quickly(patched(TACTIC, patch), only_rules=["tactic.row.wins"])
    assert "One row scored two balls. That happens just when two balls or more" in text(report)
    assert named(report) == ["tactic.row.wins"]


@pytest.mark.parametrize(
    ("patch", "level"),
    [
        ({'reasons.append("occupied")': "pass"}, "none"),
        ({'return ["game-over"]': "pass"}, "in-play"),
    ],
)
def test_an_engine_that_never_refuses_is_told_how_to_declare_it(patch, level):
    rules = {"only_rules": ["turn.place.occupied", "turn.end.game-over", "turn.line.corner"]}
    report = quickly(patched("qubic", patch), **rules)
    assert [it["refuses"] for it in findings(report)] == [level]
    assert quickly(patched("qubic", patch, refuses=level), **rules).conforms


def test_one_that_refuses_at_times_is_not():
    own_only = {"self.cells[HOLES[move]] != EMPTY": "self.cells[HOLES[move]] == str(self.to_move)"}
    report = quickly(patched("qubic", own_only))
    assert (named(report), findings(report)) == (["turn.place.occupied"], [])


def test_one_that_leaves_the_board_alone_and_passes_the_turn_is_not():
    passing = {'return ["occupied"]': "self.to_move = 3 - self.to_move\nreturn [None]"}
    silent = {"return reasons": "return [reason for reason in reasons if reason]"}
    report = quickly(patched(TOE, passing, silent), only_rules=["toe.occupied"])
    assert (named(report), findings(report)) == (["toe.occupied"], [])


def test_every_finding_that_is_shown_explains_some_case():
    def also_a_wrong_list(request):
        reply = lacking_a_row(request)
        for step in reply.get("steps", ()):
            step["legal"] = []
        return reply

    lacking_a_row = patched(TOE, with_lines(TOE, ["a1 b1 c1"]))
    report = quickly(also_a_wrong_list)
    assert table(report) == (["a1 b1 c1"], [])
    assert 0 < report_data(report)["diagnosis"][TOE]["explained"] < report.counts["failed"]


@pytest.mark.parametrize(
    "hand", ["7 - self.score[player]", "7 - self.score[other(player)] + self.score[player]"]
)
def test_other_ways_to_deal_are_not_taken_for_seven_balls(hand):
    report = quickly(
        patched(TACTIC, {"7 - self.score[other(player)]": hand}),
        only_rules=["tactic.round.balls-won"],
    )
    assert (named(report), findings(report)) == (["tactic.round.balls-won"], [])


def answering(request):
    """An engine that plays the second player itself."""
    if request["type"] == "hello":
        return make_handler(games=[TOE])(request)
    engine, steps = toe.TicTacToe({}), []
    for move in [None, *request["moves"]]:
        if move and not engine.play(move):
            engine.play((engine.optional_keys()["legal"] or [move])[-1])
        steps.append(engine.observe())
    return {"id": request["id"], "steps": steps}


@pytest.mark.parametrize(
    ("engine", "advice"),
    [
        (changing(lambda step: step.update(to_move=step.get("to_move", 1) - 1)), "from 1"),
        (changing(lambda step: step.update(to_move=3 - 2 * step.get("to_move", 1))), "from 1"),
        (
            changing(lambda step: step.update(board=step["board"].translate({49: 50, 50: 49}))),
            "digits are swapped",
        ),
        (
            changing(lambda step: step.update(legal=step["legal"] or ["a1"]), all_keys=True),
            "`legal` must be empty",
        ),
        (changing(lambda step: step.pop("refused", None)), '"refused": true'),
        (
            patched(
                TACTIC, {'if target != "out":': "if target is not None:\n    INDENTS.index(target)"}
            ),
            'goes to "out". It is never null',
        ),
        (answering, "tictacspec init --judge"),
        (changing(lambda step: step.update(winner=step.get("winner", 1) - 1)), "from 1"),
    ],
)
def test_a_slip_of_a_first_try_gets_a_hint(engine, advice):
    assert advice in text(
        quickly(engine, only_rules=["toe.move", "toe.game-over", "tactic.displace.out"])
    )


def test_a_piece_that_is_overwritten_is_not_taken_for_swapped_digits():
    report = quickly(patched(TOE, {'return ["occupied"]': "pass"}), only_rules=["toe.occupied"])
    assert (named(report), "swapped" in text(report)) == (["toe.occupied"], False)


def test_a_stale_cache_is_shown_as_two_games():
    cache = {
        OWNERS: "owners = CACHE.setdefault(HOLES[move], []) or self.owners(LINES)\n"
        "CACHE[HOLES[move]] = owners",
        'EMPTY = "."': 'EMPTY = "."\nCACHE = {}',
    }
    report = quickly(patched("qubic", cache))
    [leak], [failure] = findings(report), report_data(report)["failures"]
    earlier, later = leak["earlier"]["moves"], leak["later"]["moves"]
    assert (len(earlier), later) == (7, earlier[-1:])
    assert (failure["rule"], failure["earlier"]["moves"]) == ("protocol.stands-alone", earlier)
    assert "failed" not in [it for rule, it in statuses(report).items() if rule != failure["rule"]]


def test_diagnosis_of_an_engine_that_is_wrong_everywhere_stops_and_says_so():
    three = {"cells[a] == cells[b] == cells[c] == cells[d]": "cells[a] == cells[b] == cells[c]"}
    handle, sent = patched("qubic", three), []
    report = judged(lambda request: sent.append(request) or handle(request))
    assert left(report)[1]
    assert "Diagnosis reached its limit" in text(report)
    assert len(sent) < 3.1 * report.cases  # the cases, the wrong ones again, and the diagnosis
    assert {len(it["holes"]) for it in findings(report, "false-line")} == {3}


def test_a_line_that_wins_on_a_crowded_board_is_not_missing():
    stops_at_an_empty_line = {"for owner in owners if": "for owner in owners[:1] if"}
    fault = Fault("qubic", "protocol.judge", "", stops_at_an_empty_line)
    player = engines.patched(Player, fault)
    report = quickly(
        make_handler(games=["qubic"], can=["judge"], player=player),
        shortened=(),
        only_rules=["turn.line"],
    )
    assert (report.passed, findings(report, "missing-line")) == (False, [])


@pytest.mark.parametrize(("limit", "stated"), [("24 * self.players", []), ("48", [48])])
def test_a_number_is_stated_only_if_it_holds_for_every_number_of_players(limit, stated):
    engine = patched(TURN, {"== 24": f"== {limit}"})
    report = judged(engine, only_rules=["turn.end.draw"], rulings={"ending": "24-rotations"})
    assert [it["actual"] for it in findings(report, "rotations-to-draw")] == stated
    assert named(report) == ["turn.end.draw"]


def test_a_false_line_of_two_players_alone_is_not_stated_of_the_engine():
    false = patched(TURN, with_lines(TURN, false=["1a1 1b1 1c1 2d1"]))
    sound = make_handler(games=[TURN])

    def handle(request):
        return (sound if request.get("options", {}).get("players", 2) > 2 else false)(request)

    game = from_word(f"{TURN}/1a1/4a4/1b1/4b2/1c1/3d1/2d1")
    assert findings(judged(handle, records=[game]), "false-line")  # a record fixes the set-up
    report = judged(handle, only_rules=["turn.win.four"], shortened=["moved-lines", "bent-lines"])
    assert (report.passed, findings(report, "false-line")) == (False, [])
