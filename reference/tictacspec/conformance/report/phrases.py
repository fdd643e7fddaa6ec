"""Counts and lists, in words."""


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s" if count else f"no {noun}s"


def listed(words: list[str], last: str = "and") -> str:
    """Join words as in "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
