"""`check_lines` and `check_rotation` on the bit tricks that engines use, right and subtly wrong."""

import collections
import functools
import importlib
import inspect
from itertools import product

import attrs
import pytest

from tests.claims import everyday
from tests.tools import ROOT
from tictacspec import InvalidOption, claims
from tictacspec_proofs.interpreter import Interpreter


def bit(level, row, column):
    return 1 << 16 * level + 4 * row + column


def _directions():
    """Yield the shift of each direction, and the holes from which a line starts along it."""
    for step in product((-1, 0, 1), repeat=3):
        if step > (0, 0, 0):
            holes = product(*({1: [0], -1: [3], 0: range(4)}[each] for each in step))
            yield 16 * step[0] + 4 * step[1] + step[2], sum(bit(*hole) for hole in holes)


DIRECTIONS = list(_directions())
MASKS = [
    sum(1 << start + shift * n for n in range(4))
    for shift, starts in DIRECTIONS
    for start in range(64)
    if starts >> start & 1
]
MAIN_DIAGONAL = sum(bit(n, n, n) for n in range(4))
RARE = 0x1200_0480_0021_8000  # seven pegs, with no line among them


def by_shifts(pegs, directions=DIRECTIONS):
    for shift, starts in directions:
        pairs = pegs & pegs >> shift
        if pairs & pairs >> 2 * shift & starts:
            return True
    return False


def by_masks(pegs):
    return any(pegs & mask == mask for mask in MASKS)


def by_counting(pegs):
    return any(bin(pegs & mask).count("1") == 4 for mask in MASKS)


@pytest.mark.parametrize(
    ("game", "has_line"), [("qubic", by_shifts), ("tic-tac-turn", by_masks), ("qubic", by_counting)]
)
def test_a_right_test_for_lines_is_proved(game, has_line):
    result = claims.check_lines(game, has_line, seconds=600)
    assert (result.status, result.pegs) == ("proved", None), result
    assert "all 2^64 sets" in str(result)


@pytest.fixture
def few_trials(monkeypatch):
    monkeypatch.setattr("tictacspec_proofs.claims.bit_sets._TRIALS_OF_A_PROOF", 5)


def test_a_changed_global_is_seen_by_the_next_call(monkeypatch, few_trials):
    assert claims.check_lines("qubic", by_masks)
    monkeypatch.setitem(globals(), "MASKS", [mask for mask in MASKS if mask != MAIN_DIAGONAL])
    assert claims.check_lines("qubic", by_masks).pegs == MAIN_DIAGONAL


def named(prefix):
    return [each for name, each in vars(everyday).items() if name.startswith(prefix)]


@pytest.mark.parametrize("has_line", named("lines_"))
def test_everyday_ways_to_find_lines_are_proved(has_line, few_trials):
    assert claims.check_lines("qubic", has_line, seconds=600)


@pytest.mark.parametrize("turn", named("turn_"))
def test_everyday_ways_to_turn_a_level_are_proved(turn, few_trials):
    assert claims.check_rotation(turn, seconds=600)


def wrong_for_one_set(pegs):
    if pegs == RARE:
        return abs(-1)
    return by_masks(pegs)


def wrong_for_one_set_with_no_if(pegs):
    return by_masks(pegs) | abs(pegs == RARE)


def wrong_for_one_set_with_no_test(pegs):
    return by_masks(pegs) | abs((pegs ^ RARE) - 1 >> 64 & 1)


def wrong_for_every_line(pegs):
    return by_masks(pegs) ^ abs(max(MASKS[0] & pegs, MASKS[0] - 1) - MASKS[0] + 1)


@pytest.mark.parametrize(
    ("has_line", "pegs"),
    [
        (wrong_for_one_set, RARE),
        (wrong_for_one_set_with_no_if, RARE),
        (wrong_for_one_set_with_no_test, RARE),
        (wrong_for_every_line, MASKS[0]),
    ],
)
def test_python_overrules_an_interpreter_that_is_wrong(has_line, pegs, monkeypatch):
    monkeypatch.setattr(Interpreter, "_builtin_abs", lambda self, value: 0)
    result = claims.check_lines("qubic", has_line)
    assert (result.status, result.pegs) == ("refuted", pegs)


class Pegs:
    def __init__(self, bits):
        self.bits = bits

    def __iter__(self):
        return (hole for hole in range(64) if self.bits >> hole & 1)

    def __len__(self):
        return len(list(self))


def test_a_function_that_always_overflows_the_stack_is_refuted():
    result = claims.check_lines("qubic", lambda pegs: [list(Pegs(pegs))] and by_masks(pegs))
    assert (result.status, result.pegs) == ("refuted", 0)
    assert "raises RecursionError" in str(result)


def test_a_typo_is_let_through_with_its_input():
    with pytest.raises(AttributeError, match="bitcount") as caught:
        claims.check_lines("qubic", lambda pegs: by_masks(pegs) and pegs.bitcount())
    (note,) = caught.value.__notes__
    assert int(note.removeprefix("the function was given ").partition(".")[0]) in MASKS


HUGE = [0] * 70_000
WIDE = [(n,) for n in range(65_536)]


@functools.cache
def cached(pegs):
    return by_masks(pegs)


def with_a_huge_table(pegs):
    return by_masks(pegs + HUGE[pegs & 0xFFFF])


def with_a_table_of_tuples(pegs):
    return WIDE[pegs & 0xFFFF] and by_masks(pegs)


def with_an_ordered_dict(pegs):
    return collections.OrderedDict() and by_masks(pegs)


def with_an_import(pegs):
    import math

    return by_masks(pegs * math.floor(1))


def with_a_list_of_a_set(pegs):
    return by_masks(sum([1 << hole for hole in everyday.holes_of(pegs)]))


@attrs.frozen
class Distance:
    steps: int = attrs.field(eq=abs)


def with_unusual_attrs(pegs):
    return Distance(pegs) == Distance(-pegs) and by_masks(pegs)


def with_an_assert(pegs):
    assert pegs >= 0
    return by_masks(pegs)


@pytest.mark.parametrize(
    ("has_line", "line", "cause", "way_round"),
    [
        (cached, 0, "the cached function `cached`", "Take its cache off"),
        (with_a_huge_table, 1, "70,000 numbers, as the limit is 65,536", "smaller tables"),
        (with_a_table_of_tuples, 1, "more than 4,096 possible values", "smaller parts"),
        (with_an_ordered_dict, 1, "`OrderedDict`", "What the prover can follow"),
        (with_an_import, 1, "`import math`", "at the top of the file"),
        (with_a_list_of_a_set, 1, "the order of a set", "`sorted(...)`"),
        (with_unusual_attrs, 1, "a generated `__eq__`", "Write that method"),
        (with_an_assert, 0, "pytest has rewritten its `assert`", "Use `if` and `raise`"),
    ],
)
def test_unknown_names_the_line_the_cause_and_a_way_round(
    has_line, line, cause, way_round, monkeypatch
):
    monkeypatch.setattr("tictacspec_proofs.claims.bit_sets._samples", lambda board: [0])
    result = claims.check_lines("qubic", has_line)
    place = f", at {__file__}:{inspect.unwrap(has_line).__code__.co_firstlineno + line}. "
    reason, _, advice = str(result).partition(place)
    assert (result.status, cause in reason, way_round in advice) == ("unknown", True, True), result


def test_a_missing_line_is_the_smallest_set():
    others = [(shift, starts) for shift, starts in DIRECTIONS if shift != 21]
    result = claims.check_lines("qubic", lambda pegs: by_shifts(pegs, others))
    assert (result.status, result.pegs) == ("refuted", MAIN_DIAGONAL)
    assert "returns False, but should return True" in str(result)
    assert "1a1 2b2 3c3 4d4" in str(result)


def test_a_row_that_wraps_round_the_edge_is_found():
    wrapping = [(shift, -1 if shift == 1 else starts) for shift, starts in DIRECTIONS]
    result = claims.check_lines("qubic", lambda pegs: by_shifts(pegs, wrapping))
    assert result.pegs in [0b1111 << start for start in range(61) if start % 4]


def test_one_wrong_set_among_all_is_found():
    result = claims.check_lines("qubic", lambda pegs: pegs == RARE or by_masks(pegs))
    assert (result.status, result.pegs) == ("refuted", RARE)


def test_an_error_is_a_wrong_answer():
    result = claims.check_lines("qubic", lambda pegs: 1 // pegs < 2 and by_masks(pegs))
    assert (result.status, result.pegs) == ("refuted", 0)
    assert "raises ZeroDivisionError" in str(result)


def test_code_that_is_not_followed_is_tried_on_samples(monkeypatch):
    monkeypatch.setattr("tictacspec_proofs.claims.bit_sets._RANDOM_SETS", 5)
    right = claims.check_lines("qubic", lambda pegs: by_masks(pegs) if id(pegs) else None)
    assert (right.status, right.pegs) == ("unknown", None)
    assert f"`id`, at {__file__}:" in str(right)
    wrong = claims.check_lines("qubic", lambda x: id(x) and x != MAIN_DIAGONAL and by_masks(x))
    assert (wrong.status, wrong.pegs) == ("refuted", MAIN_DIAGONAL)


@pytest.mark.parametrize("game", ["tic-tac-toe", "tictactactic"])
def test_a_small_grid_takes_any_code(game):
    rows = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]

    def has_line(pegs):
        return any(hash(pegs & row) == row for row in rows)

    assert claims.check_lines(game, has_line).status == "proved"
    rows.remove(0o124)
    assert claims.check_lines(game, has_line).pegs == 0o124


def transposed(square):
    swap = (square ^ square >> 3) & 0x0A0A
    square ^= swap ^ swap << 3
    swap = (square ^ square >> 6) & 0x00CC
    return square ^ swap ^ swap << 6


def mirrored(square):
    square = (square & 0x5555) << 1 | square >> 1 & 0x5555
    return (square & 0x3333) << 2 | square >> 2 & 0x3333


def turn(pegs, level, clockwise):
    shift = 16 * (level - 1)
    square = pegs >> shift & 0xFFFF
    square = mirrored(transposed(square)) if clockwise else transposed(mirrored(square))
    return pegs & ~(0xFFFF << shift) | square << shift


def test_a_right_rotation_is_proved():
    assert claims.check_rotation(turn).status == "proved"


@pytest.mark.parametrize(
    ("wrong", "smallest"),
    [
        (lambda pegs, level, clockwise: turn(pegs, level, not clockwise), 1),
        (lambda pegs, level, clockwise: turn(pegs, level, clockwise or level == 4), 1),
        (lambda pegs, level, clockwise: turn(pegs, level, clockwise) & 2**63 - 1, 1),
        (lambda pegs, level, clockwise: turn(pegs, level, clockwise) + (pegs == RARE), 7),
        (lambda pegs, level, clockwise: None, 0),
    ],
)
def test_a_wrong_rotation_is_refuted_by_the_fewest_pegs(wrong, smallest):
    result = claims.check_rotation(wrong)
    assert (result.status, result.pegs.bit_count()) == ("refuted", smallest)
    ways = product([result.pegs], (2, 3, 4), (True, False))
    assert any(wrong(*args) != turn(*args) for args in ways)


def test_running_out_of_time_proves_nothing():
    assert claims.check_lines("qubic", by_masks, seconds=1e-9).status == "unknown"
    assert claims.check_lines("tic-tac-toe", by_masks, seconds=1e-9).status == "unknown"
    assert claims.check_rotation(turn, seconds=1e-9).status == "unknown"


def test_a_mistake_is_named():
    with pytest.raises(InvalidOption, match="'cubic' is no game"):
        claims.check_lines("cubic", by_masks)
    with pytest.raises(TypeError, match=r"'turn' must be a function of \(pegs\)"):
        claims.check_lines("qubic", turn)
    with pytest.raises(TypeError, match=r"must be a function of \(pegs, level, clockwise\)"):
        claims.check_rotation(by_masks)


@pytest.mark.parametrize("test", ["test_its_table_of_lines", "test_its_rotations"])
def test_the_examples_pass(monkeypatch, test):
    monkeypatch.syspath_prepend(ROOT / "examples/python")
    getattr(importlib.import_module("test_claims"), test)()


def test_functions_that_say_they_wrap_each_other_are_checked():
    def first(pegs):
        return False

    def second(pegs):
        return False

    first.__wrapped__, second.__wrapped__ = second, first
    assert claims.check_lines("qubic", first).status == "refuted"
