"""The interpreter gives Python's exact meaning, or gives up. Here Python is the judge."""

import dis
import importlib.util
import inspect
import sys
import time
from abc import ABCMeta
from functools import cache, lru_cache
from itertools import pairwise, product

import pytest

from tests.proofs.samples import awkward, followed, hostile, tampered
from tictacspec_proofs.interpreter import Interpreter, OutOfTime, Unfollowed
from tictacspec_proofs.symbolic.solver import smtlib, solve
from tictacspec_proofs.symbolic.terms import all_of, number, signed

X, Y = signed("x", 2), number("y", 2)
MODELS = {
    (x, y): solve(smtlib(all_of([x == X, y == Y]))) for x, y in product(range(-4, 4), range(4))
}


def samples(module):
    named = [
        each for name, each in inspect.getmembers(module, inspect.isfunction) if name[0] != "_"
    ]
    return [
        pytest.param(each, id=f"{each.__name__}:{each.__code__.co_firstlineno}")
        for each in [*module.EXPRESSIONS, *named]
        if each.__module__ == module.__name__
    ]


def with_types(value):
    """Return a form of the value in which `1` differs from `True`, and a dict's order counts."""
    if type(value) in (tuple, list, dict):
        items = value.items() if type(value) is dict else value
        return type(value), tuple(map(with_types, items))
    if type(value) in (set, frozenset):
        return type(value), frozenset(map(with_types, value))
    return type(value), value


def really(function, *args):
    try:
        return with_types(function(*args))
    except Exception as error:
        return type(error)


def according_to(run, model):
    errors = [error.exception for error in run.errors if model.holds(error.when)]
    assert len(errors) <= 1
    return type(errors[0]) if errors else with_types(model.read(run.value))


@pytest.mark.parametrize("function", samples(followed))
def test_ordinary_python_is_followed_exactly(function):
    run = Interpreter().follow(function, X, Y)
    for args, model in MODELS.items():
        assert according_to(run, model) == really(function, *args), (args, run.unfollowed)


@pytest.mark.parametrize("function", samples(followed))
def test_plain_arguments_are_followed_exactly(function):
    for args in [(-3, 0), (0, 2), (1, 1), (2, 3)]:
        run = Interpreter().follow(function, *args)
        assert according_to(run, MODELS[args]) == really(function, *args), (args, run.unfollowed)


@pytest.mark.parametrize("function", samples(awkward) + samples(hostile) + samples(tampered))
def test_awkward_python_is_followed_exactly_or_not_at_all(function):
    run = Interpreter().follow(function, X, Y)
    for args, model in MODELS.items():
        assert according_to(run, model) in (Unfollowed, really(function, *args)), args


def test_following_a_function_pushes_nothing_out_of_its_cache():
    @lru_cache(maxsize=1)
    def is_true(flag, other):
        return flag is True

    is_true(True, 0)  # the cache now gives the same answer for 1
    Interpreter().follow(lambda: is_true(2, 0))
    assert is_true(1, 0)


def test_a_cached_function_that_calls_itself_with_true_for_1_is_not_followed():
    @cache
    def table(a, b):
        if a is True:
            return {0, 8}
        table(True, b)
        return {8, 0}

    assert "on 1 and True" in str(Interpreter().follow(lambda: len(table(1, 0))).unfollowed)


def test_each_class_of_a_union_must_be_on_the_list():
    kinds = str | ABCMeta("Abstract", (), {})
    assert "`abc.ABCMeta`" in str(Interpreter().follow(lambda: isinstance(5, kinds)).unfollowed)


def test_following_a_function_changes_no_global():
    before = len(awkward.CALLS), awkward.total, len(awkward.DEFAULTS)
    for sample in samples(awkward):
        Interpreter().follow(*sample.values, X + 50, Y)
    assert (len(awkward.CALLS), awkward.total, len(awkward.DEFAULTS)) == before


def test_giving_up_names_the_line_and_applies_only_where_it_is_reached():
    def hashed_if_two(x):
        return hash(x) if x == 2 else x

    (error,) = Interpreter().follow(hashed_if_two, X).unfollowed
    assert f"{__file__}:{hashed_if_two.__code__.co_firstlineno + 1}. " in str(error.exception)
    assert {x for (x, _), model in MODELS.items() if model.holds(error.when)} == {2}


def loaded(path, text):
    path.write_text(text)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize("saved", ["def f(x):\n    return True\n", "def f(x:\n", ""])
def test_a_file_that_changed_after_it_was_loaded_is_not_followed(tmp_path, saved):
    function = loaded(tmp_path / "edited.py", "def f(x):\n    return 1\n").f
    (tmp_path / "edited.py").write_text(saved)
    (error,) = Interpreter().follow(function, X).unfollowed
    assert error.when is True
    assert "its source" in str(error.exception)


def test_code_that_an_earlier_patch_release_compiled_is_followed(tmp_path):
    # Python 3.13.0 put other lines and columns in the code, and one GET_ITER fewer, than 3.13.16.
    function = loaded(tmp_path / "old.py", "def f(x):\n    for n in x:\n        return n + 1\n").f
    code, data = function.__code__, bytearray(function.__code__.co_code)
    for one, following in pairwise(dis.get_instructions(code)):
        if one.opname == "GET_ITER":  # so the function must never be run
            for at in range(one.offset, following.offset, 2):
                data[at : at + 2] = dis.opmap["NOP"], 0
    function.__code__ = code.replace(co_code=bytes(data), co_linetable=b"")
    assert MODELS[3, 0].read(Interpreter().follow(function, (X,)).value) == 4


def test_a_lazy_import_is_not_taken_for_its_value(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "lazy_flags.py").write_text("FLAG = False\n")
    # Before 3.15, a false value of a type that isn't listed is much the same.
    line = "lazy from lazy_flags import FLAG" if sys.version_info >= (3, 15) else "FLAG = 0j"
    function = loaded(tmp_path / "lazy.py", f"{line}\ndef f(x):\n    return 1 if FLAG else 0\n").f
    assert Interpreter().follow(function, X).unfollowed


def test_replaced_code_and_defaults_are_the_ones_followed(tmp_path):
    text = "def f(x, n=1):\n    return x + n\ndef g(x, n):\n    return x * n\n"
    module = loaded(tmp_path / "patched.py", text)
    module.f.__code__, module.f.__defaults__ = module.g.__code__, (5,)
    assert MODELS[3, 0].read(Interpreter().follow(module.f, X).value) == 15


def test_a_builtin_that_a_global_hides_is_not_used(tmp_path):
    module = loaded(tmp_path / "hiding.py", "min = max\ndef f(x):\n    return min(x, 0)\n")
    assert MODELS[3, 0].read(Interpreter().follow(module.f, X).value) == 3


def test_a_loop_that_never_ends_meets_the_deadline():
    def forever():
        while True:
            pass

    with pytest.raises(OutOfTime):
        Interpreter(deadline=time.monotonic() + 0.05).follow(forever)


def test_python_overrules_an_error_that_holds_another_value():
    def refuse(code):
        raise followed.Refused(code)

    run = Interpreter().follow(refuse, X)
    assert run.disagreement(MODELS[3, 0]) is None
    assert run._replace(function=lambda code: refuse(code + 1)).disagreement(MODELS[3, 0])
