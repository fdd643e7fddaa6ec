"""What the site offers stands alone: someone with no clone can install the kit and use it."""

import json
import os
import re
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import markdown
import pytest

from docs.tictacspec_site import downloads
from docs.tictacspec_site.address import pinned_address
from tests.tools import ROOT, schema
from tictacspec.starters.layouts import LAYOUTS


def libraries_besides_z3():
    """Return the libraries that the page tells someone with no Z3 to install."""
    page = (ROOT / "docs/engines/install.md").read_text("utf-8")
    return re.search(r"pip install (attrs .*)", page)[1].split()


def test_the_page_lists_every_library_but_z3():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", need)[0] for need in needs}
    assert set(libraries_besides_z3()) == names - {"z3-solver"}


@pytest.fixture
def site_folder(tmp_path):
    """A site of only the page about getting the kit, as the whole one is slow to build."""
    page = tmp_path / "site" / downloads.PAGE
    page.parent.mkdir(parents=True)
    source = (ROOT / "docs/engines/install.md").read_text("utf-8")
    page.write_text(markdown.markdown(source, extensions=["pymdownx.superfences"]), "utf-8")
    return tmp_path / "site"


@pytest.mark.wheel
def test_the_downloads_work_without_a_clone(site_folder, tmp_path):
    def run(*command, stdin="", status=0):
        done = subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    downloads.add_downloads(site_folder, ["tic-tac-toe"])
    page = site_folder / downloads.PAGE
    links = re.findall(r'href="([^"]+)" download', page.read_text("utf-8"))
    wheel, *archives = (page.parent / link for link in links)
    for path in archives:
        with ZipFile(path) as archive:
            archive.extractall(tmp_path)
    unpacked = tmp_path / "tictacspec"
    vectors = (unpacked / "vectors/tic-tac-toe.jsonl").read_text().splitlines()
    schema("vector").validate(json.loads(vectors[-1]))
    for path in [*ROOT.glob("spec/schemas/*"), ROOT / "examples/python/engine.py"]:
        assert (unpacked / path.relative_to(ROOT)).read_bytes() == path.read_bytes()

    run(sys.executable, "-m", "venv", "--without-pip", "clean")
    pip = [sys.executable, "-m", "pip", "--python", "clean/bin/python", "install", "--no-compile"]
    run(*pip, "--no-deps", wheel)
    run(*pip, *libraries_besides_z3())

    command = "clean/bin/tictacspec"
    assert run(command, "--version") == run("clean/bin/python", "-m", "tictacspec", "--version")
    assert "toe.win" in run(command, "replay", "-", stdin="game: tic-tac-toe\na1 a2 b1 b2 c1")
    assert "tic-tac-toe.jsonl" in run(command, "vectors", "--game=tic-tac-toe", "--out=vectors")
    for language in LAYOUTS:
        assert "Wrote" in run(command, "init", "--game", "qubic", "--language", language)
    flags = ["--game=tic-tac-toe", "--json=r.json", "--junit=r.xml", "--html=r.html"]
    assert "conforms" in run(command, "conform", *flags, "--", command, "serve")
    run("clean/bin/python", "-c", "import tictacspec.strategies")
    [package] = tmp_path.glob("clean/lib/*/site-packages/tictacspec")
    assert (package / "py.typed").exists()
    assert (package / "spec/schemas/report.json").exists()

    # Everything above worked without Z3, as it must on Alpine.
    assert "z3" in run(command, "prove", "--theorem", "lines.a-line", status=2)
    run(*pip, wheel)
    assert "proved" in run(command, "prove", "--theorem", "lines.a-line")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A git repository with one commit. It returns a function that runs git there."""

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=tmp_path, text=True)

    for name in [name for name in os.environ if name.startswith(("GITHUB_", "GIT_"))]:
        monkeypatch.delenv(name)
    git("init", "--quiet")
    git("commit", "--quiet", "--allow-empty", "--message=first")
    return git


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("https://example.com/us/rules.git", "https://example.com/us/rules.git"),
        ("https://me:secret@example.com:8443/us/rules", "https://example.com:8443/us/rules"),
        ("git@example.com:us/rules.git", "https://example.com/us/rules.git"),
        ("ssh://git@example.com:2222/us/rules", "https://example.com/us/rules"),
        ("/home/me/rules", None),
        ("C:/rules", None),
        ("file:///home/me/rules", None),
        (None, None),
    ],
)
def test_the_address_comes_from_the_remote(tmp_path, checkout, remote, address):
    if remote:
        checkout("remote", "add", "origin", remote)
    commit = checkout("rev-parse", "HEAD").strip()
    assert pinned_address(tmp_path) == (address and f"{address}@{commit}")


def test_on_github_the_page_has_a_command_that_is_ready_to_run(
    tmp_path, checkout, site_folder, monkeypatch
):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://example.com")
    monkeypatch.setenv("GITHUB_REPOSITORY", "us/rules")
    downloads.add_address(site_folder, pinned_address(tmp_path))
    page = (site_folder / downloads.PAGE).read_text("utf-8")
    assert f"git+https://example.com/us/rules@{checkout('rev-parse', 'HEAD').strip()}" in page
    assert "REPOSITORY" not in page
