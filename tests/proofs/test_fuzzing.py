"""The interpreter agrees with Python on random functions, which use everything on its list."""

import ast
import sys
from itertools import product
from random import Random
from types import ModuleType

import pytest

from tests.budget import SCALE, SEED
from tests.proofs import programs
from tictacspec_proofs.interpreter import Interpreter, allowed
from tictacspec_proofs.interpreter.builtins import LISTED
from tictacspec_proofs.interpreter.objects import Wrapper, base_type
from tictacspec_proofs.symbolic.solver import Model
from tictacspec_proofs.symbolic.terms import number, signed

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")

X, Y = signed("x", 2), number("y", 2)
BITS = ["x 0", "x 1", "x 2", "y 0", "y 1"]
INPUTS = [
    [name for name, is_set in zip(BITS, truths, strict=True) if is_set]
    for truths in product([False, True], repeat=len(BITS))
]


class Recording(Interpreter):
    """This notes each listed thing that it has followed to a result."""

    def __init__(self):
        super().__init__()
        self.used = set()

    def call_builtin(self, function, args, keywords):
        result = super().call_builtin(function, args, keywords)
        self.used |= {(*LISTED[function], keyword) for keyword in ("", *keywords)}
        return result

    def call_method(self, receiver, name, args, keywords):
        result = super().call_method(receiver, name, args, keywords)
        kind = type(receiver) if type(receiver) in allowed.METHODS else base_type(receiver)
        kind = receiver.kind if kind is Wrapper else kind
        self.used |= {(kind, name, keyword) for keyword in ("", *keywords)}
        return result

    def _call_function(self, function, args, keywords):
        result = super()._call_function(function, args, keywords)
        self.used.add(function.__name__)
        return result


def loaded(texts, folder, monkeypatch):
    """Return each function with its text. Text that Python won't compile is left out."""
    texts = [text.replace("NAME(", f"f{at}(", 1) for at, text in enumerate(texts) if compiles(text)]
    path, module = folder / "fuzzed.py", ModuleType("fuzzed")
    path.write_text("\n\n".join([programs.PREAMBLE, *texts]), "utf-8")
    monkeypatch.setitem(sys.modules, "fuzzed", module)
    exec(compile(path.read_text("utf-8"), str(path), "exec"), vars(module))
    return [(vars(module)[text[4 : text.index("(")]], text) for text in texts]


def compiles(text):
    try:
        return bool(compile(text, "", "exec"))
    except SyntaxError:  # such as `:=` in the iterable of a comprehension
        return False


def compared(interpreter, function, text, inputs=INPUTS):
    """Compare the two wherever the function was followed, and return on how many inputs."""
    run = interpreter.follow(function, X, Y)
    assert not any("didn't expect" in str(error.exception) for error in run.unfollowed), text
    models = [Model(names) for names in inputs]
    followed = [x for x in models if not any(x.holds(error.when) for error in run.unfollowed)]
    for model in followed:
        fault = run.disagreement(model)
        assert fault is None, f"{text}\n{fault}"
    return len(followed)


@pytest.mark.parametrize(
    "batch", [0, *(pytest.param(n, marks=pytest.mark.soak) for n in range(1, SCALE + 1))]
)
def test_random_functions_mean_what_they_do_in_python(batch, tmp_path, monkeypatch):
    random = Random(f"{SEED} {batch}")
    texts = [programs.function_text("NAME", random) for _ in range(500 if batch else 120)]
    functions = loaded(texts, tmp_path, monkeypatch)
    followed = sum(compared(Interpreter(), function, text) for function, text in functions)
    assert followed > 0.6 * len(INPUTS) * len(texts)


def test_the_templates_use_everything_on_the_list(tmp_path, monkeypatch):
    interpreter, nodes = Recording(), set(map(type, ast.walk(ast.parse(programs.PREAMBLE))))
    for function, text in loaded([*programs.one_of_each()], tmp_path, monkeypatch):
        if compared(interpreter, function, text, INPUTS[::3]):
            nodes |= set(map(type, ast.walk(ast.parse(text))))
    listed = {
        (owner, name, keyword)
        for owner, names in (allowed.FUNCTIONS | allowed.METHODS).items()
        for name, keywords in names.items()
        for keyword in ("", *keywords)
        if keyword != "**"
    }
    # A user's `__hash__` may be there, but an object that has one is never followed as a key.
    listed |= {f"__{name}__" for name in allowed.SPECIAL_METHODS["class"] if name != "hash"}
    assert listed - interpreter.used == set()
    assert allowed.NODES - nodes == set()
