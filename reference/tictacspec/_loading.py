"""Clear messages for when the code can't be loaded: Z3 is missing, or edited rules are broken."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_NO_Z3 = "the Z3 solver isn't installed. Install it with: python -m pip install z3-solver"


@contextmanager
def needing_z3() -> Iterator[None]:
    """Turn a missing Z3 into an error that says how to get it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name != "z3":
            raise
        raise ModuleNotFoundError(_NO_Z3, name="z3") from None


@contextmanager
def explaining_failure() -> Iterator[None]:
    """End the command with a message, and the exit status 2, if an import fails."""
    try:
        yield
    except Exception as error:
        print(f"tictacspec: {_cause(error)}", file=sys.stderr)
        sys.exit(2)


def _cause(error: Exception) -> str:
    from traceback import extract_tb

    if isinstance(error, ModuleNotFoundError) and error.name == "z3":
        return _NO_Z3
    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [place for place in places if Path(place[0]).is_relative_to(Path(__file__).parent)]
    file, line = (own[2:] or places)[-1]  # the first two are this file and the importer
    words = error.msg if isinstance(error, SyntaxError) else error
    return f"the code fails to load: {file}:{line}: {type(error).__name__}: {words}"
