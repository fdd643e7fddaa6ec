"""A theorem, what it rests on, and the verdict on it."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import cached_property
from typing import Any, Self

from attrs import Factory, evolve, frozen

from tictacspec_proofs.checking.prover import Prover, Refuted, Unproved
from tictacspec_proofs.symbolic.opaque import Unfollowed
from tictacspec_proofs.symbolic.paths import TooManyPaths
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
        """A sound proof still proves nothing if something that it uses has failed."""
        failed = [name for name, verdict in others.items() if not verdict.proved]
        if not self.proved or not failed:
            return self
        return evolve(self, failure=f"It rests on what isn't proved: {', '.join(failed)}.")


@frozen(eq=False)
class StandIn:
    """Something that takes the place of part of the reference while a proof runs."""

    name: str
    what: str  # what it is, and why it is needed
    places: tuple[tuple[object, str], ...]  # each module or class, and the name in it
    make: Callable[[Any], object]  # from what it replaces
    proved_by: "Theorem"  # that it is equal to that, as far as it is used


@frozen(eq=False)
class Theorem:
    id: str
    statement: str
    rules: tuple[str, ...]
    method: str  # solver, enumeration, witness, inspection, sample or corollary
    subject: str
    examples: tuple[str, ...]  # for a witness, the ids of the spec's examples that show it
    proof: Proof
    uses: tuple["Theorem", ...] = ()
    stand_ins: tuple[StandIn, ...] = ()
    is_headline: bool = False

    @cached_property
    def rests_on(self) -> list["Theorem"]:
        """All that it uses, directly or not, each after what it uses in turn."""
        return with_their_lemmas([*self.uses, *(each.proved_by for each in self.stand_ins)])

    def check(self) -> Verdict:
        """Check it, and all that it rests on."""
        return self.check_alone().resting_on({x.id: x.check_alone() for x in self.rests_on})

    def check_alone(self) -> Verdict:
        prover, started, failure, refuted = Prover(), time.perf_counter(), None, False
        try:
            with ExitStack() as swaps:
                for stand_in in self.stand_ins:
                    for owner, name in stand_in.places:
                        made = stand_in.make(vars(owner).get(name))
                        swaps.callback(_restore, owner, name, vars(owner).get(name))
                        setattr(owner, name, made)
                self.proof(prover)
            if not prover.checks and not (self.method == "corollary" and self.uses):
                failure = "The proof checks nothing."
        except Refuted as error:
            failure, refuted = str(error), True
        except Unproved as error:
            failure = str(error)
        except (Undecided, TooManyPaths) as error:
            failure = f"There is no proof: {error}."
        except Unfollowed as operation:
            failure = f"Symbolic values can't follow {operation}."
        except Exception as error:  # a broken reference can raise anything
            failure = f"The proof stopped at {type(error).__name__}: {error}"
        seconds = time.perf_counter() - started
        return Verdict(failure, seconds, tuple(prover.obligations.values()), refuted)


def _restore(owner: object, name: str, original: object) -> None:
    if original is None:  # a built-in was hidden
        delattr(owner, name)
    else:
        setattr(owner, name, original)


def with_their_lemmas(theorems: Iterable[Theorem]) -> list[Theorem]:
    return [*dict.fromkeys(each for one in theorems for each in (*one.rests_on, one))]


@frozen
class Subject:
    """A module's theorems. A proof's name gives the id, and its docstring the statement."""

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
        stand_ins: Iterable[StandIn] = (),
    ) -> Callable[[Proof], Theorem]:
        def add(proof: Proof) -> Theorem:
            name = f"{self.prefix}.{proof.__name__.replace('_', '-')}"
            statement = " ".join((proof.__doc__ or "").split())
            parts = (examples, proof, (*self.uses, *uses), tuple(stand_ins), self.are_headlines)
            self.theorems.append(Theorem(name, statement, rules, method, self.heading, *parts))
            return self.theorems[-1]

        return add
