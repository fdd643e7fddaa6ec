"""The blocks that become pictures."""

from difflib import get_close_matches
from urllib.parse import quote

from attrs import evolve

from tictacspec import Shot
from tictacspec.diagrams import board_svg, dish, svg
from tictacspec.games import tactic, turn
from tictacspec.games.turn import model
from tictacspec.records import spec_text
from tictacspec.records.files import from_text

from .frames import Frame, step_frames, telling_frames
from .html import Parts, render

_LONGEST_OPEN_RECORD = 8  # lines

_LINES = {
    "turn.line.level": (turn.GAME, model.LINES_IN_A_LEVEL),
    "turn.line.upright": (turn.GAME, model.UPRIGHT_LINES),
    "turn.line.slant": (turn.GAME, model.LINES_SLANTING_IN_A_ROW),
    "turn.line.slant-both-ways": (turn.GAME, model.LINES_SLANTING_IN_A_COLUMN),
    "turn.line.corner": (turn.GAME, model.LINES_FROM_CORNER_TO_CORNER),
    "tactic.row.eight": (tactic.GAME, tactic.GAME.grid.lines),
}

# The words, where they stand, and the spot that they point at.
_PARTS_OF_THE_BOARD = (
    ("Black starts here", -75 + 132j, -8 + 111j),
    ("White starts here", -75 - 146j, -6 - 112j),
    ("Half way, for Black", 75 - 146j, 5 - 114j),
    ("Deflector", 112 - 108j, 86 - 68j),
    ("Nine indents", 100 + 132j, 40 + 41j),
)


def example(text: str, root: str = "../", folded: bool = False) -> Parts:
    anchors = {known.text: known.id for known in spec_text.examples().values()}
    record = text.splitlines()
    if record[0].startswith("# "):
        record = record[1:]
    yield render(
        "example",
        anchor=None if folded else anchors.get(text),
        caption=_caption(text) or "An example",
        options=from_text(text).options,
        items=telling_frames(text),
        record=[line.partition("#") for line in record],
        folded=folded or len(record) > _LONGEST_OPEN_RECORD,
        href=f"{root}play.html#record={quote(text, safe='')}",
    )


def examples_by_id(ids: str, root: str = "../") -> Parts:
    known = spec_text.examples()
    for name in ids.split():
        if name not in known:
            nearest = get_close_matches(name, known, cutoff=0)[0]
            raise ValueError(f"the spec has no example {name}; is it {nearest}?")
        yield from example(known[name].text, root, folded=True)


def picture_frames(records: str) -> list[Frame]:
    """A move that takes two pictures takes two captions, with ` | ` between them."""
    frames = []
    for text in records.split("\n\n"):
        record = from_text(text)
        steps = list(record.steps())
        if any(step.refusals for step in steps):
            raise ValueError(f"a move is refused in the picture {_caption(text)!r}")
        drawn = step_frames(record, steps, len(record.moves))
        captions = _caption(text).split(" | ")
        frames += [evolve(one, caption=words) for one, words in zip(drawn, captions, strict=True)]
    return frames


def line_frames(rule_id: str) -> list[Frame]:
    game, family = _LINES[rule_id]
    frames = []
    for line in sorted(family, key=lambda line: [*map(game.grid.places.index, line)]):
        places = line.names
        drawn = board_svg(game, game.grid.board([line]), lines=[places])
        frames.append(Frame(drawn, " ".join(places)))
    return frames


def round_board_frame() -> Frame:
    parts = [*dish.empty_board(), *dish.shooting(Shot("b2", travel=240, deflected_at=232), 1)]
    parts += [dish.piece(dish.centre("b2"), 1), dish.starting_ball(2)]
    for words, at, target in _PARTS_OF_THE_BOARD:
        edge = at + (10j if at.imag < 0 else -10j)
        parts.append(svg.stroke([edge, target], "#8a8178", 1.2))
        parts.append(svg.text(at, words, fill="currentColor", font_size=13))
    alternative = (
        "A round board with nine indents at its centre. Black and White start from opposite sides "
        "of the rim. Black's ball goes past half way, hits the deflector and stops in b2."
    )
    drawn = svg.picture(parts, -150 - 158j, 300 + 304j, alternative)
    return Frame(drawn, "Black goes past half way, and bounces into the centre.")


def _caption(text: str) -> str:
    words = text.partition("\n")[0][2:] if text.startswith("# ") else ""
    return words[:1].upper() + words[1:]
