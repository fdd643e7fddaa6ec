"""A game in the making, with only the moves that an engine may be sent."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain

from attrs import evolve, frozen

from tictacspec.games.core import Game, Move, Position, Settings, Step, Value
from tictacspec.protocol.fouls import JUDGING_RULES
from tictacspec.protocol.judge import line_owners
from tictacspec.records.record import Record
from tictacspec.records.session import WORDS, Session, is_word


@frozen
class Capabilities:
    """What may be asked of an engine in one game."""

    game: Game
    choices: Mapping[str, tuple[Value, ...]]  # for every option, the values to judge by
    listed: frozenset[str] = frozenset()  # the options that a request names
    refuses: str = "all"
    can: frozenset[str] = frozenset({"play"})
    unprobed: frozenset[str] = frozenset()  # the rules of rulings whose reading can't be found out
    judged: bool = False  # a game is sent to `judge`, as its boards
    sends_legal: bool = False  # the engine lists the legal moves, so the vectors do too
    is_told_fouls: bool = False  # each shot says whether it is a foul

    def __str__(self) -> str:
        """Spell out everything that shapes a vector, in the same way on every run."""
        sets = [sorted(names) for names in (self.listed, self.can, self.unprobed)]
        flags = self.refuses, self.judged, self.sends_legal, self.is_told_fouls
        return f"{self.game.name} {dict(self.choices)} {sets} {flags}"

    @classmethod
    def unlimited(cls, game: Game) -> "Capabilities":
        return cls(game, {name: option.values for name, option in game.options.items()})

    def narrowed(self, options: Settings) -> "Capabilities":
        """Return the capabilities with just these values for these options."""
        chosen = {name: (value,) for name, value in options.items()}
        return evolve(self, choices={**self.choices, **chosen})

    def can_test(self, rule: str) -> bool:
        return rule not in self.unprobed and not (self.is_told_fouls and rule in JUDGING_RULES)

    def permits(self, step: Step) -> bool:
        if step.refusals and self.refuses != "all":
            return self.refuses == "in-play" and step.position.outcome is None
        if self.judged and (step.last_board or step.position.outcome):
            return len(line_owners(self.game.grid, judged_board(step))) <= 1
        return not self.unprobed or self.unprobed.isdisjoint(step.rules)


def judged_board(step: Step) -> str:
    """Return the board that a move left, before a new round cleared it."""
    return step.last_board or step.position.board


def winner_of(before: Position, step: Step) -> int | None:
    """Return the player who wins the game or a round by this step, if anyone does."""
    for player, (old, new) in enumerate(zip(before.score, step.position.score, strict=True), 1):
        if new > old:
            return player
    return step.position.outcome.winner if step.position.outcome and not before.outcome else None


class Playout(Session):
    """A game on the reference, from which each move that may not be sent is left out."""

    def __init__(
        self, capabilities: Capabilities, options: Settings, moves: Iterable[Move] = ()
    ) -> None:
        super().__init__(capabilities.game, capabilities.game.opening(**options))
        self.capabilities = capabilities
        self.options = options
        self.left_out: list[int] = []  # where, by the number of moves before it
        self.play(*moves)

    def play(self, *moves: Move) -> None:
        for move in moves:
            if is_word(move) and (WORDS[move] not in self.capabilities.can or self.objection(move)):
                self.left_out.append(len(self.moves))
            else:
                self.add(move, self.try_move(move))

    def add(self, move: Move, step: Step) -> None:
        if self.capabilities.permits(step):
            super().add(move, step)
        else:
            self.left_out.append(len(self.moves))

    @property
    def has_words(self) -> bool:
        return any(map(is_word, self.moves))

    def prefix(self, moves: int) -> "Playout":
        return Playout(self.capabilities, self.options, self.moves[:moves])

    @property
    def players(self) -> int:
        return len(self.position.hand)

    @property
    def record(self) -> Record:
        return Record(self.game, self.options, tuple(self.moves))

    def rules(self) -> list[str]:
        """Return every rule that decided a step, in order of first use."""
        return [*dict.fromkeys(chain(*dict.fromkeys([step.rules for step in self.steps])))]

    def rulings(self) -> list[str]:
        """Return the rulings that the steps depend on, in order of first use."""
        names = {option.rule: option.name for option in self.game.rulings}
        return [names[rule] for rule in self.rules() if rule in names] if names else []

    def depends_on(self) -> dict[str, Value]:
        met = self.rulings()
        return {
            name: self.options[name]
            for name, option in self.game.options.items()
            if name in met or not option.is_ruling
        }


Script = Callable[[Playout], None]
