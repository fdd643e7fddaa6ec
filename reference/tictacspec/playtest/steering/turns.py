"""Letting each player make the moves that they want, whoever's turn it is."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from tictacspec.records.session import Session

Wish = TypeVar("Wish")


def wishes_in_turn(
    game: Session, wishes: Mapping[int, Sequence[Wish]], then: int | None = None
) -> Iterator[Wish | None]:
    """At each turn, yield the mover's next wish, or None if they have none left.

    The caller makes one move each time. It goes on until no wish is left and player `then` is to
    move, or until the game or the round is over.
    """
    waiting = {player: list(own) for player, own in wishes.items()}
    while not game.position.outcome:
        mover = game.position.to_move
        if not any(waiting.values()) and then in (None, mover):
            return
        yield waiting[mover].pop(0) if waiting.get(mover) else None
        if game.steps[-1].last_board:
            return
