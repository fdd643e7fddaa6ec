"""An interpreter that runs ordinary Python on symbolic values. Nothing here knows a game.

It reads a function's source, takes both sides of every branch, and merges the results. It runs only
what it has a rule for. Anything else, such as changing a global or asking for the time, is recorded
as `Unfollowed`, with its file and line and the condition on which it is reached.

Each class adds one layer to the one before: `Paths`, `Objects`, `Operators`, `Expressions`,
`Statements`, `Builtins` and `Interpreter`.
"""

from tictacspec_proofs.interpreter.calls import Interpreter, Run
from tictacspec_proofs.interpreter.paths import UNKNOWN_TEXT, OutOfTime, Unfollowed

__all__ = ["UNKNOWN_TEXT", "Interpreter", "OutOfTime", "Run", "Unfollowed"]
