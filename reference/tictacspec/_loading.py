"""`prove` is run after the rules are edited, so it must cope with rules that don't load."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def explaining_failure() -> Iterator[None]:
    """Under `prove`, an import that fails ends in a message. Anywhere else it raises as usual."""
    try:
        yield
    except Exception as error:
        if sys.argv[1:2] != ["prove"]:
            raise
        print(f"tictacspec: nothing was proved, as {_cause(error)}", file=sys.stderr)
        sys.exit(2)


def _cause(error: Exception) -> str:
    from traceback import extract_tb

    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [place for place in places if Path(place[0]).is_relative_to(Path(__file__).parent)]
    file, line = (own[2:] or places)[-1]  # the first two are this file and the importer
    words = error.msg if isinstance(error, SyntaxError) else error
    return f"the code fails to load: {file}:{line}: {type(error).__name__}: {words}"
