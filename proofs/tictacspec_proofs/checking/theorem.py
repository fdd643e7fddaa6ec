"""A theorem, what it rests on, and the verdict on it."""

import time
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Self

from attrs import Factory, evolve, frozen

from tictacspec_proofs.checking.prover import Prover, Refuted, Unproved
from tictacspec_proofs.symbolic.solver import Undecided

Proof = Callable[[Prover], None]


@frozen
class Verdict:
    failure: str | None  # the counterexample, or why there is no proof
    seconds: float
    obligations: tuple[str, ...]  # what Z3 was asked, as SMT-LIB scripts
    refuted: bool = False

    @property
    def proved(self) -> bool:
        return self.failure is None

    @property
    def status(self) -> str:
        return "proved" if self.proved else "refuted" if self.refuted else "unproved"

    def resting_on(self, others: Mapping[str, Self]) -> Self:
        """Return this verdict, or an unproved one if something that it uses has failed."""
        failed = [name for name, verdict in others.items() if not verdict.proved]
        if not self.proved or not failed:
            return self
        return evolve(self, failure=f"It rests on what isn't proved: {', '.join(failed)}.")


@frozen(eq=False)
class Theorem:
    id: str
    statement: str
    rules: tuple[str, ...]
    method: str  # solver, enumeration, witness or corollary
    subject: str
    examples: tuple[str, ...]  # for a witness, the ids of the spec's examples that show it
    proof: Proof
    uses: tuple["Theorem", ...] = ()
    is_headline: bool = False

    @cached_property
    def rests_on(self) -> list["Theorem"]:
        """This is all that it uses, directly or not, each after what it uses in turn."""
        return with_their_lemmas(self.uses)

    def check(self) -> Verdict:
        """Check it, and all that it rests on."""
        return self.check_alone().resting_on({x.id: x.check_alone() for x in self.rests_on})

    def check_alone(self, with_obligations: bool = True) -> Verdict:
        """Check it, taking for granted all that it rests on."""
        prover, started, failure, refuted = (
            Prover(with_obligations),
            time.perf_counter(),
            None,
            False,
        )
        try:
            self.proof(prover)
            if not prover.checks and not (self.method == "corollary" and self.uses):
                failure = "The proof checks nothing."
        except Refuted as error:
            failure, refuted = str(error), True
        except Unproved as error:
            failure = str(error)
        except Undecided as error:
            failure = f"There is no proof: {error}."
        except Exception as error:  # a broken reference can raise anything
            failure = f"The proof stopped at {type(error).__name__}: {error}"
        seconds = time.perf_counter() - started
        return Verdict(failure, seconds, tuple(prover.obligations.values()), refuted)


def with_their_lemmas(theorems: Iterable[Theorem]) -> list[Theorem]:
    return [*dict.fromkeys(each for one in theorems for each in (*one.rests_on, one))]


@frozen
class Subject:
    """A subject holds a module's theorems. A proof's name is the id, and its docstring the text."""

    prefix: str
    heading: str
    uses: tuple[Theorem, ...] = ()  # what each of them rests on
    are_headlines: bool = False
    theorems: list[Theorem] = Factory(list)

    def by(
        self,
        method: str,
        *rules: str,
        examples: tuple[str, ...] = (),
        uses: Iterable[Theorem] = (),
    ) -> Callable[[Proof], Theorem]:
        def add(proof: Proof) -> Theorem:
            name = f"{self.prefix}.{proof.__name__.replace('_', '-')}"
            statement = " ".join((proof.__doc__ or "").split())
            parts = (examples, proof, (*self.uses, *uses), self.are_headlines)
            self.theorems.append(Theorem(name, statement, rules, method, self.heading, *parts))
            return self.theorems[-1]

        return add
