"""A row of the zoo's tables."""

from typing import NamedTuple


class Fault(NamedTuple):
    """One mistake: the rule that it breaks, and the patch that puts it into a naive engine.

    The patch maps exact old text to new text. Later lines of the new text are indented like the
    line on which the old text starts.
    """

    game: str
    name: str
    rule: str
    patch: dict[str, str]

    def apply(self, source):
        for old, new in self.patch.items():
            if (count := source.count(old)) != 1:
                raise ValueError(f"{self.name}: found {old!r} {count} times, not once")
            line = source[source.rfind("\n", 0, source.index(old)) + 1 :]
            indent = " " * (len(line) - len(line.lstrip(" ")))
            source = source.replace(old, new.replace("\n", "\n" + indent))
        return source


def table(game, rows_by_rule):
    """Faults from {rule: {name: patch}}."""
    return [
        Fault(game, f"{game}: {name}", rule, patch)
        for rule, rows in rows_by_rule.items()
        for name, patch in rows.items()
    ]
