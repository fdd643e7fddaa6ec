"""A theorem, and the verdict on it."""

import time
from collections.abc import Callable

from attrs import Factory, frozen

from tictacspec_proofs.paths import TooManyPaths
from tictacspec_proofs.prover import Prover, Refuted
from tictacspec_proofs.solver import Undecided

Proof = Callable[[Prover], None]


@frozen
class Verdict:
    failure: str | None  # the counterexample, or why there is no proof
    seconds: float
    obligations: tuple[str, ...]  # what Z3 was asked, as SMT-LIB scripts

    @property
    def proved(self) -> bool:
        return self.failure is None


@frozen
class Theorem:
    id: str
    statement: str
    rules: tuple[str, ...]
    method: str  # solver, enumeration or witness
    subject: str
    examples: tuple[str, ...]  # for a witness, the ids of the spec's examples that show it
    proof: Proof

    def check(self) -> Verdict:
        prover, started = Prover(), time.perf_counter()
        try:
            self.proof(prover)
            failure = None if prover.checks else "the proof checks nothing"
        except (Refuted, Undecided, TooManyPaths) as error:
            failure = str(error)
        except Exception as error:  # a broken reference can raise anything
            failure = f"the proof stopped at {type(error).__name__}: {error}"
        return Verdict(failure, time.perf_counter() - started, tuple(prover.obligations))


@frozen
class Subject:
    """A module's theorems. A proof's name gives the id, and its docstring the statement."""

    prefix: str
    heading: str
    theorems: list[Theorem] = Factory(list)

    def by(
        self, method: str, *rules: str, examples: tuple[str, ...] = ()
    ) -> Callable[[Proof], Proof]:
        def add(proof: Proof) -> Proof:
            name = f"{self.prefix}.{proof.__name__.replace('_', '-')}"
            statement = " ".join((proof.__doc__ or "").split())
            self.theorems.append(
                Theorem(name, statement, rules, method, self.heading, examples, proof)
            )
            return proof

        return add
