"""`tictacspec conform` as a user runs it."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.tools import ROOT, TICTACSPEC, conform, schema, tictacspec

SERVE = [*TICTACSPEC, "serve"]
TOE = ["--game", "tic-tac-toe", "--cases", "5"]
FEW = [*TOE, "--skip-rule=toe.win"]
# Tic-tac-toe with two faults: no diagonal from c1, and no draw.
BROKEN = """
import json, sys
from tictacspec.protocol.serving import handle
for request in map(json.loads, sys.stdin):
    reply = handle(request)
    for offer in reply.get("games", {}).values():
        del offer["can"]
    for step in reply.get("steps", ()):
        del step["key"]
        if step["status"] == "drawn" or step["board"][2:7:2] == "111":
            step.update(status="playing", to_move=2, winner=None)
    print(json.dumps(reply), flush=True)
"""
FAULTY = [sys.executable, "-c", BROKEN]


def saying(hello):
    return [sys.executable, "-c", f"print({json.dumps(hello)!r}); input(); input()"]


def test_real_traffic_fits_the_schemas(tmp_path):
    shots = "game: tictactactic\na1\na1\nb2 ccw deflected=200 a1>out\nmiss"
    for record in (shots, "game: tic-tac-turn\n1a1 1cw 2a1 1b1 2b1 1c1 2c1 1d1 2cw"):
        trace = tmp_path / "trace"
        done, _ = conform(tmp_path, "--case", "-", "--trace", trace, "--", *SERVE, input=record)
        lines = [line.split(" ", 2) for line in trace.read_text().splitlines()]
        assert (done.returncode, [mark for _, mark, _ in lines]) == (0, [">", "<", ">", "<"])
        for _, mark, text in lines:
            schema("request" if mark == ">" else "reply").validate(json.loads(text))


@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("request", {"type": "play", "id": 1, "game": "qubic", "options": {}, "moves": ["2cw"]}),
        ("record", {"game": "tic-tac-turn", "options": {"players": 5}, "moves": []}),
        ("reply", {"id": 1, "steps": [{"board": ".........", "status": "playing"}]}),
        ("reply", {"protocol": 1, "name": "x", "games": {}}),
        ("vector", {"game": "qubic", "options": {}, "moves": []}),
        ("report", {"conforms": True}),
    ],
)
def test_the_schemas_reject_what_the_spec_forbids(name, document):
    assert not schema(name).is_valid(document)


def test_a_failure_is_explained_and_its_command_reruns_it(tmp_path):
    done, report = conform(tmp_path, *TOE, "--", *FAULTY)
    assert done.returncode == 1
    assert "\x1b" not in done.stdout + done.stderr
    assert "FAIL tic-tac-toe: toe.win\n  Three in a row (convention)" in done.stdout
    assert 'status: expected "won", got "playing"' in done.stdout
    assert [(it["rule"], it["step"]) for it in report["failures"]] == [
        ("toe.win", 5),
        ("toe.draw", 9),
    ]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for failure in report["failures"]:
        rerun = subprocess.run(
            failure["rerun"], shell=True, capture_output=True, text=True, env={"PATH": path}
        )
        assert (rerun.returncode, f"FAIL tic-tac-toe: {failure['rule']}" in rerun.stdout) == (
            1,
            True,
        )
        assert tictacspec("replay", "-", input=json.dumps(failure)).returncode == 0


def test_the_same_seed_gives_the_same_report_at_any_number_of_jobs(tmp_path):
    reports = [
        conform(tmp_path, *FEW, "--cases=40", "--jobs", jobs, "--", *FAULTY)[1] for jobs in (1, 3)
    ]
    assert reports[0] == reports[1]
    assert (
        conform(tmp_path, *FEW, "--cases=40", "--seed", 1, "--", *FAULTY)[1]["steps"]
        != reports[0]["steps"]
    )


def test_junit_has_a_test_for_each_rule_and_html_has_pictures(tmp_path):
    junit, html = tmp_path / "junit.xml", tmp_path / "report.html"
    tictacspec("conform", *TOE, "--junit", junit, "--html", html, "--", *FAULTY)
    suite = ElementTree.parse(junit).find("testsuite")
    failed = [
        case.get("name") for case in suite.iter("testcase") if case.find("failure") is not None
    ]
    assert (suite.get("tests"), suite.get("failures"), failed) == (
        "12",
        "2",
        ["toe.win", "toe.draw"],
    )
    assert html.read_text().count("<svg") == 4
    assert not any(word in html.read_text() for word in ("src=", "href=", "<script"))


def test_a_list_is_written_checked_and_brought_up_to_date(tmp_path):
    known = tmp_path / "known.txt"
    known.write_text("# mine\ntic-tac-toe toe.move\n")
    check = ["--game=tic-tac-toe", "--skip-rule=toe.win", "--known-failures", known, "--"]
    done = tictacspec("conform", *check, *FAULTY)
    assert (done.returncode, "last commit at which CI was green" in done.stderr) == (2, True)

    done, report = conform(tmp_path, *FEW, "--write-known-failures", known, "--", *FAULTY)
    assert (done.returncode, report["conforms"], report["passed"]) == (0, False, True)
    assert "# mine\nformat: 4\ncases: 5\n" in known.read_text()
    done, report = conform(tmp_path, *check, *FAULTY)
    assert (done.returncode, report["families"]["tic-tac-toe"]["indents"]) == (0, 19)

    only_draws = ["--rule=toe.draw", *check]
    done, report = conform(tmp_path, *only_draws, *SERVE)
    assert (done.returncode, report["conforms"], report["passed"]) == (1, True, False)
    command = shlex.split(done.stdout.rpartition("To record that, run: ")[2])
    assert tictacspec(*command[1:]).returncode == 0
    assert conform(tmp_path, *only_draws, *SERVE)[0].returncode == 0

    before, write = known.read_text(), [*only_draws[:3], f"--write-known-failures={known}"]
    assert (tictacspec("conform", *write, "--", *FAULTY).returncode, known.read_text()) == (
        1,
        before,
    )
    assert tictacspec("conform", *write, "--accept-new-failures", "--", *FAULTY).returncode == 0


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        (["--rule", "toe.draw"], ["toe.draw"]),
        (["--rule", "toe.occupied"], []),
        (["--rule", "toe", "--skip-rule", "toe.win"], ["toe.draw"]),
    ],
)
def test_rules_can_be_filtered(tmp_path, flags, rules):
    done, report = conform(tmp_path, *flags, "--", *FAULTY)
    assert (done.returncode, [it["rule"] for it in report["failures"]]) == (bool(rules), rules)


@pytest.mark.parametrize(
    "flag", ["--rule=toe.draw", "--skip-rule=protocol", "--moves=tic-tac-toe/a1"]
)
def test_a_narrowed_run_never_says_that_the_engine_conforms(tmp_path, flag):
    done, report = conform(tmp_path, *TOE, flag, "--", *SERVE)
    assert (done.returncode, report["passed"], report["complete"]) == (0, True, False)
    assert ("conforms" in done.stdout, "passed the part" in done.stdout) == (False, True)


def hello(games, protocol=1):
    return saying({"protocol": protocol, "name": "x", "games": games})


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--", *hello({"qubic": {}}, protocol=2)], "protocol is 2"),
        (["--", *hello({})], "games is {}"),
        (["--", *hello({"tictactoe": {}})], "did you mean 'tic-tac-toe'?"),
        (["--", *hello({"tic-tac-turn": {"options": {"player": [2]}}})], "did you mean 'players'?"),
        (["--", *hello({"tic-tac-turn": {"options": {"ending": ["nevr"]}}})], "mean 'never'?"),
        (["--", *hello({"tic-tac-turn": {"options": {"players": []}}})], "players is []"),
        (["--", *hello({"qubic": {"refuses": "non"}})], "did you mean 'none'?"),
        (["--", *hello({"tictactactic": {"fouls": "tol"}})], "did you mean 'told'?"),
        (["--", *hello({"qubic": {"fouls": "told"}})], "qubic has no fouls"),
        (["--", sys.executable, "-c", "exit('no engine')"], "no engine"),
        (["--", "no-such-program"], "can't be started"),
        (["--startup-timeout", "0.2", "--", "sleep", "60"], "no reply within 0.2 s"),
        (["--game", "tic-tac-toe", "--", *hello({"qubic": {}})], "doesn't offer tic-tac-toe"),
        (["--game=qubic", "--game=tic-tac-toe", "--", *hello({"qubic": {}})], "offer tic-tac-toe"),
        (["--moves=qubic/1a1/undo/undo", "--", *SERVE], "move 3: undo needs a move"),
        (["--game", "cubic", "--", *SERVE], "did you mean 'qubic'?"),
        (["--ruling", "ending", "--", *SERVE], "NAME=VALUE"),
        (["--ruling", "takeback=allowed", "--", *SERVE], "did you mean 'take_back'?"),
        (["--rule", "toe.drw", "--", *SERVE], "did you mean 'toe.draw'?"),
        (["--timeout", "nan", "--", *SERVE], "--timeout"),
        (["--case", "missing.txt", "--", *SERVE], "missing.txt: can't be read"),
        (["--known-failures", ROOT / "LICENSE", "--", *SERVE], "LICENSE:1:"),
        (["--known-failures=a", "--write-known-failures=b", "--", *SERVE], "give one list"),
        (["--accept-new-failures", "--", *SERVE], "needs --write-known-failures"),
        ([], "COMMAND"),
    ],
)
def test_when_nothing_can_be_judged_the_status_is_2(arguments, words):
    done = tictacspec("conform", *arguments)
    assert done.returncode == 2
    assert words in done.stderr


@pytest.mark.parametrize(
    "flag", ["--json", "--junit", "--html", "--trace", "--write-known-failures"]
)
def test_a_path_that_cannot_be_written_is_refused_before_the_run(tmp_path, flag):
    done = tictacspec("conform", flag, tmp_path / "no" / "file", "--", "touch", tmp_path / "ran")
    assert (done.returncode, "can't be written" in done.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


def test_a_report_does_not_overwrite_the_case(tmp_path):
    record = tmp_path / "case.txt"
    record.write_text("game: qubic\n")
    assert tictacspec("conform", "--case", record, "--json", record, "--", *SERVE).returncode == 2
    assert record.read_text() == "game: qubic\n"


@pytest.mark.parametrize(
    "flag", ["--json", "--junit", "--html", "--trace", "--write-known-failures"]
)
def test_an_output_replaces_only_an_empty_file_or_an_earlier_one_of_its_kind(tmp_path, flag):
    def status(flag, name):
        return tictacspec(
            "conform", flag, tmp_path / name, "--moves=qubic", "--", *SERVE
        ).returncode

    (tmp_path / "adapter").write_text(BROKEN)
    assert (status(flag, "adapter"), (tmp_path / "adapter").read_text()) == (2, BROKEN)
    (tmp_path / "out").touch()
    other_flag = "--html" if flag == "--json" else "--json"
    assert [status(own, "out") for own in (flag, flag, other_flag)] == [0, 0, 2]
