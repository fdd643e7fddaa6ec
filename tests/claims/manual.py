"""The manual's list of what the solver follows, which `make pins` writes from the prover's own."""

import re
import textwrap

from tests.tools import ROOT
from tictacspec_proofs.interpreter import allowed

PAGE = ROOT / "docs/engines/claims.md"
_BLOCK = re.compile(r"(?<=<!-- the list -->\n).*(?=<!-- end of the list -->)", re.S)


def page():
    return _BLOCK.sub(lambda _: f"\n{_list()}\n\n", PAGE.read_text("utf-8"))


def _list():
    special = {kind: [f"__{x}__" for x in names] for kind, names in allowed.SPECIAL_METHODS.items()}
    types = ["None" if cls is type(None) else cls.__name__ for cls in allowed.TYPES]
    rows = {
        "Syntax": "; ".join(allowed.SYNTAX),
        "Types": _code(types),
        "Errors to raise": _code(cls.__name__ for cls in allowed.ERRORS) + ", and your subclasses",
        "Also for `isinstance`": _code(cls.__name__ for cls in allowed.ABSTRACT_TYPES),
        "Bases of an enum": _code(cls.__name__ for cls in allowed.ENUMS),
        **{f"From `{module}`": _calls(names) for module, names in allowed.FUNCTIONS.items()},
        **{f"Methods of `{cls.__name__}`": _calls(names) for cls, names in allowed.METHODS.items()},
        **{f"Special methods of your {kind}": _code(names) for kind, names in special.items()},
    }
    limits = (
        "Some operations, such as `/`, make the prover try each possible value in turn. It tries "
        f"{allowed.MOST_CASES:,} at most, or {allowed.LARGEST_TABLE:,} for an index into a fixed "
        "list of whole numbers. "
        f"A `while` that depends on the input may run {allowed.MOST_UNCERTAIN_TURNS} times. "
        f"Calls may be nested {allowed.DEEPEST_CALL} deep."
    )
    table = [f"| {heading} | {text} |" for heading, text in rows.items()]
    return "\n".join(
        ["| Kind | Followed |", "| --- | --- |", *table, "", textwrap.fill(limits, 100)]
    )


def _calls(names):
    return _code(_with_keywords(name, keywords) for name, keywords in names.items())


def _with_keywords(name, keywords):
    listed = ", ".join(each if each == "**" else f"{each}=" for each in keywords)
    return f"{name}({listed})" if keywords else name


def _code(names):
    return ", ".join(f"`{name}`" for name in names)
