"""The page of vectors: its samples, its commands and its counts."""

import hashlib
import json
import re

import pytest

from docs.tictacspec_site.trace import families
from docs.tictacspec_site.vectors import cases_in_a_run
from tests.test_docs import shell
from tests.tools import ROOT

PAGE = (ROOT / "docs/spec/vectors.md").read_text("utf-8")
STALE = "run `make pins`"


def table(section):
    """Each row's name, and its counts of vectors and of cases."""
    text = re.split(f"^## `?{section}`?$", PAGE, flags=re.M)[1].partition("\n##")[0]
    rows = re.findall(r"^\| \[?`?([\w-]+).* \| ([\d,]+) \| ([\d,]+) \|$", text, re.M)
    return {name: tuple(int(n.replace(",", "")) for n in counts) for name, *counts in rows}


def block(game, family, language):
    return PAGE.split(f"{{#{game}/{family}}}")[1].split(f"```{language}\n")[1].partition("```")[0]


@pytest.mark.parametrize("game", families())
def test_every_family_is_shown_as_it_is_pinned(game):
    rows = table(game)
    for name, family in families()[game].items():
        assert (family["sha256"] in PAGE, rows[name][0]) == (True, family["vectors"]), STALE
        assert json.loads(block(game, name, "json"))["id"].startswith(f"{game}/{name}/")
    total = rows.pop("Total")
    assert total == tuple(map(sum, zip(*rows.values(), strict=True)))
    assert total == table("The cases of a run")[game]
    explained = PAGE.partition("<!-- site")[0]
    others = {re.sub("-.*", "-", name) for name in rows.keys() - families()[game].keys()}
    assert [name for name in others if f"`{name}`" not in explained] == []


def test_a_family_s_commands_export_it_and_its_sample(tmp_path):
    shell(block("tic-tac-toe", "indents", "sh"), tmp_path)
    exported = (tmp_path / "indents.jsonl").read_bytes()
    assert hashlib.sha256(exported).hexdigest() == families()["tic-tac-toe"]["indents"]["sha256"]
    sample = json.loads(block("tic-tac-toe", "indents", "json"))
    [whole] = [it for it in map(json.loads, exported.splitlines()) if it["id"] == sample["id"]]
    first, *between, last = whole["steps"]
    assert sample == whole | {"steps": [first, f"... {len(between)} more ...", last]}


@pytest.mark.parametrize(
    "game",
    [pytest.param(game, marks=[pytest.mark.soak] * (game != "tic-tac-toe")) for game in families()],
)
def test_the_counts_are_those_of_a_run(game):
    shown = {name: cases for name, (_, cases) in table(game).items() if cases and name != "Total"}
    assert shown == cases_in_a_run("--game", game)[game], STALE
