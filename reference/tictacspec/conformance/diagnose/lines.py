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
from tictacspec.protocol.judge import held

_ATTEMPTS = 4  # each with the other players' pegs elsewhere
_MOST_UNREPEATED = 20  # false wins in a row that the winner's own pegs don't bring about


class Unclear(Exception):
    """No game could be found in which the engine shows whether these places win."""


class Lines:
    """A place is a bit, as in `Shape`."""

    def __init__(self, asker: Asker, model: Model, terms: Terms) -> None:
        self._asker, self._model, self._terms = asker, model, terms
        self._shape = terms.game.shape
        self._false: list[int] = []
        self._harmless: list[int] = []  # sets of places that hold no false line

    def missing(self) -> Iterator[Change]:
        """A missing line wins at none of its places, for neither player, nor on a busy board."""
        for line in self._shape.lines:
            places = _bits(line)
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

    def _crowded(self, line: int) -> Iterator[tuple[list[int], int]]:
        """A game in which the line comes last, after pegs that leave few other lines empty."""
        lines, own = self._shape.lines, line
        in_hand = min(first_playout(self._terms).position.hand)
        while own.bit_count() < min(in_hand, len(self._shape.places) // 2):
            empty = Counter(place for it in lines if not it & own for place in _bits(it))
            gaps = {it & ~own for it in lines}
            if not (place := next((it for it, _ in empty.most_common() if it not in gaps), 0)):
                break
            own |= place
        yield _bits(own - line) + _bits(line), 0

    def false(self, left: Left) -> Iterator[Change]:
        """From the false wins, and then from all that the spoilt games of the cover hold."""
        covers = {f.name for f in self._model.suite.families if f.covers}
        winners, spoilt = dict[int, None](), dict[int, None]()
        for result, found in left.items():
            for wrong in found:
                if wrong.wrong == Wrong.FALSE_WIN and not result.playout().has_words:
                    board = judged_board(self._model.playout(result).steps[wrong.step])
                    winners[held(board, _winner(wrong))] = None
            if found and result.family.removeprefix("judge-") in covers:
                board = judged_board(result.playout().steps[-1])
                spoilt.update({held(board, 1): None, held(board, 2): None})
        unrepeated = 0
        for places in sorted(winners, key=int.bit_count):
            if not self._within(places) and not self._shape.held(places):
                lines = list(self._explore(places, 0, once=True))
                unrepeated = 0 if lines else unrepeated + 1
                yield from lines
            if unrepeated >= _MOST_UNREPEATED:
                break
        for places in spoilt if self._false else ():
            if not self._shape.held(places):
                yield from self._explore(places, 0)

    def _within(self, places: int) -> list[int]:
        return [line for line in self._false if places & line == line]

    def _explore(self, places: int, needed: int, once: bool = False) -> Iterator[Change]:
        """Every false line among these places that has all the needed ones."""
        size = self._shape.side
        if needed.bit_count() > size or any(places & it == places for it in self._harmless):
            return
        if not self._within(places):
            try:
                if not (line := self._smallest_win(_bits(places))):
                    self._harmless.append(places)
                    return
            except Unclear:
                # Four places leave out one fifth or another.
                for part in range(size + 1) if places.bit_count() > 3 * size else ():
                    yield from self._explore(places - sum(_bits(places)[part :: size + 1]), 0)
                return
            self._false.append(line)
            yield self._change(FALSE_LINE, line)
        # Any other false line lacks a place of a known one.
        optional = min((line & ~needed for line in self._within(places)), key=int.bit_count)
        for place in () if once else _bits(optional):
            yield from self._explore(places - place, needed)
            needed |= place

    def _smallest_win(self, rest: list[int]) -> int:
        """The peg that wins is part of the line. Played first, it lets the next one show."""
        known: list[int] = []
        while count := self._play(known + rest, 0, Wrong.FALSE_WIN):
            if count <= len(known):
                return sum(known[:count])
            *rest, last = rest[: count - len(known)]
            known.append(last)
        if known:
            raise Unclear
        return 0

    def _play(self, order: Sequence[int], seat: int, sought: Wrong) -> int:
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

    def _game(self, order: Sequence[int], seat: int, random: Random) -> tuple[Playout, int] | None:
        """One player takes the places in order, and the others keep out of the way."""
        shape, read = self._shape, self._terms.game.notation.read
        playout = first_playout(self._terms)
        player = (playout.position.to_move - 1 + seat) % playout.players + 1
        free = _bits((1 << len(shape.places)) - 1 - sum(order))
        random.shuffle(free)
        others, lines = [0] * playout.players, [*shape.lines, *self._false]
        for place in order:
            while (mover := playout.position.to_move) != player:
                if not (move := self._model.suite.idle_move):
                    own = others[mover - 1]
                    gaps = {line & ~own for line in lines}
                    if not (spare := next((it for it in free if it not in gaps), 0)):
                        return None
                    free.remove(spare)
                    others[mover - 1] |= spare
                    move = read(shape.names(spare)[0])
                playout.play(move)
                if playout.left_out or playout.steps[-1].refusals:
                    return None
            playout.play(read(shape.names(place)[0]))
        if playout.position.outcome or playout.steps[-1].last_board:
            # An engine that sees the line a move late mustn't be said to lack it.
            spares = [read(shape.names(it)[0]) for it in free[: playout.players]]
            playout.play(*(self._model.suite.idle_move or move for move in spares))
        return playout, player

    def _change(self, kind: str, line: int) -> Change:
        return Change(kind, self._shape.names(line), self._model.judged)


def _bits(places: int) -> list[int]:
    return [1 << at for at in range(places.bit_length()) if places >> at & 1]


def _winner(wrong: Difference) -> int:
    """The player to whom the engine gave the game or the round; 1 if it names none."""
    scores = zip(wrong.actual.get("score", ()), wrong.expected.get("score", ()), strict=False)
    gainers = [player for player, (given, due) in enumerate(scores, 1) if given > due]
    return next((it for it in (*gainers, wrong.actual.get("winner")) if it in (1, 2, 3, 4)), 1)
