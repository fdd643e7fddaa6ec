"""The tables of the families of vectors, made from spec/vectors/families.json."""

from .html import Parts
from .trace import families


def tables() -> Parts:
    """Yield a heading and a table for each game. A row's anchor is `GAME/FAMILY`."""
    for game, game_families in families().items():
        total = sum(family["vectors"] for family in game_families.values())
        rows = ["| Family | What it tests | Vectors |", "| --- | --- | --: |"]
        for name, family in game_families.items():
            anchored = f"**{name}**{{#{game}/{name} .family}}"
            rows.append(f"| {anchored} | {family['about']} | {family['vectors']:,} |")
        rows.append(f"| Total | | {total:,} |")
        yield f"## `{game}`"
        yield "\n".join(rows)
