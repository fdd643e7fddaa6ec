"""The prover follows ordinary Python, so a harmless rewrite of the rule code is still proved."""

import pytest

from tests.budget import sample
from tests.proofs import judge
from tests.proofs.rewrites import MAIN_LEMMAS, OTHER_THEOREMS, REWRITES


@pytest.mark.parametrize("rewrite", REWRITES.values(), ids=REWRITES)
def test_the_rewrite_still_fits(rewrite):
    assert rewrite.occurrences() > 0


@pytest.mark.parametrize(
    "theorems",
    [
        pytest.param(sample(MAIN_LEMMAS, every=2), marks=pytest.mark.proofs, id="the main lemmas"),
        pytest.param(OTHER_THEOREMS, marks=pytest.mark.soak, id="the other theorems"),
    ],
)
def test_the_rewritten_code_is_proved(theorems, tmp_path):
    judge.copy_code(tmp_path, *REWRITES.values())
    verdicts = judge.verdicts(tmp_path, theorems)
    assert {name: each["failure"] for name, each in verdicts.items()} == dict.fromkeys(theorems)
