"""A game's findings, grouped as a reader would want them, with what they share."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import frozen

from tictacspec.conformance.changes.change import (
    FALSE_LINE,
    LINE_KINDS,
    MISSING_LINE,
    ROTATION,
    Change,
)
from tictacspec.conformance.diagnose.diagnosis import Finding
from tictacspec.conformance.report.phrases import counted
from tictacspec.conformance.report.report import GameReport
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.games.places import Grid

Line = tuple[str, ...]


@frozen
class Summary:
    """A sentence on some findings, with whatever should be drawn under it.

    Attributes:
        lines: Sets of places to list and draw.
        levels: Pictures of one level, each as a label and rows of letters.
    """

    text: str
    lines: Sequence[Line] = ()
    are_straight: bool = True
    levels: Sequence[tuple[str, str]] = ()


def distinct(game: GameReport) -> list[tuple[Finding, list[str]]]:
    """Return each finding once, with the requests in which it shows."""
    found: dict[tuple[str, str], tuple[Finding, list[str]]] = {}
    for finding in game.diagnosis.findings:
        request = "judge" if finding.change and finding.change.judged else "play"
        _, requests = found.setdefault(
            (finding.kind, f"{finding.text} {finding.data}"), (finding, [])
        )
        if request not in requests:
            requests.append(request)
    return [(finding, sorted(requests, reverse=True)) for finding, requests in found.values()]


def summaries(game: GameReport) -> Iterator[Summary]:
    suite, found = game.run.suite, distinct(game)
    rotations_by_picture: dict[object, list[Summary]] = {}
    for finding, _ in found:
        if finding.kind == ROTATION and finding.change:
            summary = _rotation(suite, finding.change)
            rotations_by_picture.setdefault(tuple(summary.levels), []).append(summary)
        elif finding.kind not in LINE_KINDS:
            yield Summary(finding.text)
    for alike in rotations_by_picture.values():
        yield Summary(" ".join(summary.text for summary in alike), levels=alike[0].levels)
    has_both = {"play", "judge"} <= game.run.capabilities.can
    for requests in (["play", "judge"], ["play"], ["judge"]):
        changes = [
            finding.change for finding, where in found if where == requests and finding.change
        ]
        suffix = f" (in {requests[0]} only)" if has_both and len(requests) == 1 else ""
        for kind, summarise in ((MISSING_LINE, _missing_lines), (FALSE_LINE, _false_lines)):
            if lines := [change.words for change in changes if change.kind == kind]:
                yield from summarise(suite, lines, suffix)


def account(game: GameReport) -> list[str]:
    """Say how much the findings explain, and whether the search for them was cut off."""
    diagnosis, notes = game.diagnosis, []
    if diagnosis.findings:
        wrong, explained = len(game.run.wrong), len(diagnosis.explained)
        share = "all" if wrong == explained else f"{explained:,} of the"
        notes.append(f"These findings explain {share} {counted(wrong, 'failed case')}.")
    if diagnosis.limit:
        size = "{:,} requests or {:,} steps".format(*diagnosis.limit)
        notes.append(
            f"Diagnosis reached its limit, which is {size} in all, and fewer if each needs a new "
            "process. There may be more to find, and a failure may be longer than it need be."
        )
    return notes


def _missing_lines(suite: Suite, lines: list[Line], suffix: str) -> Iterator[Summary]:
    grid = suite.game.grid
    if len(lines) == len(grid.lines):
        yield Summary(f"None of the {len(lines)} lines wins{suffix}.")
        return
    if shared := _what_they_share(grid, lines):
        yield Summary(f"Every missed line {shared}.")
    for group in suite.line_groups:
        if own := [line.names for line in group.lines if line.names in lines]:
            verb = "doesn't" if len(own) == 1 else "don't"
            text = f"{len(own)} of the {len(group.lines)} {group.about} {verb} win{suffix}."
            yield Summary(text, own)


def _false_lines(suite: Suite, lines: list[Line], suffix: str) -> Iterator[Summary]:
    grid = suite.game.grid
    text = f"{len(lines)} sets of places win, and are no line{suffix}."
    if len(lines) == 1:
        text = f"1 set of places wins, and is no line{suffix}."
    if shared := _what_they_share(grid, lines):
        text += f" Each {shared}."
    if all(len(line) < grid.side for line in lines):
        text += f" The engine gives a win for fewer than {grid.side} pieces."
    elif all(len(_gaps(grid, line)) == 1 for line in lines):
        text += " They are evenly spaced in the board's string, so a line may wrap round an edge."
    yield Summary(text, lines, are_straight=False)


def _gaps(grid: Grid, line: Line) -> set[int]:
    """Return the distances from each of a line's places to the next, in the board's string."""
    return {after - before for before, after in pairwise(map(grid.names.index, line))}


def _what_they_share(grid: Grid, lines: list[Line]) -> str | None:
    if len(lines) < 2:
        return None
    if common := [place for place in lines[0] if all(place in line for line in lines)]:
        return f"runs through {' and '.join(common)}"
    axes = ("column", "row") if grid.levels == 1 else ("level", "column", "row")
    for at, axis in enumerate(axes):
        if len(values := {place[at] for line in lines for place in line}) == 1:
            return f"lies in {axis} {values.pop()}"
    gaps = {gap for line in lines for gap in _gaps(grid, line)}
    if grid.levels > 1 and len(lines) >= 4 and len(gaps) == 1:
        return f"has its holes {gaps.pop()} apart in the board's string"
    return None


def _rotation(suite: Suite, change: Change) -> Summary:
    game, move, grid = suite.game, change.words[0], suite.game.grid

    def destinations(*moves: str) -> dict[str, list[str]]:
        found = {}
        for hole in grid.names:
            position = game.start({}).play(hole)
            for each in moves:
                position = position.play(each)
            found[hole] = [grid.names[position.board.index("1")]]
        return found

    right = destinations(move)
    actual = right | change.sends
    slips = {"moves no peg": destinations(), "makes a half turn": destinations(move, move)}
    slips |= {f"does what {other} should": destinations(other) for other in suite.rotations}
    pairs = ", ".join(f"{hole} to {'+'.join(to) or 'nowhere'}" for hole, to in change.sends.items())
    text = next((slip for slip in slips if slips[slip] == actual), f"wrongly takes {pairs}")
    holes = [hole for hole in grid.names if hole[0] == move[0]]

    def drawn(sends: dict[str, list[str]]) -> str:
        letters = {to: chr(ord("A") + at) for at, hole in enumerate(holes) for to in sends[hole]}
        marks = [letters.get(hole, ".") for hole in holes]
        rows = (marks[at : at + grid.side] for at in range(0, len(marks), grid.side))
        return "\n".join(map(" ".join, rows))

    pictures = {"Before": destinations(), "Expected": right, "The engine's": actual}
    return Summary(f"{move} {text}.", levels=[(key, drawn(own)) for key, own in pictures.items()])
