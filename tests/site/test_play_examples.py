"""Every example of the specification, opened on the play page."""

import re
from pathlib import Path

SPEC = Path(__file__).parents[2] / "spec"
PLAYERS = {"Player 1": 1, "Player 2": 2, "Player 3": 3, "Player 4": 4, "Black": 1, "White": 2}

# Follows a link within the page, and gives what a screen reader would be told.
OPEN_AND_READ = r"""async (record) => {
    location.hash = "#record=" + encodeURIComponent(record);
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    const all = (selector) => [...document.querySelectorAll(selector)];
    const texts = (selector) => all(selector).map((element) => element.textContent);
    return {
        error: texts("#play-link-error")[0],
        headline: texts("#play-status strong")[0],
        refused: texts("#play-status .refused").length > 0,
        places: all(".play-place").map((place) => place.ariaLabel.split(", ")),
        hand: texts("#play-players li > span:not(.play-score) small"),
        score: texts(".play-score b"),
        last: all(".play-last-round svg").map((picture) => picture.ariaLabel),
    };
}"""


def claims_shown(seen):
    """What the page shows, in the terms of an example's `expect` comment."""
    claims = {key: ",".join(text.split()[0] for text in seen[key]) for key in ("hand", "score")}
    for player in (1, 2, 3, 4):
        pieces = [name for name, holds, *_ in seen["places"] if PLAYERS.get(holds) == player]
        claims[f"p{player}"] = ",".join(pieces) or "-"
    if told := re.fullmatch(r"(.+) (wins|to move|to shoot)", seen["headline"]):
        claims["won" if told[2] == "wins" else "to_move"] = str(PLAYERS[told[1]])
    if seen["headline"] == "The game is drawn":
        claims["drawn"] = ""
    for label in seen["last"]:
        black, white = label.split("White")
        indents = [column + row for row in "123" for column in "abc"]
        marks = ["1" if name in black else "2" if name in white else "." for name in indents]
        claims["last_board"] = "".join(marks)
    return claims


def test_every_example_of_the_spec_opens_with_its_result(page, base_url):
    spec = "".join(path.read_text("utf-8") for path in SPEC.glob("*.md"))
    examples = re.findall(r"^```example\n(.*?)^```", spec, re.DOTALL | re.MULTILINE)
    assert examples
    page.goto(f"{base_url}play.html")
    for example in examples:
        seen = page.evaluate(OPEN_AND_READ, example)
        assert not seen["error"], example
        claims = dict(
            claim.partition("=")[::2] for claim in example.rpartition("# expect ")[2].split()
        )
        assert seen["refused"] == bool(claims.pop("refused", None)), example
        shown = claims_shown(seen)
        for key, value in claims.items():
            order = sorted if re.fullmatch(r"p\d", key) else list
            assert order(shown[key].split(",")) == order(value.split(",")), example
