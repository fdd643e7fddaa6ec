"""An interpreter that runs ordinary Python on symbolic values. Nothing here knows a game.

It reads a function's source, takes both sides of every branch, and merges the results. It follows
only what is on the list in `allowed.py`. Anything else is recorded as `Unfollowed`, with its line,
a way round it, and the condition on which it is reached.

Each class adds one layer to the one before: `Paths`, `Objects`, `Containers`, `Operators`,
`Indexing`, `Text`, `Expressions`, `Statements`, `SetLoops`, `Methods`, `Builtins`, `Construction`,
`Generators` and `Interpreter`.

A run is never trusted by itself. `inputs_for` finds an input for each branch that it has met, so
that the real function can be called on those.
"""

from tictacspec_proofs.interpreter.agreement import Run
from tictacspec_proofs.interpreter.branches import Error, Side, inputs_for
from tictacspec_proofs.interpreter.calls import Interpreter
from tictacspec_proofs.interpreter.paths import UNKNOWN_TEXT, OutOfTime, Unfollowed

__all__ = [
    "UNKNOWN_TEXT",
    "Error",
    "Interpreter",
    "OutOfTime",
    "Run",
    "Side",
    "Unfollowed",
    "inputs_for",
]
