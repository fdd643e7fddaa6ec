import subprocess
import sys

import pytest


@pytest.mark.parametrize("arguments", [["serve"], ["--help"], ["prove", "--help"], ["--version"]])
def test_light_commands_load_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "tictacspec", *arguments]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "attrs" in loaded
    assert not loaded & {"z3", "hypothesis", "jinja2", "tictacspec.conformance.runner"}
