"""The families of vectors, listed from spec/vectors/families.json, with a sample of each."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .html import Parts, render
from .trace import families

PAGE = "spec/vectors.html"

_PLACE_FOR_SAMPLE = re.compile(r"<!-- sample of (\S+) -->")


def listed() -> Parts:
    """Yield a heading and a list for each game. A family's anchor is `GAME/FAMILY`."""
    for game, game_families in families().items():
        yield f"### `{game}`"
        for name, family in game_families.items():
            anchored = f"**{name}**{{#{game}/{name} .family}}"
            yield f"{anchored} ({family['vectors']:,}): {family['about']}"
            yield render("family", game, name)


def add_samples(site: Path, exported: Path) -> None:
    """Show each family's shortest vector that has a move. `exported` holds the vectors."""
    shortest: dict[str, dict[str, Any]] = {}
    for path in exported.glob("*.jsonl"):
        for vector in map(json.loads, sorted(path.read_text("utf-8").splitlines(), key=len)):
            game, family, *_ = vector["id"].split("/")
            if vector["moves"]:
                shortest.setdefault(f"{game}/{family}", vector)

    def sample(place: re.Match[str]) -> str:
        if place[1] not in shortest:  # its game wasn't exported
            return ""
        vector = shortest[place[1]]
        record = json.dumps({key: vector[key] for key in ("game", "options", "moves")})
        return render("sample", "\n".join(_lines(vector)), f"../play.html#record={quote(record)}")

    page = site / PAGE
    page.write_text(_PLACE_FOR_SAMPLE.sub(sample, page.read_text("utf-8")), "utf-8")


def _lines(vector: dict[str, Any]) -> Iterator[str]:
    """Write a vector as JSON, with a line for each key and for each step."""
    yield "{"
    for key, value in vector.items():
        if key != "steps":
            yield f' "{key}": {json.dumps(value)},'
    yield ' "steps": ['
    yield ",\n".join(f"  {json.dumps(step)}" for step in vector["steps"])
    yield " ]"
    yield "}"
