"""Places, sets of places, and the grids that they make up.

A set is kept as an integer with a bit for each place. No other file of the rules knows that.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from attrs import field, frozen

FLAT = 0  # the level of a place on a grid that has no levels


@frozen(repr=False)
class Place:
    """A place is a hole of the 4×4×4 grid, or an indent of the 3×3 one."""

    level: int  # from 1 at the bottom, or FLAT
    row: int  # from 0 at the top, as seen from above
    column: int  # from 0 on the left
    name: str = field(init=False, eq=False)
    _bit: int = field(init=False, eq=False)

    @name.default
    def _name_from_coordinates(self) -> str:
        level = "" if self.level == FLAT else str(self.level)
        return f"{level}{'abcd'[self.column]}{self.row + 1}"

    @_bit.default
    def _bit_from_coordinates(self) -> int:
        return 1 << (16 * self.level + 4 * self.row + self.column)

    def __repr__(self) -> str:
        return f"<Place {self.name}>"


def square(level: int, side: int) -> tuple[Place, ...]:
    """Return the places of one level, row by row."""
    return tuple(Place(level, row, column) for row in range(side) for column in range(side))


_EVERY_PLACE = square(FLAT, 3) + square(1, 4) + square(2, 4) + square(3, 4) + square(4, 4)


@frozen(repr=False)
class Places:
    """This is an immutable set of places, with the operators of Python's own sets."""

    _bits: int = 0

    @staticmethod
    def of(places: Iterable[Place]) -> Places:
        bits = 0
        for place in places:
            bits |= place._bit
        return Places(bits)

    @staticmethod
    def union(sets: Iterable[Places]) -> Places:
        bits = 0
        for places in sets:
            bits |= places._bits
        return Places(bits)

    def adding(self, place: Place) -> Places:
        return Places(self._bits | place._bit)

    def filled_lines(self, lines: Iterable[Places]) -> list[Places]:
        """Return those of the lines whose places are all in this set."""
        bits = self._bits
        return [line for line in lines if bits & line._bits == line._bits]

    def moved(self, movement: Movement) -> Places:
        """Return this set with each place carried to where the movement sends it."""
        bits = self._bits & ~movement.sources._bits
        for source, target in movement.pairs:
            if self._bits & source._bit:
                bits |= target._bit
        return Places(bits)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([place.name for place in self])

    def __contains__(self, place: Place) -> bool:
        return self._bits & place._bit != 0

    def __iter__(self) -> Iterator[Place]:
        bits = self._bits
        return iter([place for place in _EVERY_PLACE if bits & place._bit])

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return self._bits != 0

    def __or__(self, other: Places) -> Places:
        return Places(self._bits | other._bits)

    def __and__(self, other: Places) -> Places:
        return Places(self._bits & other._bits)

    def __sub__(self, other: Places) -> Places:
        return Places(self._bits & ~other._bits)

    def __le__(self, other: Places) -> bool:
        return self._bits & ~other._bits == 0

    def __repr__(self) -> str:
        return f"<Places {' '.join(self.names) or 'none'}>"


NOWHERE = Places()


@frozen
class Movement:
    """A movement says where some places go. It is worked out once, and then used on many sets."""

    sources: Places
    pairs: tuple[tuple[Place, Place], ...]

    @staticmethod
    def of(sources: Sequence[Place], destination: Callable[[Place], Place]) -> Movement:
        pairs = tuple((source, destination(source)) for source in sources)
        return Movement(Places.of(sources), pairs)


def lines_along(
    places: Sequence[Place], *, level: int = 0, row: int = 0, column: int = 0
) -> tuple[Places, ...]:
    """Return every full-length line in one direction. For example, `column=+1` gives the rows."""
    side = max(place.column for place in places) + 1
    at = {(place.level, place.row, place.column): place for place in places}
    lines = []
    for start in places:
        points = [
            (start.level + steps * level, start.row + steps * row, start.column + steps * column)
            for steps in range(side)
        ]
        if all(point in at for point in points):
            lines.append(Places.of(at[point] for point in points))
    return tuple(lines)


@frozen
class _RowTable:
    """This table leads from each way of filling a row to its empty places and its filled ones.

    Listing moves and writing boards is most of the work of a random game, and these make it quick.
    """

    first_bit: int
    empty_names: tuple[tuple[str, ...], ...]
    filled_indexes: tuple[tuple[int, ...], ...]  # in the board's string

    @staticmethod
    def of(row: Sequence[Place], first_index: int) -> _RowTable:
        empty, filled = [], []
        for value in range(16):
            taken = [place for place in row if value >> place.column & 1]
            empty.append(tuple(place.name for place in row if place not in taken))
            filled.append(tuple(first_index + place.column for place in taken))
        return _RowTable(row[0]._bit.bit_length() - 1, tuple(empty), tuple(filled))


@frozen(repr=False)
class Grid:
    """A grid is a game's places, level by level and row by row, and the lines that win on it."""

    places: tuple[Place, ...]
    lines: tuple[Places, ...]
    names: tuple[str, ...] = field(init=False, eq=False)
    _by_name: dict[str, Place] = field(init=False, eq=False)
    _rows: tuple[_RowTable, ...] = field(init=False, eq=False)

    @names.default
    def _names_of_the_places(self) -> tuple[str, ...]:
        return tuple(place.name for place in self.places)

    @_by_name.default
    def _places_by_name(self) -> dict[str, Place]:
        return {place.name: place for place in self.places}

    @_rows.default
    def _tables_of_the_rows(self) -> tuple[_RowTable, ...]:
        starts = range(0, len(self.places), self.side)
        return tuple(
            _RowTable.of(self.places[start : start + self.side], start) for start in starts
        )

    @property
    def side(self) -> int:
        return self.places[-1].column + 1

    @property
    def levels(self) -> int:
        return len(self.places) // self.side**2

    def place(self, name: str) -> Place:
        """Return the place with this name, or raise `ValueError`."""
        if name not in self._by_name:
            first, last = self.names[0], self.names[-1]
            raise ValueError(f"{name!r} is no place: write one from {first} to {last}")
        return self._by_name[name]

    def named(self, names: Iterable[str]) -> Places:
        """Return the set of the places with these names."""
        return Places.of(self.place(name) for name in names)

    def empty_places(self, occupied: Places) -> list[str]:
        """Return the names of the places that aren't occupied."""
        bits = occupied._bits
        names: list[str] = []
        for row in self._rows:
            names += row.empty_names[bits >> row.first_bit & 0b1111]
        return names

    def completed_lines(self, pieces: Places) -> list[Places]:
        """Return the lines that these pieces fill."""
        return pieces.filled_lines(self.lines)

    def owner(self, pieces: Sequence[Places], name: str) -> int | None:
        """Given each player's pieces, return the number of the player who has one in a place."""
        place = self.place(name)
        for number, own in enumerate(pieces, 1):
            if place in own:
                return number
        return None

    def board(self, pieces: Sequence[Places]) -> str:
        """Write each player's pieces as the protocol's string, with a character for each place."""
        marks = ["."] * len(self.places)
        for number, own in enumerate(pieces, 1):
            bits, digit = own._bits, str(number)
            for row in self._rows:
                for index in row.filled_indexes[bits >> row.first_bit & 0b1111]:
                    marks[index] = digit
        return "".join(marks)

    def pieces(self, board: str, player: int) -> Places:
        """Read one player's pieces from the protocol's string."""
        digit = str(player)
        marked = zip(self.places, board, strict=True)
        return Places.of([place for place, mark in marked if mark == digit])

    def draw(self, board: str, marked: Collection[str] = ()) -> str:
        """Draw the levels side by side, as seen from above, with the marked places in brackets."""
        cells = [
            f"[{piece}]" if name in marked else f" {piece} "
            for name, piece in zip(self.names, board, strict=True)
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
