"""Running the command line, and checking JSON against the spec's schemas."""

import json
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

ROOT = Path(__file__).parent.parent
TICTACSPEC = [sys.executable, "-m", "tictacspec"]

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def tictacspec(*arguments, **more):
    done = subprocess.run(
        [*TICTACSPEC, *map(str, arguments)], capture_output=True, text=True, check=False, **more
    )
    assert "Traceback" not in done.stderr
    return done


@cache
def schema(name):
    paths = (ROOT / "spec" / "schemas").glob("*.json")
    documents = {path.name: json.loads(path.read_text()) for path in paths}
    registry = Registry().with_resources(
        (file, Resource.from_contents(document)) for file, document in documents.items()
    )
    Draft202012Validator.check_schema(documents[f"{name}.json"])
    return Draft202012Validator(documents[f"{name}.json"], registry=registry.crawl())


def conform(folder, *arguments, **more):
    """The finished process, and its JSON report, which must fit the schema."""
    path = folder / "report.json"
    done = tictacspec("conform", "--json", path, *arguments, **more)
    assert path.exists(), done.stderr
    report = json.loads(path.read_text())
    schema("report").validate(report)
    return done, report
