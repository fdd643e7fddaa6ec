"""The claims still import this."""

from tictacspec.games.core import Game, Settings
from tictacspec.records.record import Record
from tictacspec.records.session import Session


class Playthrough(Session):
    def __init__(self, game: Game, options: Settings) -> None:
        super().__init__(game, game.start(options))
        self.options = options

    def record(self) -> Record:
        return Record(self.game, self.options, tuple(self.moves))
