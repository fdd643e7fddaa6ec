"""A game's findings, grouped as a reader would want them, with what they share."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import frozen

from tictacspec.conformance.diagnose.findings import Finding
from tictacspec.conformance.diagnose.model import FALSE_LINE, MISSING_LINE, ROTATION, Change
from tictacspec.conformance.report.report import GameReport
from tictacspec.conformance.report.wording import counted
from tictacspec.conformance.suites.suite import Suite
from tictacspec.games.core import Game


@frozen
class Summary:
    text: str
    lines: Sequence[Sequence[str]] = ()  # to list and draw
    are_straight: bool = True
    levels: Sequence[tuple[str, str]] = ()  # a label, and a level as rows of letters


def distinct(game: GameReport) -> list[tuple[Finding, list[str]]]:
    """Each finding once, with the requests in which it shows."""
    found: dict[tuple[str, str], tuple[Finding, list[str]]] = {}
    for it in game.diagnosis.findings:
        request = "judge" if it.change and it.change.judged else "play"
        found.setdefault((it.kind, f"{it.text} {it.data}"), (it, []))[1].append(request)
    return list(found.values())


def summaries(game: GameReport) -> Iterator[Summary]:
    suite, found = game.run.suite, distinct(game)
    has_both = {"play", "judge"} <= game.run.terms.can
    alike: dict[object, list[Summary]] = {}  # rotations that one picture shows
    for finding, _ in found:
        if finding.kind == ROTATION and finding.change:
            summary = _rotation(suite, finding.change)
            alike.setdefault((*summary.levels,), []).append(summary)
        elif finding.kind not in (MISSING_LINE, FALSE_LINE):
            yield Summary(finding.text)
    for group in alike.values():
        yield Summary(" ".join(it.text for it in group), levels=group[0].levels)
    for requests in (["play", "judge"], ["play"], ["judge"]):
        own = [it.change for it, where in found if where == requests and it.change]
        suffix = f" (in {requests[0]} only)" if has_both and len(requests) == 1 else ""
        for kind, summarise in ((MISSING_LINE, _missing), (FALSE_LINE, _false)):
            if lines := [change.words for change in own if change.kind == kind]:
                yield from summarise(suite, lines, suffix)


def account(game: GameReport) -> list[str]:
    """How much the findings explain, and whether the search for them was cut off."""
    diagnosis, notes = game.diagnosis, []
    if diagnosis.findings:
        wrong, explained = len(game.verdict.against), len(diagnosis.explained)
        rest = "none is left" if wrong == explained else f"{wrong - explained:,} left"
        notes.append(
            f"Of {counted(wrong, 'case')} that went wrong, this explains {explained:,}: {rest}."
        )
    if diagnosis.limit:
        size = "{:,} requests or {:,} steps".format(*diagnosis.limit)
        notes.append(
            f"Diagnosis reached its limit, which is {size} in all. There may be more to find, and "
            "a failure may be longer than it need be."
        )
    return notes


def _missing(suite: Suite, lines: list[tuple[str, ...]], suffix: str) -> Iterator[Summary]:
    grid = suite.game.grid
    if len(lines) == len(grid.lines):
        yield Summary(f"None of the {len(lines)} lines wins{suffix}.")
        return
    if len(lines) > 1 and (shared := _shared(suite.game, lines)):
        yield Summary(f"Every missed line {shared}.")
    for group in suite.line_groups:
        if own := [line.names for line in group.lines if line.names in lines]:
            verb = "doesn't" if len(own) == 1 else "don't"
            yield Summary(
                f"{len(own)} of the {len(group.lines)} {group.about} {verb} win{suffix}.", own
            )


def _false(suite: Suite, lines: list[tuple[str, ...]], suffix: str) -> Iterator[Summary]:
    grid = suite.game.grid
    text = (
        "1 set of places wins, and is"
        if len(lines) == 1
        else f"{len(lines)} sets of places win, and are"
    )
    text += f" no line{suffix}."
    if len(lines) > 1 and (shared := _shared(suite.game, lines)):
        text += f" Each {shared}."
    gaps = [{b - a for a, b in pairwise(map(grid.names.index, line))} for line in lines]
    if all(len(line) < grid.side for line in lines):
        text += f" Fewer than {grid.side} places are enough."
    elif all(len(it) == 1 for it in gaps):
        text += " The places are evenly spaced in the board's string, as if over an edge."
    yield Summary(text, lines, are_straight=False)


def _shared(game: Game, lines: list[tuple[str, ...]]) -> str | None:
    if common := [place for place in lines[0] if all(place in line for line in lines)]:
        return f"runs through {' and '.join(common)}"
    grid, names = game.grid, ("level", "column", "row")[game.grid.levels == 1 :]
    for at, name in enumerate(names):
        if len(values := {place[at] for line in lines for place in line}) == 1:
            return f"lies in {name} {values.pop()}"
    return None if grid.levels == 1 or len(lines) < 4 else _shared_direction(game, lines)


def _shared_direction(game: Game, lines: list[tuple[str, ...]]) -> str | None:
    places = game.grid.names
    gaps = {places.index(b) - places.index(a) for line in lines for a, b in pairwise(line)}
    return f"has its holes {gaps.pop()} apart in the board's string" if len(gaps) == 1 else None


def _rotation(suite: Suite, change: Change) -> Summary:
    game, move, grid = suite.game, change.words[0], suite.game.grid
    size = grid.side**2

    def images(*moves: str) -> dict[str, list[str]]:
        found = {}
        for hole in grid.names:
            position = game.start({}).play(hole)
            for each in moves:
                position = position.play(each)
            found[hole] = [grid.names[position.board.index("1")]]
        return found

    right = images(move)
    actual = right | change.sends
    likes = {"moves no peg": images(), "makes a half turn": images(move, move)}
    likes |= {f"does what {other} should": images(other) for other in suite.rotations}
    pairs = ", ".join(f"{hole} to {'+'.join(to) or 'nowhere'}" for hole, to in change.sends.items())
    text = next((it for it in likes if likes[it] == actual), f"wrongly takes {pairs}")

    level = next(hole for hole in right if right[hole] != [hole])
    holes = grid.names[grid.names.index(level) // size * size :][:size]

    def drawn(sends: dict[str, list[str]]) -> str:
        letters = {to: chr(ord("A") + at) for at, hole in enumerate(holes) for to in sends[hole]}
        row = [letters.get(hole, ".") for hole in holes]
        return "\n".join(" ".join(row[at : at + grid.side]) for at in range(0, size, grid.side))

    levels = [
        ("Before", drawn(images())),
        ("Expected", drawn(right)),
        ("The engine's", drawn(actual)),
    ]
    return Summary(f"{move} {text}.", levels=levels)
