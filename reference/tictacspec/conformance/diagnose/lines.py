"""Finding an engine's table of lines: those that it lacks, and those that it makes up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from tictacspec.conformance.diagnose.asking import Asker
from tictacspec.conformance.diagnose.model import FALSE_LINE, MISSING_LINE, Change, Left, Model
from tictacspec.conformance.run.compare import Difference
from tictacspec.conformance.suites.checks import Wrong
from tictacspec.conformance.suites.family import first_playout
from tictacspec.conformance.suites.playout import Playout, Terms, judged_board
from tictacspec.games.places import NOWHERE, Place, Places

_ATTEMPTS = 4  # each with the other players' pegs elsewhere
_MOST_UNREPEATED = 20  # false wins in a row that the winner's own pegs don't bring about


class Unclear(Exception):
    """No game could be found in which the engine shows whether these places win."""


class Lines:
    """This asks an engine for games until it knows which sets of places win there."""

    def __init__(self, asker: Asker, model: Model, terms: Terms) -> None:
        self._asker, self._model, self._terms = asker, model, terms
        self._grid = terms.game.grid
        self._false: list[Places] = []
        self._harmless: list[Places] = []  # sets of places that hold no false line

    def missing(self) -> Iterator[Change]:
        """A missing line wins at none of its places, for neither player, nor on a busy board."""
        for line in self._grid.lines:
            places = list(line)
            orders = [[it for it in places if it != last] + [last] for last in places]
            games = ((order, seat) for seat in (0, 1) for order in orders)
            missed = 0
            for order, seat in chain(games, self._crowded(line)):
                try:
                    if not self._play(order, seat, Wrong.MISSED_WIN):
                        break
                    missed += 1
                except Unclear:
                    pass
            else:
                if missed:
                    yield self._change(MISSING_LINE, line)

    def _crowded(self, line: Places) -> Iterator[tuple[list[Place], int]]:
        """A game in which the line comes last, after pegs that leave few other lines empty."""
        lines, own = self._grid.lines, line
        in_hand = min(first_playout(self._terms).position.hand)
        while len(own) < min(in_hand, len(self._grid.names) // 2):
            empty = Counter(place for it in lines if not it & own for place in it)
            safe = (
                place
                for place, _ in empty.most_common()
                if not own.adding(place).including(other for other in lines if place in other)
            )
            if not (place := next(safe, None)):
                break
            own = own.adding(place)
        yield [*(own - line), *line], 0

    def false(self, left: Left) -> Iterator[Change]:
        """From the false wins, and then from all that the spoilt games of the cover hold."""
        covers = {f.name for f in self._model.suite.families if f.covers}
        winners, spoilt = dict[Places, None](), dict[Places, None]()
        for result, found in left.items():
            for wrong in found:
                if wrong.wrong == Wrong.FALSE_WIN and not result.playout().has_words:
                    board = judged_board(self._model.playout(result).steps[wrong.step])
                    winners[self._grid.pieces(board, _winner(wrong))] = None
            if found and result.family.removeprefix("judge-") in covers:
                board = judged_board(result.playout().steps[-1])
                spoilt.update({self._grid.pieces(board, player): None for player in (1, 2)})
        unrepeated = 0
        for places in sorted(winners, key=len):
            if not self._within(places) and not self._grid.completed_lines(places):
                lines = list(self._explore(places, NOWHERE, once=True))
                unrepeated = 0 if lines else unrepeated + 1
                yield from lines
            if unrepeated >= _MOST_UNREPEATED:
                break
        for places in spoilt if self._false else ():
            if not self._grid.completed_lines(places):
                yield from self._explore(places, NOWHERE)

    def _within(self, places: Places) -> list[Places]:
        return places.including(self._false)

    def _explore(self, places: Places, needed: Places, once: bool = False) -> Iterator[Change]:
        """Every false line among these places that has all the needed ones."""
        size = self._grid.side
        if len(needed) > size or any(places <= it for it in self._harmless):
            return
        if not self._within(places):
            try:
                if not (line := self._smallest_win(list(places))):
                    self._harmless.append(places)
                    return
            except Unclear:
                # Four places leave out one fifth or another.
                for part in range(size + 1) if len(places) > 3 * size else ():
                    yield from self._explore(
                        places - Places.of(list(places)[part :: size + 1]), NOWHERE
                    )
                return
            self._false.append(line)
            yield self._change(FALSE_LINE, line)
        # Any other false line lacks a place of a known one.
        optional = min((line - needed for line in self._within(places)), key=len)
        for place in () if once else optional:
            yield from self._explore(places - Places.of([place]), needed)
            needed = needed.adding(place)

    def _smallest_win(self, rest: list[Place]) -> Places:
        """The peg that wins is part of the line. Played first, it lets the next one show."""
        known: list[Place] = []
        while count := self._play(known + rest, 0, Wrong.FALSE_WIN):
            if count <= len(known):
                return Places.of(known[:count])
            *rest, last = rest[: count - len(known)]
            known.append(last)
        if known:
            raise Unclear
        return NOWHERE

    def _play(self, order: Sequence[Place], seat: int, sought: Wrong) -> int:
        """How many of the places a player holds when the engine errs so; 0 if it is right."""
        for attempt in range(_ATTEMPTS):
            if not (found := self._game(order, seat, Random(attempt))):
                continue
            playout, player = found
            if (result := self._asker.ask(playout)).error:
                break
            derailing = [it for it in self._model.differences(result) if it.derails]
            if not derailing:
                return 0
            wrong = derailing[0]
            is_own = playout.steps[max(wrong.step - 1, 0)].position.to_move == player
            is_own &= sought != Wrong.FALSE_WIN or _winner(wrong) == player
            if wrong.wrong == sought and is_own:
                return judged_board(playout.steps[wrong.step]).count(str(player))
        raise Unclear

    def _game(
        self, order: Sequence[Place], seat: int, random: Random
    ) -> tuple[Playout, int] | None:
        """One player takes the places in order, and the others keep out of the way."""
        grid, read = self._grid, self._terms.game.notation.read
        playout = first_playout(self._terms)
        player = (playout.position.to_move - 1 + seat) % playout.players + 1
        free = [place for place in grid.places if place not in order]
        random.shuffle(free)
        others, lines = [NOWHERE] * playout.players, [*grid.lines, *self._false]
        for place in order:
            while (mover := playout.position.to_move) != player:
                if not (move := self._model.suite.idle_move):
                    own = others[mover - 1]
                    gaps = {line - own for line in lines}
                    if not (
                        spare := next((it for it in free if Places.of([it]) not in gaps), None)
                    ):
                        return None
                    free.remove(spare)
                    others[mover - 1] = own.adding(spare)
                    move = read(spare.name)
                playout.play(move)
                if playout.left_out or playout.steps[-1].refusals:
                    return None
            playout.play(read(place.name))
        if playout.position.outcome or playout.steps[-1].last_board:
            # An engine that sees the line a move late mustn't be said to lack it.
            spares = [read(it.name) for it in free[: playout.players]]
            playout.play(*(self._model.suite.idle_move or move for move in spares))
        return playout, player

    def _change(self, kind: str, line: Places) -> Change:
        return Change(kind, line.names, self._model.judged)


def _winner(wrong: Difference) -> int:
    """The player to whom the engine gave the game or the round; 1 if it names none."""
    scores = zip(wrong.actual.get("score", ()), wrong.expected.get("score", ()), strict=False)
    gainers = [player for player, (given, due) in enumerate(scores, 1) if given > due]
    return next((it for it in (*gainers, wrong.actual.get("winner")) if it in (1, 2, 3, 4)), 1)
