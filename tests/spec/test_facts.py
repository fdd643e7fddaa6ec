"""Each fact that the spec draws from its rules names a theorem that exists."""

import re

import pytest

from tictacspec.records import spec_text
from tictacspec_proofs import THEOREMS


@pytest.mark.parametrize("page", ["tic-tac-turn.md", "tictactactic.md"])
def test_each_fact_names_a_theorem(page):
    facts = (spec_text.SPEC / page).read_text("utf-8").split("| Fact | Theorem |\n")[1]
    named = re.findall(r"\| `?(\S+?)`? \|$", facts, re.M)[1:]
    assert named
    assert [name for name in named if name not in THEOREMS] == []
