"""One change to the rules, in the words of a list of known failures."""

from attrs import evolve, frozen

from tictacspec.conformance.changes.views import views
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.games.errors import one_of, quoted
from tictacspec.records.decode import BadInput

MISSING_LINE, FALSE_LINE, ROTATION, BOARD = "missing-line", "false-line", "rotation", "board"
LINE_KINDS = (MISSING_LINE, FALSE_LINE)


@frozen(order=True)
class Change:
    """One way in which an engine's game differs from the rules.

    Attributes:
        words: A line's places; a rotation, and `4a1>4a4` for each wrong hole; axes; or a number.
        judged: It is a fault of `judge`, and not of `play`.
    """

    kind: str
    words: tuple[str, ...] = ()
    judged: bool = False

    def __str__(self) -> str:
        return ("judge " if self.judged else "") + " ".join([self.kind, *self.words])

    @property
    def subject(self) -> "Change":
        """Return the part that says what is changed. Two changes to one thing can't both hold."""
        kept = {MISSING_LINE: None, FALSE_LINE: None, ROTATION: 1}.get(self.kind, 0)
        return evolve(self, words=self.words[:kept])

    @property
    def sends(self) -> dict[str, list[str]]:
        """Return where a wrong rotation takes the peg of each hole that it gets wrong."""
        pairs = (word.partition(">") for word in self.words[1:])
        return {hole: [*filter(None, targets.split("+"))] for hole, _, targets in pairs}


def kinds_of_change(suite: Suite) -> list[str]:
    kinds = [*LINE_KINDS, BOARD, *([ROTATION] if suite.rotations else [])]
    return kinds + [own.kind for own in suite.numbers] + [own.kind for own in suite.house_rules]


def broken_rule(suite: Suite, change: Change) -> str:
    if change.kind == MISSING_LINE:
        line = suite.game.grid.named(change.words)
        return next(group.rule for group in suite.line_groups if line in group.lines)
    if change.kind == ROTATION:
        return suite.rotation_rule(change.words[0], list(change.sends))
    rules = {FALSE_LINE: suite.lines_rule, BOARD: "protocol.board"}
    rules |= {number.kind: number.rule for number in suite.numbers}
    rules |= {house_rule.kind: house_rule.rule for house_rule in suite.house_rules}
    return rules[change.kind]


def checked(suite: Suite, change: Change) -> Change:
    """Return a change that someone has typed, in its one spelling. Raises `BadInput`."""
    grid, kind, words = suite.game.grid, change.kind, change.words
    if kind in LINE_KINDS:
        _check_places(suite, words)
        line = grid.named(words)
        if not words or (line in grid.lines) != (kind == MISSING_LINE):
            what = "no line" if kind == MISSING_LINE or not words else "a true line"
            raise BadInput(f"{quoted(' '.join(words))} is {what}, so it can't be a {kind}")
        return evolve(change, words=line.names)
    if kind == ROTATION:
        for hole, targets in change.sends.items():
            _check_places(suite, (hole, *targets))
        if not words or words[0] not in suite.rotations:
            raise BadInput(one_of("rotation", "".join(words[:1]), suite.rotations))
    elif kind == BOARD:
        if words not in views(grid):
            raise BadInput(f"{quoted(' '.join(words))} is no way to see the board")
    elif number := next((number for number in suite.numbers if number.kind == kind), None):
        values = number.candidates
        if " ".join(words) not in map(str, values):
            raise BadInput(f"{kind} takes a number from {values[0]} to {values[-1]}")
    elif words:
        raise BadInput(f"{quoted(' '.join(words))} can't follow {kind}; # starts a comment")
    return change


def _check_places(suite: Suite, names: tuple[str, ...]) -> None:
    for name in names:
        if name not in suite.game.grid.names:
            raise BadInput(f"{quoted(name)} is no place in {suite.game.name}")
