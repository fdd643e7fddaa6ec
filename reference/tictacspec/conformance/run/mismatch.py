"""One way in which a reply is wrong."""

from attrs import frozen

from tictacspec.conformance.vectors.checks import MismatchKind
from tictacspec.conformance.vectors.vector import Vector

OPTIONAL_KEYS = frozenset({"hand", "last_board", "reason", "key", "choice"})

# What a mismatch is about: one of these, or one of the optional keys.
GAME = "game"  # a required key, so the engine is in another position from here on
LEGAL_EXTRA, LEGAL_MISSING = "legal-extra", "legal-missing"
WINNER = "winner"  # of a board that was sent to `judge`


@frozen(order=True, cache_hash=True)
class Suspect:
    """A rule whose breach could have caused a mismatch.

    Attributes:
        rank: The higher it is, the more specific the rule is about this step.
        is_earlier: The rule applied at an earlier step, and may have left something wrong unseen.
    """

    rank: int
    rule: str
    is_earlier: bool = False


@frozen
class Mismatch:
    """The step at which a reply is wrong, what is wrong there, and which rules could cause that.

    Attributes:
        suspects: The most specific comes first. There is always at least one.
        lookalikes: Further rules whose breach would look just the same from outside.
        other_game: For a wrong `key`, the game that it was compared with, if that is another.
        other_step: For a wrong `key`, the step that it was compared with.
        later_steps: For a wrong `key` or `choice`, the later steps at which it is wrong too.
    """

    step: int
    aspect: str
    keys: tuple[str, ...]
    kind: MismatchKind
    suspects: tuple[Suspect, ...]
    lookalikes: tuple[str, ...] = ()
    other_game: Vector | None = None
    other_step: int | None = None
    later_steps: tuple[int, ...] = ()

    @property
    def derails(self) -> bool:
        """Say whether the engine is in another position now, so that later steps tell nothing."""
        return self.aspect == GAME

    @property
    def rules(self) -> set[str]:
        """Return every rule that could have caused it."""
        return {suspect.rule for suspect in self.suspects}.union(self.lookalikes)
