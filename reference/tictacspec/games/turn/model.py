"""The things that Tic Tac Turn is played with: its grid, its options, its moves and its state.

`rules.py` says what a move does.
An id in brackets marks the code that states that rule of the spec.
"""

from typing import Literal

from attrs import field, frozen
from attrs.validators import ge

from tictacspec.games.core import Outcome, Value, caption, option, options_of, summary
from tictacspec.games.places import Grid, Place, Places, lines_along, square

# The grid

LEVELS = {level: square(level, side=4) for level in (1, 2, 3, 4)}
"""There are four levels of 4×4 holes, with level 1 at the bottom. [turn.setup.grid]"""

HOLES = LEVELS[1] + LEVELS[2] + LEVELS[3] + LEVELS[4]

LINES_IN_A_LEVEL = (
    *lines_along(HOLES, column=+1),
    *lines_along(HOLES, row=+1),
    *lines_along(HOLES, row=+1, column=+1),
    *lines_along(HOLES, row=+1, column=-1),
)
"""Each level has ten lines: four rows, four columns and two diagonals. [turn.line.level]"""

UPRIGHT_LINES = lines_along(HOLES, level=+1)
"""The same row and column in all four levels make a line. [turn.line.upright]"""

LINES_SLANTING_IN_A_ROW = (
    *lines_along(HOLES, level=+1, column=+1),
    *lines_along(HOLES, level=+1, column=-1),
)
"""A line may keep to one row, and move one column over with each level. [turn.line.slant]"""

LINES_SLANTING_IN_A_COLUMN = (
    *lines_along(HOLES, level=+1, row=+1),
    *lines_along(HOLES, level=+1, row=-1),
)
"""A line may keep to one column, and move one row with each level. [turn.line.slant-both-ways]"""

LINES_FROM_CORNER_TO_CORNER = (
    *lines_along(HOLES, level=+1, row=+1, column=+1),
    *lines_along(HOLES, level=+1, row=+1, column=-1),
    *lines_along(HOLES, level=+1, row=-1, column=+1),
    *lines_along(HOLES, level=+1, row=-1, column=-1),
)
"""A line joins each corner of level 1 to the opposite corner of level 4. [turn.line.corner]"""

LINES_THROUGH_THE_LEVELS = (
    *UPRIGHT_LINES,
    *LINES_SLANTING_IN_A_ROW,
    *LINES_SLANTING_IN_A_COLUMN,
    *LINES_FROM_CORNER_TO_CORNER,
)
"""A line with one peg in each level counts like any other. [turn.line.through-levels]"""

GRID = Grid(HOLES, lines=LINES_IN_A_LEVEL + LINES_THROUGH_THE_LEVELS)


# The options


@frozen
class Options:
    """The players agree on these before the game. The first value of each is its default.

    Most are rulings: they settle a question that the rulebook leaves open. Each accepted answer
    to such a question is called a reading.
    """

    players: Literal[2, 3, 4] = option(
        "Players", "turn.setup.players", {2: "2", 3: "3", 4: "4"}, is_ruling=False
    )
    simultaneous: Literal["turn-order", "draw"] = option(
        "Lines for several players",
        "turn.win.simultaneous",
        {"turn-order": "Turn order decides", "draw": "A draw"},
    )
    take_back: Literal["allowed", "forbidden"] = option(
        "Turning a level back",
        "turn.rotate.take-back",
        {"allowed": "Allowed", "forbidden": "Forbidden"},
    )
    ending: Literal["24-rotations", "last-peg", "never"] = option(
        "Draws",
        "turn.end.draw",
        {"24-rotations": "24 rotations", "last-peg": "Last peg", "never": "Never"},
    )
    # Players don't choose this one. Qubic is played by this code too, with levels that don't turn.
    game: Literal["tic-tac-turn", "qubic"] = "tic-tac-turn"


OPTIONS = options_of(Options)


# The moves

Direction = Literal["cw", "ccw"]  # clockwise or anticlockwise, as seen from above


@frozen
class Rotation:
    """A rotation is a quarter turn of one level."""

    level: int
    direction: Direction
    name: str = field(init=False, eq=False, repr=False)

    @name.default
    def _name_from_its_parts(self) -> str:
        return f"{self.level}{self.direction}"


ROTATIONS = tuple(Rotation(level, direction) for level in LEVELS for direction in ("cw", "ccw"))

Move = Place | Rotation  # put a peg into this hole, or turn a level


# The state of a game


@frozen
class Player:
    """A player has some pegs on the board, and the rest in a tray."""

    pegs: Places
    tray: int = field(validator=ge(0))


@frozen(eq=False, repr=False)
class State:
    """This is all that matters about a game at one moment."""

    agreed: Options
    players: tuple[Player, ...]
    to_move: int  # players are numbered from 1
    rotations_in_a_row: int
    last_rotation: Rotation | None  # the move just before, if it was a rotation
    outcome: Outcome | None  # None while the game goes on
    occupied: Places = field(init=False)

    @occupied.default
    def _everyones_pegs(self) -> Places:
        return Places.union([player.pegs for player in self.players])

    @property
    def mover(self) -> Player:
        return self.players[self.to_move - 1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._what_matters() == other._what_matters()

    def __hash__(self) -> int:
        return hash(self._what_matters())

    def _what_matters(self) -> tuple[object, ...]:
        """Return the parts that make two positions the same.

        The count of rotations and the last rotation matter only while the game goes on, and only
        under the option that uses them.
        """
        result, in_a_row, last_rotation = None, None, None
        if self.outcome is not None:
            result = (self.outcome.winner, self.outcome.reason)
        if self.outcome is None and self.agreed.ending == "24-rotations":
            in_a_row = self.rotations_in_a_row
        if self.outcome is None and self.agreed.take_back == "forbidden":
            last_rotation = self.last_rotation
        return self.agreed, self.players, self.to_move, result, in_a_row, last_rotation

    # The rest is what the positions of all four games show.

    @property
    def options(self) -> dict[str, Value]:
        if self.game == "qubic":
            return {}
        return {name: getattr(self.agreed, name) for name in OPTIONS}

    @property
    def game(self) -> str:
        return self.agreed.game

    @property
    def board(self) -> str:
        return GRID.board([player.pegs for player in self.players])

    @property
    def hand(self) -> tuple[int, ...]:
        return tuple([player.tray for player in self.players])

    @property
    def score(self) -> tuple[int, ...]:
        return ()

    def owner(self, place: str) -> int | None:
        return GRID.owner([player.pegs for player in self.players], place)

    def __str__(self) -> str:
        return f"{GRID.draw(self.board)}\n{caption(self)}"

    def __repr__(self) -> str:
        return summary(self, GRID)
