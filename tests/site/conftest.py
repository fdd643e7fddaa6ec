"""The built site, a server for it, and a browser that tolerates no error or outside request.

The browser is Chromium, or Firefox if TICTACSPEC_BROWSER is `firefox`.
"""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
BROWSER = os.environ.get("TICTACSPEC_BROWSER", "chromium")
PROGRAMS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}
# Neither browser may look up a host. The channel drives an ordinary Firefox, over WebDriver BiDi.
SETTINGS = {
    "chromium": {
        "args": [
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
    },
    "firefox": {
        "channel": "moz-firefox",
        "firefox_user_prefs": {"network.dns.disabled": True, "network.proxy.type": 0},
    },
}
CANCELLED = ("net::ERR_ABORTED", "NS_BINDING_ABORTED")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes every test that needs the site, so that it is built once."""
    for item in items:
        if "site" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("site"))


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "rules"
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    build = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert build.returncode == 0, build.stderr
    return folder


@pytest.fixture(scope="session")
def base_url(site):
    """The site under a base path, so that a link to the server's root is noticed."""
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


# Playwright holds the thread's event loop while it runs, so it is stopped after each module.
@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, PROGRAMS[BROWSER])), None)
    if executable is None:
        pytest.skip(f"{BROWSER} is not on PATH, so the site isn't tested in a browser")
    with sync_playwright() as playwright:
        running = playwright[BROWSER].launch(executable_path=executable, **SETTINGS[BROWSER])
        yield running
        running.close()


@pytest.fixture
def page(browser, site, base_url):
    """A fresh tab that may load the site from the server or from its files, and nothing else."""
    problems = []
    inside = (base_url, f"{site.as_uri()}/", "data:", "blob:")

    def note_request(request):
        if not request.url.startswith(inside):
            problems.append(f"request outside the site: {request.url}")

    def note_console(message):
        if message.type == "error":
            problems.append(f"console error: {message.text}")

    def note_failure(request):
        # Leaving a page cancels whatever it was still loading.
        if request.failure not in CANCELLED:
            problems.append(f"failed request: {request.url} ({request.failure})")

    def note_response(response):
        if response.status >= 400:
            problems.append(f"status {response.status}: {response.url}")

    context = browser.new_context()
    context.set_default_timeout(20_000)
    context.on("request", note_request)
    context.on("console", note_console)
    context.on("weberror", lambda error: problems.append(f"page error: {error.error}"))
    context.on("requestfailed", note_failure)
    context.on("response", note_response)
    yield context.new_page()
    context.close()
    assert not problems, "\n".join(problems)
