"""The play page's engine, written from the spec alone, agrees under every reading."""

from tests.budget import SCALE, SEED
from tests.naive.adapter import OPTIONS
from tests.tools import ROOT, conform, needs_node


@needs_node
def test_the_play_pages_engine_conforms(tmp_path):
    adapter = ROOT / "examples/javascript/adapter.js"
    flags = ["--seed", SEED, "--cases", 200 * SCALE]
    done, report = conform(tmp_path, *flags, "--", "node", adapter)
    assert done.returncode == 0, done.stdout
    assert (report["rulings"].keys(), report["untested"]) == (OPTIONS.keys(), [])
