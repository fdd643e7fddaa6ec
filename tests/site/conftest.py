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
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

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
        "firefox_user_prefs": {
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "browser.sessionhistory.max_total_viewers": 0,  # Playwright loses a page kept for Back
        },
    },
}
CANCELLED = ("net::ERR_ABORTED", "NS_BINDING_ABORTED")
BLANK = "blank"  # an empty page that the server adds to the site
TIMEOUT = 20_000  # milliseconds

expect.set_options(timeout=TIMEOUT)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes every test that needs the site, so that it is built once.

    Those tests come last, as Playwright holds the thread's event loop, which others need.
    """
    for item in items:
        if needs_the_site(item):
            item.add_marker(pytest.mark.xdist_group("site"))
    items.sort(key=needs_the_site)


def needs_the_site(item):
    return "site" in getattr(item, "fixturenames", ())


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.path.endswith(f"/{BLANK}"):
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(b'<!doctype html><link rel="icon" href="data:,">')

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
    handler = partial(Handler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browser(downloads):
    executable = next(filter(None, map(shutil.which, PROGRAMS[BROWSER])), None)
    if executable is None:
        pytest.skip(f"{BROWSER} is not on PATH, so the site isn't tested in a browser")
    with sync_playwright() as playwright:
        running = playwright[BROWSER].launch(
            executable_path=executable, downloads_path=downloads, **SETTINGS[BROWSER]
        )
        yield running
        running.close()


@pytest.fixture(scope="session")
def shared_tab(browser, site, base_url):
    """One tab, as a new one costs more than most tests do, and a list of what has gone wrong in it.

    It may load the site from the server or from its files, and nothing else.
    """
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

    with browser.new_context() as context:
        context.set_default_timeout(TIMEOUT)
        context.on("request", note_request)
        context.on("console", note_console)
        context.on("weberror", lambda error: problems.append(f"page error: {error.error}"))
        context.on("requestfailed", note_failure)
        context.on("response", note_response)
        yield context.new_page(), problems


@pytest.fixture
def page(shared_tab, base_url):
    """The only tab, on an empty page, with nothing in storage."""
    tab, problems = shared_tab
    tab.set_viewport_size({"width": 1280, "height": 720})
    tab.goto(base_url + BLANK)
    tab.evaluate("localStorage.clear(), sessionStorage.clear()")
    problems.clear()
    yield tab
    for other in set(tab.context.pages) - {tab}:
        other.close()
    assert not problems, "\n".join(problems)


@pytest.fixture
def visit(page, base_url):
    """Opens the play page, by a link to a record if one is given."""

    def visit(record=None):
        page.goto(f"{base_url}play.html" + (f"#record={quote(record)}" if record else ""))
        page.wait_for_function(
            "history.state || document.querySelector('#play-link-error').innerText"
        )

    return visit


@pytest.fixture
def pasted(page):
    """Gives what is on the clipboard, by pasting it."""

    def pasted():
        box = page.evaluate_handle("document.body.appendChild(document.createElement('textarea'))")
        box.press("Control+v")
        return box.evaluate("box => (box.remove(), box.value)")

    return pasted
