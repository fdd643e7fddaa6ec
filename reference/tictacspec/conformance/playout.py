"""A game in the making, under the terms that an engine has agreed to."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from tictacspec.games.core import Game, Move, Position, Settings, Step, Value
from tictacspec.records.record import Record


@frozen
class Terms:
    """What may be asked of an engine in one game."""

    game: Game
    choices: Mapping[str, tuple[Value, ...]]  # for every option, the values to judge by
    listed: frozenset[str] = frozenset()  # the options that a request names
    refuses: str = "all"
    unprobed: frozenset[str] = frozenset()  # the rules of rulings whose reading can't be found out

    @classmethod
    def unlimited(cls, game: Game) -> "Terms":
        return cls(game, {name: option.values for name, option in game.options.items()})

    def permits(self, step: Step) -> bool:
        if step.refusals and self.refuses != "all":
            return self.refuses == "in-play" and step.position.outcome is None
        return self.unprobed.isdisjoint(step.rules)


class Playout:
    """Moves and the reference's result for each. A move that the terms bar is left out."""

    def __init__(self, terms: Terms, options: Settings, moves: Iterable[Move] = ()) -> None:
        self.terms = terms
        self.game = terms.game
        self.options = options
        self.position: Position = self.game.opening(**options)
        self.moves: list[Move] = []
        self.left_out = 0
        self.steps = [Step(self.position, self.game.opening_rules)]
        self.play(*moves)

    def play(self, *moves: Move) -> None:
        for move in moves:
            self.add(move, self.game.explain(self.position, move))

    def add(self, move: Move, step: Step) -> None:
        if self.terms.permits(step):
            self.moves.append(move)
            self.steps.append(step)
            self.position = step.position
        else:
            self.left_out += 1

    def prefix(self, moves: int) -> "Playout":
        return Playout(self.terms, self.options, self.moves[:moves])

    @property
    def players(self) -> int:
        return len(self.position.hand)

    @property
    def record(self) -> Record:
        return Record(self.game, self.options, tuple(self.moves))

    def rules(self) -> list[str]:
        """Every rule that decided a step, in order of first use."""
        return list(dict.fromkeys(rule for step in self.steps for rule in step.rules))

    def rulings(self) -> list[str]:
        """The rulings that the steps depend on, in order of first use."""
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
