"""The two readers of records, each as a function from files to what they gave."""

import base64
import json
import subprocess
from pathlib import Path

import pytest

from tests.tools import needs_node
from tictacspec.protocol.observations import observe
from tictacspec.records.decode import BadInput
from tictacspec.records.files import read_record
from tictacspec.records.results import contradiction


def by_reference(files):
    return [_read(data) for data in files]


def _read(data):
    try:
        record = read_record(data)
    except BadInput as error:
        return {"error": str(error), "line": error.line}
    steps = list(record.steps())
    return {
        "reading": {
            "game": record.game.name,
            "options": record.options,
            "start": record.start,
            "moves": record.to_json()["moves"],
            "result": record.result,
            "skipped": [it.place for it in record.skipped],
        },
        "refused": [number for number, step in enumerate(steps) if step.refusals],
        "result_is_false": bool(contradiction(record.result or {}, steps[-1].position)),
        "end": list(observe(record.game, steps))[-1],
        "rewritten": record.to_text(),
    }


def by_page(files):
    sent = json.dumps([base64.b64encode(data).decode() for data in files])
    command = ["node", Path(__file__).with_name("page_reader.js")]
    return json.loads(subprocess.check_output(command, input=sent.encode()))


BOTH = [by_reference, pytest.param(by_page, marks=needs_node)]
