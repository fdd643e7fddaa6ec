"""Finding an engine's table of lines: those that it lacks, and those that it makes up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from tictacspec.conformance.changes.change import FALSE_LINE, MISSING_LINE, Change
from tictacspec.conformance.diagnose.client import BudgetedClient
from tictacspec.conformance.diagnose.model import Model, Unexplained
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.vectors.checks import MismatchKind
from tictacspec.conformance.vectors.family import first_playout
from tictacspec.conformance.vectors.playout import Capabilities, Playout, judged_board
from tictacspec.games.places import NOWHERE, Place, Places

_ATTEMPTS = 4  # each with the other players' pieces elsewhere
_MOST_UNREPEATED = 20  # false wins in a row that the winner's own pieces don't bring about


class Unclear(Exception):
    """No game could be found in which the engine shows whether these places win."""


class LineSearch:
    def __init__(self, client: BudgetedClient, model: Model, capabilities: Capabilities) -> None:
        self._client, self._model, self._capabilities = client, model, capabilities
        self._grid = capabilities.game.grid
        self._false_lines: list[Places] = []
        self._harmless: list[Places] = []  # sets of places that hold no false line

    def missing_lines(self) -> Iterator[Change]:
        """Yield each line that wins at none of its places, for neither player, on no board."""
        for line in self._grid.lines:
            if self._never_wins(line):
                yield self._change(MISSING_LINE, line)

    def confirms(self, change: Change) -> bool:
        """Say whether one game shows a wrong line that was found under another set-up."""
        kind = MismatchKind.MISSED_WIN if change.kind == MISSING_LINE else MismatchKind.FALSE_WIN
        try:
            return bool(self._pieces_when_wrong(list(self._grid.named(change.words)), 0, kind))
        except Unclear:
            return False

    def _never_wins(self, line: Places) -> bool:
        orders = [[*(place for place in line if place != last), last] for last in line]
        games = ((order, seat) for seat in (0, 1) for order in orders)
        was_missed = False
        for order, seat in chain(games, self._crowded_game(line)):
            try:
                if not self._pieces_when_wrong(order, seat, MismatchKind.MISSED_WIN):
                    return False
                was_missed = True
            except Unclear:
                pass
        return was_missed

    def _crowded_game(self, line: Places) -> Iterator[tuple[list[Place], int]]:
        """Yield a game in which the line comes last, after pieces that leave few lines empty."""
        lines, own = self._grid.lines, line
        in_hand = min(first_playout(self._capabilities).position.hand)
        while len(own) < min(in_hand, len(self._grid.places) // 2):
            empty_lines_through = Counter(
                place for other in lines if not other & own for place in other
            )
            winning = _winning_places(lines, own)
            useful = [
                place for place, _ in empty_lines_through.most_common() if place not in winning
            ]
            if not useful:
                break
            own = own.adding(useful[0])
        yield [*(own - line), *line], 0

    def false_lines(self, unexplained: Unexplained) -> Iterator[Change]:
        """Yield the false lines behind the false wins, and then any more that those hide."""
        grid = self._grid
        covers = {family.name for family in self._model.suite.families if family.covers}
        winning_sets, covering_sets = dict[Places, None](), dict[Places, None]()
        for result, left in unexplained.items():
            for mismatch in left:
                if mismatch.kind == MismatchKind.FALSE_WIN:
                    playout = self._model.playout(result)
                    if not playout.has_words and mismatch.step < len(playout.steps):
                        board = judged_board(playout.steps[mismatch.step])
                        winning_sets[grid.pieces(board, _winner(result, mismatch.step))] = None
            if left and result.vector.family.removeprefix("judge-") in covers:
                board = judged_board(result.playout().steps[-1])
                covering_sets |= {grid.pieces(board, 1): None, grid.pieces(board, 2): None}
        unrepeated = 0
        for places in sorted(winning_sets, key=len):
            if not places.filled_lines(self._false_lines) and not grid.completed_lines(places):
                found = list(self._explore(places, NOWHERE, only_one=True))
                unrepeated = 0 if found else unrepeated + 1
                yield from found
            if unrepeated >= _MOST_UNREPEATED:
                break
        for places in covering_sets:
            if self._false_lines and not grid.completed_lines(places):
                yield from self._explore(places, NOWHERE)

    def _explore(self, places: Places, needed: Places, only_one: bool = False) -> Iterator[Change]:
        """Yield every false line among these places that has all the needed ones."""
        side = self._grid.side
        if len(needed) > side or any(places <= harmless for harmless in self._harmless):
            return
        if not places.filled_lines(self._false_lines):
            try:
                line = self._smallest_win(list(places))
            except Unclear:
                # Try again without each fifth of the places: four places miss one fifth or another.
                for part in range(side + 1) if len(places) > 3 * side else ():
                    fifth = Places.of(list(places)[part :: side + 1])
                    yield from self._explore(places - fifth, NOWHERE)
                return
            # A win that needs more places than a line has, such as a full board, is another fault.
            if not line or len(line) > side:
                self._harmless.append(places)
                return
            self._false_lines.append(line)
            yield self._change(FALSE_LINE, line)
        if only_one:
            return
        # Any other false line lacks one of the places of a known one.
        for place in min(
            (line - needed for line in places.filled_lines(self._false_lines)), key=len
        ):
            yield from self._explore(places - Places.of([place]), needed)
            needed = needed.adding(place)

    def _smallest_win(self, rest: list[Place]) -> Places:
        """The piece that wins is part of the line. Played first, it lets the next one show."""
        known: list[Place] = []
        while count := self._pieces_when_wrong(known + rest, 0, MismatchKind.FALSE_WIN):
            if count <= len(known):
                return Places.of(known[:count])
            *rest, last = rest[: count - len(known)]
            known.append(last)
        if known:
            raise Unclear
        return NOWHERE

    def _pieces_when_wrong(self, order: Sequence[Place], seat: int, sought: MismatchKind) -> int:
        """Have one player take these places, and count their pieces when the engine errs so.

        Return 0 if the engine is right throughout. Raises `Unclear`.
        """
        for attempt in range(_ATTEMPTS):
            playout = first_playout(self._capabilities)
            player = (playout.position.to_move - 1 + seat) % playout.players + 1
            if not self._take_places(playout, player, order, Random(attempt)):
                continue
            result = self._client.ask(playout)
            if result.error:
                break
            left = self._model.mismatches(result)
            wrong = next(
                (mismatch for mismatch in left if mismatch.derails or self._capabilities.judged),
                None,
            )
            if wrong is None:
                return 0
            is_own = playout.steps[max(wrong.step - 1, 0)].position.to_move == player
            if sought == MismatchKind.FALSE_WIN:
                is_own = is_own and _winner(result, wrong.step) == player
            if wrong.kind == sought and is_own:
                return judged_board(playout.steps[wrong.step]).count(str(player))
        raise Unclear

    def _take_places(
        self, playout: Playout, player: int, order: Sequence[Place], random: Random
    ) -> bool:
        """Play the places in order, while the others keep out of the way. Say if they could."""
        read, idle_move = self._capabilities.game.notation.read, self._model.suite.idle_move
        free = [place for place in self._grid.places if place not in order]
        random.shuffle(free)
        others, lines = [NOWHERE] * playout.players, [*self._grid.lines, *self._false_lines]
        for place in order:
            while (mover := playout.position.to_move) != player:
                if not (move := idle_move):
                    winning = _winning_places(lines, others[mover - 1])
                    if not (spare := next((own for own in free if own not in winning), None)):
                        return False
                    free.remove(spare)
                    others[mover - 1] = others[mover - 1].adding(spare)
                    move = read(spare.name)
                playout.play(move)
                if playout.left_out or playout.steps[-1].refusals:
                    return False
            playout.play(read(place.name))
        if playout.position.outcome or playout.steps[-1].last_board:
            # An engine that sees the line a move late mustn't be said to lack it.
            playout.play(*(idle_move or read(spare.name) for spare in free[: playout.players]))
        return True

    def _change(self, kind: str, line: Places) -> Change:
        return Change(kind, line.names, self._capabilities.judged)


def _winning_places(lines: Sequence[Places], own: Places) -> Places:
    """Return the places that would complete one of the lines."""
    gaps = (line - own for line in lines)
    return Places.union(gap for gap in gaps if len(gap) == 1)


def _winner(result: Result, step: int) -> int:
    """Return the player to whom the engine gave the game or the round; 1 if it names none."""
    request, reply = result.unpack()
    scores = zip(reply[step].score or (), request.vector.steps[step].score or (), strict=False)
    gainers = [player for player, (given, due) in enumerate(scores, 1) if given > due]
    named = (player for player in (*gainers, reply[step].winner) if player and 1 <= player <= 4)
    return next(named, 1)
