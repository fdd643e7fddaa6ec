"""Games with refused moves all through them, to see whether a refusal changes hidden state."""

from collections.abc import Sequence

from tictacspec.conformance.vectors.family import Family, Scripts, script
from tictacspec.conformance.vectors.playout import Playout, Script


def refusals_throughout(games: Sequence[Script], rule: str) -> Family:
    """Return a family of these games, which tests the rule that a refusal changes nothing."""

    def scripts(_players: int) -> Scripts:
        for number, game in enumerate(games, 1):
            yield f"game-{number}", script(_play_with_refusals, game)

    about = "In a long game, each move is sent again if it is now illegal, and must be refused."
    return Family("refusals-throughout", about, scripts, (rule,))


def _play_with_refusals(playout: Playout, game: Script) -> None:
    plain = Playout(playout.capabilities, playout.options)
    game(plain)
    for move in plain.moves:
        playout.play(move)
        if playout.game.explain(playout.position, move).refusals:
            playout.play(move)  # this time the engine must refuse it
