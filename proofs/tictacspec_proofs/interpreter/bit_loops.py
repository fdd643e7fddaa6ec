"""A `while` loop that strips one bit from a number at each turn.

Followed turn by turn, such a loop asks the solver which bit is the fifth that is set, and so on,
which is too hard. So it is followed bit by bit: where the next bit is set, take a turn, and where
it isn't, take none. That is exact for any loop. What is guessed here decides only the speed.
"""

import ast
import re
from functools import cache
from typing import NamedTuple

from tictacspec_proofs.symbolic.terms import Number, Value, bounds, from_bits, no
from tictacspec_proofs.symbolic.values import Case


class BitLoop(NamedTuple):
    name: str  # of the number
    starts_low: bool

    def split(self, number: Value) -> tuple[Case, Case] | None:
        """Return the number with its next unknown bit set, and with it clear, if it has one."""
        if type(number) is not Number or bounds(number)[0] < 0:
            return None
        bits = number.bits
        possible = [at for at, is_set in enumerate(bits) if is_set is not False]
        at = possible[0 if self.starts_low else -1]
        if bits[at] is True:
            return None
        with_it, without = (from_bits([*bits[:at], x, *bits[at + 1 :]]) for x in (True, False))
        return (bits[at], with_it), (no(bits[at]), without)


@cache
def bit_loop(loop: ast.While) -> BitLoop | None:
    """Guess from its text whether a loop strips the lowest or the highest bit of a variable."""
    match loop.test:
        case ast.Name(name) | ast.Compare(ast.Name(name), [_], [ast.Constant(0)]):
            text = ast.unparse(loop)
            if re.search(rf"& -{name}\b|-{name} &|[&^]=? ~?\(?{name} - 1\b|~{name} \+ 1", text):
                return BitLoop(name, starts_low=True)
            if f"{name}.bit_length()" in text:
                return BitLoop(name, starts_low=False)
    return None
