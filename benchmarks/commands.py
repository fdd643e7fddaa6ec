"""The cost of `conform` and `replay`, against a floor and as the work grows.

Any arguments are a command to compare a first run with, such as `conform` of an older release.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

TICTACSPEC = [sys.executable, "-m", "tictacspec"]
EXAMPLES = Path(__file__).parent.parent / "examples"
NODE_ADAPTER = ["node", str(EXAMPLES / "javascript/adapter.js")]
SAMPLED_CASES = 40
ROUNDS = 3  # the one with the median ratio is shown


class Cost(NamedTuple):
    cpu: float  # seconds, with those of every process that it started
    wall: float
    megabytes: float  # of the largest of those processes


def cost(command: list[str], source: Path | None = None, exits_with: int = 0) -> Cost:
    with (source or Path(os.devnull)).open("rb") as stdin:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) != exits_with:
        sys.exit(f"failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, megabytes)


def against_the_floor(name: str, adapter: list[str], folder: Path) -> None:
    trace, requests, one = folder / "trace", folder / "requests", folder / "one"
    cost([*TICTACSPEC, "conform", f"--trace={trace}", "--", *adapter])
    with trace.open() as log, requests.open("w") as sent:
        sent.writelines(line[4:] for line in log if line.startswith("1 > "))
    hello, *plays = requests.read_text().splitlines(keepends=True)

    rounds = [
        (cost([*TICTACSPEC, "conform", "--", *adapter]), cost(adapter, requests))
        for _ in range(ROUNDS)
    ]
    run, floor = median_pair(rounds)
    sample, alone = plays[:: len(plays) // SAMPLED_CASES], 0.0
    for play in sample:
        one.write_text(hello + play)
        alone += cost(adapter, one).cpu
    gain = alone / len(sample) * len(plays) / run.cpu
    print(f"a repeated run with {name}: {len(plays):,} cases, {run.megabytes:.0f} MB")
    print(f"  {gain:.0f} times the cases a second of a process for each")
    compare(run, floor, "the adapter alone")


def first_run(folder: Path, released: list[str]) -> None:
    """Time a run with an empty cache, and that of another release if its command is given."""

    def with_an_empty_cache() -> Cost:
        shutil.rmtree(folder / "cache", ignore_errors=True)
        return cost([*TICTACSPEC, "conform", "--", *NODE_ADAPTER])

    repeated = [*TICTACSPEC, "conform", "--", *NODE_ADAPTER]
    rounds = [(with_an_empty_cache(), cost(released or repeated)) for _ in range(ROUNDS)]
    first, other = median_pair(rounds)
    print(f"a first run with the Node adapter: {first.megabytes:.0f} MB")
    compare(first, other, "the command given" if released else "a repeated run")


def median_pair(rounds: list[tuple[Cost, Cost]]) -> tuple[Cost, Cost]:
    return sorted(rounds, key=lambda pair: pair[0].wall / pair[1].wall)[len(rounds) // 2]


def compare(own: Cost, other: Cost, name: str) -> None:
    print(f"  {own.wall:.1f} s on the clock, which is {own.wall / other.wall:.2f} times {name}")
    print(f"  {own.cpu:.1f} s of CPU, which is {own.cpu / other.cpu:.2f} times {name}")


def with_a_diagnosis() -> None:
    conform = [*TICTACSPEC, "conform", "--", sys.executable]
    cost([*conform, str(EXAMPLES / "python/adapter.py")])  # to fill the cache
    sound = cost([*conform, str(EXAMPLES / "python/adapter.py")])
    broken = cost([*conform, str(EXAMPLES / "python/broken.py")], exits_with=1)
    print("conform with the broken example engine, against the sound one")
    print(f"  {broken.cpu / sound.cpu:.2f} times the time; {broken.megabytes:.0f} MB")


def conform_at(cases: int, folder: Path) -> tuple[int, Cost]:
    # `serve` stays smaller than the runner, so the peak memory is the runner's.
    report = folder / "report.json"
    flags = ["--no-cache", f"--cases={cases}", f"--json={report}"]
    spent = cost([*TICTACSPEC, "conform", *flags, "--", *TICTACSPEC, "serve"])
    return json.loads(report.read_text())["steps"], spent


def replay_at(moves: int, folder: Path) -> tuple[int, Cost]:
    record = folder / "record.txt"
    record.write_text("game: tic-tac-turn\nending: never\n" + "2cw 3ccw\n" * (moves // 2))
    return moves, cost([*TICTACSPEC, "replay", str(record)])


def growth(title: str, small: tuple[int, Cost], large: tuple[int, Cost]) -> None:
    work, seconds = large[0] / small[0], large[1].cpu / small[1].cpu
    memory = f"{small[1].megabytes:.0f} MB, then {large[1].megabytes:.0f} MB"
    print(f"{title}\n  {work:.1f} times the steps take {seconds:.1f} times the time; {memory}")


def main(folder: Path) -> None:
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")  # only Linux heeds it
    # First, as a child's peak memory starts from that of this process, which the trace enlarges.
    growth("conform --cases 200, then 2000", conform_at(200, folder), conform_at(2_000, folder))
    growth(
        "replay of 10,000 moves, then 100,000", replay_at(10**4, folder), replay_at(10**5, folder)
    )
    with_a_diagnosis()
    if shutil.which("node"):
        first_run(folder, sys.argv[1:])
        against_the_floor("the Node adapter", NODE_ADAPTER, folder)
    else:
        print("Skipped the Node adapter: Node is not installed")
    against_the_floor("tictacspec serve", [*TICTACSPEC, "serve"], folder)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
