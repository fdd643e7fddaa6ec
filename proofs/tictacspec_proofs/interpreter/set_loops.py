"""A `for` loop over a set, which is followed only if its order can't matter."""

import ast
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import NamedTuple

from tictacspec_proofs.interpreter import advice
from tictacspec_proofs.interpreter.containers import in_real_order
from tictacspec_proofs.interpreter.expressions import OPERATORS, Frame, read
from tictacspec_proofs.interpreter.objects import MISSING, SETS, kind_of
from tictacspec_proofs.interpreter.paths import Stopped
from tictacspec_proofs.interpreter.source import assigned_names, names_bound_by, own_nodes
from tictacspec_proofs.interpreter.statements import (
    RESULT,
    Exit,
    Statements,
    go_to_next,
    merged_variables,
    narrowed,
)
from tictacspec_proofs.symbolic.terms import NUMERIC, Value, all_of, any_of, no
from tictacspec_proofs.symbolic.values import Case, Choice, Collection, alternatives, items_of

_WHAT = "a loop over a set, whose order may matter"
_HIDDEN = Choice([(True, MISSING)])  # it can't be read, and `:=` doesn't take it for unused
_COMMUTING = (ast.Add, ast.Sub, ast.BitOr, ast.BitAnd, ast.BitXor)


class SetLoop(NamedTuple):
    """These are the only ways in which a turn of such a loop may have an effect.

    While it runs, the interpreter hides the totals and the sets, and wipes the other variables
    before each turn. So no turn can see what another has done.
    """

    totals: set[str]  # whole numbers, each updated by one operator, such as `|=`
    sets: set[str]  # sets that are added to
    variables: set[str]  # the other names that it sets
    results: list[object]  # the constant that it may return, if it has no totals or sets


def added_to(statement: ast.AST) -> tuple[str, ast.expr] | None:
    """Return the name and the item, if this is a statement such as `name.add(item)`."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "add"), [item], [])):
            return name, item
    return None


@cache
def set_loop(loop: ast.For) -> SetLoop | None:
    """Return the loop's effects, or None if its order may matter."""
    nodes = list(own_nodes([loop.target, *loop.body]))
    if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
        return None
    updates = [node for node in nodes if isinstance(node, ast.AugAssign)]
    updated = [node.target for node in updates]
    set_afresh = {name for node in nodes if node not in updated for name in names_bound_by(node)}
    operators: dict[str, set[type]] = {}
    for update in updates:
        if isinstance(update.target, ast.Name) and update.target.id not in set_afresh:
            operators.setdefault(update.target.id, set()).add(type(update.op))
    if not all(len(used) == 1 and used <= set(_COMMUTING) for used in operators.values()):
        return None
    variables = assigned_names([loop.target, *loop.body])
    sets = {found[0] for node in nodes if (found := added_to(node))} - variables
    returned = [node.value for node in nodes if isinstance(node, ast.Return)]
    results = [each.value for each in returned if isinstance(each, ast.Constant)]
    is_one_constant = len(results) == len(returned) and len(set(map(repr, results))) == 1
    if returned and (operators or sets or not is_one_constant):
        return None
    return SetLoop(set(operators), sets, variables - operators.keys(), list(results[:1]))


def _so_far(name: str) -> str:
    """Return the hidden variable that holds a total. No code can have this name."""
    return f"{name} so far"


class SetLoops(Statements):
    """This layer runs every turn of such a loop, each as if it were the first."""

    def loop_over(self, iterable: Value, node: ast.For, frame: Frame) -> list[Exit]:
        if kind_of(iterable) not in SETS or (
            type(iterable) is not Choice and in_real_order(iterable) is not None
        ):
            return super().loop_over(iterable, node, frame)
        loop = set_loop(node)
        if loop is None:
            self.give_up(_WHAT, advice.FIXED_ORDER)
        sets = {name: read(frame.variables.get(name)) for name in loop.sets - frame.added.keys()}
        sets = {name: each for name, each in sets.items() if type(each) is Collection}
        if any(case is each for _, case in alternatives(iterable) for each in sets.values()):
            self.give_up("a collection that changes while it is read", "Loop over a copy")
        totals = [name for name in loop.totals if _so_far(name) not in frame.variables]
        members = items_of(iterable)

        hidden = {_so_far(name): frame.variables[name] for name in totals}
        frame.variables = frame.variables | hidden | dict.fromkeys(totals, _HIDDEN)
        with ExitStack() as stack:
            for name, target in sets.items():
                stack.enter_context(self._adding_later(name, target, frame))
            with self.without_effects("a loop over a set", advice.FIXED_ORDER):
                returns = any_of([self._turn(each, node, loop, frame) for each in members])
        variables = frame.variables | dict.fromkeys(loop.variables, MISSING)
        variables |= {name: variables.pop(_so_far(name)) for name in totals}

        exits = [Exit("return", returns, variables | {RESULT: each}) for each in loop.results]
        exits.append(Exit("next", no(returns), variables | {RESULT: None}))
        return self.after_loop(narrowed(True, exits), node.orelse, frame)

    def _turn(self, member: Case, node: ast.For, loop: SetLoop, frame: Frame) -> Value:
        """Take one turn, and return the condition on which it returns from the function."""
        when, item = member

        def body() -> list[Exit]:
            self.assign(node.target, item, frame)
            return self.run(node.body, frame)

        self.note_branch(node, when)
        frame.variables = frame.variables | dict.fromkeys(loop.variables, MISSING)
        exits = self.fork(frame, (when, body), (no(when), lambda: go_to_next(frame)))
        if not exits:
            raise Stopped
        frame.variables = merged_variables(exits)
        self.note_line(node, frame)
        breaks = any_of(each.when for each in exits if each.kind == "break")
        self.give_up_if(breaks, "`break` in a loop over a set", advice.FIXED_ORDER)
        return any_of(each.when for each in exits if each.kind == "return")

    @contextmanager
    def _adding_later(self, name: str, target: Collection, frame: Frame) -> Iterator[None]:
        """Keep back what a block adds to a set, and let nothing read the set meanwhile."""
        self.give_up_if(target.kind is not set, _WHAT, advice.FIXED_ORDER)
        self.changing(target)
        added: list[Case] = []
        frame.added[name] = len(self.path), added
        try:
            with self.hiding_items(target):
                yield
        finally:
            del frame.added[name]
        target.is_in_order = False
        self.require_no_lookalikes(item for _, item in added)
        for when, item in added:
            self.under(when, self.insert, target, item)

    def _Expr(self, node: ast.Expr, frame: Frame) -> None:
        found = added_to(node) if frame.added else None
        if not found or found[0] not in frame.added:
            return super()._Expr(node, frame)
        depth, added = frame.added[found[0]]
        item = self.evaluate(found[1], frame)
        return added.append((all_of(self.path[depth:]), item))

    def _AugAssign(self, node: ast.AugAssign, frame: Frame) -> None:
        total = _so_far(node.target.id) if isinstance(node.target, ast.Name) else ""
        if total not in frame.variables:
            return super()._AugAssign(node, frame)
        operands = read(frame.variables[total]), self.evaluate(node.value, frame)
        cases = [case for each in operands for _, case in alternatives(each)]
        self.give_up_if(any(type(case) not in NUMERIC for case in cases), _WHAT, advice.FIXED_ORDER)
        frame.variables[total] = self.binary(OPERATORS[type(node.op)], *operands)
        return None
