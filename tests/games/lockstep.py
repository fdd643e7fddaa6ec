"""What our own two state machines share: the reference and the naive model, move for move."""

import json
from collections import Counter

from attrs import evolve
from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.budget import SCALE, SEED
from tests.naive import adapter
from tictacspec import IllegalMove, explain, new_game
from tictacspec.games import GAMES
from tictacspec.protocol.observations import observe
from tictacspec.records.files import read_record
from tictacspec.records.record import Record


def comparable(seen):
    """An observation without what the protocol leaves free: order, and a finished game's dish."""
    free = {"reason", "key"}
    free |= {"board", "hand"} if "score" in seen and "winner" in seen else set()
    return {key: sorted(seen[key]) if key == "legal" else seen[key] for key in seen.keys() - free}


def result(step, options):
    """All that a step leaves behind, apart from the options that it was played under."""
    position = step.position
    ending = position.outcome and (position.outcome, position.score)
    lasting = ending or evolve(position, agreed=options)
    return lasting, bool(step.refusals), step.last_board


class Lockstep:
    """A mixin for the machines of `tictacspec.testing`, whose engine is the naive model.

    It also keeps a position of the reference, to check what no observation shows. A subclass names
    its `game`, and adds `check_position` and `check_accepted`.
    """

    def __init__(self, reached):
        super().__init__()
        self.reached = reached
        self.position = None

    def start(self, options):
        self.check_the_whole_game()
        self.options = options
        self.position = new_game(self.game, **options)
        self.naive = adapter.ENGINES[self.game](options)
        self.moves = []
        self.history = []
        self.last_board = None
        self.check_position()

    def observe(self):
        return adapter.observe(self.naive, all_keys=True)

    def play(self, data):
        before, move = self.position, GAMES[self.game].notation.from_data(data)
        self.history.append((before, hash(before), before.board))
        step = explain(before, move)
        reasons = self.naive.play(data)
        self.position = step.position
        self.moves.append(move)

        self.check_agreement(step, reasons)
        self.check_play_matches_explain(before, move, step)
        self.check_unnamed_rulings_dont_matter(before, move, step)
        self.check_position()
        if before.outcome:
            assert reasons == ["game-over"], "a finished game stays finished"
        if reasons:
            assert step.position == before, "a refusal changes nothing"
            self.reached.update(reasons)
        else:
            self.check_accepted(before, step)
        return not reasons

    def check_agreement(self, step, reasons):
        self.last_board = step.last_board or self.last_board
        (seen,) = observe(GAMES[self.game], [evolve(step, last_board=self.last_board)])
        assert comparable(seen) == comparable(adapter.observe(self.naive, reasons, all_keys=True))
        if reasons:
            assert seen["reason"] in reasons
        if "game-over" not in reasons:
            assert {refusal.reason for refusal in step.refusals} == set(reasons)

    def check_play_matches_explain(self, before, move, step):
        try:
            played = before.play(move), None
        except IllegalMove as refused:
            played = before, refused.rule
        assert played == (step.position, step.refusals[0].rule if step.refusals else None)

    def check_unnamed_rulings_dont_matter(self, before, move, step):
        expected = result(step, before.agreed)
        for ruling in GAMES[self.game].rulings:
            if ruling.rule not in step.rules:
                for reading in set(ruling.values) - {self.options[ruling.name]}:
                    if reading == "last-peg" and not any(before.hand):
                        continue  # under that reading, the game would have ended before this move
                    options = evolve(before.agreed, **{ruling.name: reading})
                    elsewhere = evolve(before, agreed=options)
                    assert result(explain(elsewhere, move), before.agreed) == expected, reading

    def check_earlier_positions_never_changed(self):
        for position, its_hash, board in self.history:
            assert (hash(position), position.board) == (its_hash, board)

    def check_the_whole_game(self):
        if self.position is not None:
            self.check_earlier_positions_never_changed()
            self.check_record_round_trips()

    def check_record_round_trips(self):
        record = Record(GAMES[self.game], self.options, tuple(self.moves))
        assert read_record(json.dumps(record.to_json()).encode()) == record
        assert read_record(record.to_text().encode()) == record

    def teardown(self):
        self.check_the_whole_game()


def run(machine, goals):
    """Run a machine until it has reached every goal, and return what it reached.

    In a soak it goes on for longer.
    """
    reached = Counter()
    # Shrinking whole games with these checks takes minutes, and a failure shows its game anyway.
    budget = settings(max_examples=5 * SCALE, stateful_step_count=10, phases=[Phase.generate])
    for number in range(20):
        build = seed(f"{SEED} {number}")(lambda: machine(reached))
        run_state_machine_as_test(build, settings=budget)
        if reached.keys() >= goals:
            break
    return set(reached)
