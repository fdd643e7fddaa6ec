"""The page of vectors. It takes a whole run to write, so `make pins` keeps it as text."""

import json
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tictacspec.conformance import vectors
from tictacspec.conformance.suites import SUITES
from tictacspec.records import spec_text
from tictacspec.records.record import Json

from .indexes import sentence
from .trace import families

_LONGEST_LIST = 4  # of shots or steps, in a sample
_WIDTH = 100


def cases_in_a_run(*flags: str) -> dict[str, dict[str, int]]:
    """By game and family, in a run against the reference."""
    tictacspec = [sys.executable, "-m", "tictacspec"]
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command = [*tictacspec, "conform", "--json", report, *flags, "--", *tictacspec, "serve"]
        subprocess.run([*map(str, command)], check=True, capture_output=True)
        return dict(json.loads(report.read_text("utf-8"))["families"])


def page() -> Iterator[str]:
    run = cases_in_a_run()
    totals = {game: (_vectors_of(game), sum(run[game].values())) for game in run}
    yield _table("Game", {f"[`{game}`](#{game})": pair for game, pair in totals.items()})
    for game, pinned in families().items():
        yield f"## `{game}`"
        rows = {
            f"[{name}](#{game}/{name})": (family["vectors"], run[game].get(name, 0))
            for name, family in pinned.items()
        }
        others = {name: (0, count) for name, count in run[game].items() if name not in pinned}
        yield _table("Family", rows | others)
        for name, _, found in vectors.families(SUITES[game]):
            yield from _family(game, name, pinned[name], min(found, key=_size))


def _vectors_of(game: str) -> int:
    return sum(family["vectors"] for family in families()[game].values())


def _size(vector: Json) -> tuple[bool, int]:
    """The shortest vector is the easiest to read, unless it has no moves."""
    return not vector["moves"], len(vector["moves"])


def _table(heading: str, rows: dict[str, tuple[int, int]]) -> str:
    total = [sum(column) for column in zip(*rows.values(), strict=True)]
    lines = [
        f"| {name} | {one:,} | {two:,} |" for name, (one, two) in (*rows.items(), ("Total", total))
    ]
    return "\n".join([f"| {heading} | Vectors | Cases in a run |", "| --- | --: | --: |", *lines])


def _family(game: str, name: str, family: Json, sample: Json) -> Iterator[str]:
    yield f"### {sentence(name)} {{#{game}/{name}}}"
    yield family["about"]
    yield f"```json\n{_laid_out(sample)}\n```"
    export = f"tictacspec vectors --game {game} --out vectors"
    pick = f"""grep '"id":"{game}/{name}/' vectors/{game}.jsonl > {name}.jsonl"""
    yield f"```sh\n{export}\n{pick}\n```"
    rules = spec_text.rules()
    links = ", ".join(f"[{it}](../../spec/{rules[it].page}#{it})" for it in family["rules"])
    yield f"<small>Rules: {links}.<br>\nSHA-256: `{family['sha256']}`</small>"


def _laid_out(vector: Json) -> str:
    """A key a line. So is a shot or a step, and the middle of a long list of them is left out."""
    lines = []
    for key, value in vector.items():
        if not (isinstance(value, list) and value and isinstance(value[0], dict)):
            lines.append(_wrapped(f'"{key}": {json.dumps(value)}', "  "))
            continue
        items = [_wrapped(json.dumps(item), "    ") for item in value]
        if len(items) > _LONGEST_LIST:
            items[1:-1] = [f'    "... {len(items) - 2} more ..."']
        lines.append(f'  "{key}": [\n' + ",\n".join(items) + "\n  ]")
    return "{\n" + ",\n".join(lines) + "\n}"


def _wrapped(text: str, indent: str) -> str:
    """A key stays on the line of its value."""
    return textwrap.fill(
        text.replace(": ", ":\0"),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=f"{indent}  ",
        break_long_words=False,
        break_on_hyphens=False,
    ).replace("\0", " ")
