"""The play page's controls, by the names that a player sees."""

SWING_INTO_LINE = "1a1 1b2 2a1 1c2 3a1 1d2 4a4"


def press(page, *labels):
    for label in labels:
        page.locator("#play-app").get_by_role("button", name=label, exact=True).click()


def play(page, names):
    for name in names.split():
        page.click(f"#play-board button[name='{name}']")


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def saved(page):
    """Open Your games, and return its rows."""
    page.evaluate("document.querySelector('#play-saved-panel').open = true")
    return page.locator(".play-resume")


def status(page):
    return page.locator("#play-status")


def score(page):
    return page.locator(".play-score b")


def place(page, name):
    return page.locator(f".play-place[name='{name}']")


def marked(page):
    return page.locator(".in-line").evaluate_all("places => places.map(place => place.name)")


def record(page):
    return page.input_value("#play-record")


def moves(page):
    return " ".join(line for line in record(page).splitlines() if ":" not in line)
