"""Lists in formats 1 to 3, which are upgraded by writing them again.

Their comments and exact findings are the same as in format 4. Their other lines don't hold the
engine's replies, so only a run can replace them.
"""

from tictacspec.conformance.known.lines import Key, Line, plain_words, read_game, split_case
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
_KINDS = ("cases", "generated", "unrepeatable", "leaks", "choices", "thinking")


def read_old_entry(text: str) -> Line | None:
    """Return a line that format 4 has no use for, or None if it is another sort of line."""
    kind, *rest = plain_words(text)[1:] or [""]
    if kind == "case":
        name, words = split_case(text)
        is_old = any("=" in word or word == "no-reply" for word in words)
        # It has the same key as in format 4, so that its comments stay with the case.
        return Line(text.strip(), Key(read_game(text), kind, name)) if is_old else None
    is_old = kind in _KINDS or kind in spec_text.rules()
    return Line(text.strip(), Key(read_game(text), kind, " ".join(rest))) if is_old else None
