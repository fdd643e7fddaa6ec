"""Cases that put each word at each kind of step, and play on until a wrong hidden count shows."""

from collections.abc import Callable, Iterable, Iterator

from tictacspec.conformance.vectors.family import Case
from tictacspec.conformance.vectors.playout import Playout, Script
from tictacspec.conformance.vectors.step_kinds import Sample
from tictacspec.conformance.vectors.suite import PlayOn, Suite
from tictacspec.games.core import Move

# It is given a game up to the step, the step's move, and a script that plays on.
Way = Callable[[Playout, Move, Script], None]


def cases(suite: Suite, samples: Iterable[Sample], word: str) -> Iterator[Case]:
    for sample in samples:
        *earlier, move = sample.playout.moves
        for name, way in _WAYS[word].items():
            games: list[list[Move]] = []
            for play_on in suite.ways_to_play_on:
                playout = Playout(sample.playout.capabilities, _options(sample, play_on), earlier)
                way(playout, move, play_on.script)
                # Skip a case if the word wasn't allowed there, or if it repeats another.
                if word in playout.moves and playout.moves not in games:
                    games.append(playout.moves)
                    case_name = f"{word}/kind-{sample.name}-{name}-{play_on.name}"
                    yield Case(case_name, playout, (f"protocol.{word}",))


def _options(sample: Sample, play_on: PlayOn) -> dict[str, int | str]:
    """Prefer the readings that bring hidden state out, but keep any that the sample relies on."""
    playout = sample.playout
    offered, met = playout.capabilities.choices, playout.rulings()
    return dict(playout.options) | {
        ruling: reading
        for ruling, reading in play_on.readings.items()
        if reading in offered[ruling] and ruling not in met
    }


def _after_the_move(word: str) -> Way:
    def way(playout: Playout, move: Move, play_on: Script) -> None:
        playout.play(move, word)
        play_on(playout)

    return way


def _before_the_move(word: str) -> Way:
    """The engine's search may try this move, or its saved game may need what the move uses."""

    def way(playout: Playout, move: Move, play_on: Script) -> None:
        playout.play(word, move)
        play_on(playout)

    return way


def _undo_the_next_move(playout: Playout, move: Move, play_on: Script) -> None:
    playout.play(move)
    further = Playout(playout.capabilities, playout.options, playout.moves)
    play_on(further)
    if next_moves := further.accepted[len(playout.accepted) :]:
        playout.play(next_moves[0], "undo")
        play_on(playout)


def _move_in_a_copy(playout: Playout, move: Move, play_on: Script) -> None:
    playout.play("copy", move, "back")
    play_on(playout)


def _play_on_in_a_copy(playout: Playout, move: Move, play_on: Script) -> None:
    playout.play(move, "copy")
    play_on(playout)
    playout.play("back")
    play_on(playout)


_WAYS: dict[str, dict[str, Way]] = {
    "undo": {"after": _after_the_move("undo"), "after-the-next": _undo_the_next_move},
    "copy": {"before": _move_in_a_copy, "after": _play_on_in_a_copy},
    "save": {"before": _before_the_move("save"), "after": _after_the_move("save")},
    "reset": {"after": _after_the_move("reset")},
    "think": {"before": _before_the_move("think"), "after": _after_the_move("think")},
}
