"""Plans for the rounds of tictactactic."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from tictacspec.games.tactic.model import Shot
from tictacspec.playtest.steering.boards import (
    EMPTY,
    crossing_lines,
    empty_places,
    geometry,
    quiet_place,
    shuffled,
    spread_out,
)
from tictacspec.playtest.steering.shots import (
    INDENTS,
    fair_shot,
    foul_shot,
    knocking,
    possible_shot,
)
from tictacspec.playtest.steering.turns import wishes_in_turn
from tictacspec.records.session import Session

GAME = "tictactactic"
CENTRE = INDENTS.index("b2")


def shoot_at_random(game: Session, random: Random) -> Iterator[Shot]:
    for _ in range(random.randint(1, 12)):
        yield possible_shot(game.position, random)


def make_rows(game: Session, random: Random) -> Iterator[Shot]:
    """One ball completes a row, or two."""
    yield from _clear_the_board(game, random)
    indents = crossing_lines(GAME, random, count=random.choice([1, 1, 2]))
    yield from _take_indents(game, random, {random.choice([1, 2]): indents})


def make_many_rows(game: Session, random: Random) -> Iterator[Shot]:
    """The leader wins a few more balls, and then makes three or four rows with seven balls."""
    yield from _clear_the_board(game, random)
    score = game.position.score
    player = random.choice([player for player in (1, 2) if score[player - 1] == max(score)])
    for _ in range(random.randint(0, 4 - max(score))):
        yield from _take_indents(game, random, {player: crossing_lines(GAME, random, count=1)})
    six_without_a_row = [INDENTS.index(name) for name in ("a1", "b1", "a2", "c2", "b3", "c3")]
    yield from _take_indents(game, random, {player: shuffled(six_without_a_row, random)})
    if game.position.to_move != player:
        yield _wasted_shot(game, random)
    goal = random.choice([[*six_without_a_row, CENTRE], crossing_lines(GAME, random, count=3)])
    yield _shot_that_arranges(game, random, {player: goal})


def knock_into_rows(game: Session, random: Random) -> Iterator[Shot]:
    """One shot, fair or not, knocks balls into rows: the shooter's, the opponent's or both."""
    yield from _clear_the_board(game, random)
    player, opponent = shuffled([1, 2], random)
    if random.random() < 0.4:
        rows = geometry(GAME).lines
        row = random.choice([row for row in rows if CENTRE not in row])
        parallel = random.choice([other for other in rows if set(other).isdisjoint(row)])
        goal = {player: list(row), opponent: list(parallel)}
    else:
        goal = {player: crossing_lines(GAME, random, count=random.choice([1, 1, 2]))}

    # The last ball of a row may be the one that is shot, or may be on the board already.
    pieces = [owner for owner, indents in goal.items() for _ in indents]
    if random.random() < 0.5:
        pieces.remove(player)
    yield from _take_indents(game, random, spread_out(game.position, pieces, {}, random))
    if pieces.count(player) < len(goal[player]) and game.position.to_move != player:
        yield _wasted_shot(game, random)
    yield _shot_that_arranges(game, random, goal)


def fill_the_board(game: Session, random: Random) -> Iterator[Shot]:
    """Nine balls fill the board. Only the last may make a row."""
    yield from _clear_the_board(game, random)
    starter = game.position.to_move
    row = crossing_lines(GAME, random, count=1) if random.random() < 0.3 else []
    pieces = [starter] * (5 - len(row)) + [3 - starter] * 4
    wanted = spread_out(game.position, pieces, dict.fromkeys(row, starter), random)
    wanted[starter] += row
    yield from _take_indents(game, random, wanted)
    if random.random() < 0.5:
        yield from _clear_the_board(game, random)


def run_out_of_balls(game: Session, random: Random) -> Iterator[Shot]:
    """The players shoot all their balls. Only the very last may make a row."""
    while sum(game.position.hand) > 1:
        balls_before = sum(game.position.hand)
        indent = quiet_place(game.position, random)
        if indent is None or random.random() < 0.5:
            yield _wasted_shot(game, random)
        else:
            yield fair_shot(INDENTS[indent], random)
        if sum(game.position.hand) >= balls_before:  # a full board has ended the round
            return
    if random.random() < 0.5:
        row = crossing_lines(GAME, random, count=1)
        yield _shot_that_arranges(game, random, {game.position.to_move: row})
    else:
        yield _wasted_shot(game, random)


def finish_the_match(game: Session, random: Random) -> Iterator[Shot]:
    """Rounds of every kind follow each other until a player has won."""
    plans = [make_rows, make_rows, knock_into_rows, fill_the_board, run_out_of_balls]
    while True:
        yield from random.choice(plans)(game, random)


def _wasted_shot(game: Session, random: Random) -> Shot:
    """Return a foul that leaves the board as it is."""
    empty = [INDENTS[indent] for indent in empty_places(game.position)]
    return foul_shot(random.choice(["miss", "off", *empty]), random)


def _clear_the_board(game: Session, random: Random) -> Iterator[Shot]:
    """If there are balls on the board, the players waste their shots until the round is tied."""
    while game.position.board.strip(EMPTY):
        yield _wasted_shot(game, random)


def _take_indents(
    game: Session, random: Random, wanted: Mapping[int, Sequence[int]]
) -> Iterator[Shot]:
    """Each player shoots into the indents that they want, until the round ends."""
    for indent in wishes_in_turn(game, wanted):
        yield _wasted_shot(game, random) if indent is None else fair_shot(INDENTS[indent], random)


def _shot_that_arranges(game: Session, random: Random, goal: Mapping[int, Sequence[int]]) -> Shot:
    """Return a shot that moves each player's balls into their indents, as far as there are any."""
    board, shooter = game.position.board, game.position.to_move
    reserved = {indent for indents in goal.values() for indent in indents}
    targets, lands = {}, "miss"
    for player in (1, 2):
        indents = goal.get(player, [])
        to_fill = [indent for indent in indents if board[indent] != str(player)]
        for ball in shuffled(range(len(board)), random):
            if board[ball] == str(player) and ball not in indents:
                if to_fill:
                    targets[INDENTS[ball]] = INDENTS[to_fill.pop()]
                elif ball in reserved:
                    targets[INDENTS[ball]] = "out"
        if player == shooter and to_fill:
            lands = INDENTS[to_fill.pop()]
    spare = [INDENTS[indent] for indent in empty_places(game.position) if indent not in reserved]
    if lands == "miss":
        lands = random.choice([*spare, "miss"])
    is_fair = lands != "miss" and random.random() < 0.75
    return knocking(fair_shot(lands, random) if is_fair else foul_shot(lands, random), targets)
