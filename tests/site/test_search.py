"""The search box, and how it ranks the site's sections."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tictacspec.records import spec_text
from tictacspec_proofs import THEOREMS

# Types each query, and gives the addresses that each of its first three results links to.
FIRST_THREE = """async (queries) => {
    const [input, list] = ["input", "ol"].map((part) => document.querySelector(`.search ${part}`));
    const status = document.querySelector(".search [role=status]");
    const found = [];
    for (const query of queries) {
        input.value = query;
        input.dispatchEvent(new Event("input"));
        const changes = { childList: true };
        await new Promise((done) => new MutationObserver(done).observe(status, changes));
        const links = (result) => [...result.querySelectorAll("a")].map((link) => link.href);
        found.push([...list.children].slice(0, 3).map(links));
    }
    return found;
}"""


@pytest.fixture
def search(page, base_url):
    """For each query, the anchors that each of its first three results links to."""

    def search(queries, start="index.html"):
        page.goto(base_url + start)
        found = page.evaluate(FIRST_THREE, list(queries))
        return {
            query: [[link.rpartition("#")[2] for link in links] for links in results]
            for query, results in zip(queries, found, strict=True)
        }

    return search


def box(page):
    return page.get_by_role("textbox", name="Search")


@pytest.mark.firefox_sample
def test_everyday_words_find_the_deciding_rule_first(search):
    wanted = {
        "ball falls off": {"tactic.foul.no-indent"},
        "can I pass": {"turn.move.one-each"},
        "is it a tie": {"turn.end.draw", "tactic.round.full"},
        "what if both get a row": {"tactic.row.both"},
        "can I turn it back": {"turn.rotate.take-back"},
        "Can I skip my go?": {"turn.move.one-each"},
        "must I use the deflecter": {"tactic.deflector.optional"},
        "is there gravi": {"turn.place.any-hole"},
    }
    found = search(wanted)
    assert {query: hits for query, hits in found.items() if not wanted[query] & {*hits[0]}} == {}
    assert wanted["is it a tie"] <= {anchor for hit in found["is it a tie"] for anchor in hit}


def test_a_broad_question_finds_its_answer_first(search):
    wanted = {"What is a foul": "what-is-a-foul", "what counts as a foul?": "what-is-a-foul"}
    wanted |= {"what order do we play in": "what-order-do-we-play-in"}
    wanted |= {"starting point": "where-is-my-starting-point"}
    wanted |= {"starting point of a shot": "where-is-my-starting-point"}
    wanted |= {"turn order": "what-order-do-we-play-in"}
    assert {query: hits[0][0] for query, hits in search(wanted).items()} == wanted


def test_the_words_for_a_page_find_it(search, base_url, page):
    guides = {"learn/tic-tac-turn.html", "learn/tictactactic.html"}
    wanted = {
        "print": {"learn/tic-tac-turn-sheet.html", "learn/tictactactic-sheet.html"},
        "How to play?": guides,
        "What is proved?": {"proofs.html"},
        "exit code": {"engines/cli.html"},
        "getting started": {*guides, "engines/install.html"},
    }
    for query, hits in search(wanted).items():
        first = {links[0].removeprefix(base_url) for links in hits[: len(wanted[query])]}
        assert first == wanted[query], query

    # A page that has been renamed, or has lost its opening text, would drop out unnoticed.
    for location, wordings in page.evaluate("Search.PAGE_WORDINGS").items():
        found = page.evaluate(FIRST_THREE, wordings.split(" | "))
        assert all(base_url + location in [links[0] for links in hits] for hits in found), location


@pytest.mark.parametrize(("name", "least"), [("first", 39), ("second", 38)])
def test_questions_written_without_sight_of_the_pages(search, name, least):
    """A model wrote and labelled each set of 40. `least` were found at the first try."""
    questions = json.loads((Path(__file__).parent / f"questions/{name}.json").read_text("utf-8"))
    wanted = {each["question"]: set(each["rules"]) for each in questions}
    missed = [
        query
        for query, hits in search(wanted).items()
        if not any(wanted[query] & set(anchors) for anchors in hits)
    ]
    assert len(wanted) - len(missed) >= least, missed


def test_every_id_finds_its_rule_or_theorem_first(search):
    found = search([*spec_text.rules(), *THEOREMS])
    assert {name: hits for name, hits in found.items() if not hits or hits[0][0] != name} == {}


def test_an_id_is_found_as_a_report_writes_it(search):
    rule = "turn.line.slant-both-ways"
    found = search([f"FAIL tic-tac-turn: {rule}", f"[{rule}]", f"{rule.upper()}."])
    assert [hits[0][0] for hits in found.values()] == [rule] * 3


def test_an_engine_author_still_finds_the_manual(search):
    wanted = {"known failures": "known-failures", "new_game": "new_game"}
    wanted |= {"protocol undo": "protocol.undo", "judge request": "protocol.judge"}
    assert {query: hits[0][0] for query, hits in search(wanted).items()} == wanted


def test_the_game_of_the_page_wins_a_close_call(search):
    for game, rule in [
        ("tic-tac-turn", "turn.setup.players"),
        ("tictactactic", "tactic.setup.first"),
    ]:
        (hits,) = search(["who starts the game"], f"learn/{game}.html").values()
        assert rule in hits[0]


def test_a_query_that_says_nothing_finds_nothing(search):
    queries = ["", "a", "what is the", "zzzqqq", "hasOwnProperty", "(*[\\"]
    assert search(queries) == {query: [] for query in queries}


def test_an_empty_result_names_the_language_and_leads_to_the_questions(page, base_url):
    page.goto(f"{base_url}spec/notation.html")
    box(page).fill("Spielregeln")
    summary = page.locator(".search [role=status]")
    expect(summary).to_contain_text("Nothing found. The search is in English.")
    summary.get_by_role("link", name="tictactactic").click()
    expect(page).to_have_url(f"{base_url}learn/tictactactic-questions.html")


@pytest.mark.parametrize("served", [True, False], ids=["from a server", "from files"])
@pytest.mark.firefox_sample
def test_the_keyboard_leads_to_an_answer(page, site, base_url, served):
    page.goto((base_url if served else f"{site.as_uri()}/") + "learn/tic-tac-turn.html")
    page.keyboard.press("/")
    page.keyboard.type("misprint")
    expect(page.locator(".search li").first).to_contain_text("Yes. One sentence of the rulebook")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_contain_text("if it goes through the levels?")


def test_a_phone_shows_the_answer_and_leads_to_its_ruling(page, base_url):
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(f"{base_url}index.html")
    box(page).click()
    box(page).fill("can I turn it back")
    first = page.locator(".search li").first
    expect(first).to_contain_text("Yes.")
    expect(first).to_be_in_viewport(ratio=1)
    first.get_by_role("link", name="Ruling: Turning a level back").click()
    expect(page.locator(":target")).to_have_id("turn.rotate.take-back")
