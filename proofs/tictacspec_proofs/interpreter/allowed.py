"""The list of all that the interpreter follows. It gives up on anything that isn't here.

The manual's list is written from these tables, and the fuzzer must use every entry of them.
"""

import ast
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, IntEnum, StrEnum
from numbers import Integral
from typing import Any


def _calls(text: str) -> dict[str, tuple[str, ...]]:
    """Read names, each of which may be followed by the keywords that it takes, in brackets."""
    words = [word.removesuffix(")").partition("(") for word in text.split()]
    return {name: tuple(keywords.split(",")) if keywords else () for name, _, keywords in words}


# Each row has the manual's words for some syntax, and the nodes of the tree that make it up.
SYNTAX: dict[str, tuple[type[ast.AST], ...]] = {
    "names and constants": (ast.Name, ast.Constant, ast.Load, ast.Store),
    "`=`, `+=` and the like, and `:=`": (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.NamedExpr),
    "arithmetic": (
        *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow),
        *(ast.UnaryOp, ast.UAdd, ast.USub),
    ),
    "operators on bits": (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Invert, ast.LShift, ast.RShift),
    "comparisons": (
        *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
        *(ast.Is, ast.IsNot, ast.In, ast.NotIn),
    ),
    "`and`, `or` and `not`": (ast.BoolOp, ast.And, ast.Or, ast.Not),
    "attributes, indexes and slices": (ast.Attribute, ast.Subscript, ast.Slice),
    "tuples, lists, sets and dicts": (ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Starred),
    "comprehensions": (
        *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.comprehension),
    ),
    "f-strings": (ast.JoinedStr, ast.FormattedValue),
    "`if`": (ast.If, ast.IfExp, ast.Pass),
    "`for` and `while`": (ast.For, ast.While, ast.Break, ast.Continue),
    "`match` on values and sequences": (
        *(ast.Match, ast.match_case, ast.MatchValue, ast.MatchSingleton),
        *(ast.MatchAs, ast.MatchOr, ast.MatchSequence),
    ),
    "calls": (ast.Call, ast.keyword, ast.Expr, ast.Return),
    "`def` and `lambda`": (ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg),
    "`yield`": (ast.Yield, ast.YieldFrom),
    "`raise` and `assert`": (ast.Raise, ast.Assert),
}
NODES = frozenset(node for nodes in SYNTAX.values() for node in nodes)

# A node may fill in only these of its fields. So a decorator on an inner function, and whatever a
# later Python adds to a node that is listed, are left out.
FIELDS = frozenset(
    _calls("""
        annotation arg args attr body cases cause comparators conversion ctx defaults elt elts exc
        format_spec func generators guard id ifs iter key keys keywords kind kw_defaults
        kwarg kwonlyargs left lower msg name op operand ops orelse pattern patterns posonlyargs
        returns right simple slice step subject target targets test upper value values vararg
    """)
)

# An annotation inside a function may only name a type.
IN_ANNOTATIONS = (
    *(ast.Name, ast.Attribute, ast.Constant, ast.Load),
    *(ast.Subscript, ast.Tuple, ast.List, ast.BinOp, ast.BitOr),
)

# Values of these types, but not of their subclasses.
TYPES: tuple[type, ...] = (
    *(type(None), bool, int, float, str, bytes, bytearray, range, slice),
    *(tuple, list, set, frozenset, dict, defaultdict),
)
ABSTRACT_TYPES: tuple[Any, ...] = (Iterable, Mapping, Sequence, Integral)  # for `isinstance`
ENUMS: tuple[type, ...] = (Enum, IntEnum, StrEnum)
ERRORS: tuple[type, ...] = (
    *(Exception, AssertionError, IndexError, KeyError, LookupError, NotImplementedError),
    *(RuntimeError, TypeError, ValueError),
)

# By module.
FUNCTIONS = {
    "builtins": _calls("""
        abs all any bin bool bytes chr dict(**) dict.fromkeys divmod enumerate(start) filter float
        format frozenset getattr hex int(base) int.from_bytes(byteorder)
        isinstance iter len list map max(key,default)
        min(key,default) next ord pow range repr reversed round set slice sorted(key,reverse) str
        sum(start) tuple type zip(strict)
    """),
    "itertools": _calls("""
        chain chain.from_iterable combinations compress pairwise permutations product(repeat)
        starmap
    """),
    "collections": _calls("Counter defaultdict deque"),
    "functools": _calls("partial(**) reduce"),
    "operator": _calls("""
        add and_ eq floordiv ge getitem gt le lshift lt mod mul ne or_ rshift sub xor
    """),
    "math": _calls("ceil comb floor gcd isqrt log2 prod(start)"),
    "dataclasses": _calls("replace(**)"),
    "attrs": _calls("evolve(**)"),
}

_OF_SEQUENCES = _calls("__contains__ __getitem__ count index")
_OF_SETS = _calls("""
    __contains__ difference intersection isdisjoint issubset issuperset symmetric_difference union
""")
_OF_DICTS = _calls("__contains__ __getitem__ get items keys values")

METHODS: dict[type, dict[str, tuple[str, ...]]] = {
    int: _calls("bit_count bit_length to_bytes(length,byteorder)"),
    str: _calls("""
        count endswith find format index isalpha isdigit join ljust lower lstrip partition
        removeprefix removesuffix replace rjust rstrip split splitlines startswith strip upper zfill
    """),
    tuple: _OF_SEQUENCES,
    list: _OF_SEQUENCES | _calls("append copy extend insert pop reverse sort(reverse)"),
    frozenset: _OF_SETS,
    set: _OF_SETS | _calls("add copy difference_update discard remove update"),
    dict: _OF_DICTS | _calls("copy setdefault update"),
    defaultdict: _OF_DICTS,
    Counter: _calls("get items keys update values"),
    deque: _calls("append pop popleft rotate"),
}

_TEXT = ("repr", "str")
_ARITHMETIC = (
    *("add", "sub", "mul", "floordiv", "mod", "neg"),
    *("and", "or", "xor", "lshift", "rshift", "invert"),
)

# The special methods that a user's class may have, without their underscores.
SPECIAL_METHODS = {
    "class": (
        *("init", "post_init", "attrs_post_init", "call", "bool", "len", "iter", "contains"),
        *("getitem", "setitem", "eq", "hash", "lt", "le", "gt", "ge", *_ARITHMETIC, *_TEXT),
    ),
    "named tuple": (*_ARITHMETIC, *_TEXT),
    "enum": ("init", *_TEXT),
    "exception": ("init", *_TEXT),
}

# A class may have these too. They describe it, or serve only to make subclasses, copies and
# pickles, so Python never calls them in the code that is followed.
NEVER_CALLED = frozenset(
    _calls("""
        annotate annotate_func annotations annotations_cache attrs_attrs
        attrs_own_setattr attrs_props classcell classdictcell copy dataclass_fields
        dataclass_params deepcopy delattr doc firstlineno getnewargs getstate init_subclass
        match_args module orig_bases parameters qualname reduce reduce_ex replace setstate slots
        static_attributes type_params weakref
    """)
)

# The limits.
MOST_CASES = 4096  # a value that depends on the input is tried case by case only up to this
LARGEST_TABLE = 65_536  # of whole numbers, looked up by an index that depends on the input
MOST_UNCERTAIN_TURNS = 130  # of a `while` whose end depends on the input; a board has 64 bits
DEEPEST_CALL = 100
