"""The manual lists just what the solver follows."""

from tests.claims import manual


def test_the_list_is_up_to_date():
    assert manual.PAGE.read_text("utf-8") == manual.page(), "run `make pins`"
    assert "`sorted(key=, reverse=)`" in manual.page()
