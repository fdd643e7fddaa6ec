"""Plans for the games in which a move names a place: Tic Tac Turn, Qubic and tic-tac-toe."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from tictacspec.games.core import Position
from tictacspec.playtest.steering.boards import (
    EMPTY,
    crossing_lines,
    empty_places,
    geometry,
    quiet_place,
    shuffled,
    spread_out,
)
from tictacspec.playtest.steering.turns import wishes_in_turn
from tictacspec.records.session import Session


def play_at_random(game: Session, random: Random) -> Iterator[str]:
    for _ in range(random.randint(1, 12)):
        yield random.choice(game.position.legal_moves())


def build_a_line(game: Session, random: Random) -> Iterator[str]:
    """One player takes the places of a line, or of two lines that one piece completes."""
    places = crossing_lines(game.position.game, random, count=random.choice([1, 1, 1, 2]))
    yield from take_places(game, random, {any_player(game.position, random): places})


def build_a_near_line(game: Session, random: Random) -> Iterator[str]:
    """One player takes places that a wrong engine could mistake for a line."""
    layout, player = geometry(game.position.game), any_player(game.position, random)
    line, size = random.choice(layout.lines), len(layout.names)
    kind = random.choice(["shifted", "bent", "blocked"])
    if kind == "shifted":  # the same steps through the board's string, which may cross an edge
        shift = random.randrange(size)
        wanted = {player: shuffled(((place + shift) % size for place in line), random)}
    else:
        odd_one, *rest = shuffled(line, random)
        if kind == "bent":
            neighbour = (odd_one + random.choice([-1, 1]) * len(line) ** random.randrange(3)) % size
            wanted = {player: [*rest, neighbour]}
        else:
            wanted = {player: rest, player % len(game.position.hand) + 1: [odd_one]}
    yield from take_places(game, random, wanted)


def place_every_piece(game: Session, random: Random) -> Iterator[str]:
    """The players fill the board or empty their trays. Only the last piece may make a line."""
    position = game.position
    pieces = _order_of_play(position)[: len(empty_places(position))]
    if not pieces:
        return
    last_player = pieces[-1]
    line = crossing_lines(position.game, random, count=1) if random.random() < 0.4 else []
    line = [place for place in line if position.board[place] == EMPTY][: pieces.count(last_player)]
    for _ in line:
        pieces.remove(last_player)
    wanted = spread_out(position, pieces, dict.fromkeys(line, last_player), random)
    wanted[last_player] = wanted.get(last_player, []) + line
    yield from take_places(game, random, wanted)


def _order_of_play(position: Position) -> list[int]:
    """Return the owner of each piece in hand, in the order in which the pieces can be placed."""
    count = len(position.hand)
    players = [(position.to_move - 1 + later) % count + 1 for later in range(count)]
    return [
        player
        for placed in range(max(position.hand))
        for player in players
        if position.hand[player - 1] > placed
    ]


def any_player(position: Position, random: Random) -> int:
    return random.randint(1, len(position.hand))


def take_places(
    game: Session, random: Random, wanted: Mapping[int, Sequence[int]]
) -> Iterator[str]:
    """Each player takes the places that they want, in order, and otherwise keeps out of the way."""
    names = geometry(game.position.game).names
    reserved = [place for places in wanted.values() for place in places]
    for place in wishes_in_turn(game, wanted):
        position = game.position
        if place is not None and position.board[place] == EMPTY and _has_a_piece(position):
            yield names[place]
        else:
            yield quiet_move(position, random, avoid=reserved)


def quiet_move(position: Position, random: Random, avoid: Iterable[int] = ()) -> str:
    """Choose a placement that makes no line or, if there is none, any legal move."""
    place = quiet_place(position, random, avoid) if _has_a_piece(position) else None
    if place is None:
        return str(random.choice(position.legal_moves()))
    return geometry(position.game).names[place]


def _has_a_piece(position: Position) -> bool:
    return position.hand[position.to_move - 1] > 0
