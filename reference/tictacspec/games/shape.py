"""Names and pictures for a board whose pieces are kept as one bit set a player."""

from collections.abc import Collection, Sequence

from attrs import frozen


@frozen(cache_hash=True, repr=False)
class Shape:
    """Square levels of places. Bit `i` of a bit set stands for `places[i]`."""

    side: int
    places: tuple[str, ...]
    lines: tuple[int, ...]

    @property
    def levels(self) -> int:
        return len(self.places) // self.side**2

    def names(self, bits: int) -> tuple[str, ...]:
        return tuple(name for index, name in enumerate(self.places) if bits >> index & 1)

    def held(self, bits: int) -> list[int]:
        return [line for line in self.lines if bits & line == line]

    def board(self, pieces: Sequence[int]) -> str:
        # Read as hexadecimal, a binary numeral has a digit a place, so the players' sets add up.
        digits = 0
        for player, bits in enumerate(pieces, 1):
            digits += player * int(format(bits, "b"), 16)
        return format(digits, "x").zfill(len(self.places))[::-1].replace("0", ".")

    def draw(self, board: str, marked: Collection[str] = ()) -> str:
        """The levels side by side, as seen from above, with the marked places in brackets."""
        cells = [
            f"[{piece}]" if place in marked else f" {piece} "
            for place, piece in zip(self.places, board, strict=True)
        ]
        rows = ["".join(cells[at : at + self.side]) for at in range(0, len(cells), self.side)]
        columns = " " + "".join(f" {letter} " for letter in "abcd"[: self.side])
        levels = [
            [f"  level {level + 1}".ljust(len(columns)), columns]
            + [f"{row + 1}{rows[level * self.side + row]}" for row in range(self.side)]
            for level in range(self.levels)
        ]
        text = ["  ".join(parts).rstrip() for parts in zip(*levels, strict=True)]
        return "\n".join(text if self.levels > 1 else text[1:])
