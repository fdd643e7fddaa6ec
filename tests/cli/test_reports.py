"""What `conform` and `vectors` leave behind in CI: files, a log and an exit status."""

import json
import re
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import jsonschema
import pytest

from tests.cli.test_conform import FAULTY, SERVE
from tests.tools import ROOT, TICTACSPEC, tictacspec
from tictacspec.cli.terminal import Meter

OLD_VECTOR = (ROOT / "tests/releases/1.0.0/vectors.jsonl").read_text()
QUICK = ["--rule", "toe.draw", "--cases", "0"]
# The attributes that Jenkins' junit-10.xsd allows, of those that a report might have.
JUNIT = {
    "testsuites": {"name", "time", "tests", "failures", "errors"},
    "testsuite": {"name", "time", "tests", "failures", "errors", "skipped"},
    "testcase": {"name", "time", "classname"},
    "property": {"name", "value"},
    **{tag: {"type", "message"} for tag in ("failure", "error", "skipped")},
    **{tag: set() for tag in ("properties", "system-out")},
}


@pytest.fixture
def paths(tmp_path):
    return {kind: tmp_path / f"report.{kind}" for kind in ("json", "junit", "html")}


def flags(paths):
    return [f"--{kind}={path}" for kind, path in paths.items()]


@pytest.mark.parametrize("spoiler", [["--", "no-such-program"], ["--game=x", "--", *SERVE]])
def test_a_run_with_no_verdict_leaves_no_report_of_an_earlier_one(paths, spoiler):
    assert tictacspec("conform", *QUICK, *flags(paths), "--", *SERVE).returncode == 0
    assert tictacspec("conform", *QUICK, *flags(paths), *spoiler).returncode == 2
    report = json.loads(paths["json"].read_text())
    jsonschema.validate(report, json.loads((ROOT / "spec/schemas/report.json").read_text()))
    assert (report["passed"], report["conforms"], bool(report["error"])) == (False, False, True)
    root = ElementTree.parse(paths["junit"]).getroot()
    assert (root.get("tests"), root.get("errors")) == ("1", "1")
    assert "<title>Verdict: none" in paths["html"].read_text()


@pytest.mark.parametrize(("adapter", "status"), [(SERVE, 2), (FAULTY, 1)])
@pytest.mark.parametrize("unwritable", ["/dev/full", "no/such/folder"])
def test_one_unwritable_report_costs_nothing_else(paths, tmp_path, unwritable, adapter, status):
    paths["json"] = tmp_path / unwritable
    done = tictacspec("conform", *QUICK, *flags(paths), "--", *adapter)
    assert (done.returncode, "can't be written" in done.stderr) == (status, True)
    assert done.stdout.splitlines()[-1].startswith("Verdict: tictacspec")
    assert sorted(tmp_path.iterdir()) == [paths["html"], paths["junit"]]


@pytest.mark.parametrize(("adapter", "status"), [(SERVE, 2), (FAULTY, 1)])
def test_a_full_disk_under_the_trace_does_not_lose_the_verdict(adapter, status):
    done = tictacspec("conform", *QUICK, "--trace=/dev/full", "--", *adapter)
    assert (done.returncode, done.stderr.count("/dev/full: can't be written")) == (status, 1)
    assert done.stdout.splitlines()[-1].startswith("Verdict: tictacspec")


@pytest.mark.parametrize("closing", [">&-", "2>&-", ">&- 2>&- <&-", "2>/dev/full"])
def test_a_closed_stream_leaves_a_sound_run_green(tmp_path, closing):
    (record := tmp_path / "case.txt").write_text("game: qubic\n1a1\nresult: playing")
    command = [*TICTACSPEC, "conform", "--case", record, "--", *SERVE]
    assert subprocess.run(["sh", "-c", f'"$@" {closing}', "sh", *command]).returncode == 0


def test_junit_keeps_to_the_schema_of_jenkins_and_html_says_when_it_was_made(paths):
    tictacspec("conform", "--game=tic-tac-toe", "--cases=0", *flags(paths), "--", *FAULTY)
    root = ElementTree.parse(paths["junit"]).getroot()
    assert [it.tag for it in root.iter() if not it.attrib.keys() <= JUNIT[it.tag]] == []
    times = [case.get("time") for case in root.iter("testcase")]
    assert all(re.fullmatch(r"\d+\.\d{3}", it) for it in times)
    assert sum(map(float, times)) > 0
    assert f">{time.strftime('%Y-%m-%d', time.gmtime())} " in paths["html"].read_text()


@pytest.mark.parametrize("arguments", [["conform", *QUICK, "--", *SERVE], ["replay", "-"]])
def test_output_that_nobody_reads_is_no_fault_of_the_engine(arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*TICTACSPEC, *arguments], **pipes) as command:
        command.stdout.close()
        command.stdin.write(b"game: qubic\n" + b"1a1\n" * 200)
        command.stdin.close()
        assert command.wait(60) == 141


@pytest.mark.parametrize(
    "change",
    [
        "reply['name'] = TEXT",
        "reply.get('steps', [{}])[0]['legal'] = [TEXT, 'x' * 90, '::error::x']",
        "reply.get('steps', [{}])[0]['reason'] = TEXT",
        "'steps' in reply and reply.update(error=TEXT)",
        "print(TEXT, file=sys.stderr); 'steps' in reply and sys.exit()",
        "print(TEXT, file=sys.stderr); sys.exit()",
    ],
)
def test_an_engines_text_starts_no_line(change):
    code = (
        "import json, sys; from tictacspec.protocol.serving import handle\n"
        "TEXT = ('::er' + 'ror::x\\n\\r\\u2028 ') * 3 + ('::er' + 'ror::x ') * 30\n"
        "for request in map(json.loads, sys.stdin):\n"
        f"    reply = handle(request); {change}; print(json.dumps(reply), flush=True)"
    )
    done = tictacspec("conform", "--moves=tic-tac-toe/a1", "--", sys.executable, "-c", code)
    lines = (done.stdout + done.stderr).splitlines()
    assert any("::error::x" in line for line in lines)
    assert [line for line in lines if line.strip().startswith("::")] == []


def progress(*moments):
    shown, clock = [], iter([0, *(seconds for seconds, _, _ in moments)])
    meter = Meter(lambda text, _: shown.append(text), 15, 1, lambda: next(clock))
    for _, cases, done in moments:
        meter.tell("qubic lines", cases, done)
    return shown


def test_progress_gives_a_count_the_time_left_and_advice_for_a_slow_engine():
    assert progress(
        (0, 1, 0.0001), (20, 1_000, 0.05), (25, 1_250, 0.0625), (400, 19_000, 0.95)
    ) == [
        "1,000 cases sent, 5% done, about 6 min left; --jobs 4 may be quicker (qubic lines)",
        "19,000 cases sent, 95% done, about 21 s left (qubic lines)",
    ]


def test_a_slow_start_is_no_part_of_the_time_left():
    assert progress((40, 1, 0.0001), (55, 10_000, 0.5)) == [
        "1 case sent, 0% done (qubic lines)",
        "10,000 cases sent, 50% done, about 15 s left (qubic lines)",
    ]


def test_vectors_writes_the_games_asked_for(tmp_path):
    done = tictacspec("vectors", "--out", tmp_path, "--game", "tic-tac-toe")
    files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.jsonl")}
    folders = ("", "undo/", "copy/", "save/", "reset/", "think/", "word-pairs/", "keys/", "judge/")
    assert (done.returncode, files) == (0, {f"{folder}tic-tac-toe.jsonl" for folder in folders})
    (mine := tmp_path / "undo/qubic.jsonl").write_text('{"mine": 1}')
    done = tictacspec("vectors", "--out", tmp_path)
    assert (done.returncode, mine.read_text()) == (2, '{"mine": 1}')
    done = tictacspec("vectors", "--out", tmp_path, "--ruling", "ending=nevr")
    assert (done.returncode, "did you mean 'never'?" in done.stderr) == (2, True)
    done = tictacspec("vectors", "--out", tmp_path, "--game", "cubic")
    assert (done.returncode, "did you mean 'qubic'?" in done.stderr) == (2, True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_vectors_that_is_interrupted_leaves_the_old_file(tmp_path, number):
    (old := tmp_path / "tic-tac-turn.jsonl").write_text(OLD_VECTOR)
    with subprocess.Popen([*TICTACSPEC, "vectors", "--out", tmp_path]) as command:
        while command.poll() is None and len(list(tmp_path.iterdir())) < 2:
            time.sleep(0.01)
        command.send_signal(number)
        assert command.wait(60) == 128 + number
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], OLD_VECTOR)
