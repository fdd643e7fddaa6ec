"""Whatever an adapter does, the run ends, names it and leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.tools import TICTACSPEC, conform, schema, tictacspec

UNRULY = [sys.executable, str(Path(__file__).with_name("unruly.py"))]
QUICK = ["--game", "tic-tac-toe", "--cases", "0"]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def assert_all_ended(folder):
    pids = (folder / "pids").read_text().split()
    assert pids
    wait_until(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize(
    ("how", "kind", "cause"),
    [
        ("exit", "crash", "exited with status 3"),
        ("exit-quietly", "crash", "exited with status 0"),
        ("kill", "crash", "ended by signal 9"),
        ("close-output", "crash", "closed its output"),
        ("hang", "timeout", "no reply within"),
        ("flood-output", "timeout", "no reply within"),
        ("flood-log", "timeout", "no reply within"),
        ("endless-log-line", "timeout", "has no end"),
        ("no-newline", "timeout", "has no end"),
        ("endless-reply", "bad-reply", "longer than"),
        ("not-utf-8", "bad-reply", "not UTF-8"),
        ("not-json", "bad-reply", "not JSON"),
        ("deep", "bad-reply", "nested deeper"),
        ("wide", "bad-reply", "arrays and objects"),
        ("wrong-id", "bad-reply", "has the id"),
        ("step-missing", "bad-reply", "has 0 steps, not 1"),
        ("true-for-1", "bad-reply", "True for steps[0].to_move"),
        ("board-as-list", "bad-reply", "steps[0].board"),
        ("no-to-move", "bad-reply", "no to_move"),
        ("error", "error", "alert(1)"),
    ],
)
def test_an_adapter_that_always_fails_is_named_and_given_up_on(tmp_path, how, kind, cause):
    timeout = 0.3 if kind == "timeout" else 20
    done, report = conform(tmp_path, *QUICK, "--timeout", timeout, "--", *UNRULY, how)
    [failure] = report["failures"]
    assert (done.returncode, report["conforms"], failure["kind"]) == (1, False, kind)
    assert cause in failure["detail"]
    assert report["cases"] <= 3
    assert f"--timeout={timeout} " in failure["rerun"]
    assert any("remaining cases" in note for note in report["untested"])
    if how not in ("flood-output", "endless-log-line"):
        assert "last words" in failure["detail"]


@pytest.mark.parametrize(
    ("how", "kind"),
    [("exit-after-replying", "crash"), ("close-input", "crash"), ("twice", "bad-reply")],
)
def test_a_fault_counts_though_the_retry_works(tmp_path, how, kind):
    done, report = conform(tmp_path, *QUICK, "--rule=toe.game-over", "--", *UNRULY, how, "a3")
    assert (done.returncode, [failure["kind"] for failure in report["failures"]]) == (1, [kind])


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_crash_is_shrunk_to_the_move_that_causes_it(tmp_path, jobs):
    _, report = conform(
        tmp_path, *QUICK, "--rule=toe.game-over", "--jobs", jobs, "--", *UNRULY, "exit", "b2"
    )
    assert [(it["kind"], it["moves"]) for it in report["failures"]] == [("crash", ["b2"])]


def test_other_games_go_on_after_one_is_given_up(tmp_path):
    _, report = conform(
        tmp_path, "--rule=qubic.draw", "--rule=toe.draw", "--", *UNRULY, "exit", "1a1"
    )
    assert [failure["game"] for failure in report["failures"]] == ["qubic"]
    assert report["rules"]["tic-tac-toe"]["toe.draw"]["status"] == "passed"


def test_an_adapter_that_stops_reading_times_out(tmp_path):
    hello = json.dumps({"protocol": 1, "name": "deaf", "games": {"tictactactic": {}}})
    deaf = [sys.executable, "-c", f"import time; print({hello!r}, flush=True); time.sleep(300)"]
    record = "game: tictactactic\n" + "b2\n" * 2000
    _, report = conform(tmp_path, "--case", "-", "--timeout", 0.3, "--", *deaf, input=record)
    assert "stopped reading" in report["failures"][0]["detail"]


def test_a_hello_that_fails_after_a_restart_is_a_crash(tmp_path):
    once = f'test -e {tmp_path}/ran && exit 7; touch {tmp_path}/ran; exec "$@"'
    done, report = conform(tmp_path, "--", "sh", "-c", once, "sh", *UNRULY, "wrong-id")
    assert (done.returncode, [it["kind"] for it in report["failures"]]) == (
        1,
        ["bad-reply", "crash"],
    )
    assert "after a restart" in report["failures"][1]["detail"]


@pytest.mark.parametrize("how", ["chatty", "windows", "in-pieces", "long", "nulls"])
def test_odd_output_that_the_protocol_allows_passes(tmp_path, how):
    record = "game: tic-tac-toe\nb2 b2 a1"
    done, report = conform(tmp_path, "--case", "-", "--", *UNRULY, how, input=record)
    assert (done.returncode, report["conforms"], report["steps"]) == (0, True, 4)


@pytest.mark.parametrize("how", ["flood-output", "flood-log", "endless-log-line", "wide", "deep"])
def test_the_runner_stays_under_300_mb(how):
    # Through a shell, as a direct child would inherit the peak of this process.
    code = (
        "import atexit, resource, tictacspec.cli\n"
        "atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))\n"
        "tictacspec.cli.main()"
    )
    arguments = ["conform", "--moves=tic-tac-toe/a1", "--timeout=0.5", "--", *UNRULY, how]
    command = ["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", code, *arguments]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    kilobytes = int(output.split()[-1]) // (1024 if sys.platform == "darwin" else 1)
    assert "does not conform" in output
    assert kilobytes < 300_000


@pytest.mark.parametrize(
    ("how", "status"), [("lingers", 0), ("exit-leaving-a-child", 1), ("hang-with-a-child", 1)]
)
def test_nothing_outlives_the_run(tmp_path, how, status):
    timeout = 0.5 if how == "hang-with-a-child" else 20
    done, report = conform(tmp_path, *QUICK, "--timeout", timeout, "--", *UNRULY, how, "", tmp_path)
    assert done.returncode == status
    assert how != "exit-leaving-a-child" or report["failures"][0]["kind"] == "crash"
    assert_all_ended(tmp_path)


@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGINT, 1), (signal.SIGTERM, 3)])
def test_a_signal_ends_everything_and_leaves_partial_reports(tmp_path, number, jobs):
    paths = {kind: tmp_path / f"report.{kind}" for kind in ("json", "junit", "html")}
    flags = [f"--{kind}={path}" for kind, path in paths.items()]
    adapter = [*UNRULY, "hang-with-a-child", "c3", str(tmp_path)]
    command = [*TICTACSPEC, "conform", *QUICK, *flags, f"--jobs={jobs}", "--timeout=300", "--"]
    with subprocess.Popen([*command, *adapter], stdout=subprocess.DEVNULL) as runner:
        wait_until(lambda: (tmp_path / "pids").exists() and (tmp_path / "pids").read_text())
        if jobs > 1:  # as when a CI job is cancelled, and every process gets the signal
            os.kill(int((tmp_path / "pids").read_text().split()[1]), number)
        os.kill(runner.pid, number)
        assert runner.wait(30) == 128 + number
    report = json.loads(paths["json"].read_text())
    schema("report").validate(report)
    assert (report["partial"], report["conforms"], report["failures"]) == (True, False, [])
    assert "partial" in paths["junit"].read_text()
    assert "partial" in paths["html"].read_text()
    assert_all_ended(tmp_path)


def test_an_engines_text_stays_text(tmp_path):
    paths = {kind: tmp_path / kind for kind in ("junit", "html", "trace")}
    flags = [f"--{kind}={path}" for kind, path in paths.items()]
    done = tictacspec("conform", *QUICK, *flags, "--", *UNRULY, "error")
    failure = ElementTree.parse(paths["junit"]).find(".//failure")
    assert "<script>alert(1)</script> ]]>" in failure.text
    assert "<script" not in paths["html"].read_text()
    assert "&lt;script&gt;" in paths["html"].read_text()
    assert "[bold]x[/nope]" in done.stdout
    for text in (done.stdout, *(path.read_text() for path in paths.values())):
        assert not {"\x1b", "\x00"} & set(text)
