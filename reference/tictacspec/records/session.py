"""A game in which words such as `undo` may stand among the moves."""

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


@frozen(eq=False)
class _Moment:
    position: Position
    latest_board: str | None = None
    move: Move = None  # the accepted move that led here
    before: "_Moment | None" = None


def is_word(move: object) -> bool:
    return type(move) is str and move in WORDS


class Session:
    """The position after each move or word."""

    def __init__(self, game: Game, opening: Position) -> None:
        self._game = game
        self._opening = self._now = _Moment(opening)
        self._undoable = 0
        self._original: _Moment | None = None  # what `back` returns to

    @property
    def moves(self) -> list[Move]:
        """A plain game that ends in the present position."""
        moves, moment = [], self._now
        while moment.before:
            moves.append(moment.move)
            moment = moment.before
        return moves[::-1]

    def objection(self, word: Move) -> str | None:
        if word == "undo" and not self._undoable:
            return "undo needs a move that was accepted since the last copy, back, save or reset"
        if word == "back" and not self._original:
            return "back needs an earlier copy"
        if word in ("copy", "reset") and self._original:
            return f"{word} can't come between a copy and its back"
        if word == "think" and self._now.position.outcome:
            return "think needs a game that isn't over"
        return None

    def play(self, move: Move) -> Step:
        """[protocol.undo] [protocol.copy] [protocol.save] [protocol.reset] [protocol.think]

        Raises `MisplacedWord` if there is an objection.
        """
        now = self._now
        if not is_word(move):
            step = self._game.explain(now.position, move)
            if not step.refusals:
                self._undoable += 1
                self._now = _Moment(step.position, step.last_board or now.latest_board, move, now)
            return step
        if objection := self.objection(move):
            raise MisplacedWord(objection)
        if move == "undo" and now.before:
            self._now, self._undoable = now.before, self._undoable - 1
        elif move == "copy":
            self._original = now
        elif move == "back" and self._original:
            self._now, self._original = self._original, None
        elif move == "reset":
            self._now = self._opening
        if move not in ("undo", "think"):
            self._undoable = 0
        rule = f"protocol.{WORDS[str(move)]}"
        return WordStep(self._now.position, (rule,), latest_board=self._now.latest_board)
