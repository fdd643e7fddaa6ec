"""A game that is being played on the reference."""

from attrs import frozen

from tictacspec.games.core import Game, Move, Position, Settings, Step
from tictacspec.protocol.observations import observe
from tictacspec.records.record import Json, Record

UNDO = "undo"


@frozen
class AcceptedMove:
    """A move that can be taken back, with what taking it back restores."""

    move: Move
    position_before: Position
    last_board_before: str | None


class Playthrough:
    """The reference's position, and the moves that led to it."""

    def __init__(self, game: Game, options: Settings) -> None:
        self.game = game
        self.options = options
        self.position = game.start(options)
        self.last_board: str | None = None  # the board on which the latest round ended
        self.moves: list[Move] = []  # refused moves and undos too
        self.accepted: list[AcceptedMove] = []

    def try_move(self, move: Move) -> Step:
        """Return what a move or an undo would lead to, without making it."""
        if move == UNDO:
            return Step(self.accepted[-1].position_before, ("protocol.undo",))
        return self.game.explain(self.position, move)

    def play(self, move: Move) -> Step:
        """Make a move or an undo. An illegal move is noted, and changes nothing."""
        step = self.try_move(move)
        self.moves.append(move)
        if move == UNDO:
            self.last_board = self.accepted.pop().last_board_before
        elif not step.refusals:
            self.accepted.append(AcceptedMove(move, self.position, self.last_board))
            self.last_board = step.last_board or self.last_board
        self.position = step.position
        return step

    def observation(self, *, with_legal_moves: bool) -> Json:
        """Return the right observation of the present position."""
        step = Step(self.position, (), last_board=self.last_board)
        return next(observe(self.game, [step], with_legal_moves))

    def record(self) -> Record:
        return Record(self.game, self.options, tuple(self.moves))
