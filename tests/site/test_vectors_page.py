"""The page of vectors lists every family. tests/test_wheel.py runs its commands."""

import json

from tests.tools import ROOT

FAMILIES = json.loads((ROOT / "spec/vectors/families.json").read_text("utf-8"))


def test_every_family_has_an_entry_that_a_link_can_reach(page, base_url):
    page.goto(f"{base_url}spec/vectors.html")
    shown = page.locator(".family").evaluate_all(
        "names => Object.fromEntries(names.map(name => [name.id, name.parentNode.textContent]))"
    )
    assert shown == {
        f"{game}/{name}": f"{name} ({family['vectors']:,}): {family['about'].replace('`', '')}"
        for game, families in FAMILIES.items()
        for name, family in families.items()
    }
