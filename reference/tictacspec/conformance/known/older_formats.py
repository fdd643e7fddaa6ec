"""Lists in formats 1 to 3, which are upgraded by writing them again.

Their comments and exact findings are the same as in format 4. Their other lines don't hold the
engine's replies, so only a run can replace them.
"""

from tictacspec.conformance.known.lines import Line, plain_words, read_game, split_case
from tictacspec.records import spec_text

HOW_TO_UPGRADE = (
    "this list has an older format, which doesn't record the engine's replies. To upgrade it, "
    "check out the last commit at which CI was green, and run this command there with "
    "--write-known-failures in place of --known-failures"
)
# These comments were written by the kit.
TITLES = (
    "# Known failures for tictacspec: a game and a rule id on each line.",
    "# Known failures for tictacspec. Comments are kept when the file is written again.",
)
_KINDS = ("case", "cases", "generated", "unrepeatable", "leaks", "choices", "thinking")


def read_old_entry(text: str) -> Line | None:
    """Return a line that format 4 has no use for, or None if it is another sort of line."""
    game, kind = read_game(text), plain_words(text)[1]
    if kind not in _KINDS and kind not in spec_text.rules():
        return None
    # A case keeps its subject, and so its comments.
    subject = (game, kind, split_case(text)[0]) if kind == "case" else (game, kind)
    return Line(" ".join(text.split()), subject)
