"""What a release offered keeps working, and what it saved still opens."""

import json
from pathlib import Path

import pytest

from tests.releases import pin
from tests.tools import schema
from tictacspec.conformance.known import file as known
from tictacspec.protocol.observations import observe
from tictacspec.records.files import load_record, read_record

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


def test_no_public_name_has_gone_or_changed():
    assert pin.pinned(pin.NAMES) - pin.names() == set()


def test_every_public_name_is_pinned():
    assert pin.names() - pin.pinned(pin.NAMES) == set(), "if they are meant, run `make pins`"


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_saved_files_open_whole(folder):
    text, data = (load_record(folder / name) for name in ("record.txt", "record.json"))
    assert text.to_json() == data.to_json() == json.loads((folder / "record.json").read_text())
    listed = known.load(folder / "known-failures.txt", to_rewrite=True)
    assert listed.old_entries or listed.snapshot.replies
    lines = (folder / "vectors.jsonl").read_bytes().splitlines()
    assert lines
    for line in lines:
        vector, record = json.loads(line), read_record(line)
        schema("vector").validate(vector)
        for saved, seen in zip(vector["steps"], observe(record.game, record.steps()), strict=True):
            assert saved.items() <= seen.items()
