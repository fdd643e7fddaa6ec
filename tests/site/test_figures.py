"""A record becomes the pictures that tell it."""

import re

import pytest
from markdown import markdown

from docs.tictacspec_site import makeExtension
from docs.tictacspec_site.frames import telling_frames
from docs.tictacspec_site.pages import with_site_links
from tests.tools import ROOT

BLACK_S_ROW = "game: tictactactic\na1\na2\nb1\nb2\nc1"


def told(record):
    """Each picture's caption and text alternative."""
    return [
        (" ".join(frame.caption.replace("\N{WORD JOINER}", "").split()), alternative)
        for frame in telling_frames(record)
        for alternative in re.findall('aria-label="(.*?)"', frame.svg)
    ]


def html(text):
    return markdown(text, extensions=["pymdownx.superfences", makeExtension()])


def test_the_steps_with_a_claim_are_drawn_and_so_is_the_last():
    captions = [caption for caption, _ in told("game: qubic\n1a1 1b1 # expect to_move=1\n1c1 1d1")]
    assert [caption.partition(":")[0] for caption in captions] == ["Move 2 (1b1)", "Move 4 (1d1)"]


def test_a_rotation_is_drawn_before_and_after():
    before, after = told("game: tic-tac-turn\n3a1 3ccw")
    assert before == (
        "Move 2 (3ccw): Orange turns level 3 anticlockwise.",
        "Before 3ccw. Player 1 (blue circles): 3a1.",
    )
    assert after[1] == "After 3ccw. Player 1 (blue circles): 3a4."


def test_a_round_s_end_shows_the_board_that_was_judged():
    ((caption, alternative),) = told(BLACK_S_ROW)
    assert caption.endswith("Black wins the round, and White starts the next. Score 1–0.")
    assert alternative.endswith("(white balls): a2, b2. A line through a1, b1, c1.")


def test_a_foul_and_a_refusal_are_called_so():
    foul, _, refusal = told("game: tictactactic\nb2 travel=90\nb2 # expect p2=b2\nb2")
    assert foul[0] == "Move 1 (b2 travel=90): a foul by Black. White to play."
    assert refusal[0].startswith("Move 3 (b2) is refused: it leaves two balls in one indent.")


def test_a_caption_and_a_record_stay_text():
    page = html("```example\n# <b>bold</b>\ngame: qubic\n1a1 # <i>\n```")
    assert "&lt;b&gt;bold" in page
    assert not re.search("<[bi]>", page)


def test_a_block_quoted_in_a_longer_fence_is_left_as_code():
    assert "<svg" in html(f"```example\n{BLACK_S_ROW}\n```")
    assert "<svg" not in html(f"````markdown\n```example\n{BLACK_S_ROW}\n```\n````")


def test_an_unknown_example_stops_the_build_and_names_the_nearest():
    with pytest.raises(ValueError, match=r"is it toe\.move/one-move-each\?"):
        html("<!-- site: example-of toe.move/one-move -->")


def test_a_picture_of_an_illegal_game_stops_the_build():
    with pytest.raises(ValueError, match="refused in the picture 'Twice'"):
        html("<!-- site: pictures\n# Twice\ngame: qubic\n1a1 1a1 1b1\n-->")


def test_an_unknown_block_stops_the_build():
    with pytest.raises(ValueError, match="did you mean 'pictures'"):
        html("<!-- site: picture -->")


def test_the_site_replaces_what_a_code_host_shows():
    page = html("<!-- site: sheet -->\nkept\n\n<!-- site: round-board -->\ngone\n<!-- /site -->")
    assert "kept" in page
    assert "gone" not in page


def test_a_link_for_a_clone_is_repointed_for_the_site():
    links = "[a](../../spec/protocol.md#x) [b](../../tests) [c](ci.md) `[d](../../LICENSE)`"
    assert with_site_links(links, ROOT / "docs/engines/api.md") == (
        "[a](../spec/protocol.md#x) b [c](ci.md) `[d](../../LICENSE)`"
    )
    assert with_site_links("[a](../docs/proofs.md)", ROOT / "spec/README.md") == "[a](../proofs.md)"


def test_a_file_of_the_project_is_linked_and_any_other_is_not():
    text = "`records.json` [licence](../LICENSE) `adapter.py` `.venv/pyvenv.cfg` `spec/../LICENSE`"
    linked = re.findall('data-file="(.*?)"', with_site_links(text, ROOT / "spec/notation.md"))
    assert linked == ["spec/records.json", "LICENSE"]
