"""The tests beside this one again, on Windows' Python under Wine.

It needs Wine and micromamba, and keeps what it installs in `.venv/windows`.
"""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from docs.tictacspec_site.downloads import build_wheel
from tests.tools import ROOT

pytestmark = [
    pytest.mark.soak,
    pytest.mark.skipif(not all(map(shutil.which, ["wine", "micromamba"])), reason="needs Wine"),
]

HOME = ROOT / ".venv/windows"
PYTHON = "3.11"  # later ones ask WMI for the platform, which Wine 8 can't answer
# colorama is needed on Windows alone, so pip misses it here. Wine 8 can't load the Rust modules
# that later versions of the last two bring.
MORE = ["pip", "pytest", "colorama", "typer<0.18", "hypothesis<6.140"]
WINE = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # Microsoft's own C and C++ libraries, which come with this Python. Z3 hangs on Wine's.
    "WINEDLLOVERRIDES": "ucrtbase,msvcp140=n,b;winedbg.exe,mscoree,mshtml=d",
}
# Wine 8 loses an empty message in a pipe, which is how the process pool of `prove` is woken.
SITECUSTOMIZE = """
from multiprocessing.connection import PipeConnection

send = PipeConnection._send_bytes
PipeConnection._send_bytes = lambda pipe, message: send(pipe, message or b" ")
"""


def run(*command, **more):
    done = subprocess.run(command, input="", capture_output=True, errors="replace", **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_python(folder):
    conda = ["--platform=win-64", "--channel=conda-forge", f"python={PYTHON}"]
    run("micromamba", "create", "--yes", "--prefix", folder, *conda)
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    needs = [need for need in needs if "linux" not in need]  # pip would take this for Linux
    wheels = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
    target = ["--upgrade", "--target", folder / "Lib/site-packages"]
    run(sys.executable, "-m", "pip", "install", *target, *wheels, *needs, *MORE)


def under_wine(*arguments):
    python = ["wine", HOME / "python/python.exe"]
    return run(*python, *arguments, cwd=ROOT, env=os.environ | WINE, timeout=900)


def install_project(folder):
    """Install it by pip on Windows, which makes `tictacspec.exe`."""
    offline = ["--isolated", "--no-index", "--no-deps", "--force-reinstall"]
    under_wine("-m", "pip", "install", *offline, build_wheel(folder))


def test_every_command_works_under_wine(tmp_path):
    if not (HOME / "python/Lib/site-packages/pytest").exists():
        install_python(HOME / "python")
    (HOME / "python/Lib/site-packages/sitecustomize.py").write_text(SITECUSTOMIZE)
    install_project(tmp_path)
    said = under_wine("-m", "pytest", "-pno:cacheprovider", "tests/systems/test_commands.py")
    assert "platform win32" in said
    assert "skipped" not in said
