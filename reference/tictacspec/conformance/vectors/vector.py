"""A case as plain data: what to send, and what should come back."""

import msgspec
from msgspec import Struct

from tictacspec.conformance.vectors.playout import Capabilities, Playout, judged_board
from tictacspec.games.core import Position, Value
from tictacspec.protocol.fouls import with_fouls
from tictacspec.protocol.judge import line_owners
from tictacspec.protocol.observations import observe
from tictacspec.protocol.replies import Observation
from tictacspec.records.record import Json, move_from_json, move_to_json

# A number for each position met so far. Games that share one can have their keys compared.
PositionNumbers = dict[Position, int]
_PackedRules = tuple[list[tuple[str, ...]], list[int]]


class Expected(Observation, omit_defaults=True, gc=False):
    """The right observation. Its strings come from the reference, so they need no check."""

    board: str | None = None
    last_board: str | None = None
    legal: list[str] | None = None
    reasons: tuple[str, ...] = ()  # where a move breaks several rules, any of these will do
    position: int | None = None  # equal for equal positions, where keys are to be compared


class Vector(Struct):
    """One case, ready to be sent.

    Attributes:
        id: The case's id. A case that is sent again under other options ends in ~2, ~3 and so on.
        options: A value for every option of the game.
        moves: The moves of a `play` request, as JSON.
        steps: The right observations. For `judge`, each is a board and its winner.
        tests: For each rule that the case tests, the last step at which it does.
        ending: A name for the way in which the game ends, if it does.
        lines: The lines that are completed in it.
        packed_rules: The rules that decide each step. Few runs need them, so they stay packed.
    """

    id: str
    options: dict[str, Value]
    moves: bytes
    steps: list[Expected]
    tests: dict[str, int] = {}
    ending: str = ""
    lines: list[tuple[str, ...]] = []
    packed_rules: bytes = b""

    @property
    def name(self) -> str:
        """Return the id without its game, such as `lines/1a1-1d1-at-1b1-by-2@players=2`."""
        return self.id.partition("/")[2]

    @property
    def family(self) -> str:
        return family_of(self.id)

    @property
    def has_think(self) -> bool:
        return b'"think"' in self.moves

    def rules_by_step(self) -> list[tuple[str, ...]]:
        distinct, indexes = msgspec.msgpack.decode(self.packed_rules, type=_PackedRules)
        return [distinct[index] for index in indexes]

    def move(self, step: int) -> object:
        """Return the move that leads to a step, as it stands in the request."""
        return msgspec.json.decode(self.moves)[step - 1]

    def replay(self, capabilities: Capabilities) -> Playout:
        """Play the case again on the reference."""
        game = capabilities.game
        moves = [move_from_json(game, move) for move in msgspec.json.decode(self.moves)]
        return Playout(capabilities, self.options, moves)


def family_of(case_id: str) -> str:
    return case_id.partition("/")[2].partition("/")[0]


def build_vector(
    case_id: str,
    playout: Playout,
    tests: dict[str, int],
    position_numbers: PositionNumbers | None = None,
) -> Vector:
    """Turn a playout into data. With `position_numbers`, the engine's keys will be compared."""
    game, end = playout.game, playout.position
    if playout.capabilities.is_told_fouls:
        moves = msgspec.json.encode(with_fouls(game, playout.options, playout.moves))
    else:
        moves = msgspec.json.encode([move_to_json(game, move) for move in playout.moves])
    ending = ""
    if end.outcome:
        ending = "-".join(map(str, [end.outcome.reason, end.outcome.winner or 0, *end.score]))
    if playout.capabilities.judged:
        steps = _judged_boards(playout)
    else:
        steps = _observations(playout, position_numbers)
    options, lines = dict(playout.options), _lines(playout)
    return Vector(case_id, options, moves, steps, tests, ending, lines, _packed_rules(playout))


def _packed_rules(playout: Playout) -> bytes:
    """Return each distinct set of rules once, and for each step the index of its own."""
    distinct: dict[tuple[str, ...], int] = {}
    indexes = [distinct.setdefault(step.rules, len(distinct)) for step in playout.steps]
    return msgspec.msgpack.encode((list(distinct), indexes))


def _lines(playout: Playout) -> list[tuple[str, ...]]:
    grid, lines = playout.game.grid, list[tuple[str, ...]]()
    ends = (step for step in playout.steps if step.last_board or step.position.outcome)
    for board in dict.fromkeys(map(judged_board, ends)):
        for player in range(1, playout.players + 1):
            lines += [line.names for line in grid.completed_lines(grid.pieces(board, player))]
    return lines


def _judged_boards(playout: Playout) -> list[Expected]:
    steps = []
    for board in map(judged_board, playout.steps):
        owners = line_owners(playout.game.grid, board)
        steps.append(Expected(board=board, winner=owners[0] if owners else None))
    return steps


def _observations(playout: Playout, position_numbers: PositionNumbers | None) -> list[Expected]:
    game = playout.game
    observations: list[Json] = [*observe(game, playout.steps, playout.capabilities.sends_legal)]
    # Once such a game is over the engine may keep any board, and so give any key.
    is_board_void_at_end = "board" in game.void_at_end
    for step, observation in zip(playout.steps, observations, strict=True):
        is_void = is_board_void_at_end and step.position.outcome is not None
        if step.refusals:
            reasons = [refusal.reason for refusal in step.refusals]
            observation["reasons"] = (*reasons, "occupied") if is_void else tuple(reasons)
        if position_numbers is not None and not is_void:
            number = position_numbers.setdefault(step.position, len(position_numbers))
            observation["position"] = number
    return [Expected(**observation) for observation in observations]
