"""Following a game on the reference. Words such as `undo` may stand among the moves."""

from typing import NamedTuple

from attrs import frozen

from tictacspec.games.core import Game, Move, Position, Step

# Each word, and what an engine must list in `can` to be sent it.
WORDS = {
    "undo": "undo",
    "copy": "copy",
    "back": "copy",
    "save": "save",
    "reset": "reset",
    "think": "think",
}


class MisplacedWord(ValueError):
    """A word where the protocol never sends it."""


@frozen
class WordStep(Step):
    """The result of a word, which may go back to an earlier round."""

    latest_board: str | None = None  # the board on which the latest round was judged


class _Moment(NamedTuple):
    move: Move  # the accepted move that led here
    position: Position
    latest_board: str | None


def is_word(move: object) -> bool:
    return type(move) is str and move in WORDS


class Session:
    """A game that is being played on the reference.

    Attributes:
        position: The present position.
        moves: All that has been played, with the words and the refused moves.
        steps: The opening, and then the result of each of the moves.
    """

    def __init__(self, game: Game, opening: Position) -> None:
        self.game = game
        self.position = opening
        self.moves: list[Move] = []
        self.steps = [Step(opening, game.opening_rules)]
        self._path = [_Moment(None, opening, None)]  # from the opening to the present position
        # These two are places in the path.
        self._limit_of_undo = 0
        self._copied_at: int | None = None

    @property
    def accepted(self) -> list[Move]:
        """These moves make a plain game that ends in the present position."""
        return [moment.move for moment in self._path[1:]]

    @property
    def latest_board(self) -> str | None:
        """This is the board on which the latest round of tictactactic was judged."""
        return self._path[-1].latest_board

    def play(self, *moves: Move) -> None:
        """Play moves and words. A refused move is noted, and changes nothing."""
        for move in moves:
            self.add(move, self.try_move(move))

    def try_move(self, move: Move) -> Step:
        """Return what a move or a word would lead to. A misplaced word raises `MisplacedWord`."""
        if not is_word(move):
            return self.game.explain(self.position, move)
        if objection := self.objection(move):
            raise MisplacedWord(objection)
        moment = self._path[self._destination(move)]
        rule = f"protocol.{WORDS[move]}"
        return WordStep(moment.position, (rule,), latest_board=moment.latest_board)

    def add(self, move: Move, step: Step) -> None:
        """Make a move whose step `try_move` has just returned."""
        self.moves.append(move)
        self.steps.append(step)
        self.position = step.position
        if type(step) is WordStep:
            self._follow_word(move)
        elif not step.refusals:
            self._path.append(_Moment(move, step.position, step.last_board or self.latest_board))

    def objection(self, word: str) -> str | None:
        """Say why the protocol never sends this word here, if it doesn't."""
        if word == "undo" and len(self._path) - 1 == self._limit_of_undo:
            return "undo needs a move that was accepted since the last copy, back, save or reset"
        if word == "back" and self._copied_at is None:
            return "back needs an earlier copy"
        if word in ("copy", "reset") and self._copied_at is not None:
            return f"{word} can't come between a copy and its back"
        if word == "think" and self.position.outcome:
            return "think needs a game that isn't over"
        return None

    def _destination(self, word: str) -> int:
        """Return the place in the path that a word leads to.

        [protocol.undo] [protocol.copy] [protocol.save] [protocol.reset] [protocol.think]
        """
        here = len(self._path) - 1
        if word == "undo":
            return here - 1
        if word == "back" and self._copied_at is not None:
            return self._copied_at
        return 0 if word == "reset" else here

    def _follow_word(self, word: str) -> None:
        destination = self._destination(word)
        del self._path[destination + 1 :]
        if word in ("copy", "back"):
            self._copied_at = destination if word == "copy" else None
        if word not in ("undo", "think"):
            self._limit_of_undo = destination
