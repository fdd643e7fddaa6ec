"""What takes the place of part of tictactactic's code, and the lemma that it needs."""

from tictacspec.games.tactic import explain, model, shooting
from tictacspec_proofs.boards.shown import UNNAMED
from tictacspec_proofs.boards.source import the_rule_code_can_be_followed
from tictacspec_proofs.checking.prover import Prover
from tictacspec_proofs.checking.theorem import StandIn, Subject
from tictacspec_proofs.symbolic.logic import Table, one_of
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.tactic.state import LANDINGS

SUBJECT = Subject("shots", "The tables of indents", uses=(the_rule_code_can_be_followed,))

_TABLES = ((shooting, "INDENTS"), (model, "INDENTS"), (model, "LANDINGS"), (model, "TARGETS"))


@SUBJECT.by("solver", "notation.shot")
def indents_are_looked_up_alike(prover: Prover) -> None:
    """Each table of indents is a plain dict. For every name that a shot can hold, `in`, `get` and
    indexing give the same from its stand-in, which allows nothing else."""
    names = (*LANDINGS, "out")
    name = one_of("name", names)
    for module, table in _TABLES:
        real = vars(module)[table]
        with prover.given(about=(table, name)) as goal:
            found = goal.call(_looked_up, Table(real), name)
            for each in names:
                goal.equal(f"the entry for {each}", found, _looked_up(real, each), name == each)


def _looked_up(table: Value, name: Value) -> tuple[Value, ...]:
    is_there = name in table
    return is_there, table.get(name, 0), table[name] if is_there else -1


TABLES = StandIn(
    "INDENTS, LANDINGS and TARGETS",
    "A dict can't be asked for a symbolic name. These give all the entries, each with a condition.",
    _TABLES,
    Table,
    indents_are_looked_up_alike,
)
RULE_IDS = StandIn(
    "rule_ids of tictactactic",
    "It isn't run: which rules `explain` names is only tested. Any use of its result is an error.",
    ((explain, "rule_ids"),),
    lambda _: lambda *_: UNNAMED,
    the_rule_code_can_be_followed,
)
