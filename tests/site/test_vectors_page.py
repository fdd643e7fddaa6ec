"""The page of vectors: its tables, and its commands."""

import hashlib
import json

from tests.test_docs import shell
from tests.tools import ROOT

FAMILIES = json.loads((ROOT / "spec/vectors/families.json").read_text("utf-8"))


def test_every_family_has_a_row_that_a_link_can_reach(page, base_url):
    page.goto(f"{base_url}spec/vectors.html")
    shown = page.locator("td [id]").evaluate_all(
        """names => Object.fromEntries(names.map(
            name => [name.id, [...name.closest("tr").cells].map(cell => cell.textContent)]
        ))"""
    )
    assert shown == {
        f"{game}/{name}": [name, family["about"].replace("`", ""), f"{family['vectors']:,}"]
        for game, families in FAMILIES.items()
        for name, family in families.items()
    }


def test_the_commands_export_a_family_with_its_recorded_digest(tmp_path):
    text = (ROOT / "docs/spec/vectors.md").read_text("utf-8")
    shell(text.partition("```sh\n")[2].partition("```")[0], tmp_path)
    exported = (tmp_path / "indents.jsonl").read_bytes()
    assert hashlib.sha256(exported).hexdigest() == FAMILIES["tic-tac-toe"]["indents"]["sha256"]
