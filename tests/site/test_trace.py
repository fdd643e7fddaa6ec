"""Every rule is traced, and nothing names a rule that the spec lacks."""

import io
import re
import tokenize

import pytest

from docs.tictacspec_site.homes import all_homes, homes
from docs.tictacspec_site.sources import DOTTED, ROOT
from docs.tictacspec_site.trace import traces
from tictacspec.records import spec_text
from tictacspec_proofs import THEOREMS

RULES = spec_text.rules()
PREFIXES = {rule_id.partition(".")[0] for rule_id in RULES}
GROUPS = {rule_id.rpartition(".")[0] for rule_id in RULES}
SEARCHED = ["README.md", "docs/**/*", "proofs/**/*", "reference/**/*", "spec/**/*", "tests/**/*"]
SUFFIXES = {".py", ".md", ".js", ".mjs", ".json", ".jinja"}
FILE_ENDINGS = (*SUFFIXES, ".html", ".jsonl", ".txt")
# Tests of error messages use these.
MISSPELT_ON_PURPOSE = {"toe.drw"}


def prose(text, suffix):
    """In code, only strings and comments, since a dotted name may be an attribute."""
    if suffix == ".py":
        tokens = tokenize.generate_tokens(io.StringIO(text).readline)
        text = "\n".join(token.string for token in tokens if token.type != tokenize.NAME)
    elif suffix in (".js", ".mjs"):
        text = "\n".join(re.findall(r'"[^"\n]*"|//.*', text))
    return text


def unknown_ids(text, suffix):
    return {
        word
        for word in DOTTED.findall(prose(text, suffix))
        if word.partition(".")[0] in PREFIXES and not word.endswith(FILE_ENDINGS)
    } - {*RULES, *GROUPS, *THEOREMS, *MISSPELT_ON_PURPOSE}


def test_the_spec_s_every_heading_with_an_id_is_a_rule():
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("spec/*.md"))
    assert sorted(re.findall(r"\{#(\S+\.\S+)\}", pages)) == sorted(RULES)


@pytest.mark.parametrize("column", ["Code", "Examples"])
def test_every_rule_has(column):
    assert [rule_id for rule_id, trace in traces().items() if not trace.columns[column]] == []


def test_every_id_is_in_the_spec():
    paths = [path for glob in SEARCHED for path in ROOT.glob(glob) if path.suffix in SUFFIXES]
    found = {path: unknown_ids(path.read_text("utf-8"), path.suffix) for path in paths}
    assert ROOT / "reference/tictacspec/games/turn/rules.py" in found
    assert {str(path.relative_to(ROOT)): ids for path, ids in found.items() if ids} == {}


@pytest.mark.parametrize(
    ("form", "suffix"),
    [("# [{}]", ".py"), ("x = '{}'", ".py"), ('f("{}");', ".js"), ("[A](a.md#{}).", ".md")],
)
def test_a_misspelt_id_is_noticed(form, suffix):
    right = "turn.rotate.base-fixed"
    assert unknown_ids(form.format(right), suffix) == set()
    assert unknown_ids(form.format(right[:-2]), suffix) == {right[:-2]}


def test_each_rule_of_a_game_has_one_short_home():
    found = [home for home in all_homes() if not home.rule_id.startswith("notation.")]
    of_games = [
        rule.id for rule in RULES.values() if rule.page not in ("notation.md", "protocol.md")
    ]
    assert sorted(home.rule_id for home in found) == sorted(of_games)
    assert [home.label for home in found if len(home.lines) > 25] == []


def test_a_rule_links_to_its_home_which_may_be_a_constant():
    for rule_id, label in (
        ("turn.rotate.quarter", "rules.quarter_turn"),
        ("turn.setup.pegs", "rules.PEGS"),
    ):
        assert [link.label for link in traces()[rule_id].columns["Code"]] == [label]
    assert homes()["turn.setup.pegs"].code.startswith('PEGS = 16\n"""Each player')


def test_every_rule_of_a_game_is_answered_for_players():
    answers = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/learn/*-questions.md"))
    of_games = [rule for rule in RULES.values() if rule.page not in ("notation.md", "protocol.md")]
    assert [rule.id for rule in of_games if f"{rule.page}#{rule.id})" not in answers] == []
    citation = r"^(Ruling|Printed|Convention) ?\w*: \[(.*)\].*#(\S+)\)"
    for kind, title, rule_id in re.findall(citation, answers, re.M):
        assert (RULES[rule_id].kind, RULES[rule_id].title) == (kind.lower(), title)
