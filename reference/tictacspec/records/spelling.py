"""Typed text, reduced to the plain words that it stands for."""

_CLIPPED_LENGTH = 60
# What keyboards, word processors and spreadsheets put in place of ASCII and between words.
# NFKC would cover some of it, but takes quadratic time over a long run of accents.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN = {
    **dict.fromkeys(map(ord, ',;"\u201c\u201d\u201e\u200b\u3001'), " "),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0xAD, *range(0x200C, 0x2010), 0x2060, 0xFEFF], ""),
    ord("…"): "...",
    ord("º"): "°",
}


def plain(text: str) -> str:
    """Return the text in lower case, with ASCII signs and one space between words."""
    return " ".join(text.translate(_FULL_WIDTH).translate(_PLAIN).lower().split())


def squashed(name: object) -> str:
    """Drop what joins words, so that `take_back`, `take back` and `takeback` are equal."""
    return str(name).replace(" ", "").replace("_", "").replace("-", "")


def is_slip_for(typed: str, name: str) -> bool:
    """Say whether they differ by no more than a letter added, dropped, changed or moved."""
    return len(typed) <= len(name) + 1 and not _shortened(typed).isdisjoint(_shortened(name))


def _shortened(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def clipped(text: str) -> str:
    return text if len(text) <= _CLIPPED_LENGTH else f"{text[:_CLIPPED_LENGTH]}..."
