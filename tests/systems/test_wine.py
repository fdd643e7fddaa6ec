"""The tests beside this one again, on Windows' Python under Wine.

It needs Wine and micromamba, and keeps what it installs in `.venv/windows`.
"""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.tools import ROOT

pytestmark = [
    pytest.mark.soak,
    pytest.mark.skipif(not all(map(shutil.which, ["wine", "micromamba"])), reason="needs Wine"),
]

HOME = ROOT / ".venv/windows"
PYTHON = "3.11"  # later ones ask WMI for the platform, which Wine 8 can't answer
# colorama is needed on Windows alone, so pip misses it here. Wine 8 can't load the Rust modules
# that later versions of the other two bring.
MORE = ["pytest", "colorama", "typer<0.17", "hypothesis<6.140"]
WINE = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "winedbg.exe=d;mscoree=d;mshtml=d",
}


def run(*command, **more):
    done = subprocess.run(command, input="", capture_output=True, errors="replace", **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_python(folder):
    conda = ["--platform=win-64", "--channel=conda-forge", f"python={PYTHON}"]
    run("micromamba", "create", "--yes", "--prefix", folder, *conda)
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    wheels = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
    target = ["--upgrade", "--target", folder / "Lib/site-packages"]
    run(sys.executable, "-m", "pip", "install", *target, *wheels, *needs, *MORE)


def install_project(packages):
    sources = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    for name, source in sources["package-dir"].items():
        target = packages.joinpath(*name.split("."))
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(ROOT / source, target, ignore=shutil.ignore_patterns("__pycache__"))


def test_every_command_works_under_wine():
    if not (HOME / "python/Lib/site-packages/pytest").exists():
        install_python(HOME / "python")
    install_project(HOME / "python/Lib/site-packages")
    python = ["wine", HOME / "python/python.exe"]
    tests = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/systems/test_commands.py"]
    said = run(*python, *tests, cwd=ROOT, env=os.environ | WINE, timeout=1200)
    assert " passed" in said
    assert "skipped" not in said
