"""All that the kit knows about each game. The rest of the kit works from this alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import field, frozen

from tictacspec.conformance import simplify, suspects
from tictacspec.conformance.cases import (
    cube_lines,
    generated,
    tactic_rounds,
    tactic_rows,
    tactic_shots,
    toe,
    turn_endings,
    turn_rotations,
)
from tictacspec.conformance.cases.family import Case, Family, Scripts, examples
from tictacspec.conformance.playout import Playout, Script, Terms
from tictacspec.games import qubic, tactic, tic_tac_toe, turn
from tictacspec.games.core import Game
from tictacspec.records import spec_text


@frozen
class Suite:
    game: Game
    families: Sequence[Family]
    style: generated.Style
    suspects: Sequence[suspects.Suspect]
    simpler: Callable[[Playout], Iterator[simplify.Moves]] = simplify.nothing
    # For each ruling, scripts that tell its readings apart; in the order to detect them.
    probes: Mapping[str, Callable[[int], Scripts]] = field(factory=dict)
    # A game that brings hidden state to light. It is played after each kind of ending.
    audit: Script | None = None

    @property
    def rules(self) -> list[str]:
        """The game's rules, in the spec's order."""
        own = {suspect.rule for suspect in self.suspects}
        return [rule for rule in spec_text.rules() if rule in own]

    def fixed_cases(self, terms: Terms) -> Iterator[tuple[str, Iterator[Case]]]:
        for family in self.families:
            yield family.name, family.cases(terms)
        yield "examples", examples(terms)


SUITES = {
    suite.game.name: suite
    for suite in (
        Suite(
            turn.GAME,
            cube_lines.FAMILIES + turn_rotations.FAMILIES + turn_endings.FAMILIES,
            generated.pegs_and_rotations,
            suspects.TIC_TAC_TURN,
            simplify.fewer_rotations,
            {
                "take_back": turn_rotations.take_back_probes,
                "simultaneous": turn_rotations.simultaneous_probes,
                "ending": turn_endings.ending_probes,
            },
            turn_endings.AUDIT,
        ),
        Suite(
            tactic.GAME,
            tactic_shots.FAMILIES + tactic_rows.FAMILIES + tactic_rounds.FAMILIES,
            generated.shots,
            suspects.TICTACTACTIC,
            simplify.plainer_shots,
            {
                "halfway": tactic_shots.halfway_probes,
                "foul_displacement": tactic_shots.foul_displacement_probes,
                "next_starter": tactic_rounds.starter_probes,
                "full_board": tactic_rounds.full_board_probes,
                "both_rows": tactic_rows.both_rows_probes,
                "extra_rows": tactic_rows.extra_row_probes,
            },
            tactic_rounds.AUDIT,
        ),
        Suite(
            qubic.GAME,
            (*cube_lines.FAMILIES, cube_lines.FULL_BOARDS),
            generated.any_place(qubic.GAME.moves),
            suspects.QUBIC,
        ),
        Suite(
            tic_tac_toe.GAME,
            toe.FAMILIES,
            generated.any_place(tic_tac_toe.GAME.moves),
            suspects.TIC_TAC_TOE,
        ),
    )
}
