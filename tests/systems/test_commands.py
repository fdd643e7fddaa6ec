"""What differs between systems, through the installed `tictacspec` command.

These run on Linux, under Wine, and in the workflow's Windows and macOS jobs. They need only pytest.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import time
from contextlib import closing
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
HERE = Path(__file__).parent
EXAMPLES = HERE.parent.parent / "examples/python"
SCRIPTS = sysconfig.get_path("scripts")
TICTACSPEC = shutil.which("tictacspec", path=SCRIPTS)
STUBBORN = [sys.executable, HERE / "stubborn.py"]
ONE_GAME = ["--moves=tic-tac-toe/a1", "--json=report.json"]

# The shells that are installed, each as a function from a line to what runs it.
SHELLS = {"default": lambda line: {"args": line, "shell": True}}
if powershell := shutil.which("pwsh"):
    SHELLS["PowerShell"] = lambda line: {"args": [powershell, "-NoProfile", "-Command", line]}


@pytest.fixture(autouse=True)
def _in_an_awkward_folder(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë's games (井)"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", SCRIPTS, prepend=os.pathsep)
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


def run(args, stdin=b"", **more):
    done = subprocess.run(args, input=stdin, capture_output=True, timeout=240, **more)
    said = (done.stdout + done.stderr).decode(errors="replace").replace("\r\n", "\n")
    assert "Traceback" not in said, said
    return done.returncode, said


def tictacspec(*arguments, status=0, **more):
    ended, said = run([TICTACSPEC, *arguments], **more)
    assert ended == status, said
    return said


def report():
    return json.loads(Path("report.json").read_bytes())


def assert_no_process_is_left():
    assert Path("lock.db").exists()
    with closing(sqlite3.connect("lock.db", timeout=20)) as lock:
        lock.execute("begin exclusive")


def test_replay_reads_what_notepad_and_powershell_write():
    record = "game: tic-tac-toe\r\na1 a2 b1 b2 c1\r\n"
    Path("é.txt").write_bytes(record.encode("utf-16"))
    assert "Result: player 1 wins" in tictacspec("replay", "é.txt")
    assert "Result: player 1 wins" in tictacspec("replay", "-", stdin=record.encode("utf-8-sig"))


def test_prove():
    said = tictacspec("prove", "--theorem=lines.a-line", "--json=report.json", "--smtlib=smt")
    assert {theorem["proved"] for theorem in report()["theorems"]} == {True}, said


def test_vectors_are_the_same_bytes():
    tictacspec("vectors", "--game=tic-tac-toe", "--out=vectors")
    lines = Path("vectors/tic-tac-toe.jsonl").read_bytes()
    assert (lines.count(b"}\n") > 958, b"\r" in lines) == (True, False)


def test_the_command_that_init_prints_runs_in_the_shell():
    said = tictacspec("init", "--game=tic-tac-toe", "--out=my adapter.py")
    path = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    done = subprocess.run(
        said.splitlines()[1], shell=True, input=b"", capture_output=True, env=os.environ | path
    )
    assert (done.returncode, b"fill in new_game" in done.stdout) == (1, True)


def test_conform_passes_serve_and_writes_every_report():
    reports = ["--json=report.json", "--junit=r.xml", "--html=r.html", f"--trace={os.devnull}"]
    flags = [
        "--game=tic-tac-toe",
        "--rule=toe.draw",
        "--jobs=2",
        "--write-known-failures=known.txt",
    ]
    assert "up to date" in tictacspec("conform", *flags, *reports, "--", "tictacspec", "serve")
    assert report()["passed"]
    assert "</html>" in Path("r.html").read_text("utf-8")


def test_the_pytest_plugin_takes_a_path_as_the_system_writes_it():
    command = f'--tictacspec-command="{TICTACSPEC}" serve'
    flags = ["--tictacspec-games=tic-tac-toe", "-k", "toe.draw"]
    status, said = run([sys.executable, "-m", "pytest", "-q", command, *flags])
    assert (status, " passed" in said) == (0, True), said


@pytest.mark.parametrize(
    ("how", "kinds"), [("stay", set()), ("hang", {"timeout"}), ("exit", {"crash"})]
)
def test_the_adapters_whole_tree_is_ended(how, kinds):
    limit = ["--timeout=0.5"] * (how == "hang")
    tictacspec("conform", *ONE_GAME, *limit, "--", *STUBBORN, how, status=bool(kinds))
    assert {failure["kind"] for failure in report()["failures"]} == kinds
    assert_no_process_is_left()


def pressing_ctrl_c(*arguments):
    apart = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"process_group": 0}
    return run([sys.executable, HERE / "press_ctrl_c.py", TICTACSPEC, *arguments], **apart)


def test_ctrl_c_ends_everything_and_leaves_a_partial_report():
    status, said = pressing_ctrl_c("conform", *ONE_GAME, "--timeout=200", "--", *STUBBORN, "hang")
    assert status == 130, said
    assert (report()["partial"], report()["failures"]) == (True, [])
    assert_no_process_is_left()


def test_ctrl_c_ends_another_command_quietly():
    assert pressing_ctrl_c("vectors", "--out=asked")[0] == 130


def test_a_runner_that_is_told_to_end_takes_the_adapter_with_it():
    command = [TICTACSPEC, "conform", *ONE_GAME, "--timeout=200", "--", *STUBBORN, "hang"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as runner:
        while not Path("asked").exists():
            assert runner.poll() is None
            time.sleep(0.05)
        runner.terminate()
    assert_no_process_is_left()


def test_a_reader_that_leaves_early_is_no_error():
    Path("long.txt").write_text("game: tic-tac-turn\n" + "2cw 3cw " * 500)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([TICTACSPEC, "replay", "long.txt"], **pipes) as replay:
        replay.stdout.readline()
        replay.stdout.close()
        assert (replay.stderr.read(), replay.wait()) == (b"", 141)


def test_a_missing_program_is_named():
    assert "'no-such' can't be started" in tictacspec("conform", "--", "no-such", status=2)


def test_a_script_may_be_the_adapter():
    script = Path("my engine.cmd" if WINDOWS else "my engine")
    script.write_text("@tictacspec serve\n" if WINDOWS else "#!/bin/sh\ntictacspec serve\n")
    script.chmod(0o755)
    tictacspec("conform", *ONE_GAME, "--", "./my engine")


ECHO = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    hello = {"protocol": 1, "name": "井 é", "games": {"tic-tac-toe": {}}}
    error = {"id": request.get("id"), "error": "given " + "|".join(sys.argv[1:]) + "|"}
    print(json.dumps(hello if request["type"] == "hello" else error), flush=True)
"""


@pytest.mark.parametrize("shell", SHELLS)
def test_the_rerun_line_gives_the_adapter_the_same_words(shell):
    Path("an adapter.py").write_text(ECHO, "utf-8")
    words = ["a b", "a&b", "a,b;c", "(a)", "it's", "a^b", "<a>", r"C:\a\b", "-Da.b=c", "*", "@é"]
    tictacspec("conform", *ONE_GAME, "--", sys.executable, "an adapter.py", *words, status=1)
    given = f"given {'|'.join(words)}|"
    [failure] = report()["failures"]
    assert given in failure["detail"]
    Path("report.json").unlink()
    run(**SHELLS[shell](failure["rerun"].replace("conform", "conform --json=report.json", 1)))
    assert report()["failures"][0]["detail"] == failure["detail"]


@pytest.mark.parametrize("shell", SHELLS)
def test_the_rerun_line_plays_the_game_that_failed(shell):
    broken = [sys.executable, EXAMPLES / "broken.py"]
    moves = "--moves=tic-tac-turn/players=2/2a2/1d2/3a3/2d3/4a4/1d4/1a1"
    tictacspec("conform", moves, "--json=report.json", "--", *broken, status=1)
    [failure] = report()["failures"]
    status, said = run(**SHELLS[shell](failure["rerun"]))
    assert (status, f"FAIL tic-tac-turn: {failure['rule']}" in said) == (1, True), said


@pytest.mark.parametrize("encoding", ["cp437", "cp1252"])
def test_output_that_is_not_utf_8_escapes_what_it_lacks(encoding, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    Path("adapter.py").write_text(ECHO, "utf-8")
    command = [TICTACSPEC, "conform", *ONE_GAME, "--", sys.executable, "adapter.py"]
    done = subprocess.run(command, input=b"", capture_output=True)
    assert r"\u4e95 é does not conform" in done.stdout.decode(encoding)
    assert "井 é" in json.dumps(report(), ensure_ascii=False)
