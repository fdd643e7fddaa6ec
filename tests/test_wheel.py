"""What the site offers stands alone: someone with no clone can install the kit and use it."""

import hashlib
import html
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import markdown
import pytest
import yaml

from docs.tictacspec_site import downloads, install, makeExtension
from docs.tictacspec_site.address import pinned_address
from tests.terminal import Terminal
from tests.tools import ROOT, schema
from tictacspec.games import GAMES
from tictacspec.starters.layouts import LAYOUTS

# The pages whose commands are run, in order, and the folder in which the reader starts each.
FOLLOWED = {
    "engines/install": ".",
    "engines/tutorial": ".",
    "engines/ci": "tictacspec",
    "engines/claims": "tictacspec",
    "engines/testing": "tictacspec",
    "spec/vectors": "tictacspec",
}
CODE_BLOCK = re.compile(
    r'<div class="language-(\w+) highlight">(?:<span class="filename">(.*?)</span>)?'
    r"<pre>(.*?)</pre>",
    re.S,
)
# The reference's tic-tac-toe, which is quick to test.
OWN_ADAPTER = """#!/usr/bin/env python
import json, sys
from tictacspec.protocol.serving import handle
for line in sys.stdin:
    reply = handle(json.loads(line))
    if "games" in reply:
        reply["games"] = {"tic-tac-toe": {}}
    print(json.dumps(reply), flush=True)
"""
FAMILIES = json.loads((ROOT / "spec/vectors/families.json").read_text("utf-8"))


def libraries_besides_z3():
    """Return the libraries that the page tells someone with no Z3 to install."""
    page = (ROOT / "docs/engines/install.md").read_text("utf-8")
    return re.search(r"pip install (attrs .*)", page)[1].split()


def test_the_page_lists_every_library_but_z3():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", need)[0] for need in needs}
    assert set(libraries_besides_z3()) == names - {"z3-solver"}


def text_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def build_site(folder, games):
    """Do what `make site` does in a checkout that has no address, with the vectors of `games`."""
    variables = {name: value for name, value in os.environ.items() if "GITHUB_" not in name}
    variables["GIT_DIR"] = os.devnull
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", folder]
    subprocess.run(command, cwd=ROOT, env=variables, check=True)
    downloads.add_downloads(folder, games)


def fill_in(adapter, code, is_more):
    start, yours, end = re.split(
        r"(?<=from here ----\n)|(?=# ---- .* to here)", adapter.read_text()
    )
    adapter.write_text(f"{start}{yours * is_more}{code}\n\n{end}")
    if is_more:
        assert adapter.read_text() == (ROOT / "examples/python/adapter.py").read_text()


def patch(file, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def run_job(terminal, workflow):
    """Run the commands of a CI job, which has to install the kit for itself."""
    terminal.run("python -m pip uninstall --yes tictacspec")
    (job,) = yaml.safe_load(workflow)["jobs"].values()
    for step in job["steps"]:
        if "run" in step:
            terminal.run(step["run"], status=0)


def follow(page, terminal):
    """Do what each block of code on a built page says."""
    blocks = CODE_BLOCK.findall(page.read_text("utf-8"))
    assert blocks, page
    at_the_prompt = []
    for language, title, markup in blocks:
        text = text_of(markup)
        if language == "console":
            terminal.type_in(text)
        elif language == "sh":
            for command in text.splitlines():
                terminal.run(command, status=0)
        elif language == "pycon":
            at_the_prompt.append(text)
        elif language == "diff" and title:
            patch(terminal.folder / title, text)
        elif language == "yaml" and "jobs:" in text:
            run_job(terminal, text)
        elif title.startswith("YOUR ENGINE"):
            fill_in(terminal.folder / "adapter.py", text, "continued" in title)
    if at_the_prompt:
        (terminal.folder / "prompt.txt").write_text("\n".join(at_the_prompt), "utf-8")
        terminal.run("python -m doctest prompt.txt", status=0)


def check_every_file_that_is_named_is_a_link(site):
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).split()
    # Outside spec/, a name without a folder may be that of the reader's own file.
    ours = {name for name in tracked if "/" in name}
    ours |= {Path(name).name for name in tracked if name.startswith("spec/") and ".json" in name}
    for page in site.rglob("*.html"):
        article = page.read_text("utf-8").partition("<article")[2].partition("</article>")[0]
        for link in re.findall(r'<a href="([^"#]*(?:files|downloads)/[^"]*)"', article):
            assert urlsplit(link).scheme or (page.parent / link).is_file(), (page, link)
        assert "data-file" not in article, page
        unlinked = re.sub(r"<(a|pre|h\d)\b.*?</\1>", "", article, flags=re.S)
        assert ours.isdisjoint(re.findall("<code>(.*?)</code>", unlinked)), page
        assert not re.search("REPOSITORY@|-VERSION-", text_of(article)), page


def check_the_vectors_are_whole(site, folder, games):
    """Each family has its recorded checksum and a sample, and each subfolder has each game."""
    page = (site / "spec/vectors.html").read_text("utf-8")
    samples = re.findall(r'<div class="highlight sample">(.*?)</div>', page, re.S)
    shown = [json.loads(text_of(sample)) for sample in samples]
    for game in games:
        lines = (folder / f"{game}.jsonl").read_bytes().splitlines(keepends=True)
        for name, family in FAMILIES[game].items():
            picked = [line for line in lines if f'"id":"{game}/{name}/'.encode() in line]
            assert hashlib.sha256(b"".join(picked)).hexdigest() == family["sha256"]
            assert shown.pop(0) in map(json.loads, picked)
        for more in ("undo", "copy", "save", "reset", "word-pairs", "think", "keys", "judge"):
            last = (folder / more / f"{game}.jsonl").read_bytes().splitlines()[-1]
            schema("vector").validate(json.loads(last))


def list_own_games(test, games):
    test.write_text(re.sub("(?<=const GAMES = ).*", f"{games};", test.read_text()))


def check_the_undo_test_can_fail(terminal):
    """An engine that keeps its winner after an undo must be caught."""
    test = terminal.folder / "examples/javascript/undo.test.js"
    stale = "{ ...engine.observe(positions.at(-1)), winner: seen.at(-1).winner }"
    patch(
        test, f"-      seen.push(engine.observe(positions.at(-1)));\n+      seen.push({stale});\n"
    )
    assert "winner" in terminal.run(f"node --test {test}", status=1)


def check_every_command_works_without_z3(terminal):
    run = terminal.run
    assert "proved" in run("tictacspec prove --theorem lines.a-line")
    run("python -m pip uninstall --yes z3-solver")
    assert "z3" in run("tictacspec prove --theorem lines.a-line", status=2)
    assert run("tictacspec --version") == run("python -m tictacspec --version")
    assert "toe.win" in run(r"printf 'game: tic-tac-toe\na1 a2 b1 b2 c1' | tictacspec replay -")
    assert "tic-tac-toe.jsonl" in run("tictacspec vectors --game=tic-tac-toe --out=exported")
    for language in LAYOUTS:
        assert "Wrote" in run(f"tictacspec init --game qubic --language {language}")
    flags = "--game=tic-tac-toe --json=r.json --junit=r.xml --html=r.html"
    assert "conforms" in run(f"tictacspec conform {flags} -- tictacspec serve")
    run("python -c 'import tictacspec.strategies'")


@pytest.mark.parametrize(
    "games",
    [
        pytest.param(["tic-tac-toe"], marks=pytest.mark.wheel, id="one game's vectors"),
        pytest.param([*GAMES], marks=pytest.mark.soak, id="all vectors"),
    ],
)
def test_a_stranger_can_follow_the_pages_with_only_the_downloads(tmp_path, games):
    site, home = tmp_path / "site", tmp_path / "home"
    build_site(site, games)
    check_every_file_that_is_named_is_a_link(site)

    home.mkdir()
    page = site / downloads.PAGE
    for link in re.findall(r'href="([^"]+)" download', page.read_text("utf-8")):
        shutil.copy(page.parent / link, home)
    # The pages leave it to the reader to unpack these two.
    for name in ("vectors", "schemas"):
        with ZipFile(home / f"tictacspec-{name}.zip") as archive:
            archive.extractall(home)
    check_the_vectors_are_whole(site, home / "tictacspec/vectors", games)
    for path in ROOT.glob("spec/schemas/*"):
        assert (home / "tictacspec" / path.relative_to(ROOT)).read_bytes() == path.read_bytes()

    # The page on CI speaks of the reader's own program.
    (home / "tictacspec/adapter").write_text(OWN_ADAPTER)
    (home / "tictacspec/adapter").chmod(0o755)

    # The reader has Python, but not the environment that this test runs in.
    path = [str(Path(sys.base_prefix, "bin")), *os.environ["PATH"].split(os.pathsep)]
    variables = {name: value for name, value in os.environ.items() if name[:2] != "PY"}
    variables["PATH"] = os.pathsep.join(
        part for part in path if Path(part).parent != Path(sys.prefix)
    )
    variables["PIP_NO_COMPILE"] = "0"  # which pip reads as "don't compile"; that saves time
    terminal = Terminal(home, variables)
    terminal.run("command -v tictacspec", status=1)
    for name, folder in FOLLOWED.items():
        terminal.folder = home / folder
        if name == "spec/vectors":
            list_own_games(terminal.folder / "examples/javascript/undo.test.js", games)
        follow(site / f"{name}.html", terminal)

    [package] = home.glob(".venv/lib/*/site-packages/tictacspec")
    assert (package / "py.typed").exists()
    assert (package / "spec/schemas/report.json").exists()
    check_the_undo_test_can_fail(terminal)
    terminal.run("mkdir ../empty && cd ../empty")
    check_every_command_works_without_z3(terminal)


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


def test_on_github_the_page_has_a_command_that_is_ready_to_run(tmp_path, checkout, monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://example.com")
    monkeypatch.setenv("GITHUB_REPOSITORY", "us/rules")
    monkeypatch.setattr(install, "ROOT", tmp_path)
    source = (ROOT / "docs/engines/install.md").read_text("utf-8")
    page = markdown.markdown(source, extensions=["pymdownx.superfences", makeExtension()])
    assert f"git+https://example.com/us/rules@{checkout('rev-parse', 'HEAD').strip()}" in page
    assert "REPOSITORY" not in page
