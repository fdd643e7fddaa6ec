"""Running the command line, and checking JSON against the spec's schemas."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import chdir
from functools import cache
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from tictacspec.cli import main

ROOT = Path(__file__).parent.parent
TICTACSPEC = [sys.executable, "-m", "tictacspec"]

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def tictacspec(*arguments, **more):
    """Run the command, and return what `subprocess.run` would.

    To save time it runs in this process, unless it needs its own environment, streams or workers.
    """
    arguments = [*map(str, arguments)]
    if more.keys() <= {"input", "cwd"} and arguments[:1] not in (["prove"], ["serve"]):
        return _in_process(arguments, **more)
    done = subprocess.run([*TICTACSPEC, *arguments], capture_output=True, text=True, **more)
    assert "Traceback" not in done.stderr
    return done


def _in_process(arguments, input="", cwd="."):
    stdin, stdout, stderr = (TextIOWrapper(BytesIO(text.encode())) for text in (input, "", ""))
    streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
    on_sigterm = signal.getsignal(signal.SIGTERM)
    with chdir(cwd), patch.multiple(sys, argv=["tictacspec", *arguments], **streams):
        try:
            with pytest.raises(SystemExit) as ending:
                main()
        finally:
            signal.signal(signal.SIGTERM, on_sigterm)
    output = [stream.detach().getvalue().decode() for stream in (stdout, stderr)]
    return subprocess.CompletedProcess(arguments, ending.value.code or 0, *output)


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
