"""The cache of vectors saves time, and never changes what is sent."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tictacspec
from tests.conformance.engines import NO_DRAW, TOE, patched
from tests.naive.adapter import make_handler
from tests.tools import TICTACSPEC
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.runner import run
from tictacspec.conformance.vectors.family import Family
from tictacspec.conformance.vectors.store import Store

SMALL = {"skip_rules": ["toe.win"], "cases": 5}
COMMAND = ["conform", "--rule=toe.occupied", "--cases=5"]
SERVE = ["--", *TICTACSPEC, "serve"]
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="it sets XDG_CACHE_HOME")


def sent(store, handler=None, **plan):
    handler, requests = handler or make_handler(games=[TOE], all_keys=True), []
    launch = Launch(lambda request: requests.append(request) or handler(request))
    report = run(launch, Plan(**SMALL | plan), store=store)
    return report.passed, requests


def test_a_second_run_builds_nothing_and_sends_the_same(tmp_path, monkeypatch):
    first = sent(Store(tmp_path))
    assert first == sent(Store(None))
    monkeypatch.delattr(Family, "cases")
    monkeypatch.setattr(Family, "cases", lambda *_: pytest.fail("it was built"), raising=False)
    assert sent(Store(tmp_path)) == first
    assert not sent(Store(tmp_path), patched(TOE, NO_DRAW, all_keys=True))[0]


@pytest.mark.parametrize(
    ("plan", "engine"),
    [
        ({"seed": 1}, {}),
        ({"cases": 6}, {}),
        ({}, {"refuses": "in-play"}),
        ({}, {"all_keys": False}),
    ],
)
def test_whatever_shapes_the_vectors_is_part_of_their_name(tmp_path, plan, engine):
    sent(Store(tmp_path))
    files = len(list(tmp_path.iterdir()))
    handler = make_handler(**{"games": [TOE], "all_keys": True} | engine)
    assert sent(Store(tmp_path), handler, **plan) == sent(Store(None), handler, **plan)
    assert len(list(tmp_path.iterdir())) > files


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: b"",
        lambda data, other: data[: len(data) // 2],
        lambda data, other: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        lambda data, other: other,
    ],
    ids=["emptied", "cut short", "one bit", "another family's"],
)
def test_a_damaged_file_is_built_again(tmp_path, damage):
    right = sent(Store(tmp_path))
    contents = {path: path.read_bytes() for path in tmp_path.iterdir()}
    others = [*contents.values()]
    for number, (path, data) in enumerate(contents.items()):
        path.write_bytes(damage(data, others[number - 1]))
    assert sent(Store(tmp_path)) == right
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == contents


def test_a_folder_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    assert sent(Store(tmp_path / "file" / "vectors")) == sent(Store(None))


@only_linux
def test_a_user_with_no_home_gets_no_cache_in_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    assert (sent(Store.in_user_cache())[0], list(tmp_path.iterdir())) == (True, [])


def test_the_files_that_were_used_least_recently_make_room(tmp_path):
    sent(Store(tmp_path))
    kept = set(tmp_path.iterdir())
    size = sum(path.stat().st_size for path in kept)
    (stale := tmp_path / "stale").write_bytes(b"x" * 50_000)
    os.utime(stale, (1, 1))
    for path in kept:
        os.utime(path, (0, 0))
    sent(Store(tmp_path))
    sent(Store(tmp_path, most_bytes=size + 20_000), seed=1)
    assert (stale.exists(), kept < set(tmp_path.iterdir())) == (False, True)


def conform(cache, *flags, **variables):
    environment = os.environ | {"XDG_CACHE_HOME": str(cache), **variables}
    command = [*TICTACSPEC, *COMMAND, *flags, *SERVE]
    return subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)


def files(cache):
    return sorted(path.name for path in cache.rglob("*") if path.is_file())


@only_linux
def test_two_runs_can_share_the_cache_and_no_cache_leaves_it_alone(tmp_path):
    assert (conform(tmp_path, "--no-cache").wait(), files(tmp_path)) == (0, [])
    assert [process.wait() for process in [conform(tmp_path), conform(tmp_path)]] == [0, 0]
    assert {len(name) for name in files(tmp_path)} == {64}


@only_linux
def test_an_edit_to_the_package_makes_new_files(tmp_path):
    package = tmp_path / "copy" / "tictacspec"
    shutil.copytree(Path(tictacspec.__file__).parent, package)
    shutil.copytree(Path(__file__).parents[2] / "spec", package / "spec", dirs_exist_ok=True)
    cache, path = tmp_path / "cache", {"PYTHONPATH": str(package.parent)}
    assert conform(cache, **path).wait() == 0
    before = files(cache)
    with (package / "games" / "tic_tac_toe.py").open("a") as rules:
        rules.write("# edited\n")
    assert (conform(cache, **path).wait(), len(files(cache))) == (0, 2 * len(before))
